//! Reads one row of a lexicon that has a column for each paradigm cell, such as `dream | driːm | driːmd ~ drɛmt`.

use std::sync::Arc;

use crate::foundation::IndexVec;
use crate::syntax::model::lexicon::{Entry, Role, WordRow};
use crate::syntax::text::field::FilledField;
use crate::syntax::text::number::read_frequency;
use crate::syntax::{ColumnId, Field, Problem, Separator, Sides, Slice, code_span};

/// The two formats that have such rows.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum TableFormat {
    /// A `.lexicon` file.
    Native,
    /// A CSV or TSV file, or a sheet of a workbook.
    Spreadsheet,
}

/// All that the reading of a row depends on besides its own text.
#[derive(Hash)]
pub(super) struct RowLayout {
    pub format: TableFormat,
    pub separator: Separator,
    pub roles: IndexVec<ColumnId, Role>,
    /// The header starts with a bar that a row may leave out.
    pub has_outer_bar: bool,
}

impl RowLayout {
    pub fn read_row(&self, text: &str) -> Arc<WordRow> {
        let line = Slice::whole(text);
        let mut fields = Vec::new();
        self.separator.filled_fields(line, &mut fields);
        let lacks_outer_bar = self.has_outer_bar && !line.trim().text.starts_with('|');

        let mut word = WordRow { line: line.span(), source: text.into(), ..WordRow::default() };
        for FilledField { position, field } in fields {
            let column = ColumnId::new(position + usize::from(lacks_outer_bar));
            let Some(&role) = self.roles.get(column) else {
                // The row's other fields may be in the wrong columns too, so none is learnt from.
                word.entries.clear();
                word.problems = vec![past_last_column(field)];
                break;
            };
            if role == Role::Cell {
                self.add_variants(&mut word, column, field);
            } else {
                word.entries.push(Entry { column, value: field.to_text() });
            }
            if role == Role::Frequency {
                word.frequency = match read_frequency(&field) {
                    Ok(frequency) => Some(frequency),
                    Err(problem) => {
                        word.problems.push(problem);
                        None
                    }
                };
            }
        }
        word.finish()
    }

    /// Adds an entry for each of the forms in a cell.
    fn add_variants(&self, word: &mut WordRow, column: ColumnId, field: Field) {
        let mut rest = Some(field.inner());
        while let Some(variants) = rest {
            let sides = self.split_off_variant(variants);
            let form = sides.map_or(variants, |sides| sides.left);
            rest = sides.map(|sides| sides.right);
            word.add_form(column, field.unescape(form));
        }
    }

    /// A tilde between spaces separates variants. In a spreadsheet a semicolon does too.
    fn split_off_variant<'a>(&self, variants: Slice<'a>) -> Option<Sides<'a>> {
        match variants.split_spaced('~') {
            None if self.format == TableFormat::Spreadsheet => variants.split_once(';'),
            sides => sides,
        }
    }
}

fn past_last_column(field: Field) -> Problem {
    let message = format!(
        "{} stands past the last column, so this row is left out. It has a separator too many, or the header lacks a name.",
        code_span(field.raw.text)
    );
    Problem::syntax(field.span(), message)
}
