//! Divides a form into syllables by onset maximization.
//!
//! If some word of the language begins with `st` but none with `nst`, `insta` is `in.sta`.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::form::Form;
use super::gap::Gap;
use super::inventory::Segment;

/// The consonant sequences that begin some word.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Onsets {
    attested: FxHashSet<Vec<Segment>>,
}

impl Onsets {
    pub fn new<'a>(words: impl Iterator<Item = &'a Form>, is_vowel: impl Fn(Segment) -> bool) -> Self {
        let mut attested = FxHashSet::default();
        for word in words {
            if let Some(first_vowel) = word.segments.iter().position(|&segment| is_vowel(segment)) {
                attested.insert(word.segments[..first_vowel].to_vec());
            }
        }
        Self { attested }
    }

    /// Gives a form without dots the longest onsets.
    pub fn syllabify(&self, form: &mut Form, is_vowel: impl Fn(Segment) -> bool) {
        if form.has_dots() {
            return;
        }
        let vowels = form.segments.iter().positions(|&segment| is_vowel(segment));
        for (previous_vowel, vowel) in vowels.tuple_windows() {
            let cluster_start = previous_vowel + 1;
            if form.gaps[cluster_start..=vowel].iter().any(|gap| gap.has(Gap::WORD)) {
                continue;
            }
            let edge = (cluster_start..vowel).find(|&start| self.allows(&form.segments[start..vowel])).unwrap_or(vowel);
            form.gaps[edge] = form.gaps[edge].and(Gap::SYLLABLE);
        }
    }

    /// A single consonant between vowels is always an onset.
    fn allows(&self, consonants: &[Segment]) -> bool {
        consonants.len() == 1 || self.attested.contains(consonants)
    }
}
