//! The model of a file of tableaux, in any format.
//!
//! A file is a run of [`Block`]s, each starting at a tableau. Spans count from the start of their block, so that an
//! edit replaces its own blocks and leaves the others as they are.

use std::ops::Range;
use std::sync::Arc;

use ropey::Rope;

use super::cells::{Cell, Separator};
use super::declaration::Declaration;
use super::mark::{frequency, mark};
use super::{Edit, Letter, Problem, Slice, Span, Text, code, otsoft, tableau};
use crate::foundation::Matrix;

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
    pub(super) continues_an_input: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Columns {
    pub list: Vec<Column>,
    /// The position of the frequency among a row's cells.
    pub frequency: Option<usize>,
    /// The empty cells before the input, such as Markdown's outer bar makes. Positions count from the input.
    pub margin: usize,
    /// For each position among a row's cells, its column.
    pub(super) by_cell: Vec<Option<u32>>,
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
    pub(super) fn new(list: Vec<Column>, frequency: Option<usize>) -> Self {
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

/// How the blocks of a file are read.
#[derive(Clone, Debug, PartialEq)]
pub enum Dialect {
    Native,
    Otsoft(otsoft::Layout),
    /// A format that is only ever read whole.
    Whole,
}

impl Dialect {
    pub fn read_native(text: &str) -> (Dialect, Vec<Block>) {
        (Dialect::Native, tableau::blocks(text))
    }

    pub fn read_otsoft(text: &str) -> (Dialect, Vec<Block>) {
        otsoft::read(text)
    }

    pub fn separator(&self) -> Option<Separator> {
        match self {
            Dialect::Native => Some(Separator::Native),
            Dialect::Otsoft(layout) => Some(layout.separator),
            Dialect::Whole => None,
        }
    }

    /// The span of a row's mark in some column, or the end of its line and how many separators it lacks.
    pub fn cell_span(&self, line: Slice, columns: &Columns, column: usize) -> (Span, usize) {
        let cells = match self {
            Dialect::Native => tableau::row_cells(line, columns),
            _ => self.separator().map(|separator| separator.cells(line)).unwrap_or_default(),
        };
        let position = columns.list[column].cell;
        cells.get(position).map_or_else(|| (line.span().at_end(), position + 1 - cells.len()), |cell| (cell.span(), 0))
    }

    /// Reads again only the blocks that an edit touches: the old ones to drop, and the new ones.
    /// `None` if its effects reach further. `starts` has the start of each old block.
    pub fn reread<'a>(
        &self,
        text: &Rope,
        edit: Edit,
        starts: &[u32],
        old: impl Fn(usize) -> &'a Block,
    ) -> Option<(Range<usize>, Vec<Block>)> {
        let containing = |offset: usize| starts.partition_point(|&start| start as usize <= offset).saturating_sub(1);
        // An edit to a block's first line can join it to the block before. The first line of the block after
        // the edit is read too, and shows that reading is back in step.
        let first = containing(edit.start);
        let first = if text.byte_to_line(starts[first] as usize) + 1 >= text.byte_to_line(edit.start) {
            first.saturating_sub(1)
        } else {
            first
        };
        let next = containing(edit.old_end) + 1;
        let resumes_at = starts.get(next).map(|&start| edit.moved(start) as usize);
        let end = resumes_at.map_or(text.len_bytes(), |start| text.line_to_byte(text.byte_to_line(start) + 1));
        let start = starts[first] as usize;
        let region = std::borrow::Cow::from(text.byte_slice(start..end));
        let mut blocks = match self {
            Dialect::Native => tableau::blocks(&region),
            Dialect::Otsoft(layout) => layout.reread(text, start, &region)?,
            Dialect::Whole => return None,
        };
        // Every reading starts with a block for what precedes the first tableau, which here must be nothing.
        if first > 0 && blocks.remove(0).len > 0 {
            return None;
        }
        if let Some(resumes_at) = resumes_at
            && blocks.pop().is_none_or(|last| end - last.len as usize != resumes_at || first == 0 && blocks.is_empty())
        {
            return None;
        }
        if let Dialect::Otsoft(layout) = self {
            let kept = (0..first).chain(next..starts.len()).map(old);
            if layout.repeats_inputs
                == blocks
                    .iter()
                    .map(|block| block.continues_an_input)
                    .chain(kept.map(|block| block.continues_an_input))
                    .any(|continues| continues)
            {
                return None;
            }
        }
        Some((first..next, blocks))
    }
}

/// Collects blocks as a reader goes through its text.
pub(super) struct Blocks {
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
