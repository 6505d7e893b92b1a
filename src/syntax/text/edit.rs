//! Changes to a text: an [`Edit`] that has been made, and a [`TextEdit`] that could be.

use super::span::{TextRange, TextSize};

/// Where a text has changed: `start..old_end` was replaced by what is now at `start..new_end`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Edit {
    /// Where the old and the new text begin to differ.
    pub start: TextSize,
    /// Where the replaced part ended in the old text.
    pub old_end: TextSize,
    /// Where its replacement ends in the new text.
    pub new_end: TextSize,
}

impl Edit {
    /// The smallest edit that turns `old` into `new`.
    pub fn between(old: &str, new: &str) -> Edit {
        let prefix = shared_length(old.chars(), new.chars());
        let old_rest = &old[usize::from(prefix)..];
        let new_rest = &new[usize::from(prefix)..];
        let suffix = shared_length(old_rest.chars().rev(), new_rest.chars().rev());
        Edit { start: prefix, old_end: TextSize::of(old) - suffix, new_end: TextSize::of(new) - suffix }
    }

    /// Where an offset at or after the edit's end is now.
    pub(crate) fn moved(self, offset: TextSize) -> TextSize {
        offset + self.new_end - self.old_end
    }

    /// One edit that covers this one and then `next`.
    pub fn then(self, next: Edit) -> Edit {
        // Where both have ended, in the text as it was between them.
        let end = self.new_end.max(next.old_end);
        Edit {
            start: self.start.min(next.start),
            old_end: end - self.new_end + self.old_end,
            new_end: end - next.old_end + next.new_end,
        }
    }
}

/// The bytes for which two runs of characters agree.
fn shared_length(first: impl Iterator<Item = char>, second: impl Iterator<Item = char>) -> TextSize {
    first.zip(second).take_while(|(a, b)| a == b).map(|(letter, _)| TextSize::of(letter)).sum()
}

/// A replacement for part of a text, as a quick fix or the formatter proposes it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize)]
pub struct TextEdit {
    /// What is replaced. It is empty for an insertion.
    pub span: TextRange,
    /// What replaces it. It is empty for a deletion.
    pub new_text: String,
}

impl TextEdit {
    /// An edit that puts `new_text` in place of `span`.
    pub fn new(span: TextRange, new_text: impl Into<String>) -> Self {
        Self { span, new_text: new_text.into() }
    }
}

/// A text with edits made in it. They must be in the order of the text, and must not overlap.
pub fn apply_edits(text: &str, edits: &[TextEdit]) -> String {
    let mut result = String::with_capacity(text.len());
    let mut copied = 0;
    for edit in edits {
        result.push_str(&text[copied..edit.span.start().into()]);
        result.push_str(&edit.new_text);
        copied = edit.span.end().into();
    }
    result.push_str(&text[copied..]);
    result
}
