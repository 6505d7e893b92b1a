//! What a constraint penalises, as a file defines it.
//!
//! `markedness NoCoda = C .` is a pattern that candidates should avoid. `faithfulness MaxFinal = max / _ #` is a kind
//! of edit, here deletion, that should not happen between two contexts.

use crate::phonology::FeatureId;
use crate::phonology::pattern::{Item, Pattern};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Definition {
    /// One violation for each place where a match starts.
    Markedness(Pattern),
    /// One violation for each edit of some kind between two contexts. A context that is absent holds everywhere.
    /// A deletion's are read in the input, and any other edit's in the candidate.
    Faithfulness { edits: Edits, left: Option<Pattern>, right: Option<Pattern> },
}

/// The kind of edit that a faithfulness constraint penalises.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Edits {
    /// Deleting a segment that matches the item or, without one, any segment.
    Max(Option<Item>),
    /// Inserting a segment that matches the item or, without one, any segment.
    Dep(Option<Item>),
    /// Changing a segment in any of these features.
    Ident(Vec<FeatureId>),
    /// Any deletion, insertion or change.
    All,
}
