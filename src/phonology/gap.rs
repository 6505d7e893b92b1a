//! What a transcription marks between its segments: the edges of syllables, morphemes and words, and stress.
//!
//! In `ba.ˈna`, the gap between `a` and `n` has both a syllable edge and a stress mark.

/// The set of boundaries and stress marks that stand between two segments, or at one end of a form.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Gap {
    bits: u8,
}

impl Gap {
    pub const NONE: Gap = Gap { bits: 0 };
    pub const SYLLABLE: Gap = Gap { bits: 1 };
    /// A word edge is also a syllable edge.
    pub const WORD: Gap = Gap { bits: 1 << 1 }.and(Gap::SYLLABLE);
    pub(super) const MORPHEME: Gap = Gap { bits: 1 << 2 };
    pub(super) const STRESS: Gap = Gap { bits: 1 << 3 };
    pub(super) const SECONDARY_STRESS: Gap = Gap { bits: 1 << 4 };

    /// What a symbol marks, or `None` if it is a segment. Square brackets and `∅` are no segments, but mark nothing.
    pub fn of(symbol: &str) -> Option<Gap> {
        match symbol {
            "." | "(" | ")" => Some(Gap::SYLLABLE),
            "#" | " " | "," => Some(Gap::WORD),
            "-" | "+" | "=" => Some(Gap::MORPHEME),
            "ˈ" | "'" => Some(Gap::STRESS),
            "ˌ" => Some(Gap::SECONDARY_STRESS),
            "[" | "]" | "∅" => Some(Gap::NONE),
            _ => None,
        }
    }

    /// Whether it has all the marks of `other`.
    pub fn has(self, other: Gap) -> bool {
        self.intersection(other) == other
    }

    /// The marks of both together.
    pub const fn and(self, other: Gap) -> Gap {
        Gap { bits: self.bits | other.bits }
    }

    pub fn intersection(self, other: Gap) -> Gap {
        Gap { bits: self.bits & other.bits }
    }

    pub fn without(self, other: Gap) -> Gap {
        Gap { bits: self.bits & !other.bits }
    }

    /// Every gap that has only marks of this one, in ascending order.
    pub fn subsets(self) -> impl Iterator<Item = Gap> {
        (0..=self.bits).map(|bits| Gap { bits }).filter(move |&subset| self.has(subset))
    }
}
