//! Every file format, read into one model of tableaux and one of lexicons, with byte spans.
//!
//! Reading never fails: it gives a model and [`Problem`]s, because half-typed files are the normal input.

pub mod foreign;
mod format;
pub mod model;
pub mod native;
pub mod reading;
pub mod text;

pub use format::{Format, Unrecognised};
pub use text::mark::Letter;
pub use text::problem::{Code, Problem, Severity, code, nearest};
pub use text::slice::{Edit, Slice, Span, Text, apply_edits};
