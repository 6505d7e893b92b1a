//! Hashes that stand for their values, where a result is remembered by what it was computed from.

use std::hash::{DefaultHasher, Hash, Hasher};

/// Equal values have equal fingerprints. Unequal ones are taken to have unequal ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Fingerprint(u64);

impl Fingerprint {
    pub fn of(value: impl Hash) -> Self {
        let mut hasher = DefaultHasher::new();
        value.hash(&mut hasher);
        Self(hasher.finish())
    }

    /// The fingerprint of this value followed by a number. It is for loops too hot for [`Fingerprint::of`].
    pub fn with(self, number: u64) -> Self {
        // The halves of a wide product are folded together, as in wyhash. The constants are digits of π and φ.
        let product = u128::from(self.0 ^ 0x243f_6a88_85a3_08d3) * u128::from(number ^ 0x9e37_79b9_7f4a_7c15);
        let folded = product as u64 ^ (product >> 64) as u64;
        Self(folded.wrapping_add(self.0.rotate_left(23)))
    }

    /// The fingerprint of this value followed by another.
    pub fn then(self, next: Fingerprint) -> Self {
        self.with(next.0)
    }

    /// Adds a member to the fingerprint of a collection whose order does not matter.
    pub fn add_unordered(&mut self, member: Fingerprint) {
        self.0 = self.0.wrapping_add(member.0);
    }
}
