//! Finds the marks that an editor leaves where it could not decode a file.

use ropey::Rope;

use super::{Diagnostic, Edit};
use crate::syntax::{Code, Span};

const REPLACEMENT: &str = "\u{fffd}";

/// Where a text has its first U+FFFD.
#[derive(Clone, Copy)]
pub(super) struct Garbled(Option<usize>);

impl Garbled {
    pub fn new(text: &Rope) -> Self {
        Self::within(text, 0..text.len_bytes())
    }

    /// In a text that had none, only an edit's own letters need a look.
    pub fn edited(self, text: &Rope, edit: Edit) -> Self {
        match self.0 {
            Some(first) if first < edit.start => self,
            Some(_) => Self::new(text),
            None => Self::within(text, edit.start..edit.new_end),
        }
    }

    fn within(text: &Rope, bytes: std::ops::Range<usize>) -> Self {
        let (finder, mut start) = (memchr::memmem::Finder::new(REPLACEMENT), bytes.start);
        for chunk in text.byte_slice(bytes).chunks() {
            if let Some(at) = finder.find(chunk.as_bytes()) {
                return Self(Some(start + at));
            }
            start += chunk.len();
        }
        Self(None)
    }

    pub fn diagnostic(self) -> Option<Diagnostic> {
        let start = self.0?;
        let message = "Some letters show as �, so the results may be wrong. If the file is not UTF-8, do not save it: that would destroy them. Reopen it in its own encoding, such as Windows 1252 or Mac Roman. In VS Code, click “UTF-8” in the status bar, and choose “Reopen with Encoding”.";
        Some(Diagnostic::new(Code::Encoding, Span::new(start, start + REPLACEMENT.len()), message))
    }
}
