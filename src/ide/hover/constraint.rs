//! The hover on the name of a constraint: what it is, where it is ranked, and which rows of the data put it there.

use itertools::Itertools;

use super::indexing::describe_learnt_copy;
use crate::analysis::constraints::{Constraint, Constraints};
use crate::analysis::ranking::Ranking;
use crate::analysis::{Analysis, listed};
use crate::ide::markdown::escape_prose;
use crate::ot::{ConstraintId, ConstraintSet, Pair, proof};
use crate::render::reports;
use crate::syntax::{code_span, file_order};

/// How many learnt copies, and how many rankings above and below the constraint, are listed.
const MAX_LISTED: usize = 5;

/// How many constraints are named on each side of a `≫`.
const MAX_NAMES: usize = 4;

/// How many rows are cited for one ranking.
const MAX_CITED: usize = 2;

/// A ranking that the data require: at least one of the `higher` constraints dominates the `lower` one.
struct Domination<'a> {
    higher: &'a ConstraintSet,
    lower: ConstraintId,
}

/// The paragraphs of the hover. `None` if there is no such constraint.
pub fn describe(analysis: &Analysis, name: &str) -> Option<Vec<String>> {
    // The ranking also knows the copies that the learner made.
    let constraints = analysis.ranking().map_or(analysis.constraints(), |ranking| &ranking.constraints);
    let id = constraints.find_by_either_name(name)?;
    let mut paragraphs = what_it_is(analysis, constraints, &constraints[id]);
    if let Some(ranking) = analysis.ranking() {
        paragraphs.extend(where_it_is_ranked(analysis, ranking, id));
        paragraphs.extend(what_the_data_require(analysis, ranking, id));
    }
    Some(paragraphs)
}

fn what_it_is(analysis: &Analysis, constraints: &Constraints, constraint: &Constraint) -> Vec<String> {
    let mut paragraphs = vec![heading(analysis, constraint)];
    if let Some(declaration) = constraint.declaration(analysis.declared()) {
        paragraphs.push(escape_prose(&declaration.description));
    }
    if let Some(copy_of) = &constraint.copy_of {
        let general = code_span(constraints.name(copy_of.general));
        paragraphs.push(format!("The copy of {general} that sees only words tagged {}.", code_span(&copy_of.tag)));
    }
    paragraphs
}

/// Its names, its definition and its kind.
fn heading(analysis: &Analysis, constraint: &Constraint) -> String {
    let mut heading = code_span(&constraint.name);
    if let Some(full_name) = &constraint.full_name
        && *full_name != constraint.name
    {
        heading += &format!(" ({})", code_span(full_name));
    }
    if let Some(declaration) = constraint.declaration(analysis.declared())
        && let Some(definition) = &declaration.written
    {
        heading += &format!(" = {}", code_span(definition));
    }
    heading += &format!(": {}", constraint.kind.name());
    if constraint.is_inferred {
        heading += ", guessed from its name. ";
        heading += if analysis.source.format.is_native() {
            "Declare it to change that"
        } else {
            "The settings `manicule.faithfulness` and `manicule.markedness` change that"
        };
    }
    heading
}

/// Its stratum, its weight, and the strata of the copies that the learner made of it.
fn where_it_is_ranked(analysis: &Analysis, ranking: &Ranking, id: ConstraintId) -> Vec<String> {
    let level = ranking.levels[id];
    let steps = ranking.rerun_with_ties().steps;
    let reason = reports::reason(ranking, &steps[level]);
    let mut paragraphs = vec![format!("**Stratum {} of {}.** {reason}", level + 1, steps.len())];

    if let Some(results) = analysis.tableaux_results()
        && let Some(fit) = results.fit()
        && let Some(weight) = fit.weights.get(id)
    {
        paragraphs.push(format!("MaxEnt weight: {weight:.2}"));
    }

    let copies = ranking.constraints.ids().filter(|&other| ranking.constraints[other].general() == Some(id));
    paragraphs.extend(copies.filter_map(|copy| describe_learnt_copy(ranking, copy)).take(MAX_LISTED));
    paragraphs
}

/// The rankings that involve the constraint in the skeletal basis, which is the shortest statement of what the data require.
fn what_the_data_require(analysis: &Analysis, ranking: &Ranking, id: ConstraintId) -> Vec<String> {
    let basis = match ranking.basis() {
        Ok(basis) => basis,
        Err(too_large) => return vec![too_large.to_string()],
    };
    let mut dominates = Vec::new();
    let mut is_dominated = Vec::new();
    for pair in basis {
        if pair.w.contains(id) {
            dominates.extend(pair.l.iter().map(|lower| Domination { higher: &pair.w, lower }));
        }
        if pair.l.contains(id) {
            is_dominated.push(Domination { higher: &pair.w, lower: id });
        }
    }

    let mut paragraphs = Vec::new();
    if !dominates.is_empty() {
        paragraphs.push(format!("It must dominate:\n{}", bullet_list(analysis, ranking, &dominates)));
    }
    if !is_dominated.is_empty() {
        paragraphs.push(format!("It must be dominated:\n{}", bullet_list(analysis, ranking, &is_dominated)));
    }
    if paragraphs.is_empty() {
        paragraphs.push("The data do not rank it with respect to any other constraint.".to_owned());
    }
    paragraphs
}

fn bullet_list(analysis: &Analysis, ranking: &Ranking, dominations: &[Domination]) -> String {
    let mut lines = Vec::new();
    for domination in dominations.iter().take(MAX_LISTED) {
        let argument = ranking.argument(&Pair::new(domination.higher.iter(), [domination.lower]), MAX_NAMES);
        lines.push(format!("- {}: {}", code_span(&argument), rows_that_prove(analysis, ranking, domination)));
    }
    if dominations.len() > MAX_LISTED {
        lines.push(format!("- and {} more", dominations.len() - MAX_LISTED));
    }
    lines.join("\n")
}

/// Such as `/mat/ ma ~ mat (line 6)`. It may take several rows together.
fn rows_that_prove(analysis: &Analysis, ranking: &Ranking, domination: &Domination) -> String {
    let proving_pairs = proof(ranking.pairs(), domination.higher, domination.lower);
    let one_row_each = analysis.evidence(&proving_pairs, 1).into_iter().flatten();
    let citations = one_row_each
        .sorted_by_key(|row| file_order(row.span))
        .map(|row| format!("{} (line {})", code_span(&row.comparison()), analysis.line_number(row.span.start())));
    listed(citations, "with", MAX_CITED)
}
