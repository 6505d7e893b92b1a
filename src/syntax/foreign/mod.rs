//! Other programs' formats.

pub mod apriori;
pub mod features;
pub mod mingen;
pub(crate) mod otsoft;
pub mod paradigms;
pub mod praat;
mod trigraphs;
#[cfg(feature = "disk")]
pub mod workbook;
