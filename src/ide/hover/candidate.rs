//! The hover on a candidate's row: why it wins or loses and, if the constraints have definitions, how its marks come about.

use itertools::Itertools;

use super::content::Hover;
use super::counts::{describe_correspondence, describe_violations};
use crate::analysis::listed;
use crate::analysis::tableaux::{PlacedTableau, TableauxResults, stars};
use crate::ide::markdown::{TABLE_COLUMNS, code_block, segments_line};
use crate::ot::{Pair, RowId, bounding};
use crate::render::table::{Table, TableRow};
use crate::render::tableau::constraints_of;
use crate::syntax::{Letter, TextSize, code_span};

/// How many constraints are named on each side of a `≫`.
const MAX_NAMES: usize = 8;

/// How many of the candidates that bound a loser are named.
const MAX_BOUNDERS: usize = 4;

/// `None` if the offset is on no row, or on one that is left out of the analysis.
pub fn hover(results: &TableauxResults, placed: PlacedTableau, offset: TextSize) -> Option<Hover> {
    let rows = &placed.tableau.rows;
    // In a comparative table the winner and the loser share a line, and it is the loser that is of interest.
    let row = rows.indices().rfind(|&row| (rows[row].line + placed.block_start).contains_inclusive(offset))?;
    if placed.scored.left_out.contains(row) {
        return None;
    }
    let mut paragraphs = match placed.scored.winner {
        Some(winner) if winner == row => vec![format!("{} is the winner.", code_span(placed.form(row)))],
        Some(winner) => describe_loss(results, placed, winner, row),
        None => vec![describe_prospects(results, placed, row)],
    };
    if let Some(forms) = &placed.scored.forms {
        let inventory = &results.tableaux.inventory;
        let candidate = &forms.candidates[row];
        let count = &forms.counts[row];
        paragraphs.extend(describe_correspondence(&forms.input, candidate, count, inventory));
        paragraphs.push(describe_violations(candidate, count, &results.tableaux.constraints, inventory));
        paragraphs.push(segments_line(&candidate.segments, inventory));
    }
    Some(Hover::new(placed.row_span(row), paragraphs))
}

/// Whether a candidate could win, in a tableau that has no winner marked.
fn describe_prospects(results: &TableauxResults, placed: PlacedTableau, row: RowId) -> String {
    let form = code_span(placed.form(row));
    if let Some(picked) = placed.scored.picked_by_weights() {
        let verb = if picked.contains(&row) { "pick" } else { "do not pick" };
        format!("Of the candidates listed, the weights {verb} {form}.")
    } else if results.predictions(placed).iter().any(|possible| possible.row == row) {
        format!("Of the candidates listed, some ranking that fits the data picks {form}.")
    } else {
        format!("No ranking that fits the data picks {form}.")
    }
}

fn describe_loss(results: &TableauxResults, placed: PlacedTableau, winner: RowId, loser: RowId) -> Vec<String> {
    let pair = results.with_learnt_copies(placed, &placed.scored.pair(winner, loser));
    let mut paragraphs = vec![
        verdict(results, &pair, &code_span(placed.form(winner)), &code_span(placed.form(loser))),
        code_block(&comparison_table(results, placed, winner, loser).text()),
    ];
    // If no constraint prefers the loser, the verdict has said already that it cannot win.
    if !pair.l.is_empty()
        && placed.tableau.has_counts()
        && let Some(bounders) = bounders(results, placed, winner, loser)
    {
        let forms = listed(bounders.into_iter().map(|row| code_span(placed.form(row))), "together with", MAX_BOUNDERS);
        paragraphs.push(format!("It could win under no ranking: it is bounded by {forms}."));
    }
    paragraphs
}

/// What a winner–loser pair shows about the ranking.
fn verdict(results: &TableauxResults, pair: &Pair, winner: &str, loser: &str) -> String {
    if pair.is_tie() {
        format!("{winner} and {loser} tie under every ranking.")
    } else if pair.w.is_empty() {
        format!("No constraint prefers {winner} to {loser}.")
    } else if pair.l.is_empty() {
        format!("{loser} is harmonically bounded by {winner}, so it argues for no ranking.")
    } else {
        format!("For {winner} to beat {loser}: {}", code_span(&results.ranking.argument(pair, MAX_NAMES)))
    }
}

/// The marks of both candidates, and below them a W or an L for the one that each constraint prefers.
fn comparison_table(results: &TableauxResults, placed: PlacedTableau, winner: RowId, loser: RowId) -> Table {
    let marks = &placed.scored.marks;
    let mut columns = constraints_of(&results.ranking, placed);
    if columns.len() > TABLE_COLUMNS {
        columns.retain(|column| marks.count(winner, column.marks_of) != marks.count(loser, column.marks_of));
        columns.truncate(TABLE_COLUMNS);
    }

    let mut titles = vec![""];
    let mut winner_cells = vec![format!("☞ {}", placed.form(winner))];
    let mut loser_cells = vec![format!("  {}", placed.form(loser))];
    let mut letters = vec![""];
    for column in columns {
        let winner_count = marks.count(winner, column.marks_of);
        let loser_count = marks.count(loser, column.marks_of);
        titles.push(results.ranking.constraints.name(column.constraint));
        winner_cells.push(stars(winner_count));
        loser_cells.push(stars(loser_count));
        letters.push(Letter::of(winner_count, loser_count).name());
    }
    // A comparative table gives only the letters.
    if !placed.tableau.has_counts() {
        return Table::plain("", titles, [TableRow::new(letters)]);
    }
    Table::plain("", titles, [TableRow::new(winner_cells), TableRow::new(loser_cells), TableRow::new(letters)])
}

/// Candidates that harmonically bound the loser: under any ranking, one of them beats it. `None` if it could win.
fn bounders(results: &TableauxResults, placed: PlacedTableau, winner: RowId, loser: RowId) -> Option<Vec<RowId>> {
    let mut rivals = Vec::new();
    let mut pairs = Vec::new();
    for rival in placed.scored.rivals().chain([winner]) {
        let pair = placed.scored.pair(loser, rival);
        if !pair.is_tie() {
            rivals.push(rival);
            pairs.push(pair);
        }
    }
    let positions = bounding(&pairs.iter().collect_vec(), &results.tableaux.cancellation)?;
    Some(positions.into_iter().map(|position| rivals[position]).collect())
}
