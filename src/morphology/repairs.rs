//! Phonological repairs, learnt from outputs that hold an illegal sequence.

use std::cmp::Reverse;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::EDGE;
use super::change::shared_ends;
use crate::foundation::Bits;
use crate::phonology::{Inventory, Segment};

/// A rewriting of an illegal sequence, and perhaps of what stands beside it. Either side may hold an [`EDGE`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Repair {
    pub from: Vec<Segment>,
    pub to: Vec<Segment>,
}

/// The most segments that a repair may change.
const REACH: usize = 2;

/// A form between its edges.
type Bounded = SmallVec<[Segment; 32]>;

fn bounded(form: &[Segment]) -> Bounded {
    let mut bounded = Bounded::from_slice(&[EDGE]);
    bounded.extend_from_slice(form);
    bounded.push(EDGE);
    bounded
}

/// Where a sequence first stands in a form, counting the left edge as position 0.
pub fn find_sequence(form: &[Segment], sequence: &[Segment]) -> Option<usize> {
    let inner = sequence.strip_prefix(&[EDGE]).unwrap_or(sequence);
    let (is_initial, is_final) = (inner.len() < sequence.len(), inner.last() == Some(&EDGE));
    let inner = &inner[..inner.len() - usize::from(is_final)];
    let last = form.len().checked_sub(inner.len())?;
    let mut places = if is_final { last } else { 0 }..=if is_initial { 0 } else { last };
    places.find(|&at| inner.iter().zip(&form[at..]).all(|(a, b)| a == b)).map(|at| at + usize::from(!is_initial))
}

/// Finds any of some sequences in a form. A bit for each pair of neighbours rules out most places at once.
#[derive(Clone, Debug)]
pub(super) struct Finder {
    sequences: Vec<Vec<Segment>>,
    pairs: [u64; 64],
}

impl Finder {
    pub fn new(sequences: Vec<Vec<Segment>>) -> Self {
        let mut pairs = [0; 64];
        for sequence in &sequences {
            pairs[sequence[0] as usize % 64] |= sequence.get(1).map_or(u64::MAX, |second| 1 << (second % 64));
        }
        Self { sequences, pairs }
    }

    fn may_start(&self, first: Segment, second: Segment) -> bool {
        self.pairs[first as usize % 64] >> (second % 64) & 1 == 1
    }

    fn may_hold(&self, form: &[Segment]) -> bool {
        let (last, may) =
            form.iter().fold((EDGE, false), |(last, may), &next| (next, may | self.may_start(last, next)));
        may | self.may_start(last, EDGE)
    }

    /// Whether an output holds one of the sequences that its source does not.
    pub fn finds_new(&self, source: &[Segment], output: &[Segment]) -> bool {
        if self.sequences.is_empty() || !self.may_hold(output) {
            return false;
        }
        let output = bounded(output);
        let mut found = (0..output.len()).flat_map(|start| self.at(&output[start..]));
        found.any(|index| find_sequence(source, &self.sequences[index]).is_none())
    }

