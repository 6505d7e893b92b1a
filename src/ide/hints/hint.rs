//! What an inlay hint is made of.

use serde::{Deserialize, Serialize};

use crate::syntax::{TextEdit, TextSize};

/// A result that the editor shows within the text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Hint {
    /// What it tells.
    pub kind: HintKind,
    /// Where it stands.
    pub offset: TextSize,
    /// The text to show. It may start with spaces that align it.
    pub label: String,
    /// An explanation, in Markdown.
    pub tooltip: String,
    /// What accepting the hint does to the text, if it can be accepted.
    pub edit: Option<TextEdit>,
}

/// What a hint tells. Each kind can be turned off by a setting of the same name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum HintKind {
    /// The file's ranking and base, on its first line.
    Summary,
    /// A constraint's stratum, and its kind if that is guessed.
    Strata,
    /// The ranking that a loser argues for, and the ranking of one tableau's constraints.
    Arguments,
    /// The winner of a tableau that has none marked, and the forms and scores of wugs.
    Predictions,
    /// The violations that the definitions count for a candidate.
    Marks,
    /// MaxEnt weights, and the share of the outputs that they give each candidate.
    Weights,
    /// How good a base each paradigm cell would be.
    Columns,
    /// The form that the grammar prefers to an attested one.
    Exceptions,
    /// The lexical classes to which the learner has indexed a word.
    Classes,
}

impl Hint {
    pub(super) fn new(kind: HintKind, offset: TextSize, label: impl Into<String>, tooltip: impl Into<String>) -> Self {
        Self { kind, offset, label: label.into(), tooltip: tooltip.into(), edit: None }
    }

    pub(super) fn with_edit(self, edit: Option<TextEdit>) -> Self {
        Self { edit, ..self }
    }
}
