//! Writes the rows of another program's comparative table as a `support`.

use itertools::Itertools;

use super::tableau_rows::ExportedTableau;
use crate::analysis::constraints::Constraints;
use crate::syntax::native::candidate_cell;
use crate::syntax::{Letter, escape_bars};

/// `names` has what each constraint is called in the new file.
pub fn header(names: impl Iterator<Item = String>) -> String {
    format!("support | {}\n", names.map(|name| escape_bars(&name)).format(" | "))
}

/// `heading` is the input as the new file has it.
pub fn row(heading: &str, tableau: &ExportedTableau, constraints: &Constraints) -> String {
    let placed = tableau.placed;
    let (winner, loser) = placed.tableau.rows.indices().collect_tuple().expect("a comparison has two rows");
    let letter = |id| match Letter::of(placed.scored.marks.count(winner, id), placed.scored.marks.count(loser, id)) {
        Letter::E => "",
        letter => letter.name(),
    };
    let forms = [winner, loser].map(|row| candidate_cell(placed.form(row))).join(" ~ ");
    format!("{heading} {forms} | {}\n", constraints.ids().map(letter).format(" | "))
}
