//! What shows only when the words are compared: repeated rows, neutralizations and exceptions.
//!
//! Findings outlast an edit. Until the next survey, those stand whose rows have not changed.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{Lexicon, Mapping, Word};
use crate::foundation::mix;
use crate::morphology::{Change, Output, Site};
use crate::syntax::Span;

/// Each list is in the order of the rows.
#[derive(Default)]
pub(super) struct Findings {
    /// What was surveyed: the version, its number of rows, and the cells that words were derived from.
    version: u64,
    rows: usize,
    pub sources: Vec<usize>,
    /// Each repeated row, and the first like it.
    pub repeats: Vec<[Seen; 2]>,
    /// Two words that are alike in the base, and a cell in which they differ.
    pub neutralizations: Vec<([Seen; 2], usize)>,
    pub exceptions: Vec<StoredException>,
    pub ungeneralized: Vec<Ungeneralized>,
}

/// A row as the survey saw it.
#[derive(Clone, Copy)]
pub(super) struct Seen {
    index: usize,
    fingerprint: u64,
}

pub(super) struct StoredException {
    word: Seen,
    from: usize,
    to: usize,
    preferred: Arc<Output>,
}

/// A form that is prone to leveling.
pub struct Exception<'a> {
    pub word: Word<'a>,
    pub from: usize,
    pub to: usize,
    pub preferred: &'a Output,
}

/// A mapping from the base in which most words share their change with no other.
pub(super) struct Ungeneralized {
    pub to: usize,
    pub alone: usize,
    pub words: usize,
    pub reason: &'static str,
}

impl From<Word<'_>> for Seen {
    fn from(word: Word) -> Self {
        Self { index: word.index, fingerprint: word.row.fingerprint }
    }
}

impl Lexicon {
    pub(super) fn is_surveyed(&self) -> bool {
        self.findings.version == self.version && self.findings.sources == self.sources
    }

    /// The mappings must be up to date.
    pub(super) fn survey(&self) -> Findings {
        let exceptions = self.learnt_mappings().flat_map(|(from, to, mapping)| {
            let words = mapping.exceptions.iter().map(|(index, preferred)| (self.word(*index), preferred));
            let derived = words.filter(move |(word, _)| word.source() == Some(from));
            derived.map(move |(word, preferred)| StoredException {
                word: word.into(),
                from,
                to,
                preferred: preferred.clone(),
            })
        });
        let from_base = self.learnt_mappings().filter(|mapping| Some(mapping.0) == self.base());
        Findings {
            version: self.version,
            rows: self.rows.len(),
            sources: self.sources.clone(),
            repeats: self.repeats(),
            neutralizations: self.base().map_or_else(Vec::new, |base| self.neutralizations(base)),
            exceptions: exceptions.sorted_by_key(|stored| (stored.word.index, stored.to)).collect(),
            ungeneralized: from_base.filter_map(|(from, to, mapping)| self.ungeneralized(from, to, mapping)).collect(),
        }
    }

    /// An edit adds or removes rows in one place, so a row is where it was or has moved by that many.
    fn shift(&self) -> isize {
        self.rows.len() as isize - self.findings.rows as isize
    }

