//! Hands a text to its format's reader: all of it, or after an edit only the part that has changed.

pub mod dialect;
pub mod excerpt;
mod lexicon;
