//! A spreadsheet that holds tableaux as they are printed, rewritten line for line as a `.tableau` file.
//!
//! ```text
//!      /mat/   NoCoda   Max
//! ☞    ma               *
//!      mat     *!
//! ```

use itertools::Itertools;

use crate::syntax::native::{comment, is_declaration, is_header, is_prefix, strip_prefixes};
use crate::syntax::text::field::FilledField;
use crate::syntax::text::mark::read_mark;
use crate::syntax::text::number::read_number;
use crate::syntax::text::records::records;
use crate::syntax::{Field, Separator, Slice, escape_bars};

/// How many lines are looked at to tell whether a table is a printed tableau.
const SAMPLE_LINES: usize = 200;

/// `None` if the table is of any other kind.
pub fn as_tableau_file(text: &str) -> Option<String> {
    let separator = Separator::detect(text);
    let text = Slice::whole(text);
    let sample = sheet_rows(records(text, separator).take(SAMPLE_LINES), separator);
    if separator == Separator::Delimiter(b'|') || !starts_printed_tableau(&sample) {
        return None;
    }
    let rows = sheet_rows(records(text, separator), separator);
    let mut writer = TableauWriter::default();
    let mut file = String::new();
    for (position, row) in rows.iter().enumerate() {
        let below = &rows[position + 1..];
        if row.blank_lines_above > 0 && !writer.is_candidate(row, below) {
            writer.form_column = None;
        }
        // A blank line would end a tableau, so inside one, empty comments keep the lines' numbers.
        file += &(if writer.form_column.is_some() { "#\n" } else { "\n" }).repeat(row.blank_lines_above);
        file += &writer.line(row, below);
        file += "\n";
        file += &"#\n".repeat(row.line_breaks);
    }
    Some(file)
}

/// The rows that are not blank.
fn sheet_rows<'a>(records: impl Iterator<Item = Slice<'a>>, separator: Separator) -> Vec<SheetRow<'a>> {
    let mut rows = Vec::new();
    let mut blank_lines = 0;
    for row in records.map(|record| SheetRow::new(record, separator)) {
        if row.cells.is_empty() {
            blank_lines += 1;
        } else {
            rows.push(SheetRow { blank_lines_above: std::mem::take(&mut blank_lines), ..row });
        }
    }
    rows
}

/// The filled cells of a line. A comment is one cell, whatever it holds.
struct SheetRow<'a> {
    cells: Vec<FilledField<'a>>,
    /// Those inside its quoted cells.
    line_breaks: usize,
    blank_lines_above: usize,
}

impl<'a> SheetRow<'a> {
    fn new(line: Slice<'a>, separator: Separator) -> Self {
        let mut cells = Vec::new();
        separator.filled_fields(line, &mut cells);
        if cells.first().is_some_and(|first| comment(first.field.raw).is_some()) {
            cells = vec![FilledField { position: 0, field: Field::plain(line.trim()) }];
        }
        Self { cells, line_breaks: line.lines().skip(1).count(), blank_lines_above: 0 }
    }

    fn up_to(&self, column: usize) -> impl Iterator<Item = Slice<'a>> {
        self.cells.iter().take_while(move |cell| cell.position <= column).map(|cell| cell.field.inner())
    }

    fn after(&self, column: usize) -> impl Iterator<Item = &FilledField<'a>> + Clone {
        self.cells.iter().filter(move |cell| cell.position > column)
    }

    /// Whether it has only numbers, with or without a label, and so may be the weights above a header.
    fn has_only_numbers(&self) -> bool {
        self.cells.len() > 1 && self.cells[1..].iter().all(|cell| read_number(cell.field.inner().text).is_some())
    }

    /// Where a candidate's form is, after any label and ☞.
    fn form_column(&self) -> Option<usize> {
        Some(self.cells.iter().find(|cell| !is_prefix(cell.field.inner().text))?.position)
    }

    fn has_input(&self, form_column: usize) -> bool {
        self.up_to(form_column).any(|text| is_header(text.text))
    }

    /// An ASCII arrow or `>` would be too slight a sign.
    fn has_hand(&self, form_column: usize) -> bool {
        let has_hand = |text: Slice| strip_prefixes(text).marker.is_some_and(|sign| !text.within(sign).text.is_ascii());
        self.up_to(form_column).any(has_hand)
    }

    fn has_names(&self, form_column: usize) -> bool {
        let is_name = |cell: &FilledField| !is_stars_or_number(cell) && !is_header(cell.field.inner().text);
        self.after(form_column).next().is_some_and(is_name) && !self.has_hand(form_column)
    }
}

