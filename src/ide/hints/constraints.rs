//! The hints on a constraint: its stratum, its MaxEnt weight, and its kind if that was guessed from its name.
//!
//! They stand at its declaration or, if it has none, at the first header that names it.

use itertools::Itertools;

use super::hint::{Hint, HintKind};
use crate::analysis::constraints::Constraints;
use crate::analysis::tableaux::{FirstMention, TableauxResults};
use crate::analysis::{Analysis, listed};
use crate::ot::{ConstraintId, Kind};
use crate::render::reports;
use crate::syntax::model::declaration::Statement;
use crate::syntax::{TextRange, TextSize, spans_meet};

/// How many constraints of one kind a header's hint names.
const MAX_NAMES: usize = 3;

#[derive(Clone, Copy)]
enum StratumLabel {
    /// `stratum 2`, at the end of a line.
    InWords,
    /// `2`, between the columns of a header, where there is room for only a few letters.
    NumberOnly,
}

/// Adds the hints at the end of each line within a span that declares a constraint.
pub fn add_for_declarations(analysis: &Analysis, span: TextRange, hints: &mut Vec<Hint>) {
    for line in &analysis.declared().own_declarations {
        if spans_meet(line.span(), span)
            && let Statement::Constraint { name, .. } = &line.declaration.statement
            && let Some(constraint) = analysis.constraints().find(&name.text)
        {
            add_for_one(analysis, constraint, line.span().end(), StratumLabel::InWords, hints);
        }
    }
}

/// Adds the hints for the undeclared constraints that are first named within a span.
pub fn add_for_undeclared(analysis: &Analysis, results: &TableauxResults, span: TextRange, hints: &mut Vec<Hint>) {
    let constraints = &results.tableaux.constraints;
    let undeclared = constraints.ids().filter(|&id| !constraints[id].is_declared());
    let line_of = |mention: &FirstMention| analysis.line_at(mention.span.start());
    let mut mentions = results.tableaux.first_mentions(undeclared);
    mentions.retain(|mention| spans_meet(line_of(mention), span));
    mentions.sort_by_cached_key(|mention| (line_of(mention).start(), mention.constraint));

    for (header, mentions) in &mentions.into_iter().chunk_by(line_of) {
        if analysis.source.format.is_native() {
            let columns = mentions.map(|mention| mention.constraint).collect_vec();
            add_after_header(results, &columns, header.end(), hints);
        } else {
            for mention in mentions {
                add_for_one(analysis, mention.constraint, mention.span.end(), StratumLabel::NumberOnly, hints);
            }
        }
    }
}

fn add_for_one(analysis: &Analysis, id: ConstraintId, offset: TextSize, style: StratumLabel, hints: &mut Vec<Hint>) {
    let Some(ranking) = analysis.ranking() else { return };
    let constraint = &ranking.constraints[id];
    let steps = &ranking.hierarchy.steps;
    let level = ranking.levels[id];
    let stratum = level + 1;

    let mut label = match style {
        StratumLabel::InWords => format!("stratum {stratum}"),
        StratumLabel::NumberOnly => stratum.to_string(),
    };
    if constraint.is_inferred {
        label += &format!(", {}", constraint.kind.name());
    }
    let tooltip = format!("Stratum {stratum} of {}. {}", steps.len(), reports::reason(ranking, &steps[level]));
    hints.push(Hint::new(HintKind::Strata, offset, label, tooltip));

    if let Some(fit) = analysis.tableaux_results().and_then(TableauxResults::fit) {
        let caveat = if fit.converged { "" } else { " (not converged)" };
        let label = format!("weight {:.2}{caveat}", fit.weights[id]);
        hints.push(Hint::new(HintKind::Weights, offset, label, "Its MaxEnt weight."));
    }
}

/// A native header is aligned with its rows, so the hints for all its `columns` go together at its end.
fn add_after_header(results: &TableauxResults, columns: &[ConstraintId], end: TextSize, hints: &mut Vec<Hint>) {
    let constraints = &results.tableaux.constraints;
    let kinds = guessed_kinds(constraints, columns);
    if !kinds.is_empty() {
        let tooltip = "These kinds are guessed from the names. To change one, declare the constraint.";
        hints.push(Hint::new(HintKind::Strata, end, kinds, tooltip));
    }
    if let Some(fit) = results.fit() {
        let weights = columns.iter().map(|&id| format!("{} {:.2}", constraints.name(id), fit.weights[id])).join(", ");
        hints.push(Hint::new(HintKind::Weights, end, weights, "MaxEnt weights."));
    }
}

/// Such as `markedness: NoCoda · faithfulness: Max and Dep`. It is empty if no kind was guessed.
fn guessed_kinds(constraints: &Constraints, columns: &[ConstraintId]) -> String {
    let mut phrases = Vec::new();
    for kind in [Kind::Markedness, Kind::Faithfulness] {
        let guessed = columns.iter().filter(|&&id| constraints[id].is_inferred && constraints[id].kind == kind);
        let names = guessed.map(|&id| constraints.name(id).to_owned()).collect_vec();
        if !names.is_empty() {
            phrases.push(format!("{}: {}", kind.name(), listed(names, "and", MAX_NAMES)));
        }
    }
    phrases.join(" · ")
}
