//! Tells a workbook by its content, and opens it unless calamine would need gigabytes for that.

use std::io::Cursor;

use calamine::{Dimensions, Sheets, Xls, XlsError, XlsOptions};
use memchr::memmem;

use super::cells::Workbook;
use super::messages::{STRAY_ADVICE, damaged};
use super::open_document::{self, MergedArea};
use crate::foundation::limits;

const EXTENSIONS: [&str; 5] = ["xlsx", "xlsm", "xlsb", "xls", "ods"];

const PASSWORD: &str = "It is locked with a password. Save a copy without one.";

/// How a zip archive starts, which all the newer formats are.
pub const ARCHIVE: &[u8] = b"PK\x03\x04";
/// How Microsoft's older container starts, which an .xls file is.
pub const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";

/// Whether a file is a workbook. A text file is none, though programs often give one the extension `.xls`.
pub fn is_workbook(bytes: &[u8], extension: &str) -> bool {
    let has_extension = EXTENSIONS.contains(&extension);
    if bytes.starts_with(COMPOUND_FILE) {
        // A Word document may hold a workbook, for a chart.
        return has_extension || has_stream(bytes, "Workbook") && !has_stream(bytes, "WordDocument");
    }
    bytes.starts_with(ARCHIVE) && (has_extension || has_sheets(bytes))
}

fn has_sheets(archive: &[u8]) -> bool {
    // An OpenDocument file starts with its media type, which is not compressed.
    const TOP_BYTES: usize = 200;
    let top = &archive[..archive.len().min(TOP_BYTES)];
    memmem::find(top, b"opendocument.spreadsheet").is_some()
        || zip::ZipArchive::new(Cursor::new(archive))
            .is_ok_and(|parts| parts.index_for_name("xl/workbook.xml").is_some())
}

/// Whether a compound file names a part. It has the names in UTF-16, with a zero after each.
pub fn has_stream(bytes: &[u8], name: &str) -> bool {
    let name: Vec<u8> = name.encode_utf16().chain([0]).flat_map(u16::to_le_bytes).collect();
    memmem::find(bytes, &name).is_some()
}

pub(super) struct OpenWorkbook<'a> {
    pub sheets: Workbook<'a>,
    /// The merged cells of each sheet, if it is an OpenDocument file.
    open_document_areas: Vec<Vec<MergedArea>>,
}

impl<'a> OpenWorkbook<'a> {
    /// The error is a message for the user.
    pub fn new(bytes: &'a [u8]) -> Result<Self, String> {
        if bytes.starts_with(COMPOUND_FILE) {
            return Ok(Self { sheets: Sheets::Xls(open_xls(bytes)?), open_document_areas: Vec::new() });
        }
        let archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        if archive.decompressed_size().is_some_and(|size| size > limits::WORKBOOK_BYTES.into()) {
            return Err(format!("A workbook can be at most {} MB once it is unzipped.", limits::WORKBOOK_BYTES >> 20));
        }
        let open_document_areas = open_document::survey(bytes)?;
        let sheets = calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(damaged)?;
        Ok(Self { sheets, open_document_areas })
    }

    /// Of the sheet at a position.
    pub fn merged_areas(&mut self, sheet: usize) -> Vec<MergedArea> {
        let areas = match &mut self.sheets {
            // A chart has no cells, and so gives an error.
            Sheets::Xlsx(workbook) => workbook.merge_cells_by_sheet_id(sheet).unwrap_or_default(),
            Sheets::Xls(workbook) => workbook.merge_cells_by_sheet_id(sheet).unwrap_or_default(),
            Sheets::Ods(_) => return self.open_document_areas.get_mut(sheet).map(std::mem::take).unwrap_or_default(),
            // calamine does not read the merged cells of this format.
            Sheets::Xlsb(_) => Vec::new(),
        };
        let area = |Dimensions { start: (top, left), end: (bottom, right) }| MergedArea {
            rows: top as usize..bottom as usize + 1,
            columns: left as usize..right as usize + 1,
        };
        areas.into_iter().map(area).collect()
    }
}

/// calamine fills in the whole grid of every sheet at once.
fn open_xls(bytes: &[u8]) -> Result<Xls<Cursor<&[u8]>>, String> {
    let mut options = XlsOptions::default();
    options.max_cells = limits::GRID_CELLS;
    Xls::new_with_options(Cursor::new(bytes), options).map_err(|error| match error {
        XlsError::CellLimitExceeded { requested, .. } => {
            format!("Its sheets reach over {requested} cells, which is too far for an .xls file. {STRAY_ADVICE}")
        }
        XlsError::Password => PASSWORD.to_owned(),
        // A newer workbook is wrapped in the old container when it is locked.
        _ if has_stream(bytes, "EncryptedPackage") => PASSWORD.to_owned(),
        error => damaged(error),
    })
}
