//! Cuts a line into cells, keeping where each one is.

use csv_core::{ReadFieldResult, ReaderBuilder};

use crate::syntax::{Slice, Span, Text};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Separator {
    /// Bars or tabs.
    Native,
    /// As a spreadsheet saves it, with quotes.
    Delimiter(u8),
}

/// What our CSV puts before text that a spreadsheet would take for a formula.
pub const TEXT_GUARD: &str = "' ";

/// A cell without its padding. Its quotes and escapes are still there.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cell<'a> {
    pub raw: Slice<'a>,
    kind: Option<Separator>,
    is_quoted: bool,
}

impl<'a> Cell<'a> {
    pub fn span(&self) -> Span {
        self.raw.span()
    }

    pub fn is_empty(&self) -> bool {
        self.raw.is_empty() || self.is_quoted && self.inner().is_empty()
    }

    /// The cell without its quotes and guard. Escapes remain.
    pub fn inner(&self) -> Slice<'a> {
        if self.kind == Some(Separator::Native) {
            return self.raw;
        }
        let inner = if self.is_quoted { self.raw.until(self.raw.text.len() - 1).from(1).trim() } else { self.raw };
        inner.strip_prefix(TEXT_GUARD).unwrap_or(inner)
    }

    /// What a part of [`Cell::inner`] means.
    pub fn part(&self, part: Slice) -> Text {
        match self.kind {
            Some(Separator::Native) => part.to_text(),
            _ if self.is_quoted => Text::new(&part.text.replace("\"\"", "\""), part.span()),
            _ => Text::new(part.text, part.span()),
        }
    }

    pub fn to_text(&self) -> Text {
        self.part(self.inner())
    }

    pub fn lowercase(&self) -> String {
        self.inner().text.to_lowercase()
    }
}

impl Separator {
    /// The delimiter that cuts the most of a file's first lines alike.
    pub fn detect(text: &str) -> Separator {
        // A tab at the end of a line separates nothing, and may pad a table with commas.
        let lines = Slice::new(text, 0).lines().map(|line| line.until(line.text.trim_end().len()));
        let lines: Vec<Slice> = lines.filter(|line| !line.trim().is_empty()).take(40).collect();
        let score = |separator: Separator| {
            let counts: Vec<usize> =
                lines.iter().map(|&line| separator.cells(line).len()).filter(|&count| count > 1).collect();
            let same = counts.iter().map(|count| counts.iter().filter(|other| *other == count).count()).max();
            (counts.len(), same)
        };
        // Commas and semicolons also occur inside cells, and tabs do not.
        let tabs = Separator::Delimiter(b'\t');
        if 2 * score(tabs).0 >= lines.len() {
            return tabs;
        }
        [b'|', b';', b',', b'\t']
            .map(Separator::Delimiter)
            .into_iter()
            .max_by_key(|&separator| score(separator))
            .unwrap_or(tabs)
    }

    pub fn cells(self, line: Slice) -> Vec<Cell> {
        let mut cells = Vec::new();
        self.each(line, |_, cell| cells.push(cell), true);
        cells
    }

    /// Fills `cells` with the cells that are not empty, each with its position.
    pub fn filled<'a>(self, line: Slice<'a>, cells: &mut Vec<(usize, Cell<'a>)>) {
        cells.clear();
        if let Separator::Delimiter(delimiter) = self
            && !line.text.contains('"')
        {
            return unquoted_cells(line, delimiter, cells);
        }
        self.each(line, |index, cell| cells.extend((!cell.is_empty()).then_some((index, cell))), false);
    }

