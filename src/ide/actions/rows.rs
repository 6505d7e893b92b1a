//! Actions on one row.

use crate::analysis::ranking::shown;
use crate::analysis::{Analysis, Fix};
use crate::ide::edits::{fix, marking};
use crate::ide::hints::{HintKind, hints};
use crate::syntax::Span;

pub fn mark_winner(analysis: &Analysis, offset: u32) -> Option<Fix> {
    let located =
        analysis.tableaux()?.tableaux_in(Span::at(offset)).last().filter(|located| !located.tableau.is_comparative)?;
    let row = located.tableau.rows.iter().position(|row| row.line.shifted(located.start).touches(offset))?;
    Some(fix(format!("Mark {} as the winner", shown(located.form(row))), marking(analysis, located, row)))
        .filter(|fix| !fix.edits.is_empty())
}

/// Writes in what the hints on these lines show: a predicted form or winner, or counted marks.
pub fn accept_predictions(analysis: &Analysis, lines: Span) -> Vec<Fix> {
    let lines = Span { end: lines.end.min(analysis.line_at(lines.start.saturating_add(2_000)).end), ..lines };
    let offered = hints(analysis, lines).into_iter().filter_map(|hint| {
        let edit = hint.edit?;
        let title = match hint.kind {
            HintKind::Marks => "Write in the counted marks".to_owned(),
            HintKind::Predictions if analysis.lexicon().is_some() => format!("Accept the prediction {}", edit.1),
            HintKind::Predictions => "Accept the prediction as the winner".to_owned(),
            _ => return None,
        };
        Some(fix(title, [edit]))
    });
    offered.take(12).collect()
}
