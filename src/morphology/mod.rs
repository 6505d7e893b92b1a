//! Albright's minimal generalization learner, on interned segments.
//!
//! ```
//! use manicule::morphology::{Example, Grammar, Settings, Tags};
//! use manicule::phonology::{Inventory, Spelling};
//!
//! let mut inventory = Inventory::new(None, Spelling::LongestMatch, &[]);
//! let forms = ["walk", "walked", "talk", "talked", "balk"].map(|form| inventory.cut(form));
//! let examples = [0, 2].map(|word| Example { word, source: &forms[word], target: &forms[word + 1], tags: Tags::default() });
//! let settings = Settings::default();
//! let grammar = Grammar::learn(&examples, &settings, &inventory, None).unwrap();
//! let best = &grammar.predict(&forms[4], Tags::default(), &settings)[0];
//! assert_eq!(inventory.spell(&best.form), "balked");
//! assert_eq!((best.rule.hits, best.rule.scope), (2, 2));
//! ```

pub mod base;
mod change;
mod confidence;
mod context;
mod grammar;
mod impugnment;
mod learning;
mod repairs;
mod rule;
mod sources;
mod tags;
mod trie;

pub use change::{Change, Site};
pub use confidence::Level;
pub use grammar::{Grammar, Outcome, Output};
pub use repairs::{Repair, find_sequence};
pub use rule::{Rule, Side};
pub use tags::{TagLayout, Tags};

use crate::phonology::{Classes, Segment};

/// The word edge, in an illegal sequence or a repair.
pub const EDGE: Segment = Segment::MAX;

/// One word in two cells. A word with variants gives one example for each pairing, next to each other.
#[derive(Clone, Copy, Debug)]
pub struct Example<'a> {
    pub word: usize,
    pub source: &'a [Segment],
    pub target: &'a [Segment],
    pub tags: Tags,
}

#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub classes: Classes,
    pub tags: TagLayout,
    pub confidence: Level,
    pub impugnment: Option<Level>,
    /// Sequences for which repairs are learnt.
    pub illegal: Vec<Vec<Segment>>,
}

/// Confidences are summed as whole numbers, so that the order of the words cannot change a mean.
const UNIT: f64 = (1u64 << 36) as f64;

fn units(confidence: f64) -> u64 {
    (confidence * UNIT) as u64
}
