//! The places where a change could be made, which are what its trie is built from.
//!
//! For `i` → `a`, the `i` of `sing` (past `sang`) is an occurrence, a hit and a *member*: the word has this change, so
//! rules are generalized from it. The `i` of `bring` (past `brought`) is only an occurrence, and counts against them.

use itertools::Itertools;

use crate::foundation::Fingerprint;
use crate::morphology::input::EDGE;
use crate::morphology::sources::SourcePlace;
use crate::phonology::Segment;

/// A place where the change could be made, and what comes of making it.
#[derive(Clone, Copy)]
pub struct Occurrence {
    pub place: SourcePlace,
    /// Stands for the output, repaired.
    pub output: Fingerprint,
    /// The output has an illegal sequence that the change made, and that no repair mends.
    pub is_illegal: bool,
    /// The output is the attested form.
    pub is_hit: bool,
    /// This is the word's own change, so that rules are generalized from it.
    pub is_own_change: bool,
    /// Stands for all that rules can learn from this occurrence, whichever row its word is in.
    pub fingerprint: Fingerprint,
}

/// The occurrences that go on with one segment.
pub(super) struct Branch<'a> {
    pub segment: Segment,
    pub occurrences: &'a mut [Occurrence],
}

/// Sorts the occurrences by their next segment, and yields the groups with enough members to generalize from.
/// The occurrences of a group keep their order.
pub(super) fn branches(
    occurrences: &mut [Occurrence],
    next_segment: impl Fn(SourcePlace) -> Segment + Copy,
) -> impl Iterator<Item = Branch<'_>> {
    occurrences.sort_by_cached_key(|occurrence| next_segment(occurrence.place));
    occurrences
        .chunk_by_mut(move |a, b| next_segment(a.place) == next_segment(b.place))
        .map(move |group| Branch { segment: next_segment(group[0].place), occurrences: group })
        .filter(|branch| branch.segment != EDGE && members(branch.occurrences).nth(1).is_some())
}

/// Whether the members all go on with one segment. Every rule of theirs then has that segment fixed too.
pub(super) fn members_agree(occurrences: &[Occurrence], next_segment: impl Fn(SourcePlace) -> Segment) -> bool {
    let mut segments = members(occurrences).map(|member| next_segment(member.place));
    segments.all_equal_value().is_ok_and(|segment| segment != EDGE)
}

pub(super) fn members(occurrences: &[Occurrence]) -> impl Iterator<Item = &Occurrence> {
    occurrences.iter().filter(|occurrence| occurrence.is_own_change)
}
