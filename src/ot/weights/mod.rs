//! Grammars that weight their constraints and do not rank them.
//!
//! A candidate's penalty is the weighted sum of its violations. In [`harmonic`] grammar the least penalty wins, and in
//! [`maxent`] grammar a smaller penalty makes a candidate more likely.

pub mod harmonic;
pub mod maxent;
