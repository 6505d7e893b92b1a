//! Joins the lines of a table into records. A record is one line, unless a quoted field in it holds a line break.

use super::field::Escaping;
use super::separator::Separator;
use super::slice::Slice;

/// The most lines that quoted fields can stretch a header over.
pub const HEADER_LINES: usize = 200;
/// The most lines that they can stretch any other row over.
pub const RECORD_LINES: usize = 10;

/// The header that starts with `line`. It goes on while a quote is open, as when a name was typed on two lines.
pub fn header_record<'a>(text: Slice<'a>, line: Slice<'a>, separator: Separator) -> Slice<'a> {
    record_from(text, line, separator, HEADER_LINES)
}

pub fn records(text: Slice, separator: Separator) -> impl Iterator<Item = Slice> + Clone {
    let mut read_up_to = text.start;
    text.lines().filter_map(move |line| {
        if line.start < read_up_to {
            return None;
        }
        let record = record_from(text, line, separator, RECORD_LINES);
        read_up_to = record.end();
        Some(record)
    })
}

/// A quote that does not close within `most_lines` is a symbol, and its line is a record by itself.
fn record_from<'a>(text: Slice<'a>, line: Slice<'a>, separator: Separator, most_lines: usize) -> Slice<'a> {
    if separator == Separator::Native || !line.text.contains('"') || !has_open_quote(line, separator) {
        return line;
    }
    let rest = text.starting_at(line.start);
    let mut ever_longer = rest.lines().take(most_lines).map(|last| rest.ending_at(last.end()));
    ever_longer.find(|&record| !has_open_quote(record, separator)).unwrap_or(line)
}

fn has_open_quote(record: Slice, separator: Separator) -> bool {
    separator.fields(record).iter().any(|field| field.escaping != Escaping::Quotes && field.raw.text.starts_with('"'))
}
