//! The preview of a lexicon: its ranking if it has constraints, and its base, rules and exceptions if it has paradigms.

use itertools::Itertools;
use maud::{Markup, html};
use strum::VariantArray;

use super::links::linked_table;
use super::overview::overview;
use crate::analysis::Analysis;
use crate::analysis::lexicon::{Lexicon, LexiconResults};
use crate::foundation::{IndexVec, index_vec};
use crate::morphology::CellId;
use crate::morphology::base::Selection;
use crate::render::charts::{self, Bar};
use crate::render::reports::{self, BaseMeasure};
use crate::render::table::{Table, TableRow};

const MAX_CELLS_IN_CHART: usize = 12;
const MAX_CELLS_IN_MATRIX: usize = 60;
const MAX_MAPPINGS: usize = 12;
const MAX_RULES_PER_MAPPING: usize = 6;
const MAX_EXCEPTIONS: usize = 150;

pub fn lexicon_page(analysis: &Analysis, results: &LexiconResults) -> Markup {
    html! {
        @if let Some(ranking) = analysis.ranking() {
            (overview(analysis, ranking))
            (linked_table(analysis, &reports::wugs_table(results)))
        }
        @if results.lexicon.cells.len() > 1 {
            (paradigms(analysis, results))
        } @else if analysis.ranking().is_none() {
            p.note {
                "Give the table two or more columns to learn rules between them, "
                "or define constraints to learn a ranking from the words."
            }
        }
    }
}

fn paradigms(analysis: &Analysis, results: &LexiconResults) -> Markup {
    let rule_tables = reports::rules_from_base(results, MAX_RULES_PER_MAPPING).take(MAX_MAPPINGS).collect_vec();
    html! {
        h2 { "Base selection" }
        @match results.selection() {
            Some(selection) => (base_selection(analysis, results, selection)),
            None => p.note { "Comparing the cells…" },
        }
        @if !rule_tables.is_empty() {
            h2 { "The best rule for each change" }
            @for table in &rule_tables {
                (linked_table(analysis, table))
            }
            (leveling(analysis, results))
        }
    }
}

fn base_selection(analysis: &Analysis, results: &LexiconResults, selection: &Selection) -> Markup {
    let lexicon = &results.lexicon;
    html! {
        p {
            (reports::best_base(lexicon, selection).unwrap_or_default())
            @if let Some(base) = results.base() {
                @if lexicon.is_base_given() { " This file derives from " (lexicon.cell_name(base)) "." }
            }
        }
        figure { (charts::mean_ranks(lexicon, selection)) }
        div.charts {
            @for &measure in BaseMeasure::VARIANTS {
                figure { (measure_chart(lexicon, selection, measure)) }
            }
        }
        @if selection.cells.len() > MAX_CELLS_IN_CHART {
            p.note { "These charts have the " (MAX_CELLS_IN_CHART) " best cells." }
        }
        (linked_table(analysis, &accuracy_matrix(lexicon, selection)))
    }
}

/// The best cells on one measure. They keep the order of the file's columns, as in Albright's Figure 2.
fn measure_chart(lexicon: &Lexicon, selection: &Selection, measure: BaseMeasure) -> Markup {
    let best_cells = selection.cells.iter().take(MAX_CELLS_IN_CHART).sorted_by_key(|ranked| ranked.cell);
    let bars = best_cells.map(|ranked| Bar {
        label: lexicon.cell_name(ranked.cell),
        value: measure.value(&ranked.measures),
        value_text: measure.text(&ranked.measures),
        is_marked: ranked.cell == selection.cells[0].cell,
    });
    charts::bar_chart(measure.name(), &bars.collect_vec())
}

fn accuracy_matrix(lexicon: &Lexicon, selection: &Selection) -> Table {
    let count = lexicon.cells.len().min(MAX_CELLS_IN_MATRIX);
    let mut accuracies: IndexVec<CellId, IndexVec<CellId, String>> =
        index_vec![index_vec![String::new(); count]; count];
    for measured in &selection.pairs {
        if measured.cells.from < count && measured.cells.to < count {
            accuracies[measured.cells.from][measured.cells.to] = reports::percent(measured.measures.accuracy);
        }
    }

    let mut titles = vec![""];
    let mut rows = Vec::new();
    for (cell, to_each_cell) in accuracies.into_iter_enumerated() {
        let name = lexicon.cell_name(cell);
        titles.push(name);
        rows.push(TableRow::new([name.to_owned()].into_iter().chain(to_each_cell)));
    }
    Table::plain("Accuracy from each cell (rows) to each other (columns)", titles, rows)
}

fn leveling(analysis: &Analysis, results: &LexiconResults) -> Markup {
    let exceptions = results.exceptions().collect_vec();
    let shown = &exceptions[..exceptions.len().min(MAX_EXCEPTIONS)];
    let mut table = reports::leveling_table(analysis, &results.lexicon, shown);
    table.caption = format!("{} in all", exceptions.len());
    html! {
        h2 { "Forms prone to leveling" }
        (linked_table(analysis, &table))
        @if exceptions.is_empty() {
            p.note { "The grammar derives every form." }
        }
    }
}
