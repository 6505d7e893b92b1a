//! Formats the one table of a `.lexicon` file.

use super::align::{WrittenLine, WrittenTable, dashes_under_header};
use crate::analysis::lexicon::Lexicon;
use crate::syntax::native::{has_spaces_for_separators, native_separator};
use crate::syntax::{Separator, Slice, TextEdit};

/// The new text of the header and of each row that can be read. A table that is written as CSV is left alone.
pub fn formatted_lines(file: Slice, lexicon: &Lexicon) -> Vec<TextEdit> {
    let head = &lexicon.head;
    let Some(header) = head.header else { return Vec::new() };
    if native_separator(file) != Separator::Native {
        return Vec::new();
    }
    // An empty corner would be taken for an outer bar, so such a table is given a real one.
    let gains_frame = !head.has_outer_bar && head.columns.first().is_some_and(|corner| corner.name.text.is_empty());
    // A row that cannot be read stays as it is, and would be read otherwise under the new frame.
    if gains_frame && lexicon.words().any(|word| !word.row.problems.is_empty()) {
        return Vec::new();
    }

    let rows = lexicon.words().filter(|word| word.row.problems.is_empty()).map(|word| word.line());
    // Adding bars to such a row would hide the warning about it.
    let rows = rows.filter(|&span| !has_spaces_for_separators(file.within(span)));
    let mut lines = Vec::new();
    for span in [header].into_iter().chain(rows) {
        let source = file.within(span);
        let mut fields = Vec::new();
        let lacks_outer_bar = head.has_outer_bar && !source.trim().text.starts_with('|');
        if gains_frame || lacks_outer_bar {
            fields.push(String::new());
        }
        fields.extend(Separator::Native.fields(source).iter().map(|field| field.raw.text.to_owned()));
        lines.push(WrittenLine { source, fields });
    }

    let table = WrittenTable {
        lines,
        rule: dashes_under_header(file.starting_at(header.start())),
        column_count: head.columns.len() + usize::from(gains_frame),
        keeps_empty_fields: false,
    };
    table.aligned()
}
