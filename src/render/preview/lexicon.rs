use itertools::Itertools;
use maud::{Markup, html};

use super::{linked, overview};
use crate::analysis::Analysis;
use crate::analysis::lexicon::Lexicon;
use crate::morphology::base::Selection;
use crate::render::table::Table;
use crate::render::{charts, reports};

const CELLS: usize = 12;
const FORMS: usize = 150;

pub fn page(analysis: &Analysis) -> Markup {
    let Some(lexicon) = analysis.lexicon() else { return html! {} };
    let exceptions = lexicon.exceptions().collect_vec();
    let from_base = lexicon.learnt_mappings().filter(|mapping| Some(mapping.0) == lexicon.base()).collect_vec();
    html! {
        @if let Some(ranking) = analysis.ranking() { (overview(analysis, ranking)) (linked(analysis, &reports::wugs_table(lexicon))) }
        @if lexicon.cells.len() > 1 {
            h2 { "Base selection" }
            @match lexicon.selection() {
                Some(selection) => (base_selection(analysis, lexicon, selection)),
                None => p.note { "Comparing the cells…" },
            }
            @if !from_base.is_empty() {
                h2 { "The best rule for each change" }
                @for &(from, to, mapping) in from_base.iter().take(CELLS) { (linked(analysis, &reports::leading_rules(lexicon, from, to, mapping, 6))) }
                h2 { "Forms prone to leveling" }
                @let caption = format!("{} in all", exceptions.len());
                (linked(analysis, &Table { caption, ..reports::leveling_table(analysis, lexicon, &exceptions[..exceptions.len().min(FORMS)]) }))
                @if exceptions.is_empty() { p.note { "The grammar derives every form." } }
            }
        } @else if analysis.ranking().is_none() {
            p.note { "Give the table two or more columns to learn rules between them, or define constraints to learn a ranking from the words." }
        }
    }
}

fn base_selection(analysis: &Analysis, lexicon: &Lexicon, selection: &Selection) -> Markup {
    let name = |cell: usize| lexicon.cell_name(cell);
    // The charts keep the order of the file's columns, as Albright's Figure 2 does.
    let shown = selection.cells.iter().take(CELLS).sorted_by_key(|ranked| ranked.cell).collect_vec();
    let best = shown.iter().position(|ranked| ranked.cell == selection.cells[0].cell);
    let chart = |index: usize| {
        let bars = shown.iter().map(|ranked| (name(ranked.cell), reports::measures(&ranked.measures)[index]));
        let bars =
            bars.map(|(cell, (measure, value))| (cell, value, reports::measure_text(measure, value))).collect_vec();
        charts::bars(reports::measures(&shown[0].measures)[index].0, &bars, best)
    };
    let cells = 0..lexicon.cells.len().min(60);
    let mut accuracies = vec![vec![String::new(); cells.len()]; cells.len()];
    for (from, to, measures) in selection.pairs.iter().filter(|pair| cells.contains(&pair.0) && cells.contains(&pair.1))
    {
        accuracies[*from][*to] = reports::percent(measures.accuracy);
    }
    let rows = accuracies
        .into_iter()
        .enumerate()
        .map(|(from, row)| (None, [name(from).to_owned()].into_iter().chain(row).collect()));
    let matrix = Table::plain(
        "Accuracy from each cell (rows) to each other (columns)",
        [""].into_iter().chain(cells.map(name)),
        rows,
    );
    html! {
        p { (reports::best_base(lexicon, selection).unwrap_or_default())
            @if let Some(base) = lexicon.base().filter(|_| lexicon.is_base_given()) { " This file derives from " (name(base)) "." } }
        figure { (charts::mean_ranks(lexicon, selection)) }
        div.charts { @for index in 0..6 { figure { (chart(index)) } } }
        @if selection.cells.len() > CELLS { p.note { "These charts have the " (CELLS) " best cells." } }
        (linked(analysis, &matrix))
    }
}
