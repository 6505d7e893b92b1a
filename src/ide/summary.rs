//! What has been learnt from a file, in a few words, such as `NoCoda ≫ Max · base: sg`.

use crate::analysis::Analysis;

/// The ranking and the base, for the top of the file and the status bar. It names about `most` constraints at the most,
/// and is empty if the file has neither result.
pub fn summary(analysis: &Analysis, most: usize) -> String {
    let mut parts = Vec::new();
    if let Some(ranking) = analysis.ranking() {
        parts.push(ranking.summary(most));
    }
    if let Some(results) = analysis.lexicon_results()
        && results.lexicon.cells.len() > 1
        && let Some(base) = results.base()
    {
        parts.push(format!("base: {}", results.lexicon.cell_name(base)));
    }
    parts.retain(|part| !part.is_empty());
    parts.join(" · ")
}
