//! OTSoft's tables, and the dialects of maxent.ot and OT-Help.

use std::sync::Arc;

use itertools::Itertools;
use rayon::prelude::*;
use ropey::Rope;

use crate::foundation::THREAD_BYTES;
use crate::syntax::model::builder::Blocks;
use crate::syntax::model::tableaux::{Block, Column, Columns, Row, Tableau};
use crate::syntax::text::cells::{Cell, Separator, header_record};
use crate::syntax::text::mark::{frequency, mark};
use crate::syntax::{Problem, Slice, Span, Text};

/// What the top of a file says about the rest.
#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    pub(crate) separator: Separator,
    /// The columns without their names, so that the rows outlast a change to one.
    columns: Arc<Columns>,
    /// The cell with the candidate's full form, and a cell that is no constraint.
    hidden: Option<usize>,
    ignored: Option<usize>,
    /// Every row names its input, so that only a change of input starts a tableau.
    pub(crate) repeats_inputs: bool,
}

/// The named columns, and where the rows start.
struct Header {
    columns: Arc<Columns>,
    end: usize,
}

/// The lines that are enough to find the layout.
const TOP: usize = 300;

pub(crate) fn read(text: &str) -> (Option<Layout>, Vec<Block>) {
    let top = Slice::new(text, 0).lines().nth(TOP).map_or(text, |line| &text[..line.start]);
    let (mut layout, header) = match Layout::new(top) {
        Ok(found) => found,
        Err(problem) => {
            return (
                None,
                vec![Block { len: text.len() as u32, problems: problem.into_iter().collect(), ..Block::default() }],
            );
        }
    };
    let mut cells = Vec::new();
    layout.repeats_inputs = !layout.rows(text, header.end).any(|line| {
        layout.separator.filled(line, &mut cells);
        cells.first().is_some_and(|first| first.0 > 0)
    });
    let blocks = if text.len() < THREAD_BYTES {
        layout.blocks(text, Some(&header))
    } else {
        layout.blocks_in_parallel(text, &header)
    };
    (Some(layout), blocks)
}

fn is_data(cells: &[Cell]) -> bool {
    let mut numbers = cells.iter().skip(2).filter(|cell| !cell.is_empty());
    let has_form = cells.iter().take(2).any(|cell| !cell.is_empty());
    has_form
        && (numbers.clone().next().is_none()
            || numbers.any(|cell| mark(cell).is_ok_and(|mark| mark.1.is_none()) || frequency(cell).is_ok()))
}

/// Whether a line that starts with this text starts OT-Help's options.
pub fn ends_tableaux(text: &str) -> bool {
    text.trim_start_matches([' ', '"']).get(..17).is_some_and(|start| start.eq_ignore_ascii_case("[end of tableaux]"))
}

impl Layout {
    /// An empty file has no layout and no problem.
    fn new(top: &str) -> Result<(Self, Header), Option<Problem>> {
        let (whole, separator) = (Slice::new(top, 0), Separator::detect(top));
        let record_after = |offset: usize| {
            let line =
                whole.from(offset).lines().find(|&line| separator.cells(line).iter().any(|cell| !cell.is_empty()))?;
            let record = header_record(whole, line, separator);
            Some((record, separator.cells(record), record.span().end as usize))
        };
        let first = record_after(0).ok_or(None)?;
        // A title has nothing from the fourth column on.
        let mut records = std::iter::successors(Some(first.clone()), |previous| record_after(previous.2));
        let header = records.find(|(_, cells, _)| cells.iter().skip(3).any(|cell| !cell.is_empty()));
        let is_number = |cell: &Cell| frequency(cell).is_ok();
        let Some((_, names, end)) =
            header.filter(|(_, cells, _)| !cells.get(2).is_some_and(is_number) || cells[1].is_empty())
        else {
            let message = "The first row must name the constraints, from the fourth column on. The first three columns are for the input, the candidate and its frequency.";
            return Err(Some(Problem::syntax(first.0.trim().span(), message)));
        };
        let second = record_after(end).filter(|(_, cells, _)| {
            let is_named = |cell: &Cell| !cell.is_empty() && mark(cell).is_err();
            !is_data(cells)
                && (cells.iter().take(2).all(Cell::is_empty)
                    || cells.iter().skip(3).filter(|cell| !cell.is_empty()).all(is_named))
        });
        let labelled = |label: &str| names.iter().position(|cell| cell.lowercase() == label);
        let (hidden, ignored) = (labelled("hidden").filter(|&cell| cell == 2), labelled("tab.prob"));
        let frequency = 2 + usize::from(hidden.is_some());
        let width = names.len().max(second.as_ref().map_or(0, |second| second.1.len()));
        let column = |cell: usize| {
            let text = |cells: &[Cell]| cells.get(cell).filter(|cell| !cell.is_empty()).map(Cell::to_text);
            let (full_name, short) = (text(&names), second.as_ref().and_then(|second| text(&second.1)));
            Some(Column {
                name: short.clone().or(full_name.clone())?,
                full_name: full_name.filter(|_| short.is_some()),
                cell,
            })
        };
        let list = (frequency + 1..width).filter(|&cell| Some(cell) != ignored).filter_map(column).collect_vec();
        let unnamed =
            list.iter().map(|own| Column { name: Text::default(), full_name: None, cell: own.cell }).collect();
        let [columns, named] = [unnamed, list].map(|list| Arc::new(Columns::new(list, Some(frequency))));
        let header = Header { columns: named, end: second.map_or(end, |second| second.2) };
        Ok((Self { separator, columns, hidden, ignored, repeats_inputs: false }, header))
    }

