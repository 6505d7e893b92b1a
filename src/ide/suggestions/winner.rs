//! The ☞ that marks a candidate as the winner of its tableau.

use crate::analysis::Analysis;
use crate::analysis::tableaux::PlacedTableau;
use crate::ot::RowId;
use crate::syntax::{TextEdit, TextRange, TextSize};

const MARKER: &str = "☞ ";

/// Spaces that are as wide as the marker.
const INDENT: &str = "  ";

/// The edit that puts a ☞ before a candidate. There is none if it has one, or if the file is in another program's format.
pub fn insert_marker(analysis: &Analysis, placed: PlacedTableau, row: RowId) -> Option<TextEdit> {
    let candidate = &placed.tableau.rows[row];
    if !analysis.source.format.is_native() || candidate.marker.is_some() {
        return None;
    }
    let form_start = candidate.form.span.start() + placed.block_start;
    let before_form = analysis.slice(TextRange::new(candidate.line.start() + placed.block_start, form_start));
    // The marker takes the place of the indentation, so that the columns stay where they are.
    let start = if before_form.ends_with(INDENT) { form_start - TextSize::of(INDENT) } else { form_start };
    Some(TextEdit::new(TextRange::new(start, form_start), MARKER))
}
