//! The model of a file of tableaux, in any format.
//!
//! A file is a run of [`Block`]s, each starting at a tableau. Spans count from the start of their block, so that an
//! edit replaces its own blocks and leaves the others as they are.

use std::sync::Arc;

use super::declaration::Declaration;
use crate::foundation::Matrix;
use crate::syntax::{Letter, Problem, Span, Text};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Block {
    pub len: u32,
    pub declarations: Vec<Declaration>,
    pub columns: Arc<Columns>,
    /// Where the spans of the columns count from, if their names are written in this block.
    pub header: Option<u32>,
    /// One, or one for each row of a comparative table.
    pub tableaux: Vec<Tableau>,
    pub problems: Vec<Problem>,
    /// Whether a row leaves its input to the row above, which decides how an OTSoft file is read.
    pub(crate) continues_an_input: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Columns {
    pub list: Vec<Column>,
    /// The position of the frequency among a row's cells.
    pub frequency: Option<usize>,
    /// The empty cells before the input, such as Markdown's outer bar makes. Positions count from the input.
    pub margin: usize,
    /// For each position among a row's cells, its column.
    pub(crate) by_cell: Vec<Option<u32>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Column {
    pub name: Text,
    /// The long name, where `name` is an abbreviation.
    pub full_name: Option<Text>,
    pub cell: usize,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tableau {
    /// The line on which the input is written, and the cell.
    pub line: Span,
    pub head: Span,
    pub input: Text,
    pub gloss: Option<Box<str>>,
    pub tags: Vec<Text>,
    pub rows: Vec<Row>,
    /// The typed marks of each row, by column.
    pub marks: Arc<Matrix>,
    /// A row of a comparative table: a winner and a loser on one line, with one mark for each L and W.
    pub is_comparative: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Row {
    pub line: Span,
    pub form: Text,
    /// The ☞.
    pub marker: Option<Span>,
    pub frequency: Option<f64>,
    pub marks: Marks,
    /// The letters typed after marks: column, letter and cell.
    pub letters: Box<[(u32, Letter, Span)]>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Marks {
    #[default]
    Typed,
    /// The row has no cells, and asks for its marks to be counted.
    Counted,
    /// Some cell could not be read, so the row takes no part.
    Unreadable,
}

impl Columns {
    pub(crate) fn new(list: Vec<Column>, frequency: Option<usize>) -> Self {
        let mut by_cell = vec![None; list.last().map_or(0, |column| column.cell + 1)];
        (0..).zip(&list).for_each(|(index, column)| by_cell[column.cell] = Some(index));
        Self { list, frequency, margin: 0, by_cell }
    }

    /// The cells of a full row, from the candidate on.
    pub fn width(&self) -> usize {
        self.by_cell.len().max(self.frequency.unwrap_or(0) + 1)
    }
}

impl Tableau {
    /// The candidates that are marked or have a frequency.
    pub fn attested(&self) -> impl Iterator<Item = usize> + '_ {
        let is_attested = |row: &Row| row.frequency.is_some_and(|frequency| frequency > 0.0) || row.marker.is_some();
        (0..self.rows.len()).filter(move |&index| is_attested(&self.rows[index]))
    }

    /// The most frequent of the marked candidates, or of all if none is marked. A tie goes to the first.
    pub fn winner(&self) -> Option<usize> {
        let standing = |index: usize| (self.rows[index].marker.is_some(), self.rows[index].frequency.unwrap_or(0.0));
        self.attested().reduce(|best, index| if standing(index) > standing(best) { index } else { best })
    }

    /// The count of each row: as typed, or 1 for each ☞ in a tableau without frequencies.
    pub fn frequencies(&self) -> Vec<f64> {
        let has_counts = self.rows.iter().any(|row| row.frequency.is_some_and(|frequency| frequency > 0.0));
        self.rows
            .iter()
            .map(|row| if has_counts { row.frequency.unwrap_or(0.0) } else { f64::from(row.marker.is_some()) })
            .collect()
    }

    /// A row's text, from its candidate to the end of its line.
    pub fn row_span(&self, row: usize) -> Span {
        let Row { form, line, .. } = &self.rows[row];
        if self.is_comparative { self.head.to(*line) } else { form.span.to(*line) }
    }

    pub fn span(&self) -> Span {
        self.line.to(self.rows.last().map_or(self.line, |row| row.line))
    }
}
