//! Two bit sets of indices that work together: a sparse one to store, and a dense one to compute in.
//!
//! With `fixedbitset` in their place, ranking a large real Praat grammar or a word list takes a third longer, and 10,000
//! indexed constraints take more than twice as long.

mod dense;
mod sparse;

pub use dense::BitSet;
pub use sparse::{Cursor, SparseSet};

/// What a set can hold: an index type, or a plain number.
pub trait Member: Copy + From<usize> + Into<usize> + 'static {}

impl<I: Copy + From<usize> + Into<usize> + 'static> Member for I {}

/// 64 neighbouring members, one bit each.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Chunk {
    /// The lowest bit stands for the member `64 * position`.
    position: u32,
    bits: u64,
}

impl Chunk {
    /// The chunk that holds one member and no other.
    fn of(member: impl Member) -> Self {
        let index: usize = member.into();
        Self { position: (index / 64) as u32, bits: 1 << (index % 64) }
    }

    fn members<I: Member>(mut self) -> impl Iterator<Item = I> {
        std::iter::from_fn(move || {
            if self.bits == 0 {
                return None;
            }
            let lowest = self.bits.trailing_zeros() as usize;
            // Clears the lowest bit.
            self.bits &= self.bits - 1;
            Some(I::from(self.position as usize * 64 + lowest))
        })
    }
}
