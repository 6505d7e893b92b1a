//! What a ranking learner gives.

/// A stratified ranking from the top down, with the reason for each stratum.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hierarchy {
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub stratum: Vec<usize>,
    pub reason: Reason,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    /// RCD: these prefer no loser.
    NoLosers,
    /// These prefer no loser, and markedness goes first.
    Markedness,
    /// The smallest set that frees these markedness constraints. `tie` is another that does as well.
    Frees { markedness: Vec<usize>, tie: Option<Vec<usize>> },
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
    pub fn strata(&self) -> Vec<Vec<usize>> {
        self.steps.iter().map(|step| step.stratum.clone()).collect()
    }

    /// The stratum of each of `count` constraints, counted from 0.
    pub fn levels(&self, count: usize) -> Vec<usize> {
        let mut levels = vec![self.steps.len(); count];
        for (level, step) in self.steps.iter().enumerate() {
            step.stratum.iter().for_each(|&constraint| levels[constraint] = level);
        }
        levels
    }

    pub fn is_consistent(&self) -> bool {
        self.steps.last().is_none_or(|step| step.reason != Reason::Stuck)
    }

    pub fn was_cut_off(&self) -> bool {
        self.steps.iter().any(|step| step.reason == Reason::CutOff)
    }
}
