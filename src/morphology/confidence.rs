use std::sync::Arc;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use statrs::distribution::{ContinuousCDF, StudentsT};

/// A one-sided confidence level, which remembers the Student quantiles that it has computed.
#[derive(Clone, Debug)]
pub struct Level {
    level: f64,
    /// Table `n` has the degrees of freedom of `n` binary digits. Zero is a quantile not yet computed.
    quantiles: Arc<[OnceLock<Box<[AtomicU64]>>; 33]>,
}

impl Default for Level {
    fn default() -> Self {
        Self::new(Self::DEFAULT)
    }
}

impl Level {
    /// The level behind all four of the figures in Albright's paper, though its text says .95.
    pub const DEFAULT: f64 = 0.75;
    pub const RANGE: std::ops::Range<f64> = 0.5..1.0;

    /// `level` must be in [`Level::RANGE`].
    pub fn new(level: f64) -> Self {
        Self { level, quantiles: Arc::new(std::array::from_fn(|_| OnceLock::new())) }
    }

    pub fn level(&self) -> f64 {
        self.level
    }

    /// The lower confidence limit of a reliability: a rule's confidence.
    pub fn lower(&self, hits: u32, scope: u32) -> f64 {
        if scope < 2 { 0.0 } else { self.limit(hits, scope, -1.0).max(0.0) }
    }

    pub fn upper(&self, hits: u32, scope: u32) -> f64 {
        self.limit(hits, scope, 1.0)
    }

    fn limit(&self, hits: u32, scope: u32, side: f64) -> f64 {
        let p = (f64::from(hits) + 0.5) / (f64::from(scope) + 1.0);
        p + side * self.quantile(scope - 1) * (p * (1.0 - p) / f64::from(scope)).sqrt()
    }

    fn quantile(&self, freedom: u32) -> f64 {
        let digits = freedom.ilog2();
        let table =
            self.quantiles[digits as usize].get_or_init(|| (0..1 << digits).map(|_| AtomicU64::new(0)).collect());
        let slot = &table[(freedom - (1 << digits)) as usize];
        if slot.load(Relaxed) == 0 {
            let student = StudentsT::new(0.0, 1.0, f64::from(freedom)).expect("at least one degree of freedom");
            slot.store(student.inverse_cdf(self.level).to_bits(), Relaxed);
        }
        f64::from_bits(slot.load(Relaxed))
    }
}

/// Confidences are summed as whole numbers, so that the order of the words cannot change a mean.
pub(super) const UNIT: f64 = (1u64 << 36) as f64;

pub(super) fn units(confidence: f64) -> u64 {
    (confidence * UNIT) as u64
}
