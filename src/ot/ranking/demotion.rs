//! The state that all the constraint demotion algorithms share, as they build a ranking from the top down.
//!
//! To *install* constraints is to make them the next stratum. That *accounts for* every pair in which one of them has a
//! W, since its winner now wins whatever is ranked below. A constraint is *free* to be installed once it has no L in
//! the pairs that remain, and until then those pairs *block* it. The algorithms differ only in which of the free
//! constraints they install.

use super::hierarchy::{Hierarchy, Reason, Step};
use super::support::{Slot, Support, View};
use crate::foundation::{BitSet, Cursor, IndexVec, SparseSet, index_vec, indices};
use crate::ot::constraint::ConstraintId;

/// A ranking in progress.
#[derive(Clone)]
pub(super) struct Demotion<'a> {
    pub support: &'a Support,
    /// The slots that no installed constraint accounts for. It may only shrink, or `cursors` would be wrong.
    pub remaining: BitSet<Slot>,
    /// The constraints that are not yet installed, in order.
    pub unranked: Vec<ConstraintId>,
    /// How many of each constraint's Ls are known to be accounted for.
    cursors: IndexVec<ConstraintId, Cursor>,
}

impl<'a> Demotion<'a> {
    pub fn new(pairs: View<'a>) -> Self {
        let count = pairs.support.constraint_count();
        Self {
            support: pairs.support,
            remaining: pairs.live,
            unranked: indices(count).collect(),
            cursors: index_vec![Cursor::default(); count],
        }
    }

    /// The unranked constraints that are allowed and free.
    pub fn free(&mut self, is_allowed: impl Fn(ConstraintId) -> bool) -> Vec<ConstraintId> {
        let mut free = Vec::new();
        for &constraint in &self.unranked {
            if is_allowed(constraint)
                && !self.support.ls(constraint).any_within_from(&self.remaining, &mut self.cursors[constraint])
            {
                free.push(constraint);
            }
        }
        free
    }

    /// The remaining slots in which the constraint has an L.
    pub fn blocking(&self, constraint: ConstraintId) -> SparseSet<Slot> {
        self.support.ls(constraint).within(&self.remaining)
    }

    pub fn is_blocked(&self, constraint: ConstraintId) -> bool {
        self.support.ls(constraint).any_within(&self.remaining)
    }

    /// Whether the constraint has a W in a remaining pair.
    pub fn is_active(&self, constraint: ConstraintId) -> bool {
        self.support.ws(constraint).any_within(&self.remaining)
    }

    /// The stratum must be sorted.
    pub fn install(&mut self, stratum: &[ConstraintId]) {
        for &constraint in stratum {
            self.remaining.remove_all(self.support.ws(constraint));
        }
        // Both lists are sorted, so one pass takes the stratum out.
        let mut installed = stratum.iter().peekable();
        self.unranked.retain(|constraint| installed.next_if_eq(&constraint).is_none());
    }

    /// Installs all the allowed constraints that are free, again and again until none is. Returns the new strata.
    pub fn run(&mut self, is_allowed: impl Fn(ConstraintId) -> bool) -> Vec<Vec<ConstraintId>> {
        let mut strata = Vec::new();
        loop {
            let stratum = self.free(&is_allowed);
            if stratum.is_empty() {
                return strata;
            }
            self.install(&stratum);
            strata.push(stratum);
        }
    }

    /// The hierarchy of the steps taken, with any constraints that could not be installed at the bottom.
    pub fn finish(self, mut steps: Vec<Step>) -> Hierarchy {
        if !self.unranked.is_empty() {
            steps.push(Step { stratum: self.unranked, reason: Reason::Stuck });
        }
        Hierarchy { steps }
    }
}
