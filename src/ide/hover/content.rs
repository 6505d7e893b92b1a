//! What a hover is made of.

use serde::Serialize;

use crate::syntax::TextRange;

/// An explanation of a piece of the text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Hover {
    /// The text that it explains.
    pub span: TextRange,
    /// The explanation. It is legible as plain text too.
    pub markdown: String,
}

impl Hover {
    /// Empty paragraphs are left out.
    pub(super) fn new(span: TextRange, mut paragraphs: Vec<String>) -> Self {
        paragraphs.retain(|paragraph| !paragraph.is_empty());
        Self { span, markdown: paragraphs.join("\n\n") }
    }
}
