//! Builds the blocks of a file of tableaux, for the readers that go through it row by row.

use std::sync::Arc;

use super::tableaux::{Block, Marks, Row, Tableau};
use crate::foundation::Matrix;
use crate::syntax::text::cells::Cell;
use crate::syntax::text::mark::{frequency, mark};
use crate::syntax::{Problem, Slice, code};

/// Collects blocks as a reader goes through its text.
pub(crate) struct Blocks {
    done: Vec<Block>,
    pub open: Block,
    /// Where the open block starts.
    pub start: usize,
    pub marks: Matrix,
}

impl Blocks {
    pub fn new() -> Self {
        Self { done: Vec::new(), open: Block::default(), start: 0, marks: Matrix::default() }
    }

    /// The line, with its place counted from the start of the open block.
    pub fn local<'a>(&self, line: Slice<'a>) -> Slice<'a> {
        Slice::new(line.text, line.start - self.start)
    }

    pub fn start_block(&mut self, at: usize) {
        let mut block = std::mem::take(&mut self.open);
        block.len = (at - self.start) as u32;
        if let Some(tableau) = block.tableaux.last_mut().filter(|tableau| !tableau.is_comparative) {
            tableau.marks = Arc::new(self.marks.take());
            tableau.rows.shrink_to_fit();
        }
        self.done.push(block);
        self.start = at;
    }

    /// Starts the one tableau of the open block, with room for as many rows as the last had.
    pub fn open_tableau(&mut self, tableau: Tableau) {
        let rows = self.done.last().and_then(|block| block.tableaux.last()).map_or(0, |last| last.rows.len());
        self.open.tableaux = vec![Tableau { rows: Vec::with_capacity(rows), ..tableau }];
    }

    pub fn finish(mut self, end: usize) -> Vec<Block> {
        self.start_block(end);
        self.done
    }

    /// Reads the marks and frequency of a row of the open tableau, from its filled cells after the candidate.
    pub fn add_row(&mut self, mut row: Row, cells: &[(usize, Cell)]) {
        let Block { columns, problems, tableaux, .. } = &mut self.open;
        let (known, mut letters) = (problems.len(), Vec::new());
        self.marks.push_row(cells.iter().filter_map(|(position, cell)| {
            let read = match columns.by_cell.get(*position).copied().flatten() {
                Some(column) => mark(cell).map(|(count, letter)| {
                    letters.extend(letter.map(|letter| (column, letter, cell.span())));
                    Some((column, count))
                }),
                None if columns.frequency == Some(*position) => frequency(cell).map(|frequency| {
                    row.frequency = Some(frequency);
                    None
                }),
                None => Err(Problem::syntax(
                    cell.span(),
                    format!("{} stands in a column that has no name in the header.", code(cell.raw.text)),
                )),
            };
            read.unwrap_or_else(|problem| {
                problems.push(problem);
                None
            })
        }));
        row.letters = letters.into();
        if problems.len() > known {
            row.marks = Marks::Unreadable;
        }
        tableaux.last_mut().expect("a tableau is open").rows.push(row);
    }
}
