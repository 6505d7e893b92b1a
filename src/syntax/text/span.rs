//! Places in a text. An offset is a [`TextSize`] and a span is a [`TextRange`], both in bytes.

pub use text_size::{TextRange, TextSize};

/// A span that takes in any text.
pub const WHOLE_TEXT: TextRange = TextRange::new(TextSize::new(0), TextSize::new(u32::MAX));

/// The offset of a byte. Files are limited to a size at which it always fits.
pub fn offset_at(byte: usize) -> TextSize {
    TextSize::new(byte as u32)
}

pub fn span_of(bytes: std::ops::Range<usize>) -> TextRange {
    TextRange::new(offset_at(bytes.start), offset_at(bytes.end))
}

/// Whether two spans overlap or touch.
pub fn spans_meet(a: TextRange, b: TextRange) -> bool {
    a.intersect(b).is_some()
}

/// A key that sorts spans in the order of the file.
pub fn file_order(span: TextRange) -> impl Ord + Copy {
    (span.start(), span.end())
}

/// From the start of `first` to the end of `last`. It is empty if `last` ends before that.
pub fn span_between(first: TextRange, last: TextRange) -> TextRange {
    TextRange::new(first.start(), last.end().max(first.start()))
}
