//! Tells a tableau from the other tables of a paper, many of which have stars, arrows or slashes too.

use itertools::Itertools;

use super::grid::{Cell, Grid, filled_in, mostly};
use super::layout::Layout;

/// What is said of a table that has a sure sign, but gives no tableau.
pub const UNREADABLE: &str = "This looks like a tableau, but it cannot be read. \
    It needs a row of constraints, and then a row for each candidate.";

/// The signs that only a tableau's rows have.
const HANDS: [char; 6] = ['☞', '☛', '☜', '👉', '\u{f046}', '☹'];
/// How the names of constraints start, in lower case.
const NAME_STARTS: [&str; 10] = ["*", "max", "dep", "ident", "faith", "align", "onset", "nocoda", "parse", "agree"];

/// Whether a table is meant as a tableau, whether or not it can be read as one.
pub fn has_sure_sign(grid: &Grid) -> bool {
    let cells = grid.rows.iter().flatten();
    let has_hand = cells.clone().any(|cell| cell.text.contains(HANDS));
    grid.form_column.is_some() || cells.clone().any(is_fatal) || has_hand && cells.clone().any(has_stars)
}

pub(super) fn is_tableau(grid: &Grid, layout: &Layout) -> bool {
    if has_sure_sign(grid) {
        return true;
    }
    let marks = layout.body().iter().flat_map(|row| layout.marks(row)).filter(|cell| cell.is_filled());
    if !mostly(marks.clone(), |cell| cell.is_mark() || cell.is_number()) {
        return false;
    }
    // A list of inputs, each with its one output, compares nothing.
    let is_list = layout.input_column.is_some_and(|column| {
        filled_in(layout.body(), column).map(|input| &input.text).dedup().count() == layout.body().len()
    });
    let names = layout.header().iter().flat_map(|row| layout.marks(row));
    let margins = layout.rows.iter().flat_map(|row| layout.margin(row));
    let has_hand = margins.clone().any(|cell| cell.text.contains(HANDS));
    let has_letters = ["W", "L"].iter().all(|&letter| marks.clone().any(|cell| cell.text == letter));
    let clues = [
        // A table of sounds has slashes in all its titles, or in all its rows.
        !names.clone().any(Cell::is_input)
            && !mostly(margins.clone().filter(|cell| cell.is_filled()), Cell::is_input)
            && margins.clone().any(|cell| cell.text.starts_with('/') && cell.is_input()),
        names.clone().any(|name| is_constraint_name(&name.text)),
        marks.clone().any(has_stars) || has_letters,
        has_letters && margins.clone().any(|cell| cell.text.contains('~')),
    ];
    has_hand || (!is_list || has_letters) && clues.into_iter().filter(|&clue| clue).count() >= 2
}

pub(super) fn is_fatal(cell: &Cell) -> bool {
    cell.text.contains('!') && cell.text != "!" && cell.is_mark()
}

fn has_stars(cell: &Cell) -> bool {
    cell.text.contains(['*', '∗']) && cell.is_mark()
}

fn is_constraint_name(name: &str) -> bool {
    let name = name.to_lowercase();
    NAME_STARTS.iter().filter_map(|start| name.strip_prefix(start).map(|rest| (*start, rest))).any(|(start, rest)| {
        // `Dependent` and `Maximum` are no constraints.
        if start == "*" {
            rest.starts_with(|next: char| !next.is_whitespace())
        } else {
            !rest.starts_with(char::is_alphabetic)
        }
    })
}
