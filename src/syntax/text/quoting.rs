//! Finds the end of a quoted field in a table that a spreadsheet saved.
//!
//! A CSV reader takes any field that starts with a quote to be quoted. In a transcription, though, a quote may be a
//! symbol, as X-SAMPA's stress mark is in `"mat`. So here a field is quoted only if a quote also closes it.

use std::cell::RefCell;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};
use rustc_hash::FxHashMap;

thread_local! {
    /// A reader for each delimiter. Building one compiles a table, which costs more than reading a line.
    static READERS: RefCell<FxHashMap<u8, Reader>> = RefCell::default();
}

/// The length, up to its delimiter, of the field that `bytes` start with, if that field is quoted.
pub(super) fn quoted_length(bytes: &[u8], delimiter: u8) -> Option<usize> {
    let length = READERS.with_borrow_mut(|readers| {
        let reader = readers.entry(delimiter).or_insert_with(|| ReaderBuilder::new().delimiter(delimiter).build());
        first_field_length(reader, bytes)
    });
    let inner = bytes[..length].trim_ascii_end().strip_prefix(b"\"")?.strip_suffix(b"\"")?;
    let are_quotes_doubled = inner.split(|&byte| byte != b'"').all(|quotes| quotes.len() % 2 == 0);
    are_quotes_doubled.then_some(length)
}

fn first_field_length(reader: &mut Reader, bytes: &[u8]) -> usize {
    reader.reset();
    // The reader copies out what the field says, which is not needed here.
    let mut discarded = [0; 64];
    let mut length = 0;
    loop {
        let (result, read, _) = reader.read_field(&bytes[length..], &mut discarded);
        length += read;
        match result {
            ReadFieldResult::OutputFull if length < bytes.len() => {}
            // The last byte read was the delimiter.
            ReadFieldResult::Field { .. } if read > 0 => return length - 1,
            _ => return length,
        }
    }
}
