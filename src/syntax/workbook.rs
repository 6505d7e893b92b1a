//! Spreadsheet workbooks, as the tab-separated text that the other readers take. Row numbers stay the same.

use std::io::Cursor;

use calamine::{Data, Reader};
use itertools::Itertools;

pub const EXTENSIONS: [&str; 5] = ["xlsx", "xlsm", "xlsb", "xls", "ods"];

pub struct Sheet {
    pub text: String,
    pub name: String,
    /// The names of the other sheets that hold anything.
    pub others: Vec<String>,
}

/// The named sheet, or else the first that holds anything.
pub fn read(bytes: &[u8], wanted: Option<&str>) -> Result<Sheet, String> {
    let damaged = |error: calamine::Error| format!("This workbook cannot be read ({error}). Try saving it again.");
    let mut workbook = calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(damaged)?;
    let names = workbook.sheet_names();
    for name in names.iter().filter(|name| wanted.is_none_or(|wanted| wanted.eq_ignore_ascii_case(name))) {
        let range = workbook.worksheet_range(name).map_err(damaged)?;
        let Some((top, left)) = range.start() else { continue };
        let mut writer =
            csv::WriterBuilder::new().delimiter(b'\t').flexible(true).from_writer(vec![b'\n'; top as usize]);
        for row in range.rows() {
            let cell = |data: &Data| data.to_string().replace(['\n', '\r', '\t'], " ");
            let cells = std::iter::repeat_n(String::new(), left as usize).chain(row.iter().map(cell));
            writer.write_record(cells).map_err(|error| error.to_string())?;
        }
        let text = String::from_utf8_lossy(&writer.into_inner().map_err(|error| error.to_string())?).into_owned();
        let is_filled =
            |other: &&String| *other != name && workbook.worksheet_range(other).is_ok_and(|range| !range.is_empty());
        return Ok(Sheet { text, name: name.clone(), others: names.iter().filter(is_filled).cloned().collect() });
    }
    Err(match wanted {
        Some(wanted) => format!("No sheet named {wanted} holds anything. The sheets are {}.", names.iter().join(", ")),
        None => "This workbook is empty.".to_owned(),
    })
}
