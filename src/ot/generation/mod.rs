//! Constraints that count their own violations, and the search through the candidates that GEN makes.

mod alignment;
mod correspondence;
pub mod definition;
pub mod eval;
pub(super) mod excluded;
pub(super) mod generator;
mod machine;
