//! A row of a lexicon, as the rest of the program sees it.

use itertools::Itertools;

use super::Lexicon;
use super::rows::{LexiconRow, SegmentedRow};
use crate::phonology::Segment;
use crate::syntax::Span;
use crate::syntax::model::lexicon as model;
use crate::syntax::model::lexicon::{Entry, Role};

#[derive(Clone, Copy)]
pub struct Word<'a> {
    pub index: usize,
    pub is_wug: bool,
    /// Its spans count from `start`.
    pub row: &'a model::Word,
    pub start: u32,
    pub(super) segmented: &'a SegmentedRow,
    pub(super) lexicon: &'a Lexicon,
}

impl<'a> Word<'a> {
    fn position(&self, cell: usize) -> Option<usize> {
        let cells = &self.segmented.cells;
        if cells.get(cell).is_some_and(|filled| filled.cell as usize == cell) {
            Some(cell)
        } else {
            cells.binary_search_by_key(&(cell as u32), |filled| filled.cell).ok()
        }
    }

    pub fn has(&self, cell: usize) -> bool {
        self.position(cell).is_some()
    }

    /// The cells in which it has a form, each with a fingerprint of its forms.
    pub(super) fn cells(&self) -> impl Iterator<Item = (usize, u64)> + use<'a> {
        self.segmented.cells.iter().map(|filled| (filled.cell as usize, filled.fingerprint))
    }

    pub(super) fn key(&self, cell: usize) -> Option<u64> {
        self.position(cell).map(|at| self.segmented.cells[at].fingerprint)
    }

    fn form(&self, form: usize) -> (&'a Entry, &'a [Segment]) {
        let SegmentedRow { segments, forms, .. } = self.segmented;
        let start = form.checked_sub(1).map_or(0, |before| forms[before].segments_end);
        (&self.row.entries[forms[form].entry as usize], &segments[start as usize..forms[form].segments_end as usize])
    }

    /// The variants in a cell.
    pub fn forms(self, cell: usize) -> impl Iterator<Item = (&'a Entry, &'a [Segment])> + Clone {
        let end = |at: usize| self.segmented.cells[at].forms_end as usize;
        self.position(cell)
            .map_or(0..0, |at| at.checked_sub(1).map_or(0, end)..end(at))
            .map(move |form| self.form(form))
    }

    pub fn all_forms(self) -> impl Iterator<Item = (&'a Entry, &'a [Segment])> {
        (0..self.segmented.forms.len()).map(move |form| self.form(form))
    }

    /// A cell as it is typed.
    pub fn text(&self, cell: usize) -> String {
        self.forms(cell).map(|(entry, _)| &entry.value.text).join(" ~ ")
    }

    pub fn span(&self, entry: &Entry) -> Span {
        entry.value.span.shifted(self.start)
    }

    /// Where a cell is written. The variants of a long table are on lines of their own, so there it is the first.
    pub fn cell_span(&self, cell: usize) -> Option<Span> {
        let word = self.row;
        let spans = word.entries[word.in_column(self.lexicon.cells[cell])].iter().map(|entry| entry.value.span);
        spans
            .reduce(
                |all, next| {
                    if word.line.touches(all.start) && word.line.touches(next.end) { all.to(next) } else { all }
                },
            )
            .map(|span| span.shifted(self.start))
    }

    pub fn line(&self) -> Span {
        self.row.line.shifted(self.start)
    }

    /// The cells to predict: those with a `?` or, for a wug without one, all that it lacks.
    pub fn queries(&self) -> Vec<usize> {
        let asked = self
            .row
            .entries
            .iter()
            .filter(|entry| entry.is_query())
            .filter_map(|entry| self.lexicon.cells.binary_search(&entry.column).ok())
            .collect_vec();
        if asked.is_empty() && self.is_wug {
            (0..self.lexicon.cells.len()).filter(|&cell| !self.has(cell)).collect()
        } else {
            asked
        }
    }

    /// The cell that it is derived from: the base or, if it lacks that, the best-ranked cell that it has.
    pub fn source(&self) -> Option<usize> {
        // A word with a single cell, such as most wugs, need not wait for base selection.
        let only = || self.cells().exactly_one().ok().map(|(cell, _)| cell);
        self.lexicon.sources.iter().copied().find(|&cell| self.has(cell)).or_else(only)
    }

    /// The values of all its `@` columns, which indexed constraints can name.
    pub fn labels(self) -> impl Iterator<Item = &'a str> {
        let entries = self
            .row
            .entries
            .iter()
            .filter(|entry| matches!(self.lexicon.model.columns[entry.column].role, Role::Tag | Role::Index));
        entries
            .flat_map(|entry| entry.value.text.split([' ', ',']))
            .map(|label| label.trim_start_matches('@'))
            .filter(|label| !label.is_empty())
    }
}

impl Lexicon {
    pub fn word(&self, index: usize) -> Word<'_> {
        self.word_of(index, &self.rows.list[index])
    }

    fn word_of<'a>(&'a self, index: usize, LexiconRow { word, is_wug, segmented }: &'a LexiconRow) -> Word<'a> {
        Word { index, is_wug: *is_wug, row: word, start: self.rows.starts[index], segmented, lexicon: self }
    }

    pub fn words(&self) -> impl DoubleEndedIterator<Item = Word<'_>> + ExactSizeIterator + Clone {
        self.rows.list.iter().enumerate().map(|(index, row)| self.word_of(index, row))
    }

    /// The words that are learnt from.
    pub fn attested_words(&self) -> impl Iterator<Item = Word<'_>> + Clone {
        self.words().filter(|word| !word.is_wug)
    }

    /// The rows that may have something written within a span. In a long table, a word's forms can be anywhere.
    pub(super) fn rows_near(&self, span: Span) -> std::ops::Range<usize> {
        let after = |offset: u32| self.rows.starts.partition_point(|&start| start <= offset);
        if self.model.is_long { 0..self.rows.len() } else { after(span.start).saturating_sub(1)..after(span.end) }
    }

    /// The words that have something written within a span.
    pub fn words_in(&self, span: Span) -> impl Iterator<Item = Word<'_>> {
        self.rows_near(span).map(|index| self.word(index)).filter(move |word| {
            word.line().meets(span) || word.row.entries.iter().any(|entry| word.span(entry).meets(span))
        })
    }
}
