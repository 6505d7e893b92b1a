//! Phonological repairs, learnt from outputs that hold an illegal sequence.

use std::cmp::Reverse;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::EDGE;
use crate::phonology::{Inventory, Segment};

/// A rewriting of an illegal sequence, and perhaps of what stands beside it. Either side may hold an [`EDGE`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Repair {
    pub from: Vec<Segment>,
    pub to: Vec<Segment>,
}

/// The most segments that a repair may change.
const REACH: usize = 2;

fn bounded(form: &[Segment]) -> Vec<Segment> {
    [&[EDGE], form, &[EDGE]].concat()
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

/// A quick test for whether a form could hold any of some sequences: a bit for each pair of neighbours.
#[derive(Clone, Debug)]
pub(super) struct Screen([u64; 64], bool);

impl Screen {
    pub fn new<'a>(sequences: impl Iterator<Item = &'a [Segment]>) -> Self {
        let mut screen = Self([0; 64], false);
        for sequence in sequences {
            match *sequence {
                [first, second, ..] => screen.0[first as usize % 64] |= 1 << (second % 64),
                [only] => screen.0[only as usize % 64] = u64::MAX,
                [] => {}
            }
            screen.1 = true;
        }
        screen
    }

    pub fn may_hold(&self, form: &[Segment]) -> bool {
        let mut neighbours = [EDGE].iter().chain(form).zip(form.iter().chain(&[EDGE]));
        self.1 && neighbours.any(|(&first, &second)| self.0[first as usize % 64] >> (second % 64) & 1 == 1)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Repairs {
    pub list: Vec<Repair>,
    screen: Screen,
}

impl Repairs {
    pub fn new(list: Vec<Repair>) -> Self {
        Self { screen: Screen::new(list.iter().map(|repair| &repair.from[..])), list }
    }

    /// Makes every repair in one pass from left to right.
    pub fn apply(&self, form: &mut Vec<Segment>) {
        if !self.screen.may_hold(form) {
            return;
        }
        let whole = bounded(form);
        let mut rest = &whole[..];
        form.clear();
        while let Some(first) = rest.first() {
            let repair = self.list.iter().find(|repair| repair.from[0] == *first && rest.starts_with(&repair.from));
            let (read, written) = repair.map_or((1, &rest[..1]), |repair| (repair.from.len(), &repair.to));
            form.extend(written.iter().filter(|&&segment| segment != EDGE));
            rest = &rest[read..];
        }
    }
}

/// The repairs that outputs suggest, and the right outputs that a repair could break.
#[derive(Default)]
pub(super) struct Evidence {
    mends: FxHashMap<(usize, Repair), Vec<usize>>,
    right: Vec<(usize, Vec<Segment>)>,
}

impl Evidence {
    pub fn add(&mut self, illegal: &[Vec<Segment>], word: usize, output: &[Segment], attested: &[Segment]) {
        if output == attested {
            self.right.push((word, output.to_vec()));
            return;
        }
        if output.len().abs_diff(attested.len()) > REACH {
            return;
        }
        for (index, sequence) in illegal.iter().enumerate() {
            if find_sequence(output, sequence).is_some()
                && let Some(repair) = suggested(sequence, &bounded(output), &bounded(attested))
            {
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
        let counted = self
            .mends
            .into_iter()
            .map(|((sequence, repair), words)| (sequence, words.into_iter().unique().count(), repair));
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
fn suggested(sequence: &[Segment], output: &[Segment], attested: &[Segment]) -> Option<Repair> {
    let starts = output.windows(sequence.len()).positions(|window| window == sequence);
    let margins = [(0, 0), (1, 0), (0, 1), (1, 1), (2, 0), (0, 2)];
    margins.into_iter().cartesian_product(starts).find_map(|((before, after), start)| {
        let (start, end) = (start.checked_sub(before)?, start + sequence.len() + after);
        let to = attested.strip_prefix(&output[..start])?.strip_suffix(output.get(end..)?)?;
        let (from, to) = (output[start..end].to_vec(), to.to_vec());
        let is_small = strsim::generic_levenshtein(&from, &to) <= REACH;
        (is_small && !to.windows(sequence.len()).any(|window| window == sequence)).then_some(Repair { from, to })
    })
}
