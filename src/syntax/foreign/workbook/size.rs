//! Refuses a workbook that calamine would need gigabytes to open, however small the file is.

use std::io::{BufRead, BufReader, Cursor};

use quick_xml::events::{BytesStart, Event};

use super::messages::{damaged, too_much_text};
use crate::foundation::limits;

/// The error is a message for the user.
pub(super) fn check(bytes: &[u8]) -> Result<(), String> {
    // The old .xls format is no archive.
    let Ok(mut archive) = zip::ZipArchive::new(Cursor::new(bytes)) else { return Ok(()) };
    if archive.decompressed_size().is_some_and(|size| size > limits::WORKBOOK_BYTES.into()) {
        return Err(format!("A workbook can be at most {} MB once it is unzipped.", limits::WORKBOOK_BYTES >> 20));
    }
    // Only an OpenDocument file has this part.
    match archive.by_name("content.xml") {
        Ok(content) => check_open_document(BufReader::new(content)),
        Err(_) => Ok(()),
    }
}

/// One element of an OpenDocument sheet can stand for millions of repeated rows or cells, and calamine fills in the
/// whole grid of every sheet as soon as it opens the file.
fn check_open_document(content: impl BufRead) -> Result<(), String> {
    let mut reader = quick_xml::Reader::from_reader(content);
    let mut buffer = Vec::new();
    let mut size = GridSize::default();
    loop {
        match reader.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Start(element) | Event::Empty(element) => match element.name().into_inner() {
                "table:table" => size.start_sheet(),
                "table:table-row" => size.add_row(&element),
                "table:table-cell" | "table:covered-table-cell" => size.add_cell(&element)?,
                _ => {}
            },
            Event::Text(text) if !text.trim().is_empty() => size.add_text(text.len())?,
            Event::Eof => return Ok(()),
            _ => {}
        }
        buffer.clear();
    }
}

/// How large an OpenDocument file is so far, with its repeats written out.
#[derive(Default)]
struct GridSize {
    /// The rows of the current sheet.
    rows: u64,
    /// The last column of that sheet that holds anything.
    width: u64,
    /// The cells of the current row, filled or not.
    columns: u64,
    /// How many rows the current row stands for.
    row_repeats: u64,
    /// How many cells of that row the current cell stands for.
    cell_repeats: u64,
    /// In all the sheets.
    text_bytes: u64,
}

impl GridSize {
    fn start_sheet(&mut self) {
        self.rows = 0;
        self.width = 0;
    }

    fn add_row(&mut self, row: &BytesStart) {
        self.row_repeats = repeats(row, "table:number-rows-repeated");
        self.rows = self.rows.saturating_add(self.row_repeats);
        self.columns = 0;
    }

    fn add_cell(&mut self, cell: &BytesStart) -> Result<(), String> {
        self.cell_repeats = repeats(cell, "table:number-columns-repeated");
        self.columns = self.columns.saturating_add(self.cell_repeats);
        if !has_attribute(cell, "office:value-type") && !has_attribute(cell, "table:formula") {
            return Ok(());
        }
        self.width = self.width.max(self.columns);
        if self.rows.saturating_mul(self.width) > limits::OPEN_DOCUMENT_CELLS {
            return Err(format!(
                "A sheet reaches to row {} and column {}, which is too far for an .ods file. If a cell out there is a stray, clear it. Otherwise save the file as .xlsx.",
                self.rows, self.width
            ));
        }
        Ok(())
    }

    fn add_text(&mut self, bytes: usize) -> Result<(), String> {
        let copies = self.row_repeats.saturating_mul(self.cell_repeats);
        self.text_bytes = self.text_bytes.saturating_add(copies.saturating_mul(bytes as u64));
        if self.text_bytes > limits::FILE_BYTES as u64 { Err(too_much_text()) } else { Ok(()) }
    }
}

fn has_attribute(element: &BytesStart, name: &str) -> bool {
    matches!(element.try_get_attribute(name), Ok(Some(_)))
}

/// The number in an attribute, or 1 if there is none.
fn repeats(element: &BytesStart, name: &str) -> u64 {
    let Ok(Some(attribute)) = element.try_get_attribute(name) else { return 1 };
    attribute.value.parse().unwrap_or(1)
}
