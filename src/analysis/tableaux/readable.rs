//! A tableau without the rows that could not be read or counted, for the algorithms that take a whole table of marks.

use std::borrow::Cow;

use super::placed::PlacedTableau;
use crate::foundation::IndexVec;
use crate::ot::{MarkTable, RowId};

/// The rows that take part. They are numbered afresh, so that there are no gaps.
pub struct ReadableRows<'a> {
    /// For each row of `marks`, its row in the tableau.
    pub rows: IndexVec<RowId, RowId>,
    pub marks: Cow<'a, MarkTable>,
}

impl<'a> PlacedTableau<'a> {
    pub fn readable(&self) -> ReadableRows<'a> {
        let all_marks: &MarkTable = &self.scored.marks;
        let rows: IndexVec<RowId, RowId> = self.scored.readable_rows().collect();
        if rows.len() == all_marks.len() {
            return ReadableRows { rows, marks: Cow::Borrowed(all_marks) };
        }
        let mut marks = MarkTable::default();
        for &row in &rows {
            marks.push_row(all_marks.row(row).iter().copied());
        }
        ReadableRows { rows, marks: Cow::Owned(marks) }
    }
}