    /// The row, unless it has changed since the survey.
    pub(super) fn find(&self, Seen { index, fingerprint }: Seen) -> Option<Word<'_>> {
        let places = [index, index.wrapping_add_signed(self.shift())].into_iter().filter(|&at| at < self.rows.len());
        places.map(|at| self.word(at)).find(|word| word.row.fingerprint == fingerprint)
    }

    pub(super) fn exception<'a>(
        &'a self,
        StoredException { word, from, to, preferred }: &'a StoredException,
    ) -> Option<Exception<'a>> {
        Some(Exception { word: self.find(*word)?, from: *from, to: *to, preferred })
    }

    /// The forms that the grammar, deriving each word from its base, would replace, in the order of the rows.
    pub fn exceptions(&self) -> impl Iterator<Item = Exception<'_>> {
        self.findings.exceptions.iter().filter_map(|stored| self.exception(stored))
    }

    /// The exceptions of the words in a span, and perhaps of some others.
    pub fn exceptions_near(&self, span: Span) -> impl Iterator<Item = Exception<'_>> {
        let (all, rows, reach) = (&self.findings.exceptions, self.rows_near(span), self.shift().unsigned_abs());
        let from = all.partition_point(|stored| stored.word.index + reach < rows.start);
        let near = all[from..].iter().take_while(move |stored| stored.word.index < rows.end + reach);
        near.filter_map(|stored| self.exception(stored))
    }

    /// The exceptions of an up-to-date mapping, whatever cell their words are derived from.
    pub fn exceptions_in<'a>(
        &'a self,
        mapping: &'a Mapping,
        from: usize,
        to: usize,
    ) -> impl Iterator<Item = Exception<'a>> {
        mapping.exceptions.iter().map(move |(index, preferred)| Exception {
            word: self.word(*index),
            from,
            to,
            preferred,
        })
    }

    fn repeats(&self) -> Vec<[Seen; 2]> {
        let mut firsts = FxHashMap::with_capacity_and_hasher(self.rows.len(), Default::default());
        let rows = self.attested_words().filter(|word| !word.row.entries.is_empty()).map(Seen::from);
        let paired = rows.map(|row| [row, *firsts.entry(row.fingerprint).or_insert(row)]);
        paired.filter(|[row, first]| row.index != first.index).collect()
    }

    /// Words that the rules cannot tell apart: alike in the base and in their tags, and unlike in another cell.
    fn neutralizations(&self, base: usize) -> Vec<([Seen; 2], usize)> {
        let key = |word: Word| Some((word.tags().mixed_into(mix(1, word.key(base)?)), word.index));
        let keyed = self.attested_words().filter_map(key).sorted_unstable().collect_vec();
        let mut found = Vec::new();
        for alike in keyed.chunk_by(|a, b| a.0 == b.0).filter(|alike| alike.len() > 1) {
            for word in alike.iter().map(|entry| self.word(entry.1)) {
                let differs = |other: Word| {
                    let (cell, _) = word.cells().find(|&(cell, key)| other.key(cell).is_some_and(|own| own != key))?;
                    Some(([Seen::from(word), other.into()], cell))
                };
                found.extend(alike.iter().take(50).find_map(|entry| differs(self.word(entry.1))));
            }
        }
        found.sort_unstable_by_key(|([word, _], _)| word.index);
        found
    }

    fn ungeneralized(&self, from: usize, to: usize, mapping: &Mapping) -> Option<Ungeneralized> {
        let outcomes = &mapping.grammar.outcomes;
        let rows = || outcomes.iter().filter(|outcome| outcome.stands_alone).map(|outcome| outcome.word);
        let alone = rows().count();
        if outcomes.len() < 3 || 2 * alone <= outcomes.len() {
            return None;
        }
        let words = rows().map(|index| self.word(index));
        let forms = words.filter_map(|word| Some((word.forms(from).next()?.1, word.forms(to).next()?.1)));
        // A change that holds part of the stem shows that the two forms differ in more than one place.
        let reasons = forms.map(|(source, target)| {
            let (change, at) = Change::between(source, target);
            let kept = change.from.iter().filter(|segment| change.to.contains(segment)).count();
            match (kept, change.site, at) {
                (0, ..) => "each changes in its own way",
                (_, Site::Suffix, 0)
                    if change
                        .to
                        .windows(change.from.len().div_ceil(2).max(2))
                        .any(|part| change.from.windows(part.len()).any(|own| own == part)) =>
                {
                    "the forms differ at both ends, as with a circumfix"
                }
                _ => "the forms differ in several places, as with a template",
            }
        });
        let reason = reasons.counts().into_iter().max_by_key(|&(reason, count)| (count, reason))?.0;
        Some(Ungeneralized { to, alone, words: outcomes.len(), reason })
    }
}
