//! Writes the text of one cell of a printed tableau: the mark as it was typed, with `!`, W or L where they belong.

use crate::analysis::tableaux::PlacedTableau;
use crate::ot::{ConstraintId, RowId};
use crate::syntax::Letter;

/// A candidate's mark on one constraint.
pub struct CellMark<'a> {
    count: i32,
    /// What was typed, where that is more than the count says.
    spelt: Option<&'a str>,
    has_letter: bool,
    /// The count in the tableau's own style.
    plain: String,
}

impl<'a> CellMark<'a> {
    pub fn new(placed: PlacedTableau<'a>, row: RowId, constraint: ConstraintId) -> Self {
        let candidate = &placed.tableau.rows[row];
        let column = placed.columns.column_of(constraint);
        let count = placed.scored.marks.count(row, constraint);
        Self {
            count,
            spelt: column.and_then(|column| candidate.printed.as_ref()?.mark(column)),
            has_letter: column.is_some_and(|column| candidate.letter(column).is_some()),
            plain: placed.cell_text(row, constraint),
        }
    }

    pub fn as_typed(&self) -> String {
        self.spelt.map_or_else(|| self.plain.clone(), str::to_owned)
    }

    /// For a cell that does not put its candidate out.
    pub(super) fn harmless(&self) -> String {
        self.as_typed().replace("(!)", "").replace('!', "")
    }

    /// Such as `** W`, or `L` where only the winner has marks.
    pub(super) fn lettered(&self, winning_count: i32) -> String {
        if self.has_letter || self.count == winning_count {
            return self.harmless();
        }
        format!("{} {}", self.harmless(), Letter::of(winning_count, self.count).name()).trim_start().to_owned()
    }

    /// With `!` after the first violation that the winner lacks: `**!*` against one star. After a number, it goes last.
    pub(super) fn fatal(&self, winning_count: i32) -> String {
        let mut text = self.as_typed();
        if self.has_letter || text.contains('!') {
            return text;
        }
        let units = text.char_indices().filter(|&(_, unit)| unit == '*' || unit.is_alphabetic());
        let mut ends = units.map(|(at, unit)| at + unit.len_utf8());
        // A segment may take several characters, and then it is not clear where one ends.
        let is_simple = text.chars().all(|unit| unit.is_ascii() || unit.is_alphabetic())
            && i32::try_from(ends.clone().count()) == Ok(self.count);
        let shared = usize::try_from(winning_count).unwrap_or(0);
        let position = ends.nth(shared).filter(|_| is_simple).unwrap_or(text.len());
        text.insert(position, '!');
        text
    }

    pub(super) fn is_worse_than(&self, winning_count: i32) -> bool {
        self.count > winning_count
    }
}
