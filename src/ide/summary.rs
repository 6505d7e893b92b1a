//! The result in a few words.

use crate::analysis::Analysis;

/// For the top of the file and the status bar. It names at most `most` constraints.
pub fn summary(analysis: &Analysis, most: usize) -> String {
    let ranking = analysis.ranking().map(|ranking| ranking.summary(most)).filter(|text| !text.is_empty());
    let base = analysis
        .lexicon()
        .filter(|lexicon| lexicon.cells.len() > 1)
        .and_then(|lexicon| Some(format!("base: {}", lexicon.cell_name(lexicon.base()?))));
    ranking.into_iter().chain(base).collect::<Vec<_>>().join(" · ")
}
