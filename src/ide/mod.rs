//! What the editor shows and offers. Each feature is a function from an analysis and a place to plain data.

pub mod actions;
pub mod completion;
pub mod hints;
pub mod hover;
mod ipa_names;
pub mod outline;
pub mod symbols;

use crate::analysis::Analysis;
use crate::analysis::lexicon::{Lexicon, Word};
use crate::syntax::Span;

pub const WHOLE: Span = Span { start: 0, end: u32::MAX };

/// The result in a few words, for the top of the file and the status bar.
pub fn summary(analysis: &Analysis, most: usize) -> String {
    let ranking = analysis.ranking().map(|ranking| ranking.summary(most)).filter(|text| !text.is_empty());
    let base = analysis
        .lexicon()
        .filter(|lexicon| lexicon.cells.len() > 1)
        .and_then(|lexicon| Some(format!("base: {}", lexicon.cell_name(lexicon.base()?))));
    ranking.into_iter().chain(base).collect::<Vec<_>>().join(" · ")
}

/// The words that have something written within a span.
fn words_in(lexicon: &Lexicon, span: Span) -> impl Iterator<Item = Word<'_>> {
    // In a long table, a word's forms are on other lines than its first.
    let is_long = lexicon.model.header.is_none() && lexicon.cells.len() > 1;
    lexicon.words().filter(move |word| {
        word.line().meets(span) || is_long && word.placed.word.entries.iter().any(|entry| word.span(entry).meets(span))
    })
}
