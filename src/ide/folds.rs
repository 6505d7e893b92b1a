//! The runs of lines that an editor can fold away: each run of declarations, each table, and a lexicon's wugs.

use serde::Serialize;

use crate::analysis::Analysis;
use crate::analysis::lexicon::Lexicon;
use crate::analysis::tableaux::Tableaux;
use crate::syntax::{TextRange, span_between};

/// How many tables can be folded. Editors ask for the folds after every edit, and cannot usefully show more.
const MAX_BLOCKS: usize = 5_000;

/// Two or more lines that can be folded into the first. Lines count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Fold {
    /// The line that stays in view.
    pub first_line: usize,
    /// The last line that is hidden.
    pub last_line: usize,
}

/// The folds of a file, from the top down.
pub fn folds(analysis: &Analysis) -> Vec<Fold> {
    let mut tables = Vec::new();
    if let Some(tableaux) = analysis.tableaux() {
        tables.extend(tableau_spans(tableaux));
    }
    if let Some(lexicon) = analysis.lexicon() {
        tables.extend(lexicon_spans(lexicon));
    }
    let mut folds = runs_of_declarations(analysis);
    folds.extend(tables.into_iter().map(|table| lines_of(analysis, table)));
    folds.retain(|fold| fold.first_line < fold.last_line);
    folds.sort();
    folds
}

fn lines_of(analysis: &Analysis, span: TextRange) -> Fold {
    Fold { first_line: analysis.line_number(span.start()), last_line: analysis.line_number(span.end()) }
}

fn runs_of_declarations(analysis: &Analysis) -> Vec<Fold> {
    let mut runs: Vec<Fold> = Vec::new();
    for declaration in &analysis.declared().own_declarations {
        let lines = lines_of(analysis, declaration.span());
        match runs.last_mut() {
            Some(run) if lines.first_line == run.last_line + 1 => run.last_line = lines.last_line,
            _ => runs.push(lines),
        }
    }
    runs
}

fn tableau_spans(tableaux: &Tableaux) -> Vec<TextRange> {
    let mut spans = Vec::new();
    for block in tableaux.blocks().take(MAX_BLOCKS) {
        match block.tableaux().last() {
            // Each row of a comparative table is a tableau of its own, but they fold together.
            Some(last) if last.tableau.is_comparative => spans.push(TextRange::new(block.start, last.span().end())),
            _ => spans.extend(block.tableaux().map(|placed| placed.span())),
        }
    }
    spans
}

/// The attested words under their header, and the wugs under their `wugs:` line.
fn lexicon_spans(lexicon: &Lexicon) -> Vec<TextRange> {
    let mut spans = Vec::new();
    if let Some(header) = lexicon.head.header
        && let Some(last) = lexicon.words().rfind(|word| !word.is_wug)
    {
        spans.push(span_between(header, last.line()));
    }
    if let Some(wugs_line) = lexicon.head.wugs
        && let Some(last) = lexicon.words().rfind(|word| word.is_wug)
    {
        spans.push(span_between(wugs_line, last.line()));
    }
    spans
}
