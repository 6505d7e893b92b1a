//! Biased Constraint Demotion (Prince and Tesar 2004).

use super::demotion::Demotion;
use super::freeing::SetChoice;
use crate::foundation::{Budget, CancellationToken};
use crate::ot::{Constraint, Hierarchy, Pair, Reason, Step, Support, View};

/// Ranks markedness as high, and faithfulness as low, as the support allows.
pub fn bcd<'a>(pairs: impl Into<View<'a>>, constraints: &[Constraint]) -> Hierarchy {
    bcd_cancellable(pairs, constraints, &CancellationToken::default())
}

/// [`bcd`] that can be cancelled. Its searches then end as if they had been cut off.
pub fn bcd_cancellable<'a>(
    pairs: impl Into<View<'a>>,
    constraints: &[Constraint],
    cancellation: &CancellationToken,
) -> Hierarchy {
    run(pairs.into(), constraints, SetChoice::First, cancellation)
}

/// [`bcd_cancellable`], also looking for the sets that the order of the constraints decided against.
pub fn bcd_with_ties<'a>(
    pairs: impl Into<View<'a>>,
    constraints: &[Constraint],
    cancellation: &CancellationToken,
) -> Hierarchy {
    run(pairs.into(), constraints, SetChoice::FirstWithTie, cancellation)
}

pub(super) fn run(
    pairs: View,
    constraints: &[Constraint],
    choice: SetChoice,
    cancellation: &CancellationToken,
) -> Hierarchy {
    let mut budget = Budget::standard(cancellation);
    let mut choose = |demotion: &Demotion, active: Vec<usize>| choice.step(demotion, constraints, active, &mut budget);
    let specific = preferring_copies(&pairs, constraints);
    let mut preferred = specific.as_ref().map(|support| Demotion::new(support.into()));
    let mut actual = Demotion::new(pairs);
    let mut steps = Vec::new();
    loop {
        // A general constraint's W beside its copy's counts only when nothing else can be installed.
        let step = preferred.as_mut().and_then(|preferred| next_step(preferred, constraints, &mut choose));
        let step = step.filter(|step| step.reason != Reason::Rest);
        let Some(step) = step.or_else(|| next_step(&mut actual, constraints, &mut choose)) else {
            return actual.finish(steps);
        };
        preferred.iter_mut().chain([&mut actual]).for_each(|demotion| demotion.install(&step.stratum));
        steps.push(step);
    }
}

/// The steps that BCD and LFCD share. `choose` picks among the free faithfulness constraints that have a W.
pub(super) fn next_step(
    demotion: &mut Demotion,
    constraints: &[Constraint],
    choose: &mut impl FnMut(&Demotion, Vec<usize>) -> Step,
) -> Option<Step> {
    let markedness = demotion.free(|constraint| constraints[constraint].is_markedness());
    if !markedness.is_empty() {
        return Some(Step { stratum: markedness, reason: Reason::Markedness });
    }
    let free = demotion.free(|_| true);
    let active: Vec<usize> = free.iter().copied().filter(|&constraint| demotion.is_active(constraint)).collect();
    if active.is_empty() {
        return (!free.is_empty()).then_some(Step { stratum: free, reason: Reason::Rest });
    }
    Some(choose(demotion, active))
}

/// The pairs without the W of a general constraint wherever one of its copies has a W, if that changes any.
fn preferring_copies(pairs: &View, constraints: &[Constraint]) -> Option<Support> {
    let support = pairs.support;
    let shares_a_w = |(copy, constraint): (usize, &Constraint)| {
        constraint.general.is_some_and(|general| support.ws(copy).meets(support.ws(general)))
    };
    let specific = |pair: &Pair| {
        let mut specific = pair.clone();
        pair.w.iter().filter_map(|copy| constraints[copy].general).for_each(|general| specific.w.remove(general));
        specific
    };
    let any = constraints.iter().enumerate().any(shares_a_w);
    any.then(|| Support::from_pairs(constraints.len(), pairs.pairs().map(specific)))
}
