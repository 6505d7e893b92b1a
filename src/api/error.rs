//! Why a result cannot be given.

use crate::analysis::lexicon::Lexicon;
use crate::analysis::tableaux::Tableaux;
use crate::foundation::{Stop, limits};

/// Each displays as a sentence for the user. A fault within the file is no error here, but a diagnostic.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("The work was cancelled.")]
    Cancelled,
    #[error("The file holds tableaux, and this is for lexicons.")]
    NeedsLexicon,
    #[error("The file holds a lexicon, and this is for tableaux.")]
    NeedsTableaux,
    #[error("This lexicon declares no constraints, so there is nothing to rank.")]
    NoConstraints,
    #[error("{0}")]
    UnknownCell(String),
    #[error("{0}")]
    UnknownTag(String),
    #[error("A cell cannot be derived from itself.")]
    SameCell,
    #[error("A form can have at most {} segments.", limits::FORM_SEGMENTS)]
    FormTooLong,
    #[error("{}", Lexicon::too_many_rules())]
    TooManyRules,
    #[error("{0}")]
    BasisTooLarge(String),
    /// The tableaux say nothing about weights.
    #[error("{0}")]
    NoDataForWeights(&'static str),
    #[error("{}", Tableaux::UNSOLVED)]
    WeightsUnsolved,
}

impl Error {
    /// The error for work that was stopped. `at_limit` is the one for its limit.
    pub(super) fn stopped(stop: Stop, at_limit: Error) -> Self {
        match stop {
            Stop::Cancelled => Error::Cancelled,
            Stop::Limit => at_limit,
        }
    }

    pub(super) fn stopped_learning(stop: Stop) -> Self {
        Self::stopped(stop, Error::TooManyRules)
    }
}
