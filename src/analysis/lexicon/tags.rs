//! The `@` columns that rules may refer to, such as `@gender`, and a word's values in them as the learner takes them.

use itertools::Itertools;

use super::model::Lexicon;
use super::words::Word;
use crate::foundation::Stop;
use crate::morphology::{TagColumnShape, TagLayout, Tags};
use crate::phonology::composed;
use crate::syntax::model::lexicon::Role;
use crate::syntax::{ColumnId, code_span};

/// The number of a value that no attested word has. No rule that names a value of its column fits it.
const UNATTESTED_VALUE: usize = usize::MAX;

/// The learner knows a column by its position among these, and a value by its position in `values`.
#[derive(Clone, Hash)]
pub(super) struct TagColumn {
    pub column: ColumnId,
    /// Those of the attested words, sorted.
    pub values: Vec<Box<str>>,
    /// Some attested word leaves it empty.
    has_empty: bool,
}

pub(super) fn tag_columns(lexicon: &Lexicon) -> Vec<TagColumn> {
    let mut columns = Vec::new();
    for column in lexicon.head.columns_with(Role::Tag) {
        let distinct = lexicon.attested_words().map(|word| word.row.value(column)).unique().collect_vec();
        let values = distinct.iter().flatten().sorted_unstable().map(|&value| Box::from(value)).collect();
        columns.push(TagColumn { column, values, has_empty: distinct.contains(&None) });
    }
    columns
}

/// It fails if the columns have too many values to fit in [`Tags`].
pub(super) fn tag_layout(columns: &[TagColumn]) -> Result<TagLayout, Stop> {
    let shape = |column: &TagColumn| TagColumnShape { value_count: column.values.len(), has_empty: column.has_empty };
    TagLayout::new(columns.iter().map(shape))
}

pub(super) fn tags_of_word(word: Word, columns: &[TagColumn], layout: &TagLayout) -> Tags {
    let value_number = |column: &TagColumn| {
        let value = word.row.value(column.column)?;
        if word.is_wug && value == "?" {
            return None;
        }
        Some(column.values.binary_search_by(|known| (**known).cmp(value)).unwrap_or(UNATTESTED_VALUE))
    };
    layout.tags(columns.iter().map(value_number), word.is_wug)
}

/// The tags of a wug that is not in the file. Each of `given` is a bare value, or `column=value`.
/// The error is a sentence for the user.
pub(super) fn tags_of_wug(
    lexicon: &Lexicon,
    given: &[String],
    columns: &[TagColumn],
    layout: &TagLayout,
) -> Result<Tags, String> {
    let mut value_numbers = vec![None; columns.len()];
    for tag in given {
        let tag = composed(tag.trim_start_matches('@'));
        let (wanted_name, value) = match tag.split_once('=') {
            Some((name, value)) => (Some(name), value),
            None => (None, &*tag),
        };
        let mut is_found = false;
        for (column, value_number) in columns.iter().zip(&mut value_numbers) {
            // The name starts with its `@`.
            let name = &lexicon.head.columns[column.column].name.text[1..];
            if wanted_name.is_some_and(|wanted| !name.eq_ignore_ascii_case(wanted)) {
                continue;
            }
            let Some(number) = column.values.iter().position(|known| **known == *value) else { continue };
            if is_found {
                return Err(format!(
                    "Several columns have the tag {}. Name one, as in `gender={value}`.",
                    code_span(value)
                ));
            }
            is_found = true;
            *value_number = Some(number);
        }
        if !is_found {
            return Err(format!("No word has the tag {}.", code_span(&tag)));
        }
    }
    Ok(layout.tags(value_numbers, true))
}
