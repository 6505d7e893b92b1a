//! Recursive Constraint Demotion (RCD), which installs every constraint as soon as it prefers no loser.
//!
//! It finds a ranking whenever there is one, so it also answers whether some pairs can hold together.

use super::demotion::Demotion;
use super::hierarchy::{Hierarchy, Reason, Step};
use super::pair::Pair;
use super::support::{Support, View};
use crate::foundation::BitSet;
use crate::ot::constraint::{ConstraintId, Levels};

/// Ranks every constraint as high as it can go.
pub fn rcd<'a>(pairs: impl Into<View<'a>>) -> Hierarchy {
    let mut demotion = Demotion::new(pairs.into());
    let strata = demotion.run(|_| true);
    demotion.finish(rcd_steps(strata))
}

fn rcd_steps(strata: Vec<Vec<ConstraintId>>) -> Vec<Step> {
    strata.into_iter().map(|stratum| Step { stratum, reason: Reason::NoLosers }).collect()
}

/// Splits the strata that `levels` stand for until the pairs hold, if that can be done.
pub fn refine(levels: &Levels, pairs: impl IntoIterator<Item = Pair>) -> Option<Levels> {
    let support = Support::from_pairs(levels.len(), pairs);
    let mut demotion = Demotion::new(View::from(&support));
    let mut strata = Vec::new();
    while let Some(highest) = demotion.unranked.iter().map(|&constraint| levels[constraint]).min() {
        let parts = demotion.run(|constraint| levels[constraint] == highest);
        if parts.is_empty() {
            return None;
        }
        strata.extend(parts);
    }
    Some(demotion.finish(rcd_steps(strata)).levels(levels.len()))
}

/// Whether some ranking satisfies the `extra` pairs as well. They are kept apart to save copying the support.
pub fn admits(pairs: View, mut extra: Vec<Pair>) -> bool {
    let mut demotion = Demotion::new(pairs);
    loop {
        let mut blocked_by_extra = BitSet::default();
        for pair in &extra {
            blocked_by_extra.insert_all(&pair.l);
        }
        let strata = demotion.run(|constraint| !blocked_by_extra.contains(constraint));
        if strata.is_empty() {
            return demotion.unranked.is_empty();
        }
        let installed: BitSet<ConstraintId> = strata.into_iter().flatten().collect();
        extra.retain(|pair| !pair.w.any_within(&installed));
    }
}
