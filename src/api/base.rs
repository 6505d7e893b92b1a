//! The cell from which a paradigm is best derived.

use serde::Serialize;

use super::error::Error;
use crate::analysis::Analysis;
use crate::foundation::CancellationToken;
use crate::morphology::base::Measures;
use crate::render::reports;
use crate::render::table::Table;

#[derive(Serialize)]
pub struct BaseReport {
    /// `None` if the lexicon has no cells.
    pub base: Option<String>,
    /// The best first.
    pub cells: Vec<CellScore>,
    pub pairs: Vec<MappingScore>,
    /// The result as a sentence, which also names the cells that tie.
    #[serde(skip)]
    pub verdict: Option<String>,
    #[serde(skip)]
    pub table: Table,
}

/// How well all the other cells are derived from one.
#[derive(Clone, Debug, Serialize)]
pub struct CellScore {
    pub cell: String,
    #[serde(flatten)]
    pub measures: Measures,
    /// 1 is best.
    pub mean_rank: f64,
}

/// How well one cell is derived from another.
#[derive(Clone, Debug, Serialize)]
pub struct MappingScore {
    pub from: String,
    pub to: String,
    #[serde(flatten)]
    pub measures: Measures,
}

/// Runs base selection, on all the words or on the `top` most frequent.
pub fn base(analysis: &Analysis, top: Option<usize>, cancellation: &CancellationToken) -> Result<BaseReport, Error> {
    let lexicon = analysis.lexicon().ok_or(Error::NeedsLexicon)?;
    let selection = lexicon.select(top, cancellation).map_err(Error::stopped_learning)?;
    let name = |cell: usize| lexicon.cell_name(cell).to_owned();
    let mut cells = Vec::new();
    for ranked in &selection.cells {
        cells.push(CellScore { cell: name(ranked.cell), measures: ranked.measures, mean_rank: ranked.mean_rank });
    }
    let mut pairs = Vec::new();
    for &(from, to, measures) in &selection.pairs {
        pairs.push(MappingScore { from: name(from), to: name(to), measures });
    }
    Ok(BaseReport {
        base: cells.first().map(|best| best.cell.clone()),
        cells,
        pairs,
        verdict: reports::best_base(lexicon, &selection),
        table: reports::selection_table(lexicon, &selection),
    })
}
