//! The algorithms on rankings and weights, against trying every possibility for a few constraints.

mod basis;
mod learners;
mod orders;
mod strategies;
mod typology;
mod weights;

use super::config;
