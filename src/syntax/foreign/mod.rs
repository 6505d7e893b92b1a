//! Other programs' formats. `docs/files.md` describes them.

pub mod apriori;
pub mod features;
mod long_table;
pub mod mingen;
pub mod otsoft;
pub(super) mod paralex;
#[cfg(feature = "disk")]
pub mod paralex_package;
pub mod praat;
pub mod unimorph;
#[cfg(feature = "disk")]
pub mod workbook;
