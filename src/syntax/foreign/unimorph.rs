//! UniMorph's tables, which have a row for each form: its lemma, the form, and the tags of its paradigm cell.
//!
//! ```text
//! cat  cat   N;SG
//! cat  cats  N;PL
//! ```

use itertools::Itertools;

use super::long_table::{FormRow, LongTable};
use crate::syntax::model::lexicon::LexiconReading;
use crate::syntax::native::comment;
use crate::syntax::text::field::FilledField;
use crate::syntax::{Field, Problem, Separator, Slice, TextSize};

/// Further into a file than this, `form` is an English word and not the name of a column.
const HEADER_BYTES: TextSize = TextSize::new(200);

/// A cell's name without regard to the order or case of its tags.
pub fn cell_key(name: &str) -> String {
    name.split(';').map(|tag| tag.trim().to_uppercase()).sorted().join(";")
}

/// Whether a field looks like one tag or several.
pub(crate) fn is_tags(field: &Field) -> bool {
    let text = field.inner().text;
    text.starts_with(|letter: char| letter.is_ascii_uppercase()) && !text.contains(char::is_lowercase)
}

/// Whether a field looks like several tags, as no form does.
pub(crate) fn is_tag_list(field: &Field) -> bool {
    field.raw.text.contains(';') && is_tags(field)
}

pub(crate) fn read(text: &str) -> LexiconReading {
    let separator = Separator::detect(text);
    let mut table = LongTable::new("lemma", cell_key);
    let mut fields = Vec::new();
    for line in Slice::whole(text).lines().filter(|&line| comment(line).is_none()) {
        separator.filled_fields(line, &mut fields);
        match read_line(line, &fields) {
            UnimorphLine::Form(row) => table.add(row),
            UnimorphLine::NoForm => {}
            // Above the first form, it is a title or a header.
            UnimorphLine::Other if !table.has_words() => {}
            UnimorphLine::Other => {
                let message = "A UniMorph row has a lemma, a form and its tags, with tabs between them.";
                table.head.problems.push(Problem::syntax(line.trim().span(), message));
            }
        }
    }
    table.finish()
}

enum UnimorphLine<'a> {
    Form(FormRow<'a>),
    /// A blank line, or a lemma that lacks the form with these tags.
    NoForm,
    Other,
}

fn read_line<'a>(line: Slice<'a>, fields: &[FilledField<'a>]) -> UnimorphLine<'a> {
    if fields.is_empty() {
        return UnimorphLine::NoForm;
    }
    let [FilledField { position: 0, field: lemma }, second, rest @ ..] = fields else { return UnimorphLine::Other };
    // The SIGMORPHON shared tasks put the tags before the form.
    let tags_are_second = second.position == 1 && is_tag_list(&second.field);
    let row = FormRow { line, lexeme: *lemma, form: second.field, cell: second.field, frequency: None };
    let row = match rest.first() {
        Some(third) if tags_are_second => FormRow { form: third.field, ..row },
        Some(third) if third.position == 2 => FormRow { cell: third.field, ..row },
        None if tags_are_second || second.position == 2 => return UnimorphLine::NoForm,
        _ => return UnimorphLine::Other,
    };
    let is_header = row.form.raw.start < HEADER_BYTES && row.form.inner().text.eq_ignore_ascii_case("form");
    if is_header { UnimorphLine::Other } else { UnimorphLine::Form(row) }
}
