//! A diagnostic, with its place as a line and a column.

use serde::Serialize;

use crate::analysis::{Analysis, Diagnostic};
use crate::syntax::{Severity, Span};

#[derive(Clone, Debug, Serialize)]
pub struct DiagnosticReport {
    /// Empty for a text that is in no file.
    pub file: String,
    /// Lines and columns count from 1, and columns count characters.
    pub line: usize,
    pub column: usize,
    pub severity: Severity,
    pub code: &'static str,
    pub message: String,
    pub related: Vec<RelatedLine>,
}

#[derive(Clone, Debug, Serialize)]
pub struct RelatedLine {
    pub line: usize,
    pub message: String,
}

impl DiagnosticReport {
    /// Takes one of [`Analysis::diagnostics`].
    pub fn new(analysis: &Analysis, diagnostic: Diagnostic) -> Self {
        let start = diagnostic.span.start;
        let text_before = analysis.slice(Span { start: analysis.line_at(start).start, end: start });
        let mut related = Vec::new();
        for (span, message) in diagnostic.related {
            related.push(RelatedLine { line: analysis.line_number(span.start), message });
        }
        Self {
            file: analysis.source.path.as_ref().map(|path| path.display().to_string()).unwrap_or_default(),
            line: analysis.line_number(start),
            column: text_before.chars().count() + 1,
            severity: diagnostic.code.severity(),
            code: diagnostic.code.name(),
            message: diagnostic.message,
            related,
        }
    }
}
