use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::limits;

/// Why a computation ended without its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Cancelled,
    /// The search is past one of the [`limits`].
    Limit,
}

type Report = dyn Fn(&str, usize, usize) + Send + Sync;

/// Lets the caller of a long computation follow it and cancel it.
#[derive(Clone, Default)]
pub struct Watch {
    cancelled: Arc<AtomicBool>,
    report: Option<Arc<Report>>,
}

impl Watch {
    /// The same watch, calling `report` with the task, the steps done and the steps in all.
    pub fn reporting(&self, report: impl Fn(&str, usize, usize) + Send + Sync + 'static) -> Self {
        Self { cancelled: self.cancelled.clone(), report: Some(Arc::new(report)) }
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    pub fn check(&self) -> Result<(), Stop> {
        if self.cancelled.load(Ordering::Relaxed) { Err(Stop::Cancelled) } else { Ok(()) }
    }

    pub fn progress(&self, task: &str, done: usize, total: usize) -> Result<(), Stop> {
        if let Some(report) = &self.report {
            report(task, done, total);
        }
        self.check()
    }
}

/// The work that an exact search has left.
pub struct Budget(u64);

impl Default for Budget {
    fn default() -> Self {
        Self(limits::SEARCH_STEPS)
    }
}

impl Budget {
    pub fn spend(&mut self, steps: usize) -> Result<(), Stop> {
        self.0 = self.0.checked_sub(steps as u64).ok_or(Stop::Limit)?;
        Ok(())
    }
}