fn is_stars_or_number(cell: &FilledField) -> bool {
    read_mark(&cell.field).is_ok_and(|mark| mark.letter.is_none()) || read_number(cell.field.inner().text).is_some()
}

/// Where the forms are in the rows below a header. A row of weights may come first, and have its label further left.
fn form_column(below: &[SheetRow]) -> Option<usize> {
    let rows = below.iter().take(2);
    rows.filter_map(SheetRow::form_column)
        .reduce(|first, second| if below[0].has_only_numbers() { second } else { first })
}

/// It takes a ☞, or else nothing but marks beside the forms, and a star among them or an input above them.
fn starts_printed_tableau(rows: &[SheetRow]) -> bool {
    let Some(top) = rows.iter().position(|row| row.cells.len() > 1 && !row.has_only_numbers()) else { return false };
    let (header, below) = (&rows[top], &rows[top + 1..]);
    let Some(forms) = form_column(below).filter(|&forms| header.has_names(forms)) else { return false };
    if below.iter().any(|row| row.has_hand(forms)) {
        return true;
    }
    let mut marks = below.iter().take_while(|row| !row.has_input(forms)).flat_map(|row| row.after(forms)).peekable();
    let has_star = marks.clone().any(|cell| cell.field.inner().text.starts_with('*'));
    let is_mark = |cell: &FilledField| read_mark(&cell.field).is_ok() || is_stars_or_number(cell);
    marks.peek().is_some() && marks.all(is_mark) && (has_star || header.has_input(forms))
}

#[derive(Default)]
struct TableauWriter {
    /// Where the forms of the open tableau are, if one is open.
    form_column: Option<usize>,
    /// The cells of the last header.
    header: Vec<String>,
    has_declarations: bool,
}

impl TableauWriter {
    /// Whether a row after a blank one goes on with the open tableau, and is no title, header or row of weights.
    fn is_candidate(&self, row: &SheetRow, below: &[SheetRow]) -> bool {
        let Some(forms) = self.form_column else { return false };
        let is_header = |row: &SheetRow| row.has_input(forms) || row.has_names(forms);
        let is_weights =
            row.has_only_numbers() && below.first().is_some_and(|next| next.blank_lines_above == 0 && is_header(next));
        row.has_hand(forms) || row.cells.len() > 1 && !is_header(row) && !is_weights
    }

    fn line(&mut self, row: &SheetRow, below: &[SheetRow]) -> String {
        let mut cells = Vec::new();
        for cell in &row.cells {
            cells.resize(cell.position, String::new());
            cells.push(escape_bars(&cell.field.to_text().text));
        }
        let first = row.cells[0];
        let first_text = first.field.to_text().text;
        let is_alone = row.cells.len() == 1;
        if is_alone && comment(Slice::whole(&first_text)).is_some() {
            return first_text.into();
        }
        if is_alone && is_declaration(Slice::whole(&first_text)) {
            self.form_column = None;
            self.has_declarations = true;
            return first_text.into();
        }

        let forms = self.form_column.or_else(|| form_column(below)).unwrap_or(first.position);
        if row.has_input(forms) || self.form_column.is_none() && row.has_names(forms) && !is_alone {
            return self.header_line(cells, form_column(below).unwrap_or(forms));
        }
        if is_alone && self.form_column.is_none() && !row.has_hand(forms) {
            return format!("# {first_text}");
        }
        // A lone form asks for its marks to be counted, and a full row of empty cells says that it has none.
        if !(is_alone && self.has_declarations) && cells.len() < self.header.len() {
            cells.resize(self.header.len(), String::new());
        }
        joined(&cells)
    }

    /// Puts the input above the forms, with its slashes. A header without names takes those of the last one.
    fn header_line(&mut self, mut cells: Vec<String>, forms: usize) -> String {
        let names = cells.split_off(cells.len().min(forms + 1));
        let corner = cells.iter().filter(|cell| !cell.is_empty()).join(" ");
        let names = if names.is_empty() { self.header.split_off(self.header.len().min(forms + 1)) } else { names };
        self.header = vec![String::new(); forms];
        self.header.push(if is_header(&corner) { corner } else { format!("/{corner}/") });
        self.header.extend(names);
        self.form_column = Some(forms);
        joined(&self.header)
    }
}

fn joined(cells: &[String]) -> String {
    cells.join(" | ").trim().to_owned()
}
