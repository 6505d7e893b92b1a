//! Boundaries and stress marks.

/// What stands between two segments: any of the boundaries and stress marks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Gap(pub u8);

impl Gap {
    pub const NONE: Gap = Gap(0);
    pub const SYLLABLE: Gap = Gap(1);
    /// A word edge is also a syllable edge.
    pub const WORD: Gap = Gap(3);
    pub(super) const MORPHEME: Gap = Gap(4);
    pub(super) const STRESS: Gap = Gap(8);
    pub(super) const SECONDARY: Gap = Gap(16);

    pub fn of(symbol: &str) -> Option<Gap> {
        Some(match symbol {
            "." | "(" | ")" => Gap::SYLLABLE,
            "#" | " " | "," => Gap::WORD,
            "-" | "+" | "=" => Gap::MORPHEME,
            "ˈ" | "'" => Gap::STRESS,
            "ˌ" => Gap::SECONDARY,
            "[" | "]" | "∅" => Gap::NONE,
            _ => return None,
        })
    }

    pub fn has(self, other: Gap) -> bool {
        self.0 & other.0 == other.0
    }

    pub fn and(self, other: Gap) -> Gap {
        Gap(self.0 | other.0)
    }
}