    #[inline]
    fn each<'a>(self, line: Slice<'a>, mut found: impl FnMut(usize, Cell<'a>), with_empty: bool) {
        let bytes = line.text.as_bytes();
        let has_bars = self == Separator::Native && next_bar(line.text).is_some();
        let (mut start, mut index) = (bytes.len() - line.text.trim_start_matches('\u{feff}').len(), 0);
        while start <= bytes.len() {
            let (end, is_quoted) = match self {
                Separator::Native => (native_end(bytes, start, has_bars), false),
                Separator::Delimiter(delimiter) => delimited_end(bytes, start, delimiter),
            };
            if with_empty || end > start {
                found(index, Cell { raw: unpadded(line.until(end).from(start)), kind: Some(self), is_quoted });
            }
            (start, index) = (end + 1, index + 1);
        }
    }
}

/// [`Slice::trim`], which most cells are spared.
#[inline]
fn unpadded(cell: Slice) -> Slice {
    let cell = cell.from(cell.text.bytes().take_while(|&byte| byte == b' ').count());
    let cell = cell.until(cell.text.len() - cell.text.bytes().rev().take_while(|&byte| byte == b' ').count());
    let ends = [cell.text.as_bytes().first(), cell.text.as_bytes().last()];
    if ends.into_iter().flatten().all(u8::is_ascii_graphic) { cell } else { cell.trim() }
}

/// The filled cells of a line without quotes. Most of a large table is empty cells, which a mask passes over.
fn unquoted_cells<'a>(line: Slice<'a>, delimiter: u8, cells: &mut Vec<(usize, Cell<'a>)>) {
    let (bytes, mut passed, mut follows_delimiter) = (line.text.as_bytes(), 0, 1);
    for (chunk, offset) in bytes.chunks(64).zip((0..).step_by(64)) {
        let delimiters = positions_of(delimiter, chunk);
        let mut starts = !delimiters & (delimiters << 1 | follows_delimiter) & u64::MAX >> (64 - chunk.len());
        while starts != 0 {
            let bit = starts.trailing_zeros() as usize;
            let rest = line.from(offset + bit);
            let raw = rest.until(rest.text.bytes().position(|byte| byte == delimiter).unwrap_or(rest.text.len()));
            let raw = if matches!(raw.text.as_bytes(), [b'0'..=b'9']) { raw } else { unpadded(raw) };
            let position = passed + (delimiters & ((1 << bit) - 1)).count_ones() as usize;
            if !raw.is_empty() {
                cells.push((position, Cell { raw, kind: Some(Separator::Delimiter(delimiter)), is_quoted: false }));
            }
            starts &= starts - 1;
        }
        (passed, follows_delimiter) = (passed + delimiters.count_ones() as usize, delimiters >> 63);
    }
}

/// A bit for each of up to 64 bytes that is `wanted`. The fixed size lets the compiler compare many at once.
fn positions_of(wanted: u8, bytes: &[u8]) -> u64 {
    let mut padded = [0; 64];
    padded[..bytes.len()].copy_from_slice(bytes);
    let flags = padded.map(|byte| u8::from(byte == wanted));
    // The product has the eight flags side by side in its top byte.
    let gather = |flags: &[u8; 8]| u64::from_le_bytes(*flags).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    flags.as_chunks().0.iter().rev().fold(0, |mask, flags| mask << 8 | gather(flags))
}

/// The first bar that is not escaped.
pub fn next_bar(text: &str) -> Option<usize> {
    memchr::memchr_iter(b'|', text.as_bytes()).find(|&at| !text[..at].ends_with('\\'))
}

/// In a line with bars, a tab beside one or at the start of the line is padding.
fn native_end(bytes: &[u8], start: usize, has_bars: bool) -> usize {
    let mut at = start;
    let blanks = |from: usize| bytes[from..].iter().take_while(|&&byte| byte == b' ' || byte == b'\t').count();
    if has_bars {
        at += blanks(at);
    }
    while at < bytes.len() {
        match bytes[at] {
            b'|' if at == 0 || bytes[at - 1] != b'\\' => break,
            b'\t' if has_bars && bytes.get(at + blanks(at)) == Some(&b'|') => return at + blanks(at),
            b'\t' => break,
            _ => at += 1,
        }
    }
    at
}

