//! The hover on the name of a paradigm cell: how it compares with the others as the base from which to derive them.

use crate::analysis::lexicon::LexiconResults;
use crate::ide::markdown::code_block;
use crate::render::reports::{percent, selection_table};
use crate::syntax::code_span;

/// How many of the best cells are listed. The cell itself always is.
const BEST_CELLS: usize = 8;

/// The paragraphs of the hover. `None` if there is no such cell, or no other to compare it with.
pub fn describe(results: &LexiconResults, name: &str) -> Option<Vec<String>> {
    let lexicon = &results.lexicon;
    let cell = lexicon.find_cell(name).ok()?;
    if lexicon.cells.len() < 2 {
        return None;
    }
    let Some(selection) = results.selection() else {
        return Some(vec!["The cells are still being compared.".to_owned()]);
    };
    let Some(position) = selection.cells.iter().position(|ranked| ranked.cell == cell) else {
        return Some(vec![selection.caveat()?]);
    };
    let verdict = format!(
        "As a base, {} is number {} of {}. Rules from it get {} of the other forms right.",
        code_span(lexicon.cell_name(cell)),
        position + 1,
        selection.cells.len(),
        percent(selection.cells[position].measures.accuracy)
    );

    let mut table = selection_table(lexicon, selection);
    let rows = table.rows.into_iter().enumerate();
    table.rows = rows.filter(|&(index, _)| index < BEST_CELLS || index == position).map(|(_, row)| row).collect();
    Some(vec![verdict, code_block(&table.text())])
}
