//! Optimality Theory on numbers: constraints are indices, and a tableau is a [`Matrix`](crate::foundation::Matrix)
//! with one row of violations for each candidate.
//!
//! ```
//! use manicule::foundation::Matrix;
//! use manicule::ot::{Constraint, Kind, Pair, Support, bcd};
//!
//! // NoCoda and Max, for /mat/: [ma] beats [mat].
//! let constraints = [Kind::Markedness, Kind::Faithfulness].map(Constraint::new);
//! let tableau = Matrix::from_dense(&[vec![0, 1], vec![1, 0]]);
//! let support = Support::from_pairs(2, [Pair::compare(tableau.row(0), tableau.row(1))]);
//! assert_eq!(bcd(&support, &constraints).strata(), [[0], [1]]);
//! ```

mod alignment;
mod basis;
mod biased;
pub mod conflict;
mod correspondence;
pub mod definition;
mod demotion;
pub mod eval;
mod excluded;
mod freeing;
mod generator;
pub mod harmonic;
mod lfcd;
mod machine;
pub mod maxent;
mod pair;
pub mod stratified;
mod support;
pub mod typology;

pub use basis::{basis, proof};
pub use biased::{bcd, bcd_watched, bcd_with_ties};
pub use demotion::{admits, idle_constraints, rcd, refine};
pub use excluded::Excluded;
pub use generator::Generator;
pub use lfcd::lfcd;
pub use pair::Pair;
pub use support::{Support, View};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Markedness,
    Faithfulness,
}

impl Kind {
    pub fn name(self) -> &'static str {
        if self == Kind::Markedness { "markedness" } else { "faithfulness" }
    }
}

/// What the learners need to know about a constraint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Constraint {
    pub kind: Kind,
    /// The general constraint, if this is an indexed copy of it.
    pub general: Option<usize>,
    /// The word, if the stratified learner made this copy for one.
    pub word: Option<usize>,
}

impl Constraint {
    pub fn new(kind: Kind) -> Self {
        Self { kind, general: None, word: None }
    }

    pub fn is_markedness(&self) -> bool {
        self.kind == Kind::Markedness
    }
}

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
