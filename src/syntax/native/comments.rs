//! Comment lines, which start with `# `. Without the space a `#` is a word edge, as in the form `#ta`.

use crate::syntax::Slice;

/// The text of a line, if it is a comment.
pub fn comment(line: Slice<'_>) -> Option<&str> {
    let rest = line.trim().text.strip_prefix('#')?;
    (rest.is_empty() || rest.starts_with(char::is_whitespace)).then(|| rest.trim())
}

/// Gathers the comments that stand directly above a line, since they describe what it declares.
#[derive(Default)]
pub(super) struct CommentsAbove {
    text: String,
}

impl CommentsAbove {
    /// Takes the next line of the file, and gives the comments above it as one. `None` if it is itself a comment.
    pub fn next_line(&mut self, line: Slice) -> Option<String> {
        let Some(comment) = comment(line) else { return Some(std::mem::take(&mut self.text)) };
        if !self.text.is_empty() {
            self.text.push(' ');
        }
        self.text.push_str(comment);
        None
    }
}
