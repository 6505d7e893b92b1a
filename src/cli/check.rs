//! `manicule check`, and the errors that the other commands report.

use std::path::PathBuf;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use serde_json::json;

use super::args::{CheckArgs, options};
use super::output::{self, Terminal};
use super::{CommandResult, Failure, analyse};
use crate::analysis::{Analysis, Diagnostic, Effort};
use crate::api::DiagnosticReport;
use crate::syntax::{Code, Format, Severity, Span};

pub fn run(args: &CheckArgs, terminal: &mut Terminal) -> CommandResult {
    let (mut all, mut counts, mut failures) = (Vec::new(), [0; 4], Vec::new());
    for path in files_in(&args.paths)? {
        let Ok(mut analysis) = analyse(&path, &args.reading, options(&args.reading, &args.ranking, &args.learning))
            .map_err(|failure| failures.push(failure))
        else {
            continue;
        };
        catch_up(&mut analysis, Effort::Diagnostics);
        for diagnostic in analysis.diagnostics() {
            counts[diagnostic.code.severity() as usize] += 1;
            if terminal.is_json {
                all.push(DiagnosticReport::new(&analysis, diagnostic))
            } else {
                terminal.styled(&rendered(&analysis, &diagnostic))?
            }
        }
    }
    if terminal.is_json {
        terminal.json(&json!({ "diagnostics": all }))?;
    } else if failures.is_empty() {
        let counted = counts.iter().zip(["error", "warning", "note", "hint"]).filter(|(count, _)| **count > 0);
        let summary = crate::analysis::listed(
            counted.map(|(count, kind)| format!("{count} {kind}{}", if *count == 1 { "" } else { "s" })),
            "and",
            4,
        );
        terminal.text(if summary.is_empty() { "No problems found." } else { &summary })?;
    }
    if failures.is_empty() { Ok(counts[Severity::Error as usize] == 0) } else { Err(failures.join("\nerror: ").into()) }
}

pub fn catch_up(analysis: &mut Analysis, effort: Effort) {
    analysis.catch_up(effort, &output::progress()).expect("nothing cancels a command");
}

/// The paths, with each folder replaced by the native files in it. Hidden folders are passed over.
pub fn files_in(paths: &[PathBuf]) -> Result<Vec<PathBuf>, Failure> {
    let mut files = Vec::new();
    for path in paths {
        if !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        let count = files.len();
        let walk = walkdir::WalkDir::new(path).sort_by_file_name().into_iter();
        for entry in
            walk.filter_entry(|entry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.'))
        {
            let path = entry.map_err(|error| error.to_string())?.into_path();
            files.extend(
                (path.is_file() && Format::from_extension(&path).is_some_and(Format::is_native)).then_some(path),
            );
        }
        if files.len() == count {
            output::note(&format!(
                "{} holds no .tableau or .lexicon file. Name files of other kinds one by one.",
                path.display()
            ));
        }
    }
    Ok(files)
}

/// Prints the errors, and the warnings that bear on a result, on standard error. Says whether there were no errors.
/// `with_conflicts` is for the commands whose results they concern.
pub fn report(analysis: &Analysis, with_conflicts: bool) -> bool {
    const SHOWN: usize = 20;
    let is_conflict = |code: Code| matches!(code, Code::InconsistentSupport | Code::HarmonicallyBounded);
    let bears = |code: Code| {
        code.severity() == Severity::Error
            || matches!(code, Code::Encoding | Code::UnknownConstraint | Code::UnknownSegment | Code::Note)
            || matches!(code, Code::Miscounted | Code::MissingCandidate)
    };
    let mut diagnostics = analysis.diagnostics_where(|code| bears(code) && (with_conflicts || !is_conflict(code)));
    // Each row of a conflict has a diagnostic, and here the first shows them all.
    let mut shown = std::collections::HashSet::new();
    diagnostics.retain(|own| {
        !is_conflict(own.code)
            || shown.insert(
                own.related
                    .iter()
                    .map(|related| related.0)
                    .chain([own.span])
                    .collect::<std::collections::BTreeSet<_>>(),
            )
    });
    diagnostics.iter().take(SHOWN).for_each(|diagnostic| anstream::eprintln!("{}", rendered(analysis, diagnostic)));
    if diagnostics.len() > SHOWN {
        output::note(&format!("`manicule check` lists the other {}.", diagnostics.len() - SHOWN));
    }
    diagnostics.iter().all(|diagnostic| diagnostic.code.severity() != Severity::Error)
}

fn file(analysis: &Analysis) -> String {
    analysis.source.path.as_ref().map(|path| path.display().to_string()).unwrap_or_default()
}

fn rendered(analysis: &Analysis, diagnostic: &Diagnostic) -> String {
    let level = match diagnostic.code.severity() {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Information => Level::NOTE,
        Severity::Hint => Level::HELP.with_name("hint"),
    };
    let snippet = |span: Span, kind: AnnotationKind, label: &str| {
        let line = analysis.line_at(span.start);
        let range = (span.start.min(line.end) - line.start) as usize..(span.end.min(line.end) - line.start) as usize;
        let annotation = kind.span(range).label((!label.is_empty()).then(|| label.to_owned()));
        Snippet::source(analysis.slice(line).into_owned())
            .line_start(analysis.line_number(span.start))
            .path(file(analysis))
            .annotation(annotation)
    };
    let related = diagnostic.related.iter().map(|(span, message)| snippet(*span, AnnotationKind::Context, message));
    let group = level
        .primary_title(&diagnostic.message)
        .id(diagnostic.code.name())
        .element(snippet(diagnostic.span, AnnotationKind::Primary, ""))
        .elements(related);
    Renderer::styled().render(&[group]) + "\n"
}
