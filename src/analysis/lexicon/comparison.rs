//! Plans base selection: which cells to try as the base, and which mappings to learn for that.
//!
//! Trying every cell takes work that grows with the square of their number. Past a limit, only the best attested are tried.

use std::cmp::Reverse;

use itertools::Itertools;

use super::model::Lexicon;
use super::words::Word;
use crate::foundation::{BitSet, IndexVec, index_vec, limits};
use crate::morphology::{CellId, CellPair, WordId};

pub(super) struct Comparison<'a> {
    /// The cells that are tried, in the order of the columns.
    pub candidates: Vec<CellId>,
    /// The other cells, the best attested first.
    pub untried: Vec<CellId>,
    /// From each candidate to each cell that it shares a word with.
    pub pairs: Vec<CellPair>,
    attestation: Attestation<'a>,
}

/// The words that have a form in each cell.
struct Attestation<'a> {
    lexicon: &'a Lexicon,
    words: IndexVec<CellId, Vec<WordId>>,
    /// How many other forms those words have.
    form_pairs: IndexVec<CellId, usize>,
}

impl<'a> Comparison<'a> {
    pub fn of(lexicon: &'a Lexicon, words: impl Iterator<Item = Word<'a>>) -> Self {
        let attestation = Attestation::of(lexicon, words);
        let mut candidates = lexicon.cells.indices().collect_vec();
        if let Some(pairs) = attestation.pairs_within_limits(&candidates) {
            return Self { candidates, untried: Vec::new(), pairs, attestation };
        }
        candidates.sort_by_key(|&cell| Reverse(attestation.words[cell].len()));
        // One cell makes no more pairs than the file has forms, which is always within the limits.
        let mut count = limits::SELECTION_CANDIDATES.min(candidates.len());
        while count > 1 && attestation.form_pairs_from(&candidates[..count]) > limits::SELECTION_FORM_PAIRS {
            count -= 1;
        }
        let untried = candidates.split_off(count);
        candidates.sort();
        let pairs = candidates.iter().flat_map(|&cell| attestation.pairs_from(cell)).collect();
        Self { candidates, untried, pairs, attestation }
    }

    /// The words that have both cells, among some that have only one.
    pub fn words_for(&self, cells: CellPair) -> impl Iterator<Item = Word<'a>> {
        let (sources, targets) = (&self.attestation.words[cells.from], &self.attestation.words[cells.to]);
        let fewer = if sources.len() <= targets.len() { sources } else { targets };
        fewer.iter().map(|&id| self.attestation.lexicon.word(id))
    }
}

impl<'a> Attestation<'a> {
    fn of(lexicon: &'a Lexicon, words: impl Iterator<Item = Word<'a>>) -> Self {
        let count = lexicon.cells.len();
        let mut attestation = Self { lexicon, words: index_vec![Vec::new(); count], form_pairs: index_vec![0; count] };
        for word in words {
            for cell in word.cells() {
                attestation.words[cell].push(word.id);
                attestation.form_pairs[cell] += word.segmented.cells.len() - 1;
            }
        }
        attestation
    }

    fn form_pairs_from(&self, cells: &[CellId]) -> usize {
        cells.iter().map(|&cell| self.form_pairs[cell]).sum()
    }

    fn pairs_within_limits(&self, cells: &[CellId]) -> Option<Vec<CellPair>> {
        if self.form_pairs_from(cells) > limits::SELECTION_FORM_PAIRS {
            return None;
        }
        let mut pairs = Vec::new();
        for &cell in cells {
            pairs.extend(self.pairs_from(cell));
            if pairs.len() > limits::SELECTION_MAPPINGS {
                return None;
            }
        }
        Some(pairs)
    }

    fn pairs_from(&self, from: CellId) -> Vec<CellPair> {
        let mut targets = BitSet::default();
        for &id in &self.words[from] {
            targets.extend(self.lexicon.word(id).cells());
            if targets.len() == self.words.len() {
                break;
            }
        }
        targets.iter().filter(|&to| to != from).map(|to| CellPair { from, to }).collect()
    }
}
