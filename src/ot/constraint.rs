//! A constraint, as the learners see it.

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
