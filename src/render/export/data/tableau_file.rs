//! Writes tableaux that were read from another program's file as a `.tableau` file. The formatter aligns it afterwards.

use itertools::Itertools;

use super::tableau_rows::{ExportedCandidate, ExportedTableau, exported_tableaux};
use crate::analysis::constraints::Constraints;
use crate::analysis::declared::RankLine;
use crate::analysis::tableaux::{Tableaux, stars};
use crate::ot::ConstraintId;
use crate::render::declarations::{constraint_line, rank_line};
use crate::syntax::model::declaration::Learner;
use crate::syntax::native::{candidate_cell, is_read_as};
use crate::syntax::{code_span, escape_bars};

/// In a file with more constraints than this, each tableau has only the columns that it uses.
const MAX_COLUMNS_KEPT_WHOLE: usize = 12;

/// The title of the column of counts, which no constraint may have.
const FREQUENCY: &str = "frequency";

pub fn text(tableaux: &Tableaux, losses: &mut Vec<String>) -> String {
    // The editor shows the ranking after the first line, where it should not look like part of a declaration.
    let mut text = "# Tableaux\n\n".to_owned();
    text += &constraint_declarations(&tableaux.constraints, losses);

    let declared = &tableaux.declared;
    for line in &declared.ranks {
        text += &format!("\n{}\n", rank_declaration(line, &tableaux.constraints));
    }
    if declared.learner != Learner::Bcd {
        text += &format!("\nlearner {}\n", declared.learner.name());
    }
    if let Some(threshold) = declared.threshold {
        text += &format!("threshold {threshold}\n");
    }
    for tableau in exported_tableaux(tableaux) {
        text += "\n";
        write_tableau(&mut text, &tableau, &tableaux.constraints, losses);
    }
    text
}

/// What a constraint is called in the new file.
fn new_name(name: &str) -> String {
    if name.eq_ignore_ascii_case(FREQUENCY) { format!("{name} (constraint)") } else { name.to_owned() }
}

/// Declares every constraint, which keeps their kinds and their order. A full name becomes a comment.
fn constraint_declarations(constraints: &Constraints, losses: &mut Vec<String>) -> String {
    let mut text = String::new();
    for constraint in constraints.iter() {
        if let Some(full_name) = &constraint.full_name
            && *full_name != constraint.name
        {
            text += &format!("# {full_name}\n");
        }
        let name = new_name(&constraint.name);
        if name != constraint.name {
            losses.push("The constraint `frequency` is renamed, since that column is for counts.".to_owned());
        }
        text += &constraint_line(constraint.kind, &name);
        text += "\n";
    }
    text
}

/// The source may rank a constraint under its full name, which the new file does not have.
fn rank_declaration(line: &RankLine, constraints: &Constraints) -> String {
    let renamed = |written: &str| match constraints.find_by_either_name(written) {
        Some(id) => new_name(constraints.name(id)),
        None => new_name(written),
    };
    rank_line(line.groups.iter().map(|group| group.iter().map(|ranked| renamed(&ranked.name))))
}

fn write_tableau(text: &mut String, tableau: &ExportedTableau, constraints: &Constraints, losses: &mut Vec<String>) {
    let placed = tableau.placed;
    let columns = columns_of(tableau, constraints);
    let has_counts = needs_frequency_column(&tableau.candidates);

    let mut titles = columns.iter().map(|&id| escape_bars(&new_name(constraints.name(id)))).collect_vec();
    if has_counts {
        titles.insert(0, FREQUENCY.to_owned());
    }
    *text += &format!("/{}/ | {}\n", escape_bars(without_slashes(tableau.input())), titles.join(" | "));

    for &ExportedCandidate { row, frequency } in &tableau.candidates {
        let form = placed.form(row);
        let written_form = candidate_cell(form);
        if !is_read_as(&written_form, form) {
            losses.push(format!("{} gains a pair of brackets, without which it could not be read.", code_span(form)));
        }
        let hand = if placed.scored.winner == Some(row) { "☞" } else { " " };
        let count = has_counts.then(|| frequency.to_string());
        let marks = columns.iter().map(|&id| stars(placed.scored.marks.count(row, id)));
        *text += &format!("{hand} {written_form} | {}\n", count.into_iter().chain(marks).format(" | "));
    }
}

fn columns_of(tableau: &ExportedTableau, constraints: &Constraints) -> Vec<ConstraintId> {
    if constraints.len() <= MAX_COLUMNS_KEPT_WHOLE {
        return constraints.ids().collect();
    }
    let marks = tableau.candidates.iter().flat_map(|candidate| tableau.placed.scored.marks.row(candidate.row));
    marks.map(|mark| mark.constraint).sorted_unstable().dedup().collect()
}

/// A ☞ alone says that one candidate is attested once. Anything more takes a column.
fn needs_frequency_column(candidates: &[ExportedCandidate]) -> bool {
    let mut attested = candidates.iter().filter(|candidate| candidate.frequency > 0.0);
    attested.next().is_some_and(|first| first.frequency != 1.0) || attested.next().is_some()
}

/// Foreign files often have their own slashes around an input.
fn without_slashes(input: &str) -> &str {
    input.strip_prefix('/').and_then(|rest| rest.strip_suffix('/')).unwrap_or(input)
}
