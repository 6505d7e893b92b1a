//! One field of a line of a table, and what it means once its quotes and escapes are taken off.

use super::slice::{Slice, Text};
use super::span::TextRange;

/// What our CSV puts before text that a spreadsheet would take for a formula.
pub const TEXT_GUARD: &str = "' ";

/// What stands between two separators.
#[derive(Clone, Copy, Debug, Default)]
pub struct Field<'a> {
    /// Without its padding. Its quotes and escapes are still there.
    pub raw: Slice<'a>,
    pub(super) escaping: Escaping,
}

/// How a field holds a character that would otherwise end it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Escaping {
    /// It cannot: this is a spreadsheet's field without quotes.
    #[default]
    None,
    /// The field is in quotes, and `""` inside them is a quote.
    Quotes,
    /// As in our own formats, `\|` is a bar.
    Backslash,
}

/// A field that is not empty, and its position among all the fields of its line.
#[derive(Clone, Copy, Debug)]
pub struct FilledField<'a> {
    pub position: usize,
    pub field: Field<'a>,
}

impl<'a> Field<'a> {
    /// A field that has no quotes or escapes.
    pub fn plain(raw: Slice<'a>) -> Self {
        Self { raw, escaping: Escaping::None }
    }

    pub fn span(&self) -> TextRange {
        self.raw.span()
    }

    pub fn is_empty(&self) -> bool {
        self.raw.is_empty() || self.escaping == Escaping::Quotes && self.inner().is_empty()
    }

    pub fn is_filled(&self) -> bool {
        !self.is_empty()
    }

    /// The field without its quotes and [guard](TEXT_GUARD). Escapes remain.
    pub fn inner(&self) -> Slice<'a> {
        let unquoted = match self.escaping {
            Escaping::Backslash => return self.raw,
            Escaping::Quotes => self.raw.take(self.raw.text.len() - 1).skip(1).trim(),
            Escaping::None => self.raw,
        };
        unquoted.strip_prefix(TEXT_GUARD).unwrap_or(unquoted)
    }

    /// What a part of [`Field::inner`] means.
    pub fn unescape(&self, part: Slice) -> Text {
        match self.escaping {
            Escaping::Backslash => part.to_text(),
            Escaping::Quotes => Text::new(&part.text.replace("\"\"", "\""), part.span()),
            Escaping::None => Text::new(part.text, part.span()),
        }
    }

    pub fn to_text(self) -> Text {
        self.unescape(self.inner())
    }

    pub fn lowercase(&self) -> String {
        self.inner().text.to_lowercase()
    }
}

/// The fields that are not empty, from a position on.
pub fn filled_from<'f, 'a>(fields: &'f [Field<'a>], position: usize) -> impl Iterator<Item = &'f Field<'a>> + Clone {
    fields.iter().skip(position).filter(|field| field.is_filled())
}

/// The field at a position, unless it is empty or the line is too short.
pub fn filled_at<'a>(fields: &[Field<'a>], position: usize) -> Option<Field<'a>> {
    fields.get(position).copied().filter(Field::is_filled)
}

pub fn count_filled(fields: &[Field]) -> usize {
    filled_from(fields, 0).count()
}

pub fn any_filled(fields: &[Field]) -> bool {
    fields.iter().any(Field::is_filled)
}
