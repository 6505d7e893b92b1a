//! The action that makes the candidate at the cursor the winner of its tableau, by moving the ☞ to it.

use super::fix::fix;
use crate::analysis::ranking::shown;
use crate::analysis::{Analysis, Fix};
use crate::ide::suggestions::insert_marker;
use crate::syntax::model::printed::{RowSign, Sign};
use crate::syntax::{TextEdit, TextRange, TextSize, file_order};

/// `None` if the cursor is on no candidate, or on one that already has the only ☞.
pub fn mark_winner(analysis: &Analysis, cursor: TextSize) -> Option<Fix> {
    let placed = analysis.tableaux()?.tableaux_in(TextRange::empty(cursor)).last()?;
    if !placed.tableau.has_counts() {
        return None;
    }
    let rows = &placed.tableau.rows;
    let winner = rows.position(|row| (row.line + placed.block_start).contains_inclusive(cursor))?;

    let mut edits = Vec::new();
    for (row, candidate) in rows.iter_enumerated() {
        let is_winner = row == winner;
        // Any other ☞ would take over from a ☹, and a 💣 or a star would contradict the new winner.
        let is_in_the_way = |sign: &&RowSign| match sign.sign {
            Sign::Hand | Sign::Frown => !is_winner || candidate.marker.is_none(),
            Sign::Bomb | Sign::Star => is_winner && candidate.marker.is_none(),
            Sign::Flower | Sign::Unknown => false,
        };
        if is_winner || rows[winner].marker.is_none() || candidate.marker.is_some() {
            let signs = candidate.signs().iter().filter(is_in_the_way);
            edits.extend(signs.map(|sign| TextEdit::new(sign.span + placed.block_start, " ")));
        }
        if is_winner {
            edits.extend(insert_marker(analysis, placed, row));
        }
    }
    edits.sort_by_key(|edit| file_order(edit.span));
    if edits.is_empty() {
        return None;
    }
    Some(fix(format!("Mark {} as the winner", shown(placed.form(winner))), edits))
}