    /// The blocks of a region that starts at `start`, if an edit has left the layout as it was.
    pub(crate) fn reread(&self, text: &Rope, start: usize, region: &str) -> Option<Vec<Block>> {
        let top_end = text.line_to_byte(TOP.min(text.len_lines()));
        if start >= top_end {
            return Some(self.blocks(region, None));
        }
        let (layout, header) = Layout::new(&text.byte_slice(..top_end).to_string()).ok()?;
        let is_header_in_place = header.end <= if start == 0 { region.len() } else { start };
        let is_same = *self == (Layout { repeats_inputs: self.repeats_inputs, ..layout });
        (is_same && is_header_in_place).then(|| self.blocks(region, (start == 0).then_some(&header)))
    }

    /// The lines from `start` up to OT-Help's options.
    fn rows<'a>(&self, text: &'a str, start: usize) -> impl Iterator<Item = Slice<'a>> + use<'a> {
        Slice::new(text, 0).from(start).lines().take_while(|line| !ends_tableaux(line.text))
    }

    /// Cuts the text where a tableau starts, and reads the pieces side by side.
    fn blocks_in_parallel(&self, text: &str, header: &Header) -> Vec<Block> {
        let mut cuts = vec![0];
        for line in self.rows(text, header.end).filter(|_| !self.repeats_inputs) {
            if line.start > cuts[cuts.len() - 1].max(header.end) + THREAD_BYTES / 4
                && !self.separator.cells(line)[0].is_empty()
            {
                cuts.push(line.start);
            }
        }
        let pieces = cuts.into_iter().chain([text.len()]).tuple_windows().collect_vec();
        // Every reading starts with a block for what precedes its first tableau, which only the first piece has.
        let read = |(start, end): (usize, usize)| {
            self.blocks(&text[start..end], (start == 0).then_some(header)).into_iter().skip(usize::from(start > 0))
        };
        pieces.into_par_iter().flat_map_iter(read).collect()
    }

    /// `header` is there if the text starts with it.
    fn blocks(&self, text: &str, header: Option<&Header>) -> Vec<Block> {
        let mut blocks = Blocks::new();
        if let Some(header) = header {
            (blocks.open.columns, blocks.open.header) = (header.columns.clone(), Some(0));
        }
        let mut cells = Vec::new();
        for line in self.rows(text, header.map_or(0, |header| header.end)) {
            self.separator.filled(blocks.local(line), &mut cells);
            let input = cells.first().filter(|first| first.0 == 0).map(|first| first.1.to_text());
            let is_open = |input: &str| {
                self.repeats_inputs && blocks.open.tableaux.last().is_some_and(|open| *open.input.text == *input)
            };
            match input {
                Some(input) if !is_open(&input.text) => {
                    blocks.start_block(line.start);
                    self.separator.filled(blocks.local(line), &mut cells);
                    blocks.open.columns = self.columns.clone();
                    let (line, input) = (Span::new(0, line.text.len()), cells[0].1.to_text());
                    blocks.open_tableau(Tableau { line, head: input.span, input, ..Tableau::default() });
                }
                None if !cells.is_empty() => blocks.open.continues_an_input = true,
                _ => {}
            }
            let local = blocks.local(line);
            if cells.iter().all(|cell| cell.0 == 0) {
                continue;
            } else if blocks.open.tableaux.is_empty() {
                blocks.open.problems.push(Problem::syntax(
                    local.trim().span(),
                    "This candidate has no input. Put one in the first column.",
                ));
                continue;
            }
            let filled =
                |position: usize| cells.iter().take(3).find(|cell| cell.0 == position).map(|cell| cell.1.to_text());
            let form = self.hidden.and_then(filled).or_else(|| filled(1));
            let form = form.unwrap_or_else(|| Text::new("", local.span().at_start()));
            if self.ignored.is_some() {
                cells.retain(|cell| Some(cell.0) != self.ignored);
            }
            let numbers = cells.partition_point(|cell| Some(cell.0) < self.columns.frequency);
            blocks.add_row(Row { line: local.span(), form, ..Row::default() }, &cells[numbers..]);
        }
        blocks.finish(text.len())
    }
}
