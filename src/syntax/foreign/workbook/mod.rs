//! Spreadsheet workbooks, as the tab-separated text that the other readers take. Row numbers stay the same.

mod size;

use std::borrow::Cow;
use std::io::Cursor;

use calamine::{Cell, Data, DataRef, DataType, Reader, Sheets};
use itertools::Itertools;

use crate::foundation::limits;

pub const EXTENSIONS: [&str; 5] = ["xlsx", "xlsm", "xlsb", "xls", "ods"];

pub struct Sheet {
    pub text: String,
    pub name: String,
    /// The names of the other sheets that hold anything.
    pub others: Vec<String>,
}

type Workbook<'a> = Sheets<Cursor<&'a [u8]>>;

/// A cell that holds something. A string that many cells share is borrowed.
struct Filled<'a> {
    row: u32,
    column: u32,
    text: Cow<'a, str>,
}

/// The named sheet, or else the first that holds anything.
pub fn read(bytes: &[u8], wanted: Option<&str>) -> Result<Sheet, String> {
    size::check(bytes)?;
    let mut workbook = calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(damaged)?;
    let names = workbook.sheet_names();
    for name in names.iter().filter(|name| wanted.is_none_or(|wanted| wanted.eq_ignore_ascii_case(name))) {
        let cells = filled_cells(&mut workbook, name, usize::MAX).map_err(damaged)?;
        if cells.is_empty() {
            continue;
        }
        let text = tab_separated(cells)?;
        let is_filled = |other: &&String| {
            *other != name && filled_cells(&mut workbook, other, 1).is_ok_and(|cells| !cells.is_empty())
        };
        return Ok(Sheet { text, name: name.clone(), others: names.iter().filter(is_filled).cloned().collect() });
    }
    Err(match wanted {
        Some(wanted) => format!("No sheet named {wanted} holds anything. The sheets are {}.", names.iter().join(", ")),
        None => "This workbook is empty.".to_owned(),
    })
}

fn damaged(error: impl std::fmt::Display) -> String {
    format!("This workbook cannot be read ({error}). Try saving it again.")
}

/// The first cells of a sheet. Where the library can, it hands them over one by one, since its grid of a whole sheet
/// has room for every empty cell and a copy of every shared string.
fn filled_cells<'a>(workbook: &'a mut Workbook, sheet: &str, most: usize) -> Result<Vec<Filled<'a>>, calamine::Error> {
    match workbook {
        Sheets::Xlsx(workbook) => match workbook.worksheet_cells_reader(sheet) {
            Err(calamine::XlsxError::NotAWorksheet(_)) => Ok(Vec::new()),
            reader => {
                let mut reader = reader?;
                take_filled(|| Ok(reader.next_cell()?), most)
            }
        },
        Sheets::Xlsb(workbook) => {
            let mut reader = workbook.worksheet_cells_reader(sheet)?;
            take_filled(|| Ok(reader.next_cell()?), most)
        }
        _ => {
            let grid = workbook.worksheet_range(sheet)?;
            let (top, left) = grid.start().unwrap_or_default();
            let filled = |(row, column, data): (usize, usize, &Data)| Filled {
                row: top + row as u32,
                column: left + column as u32,
                text: data.to_string().into(),
            };
            Ok(grid.used_cells().take(most).map(filled).collect())
        }
    }
}

fn take_filled<'a>(
    mut next: impl FnMut() -> Result<Option<Cell<DataRef<'a>>>, calamine::Error>,
    most: usize,
) -> Result<Vec<Filled<'a>>, calamine::Error> {
    let mut cells = Vec::new();
    while cells.len() < most
        && let Some(cell) = next()?
    {
        let (row, column) = cell.get_position();
        let text = match cell.get_value() {
            value if value.is_empty() => continue,
            &DataRef::SharedString(text) => text.into(),
            value => Data::from(value.clone()).to_string().into(),
        };
        cells.push(Filled { row, column, text });
    }
    Ok(cells)
}

/// Each row ends at its own last cell, so that a stray cell far away does not widen them all.
fn tab_separated(mut cells: Vec<Filled>) -> Result<String, String> {
    cells.sort_by_key(|cell| (cell.row, cell.column));
    cells.dedup_by_key(|cell| (cell.row, cell.column));
    let rows = || cells.chunk_by(|a, b| a.row == b.row);
    let tabs: usize = rows().map(|row| row[row.len() - 1].column as usize).sum();
    let line_ends = cells.last().map_or(0, |last| last.row as usize);
    if cells.iter().map(|cell| cell.text.len()).sum::<usize>() + tabs + line_ends > limits::FILE_BYTES {
        return Err(size::too_much_text());
    }
    let (mut text, mut line) = (String::new(), 0);
    for row in rows() {
        text.extend(std::iter::repeat_n('\n', (row[0].row - line) as usize));
        line = row[0].row;
        let mut column = 0;
        for cell in row {
            text.extend(std::iter::repeat_n('\t', (cell.column - column) as usize));
            column = cell.column;
            let plain = cell.text.replace(['\n', '\r', '\t'], " ");
            // A line with a single cell has no tab to show that a comma in it separates nothing.
            if plain.contains('"') || row.len() == 1 && plain.contains([',', ';', '|']) {
                text += &format!("\"{}\"", plain.replace('"', "\"\""));
            } else {
                text += &plain;
            }
        }
    }
    Ok(text + "\n")
}
