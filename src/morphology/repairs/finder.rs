//! Finds sequences of segments in forms. A sequence may begin or end with the word edge, as `gs#` does.

use itertools::Itertools;
use smallvec::SmallVec;

use crate::morphology::input::EDGE;
use crate::phonology::Segment;

/// A form with an [`EDGE`] at each end.
pub(super) type EdgedForm = SmallVec<[Segment; 32]>;

pub(super) fn with_edges(form: &[Segment]) -> EdgedForm {
    let mut edged = EdgedForm::from_slice(&[EDGE]);
    edged.extend_from_slice(form);
    edged.push(EDGE);
    edged
}

/// Where a sequence first stands in a form, counting the left edge as position 0.
pub fn find_sequence(form: &[Segment], sequence: &[Segment]) -> Option<usize> {
    let is_initial = sequence.first() == Some(&EDGE);
    let segments = if is_initial { &sequence[1..] } else { sequence };
    let is_final = segments.last() == Some(&EDGE);
    let segments = if is_final { &segments[..segments.len() - 1] } else { segments };

    let last_start = form.len().checked_sub(segments.len())?;
    let earliest = if is_final { last_start } else { 0 };
    let latest = if is_initial { 0 } else { last_start };
    let start = (earliest..=latest).find(|&start| form[start..].starts_with(segments))?;
    Some(if is_initial { 0 } else { start + 1 })
}

/// Segments are hashed into so many buckets, one for each bit of a `u64`.
const BUCKETS: usize = u64::BITS as usize;

fn bucket(segment: Segment) -> usize {
    segment.index() % BUCKETS
}

/// Finds any of some sequences in a form. Every output of every rule is searched, and few hold one, so a bit for each
/// pair of neighbours rules out most places at once.
#[derive(Clone, Debug)]
pub struct SequenceFinder {
    sequences: Vec<Vec<Segment>>,
    /// Bit `b` of entry `a` is set if a sequence may begin with a segment of bucket `a` and then one of bucket `b`.
    first_pairs: [u64; BUCKETS],
}

impl SequenceFinder {
    /// No sequence may be empty.
    pub fn new(sequences: Vec<Vec<Segment>>) -> Self {
        let mut first_pairs = [0; BUCKETS];
        for sequence in &sequences {
            first_pairs[bucket(sequence[0])] |= match sequence.get(1) {
                Some(&second) => 1 << bucket(second),
                None => u64::MAX,
            };
        }
        Self { sequences, first_pairs }
    }

    pub(super) fn sequence(&self, index: usize) -> &[Segment] {
        &self.sequences[index]
    }

    fn may_begin_with(&self, first: Segment, second: Segment) -> bool {
        self.first_pairs[bucket(first)] & (1 << bucket(second)) != 0
    }

    /// A quick test of a form without edges. If it says no, the form holds none of the sequences.
    pub(super) fn may_be_in(&self, form: &[Segment]) -> bool {
        let mut may_be = false;
        let mut previous = EDGE;
        for &segment in form {
            may_be |= self.may_begin_with(previous, segment);
            previous = segment;
        }
        may_be | self.may_begin_with(previous, EDGE)
    }

    /// The index of each sequence with which the rest of an [`EdgedForm`] begins.
    pub(super) fn at_start_of<'a>(&'a self, rest: &'a [Segment]) -> impl Iterator<Item = usize> + 'a {
        let candidates = match *rest {
            [first, second, ..] if self.may_begin_with(first, second) => self.sequences.as_slice(),
            _ => &[],
        };
        candidates.iter().positions(move |sequence| rest.starts_with(sequence))
    }

    /// The index of each sequence in a form, once for each place where it stands.
    pub(super) fn all_in<'a>(&'a self, form: &'a EdgedForm) -> impl Iterator<Item = usize> + 'a {
        (0..form.len()).flat_map(|start| self.at_start_of(&form[start..]))
    }

    /// Whether an output holds one of the sequences that its source does not.
    pub fn finds_new(&self, source: &[Segment], output: &[Segment]) -> bool {
        if self.sequences.is_empty() || !self.may_be_in(output) {
            return false;
        }
        self.all_in(&with_edges(output)).any(|index| find_sequence(source, self.sequence(index)).is_none())
    }
}
