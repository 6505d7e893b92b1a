//! Reads one row of a lexicon that has a column for each paradigm cell, such as `dream | driːm | driːmd ~ drɛmt`.

use std::sync::Arc;

use super::sheet_forms::{SheetNotation, is_missing};
use crate::foundation::IndexVec;
use crate::syntax::model::lexicon::{Entry, Role, WordRow};
use crate::syntax::text::field::FilledField;
use crate::syntax::text::number::read_frequency;
use crate::syntax::{ColumnId, Field, Problem, Separator, Slice, code_span};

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
    /// `None` in our own format, where every form is taken as it is written.
    pub notation: Option<SheetNotation>,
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
            if self.is_missing_value(role, field) {
                continue;
            }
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
        if let Some(notation) = self.notation {
            return notation.add_forms(word, column, field);
        }
        let mut rest = Some(field.inner());
        while let Some(variants) = rest {
            let sides = variants.split_spaced('~');
            let form = sides.map_or(variants, |sides| sides.left);
            rest = sides.map(|sides| sides.right);
            word.add_form(column, field.unescape(form));
        }
    }

    /// Whether a spreadsheet's field says that the word has no frequency or no tag.
    fn is_missing_value(&self, role: Role, field: Field) -> bool {
        self.notation.is_some_and(|notation| match role {
            Role::Frequency => is_missing(field.inner().text),
            Role::Tag | Role::Index => notation.is_missing_tag(field.inner().text),
            Role::Cell | Role::Label => false,
        })
    }
}

fn past_last_column(field: Field) -> Problem {
    let message = format!(
        "{} stands past the last column, so this row is left out. It has a separator too many, or the header lacks a name.",
        code_span(field.raw.text)
    );
    Problem::syntax(field.span(), message)
}
