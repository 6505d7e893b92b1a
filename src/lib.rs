//! Rankings from Optimality Theory tableaux, and morphological rules from lexicons.
//!
//! [`analysis`] takes the text of a file and gives everything that the editor and the command line show.
//! The learners in [`ot`] and [`morphology`] work on numbers, and can be used alone.
//! `docs/architecture.md` describes the layers.

pub mod analysis;
pub mod cli;
pub mod disk;
pub mod foundation;
pub mod ide;
pub mod lsp;
pub mod morphology;
pub mod ot;
pub mod phonology;
pub mod render;
pub mod syntax;
