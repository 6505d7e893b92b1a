//! Sets of constraints as arrays of a fixed number of 64-bit words, for the typology's inner loop.
//!
//! Only the constraints in use get a bit, so one word is usually enough, and a set operation is then one instruction.

use crate::ot::constraint::{ConstraintId, ConstraintSet};
use crate::ot::ranking::Pair;
use crate::ot::ranking::consistency::PairSide;

pub(super) const WORD_BITS: usize = u64::BITS as usize;

/// Bit *n* stands for the *n*th constraint in a sorted list of those in use.
#[derive(Clone, Copy)]
pub(super) struct Mask<const WORDS: usize> {
    words: [u64; WORDS],
}

pub(super) type MaskPair<const WORDS: usize> = Pair<Mask<WORDS>>;

impl<const WORDS: usize> Mask<WORDS> {
    fn of(set: &ConstraintSet, used: &[ConstraintId]) -> Self {
        let mut mask = Self::default();
        for bit in set.iter().filter_map(|constraint| used.binary_search(&constraint).ok()) {
            mask.words[bit / WORD_BITS] |= 1 << (bit % WORD_BITS);
        }
        mask
    }

    pub fn has_bit(&self, bit: usize) -> bool {
        self.words[bit / WORD_BITS] & (1 << (bit % WORD_BITS)) != 0
    }
}

impl<const WORDS: usize> Default for Mask<WORDS> {
    fn default() -> Self {
        Self { words: [0; WORDS] }
    }
}

impl<const WORDS: usize> PairSide for Mask<WORDS> {
    fn union_with(&mut self, other: &Self) {
        for (word, other_word) in self.words.iter_mut().zip(&other.words) {
            *word |= other_word;
        }
    }

    fn is_subset(&self, other: &Self) -> bool {
        self.words.iter().zip(&other.words).all(|(word, other_word)| word & !other_word == 0)
    }
}

impl<const WORDS: usize> MaskPair<WORDS> {
    pub(super) fn masked(pair: &Pair, used: &[ConstraintId]) -> Self {
        Self { w: Mask::of(&pair.w, used), l: Mask::of(&pair.l, used) }
    }

    /// Whether this pair by itself makes another redundant.
    pub(super) fn implies(&self, other: &Self) -> bool {
        self.w.is_subset(&other.w) && other.l.is_subset(&self.l)
    }
}
