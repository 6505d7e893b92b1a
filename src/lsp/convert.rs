//! Between byte offsets and the client's positions, and between URIs and paths.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use ropey::Rope;
use tower_lsp_server::gen_lsp_types::{Position, Range, TextEdit, Uri};

use crate::syntax::Span;

/// A text, with the unit in which the client counts its columns.
#[derive(Clone, Copy)]
pub struct Positions<'a> {
    pub text: &'a Rope,
    pub is_utf8: bool,
}

impl Positions<'_> {
    /// A position past the end of its line or of the text means that end.
    pub fn offset(&self, position: Position) -> u32 {
        let Some(line) = self.text.get_line(position.line as usize) else { return self.text.len_bytes() as u32 };
        let line = line.slice(
            ..line.len_chars()
                - line.chars_at(line.len_chars()).reversed().take_while(|end| matches!(end, '\n' | '\r')).count(),
        );
        let column = position.character as usize;
        let letter = if self.is_utf8 {
            line.byte_to_char(column.min(line.len_bytes()))
        } else {
            line.utf16_cu_to_char(column.min(line.len_utf16_cu()))
        };
        (self.text.line_to_byte(position.line as usize) + line.char_to_byte(letter)) as u32
    }

    pub fn span(&self, range: Range) -> Span {
        let (start, end) = (self.offset(range.start), self.offset(range.end));
        Span { start: start.min(end), end: start.max(end) }
    }

    /// The span that a change replaces. If it cuts a UTF-16 pair in two, the half that stays is added to the new text
    /// as U+FFFD, which keeps our text as long as the client's.
    pub fn replaced(&self, range: Range, new: &mut String) -> Span {
        let mut span = self.span(range);
        let splits_a_pair = |position: Position, offset: u32| {
            let next = self.text.get_char(self.text.byte_to_char(offset as usize));
            !self.is_utf8 && next.is_some_and(|next| next.len_utf16() == 2) && self.position(offset) < position
        };
        if splits_a_pair(range.start.min(range.end), span.start) {
            new.insert(0, char::REPLACEMENT_CHARACTER);
        }
        if splits_a_pair(range.start.max(range.end), span.end) {
            new.push(char::REPLACEMENT_CHARACTER);
            span.end += 4;
        }
        span
    }

    pub fn position(&self, offset: u32) -> Position {
        let offset = (offset as usize).min(self.text.len_bytes());
        let line = self.text.byte_to_line(offset);
        let start = self.text.line_to_byte(line);
        let character = if self.is_utf8 { offset - start } else { self.text.byte_slice(start..offset).len_utf16_cu() };
        Position { line: line as u32, character: character as u32 }
    }

    pub fn range(&self, span: Span) -> Range {
        Range { start: self.position(span.start), end: self.position(span.end) }
    }

    /// `\n` in the new text stands for the document's own line end.
    pub fn edit(&self, (span, text): &(Span, String)) -> TextEdit {
        let first = if text.contains('\n') { Cow::from(self.text.line(0)) } else { Cow::from("") };
        let newline = ["\r\n", "\r"].into_iter().find(|end| first.ends_with(end)).unwrap_or("\n");
        TextEdit { range: self.range(*span), new_text: text.replace('\n', newline) }
    }
}

/// `None` for a document that is not a file, such as an untitled one.
pub fn path(uri: &Uri) -> Option<PathBuf> {
    url::Url::parse(&uri.0).ok().filter(|url| url.scheme() == "file")?.to_file_path().ok()
}

pub fn uri(path: &Path) -> Option<Uri> {
    Some(Uri(url::Url::from_file_path(path).ok()?.into()))
}
