//! The hints at the end of a candidate's row.
//!
//! In order, they give its counted marks, whether it is predicted to win, its share of the outputs under MaxEnt, and
//! the ranking that it takes for the winner to beat it.

use unicode_width::UnicodeWidthStr;

use super::hint::{Hint, HintKind};
use crate::analysis::Analysis;
use crate::analysis::tableaux::weights::RowShare;
use crate::analysis::tableaux::{PlacedTableau, PossibleWinner, TableauxResults};
use crate::ide::suggestions::{CountedMarks, counted_marks, insert_marker};
use crate::ot::RowId;
use crate::render::reports::percent;
use crate::syntax::{TextRange, TextSize, code_span, spans_meet};

/// How many constraints are named on each side of a `≫`.
const NAMES_IN_LABEL: usize = 2;
const NAMES_IN_TOOLTIP: usize = 20;

/// The most spaces that are put before a hint to align it.
const WIDEST_PADDING: usize = 40;

/// The hints for those rows of a tableau that meet a span.
pub fn hints(analysis: &Analysis, results: &TableauxResults, placed: PlacedTableau, span: TextRange) -> Vec<Hint> {
    let tableau = placed.tableau;
    let possible_winners = if tableau.winner().is_none() { results.predictions(placed) } else { Vec::new() };
    let shares = match results.fit() {
        Some(fit) if tableau.has_counts() => placed.shares(&fit.weights),
        _ => Vec::new(),
    };

    let mut hints = Vec::new();
    for (row, candidate) in tableau.rows.iter_enumerated() {
        let line = candidate.line + placed.block_start;
        if !spans_meet(line, span) || placed.scored.left_out.contains(row) {
            continue;
        }
        let end = line.end();
        if let Some(marks) = counted_marks(analysis, placed, row) {
            hints.push(marks_hint(marks, end));
        }
        if let Some(possible) = possible_winners.iter().find(|possible| possible.row == row) {
            let is_certain = possible_winners.len() == 1 && results.unlisted_winner(placed).is_none();
            let hint = if placed.scored.picked_by_weights().is_some() {
                Hint::new(HintKind::Predictions, end, "☞", "Of the candidates listed, the weights pick this one.")
            } else {
                prediction_hint(possible, is_certain, end)
            };
            hints.push(hint.with_edit(insert_marker(analysis, placed, row)));
        }
        if let Ok(found) = shares.binary_search_by_key(&row, |share| share.row) {
            hints.push(share_hint(&shares[found], end));
        }
        hints.extend(argument_hint(results, placed, row, end));
    }
    if analysis.source.format.is_native() {
        pad_past_the_header(analysis, placed, &mut hints);
    }
    hints
}

fn marks_hint(marks: CountedMarks, offset: TextSize) -> Hint {
    let tooltip = "The marks that the definitions count. Double-click to write them in.";
    Hint::new(HintKind::Marks, offset, marks.cells, tooltip).with_edit(Some(marks.edit))
}

fn prediction_hint(possible: &PossibleWinner, is_certain: bool, offset: TextSize) -> Hint {
    let hint = |label, tooltip| Hint::new(HintKind::Predictions, offset, label, tooltip);
    if is_certain {
        hint("☞", "Of the candidates listed, every ranking that fits the data picks this one.")
    } else if possible.is_picked {
        hint(
            "☞ possible, and this ranking's choice",
            "The data leave the winner open. The derived ranking picks this candidate.",
        )
    } else {
        hint("☞ possible", "The data leave the winner open. Some ranking that fits them picks this candidate.")
    }
}

fn share_hint(share: &RowShare, offset: TextSize) -> Hint {
    let predicted = percent(share.predicted);
    let label = match share.observed {
        Some(observed) => format!("{} observed, {predicted} predicted", percent(observed)),
        None => format!("{predicted} predicted"),
    };
    Hint::new(HintKind::Weights, offset, label, "Its share of the outputs, in the data and under MaxEnt.")
}

/// What a loser shows about the ranking. `None` if the row is the winner, or the tableau has no winner.
fn argument_hint(results: &TableauxResults, placed: PlacedTableau, row: RowId, offset: TextSize) -> Option<Hint> {
    let winner_row = placed.scored.winner.filter(|&winner| winner != row)?;
    let winner = code_span(placed.form(winner_row));
    let pair = results.with_learnt_copies(placed, &placed.scored.pair(winner_row, row));
    let hint = |label: &str, tooltip: String| Some(Hint::new(HintKind::Arguments, offset, label, tooltip));
    if pair.is_tie() {
        hint("ties", format!("It has the same violations as {winner}."))
    } else if pair.w.is_empty() {
        hint("always beats the winner", format!("No constraint prefers {winner} to it."))
    } else if pair.l.is_empty() {
        hint("bounded", format!("It loses to {winner} under every ranking, so it argues for none."))
    } else {
        let in_full = code_span(&results.ranking.argument(&pair, NAMES_IN_TOOLTIP));
        hint(&results.ranking.argument(&pair, NAMES_IN_LABEL), format!("For {winner} to beat it: {in_full}"))
    }
}

/// A row is shorter than its header if its last cells are empty. Padding keeps its hints from seeming to stand in them.
fn pad_past_the_header(analysis: &Analysis, placed: PlacedTableau, hints: &mut [Hint]) {
    let line_width = |offset: TextSize| analysis.slice(analysis.line_at(offset)).width();
    for hints_of_row in hints.chunk_by_mut(|a, b| a.offset == b.offset) {
        let first = &mut hints_of_row[0];
        // Counted marks are meant to stand in the columns.
        if first.kind != HintKind::Marks {
            let gap = line_width(placed.span().start()).saturating_sub(line_width(first.offset));
            first.label.insert_str(0, &" ".repeat(gap.min(WIDEST_PADDING)));
        }
    }
}
