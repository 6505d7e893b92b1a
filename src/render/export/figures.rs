//! Chooses what goes into a paper, whichever language it is then set in.

use itertools::Itertools;

use super::error::ExportError;
use super::request::ExportRequest;
use crate::analysis::lexicon::LexiconResults;
use crate::analysis::{Analysis, Body};
use crate::render::hasse::{self, Diagram};
use crate::render::table::Table;
use crate::render::tableau::Notation;
use crate::render::{reports, tableau};
use crate::syntax::{TextRange, WHOLE_TEXT};

const MAX_WORDS_PER_STRATUM: usize = 8;
const MAX_RULES_PER_MAPPING: usize = 10;

/// In the order in which they are printed. The export of a single tableau has no hierarchy and no diagram.
pub struct Figures {
    /// Such as `Max, Dep ≫ NoCoda`.
    pub hierarchy: Option<String>,
    pub diagram: Option<Diagram>,
    pub tables: Vec<Table>,
}

impl Figures {
    /// A diagram that cannot be drawn is left out, and the reason is added to `losses`.
    pub fn new(analysis: &Analysis, request: ExportRequest, losses: &mut Vec<String>) -> Result<Self, ExportError> {
        let mut figures = Self { hierarchy: None, diagram: None, tables: tables(analysis, request)? };
        if request.at.is_none()
            && let Some(ranking) = analysis.ranking()
        {
            figures.hierarchy = Some(ranking.to_string());
            match hasse::diagram(ranking) {
                Ok(diagram) if diagram.nodes.is_empty() => {}
                Ok(diagram) => figures.diagram = Some(diagram),
                Err(reason) => losses.push(reason.to_string()),
            }
        }
        Ok(figures)
    }
}

/// The tables that have any rows. If one tableau is asked for, it is the first.
pub fn tables(analysis: &Analysis, request: ExportRequest) -> Result<Vec<Table>, ExportError> {
    let mut tables = match &analysis.body {
        Body::Tableaux(results) => {
            let span = request.at.map_or(WHOLE_TEXT, TextRange::empty);
            let notation = if request.is_comparative { Notation::Comparative } else { Notation::Violations };
            tableau::tables(results, results.tableaux.tableaux_in(span), notation, usize::MAX)
        }
        Body::Lexicon(results) if request.at.is_none() => lexicon_tables(analysis, results),
        Body::Lexicon(_) => Vec::new(),
    };
    tables.retain(|table| !table.rows.is_empty());
    if request.at.is_some() && tables.is_empty() {
        return Err(ExportError::NoTableauOnLine);
    }
    Ok(tables)
}

fn lexicon_tables(analysis: &Analysis, results: &LexiconResults) -> Vec<Table> {
    let mut tables = Vec::new();
    if let Some(ranking) = analysis.ranking() {
        tables.push(reports::strata_table(ranking, MAX_WORDS_PER_STRATUM));
        tables.push(reports::wugs_table(results));
    }
    if let Some(selection) = results.selection() {
        tables.push(reports::selection_table(&results.lexicon, selection));
    }
    tables.extend(reports::rules_from_base(results, MAX_RULES_PER_MAPPING));
    tables.push(reports::leveling_table(analysis, &results.lexicon, &results.exceptions().collect_vec()));
    tables
}
