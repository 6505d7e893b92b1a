//! Takes the filled cells out of a sheet of a workbook.

use std::borrow::Cow;
use std::io::Cursor;

use calamine::{Cell, Data, DataRef, Reader, Sheets, XlsxError};

use super::values::cell_text;
use crate::syntax::text::spoilt::UNCALCULATED;

pub(super) type Workbook<'a> = Sheets<Cursor<&'a [u8]>>;

/// A cell that holds something. A string that many cells share is borrowed.
pub(super) struct SheetEntry<'a> {
    pub row: usize,
    pub column: usize,
    pub text: Cow<'a, str>,
    pub truth_value: Option<bool>,
}

/// The filled cells of a sheet in reading order, but no more than `most`.
///
/// Where calamine can, it hands them over one by one, since its grid of a whole sheet has room for every empty cell
/// and a copy of every shared string.
pub(super) fn filled_cells<'a>(
    workbook: &'a mut Workbook,
    sheet: &str,
    most: usize,
) -> Result<Vec<SheetEntry<'a>>, calamine::Error> {
    let mut cells = match workbook {
        Sheets::Xlsx(workbook) => match workbook.worksheet_cells_reader(sheet) {
            Ok(mut reader) => {
                let next_cell = || {
                    let Some(cell) = reader.next_cell_with_formula_metadata()? else { return Ok(None) };
                    // A script that writes a formula does not work out its result.
                    let is_uncalculated = cell.formula.is_some() && cell.value == DataRef::Empty;
                    let value = if is_uncalculated { DataRef::SharedString(UNCALCULATED) } else { cell.value };
                    Ok(Some(Cell::new(cell.pos, value)))
                };
                from_stream(next_cell, most)?
            }
            // A chart can be a sheet of its own.
            Err(XlsxError::NotAWorksheet(_)) => Vec::new(),
            Err(error) => return Err(error.into()),
        },
        Sheets::Xlsb(workbook) => {
            let mut reader = workbook.worksheet_cells_reader(sheet)?;
            from_stream(|| Ok(reader.next_cell()?), most)?
        }
        _ => from_grid(&workbook.worksheet_range(sheet)?, most),
    };
    put_in_order(&mut cells);
    Ok(cells)
}

/// Of several cells in one place, the first stays.
pub(super) fn put_in_order(cells: &mut Vec<SheetEntry>) {
    cells.sort_by_key(|cell| (cell.row, cell.column));
    cells.dedup_by_key(|cell| (cell.row, cell.column));
}

/// The rows of some cells that are in order.
pub(super) fn rows<'c, 'a>(cells: &'c [SheetEntry<'a>]) -> impl Iterator<Item = &'c [SheetEntry<'a>]> {
    cells.chunk_by(|a, b| a.row == b.row)
}

fn from_stream<'a>(
    mut next_cell: impl FnMut() -> Result<Option<Cell<DataRef<'a>>>, calamine::Error>,
    most: usize,
) -> Result<Vec<SheetEntry<'a>>, calamine::Error> {
    let mut cells = Vec::new();
    while cells.len() < most
        && let Some(cell) = next_cell()?
    {
        let (row, column) = cell.get_position();
        let entry = match cell.get_value() {
            &DataRef::SharedString(text) => SheetEntry::new(row as usize, column as usize, text),
            value => SheetEntry::with_value(row as usize, column as usize, &Data::from(value.clone())),
        };
        if entry.is_filled() {
            cells.push(entry);
        }
    }
    Ok(cells)
}

fn from_grid(grid: &calamine::Range<Data>, most: usize) -> Vec<SheetEntry<'static>> {
    // The grid leaves out the empty rows and columns before the first filled ones.
    let (top, left) = grid.start().unwrap_or_default();
    grid.used_cells()
        .map(|(row, column, value)| SheetEntry::with_value(top as usize + row, left as usize + column, value))
        .filter(SheetEntry::is_filled)
        .take(most)
        .collect()
}

impl<'a> SheetEntry<'a> {
    pub fn new(row: usize, column: usize, text: impl Into<Cow<'a, str>>) -> Self {
        Self { row, column, text: text.into(), truth_value: None }
    }

    fn with_value(row: usize, column: usize, value: &Data) -> Self {
        let truth_value = if let Data::Bool(truth) = value { Some(*truth) } else { None };
        Self { truth_value, ..Self::new(row, column, cell_text(value)) }
    }

    /// A formula's result may be an empty string, which looks like an empty cell.
    fn is_filled(&self) -> bool {
        !self.text.trim_start().is_empty()
    }
}
