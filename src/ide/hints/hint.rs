//! What a hint is made of.

use crate::syntax::Span;

/// Each kind has a setting of the same name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum HintKind {
    Summary,
    Strata,
    Arguments,
    Predictions,
    Marks,
    Weights,
    Columns,
    Exceptions,
    Classes,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Hint {
    pub kind: HintKind,
    pub offset: u32,
    pub label: String,
    /// Markdown.
    pub tooltip: String,
    /// What accepting the hint does to the text.
    pub edit: Option<(Span, String)>,
}

impl Hint {
    pub(super) fn new(kind: HintKind, offset: u32, label: impl Into<String>, tooltip: impl Into<String>) -> Self {
        Self { kind, offset, label: label.into(), tooltip: tooltip.into(), edit: None }
    }
}
