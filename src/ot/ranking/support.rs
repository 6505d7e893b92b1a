use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use crate::foundation::{Bits, Set};
use crate::ot::Pair;

/// The pairs that a ranking must satisfy, with equal ones merged.
///
/// Each distinct pair has a slot. Besides the pairs, the support keeps for each constraint the slots in which it has
/// a W and an L, so that a learner handles 64 pairs in one step, and an edit touches only its own pairs.
#[derive(Clone, Default)]
pub struct Support {
    pairs: Vec<Pair>,
    counts: Vec<u32>,
    index: HashTable<u32>,
    vacant: Vec<u32>,
    live: Bits,
    ws: Vec<Set>,
    ls: Vec<Set>,
}

impl Support {
    pub fn new(constraints: usize) -> Self {
        Self { ws: vec![Set::default(); constraints], ls: vec![Set::default(); constraints], ..Self::default() }
    }

    pub fn from_pairs(constraints: usize, pairs: impl IntoIterator<Item = Pair>) -> Self {
        let mut support = Self::new(constraints);
        for pair in pairs.into_iter().filter(|pair| !pair.is_tie()) {
            support.insert(pair);
        }
        support
    }

    /// Changes the number of constraints. No pair may name one that goes.
    pub fn resize(&mut self, constraints: usize) {
        self.ws.resize(constraints, Set::default());
        self.ls.resize(constraints, Set::default());
    }

    pub fn reserve(&mut self, pairs: usize) {
        self.pairs.reserve(pairs);
        self.index.reserve(pairs, |&slot| FxBuildHasher.hash_one(&self.pairs[slot as usize]));
    }

    /// Adds a pair that is not a tie, and returns its slot.
    pub fn insert(&mut self, pair: Pair) -> usize {
        let hash = FxBuildHasher.hash_one(&pair);
        if let Some(&slot) = self.index.find(hash, |&slot| self.pairs[slot as usize] == pair) {
            self.counts[slot as usize] += 1;
            return slot as usize;
        }
        let slot = self.vacant.pop().map_or(self.pairs.len(), |slot| slot as usize);
        pair.w.iter().for_each(|constraint| self.ws[constraint].insert(slot));
        pair.l.iter().for_each(|constraint| self.ls[constraint].insert(slot));
        if slot == self.pairs.len() {
            self.pairs.push(pair);
            self.counts.push(1);
        } else {
            (self.pairs[slot], self.counts[slot]) = (pair, 1);
        }
        self.live.insert(slot);
        self.index.insert_unique(hash, slot as u32, |&slot| FxBuildHasher.hash_one(&self.pairs[slot as usize]));
        slot
    }

    /// Undoes one [`Support::insert`].
    pub fn remove(&mut self, slot: usize) {
        self.counts[slot] -= 1;
        if self.counts[slot] > 0 {
            return;
        }
        let pair = &self.pairs[slot];
        pair.w.iter().for_each(|constraint| self.ws[constraint].remove(slot));
        pair.l.iter().for_each(|constraint| self.ls[constraint].remove(slot));
        if let Ok(entry) = self.index.find_entry(FxBuildHasher.hash_one(pair), |&other| other as usize == slot) {
            entry.remove();
        }
        self.live.remove(slot);
        self.vacant.push(slot as u32);
    }

    /// A view for the learners that leaves some slots out.
    pub fn without(&self, slots: impl IntoIterator<Item = usize>) -> View<'_> {
        let mut live = self.live.clone();
        slots.into_iter().for_each(|slot| live.remove(slot));
        View { support: self, live }
    }

    pub fn constraints(&self) -> usize {
        self.ws.len()
    }

    /// How many slots there are, vacant ones included.
    pub fn slots(&self) -> usize {
        self.pairs.len()
    }

    pub fn pair(&self, slot: usize) -> &Pair {
        &self.pairs[slot]
    }

    /// How many times the pair was inserted.
    pub fn count(&self, slot: usize) -> usize {
        self.counts[slot] as usize
    }

    /// The slots in which the constraint prefers the winner.
    pub fn ws(&self, constraint: usize) -> &Set {
        &self.ws[constraint]
    }

    /// The slots in which the constraint prefers the loser.
    pub fn ls(&self, constraint: usize) -> &Set {
        &self.ls[constraint]
    }
}

/// Some of the pairs of a support. The learners take this, or a whole support.
#[derive(Clone)]
pub struct View<'a> {
    pub support: &'a Support,
    pub live: Bits,
}

impl<'a> View<'a> {
    pub fn pairs(&self) -> impl Iterator<Item = &'a Pair> {
        self.live.iter().map(|slot| self.support.pair(slot))
    }
}

impl<'a> From<&'a Support> for View<'a> {
    fn from(support: &'a Support) -> Self {
        support.without([])
    }
}
