//! A tableau that illustrates its author's own grammar, such as one with weights or a ☹, or that has only W and L.
//!
//! The derived ranking has nothing to add to it, so its columns stay in their order and its marks as they are typed.

use itertools::Itertools;

use super::marks::CellMark;
use crate::analysis::tableaux::PlacedTableau;
use crate::ot::{ConstraintId, RowId};
use crate::render::table::{Align, Border, TableColumn};

/// The columns after the candidate's.
pub struct PrintedColumns<'a> {
    placed: PlacedTableau<'a>,
    /// The tableau's own, and then any others that mark its candidates.
    pub constraints: Vec<ConstraintId>,
}

impl<'a> PrintedColumns<'a> {
    pub fn new(placed: PlacedTableau<'a>) -> Self {
        let marking = placed.scored.marks.rows().flatten().map(|mark| mark.constraint).sorted();
        let constraints = placed.columns.ids.iter().flatten().copied().chain(marking).unique().collect();
        Self { placed, constraints }
    }

    pub fn titles(&self, name: impl Fn(ConstraintId) -> String) -> Vec<String> {
        let scores = self.placed.block.columns.scores.iter().map(|column| column.name.to_string());
        self.constraints.iter().copied().map(name).chain(scores).collect()
    }

    pub(super) fn table_columns(&self, name: impl Fn(ConstraintId) -> String) -> Vec<TableColumn> {
        let mut columns = Vec::new();
        for (position, title) in self.titles(name).into_iter().enumerate() {
            let starts_group = position == 0 || position == self.constraints.len();
            let border = if starts_group { Border::Double } else { Border::Solid };
            columns.push(TableColumn { title, border, align: Align::Center });
        }
        columns
    }

    /// The cells of the row of weights, if there is one.
    pub fn weights(&self) -> Option<Vec<String>> {
        let weights = self.placed.tableau.weights.as_ref()?;
        let weight = |&constraint| weights.cells.get(self.placed.columns.column_of(constraint)?)?.as_ref();
        let texts = self.constraints.iter().map(weight).map(|weight| weight.map_or("", |weight| &weight.text.text));
        let scores = self.placed.block.columns.scores.iter().map(|_| "");
        Some(texts.chain(scores).map(str::to_owned).collect())
    }

    pub fn cells(&self, row: RowId) -> Vec<String> {
        let mut cells = self.constraints.iter().map(|&id| CellMark::new(self.placed, row, id).as_typed()).collect_vec();
        let printed = self.placed.tableau.rows[row].printed.as_ref();
        for column in &self.placed.block.columns.scores {
            let score = printed.and_then(|printed| printed.score(column));
            cells.push(score.map_or_else(String::new, |score| score.text.to_string()));
        }
        cells
    }
}
