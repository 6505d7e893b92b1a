//! The live preview. A page shows only what is near the cursor, so its size does not depend on the file's.
//!
//! Elements carry `data-line` (where a click goes), `data-first` and `data-last` (the lines that a figure shows) and
//! `data-view` (the view that a button asks for). Lines count from 0. Nothing has an inline style or script.

pub(super) mod lexicon;
mod tableaux;

use maud::{Markup, html};

use super::hasse::Diagram;
pub use super::html::STYLE;
use super::html::{sentence, table};
use super::table::Table;
use super::{reports, tableau};
use crate::analysis::Analysis;
use crate::analysis::ranking::Ranking;
use crate::foundation::CancellationToken;
use crate::syntax::Span;

pub struct Page {
    pub html: String,
    /// The lines within which the cursor can move without the page changing.
    pub lines: (usize, usize),
}

/// `view` is the `data-view` of the button last pressed.
pub fn page(analysis: &Analysis, view: &str, cursor: u32, cancellation: &CancellationToken) -> Page {
    let (body, lines) = match analysis.tableaux() {
        Some(own) => tableaux::page(analysis, own, view, cursor, cancellation),
        None => (lexicon::page(analysis), None),
    };
    Page { html: body.into_string(), lines: lines.unwrap_or((0, u32::MAX as usize)) }
}

fn line_of(analysis: &Analysis, span: Span) -> usize {
    analysis.line_number(span.start) - 1
}

fn linked(analysis: &Analysis, own: &Table) -> Markup {
    if own.rows.is_empty() {
        html! {}
    } else {
        table(own, &|span| Some(line_of(analysis, span)))
    }
}

/// The hierarchy, the conflicts, the Hasse diagram and the lexical strata.
fn overview(analysis: &Analysis, ranking: &Ranking) -> Markup {
    const CONFLICTS: usize = 5;
    let declared =
        |id: usize| ranking.constraints[id].declaration.map(|line| analysis.declared().constraints[line].place.here);
    let columns =
        analysis.tableaux().map(|tableaux| tableaux.first_mentions(0..tableaux.constraints.len())).unwrap_or_default();
    let line = |id: usize| {
        Some(line_of(
            analysis,
            declared(id).or_else(|| columns.iter().find(|column| column.0 == id).map(|column| column.1))?,
        ))
    };
    html! {
        p.hierarchy { (ranking.summary(40)) }
        @if !ranking.conflicts.is_empty() {
            h2 { @if let [_] = ranking.conflicts[..] { "A conflict" } @else { (ranking.conflicts.len()) " conflicts" } }
            @for conflict in ranking.conflicts.iter().take(CONFLICTS) {
                p.problem { (sentence(&conflict.sentence(ranking))) }
                (linked(analysis, &tableau::comparative(ranking, &conflict.members[..conflict.members.len().min(30)])))
            }
            p.note {
                @if ranking.conflicts.len() > CONFLICTS { "These are the first " (CONFLICTS) ". " }
                "The ranking at the top is that of the remaining rows."
            }
        }
        @match Diagram::new(ranking) {
            Ok(diagram) if diagram.nodes.is_empty() => p.note {
                @if ranking.conflicts.is_empty() { "The data do not yet" } @else { "They do not" }
                " require any constraint to dominate another."
            },
            Ok(diagram) => { h2 { "What the data require" } figure { (diagram.linked_svg(line)) figcaption { (diagram.legend()) } } },
            Err(reason) => p.note { (reason) },
        }
        (linked(analysis, &reports::strata_table(ranking, 12)))
    }
}
