//! The bias that BCD and LFCD share: markedness as high as it can go, and faithfulness only when it must.
//!
//! Low faithfulness makes a grammar restrictive, so that it allows little beyond the forms that it was learnt from.

use super::demotion::Demotion;
use super::hierarchy::{Reason, Step};
use crate::foundation::IndexVec;
use crate::ot::constraint::{ConstraintId, ConstraintInfo};

/// The stratum to install next, or `None` if no constraint is free.
///
/// When no markedness constraint is free, `choose_faithfulness` picks among the free constraints that are active, which
/// is to say that they have a W in a remaining pair. The learners differ only in that choice.
pub(super) fn next_biased_step(
    demotion: &mut Demotion,
    constraints: &IndexVec<ConstraintId, ConstraintInfo>,
    choose_faithfulness: impl FnOnce(&Demotion, Vec<ConstraintId>) -> Step,
) -> Option<Step> {
    let markedness = demotion.free(|constraint| constraints[constraint].is_markedness());
    if !markedness.is_empty() {
        return Some(Step { stratum: markedness, reason: Reason::Markedness });
    }
    let faithfulness = demotion.free(|_| true);
    if faithfulness.is_empty() {
        return None;
    }
    let active: Vec<ConstraintId> =
        faithfulness.iter().copied().filter(|&constraint| demotion.is_active(constraint)).collect();
    if active.is_empty() {
        return Some(Step { stratum: faithfulness, reason: Reason::Rest });
    }
    Some(choose_faithfulness(demotion, active))
}
