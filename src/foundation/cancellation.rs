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
type Condition = dyn Fn() -> bool + Send + Sync;

/// Lets the caller of a long computation follow it and cancel it.
#[derive(Clone, Default)]
pub struct CancellationToken {
    cancelled: Arc<AtomicBool>,
    /// What else cancels it.
    is_over: Option<Arc<Condition>>,
    report: Option<Arc<Report>>,
}

impl CancellationToken {
    /// The same token, calling `report` with the task, the steps done and the steps in all.
    pub fn reporting(&self, report: impl Fn(&str, usize, usize) + Send + Sync + 'static) -> Self {
        Self { report: Some(Arc::new(report)), ..self.clone() }
    }

    /// A token that is cancelled with this one, and can also be cancelled alone.
    pub fn child(&self) -> Self {
        self.until(|| false)
    }

    /// A [`CancellationToken::child`] that is also cancelled once a condition holds.
    pub fn until(&self, is_over: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        let parent = self.clone();
        let is_over = Arc::new(move || parent.is_cancelled() || is_over());
        Self { cancelled: Arc::default(), is_over: Some(is_over), report: self.report.clone() }
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed) || self.is_over.as_ref().is_some_and(|is_over| is_over())
    }

    pub fn check(&self) -> Result<(), Stop> {
        if self.is_cancelled() { Err(Stop::Cancelled) } else { Ok(()) }
    }

    pub fn progress(&self, task: &str, done: usize, total: usize) -> Result<(), Stop> {
        if let Some(report) = &self.report {
            report(task, done, total);
        }
        self.check()
    }
}

/// The work that a search has left. Spending it is what makes a search both bounded and cancellable.
pub struct Budget {
    left: u64,
    /// The token is next asked when less than this is left.
    next_check: u64,
    cancellation: CancellationToken,
}

const STEPS_BETWEEN_CHECKS: u64 = 10_000;

impl Budget {
    pub fn new(steps: u64, cancellation: &CancellationToken) -> Self {
        Self { left: steps, next_check: steps, cancellation: cancellation.clone() }
    }

    /// The budget of most searches.
    pub fn standard(cancellation: &CancellationToken) -> Self {
        Self::new(limits::SEARCH_STEPS, cancellation)
    }

    pub fn spend(&mut self, steps: usize) -> Result<(), Stop> {
        self.left = self.left.checked_sub(steps as u64).ok_or(Stop::Limit)?;
        if self.left < self.next_check {
            self.cancellation.check()?;
            self.next_check = self.left.saturating_sub(STEPS_BETWEEN_CHECKS);
        }
        Ok(())
    }

    pub fn cancellation(&self) -> &CancellationToken {
        &self.cancellation
    }
}
