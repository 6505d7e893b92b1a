//! Tells the format of an open document from the editor's language mode, the file's extension and its first rows.

use std::path::Path;

use ropey::Rope;

use crate::api::{Format, TextSize};

/// An edit that starts after this offset is taken to leave the format as it was.
pub const FORMAT_SETTLED_BY: TextSize = TextSize::new(4096);
/// How many characters of the first rows are looked at.
const SAMPLE_CHARS: usize = 16_000;
/// A Praat file says what it is within so many characters.
const PRAAT_HEADER_CHARS: usize = 200;

/// The language mode names the format, or a family of formats within which the first rows decide.
pub fn format_of(language: &str, path: Option<&Path>, text: &Rope) -> Format {
    match language {
        "otsoft" if head(text, PRAAT_HEADER_CHARS).contains("\"ooTextFile") => Format::Praat,
        "paradigms" => from_content(text).filter(|format| !format.holds_tableaux()).unwrap_or(Format::Wide),
        _ => Format::read(language)
            .ok()
            .or_else(|| path.and_then(Format::from_extension))
            .or_else(|| from_content(text))
            .unwrap_or(Format::Tableau),
    }
}

fn from_content(text: &Rope) -> Option<Format> {
    Format::from_content(&head(text, SAMPLE_CHARS)).ok()
}

fn head(text: &Rope, chars: usize) -> String {
    text.slice(..text.len_chars().min(chars)).to_string()
}
