//! The comparison of two candidates against its definition, BCD against trying every set of faithfulness constraints,
//! and conflicts against trying every ranking.

use std::cmp::Reverse;

use itertools::Itertools;
use proptest::collection::vec;
use proptest::prelude::*;

use super::orders::is_consistent;
use super::strategies::{pair_of, pairs};
use crate::foundation::{CancellationToken, IndexVec};
use crate::ot::{self, ConstraintId, ConstraintInfo, Kind, MarkTable, Pair, Reason, RowId, Slot, Step, Support};

#[derive(Debug, PartialEq)]
struct PlainStep {
    stratum: Vec<ConstraintId>,
    /// Another set did as well.
    has_tie: bool,
}

impl From<Step> for PlainStep {
    fn from(step: Step) -> Self {
        Self { has_tie: matches!(step.reason, Reason::Frees { tie: Some(_), .. }), stratum: step.stratum }
    }
}

/// BCD as it is defined. `ranked` is always the constraints that have been installed.
struct PlainBcd<'a> {
    pairs: &'a [Pair],
    constraints: &'a IndexVec<ConstraintId, ConstraintInfo>,
}

impl PlainBcd<'_> {
    fn steps(&self) -> Vec<PlainStep> {
        let mut ranked = Vec::new();
        let mut steps = Vec::new();
        while ranked.len() < self.constraints.len() {
            let step = self.next_step(&ranked);
            assert!(!step.stratum.is_empty(), "the pairs are inconsistent");
            ranked.extend(&step.stratum);
            steps.push(step);
        }
        steps
    }

    fn next_step(&self, ranked: &[ConstraintId]) -> PlainStep {
        let markedness = self.free(ranked, Kind::Markedness);
        if !markedness.is_empty() {
            return PlainStep { stratum: markedness, has_tie: false };
        }
        let faithfulness = self.free(ranked, Kind::Faithfulness);
        let remaining = self.remaining(ranked);
        let active =
            faithfulness.iter().copied().filter(|&id| remaining.iter().any(|pair| pair.w.contains(id))).collect_vec();
        let freeing_sets = active.iter().copied().powerset().filter(|set| self.freed_count(ranked, set) > 0);
        let best = freeing_sets.min_set_by_key(|set| (set.len(), Reverse(self.freed_count(ranked, set))));
        match best.first() {
            Some(first) => PlainStep { stratum: first.clone(), has_tie: best.len() > 1 },
            None if active.is_empty() => PlainStep { stratum: faithfulness, has_tie: false },
            None => PlainStep { stratum: active, has_tie: false },
        }
    }

    fn remaining(&self, ranked: &[ConstraintId]) -> Vec<&Pair> {
        self.pairs.iter().filter(|pair| !ranked.iter().any(|&id| pair.w.contains(id))).collect()
    }

    fn free(&self, ranked: &[ConstraintId], kind: Kind) -> Vec<ConstraintId> {
        let remaining = self.remaining(ranked);
        let unranked =
            self.constraints.indices().filter(|id| self.constraints[*id].kind == kind && !ranked.contains(id));
        unranked.filter(|&id| remaining.iter().all(|pair| !pair.l.contains(id))).collect()
    }

    /// How many markedness constraints a set frees in cascade.
    fn freed_count(&self, ranked: &[ConstraintId], set: &[ConstraintId]) -> usize {
        let mut after = [ranked, set].concat();
        loop {
            let freed = self.free(&after, Kind::Markedness);
            if freed.is_empty() {
                return after.len() - ranked.len() - set.len();
            }
            after.extend(freed);
        }
    }
}

const BCD_CONSTRAINTS: usize = 12;

/// A pair whose first constraint is a W, so that any number of them are consistent. Its Ls are among the later
/// constraints, which are markedness, so most markedness needs freeing.
fn pair_for_bcd() -> impl Strategy<Value = Pair> {
    (vec(0..BCD_CONSTRAINTS, 1..4), vec(4..BCD_CONSTRAINTS, 1..3)).prop_map(|(w, mut l)| {
        l.retain(|number| !w.contains(number) && Some(number) > w.iter().min());
        pair_of(w, l)
    })
}

/// The violations of a candidate on enough constraints to fill several windows of [`Pair::compare`].
fn wide_row() -> impl Strategy<Value = Vec<i32>> {
    vec(prop_oneof![4 => Just(0), 1 => 1..3], 150)
}

/// The conflicts of a support as their pairs, which do not depend on their slots.
fn conflicting_pairs(support: &Support) -> Vec<Vec<&Pair>> {
    let sets = ot::conflicts(support, &CancellationToken::default()).sets;
    sets.iter().map(|set| set.iter().map(|&slot| support.pair(slot)).sorted().collect()).collect()
}

proptest! {
    #![proptest_config(super::config(400))]

    #[test]
    fn a_constraint_prefers_the_candidate_with_fewer_violations(winner in wide_row(), loser in wide_row()) {
        let side_by_side = || winner.iter().zip(&loser);
        let expected = pair_of(side_by_side().positions(|(a, b)| a < b), side_by_side().positions(|(a, b)| a > b));
        let tableau = MarkTable::from_dense(&[winner, loser]);
        prop_assert_eq!(Pair::compare(tableau.row(RowId::new(0)), tableau.row(RowId::new(1))), expected);
    }

    #[test]
    fn bcd_equals_trying_every_subset(pairs in vec(pair_for_bcd(), 0..14), faithfulness_count in 4..9usize) {
        let kind = |number| if number < faithfulness_count { Kind::Faithfulness } else { Kind::Markedness };
        let constraints = (0..BCD_CONSTRAINTS).map(kind).map(ConstraintInfo::new).collect();
        let expected = PlainBcd { pairs: &pairs, constraints: &constraints }.steps();

        let support = Support::from_pairs(BCD_CONSTRAINTS, pairs);
        let cancellation = CancellationToken::default();
        let with_ties = ot::bcd_with_ties(&support, &constraints, &cancellation);
        prop_assert_eq!(&with_ties.steps.into_iter().map(PlainStep::from).collect_vec(), &expected);
        let expected_strata = expected.into_iter().map(|step| step.stratum).collect_vec();
        prop_assert_eq!(ot::bcd(&support, &constraints, &cancellation).strata(), expected_strata);
    }

    #[test]
    fn conflicts_are_minimal_and_leave_a_consistent_rest(pairs in pairs(5, 14)) {
        let support = Support::from_pairs(5, pairs.clone());
        let found = ot::conflicts(&support, &CancellationToken::default());
        let are_consistent = |slots: &[Slot]| is_consistent(5, slots.iter().map(|&slot| support.pair(slot)));
        prop_assert_eq!(found.sets.is_empty(), is_consistent(5, &pairs));
        for set in &found.sets {
            prop_assert!(!are_consistent(set));
            prop_assert!(set.iter().copied().combinations(set.len() - 1).all(|fewer| are_consistent(&fewer)));
        }
        prop_assert!(is_consistent(5, support.without(found.set_aside).pairs()));

        let reversed = Support::from_pairs(5, pairs.into_iter().rev());
        prop_assert_eq!(conflicting_pairs(&support), conflicting_pairs(&reversed));
    }
}
