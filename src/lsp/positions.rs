//! Converts between our byte offsets and the client's positions, which are a line and a column, both counted from 0.

use std::borrow::Cow;

use ropey::{Rope, RopeSlice};
use tower_lsp_server::gen_lsp_types::{self as lsp, Position, Range};

use crate::api::{TextEdit, TextRange, TextSize};

/// The code units in which the client counts columns.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum ColumnUnit {
    Utf8,
    /// The protocol's default. A character beyond U+FFFF, such as `𝔞`, is a pair of these.
    #[default]
    Utf16,
}

/// A text, with the unit in which the client counts its columns.
#[derive(Clone, Copy)]
pub struct Positions<'a> {
    pub text: &'a Rope,
    pub unit: ColumnUnit,
}

impl Positions<'_> {
    /// A position past the end of its line or of the text means that end.
    pub fn offset(&self, position: Position) -> TextSize {
        let line_index = position.line as usize;
        let Some(line) = self.text.get_line(line_index) else { return TextSize::new(self.text.len_bytes() as u32) };
        let line = without_line_break(line);
        let column = position.character as usize;
        let char_index = match self.unit {
            ColumnUnit::Utf8 => line.byte_to_char(column.min(line.len_bytes())),
            ColumnUnit::Utf16 => line.utf16_cu_to_char(column.min(line.len_utf16_cu())),
        };
        TextSize::new((self.text.line_to_byte(line_index) + line.char_to_byte(char_index)) as u32)
    }

    /// The end of a line, before its line break.
    pub fn line_end(&self, line: u32) -> TextSize {
        self.offset(Position { line, character: u32::MAX })
    }

    /// The client may give the ends in either order.
    pub fn span(&self, range: Range) -> TextRange {
        TextRange::empty(self.offset(range.start)).cover_offset(self.offset(range.end))
    }

    /// A change from the client in our terms. If it cuts a UTF-16 pair in two, the whole pair is replaced, and the half
    /// that should have stayed is added to the new text as U+FFFD. That keeps our text as long as the client's.
    pub fn change(&self, range: Range, mut new_text: String) -> TextEdit {
        let mut span = self.span(range);
        if self.pair_split_by(range.start.min(range.end)).is_some() {
            new_text.insert(0, char::REPLACEMENT_CHARACTER);
        }
        if let Some(pair) = self.pair_split_by(range.start.max(range.end)) {
            new_text.push(char::REPLACEMENT_CHARACTER);
            span = span.cover(pair);
        }
        TextEdit { span, new_text }
    }

    /// The span of the character between whose two UTF-16 units a position is, if it is.
    fn pair_split_by(&self, position: Position) -> Option<TextRange> {
        let offset = self.offset(position);
        let next = self.text.get_char(self.text.byte_to_char(offset.into()))?;
        let is_split = self.unit == ColumnUnit::Utf16 && next.len_utf16() == 2 && self.position(offset) < position;
        is_split.then(|| TextRange::at(offset, TextSize::of(next)))
    }

    pub fn position(&self, offset: TextSize) -> Position {
        let offset = usize::from(offset).min(self.text.len_bytes());
        let line = self.text.byte_to_line(offset);
        let line_start = self.text.line_to_byte(line);
        let column = match self.unit {
            ColumnUnit::Utf8 => offset - line_start,
            ColumnUnit::Utf16 => self.text.byte_slice(line_start..offset).len_utf16_cu(),
        };
        Position { line: line as u32, character: column as u32 }
    }

    pub fn range(&self, span: TextRange) -> Range {
        Range { start: self.position(span.start()), end: self.position(span.end()) }
    }

    /// An edit of ours in the client's terms. `\n` in its new text stands for the document's own line break.
    pub fn edit(&self, edit: &TextEdit) -> lsp::TextEdit {
        let mut new_text = edit.new_text.clone();
        if new_text.contains('\n') {
            new_text = new_text.replace('\n', self.line_break());
        }
        lsp::TextEdit { range: self.range(edit.span), new_text }
    }

    pub fn edits(&self, edits: &[TextEdit]) -> Vec<lsp::TextEdit> {
        edits.iter().map(|edit| self.edit(edit)).collect()
    }

    /// That of the first line.
    fn line_break(&self) -> &'static str {
        let first_line = Cow::from(self.text.line(0));
        ["\r\n", "\r"].into_iter().find(|ending| first_line.ends_with(ending)).unwrap_or("\n")
    }
}

fn without_line_break(line: RopeSlice<'_>) -> RopeSlice<'_> {
    let backwards = line.chars_at(line.len_chars()).reversed();
    let break_length = backwards.take_while(|letter| matches!(letter, '\n' | '\r')).count();
    line.slice(..line.len_chars() - break_length)
}
