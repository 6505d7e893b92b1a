//! The rows of a lexicon, cut into segments, in a list that an edit changes without copying.

use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::analysis::phonetics::is_unknown;
use crate::foundation::{Set, limits, mix};
use crate::morphology::find_sequence;
use crate::phonology::{Inventory, Segment};
use crate::syntax::Edit;
use crate::syntax::model::lexicon as model;
use crate::syntax::model::lexicon::Placed;

#[derive(Clone, Default)]
pub(super) struct Rows {
    pub starts: Vec<u32>,
    /// Shared with the copy on which slow work is done.
    pub list: imbl::Vector<LexiconRow>,
    /// The rows that have something to report by themselves, in order.
    pub flawed: Vec<usize>,
}

#[derive(Clone)]
pub(super) struct LexiconRow {
    pub word: Arc<model::Word>,
    pub is_wug: bool,
    pub segmented: Arc<SegmentedRow>,
}

/// A row's forms, cut into segments.
#[derive(Default)]
pub(super) struct SegmentedRow {
    pub segments: Vec<Segment>,
    pub forms: Vec<FormEnd>,
    /// Only the cells that have a form, in order.
    pub cells: Vec<CellEnd>,
    pub used: Set,
    pub has_unknown_segment: bool,
    /// The entries that are too long, and those that hold an illegal sequence, with its position in the list.
    pub too_long: Vec<usize>,
    pub illegal: Vec<(usize, usize)>,
}

/// A form's segments start where those of the form before it end.
pub(super) struct FormEnd {
    /// Its position among the row's entries.
    pub entry: u32,
    pub segments_end: u32,
}

/// A cell's forms start where those of the cell before it end.
pub(super) struct CellEnd {
    pub cell: u32,
    pub forms_end: u32,
    /// Of the segments of all its forms.
    pub fingerprint: u64,
}

/// What segmenting a row depends on besides its own text.
pub(super) struct Segmenter<'a> {
    /// The column of each paradigm cell.
    pub cells: &'a [usize],
    pub illegal: &'a [Vec<Segment>],
    pub inventory: &'a mut Inventory,
}

impl Rows {
    pub fn len(&self) -> usize {
        self.starts.len()
    }

    pub fn placed(&self, index: usize) -> Placed {
        let LexiconRow { word, is_wug, .. } = &self.list[index];
        Placed { start: self.starts[index], is_wug: *is_wug, word: word.clone() }
    }

    /// Puts `words` in place of the `old` rows, and moves the later ones. Only the words that are new are segmented.
    pub fn replace(&mut self, old: Range<usize>, words: Vec<Placed>, edit: Edit, segmenter: &mut Segmenter) {
        self.starts[old.end..].iter_mut().for_each(|start| *start = edit.moved(*start));
        self.starts.splice(old.clone(), words.iter().map(|placed| placed.start));

        let is_kept = |(index, new): &(usize, &Placed)| {
            Arc::ptr_eq(&self.list[*index].word, &new.word) && self.list[*index].is_wug == new.is_wug
        };
        let head = old.clone().zip(&words).take_while(is_kept).count();
        let tail = (old.start + head..old.end).rev().zip(words[head..].iter().rev()).take_while(is_kept).count();
        let (old, words) = (old.start + head..old.end - tail, &words[head..words.len() - tail]);
        let known: FxHashMap<u64, &Arc<SegmentedRow>> =
            old.clone().map(|index| (self.list[index].word.fingerprint, &self.list[index].segmented)).collect();
        let row = |Placed { word, is_wug, .. }: &Placed| {
            let segmented = known
                .get(&word.fingerprint)
                .map_or_else(|| Arc::new(segmenter.segment(word)), |&segmented| segmented.clone());
            LexiconRow { word: word.clone(), is_wug: *is_wug, segmented }
        };
        let rows = words.iter().map(row).collect_vec();

        let [from, to] = [old.start, old.end].map(|index| self.flawed.partition_point(|&flawed| flawed < index));
        self.flawed[to..].iter_mut().for_each(|later| *later = *later - old.len() + rows.len());
        self.flawed.splice(from..to, rows.iter().positions(LexiconRow::is_flawed).map(|at| old.start + at));
        if rows.len() == old.len() {
            old.zip(rows).for_each(|(index, row)| self.list[index] = row);
        } else {
            let later = self.list.split_off(old.end);
            self.list.truncate(old.start);
            self.list.extend(rows);
            self.list.append(later);
        }
    }

    /// The words that [`Rows::replace`] would leave, for when all must be segmented anew.
    pub fn replaced(&self, old: Range<usize>, words: Vec<Placed>, edit: Edit) -> Vec<Placed> {
        let later =
            (old.end..self.len()).map(|index| Placed { start: edit.moved(self.starts[index]), ..self.placed(index) });
        (0..old.start).map(|index| self.placed(index)).chain(words).chain(later).collect()
    }
}

impl LexiconRow {
    fn is_flawed(&self) -> bool {
        let SegmentedRow { has_unknown_segment, too_long, illegal, .. } = &*self.segmented;
        *has_unknown_segment || !too_long.is_empty() || !illegal.is_empty() || !self.word.problems.is_empty()
    }
}

impl Segmenter<'_> {
    fn segment(&mut self, word: &model::Word) -> SegmentedRow {
        let mut segmented = SegmentedRow::default();
        for (index, entry) in word.entries.iter().enumerate().filter(|(_, entry)| !entry.is_query()) {
            let Ok(cell) = self.cells.binary_search(&entry.column) else { continue };
            let form = self.inventory.segment(&entry.value.text);
            if form.len() > limits::FORM_SEGMENTS {
                segmented.too_long.push(index);
                continue;
            }
            let illegal = self.illegal.iter().position(|sequence| find_sequence(&form, sequence).is_some());
            segmented.illegal.extend(illegal.map(|sequence| (index, sequence)));
            let earlier = segmented.cells.pop_if(|last| last.cell == cell as u32).map_or(1, |last| last.fingerprint);
            let key = form.iter().fold(mix(earlier, u64::MAX), |key, &segment| mix(key, segment.into()));
            segmented.segments.extend(&form);
            segmented.forms.push(FormEnd { entry: index as u32, segments_end: segmented.segments.len() as u32 });
            segmented.cells.push(CellEnd {
                cell: cell as u32,
                forms_end: segmented.forms.len() as u32,
                fingerprint: key,
            });
        }
        segmented.used = segmented.segments.iter().map(|&segment| segment as usize).collect();
        let has_unknown_segment = segmented.used.iter().any(|segment| is_unknown(segment as Segment, self.inventory));
        SegmentedRow { has_unknown_segment, ..segmented }
    }
}
