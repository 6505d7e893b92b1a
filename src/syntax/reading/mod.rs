//! Hands a text to its format's reader: all of it, or after an edit only the part that has changed.

mod dialect;
pub mod excerpt;
mod lexicon;

pub use dialect::{BlockReplacement, Dialect, MarkPlace, TableauxReading, read_native_tableaux, read_otsoft_tableaux};
pub use lexicon::read_lexicon;
