//! Segments, features, natural classes and patterns.

mod class;
mod features;
mod form;
mod inventory;
mod ipa;
pub mod pattern;

pub use class::{Class, Classes};
pub use features::{FeatureTable, Values};
pub use form::{Form, Gap, Onsets, Subscript, subscript_text};
pub use inventory::{Inventory, Segment, Spelling, composed};
pub use ipa::{ipa, look_alikes};
