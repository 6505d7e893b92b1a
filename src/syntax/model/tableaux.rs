//! The model of a file of tableaux, in any format.
//!
//! A file is a run of [`Block`]s, each starting at a tableau. Spans count from the start of their block, so that an
//! edit replaces its own blocks and leaves the others as they are.

use std::sync::Arc;

use super::column::ColumnId;
use super::declaration::Declaration;
use crate::foundation::IndexVec;
use crate::ot::{MarkTable, RowId};
use crate::syntax::{Letter, Problem, Text, TextRange, TextSize, span_between};

/// A tableau and whatever follows it up to the next. The first block of a file has what precedes the first tableau.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Block {
    pub len: TextSize,
    pub declarations: Vec<Declaration>,
    /// Blocks with the same header share these.
    pub columns: Arc<TableauColumns>,
    /// Where the spans of the columns count from, if their names are written in this block.
    pub header: Option<TextSize>,
    /// One, or one for each row of a comparative table. A Praat file is a single block with all its tableaux.
    pub tableaux: Vec<Tableau>,
    pub problems: Vec<Problem>,
    /// Whether a row leaves its input to the row above, which decides how an OTSoft file is read.
    pub(crate) continues_an_input: bool,
}

/// What a header says about the fields of the rows below it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TableauColumns {
    /// From left to right.
    pub list: IndexVec<ColumnId, ConstraintColumn>,
    /// The position of the frequency among a row's fields.
    pub frequency: Option<usize>,
    /// The empty fields before the input, such as Markdown's outer bar makes. Positions count from the input.
    pub margin: usize,
    by_position: Vec<Option<ColumnId>>,
}

/// The column in which one constraint's marks are typed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ConstraintColumn {
    pub name: Text,
    /// The long name, where `name` is an abbreviation.
    pub full_name: Option<Text>,
    /// Among a row's fields.
    pub position: usize,
}

/// An input and its candidates.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tableau {
    /// The line on which the input is written.
    pub line: TextRange,
    /// The field in which it is written, with its gloss and tags.
    pub head: TextRange,
    pub input: Text,
    pub gloss: Option<Box<str>>,
    /// The `@tags`, without their `@`.
    pub tags: Vec<Text>,
    pub rows: IndexVec<RowId, CandidateRow>,
    /// The marks as they are typed.
    pub marks: Arc<MarkTable<ColumnId>>,
    /// A row of a comparative table: a winner and a loser on one line, with one mark for each L and W.
    pub is_comparative: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct CandidateRow {
    pub line: TextRange,
    pub form: Text,
    /// The ☞.
    pub marker: Option<TextRange>,
    pub frequency: Option<f64>,
    pub marks: MarkSource,
    pub letters: Box<[TypedLetter]>,
}

/// Where a candidate's marks come from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MarkSource {
    #[default]
    Typed,
    /// The row has only its form, and asks for its marks to be counted from the constraints' definitions.
    Counted,
    /// Some field could not be read, so the row takes no part.
    Unreadable,
}

/// A letter that is typed after a mark, as in `*! W`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TypedLetter {
    pub column: ColumnId,
    pub letter: Letter,
    /// Of the whole field.
    pub span: TextRange,
}

impl TableauColumns {
    pub(crate) fn new(list: IndexVec<ColumnId, ConstraintColumn>, frequency: Option<usize>, margin: usize) -> Self {
        let mut by_position = vec![None; list.last().map_or(0, |column| column.position + 1)];
        for (id, column) in list.iter_enumerated() {
            by_position[column.position] = Some(id);
        }
        Self { list, frequency, margin, by_position }
    }

    /// The constraint's column at a position among a row's fields.
    pub(crate) fn at(&self, position: usize) -> Option<ColumnId> {
        *self.by_position.get(position)?
    }

    /// The number of fields in a full row, from the candidate on.
    pub fn width(&self) -> usize {
        self.by_position.len().max(self.frequency.unwrap_or(0) + 1)
    }
}

impl CandidateRow {
    fn has_tokens(&self) -> bool {
        self.frequency.is_some_and(|frequency| frequency > 0.0)
    }
}

impl Tableau {
    /// The candidates that have a ☞ or a frequency above zero.
    pub fn attested(&self) -> impl Iterator<Item = RowId> + '_ {
        self.rows.iter_enumerated().filter(|(_, row)| row.has_tokens() || row.marker.is_some()).map(|(id, _)| id)
    }

    /// The most frequent of the candidates with a ☞, or of all if none has one. A tie goes to the first.
    pub fn winner(&self) -> Option<RowId> {
        let standing = |row: RowId| (self.rows[row].marker.is_some(), self.rows[row].frequency.unwrap_or(0.0));
        self.attested().reduce(|best, row| if standing(row) > standing(best) { row } else { best })
    }

    /// The count of each row: as typed, or 1 for each ☞ in a tableau without frequencies.
    pub fn frequencies(&self) -> IndexVec<RowId, f64> {
        if self.rows.iter().any(CandidateRow::has_tokens) {
            self.rows.iter().map(|row| row.frequency.unwrap_or(0.0)).collect()
        } else {
            self.rows.iter().map(|row| f64::from(row.marker.is_some())).collect()
        }
    }

    /// A row's text, from its candidate to the end of its line.
    pub fn row_span(&self, row: RowId) -> TextRange {
        let row = &self.rows[row];
        let first = if self.is_comparative { self.head } else { row.form.span };
        span_between(first, row.line)
    }

    /// From the input's line to the last candidate's.
    pub fn span(&self) -> TextRange {
        span_between(self.line, self.rows.last().map_or(self.line, |row| row.line))
    }
}
