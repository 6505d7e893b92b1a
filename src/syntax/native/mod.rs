//! Our own formats: `.tableau` and `.lexicon`, and the keyword lines that they share. `docs/formats.md` describes them.

mod candidate;
mod comments;
mod definition;
mod heading;
mod keywords;
pub(super) mod lexicon_file;
mod lexicon_layout;
mod margin;
mod names;
mod support;
pub(super) mod tableau_file;
mod word_row;

pub use candidate::{candidate_cell, is_read_as, strip_prefixes};
pub use comments::comment;
pub use definition::{FAITHFULNESS_WORDS, NamedClass, NamedSegment, Scope};
pub(crate) use keywords::Keyword;
pub(super) use keywords::read_declaration;
pub use keywords::{read_impugnment, read_level};
pub use lexicon_layout::{line_content, native_separator};
pub use margin::row_fields;
pub use names::quoted;
pub(super) use word_row::TableFormat;
