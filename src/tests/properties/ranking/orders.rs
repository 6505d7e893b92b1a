//! Answers questions about rankings by listing every total order of the constraints.

use itertools::Itertools;

use crate::ot::{Levels, Pair};

/// The total orders under which all the pairs hold.
pub fn satisfying<'a>(constraint_count: usize, pairs: impl IntoIterator<Item = &'a Pair>) -> Vec<Levels> {
    let pairs = pairs.into_iter().collect_vec();
    let orders = (0..constraint_count).permutations(constraint_count).map(Levels::from_vec);
    orders.filter(|levels| pairs.iter().all(|pair| holds(pair, levels))).collect()
}

pub fn is_consistent<'a>(constraint_count: usize, pairs: impl IntoIterator<Item = &'a Pair>) -> bool {
    !satisfying(constraint_count, pairs).is_empty()
}

pub fn holds(pair: &Pair, levels: &Levels) -> bool {
    pair.holds(|constraint| levels[constraint])
}
