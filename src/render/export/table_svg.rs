//! One tableau as an SVG picture, in black on whatever is behind it. Lengths are in pixels, with y downward.

use maud::{Markup, html};

use crate::render::table::{Align, Border, Table, TableRow};
use crate::render::typography::{FONTS, SHADE, SVG_DASHES, printable};

/// Around the table, so that its frame is not cut off.
const MARGIN: usize = 1;
const ROW_HEIGHT: usize = 26;
/// From the top of a row.
const BASELINE: usize = 18;
/// A guess, since the font is the reader's.
const LETTER_WIDTH: usize = 8;
/// On each side of a cell's text.
const PADDING: usize = 8;
/// Between the two strokes of a double line.
const DOUBLE_LINE_GAP: usize = 2;

pub fn document(table: &Table) -> String {
    let grid = SvgGrid::new(table);
    let markup = html! {
        svg xmlns="http://www.w3.org/2000/svg" width=(grid.right + MARGIN) height=(grid.bottom + MARGIN)
            font-family=(FONTS) font-size="15"
        {
            @for (position, row) in [&table.header()].into_iter().chain(&table.rows).enumerate() {
                (grid.cells(row, row_top(position)))
            }
            g fill="none" stroke="#000" {
                rect x=(MARGIN) y=(MARGIN) width=(grid.right - MARGIN) height=(grid.bottom - MARGIN) {}
                (grid.horizontal_lines())
                (grid.vertical_lines())
            }
        }
    };
    markup.into_string() + "\n"
}

/// The header is row 0.
fn row_top(position: usize) -> usize {
    MARGIN + ROW_HEIGHT * position
}

/// A table, and where its lines are.
struct SvgGrid<'a> {
    table: &'a Table,
    /// The left side of each column, and then the right side of the last.
    sides: Vec<usize>,
    right: usize,
    bottom: usize,
}

impl<'a> SvgGrid<'a> {
    fn new(table: &'a Table) -> Self {
        let mut right = MARGIN;
        let mut sides = vec![right];
        for letters in table.widths() {
            right += letters * LETTER_WIDTH + 2 * PADDING;
            sides.push(right);
        }
        Self { table, sides, right, bottom: row_top(table.rows.len() + 1) }
    }

    /// The shading and the text of a row.
    fn cells(&self, row: &TableRow, top: usize) -> Markup {
        html! {
            @for (position, cell) in row.cells.iter().enumerate() {
                @let left = self.sides[position];
                @let width = self.sides[position + 1] - left;
                @if cell.is_shaded {
                    rect x=(left) y=(top) width=(width) height=(ROW_HEIGHT) fill=(SHADE) {}
                }
                @if self.table.columns[position].align == Align::Center {
                    text x=(left + width / 2) y=(top + BASELINE) text-anchor="middle" { (printable(&cell.text)) }
                } @else {
                    text x=(left + PADDING) y=(top + BASELINE) { (printable(&cell.text)) }
                }
            }
        }
    }

    /// One above each row, and a second under the header.
    fn horizontal_lines(&self) -> Markup {
        let above_rows = (1..=self.table.rows.len()).map(row_top);
        html! {
            @for y in above_rows.chain([row_top(1) - DOUBLE_LINE_GAP]) {
                path d={ "M" (MARGIN) " " (y) "H" (self.right) } {}
            }
        }
    }

    fn vertical_lines(&self) -> Markup {
        html! {
            @for (column, &x) in self.table.columns.iter().zip(&self.sides) {
                @match column.border {
                    Border::None => {},
                    Border::Solid => path d=(self.path_down(x)) {},
                    Border::Dashed => path d=(self.path_down(x)) stroke-dasharray=(SVG_DASHES) {},
                    Border::Double => {
                        path d=(self.path_down(x)) {}
                        path d=(self.path_down(x - DOUBLE_LINE_GAP)) {}
                    },
                }
            }
        }
    }

    /// The path from the top of the table to its bottom.
    fn path_down(&self, x: usize) -> String {
        format!("M{x} {MARGIN}V{}", self.bottom)
    }
}