    /// The sequences with which the rest of a bounded form starts.
    fn at<'a>(&'a self, rest: &'a [Segment]) -> impl Iterator<Item = usize> + 'a {
        let may_start = matches!(*rest, [first, second, ..] if self.may_start(first, second));
        let starts = move |sequence: &Vec<Segment>| {
            sequence.len() <= rest.len() && sequence.iter().zip(rest).all(|(own, segment)| own == segment)
        };
        self.sequences[..if may_start { self.sequences.len() } else { 0 }].iter().positions(starts)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Repairs {
    pub list: Vec<Repair>,
    finder: Finder,
}

impl Repairs {
    pub fn new(list: Vec<Repair>) -> Self {
        Self { finder: Finder::new(list.iter().map(|repair| repair.from.clone()).collect()), list }
    }

    /// Makes every repair in one pass from left to right, and says whether there was one to make.
    pub fn apply(&self, form: &mut Vec<Segment>) -> bool {
        if self.list.is_empty() || !self.finder.may_hold(form) {
            return false;
        }
        let whole = bounded(form);
        let (mut rest, mut is_repaired) = (&whole[..], false);
        form.clear();
        while let Some(&first) = rest.first() {
            if let Some(Repair { from, to }) = self.finder.at(rest).next().map(|index| &self.list[index]) {
                form.extend(to.iter().filter(|&&segment| segment != EDGE));
                (rest, is_repaired) = (&rest[from.len()..], true);
            } else {
                form.extend((first != EDGE).then_some(first));
                rest = &rest[1..];
            }
        }
        is_repaired
    }
}

/// A repair that is only counted, and so not worth an allocation.
type Suggestion = [SmallVec<[Segment; 6]>; 2];

/// The repairs that outputs suggest, and the right outputs that a repair could break.
#[derive(Default)]
pub(super) struct RepairEvidence {
    mends: FxHashMap<(usize, Suggestion), Vec<usize>>,
    right: Vec<(usize, Vec<Segment>)>,
}

impl RepairEvidence {
    pub fn add(&mut self, illegal: &Finder, word: usize, output: &[Segment], attested: &[Segment]) {
        if output.len().abs_diff(attested.len()) > REACH || !illegal.may_hold(output) {
            return;
        }
        if output == attested {
            return self.right.push((word, output.to_vec()));
        }
        let (prefix, suffix) = shared_ends(output, attested);
        let [wrong, right] = [output, attested].map(|form| &form[prefix..form.len() - suffix]);
        if wrong.len().max(right.len()) > REACH && strsim::generic_levenshtein(&wrong.to_vec(), &right.to_vec()) > REACH
        {
            return;
        }
        let (output, attested) = (bounded(output), bounded(attested));
        for index in (0..output.len()).flat_map(|at| illegal.at(&output[at..])) {
            if let Some(repair) = suggested(&illegal.sequences[index], &output, &attested) {
                self.mends.entry((index, repair)).or_default().push(word);
            }
        }
    }

    pub fn merge(mut self, other: Self) -> Self {
        other.mends.into_iter().for_each(|(repair, words)| self.mends.entry(repair).or_default().extend(words));
        self.right.extend(other.right);
        self
    }

    /// For each sequence, the repair that mends most words, if it mends more than it breaks.
    pub fn repairs(self, inventory: &Inventory) -> Repairs {
        let spelt = |side: &[Segment]| {
            side.iter().map(|&segment| if segment == EDGE { "#" } else { inventory.name(segment) }).collect_vec()
        };
        let counted = self.mends.into_iter().map(|((sequence, [from, to]), words)| {
            (sequence, words.into_iter().collect::<Bits>().len(), Repair { from: from.to_vec(), to: to.to_vec() })
        });
        let best_first = counted.sorted_by_cached_key(|(sequence, mends, repair)| {
            (*sequence, Reverse(*mends), spelt(&repair.from), spelt(&repair.to))
        });
        let kept = best_first.dedup_by(|a, b| a.0 == b.0).filter(|(_, mends, repair)| {
            let broken = self.right.iter().filter(|(_, output)| find_sequence(output, &repair.from).is_some());
            *mends > broken.map(|(word, _)| word).unique().count()
        });
        Repairs::new(kept.map(|(_, _, repair)| repair).unique().collect())
    }
}

/// The narrowest rewriting in or beside `sequence` that turns the output into the attested form. Both have edges.
fn suggested(sequence: &[Segment], output: &[Segment], attested: &[Segment]) -> Option<Suggestion> {
    let is_same = |window: &[Segment]| window.iter().eq(sequence);
    let starts: SmallVec<[usize; 4]> = output.windows(sequence.len()).positions(is_same).collect();
    let margins = [(0, 0), (1, 0), (0, 1), (1, 1), (2, 0), (0, 2)];
    margins.into_iter().cartesian_product(starts.iter().copied()).find_map(|((before, after), start)| {
        let (start, end) = (start.checked_sub(before)?, start + sequence.len() + after);
        let to = attested.strip_prefix(&output[..start])?.strip_suffix(output.get(end..)?)?;
        to.windows(sequence.len()).all(|window| !is_same(window)).then(|| [&output[start..end], to].map(SmallVec::from))
    })
}
