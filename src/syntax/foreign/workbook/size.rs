//! Refuses a workbook that the library would need gigabytes to open.

use std::io::{BufRead, BufReader, Cursor};

use quick_xml::events::{BytesStart, Event};

use super::damaged;
use crate::foundation::limits;

pub(super) fn too_much_text() -> String {
    format!("A sheet can hold at most {} MB of text.", limits::FILE_BYTES >> 20)
}

pub(super) fn check(bytes: &[u8]) -> Result<(), String> {
    // The old .xls format is no archive.
    let Ok(mut archive) = zip::ZipArchive::new(Cursor::new(bytes)) else { return Ok(()) };
    if archive.decompressed_size().is_some_and(|size| size > limits::WORKBOOK_BYTES.into()) {
        return Err(format!("A workbook can be at most {} MB once it is unzipped.", limits::WORKBOOK_BYTES >> 20));
    }
    match archive.by_name("content.xml") {
        Ok(content) => check_open_document(BufReader::new(content)),
        Err(_) => Ok(()),
    }
}

/// The library fills in the whole grid of every OpenDocument sheet as soon as it opens the file.
fn check_open_document(content: impl BufRead) -> Result<(), String> {
    let (mut reader, mut buffer) = (quick_xml::Reader::from_reader(content), Vec::new());
    // How far the sheet has been read, how often the current row and cell are repeated, and its widest row.
    let (mut rows, mut columns, mut row_repeats, mut cell_repeats, mut width) = (0u64, 0u64, 0u64, 0u64, 0u64);
    let mut text: u64 = 0;
    loop {
        match reader.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Start(element) | Event::Empty(element) => match element.name().into_inner() {
                "table:table" => (rows, width) = (0, 0),
                "table:table-row" => {
                    row_repeats = repeats(&element, "table:number-rows-repeated");
                    (rows, columns) = (rows.saturating_add(row_repeats), 0);
                }
                "table:table-cell" | "table:covered-table-cell" => {
                    cell_repeats = repeats(&element, "table:number-columns-repeated");
                    columns = columns.saturating_add(cell_repeats);
                    let has = |name: &str| element.try_get_attribute(name).is_ok_and(|found| found.is_some());
                    if has("office:value-type") || has("table:formula") {
                        width = width.max(columns);
                        if rows.saturating_mul(width) > limits::OPEN_DOCUMENT_CELLS {
                            return Err(format!(
                                "A sheet reaches to row {rows} and column {width}, which is too far for an .ods file. If a cell out there is a stray, clear it. Otherwise save the file as .xlsx."
                            ));
                        }
                    }
                }
                _ => {}
            },
            Event::Text(letters) if !letters.trim().is_empty() => {
                let copies = row_repeats.saturating_mul(cell_repeats);
                text = text.saturating_add(copies.saturating_mul(letters.len() as u64));
                if text > limits::FILE_BYTES as u64 {
                    return Err(too_much_text());
                }
            }
            Event::Eof => return Ok(()),
            _ => {}
        }
        buffer.clear();
    }
}

fn repeats(element: &BytesStart, attribute: &str) -> u64 {
    let value = element.try_get_attribute(attribute).ok().flatten();
    value.and_then(|value| value.value.parse().ok()).unwrap_or(1)
}
