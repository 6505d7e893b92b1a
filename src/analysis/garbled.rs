//! The warning for a file that was opened in the wrong encoding.

use memchr::memmem::Finder;
use ropey::Rope;

use super::Diagnostic;
use crate::syntax::{Code, span_of};

/// What an editor shows in place of bytes that it could not decode.
const REPLACEMENT: &str = "\u{fffd}";

const MESSAGE: &str = "Some letters show as �, so the results may be wrong. If the file is not UTF-8, do not save it: that would destroy them. Reopen it in its own encoding, such as Windows 1252 or Mac Roman. In VS Code, click “UTF-8” in the status bar, and choose “Reopen with Encoding”.";

/// The warning, on the first replacement character if there is one.
pub(super) fn diagnostic(text: &Rope) -> Option<Diagnostic> {
    let finder = Finder::new(REPLACEMENT);
    let mut chunk_start = 0;
    // A rope never divides a character between two chunks.
    for chunk in text.chunks() {
        if let Some(position) = finder.find(chunk.as_bytes()) {
            let start = chunk_start + position;
            return Some(Diagnostic::new(Code::Encoding, span_of(start..start + REPLACEMENT.len()), MESSAGE));
        }
        chunk_start += chunk.len();
    }
    None
}
