//! What calamine does not tell about an OpenDocument file: its size before it is opened, and its merged cells.
//!
//! One element of a sheet can stand for millions of repeated rows or cells, and calamine fills in the whole grid of
//! every sheet as soon as it opens the file.

use std::io::{BufReader, Cursor};
use std::ops::Range;

use quick_xml::events::{BytesStart, Event};

use super::messages::{STRAY_ADVICE, damaged, too_much_text};
use crate::foundation::limits;

/// The places that one merged cell covers.
pub(super) struct MergedArea {
    pub rows: Range<usize>,
    pub columns: Range<usize>,
}

/// Goes through a workbook, and gives the merged cells of each sheet. Any other kind of workbook has no sheets here.
/// The error is a message for the user.
pub(super) fn survey(bytes: &[u8]) -> Result<Vec<Vec<MergedArea>>, String> {
    let Ok(mut archive) = zip::ZipArchive::new(Cursor::new(bytes)) else { return Ok(Vec::new()) };
    let Ok(content) = archive.by_name("content.xml") else { return Ok(Vec::new()) };
    let mut reader = quick_xml::Reader::from_reader(BufReader::new(content));
    let mut buffer = Vec::new();
    let mut survey = Survey::default();
    loop {
        match reader.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Start(element) | Event::Empty(element) => match element.name().into_inner() {
                "table:table" => survey.start_sheet(),
                "table:table-row" => survey.add_row(&element),
                "table:table-cell" | "table:covered-table-cell" => survey.add_cell(&element)?,
                _ => {}
            },
            Event::Text(text) if !text.trim().is_empty() => survey.add_text(text.len())?,
            Event::Eof => return Ok(survey.merged_areas),
            _ => {}
        }
        buffer.clear();
    }
}

/// How large an OpenDocument file is so far, with its repeats written out.
#[derive(Default)]
struct Survey {
    /// The rows of the current sheet.
    rows: usize,
    /// The last column of that sheet that holds anything.
    width: usize,
    /// The cells of the current row, filled or not.
    columns: usize,
    /// How many rows the current row stands for.
    row_repeats: usize,
    /// How many cells of that row the current cell stands for.
    cell_repeats: usize,
    /// In all the sheets.
    text_bytes: usize,
    /// For each sheet.
    merged_areas: Vec<Vec<MergedArea>>,
}

impl Survey {
    fn start_sheet(&mut self) {
        self.rows = 0;
        self.width = 0;
        self.row_repeats = 0;
        self.merged_areas.push(Vec::new());
    }

    fn add_row(&mut self, row: &BytesStart) {
        self.row_repeats = count(row, "table:number-rows-repeated");
        self.rows = self.rows.saturating_add(self.row_repeats);
        self.columns = 0;
    }

    fn add_cell(&mut self, cell: &BytesStart) -> Result<(), String> {
        let left = self.columns;
        self.cell_repeats = count(cell, "table:number-columns-repeated");
        self.columns = self.columns.saturating_add(self.cell_repeats);
        if !has_attribute(cell, "office:value-type") && !has_attribute(cell, "table:formula") {
            return Ok(());
        }
        self.width = self.width.max(self.columns);
        if self.rows.saturating_mul(self.width) > limits::GRID_CELLS {
            return Err(format!(
                "A sheet reaches to row {} and column {}, which is too far for an .ods file. {STRAY_ADVICE}",
                self.rows, self.width
            ));
        }
        let top = self.rows - self.row_repeats;
        let rows = top..top.saturating_add(count(cell, "table:number-rows-spanned"));
        let columns = left..left.saturating_add(count(cell, "table:number-columns-spanned"));
        if let Some(areas) = self.merged_areas.last_mut()
            && (rows.len() > 1 || columns.len() > 1)
        {
            areas.push(MergedArea { rows, columns });
        }
        Ok(())
    }

    fn add_text(&mut self, bytes: usize) -> Result<(), String> {
        let copies = self.row_repeats.saturating_mul(self.cell_repeats);
        self.text_bytes = self.text_bytes.saturating_add(copies.saturating_mul(bytes));
        if self.text_bytes > limits::FILE_BYTES { Err(too_much_text()) } else { Ok(()) }
    }
}

fn has_attribute(element: &BytesStart, name: &str) -> bool {
    matches!(element.try_get_attribute(name), Ok(Some(_)))
}

/// The number in an attribute, or 1 if there is none.
fn count(element: &BytesStart, name: &str) -> usize {
    let Ok(Some(attribute)) = element.try_get_attribute(name) else { return 1 };
    attribute.value.parse().unwrap_or(1)
}
