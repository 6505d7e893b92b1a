//! Our own formats: `.tableau` and `.lexicon`, and the keyword lines that they share.

pub mod definition;
pub mod keywords;
pub mod lexicon_file;
mod prose;
pub mod tableau_file;
