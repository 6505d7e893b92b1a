//! Tables to paste into a word processor or a spreadsheet. Those take HTML from the clipboard, but ignore its style
//! sheets, so every cell carries its whole style.

use maud::{Markup, html};

use crate::render::table::{Border, Table, TableCell, TableRow};
use crate::render::typography::{FONTS, SHADE};

const SOLID: &str = "1px solid #000";

/// Tells a spreadsheet that a cell is text, so that it does not take a form for a formula.
const TEXT_FORMAT: &str = r"mso-number-format:'\@'";

pub fn clipboard_html(tables: &[Table]) -> String {
    let markup = html! {
        meta charset="utf-8";
        @for table in tables {
            table style={ "border-collapse:collapse;color:#000;font-family:" (FONTS) } {
                (styled_row(table, &table.header()))
                @for row in &table.rows {
                    (styled_row(table, row))
                }
            }
            p {}
        }
    };
    markup.into_string() + "\n"
}

fn styled_row(table: &Table, row: &TableRow) -> Markup {
    html! {
        tr {
            @for (position, cell) in row.cells.iter().enumerate() {
                td style=(cell_style(table, position, cell)) { (cell.text) }
            }
        }
    }
}

/// The CSS of a cell in the column at `position`.
fn cell_style(table: &Table, position: usize, cell: &TableCell) -> String {
    let mut style = String::new();
    if table.is_tableau {
        style.extend(["border-top:", SOLID, ";border-bottom:", SOLID, ";"]);
        if position + 1 == table.columns.len() {
            style.extend(["border-right:", SOLID, ";"]);
        }
    }
    if cell.is_shaded {
        style.extend(["background:", SHADE, ";"]);
    }
    let column = &table.columns[position];
    let left = match column.border {
        Border::None => "none",
        Border::Solid => SOLID,
        Border::Dashed => "1px dashed #000",
        Border::Double => "3px double #000",
    };
    format!("{style}border-left:{left};padding:2px 8px;text-align:{};{TEXT_FORMAT}", column.align)
}