/// A quote that does not close at the end of a cell is a symbol, as X-SAMPA's stress mark is.
#[inline]
fn delimited_end(bytes: &[u8], start: usize, delimiter: u8) -> (usize, bool) {
    let rest = &bytes[start..];
    let plain = rest.iter().position(|&byte| byte == delimiter).unwrap_or(rest.len());
    let padding = rest[..plain].iter().take_while(|&&byte| byte == b' ').count();
    if rest.get(padding) == Some(&b'"')
        && let Some(length) = quoted_length(&rest[padding..], delimiter)
    {
        return (start + padding + length, true);
    }
    (start + plain, false)
}

/// The length, up to its delimiter, of the field that starts with a quote, if it also ends with one.
fn quoted_length(bytes: &[u8], delimiter: u8) -> Option<usize> {
    // Building a reader compiles a table, which costs more than reading a line.
    thread_local!(static READERS: std::cell::RefCell<[Option<Box<csv_core::Reader>>; 128]> = const { std::cell::RefCell::new([const { None }; 128]) });
    let length = READERS.with_borrow_mut(|readers| {
        let reader = readers[delimiter as usize]
            .get_or_insert_with(|| Box::new(ReaderBuilder::new().delimiter(delimiter).build()));
        reader.reset();
        let mut length = 0;
        loop {
            let (result, read, _) = reader.read_field(&bytes[length..], &mut [0; 64]);
            length += read;
            match result {
                ReadFieldResult::OutputFull if length < bytes.len() => {}
                ReadFieldResult::Field { .. } => return length - usize::from(read > 0),
                _ => return length,
            }
        }
    });
    let field = bytes[..length].trim_ascii_end();
    let inner = field.strip_prefix(b"\"")?.strip_suffix(b"\"")?;
    inner.split(|&byte| byte != b'"').all(|quotes| quotes.len() % 2 == 0).then_some(length)
}

/// The most lines that quoted cells can stretch a header over, and a row.
pub(crate) const HEADER_LINES: usize = 200;
pub(crate) const RECORD_LINES: usize = 10;

/// A header line that goes on while a quoted cell is open, as when a name was typed on two lines.
pub fn header_record<'a>(whole: Slice<'a>, line: Slice<'a>, separator: Separator) -> Slice<'a> {
    record(whole, line, separator, HEADER_LINES)
}

/// The lines of a foreign table, with those that a quoted cell spans as one.
pub fn records(whole: Slice, separator: Separator) -> impl Iterator<Item = Slice> + Clone {
    let mut end = 0;
    whole.lines().filter_map(move |line| {
        let record = (line.start >= end).then(|| record(whole, line, separator, RECORD_LINES))?;
        end = record.span().end as usize;
        Some(record)
    })
}

fn record<'a>(whole: Slice<'a>, line: Slice<'a>, separator: Separator, most_lines: usize) -> Slice<'a> {
    if separator == Separator::Native || !line.text.contains('"') {
        return line;
    }
    let rest = whole.from(line.start - whole.start);
    let is_open =
        |record: Slice| separator.cells(record).iter().any(|cell| !cell.is_quoted && cell.raw.text.starts_with('"'));
    let mut records = rest.lines().take(most_lines).map(|last| rest.until(last.start + last.text.len() - rest.start));
    if is_open(line) { records.find(|&record| !is_open(record)).unwrap_or(line) } else { line }
}

impl<'a> From<Slice<'a>> for Cell<'a> {
    fn from(raw: Slice<'a>) -> Self {
        Self { raw, kind: None, is_quoted: false }
    }
}

/// Markdown's line under a header.
pub fn is_rule(line: Slice) -> bool {
    line.text.contains("--")
        && line.text.contains('|')
        && line.text.chars().all(|letter| "|-:+".contains(letter) || letter.is_whitespace())
}

/// What foreign tables put in a cell that has no form.
pub(crate) const GAPS: [&str; 3] = ["#DEF#", "#MISSING#", "#N/A"];
