//! Takes the filled cells out of a sheet of a workbook, and lays them out as tab-separated text.

use std::borrow::Cow;
use std::io::Cursor;
use std::iter::repeat_n;

use calamine::{Cell, Data, DataRef, DataType, Reader, Sheets, XlsxError};

use super::messages::too_much_text;
use crate::foundation::limits;

/// A cell that holds something. A string that many cells share is borrowed.
pub(super) struct SheetEntry<'a> {
    row: usize,
    column: usize,
    text: Cow<'a, str>,
}

/// The filled cells of a sheet, but no more than `most`.
///
/// Where calamine can, it hands them over one by one, since its grid of a whole sheet has room for every empty cell
/// and a copy of every shared string.
pub(super) fn filled_cells<'a>(
    workbook: &'a mut Sheets<Cursor<&[u8]>>,
    sheet: &str,
    most: usize,
) -> Result<Vec<SheetEntry<'a>>, calamine::Error> {
    match workbook {
        Sheets::Xlsx(workbook) => match workbook.worksheet_cells_reader(sheet) {
            Ok(mut reader) => from_stream(|| Ok(reader.next_cell()?), most),
            // A chart can be a sheet of its own.
            Err(XlsxError::NotAWorksheet(_)) => Ok(Vec::new()),
            Err(error) => Err(error.into()),
        },
        Sheets::Xlsb(workbook) => {
            let mut reader = workbook.worksheet_cells_reader(sheet)?;
            from_stream(|| Ok(reader.next_cell()?), most)
        }
        _ => Ok(from_grid(&workbook.worksheet_range(sheet)?, most)),
    }
}

fn from_stream<'a>(
    mut next_cell: impl FnMut() -> Result<Option<Cell<DataRef<'a>>>, calamine::Error>,
    most: usize,
) -> Result<Vec<SheetEntry<'a>>, calamine::Error> {
    let mut cells = Vec::new();
    while cells.len() < most
        && let Some(cell) = next_cell()?
    {
        let text = match cell.get_value() {
            value if value.is_empty() => continue,
            &DataRef::SharedString(text) => Cow::Borrowed(text),
            value => Cow::Owned(Data::from(value.clone()).to_string()),
        };
        let (row, column) = cell.get_position();
        cells.push(SheetEntry { row: row as usize, column: column as usize, text });
    }
    Ok(cells)
}

fn from_grid(grid: &calamine::Range<Data>, most: usize) -> Vec<SheetEntry<'static>> {
    // The grid leaves out the empty rows and columns before the first filled ones.
    let (top, left) = grid.start().unwrap_or_default();
    let mut cells = Vec::new();
    for (row, column, value) in grid.used_cells().take(most) {
        let text = Cow::Owned(value.to_string());
        cells.push(SheetEntry { row: top as usize + row, column: left as usize + column, text });
    }
    cells
}

/// Each row ends at its own last cell, so that a stray cell far away does not widen them all.
pub(super) fn tab_separated(mut cells: Vec<SheetEntry>) -> Result<String, String> {
    cells.sort_by_key(|cell| (cell.row, cell.column));
    cells.dedup_by_key(|cell| (cell.row, cell.column));
    if text_length(&cells) > limits::FILE_BYTES {
        return Err(too_much_text());
    }
    let mut text = String::new();
    let mut line = 0;
    for row in cells.chunk_by(|a, b| a.row == b.row) {
        text.extend(repeat_n('\n', row[0].row - line));
        line = row[0].row;
        write_row(&mut text, row);
    }
    text.push('\n');
    Ok(text)
}

/// The bytes that some sorted cells take as text, but for quotes.
fn text_length(cells: &[SheetEntry]) -> usize {
    let contents: usize = cells.iter().map(|cell| cell.text.len()).sum();
    let tabs: usize = cells.chunk_by(|a, b| a.row == b.row).map(|row| row[row.len() - 1].column).sum();
    let line_ends = cells.last().map_or(0, |last| last.row);
    contents + tabs + line_ends
}

fn write_row(text: &mut String, row: &[SheetEntry]) {
    let mut column = 0;
    for cell in row {
        text.extend(repeat_n('\t', cell.column - column));
        column = cell.column;
        let plain = cell.text.replace(['\n', '\r', '\t'], " ");
        // A line with a single cell has no tab to show that a comma in it separates nothing.
        if plain.contains('"') || row.len() == 1 && plain.contains([',', ';', '|']) {
            text.push_str(&format!("\"{}\"", plain.replace('"', "\"\"")));
        } else {
            text.push_str(&plain);
        }
    }
}
