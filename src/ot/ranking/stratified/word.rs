//! What an error-driven learner asks of a word. Its rivals may be the rows of a tableau, or all that GEN makes.

use crate::foundation::{CancellationToken, Stop};
use crate::ot::constraint::ConstraintId;
use crate::ot::ranking::pair::Pair;

/// An input with its winner, and some way to find its rivals.
pub trait TrainingWord: Sync {
    /// Whatever the caller needs to name a rival later. The learner only hands it back.
    type Rival: Send;

    /// Rivals that beat the winner under some order that refines the levels.
    fn errors(
        &self,
        level: &dyn Fn(ConstraintId) -> usize,
        cancellation: &CancellationToken,
    ) -> Result<Vec<RivalPair<Self::Rival>>, Stop>;

    /// It must be true if the winner violates the constraint.
    fn violates(&self, constraint: ConstraintId) -> bool;
}

/// A rival, and the pair that compares the winner with it.
pub struct RivalPair<R> {
    pub pair: Pair,
    pub rival: R,
}
