//! The hints that fill in a lexicon's row with what the rules predict, and how confident they are.
//!
//! ```text
//! pak | ? ⟦paks .57⟧ | paki ⟦.57⟧
//! pak ⟦pl paks .57⟧ ⟦du paki .57⟧
//! lo ⟦no rule for 2 cells⟧
//! ```

use std::ops::RangeInclusive;

use super::hint::{Hint, HintKind};
use crate::analysis::Analysis;
use crate::analysis::lexicon::{Lexicon, LexiconResults, Word};
use crate::ide::markdown::predictions_table;
use crate::ide::suggestions::{PredictedCell, predicted_cells};
use crate::morphology::CellPair;
use crate::render::reports::decimal;
use crate::syntax::{TextSize, code_span};

/// The blocks of Unicode from Hebrew to Arabic, whose scripts are written from the right.
const RIGHT_TO_LEFT: RangeInclusive<char> = '\u{590}'..='\u{8ff}';

pub fn hints(analysis: &Analysis, results: &LexiconResults, word: Word) -> Vec<Hint> {
    let lexicon = &results.lexicon;
    let line_end = || analysis.line_at(word.line().end()).end();
    let mut hints = Vec::new();
    let mut without_rule = Vec::new();
    for predicted in predicted_cells(results, word) {
        // A hint with no cell to stand in must say which it is for, unless there is only one besides the base.
        let needs_name = predicted.span.is_none() && lexicon.cells.len() > 2;
        if needs_name && predicted.confidence.is_none() {
            without_rule.push(predicted.cells);
            continue;
        }
        let mut label = form_and_score(&predicted);
        if needs_name {
            label = format!("{} {label}", lexicon.cell_name(predicted.cells.to));
        }
        let offset = predicted.span.map_or_else(line_end, |cell| cell.end());
        let tooltip = predictions_table(results, &predicted.predictions);
        hints.push(Hint::new(HintKind::Predictions, offset, label, tooltip).with_edit(predicted.edit()));
    }
    if !without_rule.is_empty() {
        hints.push(no_rule_hint(lexicon, &without_rule, line_end()));
    }
    hints
}

fn form_and_score(predicted: &PredictedCell) -> String {
    let Some(confidence) = predicted.confidence else { return "no rule".to_owned() };
    let score = decimal(confidence);
    match &predicted.form {
        // After such a script, `.85` would be shown as `85.`.
        Some(form) if form.contains(|letter| RIGHT_TO_LEFT.contains(&letter)) => format!("{score} {form}"),
        Some(form) => format!("{form} {score}"),
        None => score,
    }
}

/// One hint for all the cells that no rule reaches. There is at least one, and all are derived from the same cell.
fn no_rule_hint(lexicon: &Lexicon, without_rule: &[CellPair], offset: TextSize) -> Hint {
    let label = match without_rule.len() {
        1 => "no rule for 1 cell".to_owned(),
        count => format!("no rule for {count} cells"),
    };
    let source = code_span(lexicon.cell_name(without_rule[0].from));
    Hint::new(HintKind::Predictions, offset, label, format!("No rule from {source} to them applies to this form."))
}
