//! Which cell each word is derived from, and so which mappings must be learnt.

use itertools::Itertools;

use super::model::Lexicon;
use super::words::Word;
use crate::foundation::{BitSet, IndexVec, index_vec};
use crate::morphology::base::Selection;
use crate::morphology::{CellId, CellPair};

/// The cells to derive a word from, the best first: the base that the file gives, and then those that base selection ranks.
#[derive(Clone, Copy)]
pub(super) struct SourceOrder<'a> {
    pub given_base: Option<CellId>,
    /// `None` until base selection has first run.
    pub selection: Option<&'a Selection>,
}

impl SourceOrder<'_> {
    pub fn cells(self) -> impl Iterator<Item = CellId> {
        self.given_base.into_iter().chain(self.selection.into_iter().flat_map(Selection::order))
    }

    pub fn base(self) -> Option<CellId> {
        self.cells().next()
    }

    /// The best of the cells that a word has.
    pub fn source_of(self, word: Word) -> Option<CellId> {
        if let Some(base) = self.base().filter(|&base| word.has(base)) {
            return Some(base);
        }
        match self.selection {
            Some(selection) => selection.best_of(word.cells()),
            // A word with a single cell, such as most wugs, need not wait for base selection.
            None => word.cells().exactly_one().ok(),
        }
    }

    /// The mappings from each word's source to its other forms and to the cells that it asks for, in order.
    pub fn needed_mappings(self, lexicon: &Lexicon) -> Vec<CellPair> {
        let cell_count = lexicon.cells.len();
        let mut targets: IndexVec<CellId, BitSet<CellId>> = index_vec![BitSet::default(); cell_count];
        for word in lexicon.words() {
            let Some(from) = self.source_of(word) else { continue };
            if targets[from].len() < cell_count {
                targets[from].extend(word.cells().chain(word.queries()));
            }
        }
        let mut needed = Vec::new();
        for (from, targets) in targets.iter_enumerated() {
            for to in targets.iter().filter(|&to| to != from) {
                needed.push(CellPair { from, to });
            }
        }
        needed
    }
}
