//! Recursive Constraint Demotion on a plain list, for when there are too few pairs to be worth a
//! [`Support`](super::Support).
//!
//! Each round installs the constraints that have no L, and drops the pairs in which one of them has a W. Some ranking
//! satisfies all the pairs just if the list ends up empty.

use super::pair::Pair;
use crate::ot::constraint::ConstraintSet;

/// A set of constraints that can hold the Ws or the Ls of a pair.
pub trait PairSide: Default {
    fn union_with(&mut self, other: &Self);
    fn is_subset(&self, other: &Self) -> bool;
}

impl PairSide for ConstraintSet {
    fn union_with(&mut self, other: &Self) {
        ConstraintSet::union_with(self, other);
    }

    fn is_subset(&self, other: &Self) -> bool {
        ConstraintSet::is_subset(self, other)
    }
}

/// Drops the items whose pairs some stratum accounts for. The pairs are consistent if none is left. None may be a tie.
pub fn keep_contradictory<'a, T, S: PairSide + 'a>(items: &mut Vec<T>, pair_of: impl Fn(&T) -> &'a Pair<S>) {
    loop {
        let count_before = items.len();
        demote_once(items, &pair_of);
        if items.is_empty() || items.len() == count_before {
            return;
        }
    }
}

/// One round. Drops the items that the next stratum accounts for, and returns the constraints that must stay below it.
pub fn demote_once<'a, T, S: PairSide + 'a>(items: &mut Vec<T>, pair_of: impl Fn(&T) -> &'a Pair<S>) -> S {
    let mut blocked = S::default();
    for item in items.iter() {
        blocked.union_with(&pair_of(item).l);
    }
    items.retain(|item| pair_of(item).w.is_subset(&blocked));
    blocked
}
