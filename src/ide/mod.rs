//! What the editor shows and offers. Each feature is a function from an analysis and a place to plain data.

pub mod actions;
pub mod completion;
pub mod hints;
pub mod hover;
mod ipa_names;
pub mod outline;
pub mod rename;
pub mod symbols;

use crate::analysis::Analysis;

/// The result in a few words, for the top of the file and the status bar.
pub fn summary(analysis: &Analysis, most: usize) -> String {
    let ranking = analysis.ranking().map(|ranking| ranking.summary(most)).filter(|text| !text.is_empty());
    let base = analysis
        .lexicon()
        .filter(|lexicon| lexicon.cells.len() > 1)
        .and_then(|lexicon| Some(format!("base: {}", lexicon.cell_name(lexicon.base()?))));
    ranking.into_iter().chain(base).collect::<Vec<_>>().join(" · ")
}
