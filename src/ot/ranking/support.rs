//! The support: all the winner–loser pairs that a ranking must satisfy.
//!
//! Think of a table with a row for each pair, a column for each constraint, and Ws and Ls in its cells. It is stored
//! both by rows and by columns. A column is a bit set, so a learner handles 64 pairs in one step. A row keeps its
//! place, called its slot, until it is removed, so an edit touches only its own pairs.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::pair::Pair;
use crate::foundation::{BitSet, IndexVec, SparseSet, define_index_type};
use crate::ot::constraint::ConstraintId;

define_index_type! {
    /// A pair's place in a [`Support`]. It depends on the history of edits, so no result may depend on its number.
    pub struct Slot = u32;
}

/// Equal pairs share a slot.
#[derive(Clone, Default)]
pub struct Support {
    /// A vacant slot holds its last pair until it is used again.
    pairs: IndexVec<Slot, Pair>,
    /// How many times each pair has been inserted and not removed.
    counts: IndexVec<Slot, u32>,
    /// The live slots, found by the hash of their pairs.
    slots_by_pair: HashTable<Slot>,
    live: BitSet<Slot>,
    vacant: Vec<Slot>,
    ws: IndexVec<ConstraintId, SparseSet<Slot>>,
    ls: IndexVec<ConstraintId, SparseSet<Slot>>,
}

fn hash_of(pair: &Pair) -> u64 {
    FxBuildHasher.hash_one(pair)
}

impl Support {
    pub fn new(constraint_count: usize) -> Self {
        let mut support = Self::default();
        support.resize(constraint_count);
        support
    }

    /// Ties are left out, since they ask for nothing.
    pub fn from_pairs(constraint_count: usize, pairs: impl IntoIterator<Item = Pair>) -> Self {
        let mut support = Self::new(constraint_count);
        for pair in pairs {
            if !pair.is_tie() {
                support.insert(pair);
            }
        }
        support
    }

    /// Changes the number of constraints. No pair may name one that goes.
    pub fn resize(&mut self, constraint_count: usize) {
        self.ws.resize(constraint_count, SparseSet::default());
        self.ls.resize(constraint_count, SparseSet::default());
    }

    /// Makes room for this many more pairs.
    pub fn reserve(&mut self, additional: usize) {
        self.pairs.reserve(additional);
        self.slots_by_pair.reserve(additional, |&slot| hash_of(&self.pairs[slot]));
    }

    /// Adds a pair that is not a tie, and returns its slot.
    pub fn insert(&mut self, pair: Pair) -> Slot {
        let hash = hash_of(&pair);
        if let Some(&slot) = self.slots_by_pair.find(hash, |&slot| self.pairs[slot] == pair) {
            self.counts[slot] += 1;
            return slot;
        }
        let slot = self.occupy_slot(pair);
        for constraint in self.pairs[slot].w.iter() {
            self.ws[constraint].insert(slot);
        }
        for constraint in self.pairs[slot].l.iter() {
            self.ls[constraint].insert(slot);
        }
        self.live.insert(slot);
        self.slots_by_pair.insert_unique(hash, slot, |&slot| hash_of(&self.pairs[slot]));
        slot
    }

    /// Puts a pair into a vacant slot or, if there is none, a new one.
    fn occupy_slot(&mut self, pair: Pair) -> Slot {
        match self.vacant.pop() {
            Some(slot) => {
                self.counts[slot] = 1;
                self.pairs[slot] = pair;
                slot
            }
            None => {
                self.counts.push(1);
                self.pairs.push(pair)
            }
        }
    }

    /// Undoes one [`Support::insert`].
    pub fn remove(&mut self, slot: Slot) {
        self.counts[slot] -= 1;
        if self.counts[slot] > 0 {
            return;
        }
        let pair = &self.pairs[slot];
        for constraint in pair.w.iter() {
            self.ws[constraint].remove(slot);
        }
        for constraint in pair.l.iter() {
            self.ls[constraint].remove(slot);
        }
        if let Ok(entry) = self.slots_by_pair.find_entry(hash_of(pair), |&other| other == slot) {
            entry.remove();
        }
        self.live.remove(slot);
        self.vacant.push(slot);
    }

    /// A view of all the pairs but those in some slots.
    pub fn without(&self, slots: impl IntoIterator<Item = Slot>) -> View<'_> {
        let mut view = View::from(self);
        for slot in slots {
            view.live.remove(slot);
        }
        view
    }

    pub fn constraint_count(&self) -> usize {
        self.ws.len()
    }

    /// How many slots there are, vacant ones included.
    pub(super) fn slot_count(&self) -> usize {
        self.pairs.len()
    }

    pub fn pair(&self, slot: Slot) -> &Pair {
        &self.pairs[slot]
    }

    /// How many times the pair was inserted.
    pub fn count(&self, slot: Slot) -> usize {
        self.counts[slot] as usize
    }

    /// The slots in which the constraint prefers the winner.
    pub fn ws(&self, constraint: ConstraintId) -> &SparseSet<Slot> {
        &self.ws[constraint]
    }

    /// The slots in which the constraint prefers the loser.
    pub fn ls(&self, constraint: ConstraintId) -> &SparseSet<Slot> {
        &self.ls[constraint]
    }

    /// The slot whose pair costs least. Ties go by the pairs' content, so that the history of edits has no say.
    pub(super) fn cheapest<K: Ord>(
        &self,
        slots: impl Iterator<Item = Slot>,
        cost: impl Fn(&Pair) -> K,
    ) -> Option<Slot> {
        slots.min_by_key(|&slot| (cost(self.pair(slot)), self.pair(slot)))
    }
}

/// Some of the pairs of a support. The learners take this, or a whole support.
#[derive(Clone)]
pub struct View<'a> {
    pub support: &'a Support,
    /// The slots that are in view.
    pub live: BitSet<Slot>,
}

impl<'a> View<'a> {
    pub fn pairs(&self) -> impl Iterator<Item = &'a Pair> {
        self.live.iter().map(|slot| self.support.pair(slot))
    }
}

impl<'a> From<&'a Support> for View<'a> {
    fn from(support: &'a Support) -> Self {
        View { support, live: support.live.clone() }
    }
}
