use crate::foundation::{Entry, Set};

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

    /// Works on 64 constraints at a time, because merging the rows costs a mispredicted branch for each mark.
    pub fn compare<'a>(mut winner: &'a [Entry], mut loser: &'a [Entry]) -> Self {
        let mut pair = Self::default();
        while let Some(word) = winner.first().into_iter().chain(loser.first()).map(|entry| entry.0 / 64).min() {
            let (mut excess, mut marked) = ([0; 64], 0u64);
            for (row, sign) in [(&mut winner, -1), (&mut loser, 1)] {
                while let Some((&(constraint, count), rest)) = row.split_first().filter(|first| first.0.0 / 64 == word)
                {
                    excess[constraint as usize % 64] += sign * count;
                    marked |= 1 << (constraint % 64);
                    *row = rest;
                }
            }
            let (mut w, mut l) = (0, 0);
            while marked != 0 {
                let bit = marked.trailing_zeros() as usize;
                w |= u64::from(excess[bit] > 0) << bit;
                l |= u64::from(excess[bit] < 0) << bit;
                marked &= marked - 1;
            }
            [(&mut pair.w, w), (&mut pair.l, l)]
                .into_iter()
                .filter(|side| side.1 != 0)
                .for_each(|(side, bits)| side.add_word(word, bits));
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
pub(crate) trait Side: Default {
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
pub(crate) fn keep_contradictory<'a, T, S: Side + 'a>(items: &mut Vec<T>, pair: impl Fn(&T) -> &'a Pair<S>) {
    loop {
        let before = items.len();
        demote_once(items, &pair);
        if items.len() == before || items.is_empty() {
            return;
        }
    }
}

/// Drops the pairs that the next stratum accounts for, and returns the constraints that must stay below it.
pub(crate) fn demote_once<'a, T, S: Side + 'a>(items: &mut Vec<T>, pair: impl Fn(&T) -> &'a Pair<S>) -> S {
    let mut blocked = S::default();
    items.iter().for_each(|item| blocked.add(&pair(item).l));
    items.retain(|item| pair(item).w.lies_within(&blocked));
    blocked
}
