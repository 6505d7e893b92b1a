//! Works out which rows an input in the left column is for, when it is not beside the first of them.

use itertools::Itertools;

use super::grid::{Cell, Grid};
use super::layout::{Layout, is_column_title};

/// Moves each input up to its first candidate, if the lines across the table leave one input to each block of rows.
fn raise_inputs(layout: &mut Layout) {
    let Some(column) = layout.input_column else { return };
    let (form_column, has_input_above) = (layout.form_column, has_input_in_header(layout));
    let body = &mut layout.rows[layout.header_rows..];
    let has_form = |row: &[Cell]| row[form_column].is_filled() && !is_column_title(&row[form_column]);
    let has_input = |row: &[Cell]| row[column].is_filled() && !is_column_title(&row[column]);
    for row in body.iter_mut().filter(|row| row[column].is_gloss()) {
        row[column].text.clear();
    }
    if has_input_above || body.iter().any(|row| has_input(row) && !has_form(row)) {
        return;
    }
    // Where every row has a line above it, blocks have two. Where there is one input, no line matters.
    for rules in [1, 2, usize::MAX] {
        let is_same_block = |_: &Vec<Cell>, next: &Vec<Cell>| next[0].rules_above < rules;
        let mut blocks = body.chunk_by(is_same_block).filter(|block| block.iter().any(|row| has_form(row)));
        if !blocks
            .all(|block| block.iter().filter(|row| has_input(row)).map(|row| &row[column].text).dedup().count() == 1)
        {
            continue;
        }
        for block in body.chunk_by_mut(is_same_block) {
            let first = block.iter().position(|row| has_form(row));
            if let (Some(first), Some(typed)) = (first, block.iter().position(|row| has_input(row))) {
                block[first][column] = block[typed][column].clone();
            }
        }
        return;
    }
}

/// Whether there are candidates above the first input, so that it is not known where any tableau begins.
pub(super) fn has_unplaced_inputs(layout: &Layout) -> bool {
    layout.input_column.is_some_and(|column| !layout.body()[0][column].is_filled()) && !has_input_in_header(layout)
}

fn has_input_in_header(layout: &Layout) -> bool {
    // An input needs no slashes if those below it have none.
    let has_slashes = layout.body().iter().any(|row| layout.input_column.is_some_and(|column| row[column].is_input()));
    let mut cells = layout.header().iter().flat_map(|row| layout.margin(row));
    cells.any(|cell| !is_column_title(cell) && (cell.is_input() || !has_slashes && !cell.is_margin()))
}

/// The layout of a table, with each input beside the first of its candidates.
pub(super) fn layout_of(grid: &Grid) -> Option<Layout> {
    let mut layout = Layout::of(grid)?;
    raise_inputs(&mut layout);
    Some(layout)
}
