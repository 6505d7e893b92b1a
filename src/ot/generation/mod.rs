//! Constraints that count their own violations, and the search through the candidates that GEN makes.
//!
//! A [`Definition`] says what a constraint penalises, and a [`Counter`] holds those of a grammar. It has two uses:
//!
//! - Given an input and a candidate, [`alignment`] works out how one became the other, and counts the violations.
//! - Given only an input, a [`Generator`] finds the best of its infinitely many candidates. [`eval`] says how.

mod alignment;
mod contexts;
mod correspondence;
mod cost;
mod count;
mod counter;
mod definition;
mod eval;
mod excluded;
mod generator;
mod input_tokens;
mod machine;
mod machine_state;
mod moves;
mod search;
mod search_tree;

pub use count::{AlignmentStep, Count};
pub use counter::{ConstraintDefinition, Counter};
pub use definition::{Definition, Edits};
pub use eval::Challenge;
pub use excluded::Excluded;
pub use generator::Generator;
pub use search::Candidate;
