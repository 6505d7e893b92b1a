//! Shows diagnostics as a compiler does, each with the lines of the file that it is about.

use annotate_snippets::{Annotation, AnnotationKind, Level, Renderer, Snippet};

use super::output;
use crate::api::{self, Analysis, CaveatOptions, DiagnosticReport, Severity, TextRange, TextSize};

/// The most diagnostics that are printed ahead of a result.
const MAX_CAVEATS: usize = 20;

/// Whether a command's result depends on one ranking fitting all the data.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ConflictPolicy {
    /// It does, so conflicts among the rows are errors.
    Report,
    /// It does not, as with weights or a typology.
    Ignore,
}

/// Prints the errors, and the warnings that bear on a result, on standard error. Says whether there were no errors.
pub fn print_caveats(analysis: &Analysis, conflicts: ConflictPolicy) -> bool {
    let options = CaveatOptions { with_conflicts: conflicts == ConflictPolicy::Report, most: MAX_CAVEATS };
    let caveats = api::caveats(analysis, options);
    for diagnostic in &caveats.diagnostics {
        anstream::eprintln!("{}", rendered(analysis, diagnostic));
    }
    if caveats.omitted > 0 {
        output::note(&format!("`manicule check` lists the other {}.", caveats.omitted));
    }
    !caveats.has_errors
}

/// A diagnostic with its lines, in colour.
pub fn rendered(analysis: &Analysis, diagnostic: &DiagnosticReport) -> String {
    let level = match diagnostic.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Information => Level::NOTE,
        Severity::Hint => Level::HELP.with_name("hint"),
    };
    let mut snippets = vec![underlined(analysis, diagnostic.span, AnnotationKind::Primary, "")];
    for related in &diagnostic.related {
        snippets.push(underlined(analysis, related.span, AnnotationKind::Context, &related.message));
    }
    let title = level.primary_title(&diagnostic.message).id(diagnostic.code);
    let group = title.elements(snippets.into_iter().map(|snippet| snippet.path(&diagnostic.file)));
    Renderer::styled().render(&[group]) + "\n"
}

/// The line on which a span starts, with the span's part of it underlined.
fn underlined<'a>(
    analysis: &'a Analysis,
    span: TextRange,
    kind: AnnotationKind,
    label: &'a str,
) -> Snippet<'a, Annotation<'a>> {
    let line = analysis.line_at(span.start());
    let column = |offset: TextSize| usize::from(offset.min(line.end()) - line.start());
    let mut annotation = kind.span(column(span.start())..column(span.end()));
    if !label.is_empty() {
        annotation = annotation.label(label);
    }
    Snippet::source(analysis.slice(line)).line_start(analysis.line_number(span.start())).annotation(annotation)
}
