use crate::foundation::{Entry, Set, zip_rows};

/// A comparison of a winner with one loser: the constraints that prefer the winner, and those that prefer the loser.
/// It says that one of `w` dominates all of `l`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Pair<S = Set> {
    pub w: S,
    pub l: S,
}

impl Pair {
    pub fn new(w: impl IntoIterator<Item = usize>, l: impl IntoIterator<Item = usize>) -> Self {
        Self { w: w.into_iter().collect(), l: l.into_iter().collect() }
    }

    pub fn compare(winner: &[Entry], loser: &[Entry]) -> Self {
        let mut pair = Self::default();
        for (constraint, winner, loser) in zip_rows(winner, loser) {
            if winner != loser {
                let side = if winner < loser { &mut pair.w } else { &mut pair.l };
                side.insert(constraint);
            }
        }
        pair
    }

    pub fn is_tie(&self) -> bool {
        self.w.is_empty() && self.l.is_empty()
    }

    /// Whether the winner wins under every total order that refines the strata.
    pub fn holds(&self, level: impl Fn(usize) -> usize) -> bool {
        let highest = |side: &Set| side.iter().map(&level).min();
        highest(&self.l).is_none_or(|l| highest(&self.w).is_some_and(|w| w < l))
    }
}

/// The two operations on sets of constraints that [`keep_contradictory`] needs.
pub(super) trait Side: Default {
    fn add(&mut self, other: &Self);
    fn lies_within(&self, other: &Self) -> bool;
}

impl Side for Set {
    fn add(&mut self, other: &Self) {
        self.add_all(other);
    }

    fn lies_within(&self, other: &Self) -> bool {
        self.is_subset(other)
    }
}

/// RCD for a handful of pairs: drops all that some ranking satisfies. No pair may be a tie.
/// The pairs are consistent if none is left.
pub(super) fn keep_contradictory<'a, T, S: Side + 'a>(items: &mut Vec<T>, pair: impl Fn(&T) -> &'a Pair<S>) {
    loop {
        let before = items.len();
        demote_once(items, &pair);
        if items.len() == before || items.is_empty() {
            return;
        }
    }
}

/// Drops the pairs that the next stratum accounts for, and returns the constraints that must stay below it.
pub(super) fn demote_once<'a, T, S: Side + 'a>(items: &mut Vec<T>, pair: impl Fn(&T) -> &'a Pair<S>) -> S {
    let mut blocked = S::default();
    items.iter().for_each(|item| blocked.add(&pair(item).l));
    items.retain(|item| pair(item).w.lies_within(&blocked));
    blocked
}
