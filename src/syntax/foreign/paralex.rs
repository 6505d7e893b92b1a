//! Paralex's table of forms, which has a row for each form and a header that names its columns.
//!
//! ```text
//! lexeme,cell,phon_form
//! cat,sg,k æ t
//! cat,pl,k æ t s
//! ```

use super::long_table::{FormRow, LongTable};
use crate::syntax::model::lexicon::LexiconReading;
use crate::syntax::text::field::{any_filled, filled_at};
use crate::syntax::text::number::read_frequency;
use crate::syntax::text::records::records;
use crate::syntax::{Field, Problem, Separator, Slice, TextRange};

/// The positions of the columns of a forms table.
pub(crate) struct FormsColumns {
    lexeme: usize,
    cell: usize,
    form: usize,
    /// The forms are transcriptions, with a space between segments, and not spellings.
    is_phonetic: bool,
    frequency: Option<usize>,
}

impl FormsColumns {
    /// `None` if the fields are not the header of a forms table.
    pub fn find(header: &[Field]) -> Option<Self> {
        let position = |name: &str| header.iter().position(|field| field.lowercase().replace(' ', "_") == name);
        let lexeme = position("lexeme")?;
        let cell = position("cell")?;
        let phonetic = position("phon_form");
        let form = phonetic.or_else(|| position("orth_form"))?;
        Some(Self { lexeme, cell, form, is_phonetic: phonetic.is_some(), frequency: position("frequency") })
    }
}

pub(crate) fn read(text: &str) -> LexiconReading {
    let separator = Separator::detect(text);
    let mut lines = records(Slice::whole(text), separator);
    let Some(columns) = lines.find_map(|line| FormsColumns::find(&separator.fields(line))) else {
        let message = "A Paralex forms table needs the columns `lexeme`, `cell` and `phon_form`.";
        return LexiconReading::refused(Problem::syntax(TextRange::default(), message));
    };
    let mut table = LongTable::new("lexeme", str::to_owned);
    table.head.is_spaced = columns.is_phonetic;
    for line in lines {
        let fields = separator.fields(line);
        if any_filled(&fields) {
            add_row(&mut table, &columns, line, &fields);
        }
    }
    table.finish()
}

fn add_row<'a>(table: &mut LongTable<'a>, columns: &FormsColumns, line: Slice<'a>, fields: &[Field<'a>]) {
    let mut frequency = None;
    if let Some(field) = columns.frequency.and_then(|position| filled_at(fields, position)) {
        match read_frequency(&field) {
            Ok(count) => frequency = Some(count),
            Err(problem) => table.head.problems.push(problem),
        }
    }
    if let Some(lexeme) = filled_at(fields, columns.lexeme)
        && let Some(cell) = filled_at(fields, columns.cell)
    {
        let form = filled_at(fields, columns.form).unwrap_or_default();
        table.add(FormRow { line, lexeme, cell, form, frequency });
    } else {
        table.head.problems.push(Problem::syntax(line.trim().span(), "This row lacks its lexeme or its cell."));
    }
}
