//! A bit set that keeps only the stretches in which it has members.

use std::marker::PhantomData;

use smallvec::SmallVec;

use super::{BitSet, Chunk, Member};

/// Its size does not depend on how large its members are, and a small one allocates nothing.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SparseSet<I> {
    /// In order of position. None is empty.
    pub(super) chunks: SmallVec<[Chunk; 2]>,
    member: PhantomData<I>,
}

/// How much of a set [`SparseSet::any_within_from`] has ruled out.
#[derive(Clone, Copy, Default)]
pub struct Cursor {
    chunks_passed: u32,
}

impl<I: Member> SparseSet<I> {
    /// Where the chunk with this position is, or where it would go.
    fn find(&self, position: u32) -> Result<usize, usize> {
        // Sets are mostly filled in order, so the last chunk is tried first.
        match self.chunks.last() {
            Some(last) if last.position == position => Ok(self.chunks.len() - 1),
            Some(last) if last.position > position => {
                self.chunks.binary_search_by_key(&position, |chunk| chunk.position)
            }
            _ => Err(self.chunks.len()),
        }
    }

    fn bits_at(&self, position: u32) -> u64 {
        match self.find(position) {
            Ok(found) => self.chunks[found].bits,
            Err(_) => 0,
        }
    }

    #[inline]
    fn add_chunk(&mut self, chunk: Chunk) {
        match self.find(chunk.position) {
            Ok(found) => self.chunks[found].bits |= chunk.bits,
            Err(place) => self.chunks.insert(place, chunk),
        }
    }

    #[inline]
    pub fn insert(&mut self, member: I) {
        self.add_chunk(Chunk::of(member));
    }

    /// Adds `first + n` for each bit `n` that is set. `first` must be a multiple of 64.
    #[inline]
    pub fn insert_bits(&mut self, first: I, bits: u64) {
        debug_assert_eq!(Chunk::of(first).bits, 1);
        if bits != 0 {
            self.add_chunk(Chunk { bits, ..Chunk::of(first) });
        }
    }

    pub fn remove(&mut self, member: I) {
        let removed = Chunk::of(member);
        if let Ok(found) = self.find(removed.position) {
            self.chunks[found].bits &= !removed.bits;
            if self.chunks[found].bits == 0 {
                self.chunks.remove(found);
            }
        }
    }

    pub fn contains(&self, member: I) -> bool {
        let wanted = Chunk::of(member);
        self.bits_at(wanted.position) & wanted.bits != 0
    }

    pub fn is_empty(&self) -> bool {
        self.chunks.is_empty()
    }

    pub fn len(&self) -> usize {
        self.chunks.iter().map(|chunk| chunk.bits.count_ones() as usize).sum()
    }

    /// From the smallest up.
    pub fn iter(&self) -> impl Iterator<Item = I> + '_ {
        self.chunks.iter().flat_map(|chunk| chunk.members())
    }

    pub fn first(&self) -> Option<I> {
        self.iter().next()
    }

    pub fn union_with(&mut self, other: &Self) {
        for &chunk in &other.chunks {
            self.add_chunk(chunk);
        }
    }

    pub fn intersect_with(&mut self, other: &Self) {
        self.chunks.retain(|chunk| {
            chunk.bits &= other.bits_at(chunk.position);
            chunk.bits != 0
        });
    }

    pub fn is_subset(&self, other: &Self) -> bool {
        self.chunks.iter().all(|chunk| chunk.bits & !other.bits_at(chunk.position) == 0)
    }

    pub fn intersects(&self, other: &Self) -> bool {
        self.chunks.iter().any(|chunk| chunk.bits & other.bits_at(chunk.position) != 0)
    }

    /// The members that are also in `dense`.
    pub fn within(&self, dense: &BitSet<I>) -> Self {
        let mut shared = Self::default();
        for &chunk in &self.chunks {
            let bits = dense.shared_bits(chunk);
            if bits != 0 {
                shared.chunks.push(Chunk { bits, ..chunk });
            }
        }
        shared
    }

    pub fn count_within(&self, dense: &BitSet<I>) -> usize {
        self.chunks.iter().map(|&chunk| dense.shared_bits(chunk).count_ones() as usize).sum()
    }

    pub fn any_within(&self, dense: &BitSet<I>) -> bool {
        self.chunks.iter().any(|&chunk| dense.shared_bits(chunk) != 0)
    }

    /// [`SparseSet::any_within`] for a `dense` set that only ever shrinks, so that nothing is looked at twice.
    pub fn any_within_from(&self, dense: &BitSet<I>, cursor: &mut Cursor) -> bool {
        for &chunk in &self.chunks[cursor.chunks_passed as usize..] {
            if dense.shared_bits(chunk) != 0 {
                return true;
            }
            cursor.chunks_passed += 1;
        }
        false
    }
}

impl<I> Default for SparseSet<I> {
    fn default() -> Self {
        Self { chunks: SmallVec::new(), member: PhantomData }
    }
}

impl<I: Member> Extend<I> for SparseSet<I> {
    fn extend<T: IntoIterator<Item = I>>(&mut self, members: T) {
        for member in members {
            self.insert(member);
        }
    }
}

impl<I: Member> FromIterator<I> for SparseSet<I> {
    fn from_iter<T: IntoIterator<Item = I>>(members: T) -> Self {
        let mut set = Self::default();
        set.extend(members);
        set
    }
}

impl<I: Member + std::fmt::Debug> std::fmt::Debug for SparseSet<I> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_set().entries(self.iter()).finish()
    }
}
