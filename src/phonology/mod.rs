//! Segments, features, natural classes and patterns.

mod class;
mod features;
mod form;
mod gap;
mod inventory;
mod ipa;
mod letters;
mod lookup;
pub mod pattern;

pub use class::{Class, Classes};
pub use features::{FeatureTable, Values};
pub use form::{Form, Onsets, Subscript};
pub use gap::Gap;
pub use inventory::{Inventory, Segment, Spelling};
pub use ipa::{ipa, look_alikes};
pub use letters::{composed, subscript_text};
