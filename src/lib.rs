//! Rankings from Optimality Theory tableaux, and morphological rules from lexicons.
//!
//! Start at [`api`], which gives the results of the commands. [`analysis`] has all else that the editor shows.
//! The learners in [`ot`] and [`morphology`] work on numbers, and can be used alone.
//! `docs/architecture.md` describes the layers.

pub mod analysis;
pub mod api;
#[cfg(feature = "cli")]
pub mod cli;
#[cfg(feature = "disk")]
pub mod disk;
pub mod foundation;
pub mod ide;
#[cfg(feature = "server")]
pub mod lsp;
pub mod morphology;
pub mod ot;
pub mod phonology;
pub mod render;
pub mod syntax;
