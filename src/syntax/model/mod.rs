//! What a file says, whatever its format.

pub(super) mod builder;
pub(super) mod column;
pub mod declaration;
pub mod lexicon;
pub mod tableaux;
