//! A constraint as the learners see it: a number, a kind, and perhaps another constraint that it is a copy of.
//!
//! An indexed copy, such as `Max@loan`, is violated as its general constraint `Max` is, but only by the words that
//! carry its index. Ranked higher than the general constraint, it lets those words be exceptions.

use crate::foundation::{IndexVec, SparseSet, define_index_type};

define_index_type! {
    /// A constraint's position in the list of all constraints.
    pub struct ConstraintId = u32;
}

define_index_type! {
    /// A word's position in the list that an error-driven learner is trained on.
    pub struct TrainingWordId = u32;
}

pub type ConstraintSet = SparseSet<ConstraintId>;

/// The stratum of each constraint. The highest is 0.
pub type Levels = IndexVec<ConstraintId, usize>;

/// What one violation of each constraint costs, in a grammar that weights constraints instead of ranking them.
pub type Weights = IndexVec<ConstraintId, f64>;

/// The two families of constraints.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Kind {
    /// It judges a candidate's form alone.
    Markedness,
    /// It penalises a difference between the input and the candidate.
    Faithfulness,
}

impl Kind {
    /// `markedness` or `faithfulness`.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// What the learners need to know about a constraint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ConstraintInfo {
    pub kind: Kind,
    /// The general constraint, if this is an indexed copy of it.
    pub copy_of: Option<ConstraintId>,
    /// The word, if the stratified learner made this copy for one.
    pub word: Option<TrainingWordId>,
}

impl ConstraintInfo {
    /// A constraint that is no copy.
    #[cfg(test)]
    pub fn new(kind: Kind) -> Self {
        Self { kind, copy_of: None, word: None }
    }

    pub fn is_markedness(&self) -> bool {
        self.kind == Kind::Markedness
    }
}

/// A general constraint and one of its indexed copies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct CopyLink {
    pub general: ConstraintId,
    pub copy: ConstraintId,
}
