//! Every file format, read into one model of tableaux and one of lexicons, with byte spans.
//!
//! Reading never fails: it gives a model and [`Problem`]s, because half-typed files are the normal input.

pub mod apriori;
pub mod cells;
pub mod declaration;
pub mod definition;
pub mod features;
mod format;
pub mod lexicon;
mod mark;
pub mod mingen;
pub(crate) mod otsoft;
pub mod paradigms;
pub mod praat;
mod problem;
mod prose;
pub mod reread;
pub mod table;
pub mod tableau;
pub mod tableaux;
mod text;
mod trigraphs;
pub mod workbook;

pub use format::{Format, Unrecognised};
pub use mark::Letter;
pub use problem::{Code, Problem, Severity, code, nearest};
pub use text::{Edit, Slice, Span, Text, apply_edits};
