//! Albright's minimal generalization learner, on interned segments.
//!
//! ```
//! use manicule::morphology::{Example, Grammar, Settings, Tags};
//! use manicule::phonology::{Inventory, Spelling};
//!
//! let mut inventory = Inventory::new(None, Spelling::LongestMatch, &[]);
//! let forms = ["walk", "walked", "talk", "talked", "balk"].map(|form| inventory.segment(form));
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
mod input;
mod learning;
mod node;
mod repairs;
mod rule;
mod sources;
mod tags;
mod trie;

pub use change::{Change, Site};
pub use confidence::Level;
pub use grammar::{Grammar, Outcome, Output};
pub use input::{EDGE, Example, Settings};
pub use repairs::{Repair, find_sequence};
pub use rule::{Rule, Side};
pub use tags::{TagLayout, Tags};
