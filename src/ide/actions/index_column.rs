//! Writes tags into the `@index` column of a lexicon, which says what indexed constraints each word is subject to.
//!
//! ```text
//! mat            word | @index
//! pa       →     mat | L1
//!                pa
//! ```

use crate::analysis::Analysis;
use crate::analysis::lexicon::Lexicon;
use crate::syntax::model::lexicon::Role;
use crate::syntax::native::native_separator;
use crate::syntax::{Separator, Slice, TextEdit, TextRange};

/// The tags to add to one row.
pub struct RowTags {
    pub line: TextRange,
    /// With spaces between them.
    pub tags: String,
}

/// The edits that add the tags, and the column if there is none. `None` if the table is not laid out with bars or tabs.
pub fn add_to_index_column(analysis: &Analysis, lexicon: &Lexicon, rows: &[RowTags]) -> Option<Vec<TextEdit>> {
    if rows.is_empty() {
        return Some(Vec::new());
    }
    if native_separator(Slice::whole(&analysis.text.to_string())) != Separator::Native {
        return None;
    }
    let existing = lexicon.head.columns_with(Role::Index).next();
    let position = existing.map_or(lexicon.head.columns.len(), |column| column.index());
    let mut edits = Vec::new();
    if existing.is_none() {
        edits.push(add_title(analysis, lexicon, position)?);
    }
    for row in rows {
        edits.push(append_to_field(analysis, row.line, position, &row.tags));
    }
    Some(edits)
}

/// Adds `@index` to the header. A bare list of words is given a whole header.
fn add_title(analysis: &Analysis, lexicon: &Lexicon, position: usize) -> Option<TextEdit> {
    if let Some(header) = lexicon.head.header {
        return Some(append_to_field(analysis, header, position, "@index"));
    }
    let first_row = lexicon.words().next()?.line();
    Some(TextEdit::new(TextRange::empty(first_row.start()), "word | @index\n"))
}

/// Adds text to the field at a position in a line, after any bars that the line needs to reach that far.
fn append_to_field(analysis: &Analysis, line: TextRange, position: usize, text: &str) -> TextEdit {
    let written = analysis.slice(line);
    let fields = Separator::Native.fields(Slice::new(&written, line.start()));
    match fields.get(position) {
        Some(field) => {
            let space = if field.is_empty() { "" } else { " " };
            TextEdit::new(TextRange::empty(field.span().end()), format!("{space}{text}"))
        }
        None => {
            let missing_bars = " |".repeat(position + 1 - fields.len());
            TextEdit::new(TextRange::empty(line.end()), format!("{missing_bars} {text}"))
        }
    }
}
