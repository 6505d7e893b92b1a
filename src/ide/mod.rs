//! What the editor shows and offers. Each feature is a function from an analysis and a place to plain data.

pub mod actions;
pub mod completion;
mod edits;
pub mod hints;
pub mod hover;
mod ipa_names;
mod markdown;
pub mod outline;
pub mod rename;
mod summary;
pub mod symbols;

pub use summary::summary;
