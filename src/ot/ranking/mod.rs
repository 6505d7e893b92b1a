//! From winner–loser pairs to a ranking, or to the pairs that no ranking satisfies.

pub(super) mod basis;
pub(super) mod biased;
pub mod conflict;
pub(super) mod demotion;
mod freeing;
pub(super) mod hierarchy;
pub(super) mod lfcd;
pub(super) mod pair;
pub mod stratified;
pub(super) mod support;
