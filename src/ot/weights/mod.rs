//! Grammars that weight their constraints and do not rank them.

pub mod harmonic;
pub mod maxent;
