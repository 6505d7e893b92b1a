//! A table, before it is set as HTML, LaTeX or Typst. It can also set itself as plain text.

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use crate::syntax::TextRange;

/// Past this many columns, a tableau's headings are turned on their side.
const MAX_UNROTATED_COLUMNS: usize = 11;

#[derive(Clone, Debug, Default)]
pub struct Table {
    /// Empty if it has none.
    pub caption: String,
    pub columns: Vec<TableColumn>,
    pub rows: Vec<TableRow>,
    /// The source that it shows.
    pub span: Option<TextRange>,
    /// A tableau has a rule around every cell. Other tables have three horizontal rules.
    pub is_tableau: bool,
}

#[derive(Clone, Debug)]
pub struct TableColumn {
    pub title: String,
    /// The line on its left.
    pub border: Border,
    pub align: Align,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Border {
    None,
    Solid,
    Dashed,
    Double,
}

/// It displays as CSS and Typst name it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Align {
    Left,
    Center,
    Right,
}

#[derive(Clone, Debug)]
pub struct TableRow {
    /// One for each column.
    pub cells: Vec<TableCell>,
    /// The source that it shows.
    pub span: Option<TextRange>,
}

#[derive(Clone, Debug)]
pub struct TableCell {
    pub text: String,
    pub is_shaded: bool,
}

impl TableRow {
    /// A row of unshaded cells.
    pub fn new(texts: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let cells = texts.into_iter().map(|text| TableCell { text: text.into(), is_shaded: false });
        Self { cells: cells.collect(), span: None }
    }

    /// The same row, tied to the source that it shows.
    pub fn at(self, span: TextRange) -> Self {
        Self { span: Some(span), ..self }
    }
}

impl Table {
    /// A table of results. Its columns of numbers are aligned to the right.
    pub fn plain(
        caption: impl Into<String>,
        titles: impl IntoIterator<Item = impl ToString>,
        rows: impl IntoIterator<Item = TableRow>,
    ) -> Self {
        let rows = rows.into_iter().collect_vec();
        let mut columns = Vec::new();
        for (position, title) in titles.into_iter().enumerate() {
            let is_numeric = rows.iter().all(|row| looks_numeric(&row.cells[position].text));
            let align = if is_numeric { Align::Right } else { Align::Left };
            columns.push(TableColumn { title: title.to_string(), border: Border::None, align });
        }
        Self { caption: caption.into(), columns, rows, span: None, is_tableau: false }
    }

    /// The titles of the columns, as a row like any other.
    pub(super) fn header(&self) -> TableRow {
        TableRow::new(self.columns.iter().map(|column| &column.title))
    }

    /// Whether it is so wide that the names of its constraints should run upward.
    pub(super) fn has_rotated_titles(&self) -> bool {
        self.is_tableau && self.columns.len() > MAX_UNROTATED_COLUMNS
    }

    /// The display width of each column, in a fixed-width font.
    pub(super) fn widths(&self) -> Vec<usize> {
        let mut widths = self.columns.iter().map(|column| column.title.width()).collect_vec();
        for row in &self.rows {
            for (width, cell) in widths.iter_mut().zip(&row.cells) {
                *width = cell.text.width().max(*width);
            }
        }
        widths
    }

    /// The table in a fixed-width font, without its caption.
    pub fn text(&self) -> String {
        let widths = self.widths();
        let mut text = String::new();
        for row in [&self.header()].into_iter().chain(&self.rows) {
            text += self.row_text(row, &widths).trim_end();
            text.push('\n');
        }
        text
    }

    fn row_text(&self, row: &TableRow, widths: &[usize]) -> String {
        let mut line = String::new();
        for (position, (cell, column)) in row.cells.iter().zip(&self.columns).enumerate() {
            if position > 0 {
                line += self.border_text(column.border);
            }
            if column.align == Align::Right {
                line += &" ".repeat(widths[position] - cell.text.width());
                line += &cell.text;
            } else {
                line += &padded(&cell.text, widths[position]);
            }
        }
        line
    }

    fn border_text(&self, border: Border) -> &'static str {
        match border {
            Border::None if self.is_tableau => " ",
            Border::None => "  ",
            Border::Dashed => " ┊ ",
            Border::Solid | Border::Double => " │ ",
        }
    }
}

/// Text with spaces after it, up to a display width.
pub fn padded(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}

/// Whether a cell is empty or holds something like `-0.5`, `12/14` or `86%`.
fn looks_numeric(text: &str) -> bool {
    text.chars().all(|letter| letter.is_ascii_digit() || "./%-".contains(letter))
}
