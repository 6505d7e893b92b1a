//! A table, before it is set as text, HTML, LaTeX or Typst.

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use crate::syntax::Span;

#[derive(Clone, Debug, Default)]
pub struct Table {
    pub caption: String,
    pub columns: Vec<Column>,
    pub rows: Vec<Row>,
    /// The source that it shows.
    pub span: Option<Span>,
    /// A tableau has a rule around every cell. Other tables have three horizontal rules.
    pub is_tableau: bool,
}

#[derive(Clone, Debug)]
pub struct Column {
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Align {
    Left,
    Center,
    Right,
}

#[derive(Clone, Debug, Default)]
pub struct Row {
    pub cells: Vec<Cell>,
    pub span: Option<Span>,
}

#[derive(Clone, Debug, Default)]
pub struct Cell {
    pub text: String,
    pub is_shaded: bool,
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self { text, is_shaded: false }
    }
}

impl Align {
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// Text with spaces after it, up to a display width.
pub fn padded(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}

impl Table {
    /// A table of results. Its columns of numbers are aligned to the right.
    pub fn plain<S: ToString>(
        caption: impl Into<String>,
        titles: impl IntoIterator<Item = S>,
        rows: impl IntoIterator<Item = (Option<Span>, Vec<String>)>,
    ) -> Self {
        let rows = rows
            .into_iter()
            .map(|(span, cells)| Row { cells: cells.into_iter().map(Cell::from).collect(), span })
            .collect_vec();
        let is_number = |text: &str| text.chars().all(|letter| letter.is_ascii_digit() || "./%-".contains(letter));
        let column = |(index, title): (usize, S)| {
            let align =
                if rows.iter().all(|row| is_number(&row.cells[index].text)) { Align::Right } else { Align::Left };
            Column { title: title.to_string(), border: Border::None, align }
        };
        Self {
            caption: caption.into(),
            columns: titles.into_iter().enumerate().map(column).collect(),
            rows,
            span: None,
            is_tableau: false,
        }
    }

    pub fn widths(&self) -> Vec<usize> {
        let width = |(index, column): (usize, &Column)| {
            self.rows.iter().map(|row| row.cells[index].text.width()).fold(column.title.width(), usize::max)
        };
        self.columns.iter().enumerate().map(width).collect()
    }

    /// The table in a fixed-width font, without its caption.
    pub fn text(&self) -> String {
        let widths = self.widths();
        let line = |cells: &mut dyn Iterator<Item = &str>| {
            let mut line = String::new();
            for (index, ((text, column), &width)) in cells.zip(&self.columns).zip(&widths).enumerate() {
                line += match column.border {
                    _ if index == 0 => "",
                    Border::None if self.is_tableau => " ",
                    Border::None => "  ",
                    Border::Dashed => " ┊ ",
                    Border::Solid | Border::Double => " │ ",
                };
                line += &if column.align == Align::Right {
                    " ".repeat(width - text.width()) + text
                } else {
                    padded(text, width)
                };
            }
            line.trim_end().to_owned() + "\n"
        };
        let header = line(&mut self.columns.iter().map(|column| &*column.title));
        self.rows.iter().fold(header, |text, row| text + &line(&mut row.cells.iter().map(|cell| &*cell.text)))
    }
}
