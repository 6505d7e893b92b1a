//! The top of the preview for any file that has a ranking: the hierarchy, the conflicts, the Hasse diagram and the
//! lexical strata.

use itertools::Itertools;
use maud::{Markup, html};

use super::links::{line_index, linked_table};
use crate::analysis::Analysis;
use crate::analysis::ranking::{Conflict, Ranking};
use crate::ot::ConstraintId;
use crate::render::hasse::{self, Diagram};
use crate::render::html::sentence;
use crate::render::reports;
use crate::render::table::Table;
use crate::render::tableau::{ComparativeRow, comparative};

const MAX_NAMES_IN_HIERARCHY: usize = 40;
const MAX_CONFLICTS: usize = 5;
const MAX_ROWS_PER_CONFLICT: usize = 30;
const MAX_WORDS_PER_STRATUM: usize = 12;

pub fn overview(analysis: &Analysis, ranking: &Ranking) -> Markup {
    html! {
        p.hierarchy { (ranking.summary(MAX_NAMES_IN_HIERARCHY)) }
        @if !ranking.conflicts.is_empty() {
            (conflicts(analysis, ranking))
        }
        (requirements(analysis, ranking))
        (linked_table(analysis, &reports::strata_table(ranking, MAX_WORDS_PER_STRATUM)))
    }
}

fn conflicts(analysis: &Analysis, ranking: &Ranking) -> Markup {
    let count = ranking.conflicts.len();
    html! {
        h2 { @if count == 1 { "A conflict" } @else { (count) " conflicts" } }
        @for conflict in ranking.conflicts.iter().take(MAX_CONFLICTS) {
            p.problem { (sentence(&conflict.sentence(ranking))) }
            (linked_table(analysis, &conflict_table(ranking, conflict)))
        }
        p.note {
            @if count > MAX_CONFLICTS { "These are the first " (MAX_CONFLICTS) ". " }
            "The ranking at the top is that of the remaining rows."
        }
    }
}

fn conflict_table(ranking: &Ranking, conflict: &Conflict) -> Table {
    let members = conflict.members.iter().take(MAX_ROWS_PER_CONFLICT);
    let rows = members.map(|member| ComparativeRow { pair: member.pair.clone(), evidence: member.evidence.clone() });
    comparative(ranking, &rows.collect_vec())
}

/// The Hasse diagram, or why there is none.
fn requirements(analysis: &Analysis, ranking: &Ranking) -> Markup {
    match hasse::diagram(ranking) {
        Err(reason) => html! { p.note { (reason) } },
        Ok(diagram) if diagram.nodes.is_empty() => html! {
            p.note {
                @if ranking.conflicts.is_empty() { "The data do not yet" } @else { "They do not" }
                " require any constraint to dominate another."
            }
        },
        Ok(diagram) => html! {
            h2 { "What the data require" }
            figure {
                (linked_diagram(analysis, ranking, &diagram))
                figcaption { (diagram.legend()) }
            }
        },
    }
}

/// A click on a constraint goes to its declaration or, if it has none, to its first column.
fn linked_diagram(analysis: &Analysis, ranking: &Ranking, diagram: &Diagram) -> Markup {
    let mentions = match analysis.tableaux() {
        Some(tableaux) => tableaux.first_mentions(tableaux.constraints.ids()),
        None => Vec::new(),
    };
    hasse::linked_svg(diagram, |constraint: ConstraintId| {
        let span = match ranking.constraints[constraint].declaration(analysis.declared()) {
            Some(declaration) => declaration.place.here,
            None => mentions.iter().find(|mention| mention.constraint == constraint)?.span,
        };
        Some(line_index(analysis, span.start()))
    })
}
