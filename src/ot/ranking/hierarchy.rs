//! What a ranking learner gives: strata of constraints, such as `Onset, NoCoda ≫ Max ≫ Dep`. Each stratum dominates
//! those after it, and the constraints within one are not ranked among themselves.

use crate::foundation::index_vec;
use crate::ot::constraint::{ConstraintId, Levels};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hierarchy {
    /// From the top down.
    pub steps: Vec<Step>,
}

/// A stratum, and why the learner installed it next.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    /// In the order of the constraints.
    pub stratum: Vec<ConstraintId>,
    pub reason: Reason,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    /// RCD: these prefer no loser.
    NoLosers,
    /// These prefer no loser, and markedness goes first.
    Markedness,
    /// The smallest set that frees these markedness constraints. `tie` is another that does as well.
    Frees { markedness: Vec<ConstraintId>, tie: Option<Vec<ConstraintId>> },
    /// No set frees any markedness constraint, so all that prefer a winner are installed.
    Active,
    /// The search for the smallest set was cut off, so all that prefer a winner are installed.
    CutOff,
    /// LFCD: the specific constraints with the fewest helpers.
    Autonomous,
    /// Nothing needs these any higher.
    Rest,
    /// The support is inconsistent, and these could not be installed.
    Stuck,
}

impl Hierarchy {
    pub fn strata(&self) -> Vec<Vec<ConstraintId>> {
        self.steps.iter().map(|step| step.stratum.clone()).collect()
    }

    /// A constraint that is in no stratum gets the level below the last.
    pub fn levels(&self, constraint_count: usize) -> Levels {
        let mut levels = index_vec![self.steps.len(); constraint_count];
        for (level, step) in self.steps.iter().enumerate() {
            for &constraint in &step.stratum {
                levels[constraint] = level;
            }
        }
        levels
    }

    pub fn was_cut_off(&self) -> bool {
        self.steps.iter().any(|step| step.reason == Reason::CutOff)
    }
}
