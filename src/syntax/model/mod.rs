//! What a file says, whatever its format.

pub(crate) mod builder;
pub mod declaration;
pub mod lexicon;
pub mod tableaux;
