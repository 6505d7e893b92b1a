//! The violation marks of a candidate that is typed without any, as the constraints' definitions count them.
//!
//! They are laid out as the cells that the row lacks:
//!
//! ```text
//!   /mat/ | NoCoda | Max
//! ☞ ma    |        | *      ← suggested for the row `☞ ma`
//! ```

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use crate::analysis::Analysis;
use crate::analysis::tableaux::PlacedTableau;
use crate::ot::RowId;
use crate::render::table::padded;
use crate::syntax::native::row_fields;
use crate::syntax::{Field, Slice, TextEdit, TextRange};

pub struct CountedMarks {
    /// The cells with their bars, padded so that after the row and one space they line up with the header.
    pub cells: String,
    /// Writes them at the end of the row.
    pub edit: TextEdit,
}

/// `None` if the row has marks of its own, or the tableau has no columns.
pub fn counted_marks(analysis: &Analysis, placed: PlacedTableau, row: RowId) -> Option<CountedMarks> {
    let candidate = &placed.tableau.rows[row];
    if !placed.is_counted(row) {
        return None;
    }
    let header = analysis.slice(placed.tableau.line + placed.block_start);
    let line = candidate.line + placed.block_start;
    let text = analysis.slice(line);
    let fields = row_fields(Slice::new(&text, line.start()), &placed.block.columns);
    let form_position = fields.iter().rposition(Field::is_filled).unwrap_or(0);
    let cells = cells_under(&header, placed, row, form_position);
    if cells.is_empty() {
        return None;
    }
    if let [form, empty @ ..] = &fields[form_position..]
        && !empty.is_empty()
    {
        // The row's own empty cells give way to the new ones.
        let edit = TextEdit::new(TextRange::new(form.span().end(), line.end()), format!(" {}", cells.trim_end()));
        let shown = cells.strip_prefix("| ").filter(|_| empty.len() == 1).unwrap_or(&cells);
        return Some(CountedMarks { cells: shown.to_owned(), edit });
    }
    let first_bar = header.find('|').map_or(0, |bar| header[..bar].width());
    let gap = first_bar.saturating_sub(text.width() + 1);
    let cells = " ".repeat(gap) + &cells;
    let edit = TextEdit::new(TextRange::empty(line.end()), format!(" {}", cells.trim_end()));
    Some(CountedMarks { cells, edit })
}

/// A row's cells from the one after the candidate to that of the last constraint, each as wide as its title.
fn cells_under(header: &str, placed: PlacedTableau, row: RowId, form_position: usize) -> String {
    let columns = &placed.block.columns;
    let Some(last_column) = columns.list.last() else { return String::new() };
    let mut marks_by_position = vec![String::new(); last_column.position + 1];
    for (column, constraint) in columns.list.iter().zip(&placed.columns.ids) {
        if let Some(constraint) = *constraint {
            marks_by_position[column.position] = placed.cell_text(row, constraint);
        }
    }
    let titles = row_fields(Slice::whole(header), columns);
    let after_candidate = marks_by_position.iter().zip(&titles).skip(form_position + 1);
    after_candidate.map(|(marks, title)| format!("| {}", padded(marks, title.raw.text.width()))).join(" ")
}
