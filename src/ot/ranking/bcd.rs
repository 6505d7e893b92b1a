//! Biased Constraint Demotion (BCD; Prince and Tesar 2004).
//!
//! It installs markedness constraints whenever any is free. When none is, it installs the smallest set of faithfulness
//! constraints that frees one, which [`freeing`](super::freeing) finds.
//!
//! Where an indexed copy and its general constraint both prefer a winner, ranking the copy high is the more restrictive
//! choice. So a second demotion runs in step with the real one, on pairs in which only the copy has that W. The next
//! stratum comes from it for as long as it has a useful one to offer.

use super::bias::next_biased_step;
use super::demotion::Demotion;
use super::freeing::{SetChoice, freeing_step};
use super::hierarchy::{Hierarchy, Reason, Step};
use super::pair::Pair;
use super::support::{Support, View};
use crate::foundation::{Budget, CancellationToken, IndexVec};
use crate::ot::constraint::{ConstraintId, ConstraintInfo};

/// Ranks markedness as high, and faithfulness as low, as the pairs allow.
/// Once it is cancelled, its searches end as if they had been cut off.
pub fn bcd<'a>(
    pairs: impl Into<View<'a>>,
    constraints: &IndexVec<ConstraintId, ConstraintInfo>,
    cancellation: &CancellationToken,
) -> Hierarchy {
    Bcd::new(constraints, SetChoice::First, cancellation).rank(pairs.into())
}

/// [`bcd`], also looking for the sets that only the order of the constraints decided against.
pub fn bcd_with_ties<'a>(
    pairs: impl Into<View<'a>>,
    constraints: &IndexVec<ConstraintId, ConstraintInfo>,
    cancellation: &CancellationToken,
) -> Hierarchy {
    Bcd::new(constraints, SetChoice::FirstWithTie, cancellation).rank(pairs.into())
}

/// One run of the learner.
pub(super) struct Bcd<'a> {
    constraints: &'a IndexVec<ConstraintId, ConstraintInfo>,
    choice: SetChoice,
    /// For all its searches together.
    budget: Budget,
}

impl<'a> Bcd<'a> {
    pub fn new(
        constraints: &'a IndexVec<ConstraintId, ConstraintInfo>,
        choice: SetChoice,
        cancellation: &CancellationToken,
    ) -> Self {
        Self { constraints, choice, budget: Budget::standard(cancellation) }
    }

    pub fn rank(mut self, pairs: View) -> Hierarchy {
        let copies_only = self.support_preferring_copies(&pairs);
        let mut preferred = copies_only.as_ref().map(|support| Demotion::new(support.into()));
        let mut actual = Demotion::new(pairs);
        let mut steps = Vec::new();
        while let Some(step) = self.next_step(preferred.as_mut(), &mut actual) {
            if let Some(preferred) = &mut preferred {
                preferred.install(&step.stratum);
            }
            actual.install(&step.stratum);
            steps.push(step);
        }
        actual.finish(steps)
    }

    /// A general constraint's W beside its copy's counts only when nothing else can be installed.
    fn next_step(&mut self, preferred: Option<&mut Demotion>, actual: &mut Demotion) -> Option<Step> {
        if let Some(preferred) = preferred
            && let Some(step) = self.next_step_of(preferred)
            && step.reason != Reason::Rest
        {
            return Some(step);
        }
        self.next_step_of(actual)
    }

    fn next_step_of(&mut self, demotion: &mut Demotion) -> Option<Step> {
        next_biased_step(demotion, self.constraints, |demotion, active| {
            freeing_step(demotion, self.constraints, active, self.choice, &mut self.budget)
        })
    }

    /// The pairs without the W of a general constraint wherever one of its copies has a W, if that changes any.
    fn support_preferring_copies(&self, pairs: &View) -> Option<Support> {
        let support = pairs.support;
        let some_copy_shares_a_w = self
            .constraints
            .iter_enumerated()
            .any(|(copy, info)| info.copy_of.is_some_and(|general| support.ws(copy).intersects(support.ws(general))));
        if !some_copy_shares_a_w {
            return None;
        }
        Some(Support::from_pairs(self.constraints.len(), pairs.pairs().map(|pair| self.without_general_ws(pair))))
    }

    fn without_general_ws(&self, pair: &Pair) -> Pair {
        let mut specific = pair.clone();
        for constraint in pair.w.iter() {
            if let Some(general) = self.constraints[constraint].copy_of {
                specific.w.remove(general);
            }
        }
        specific
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ot::constraint::Kind;
    use crate::ot::marks::{MarkTable, RowId};

    #[test]
    fn deleting_a_coda_ranks_no_coda_over_max() {
        let mut constraints = IndexVec::new();
        let no_coda: ConstraintId = constraints.push(ConstraintInfo::new(Kind::Markedness));
        let max = constraints.push(ConstraintInfo::new(Kind::Faithfulness));
        // For /mat/, [ma] beats [mat].
        let tableau = MarkTable::from_dense(&[vec![0, 1], vec![1, 0]]);
        let pair = Pair::compare(tableau.row(RowId::new(0)), tableau.row(RowId::new(1)));
        let support = Support::from_pairs(constraints.len(), [pair]);
        assert_eq!(bcd(&support, &constraints, &CancellationToken::default()).strata(), [[no_coda], [max]]);
    }
}
