//! The action that makes the candidate at the cursor the winner of its tableau, by moving the ☞ to it.

use super::fix::fix;
use crate::analysis::ranking::shown;
use crate::analysis::{Analysis, Fix};
use crate::ide::suggestions::insert_marker;
use crate::syntax::{TextEdit, TextRange, TextSize};

/// `None` if the cursor is on no candidate, or on one that already has the only ☞.
pub fn mark_winner(analysis: &Analysis, cursor: TextSize) -> Option<Fix> {
    let placed = analysis.tableaux()?.tableaux_in(TextRange::empty(cursor)).last()?;
    if placed.tableau.is_comparative {
        return None;
    }
    let rows = &placed.tableau.rows;
    let winner = rows.position(|row| (row.line + placed.block_start).contains_inclusive(cursor))?;

    let mut edits = Vec::new();
    for (row, candidate) in rows.iter_enumerated() {
        if row == winner {
            edits.extend(insert_marker(analysis, placed, row));
        } else if let Some(marker) = candidate.marker {
            edits.push(TextEdit::new(marker + placed.block_start, " "));
        }
    }
    if edits.is_empty() {
        return None;
    }
    Some(fix(format!("Mark {} as the winner", shown(placed.form(winner))), edits))
}
