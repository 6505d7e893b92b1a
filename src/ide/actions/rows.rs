//! Actions on one row.

use super::fix;
use crate::analysis::ranking::shown;
use crate::analysis::tableaux::Located;
use crate::analysis::{Analysis, Fix};
use crate::ide::hints::{Kind, hints};
use crate::syntax::Span;

/// The edits that make a row the only one with a ☞. The last one adds it.
pub fn marking(analysis: &Analysis, located: Located, row: usize) -> Vec<(Span, String)> {
    if !analysis.source.format.is_native() {
        return Vec::new();
    }
    let others =
        located.tableau.rows.iter().enumerate().filter(|other| other.0 != row).filter_map(|(_, other)| other.marker);
    let own = &located.tableau.rows[row];
    let (line, form) = (own.line.start + located.start, own.form.span.start + located.start);
    let before = analysis.slice(Span { start: line, end: form });
    let indent = before.len() - before.trim_end_matches(' ').len();
    // The ☞ takes the place of the indentation, so that the columns stay where they are.
    let start = if indent >= 2 { form - 2 } else { form };
    let added = own.marker.is_none().then(|| (Span { start, end: form }, "☞ ".to_owned()));
    others.map(|marker| (marker.shifted(located.start), " ".to_owned())).chain(added).collect()
}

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
            Kind::Marks => "Write in the counted marks".to_owned(),
            Kind::Predictions if analysis.lexicon().is_some() => format!("Accept the prediction {}", edit.1),
            Kind::Predictions => "Accept the prediction as the winner".to_owned(),
            _ => return None,
        };
        Some(fix(title, [edit]))
    });
    offered.take(12).collect()
}
