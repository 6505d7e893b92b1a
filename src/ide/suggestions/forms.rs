//! What the learnt rules predict for the open cells of a lexicon's row, such as `paks` for the `?` in `pak | ?`.
//!
//! A wug, which is a made-up word, also gets a score for each form that is typed for it.

use itertools::Itertools;

use crate::analysis::lexicon::{LexiconResults, Word};
use crate::morphology::{CellId, CellPair, Prediction};
use crate::syntax::{TextEdit, TextRange};

/// What the rules say about one paradigm cell of a word.
pub struct PredictedCell {
    pub cells: CellPair,
    /// The `?` or the typed forms. `None` if the row has nothing written for the cell.
    pub span: Option<TextRange>,
    /// All that the rules derive, best first.
    pub predictions: Vec<Prediction>,
    /// The best prediction, spelt out. `None` if no rule applies, or the cell has a form already.
    pub form: Option<String>,
    /// That of the best rule for the predicted or the typed form. `None` if there is no such rule.
    pub confidence: Option<f64>,
}

impl PredictedCell {
    /// Writes the predicted form in place of the `?`.
    pub fn edit(&self) -> Option<TextEdit> {
        Some(TextEdit::new(self.span?, self.form.as_ref()?))
    }
}

/// The cells to predict or to score, in the order of the columns, as far as their rules have been learnt.
pub fn predicted_cells(results: &LexiconResults, word: Word) -> Vec<PredictedCell> {
    let Some(from) = results.source_of(word) else { return Vec::new() };
    let mut targets: Vec<CellId> = word.queries();
    if word.is_wug {
        targets.extend(results.lexicon.cells.indices().filter(|&to| to != from && word.has(to)));
    }
    targets.into_iter().sorted().dedup().filter_map(|to| predict(results, word, CellPair { from, to })).collect()
}

fn predict(results: &LexiconResults, word: Word, cells: CellPair) -> Option<PredictedCell> {
    let predictions = results.derive(results.learnt(cells)?, word, cells.from);
    let mut form = None;
    let mut confidence = None;
    if word.has(cells.to) {
        let is_typed = |prediction: &&Prediction| word.forms(cells.to).any(|typed| typed.segments == prediction.form);
        confidence = predictions.iter().find(is_typed).map(|prediction| prediction.rule.confidence);
    } else if let Some(best) = predictions.first() {
        form = Some(results.lexicon.inventory.spell(&best.form));
        confidence = Some(best.rule.confidence);
    }
    Some(PredictedCell { cells, span: word.cell_span(cells.to), predictions, form, confidence })
}
