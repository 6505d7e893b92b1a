//! A dash or `N/A` that is typed for a missing form. In a `.lexicon` file, only an empty cell is a gap.

use crate::analysis::Diagnostic;
use crate::analysis::lexicon::Word;
use crate::syntax::{Code, code_span};

pub(in crate::analysis::lexicon) fn typed_gaps(word: Word) -> impl Iterator<Item = Diagnostic> {
    let gaps = if word.lexicon.head.is_long { &[] } else { word.segmented.typed_gaps.as_slice() };
    gaps.iter().map(move |&position| {
        let entry = &word.row.entries[position];
        let text = code_span(&entry.value.text);
        let message = format!("{text} is read as a form. If the word has none here, leave the cell empty.");
        Diagnostic::new(Code::Layout, word.span(entry), message).with_fix("Leave the cell empty", word.span(entry), "")
    })
}
