//! A dash or `N/A` that is typed for a missing form. In a `.lexicon` file, only an empty cell is a gap.

use crate::analysis::Diagnostic;
use crate::analysis::lexicon::Word;
use crate::syntax::model::lexicon::{Entry, Role};
use crate::syntax::native::is_typed_gap;
use crate::syntax::{Code, code_span};

pub(in crate::analysis::lexicon) fn typed_gaps(word: Word) -> impl Iterator<Item = Diagnostic> {
    let head = &word.lexicon.head;
    let is_gap = move |entry: &&Entry| {
        is_typed_gap(&entry.value.text)
            && !head.is_long
            && head.columns[entry.column].role == Role::Cell
            && word.row.in_column(entry.column).len() == 1
    };
    word.row.entries.iter().filter(is_gap).map(move |entry| {
        let text = code_span(&entry.value.text);
        let message = format!("{text} is read as a form. If the word has none here, leave the cell empty.");
        Diagnostic::new(Code::Layout, word.span(entry), message).with_fix("Leave the cell empty", word.span(entry), "")
    })
}
