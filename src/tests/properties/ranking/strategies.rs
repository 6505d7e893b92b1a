//! Random winner–loser pairs and tableaux.

use itertools::Itertools;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::ot::{ConstraintId, MarkTable, Pair};

/// How many constraints a random tableau has.
pub const TABLEAU_WIDTH: usize = 4;

/// A pair from the numbers of its constraints.
pub fn pair_of(w: impl IntoIterator<Item = usize>, l: impl IntoIterator<Item = usize>) -> Pair {
    Pair::new(w.into_iter().map(ConstraintId::new), l.into_iter().map(ConstraintId::new))
}

/// Fewer than `most` pairs, each with a W. They may contradict one another.
pub fn pairs(constraint_count: usize, most: usize) -> impl Strategy<Value = Vec<Pair>> {
    // Of ten cells, three are Ws and two are Ls.
    let pair = vec(0..10u8, constraint_count).prop_map(|rolls| {
        pair_of(
            rolls.iter().positions(|roll| (0..3).contains(roll)),
            rolls.iter().positions(|roll| (3..5).contains(roll)),
        )
    });
    vec(pair, 0..most).prop_map(|pairs| pairs.into_iter().filter(|pair| !pair.w.is_empty()).collect())
}

/// Pairs that one order of the constraints satisfies, many of them redundant and most with several Ws.
pub fn consistent_pairs(constraint_count: usize) -> impl Strategy<Value = Vec<Pair>> {
    // Each has a W above all its Ls when the constraints are in the order of their numbers.
    let pair = (0..constraint_count - 1, vec(0..10u8, constraint_count)).prop_map(move |(top, rolls)| {
        let w = (0..constraint_count).filter(|&number| number == top || rolls[number] < 3);
        let l = (top + 1..constraint_count).filter(|&number| rolls[number] > 6);
        pair_of(w, l)
    });
    let new_numbers = Just((0..constraint_count).collect_vec()).prop_shuffle();
    (vec(pair, 1..30), new_numbers).prop_map(|(pairs, new_numbers)| {
        let renumber = |constraint: ConstraintId| new_numbers[constraint.index()];
        pairs.iter().map(|pair| pair_of(pair.w.iter().map(renumber), pair.l.iter().map(renumber))).collect()
    })
}

/// A tableau with at most so many rows.
pub fn tableau(most_rows: usize) -> impl Strategy<Value = MarkTable> {
    vec(vec(0..3, TABLEAU_WIDTH), 1..=most_rows).prop_map(|rows| MarkTable::from_dense(&rows))
}

/// Up to four tableaux of up to four rows.
pub fn tableaux() -> impl Strategy<Value = Vec<MarkTable>> {
    vec(tableau(4), 0..5)
}
