//! What follows the `=` of a constraint or a class.
//!
//! ```text
//! class N = m n ŋ
//! markedness *NT = N [-son -voi]
//! faithfulness IdentOnset = ident voi / _ V
//! ```
//!
//! It can be read only once the file's features and classes are known, which a [`Scope`] holds.

mod bundle;
mod declared;
mod faithfulness;
mod parser;
mod prose;
mod scope;

pub use faithfulness::FAITHFULNESS_WORDS;
pub use scope::{NamedClass, NamedSegment, Scope};
