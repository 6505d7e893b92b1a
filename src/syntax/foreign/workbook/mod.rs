//! Spreadsheet workbooks, as the tab-separated text that the other readers take. Row numbers stay the same.

mod cells;
mod messages;
mod size;

use std::io::Cursor;

use calamine::Reader;

use self::cells::{filled_cells, tab_separated};
use self::messages::damaged;

pub const EXTENSIONS: [&str; 5] = ["xlsx", "xlsm", "xlsb", "xls", "ods"];

/// One sheet of a workbook.
pub struct Sheet {
    pub text: String,
    pub name: String,
    /// The names of the other sheets that hold anything.
    pub others: Vec<String>,
}

/// The `wanted` sheet, or else the first that holds anything. The error is a message for the user.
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
        let mut others = names.clone();
        others.retain(|other| {
            other != name && filled_cells(&mut workbook, other, 1).is_ok_and(|cells| !cells.is_empty())
        });
        return Ok(Sheet { text, name: name.clone(), others });
    }
    Err(match wanted {
        Some(wanted) => format!("No sheet named {wanted} holds anything. The sheets are {}.", names.join(", ")),
        None => "This workbook is empty.".to_owned(),
    })
}
