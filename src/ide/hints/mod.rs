//! Inlay hints. They stand at the ends of lines wherever they can, so that columns stay aligned.

mod lexicon;
mod tableaux;

use unicode_width::UnicodeWidthStr;

use super::actions::rank_line;
use crate::analysis::Analysis;
use crate::render::reports;
use crate::syntax::model::declaration::Statement;
use crate::syntax::native::keywords::comment;
use crate::syntax::{Slice, Span, code};

/// Each kind has a setting of the same name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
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
    pub kind: Kind,
    pub offset: u32,
    pub label: String,
    /// Markdown.
    pub tooltip: String,
    /// What accepting the hint does to the text.
    pub edit: Option<(Span, String)>,
}

impl Hint {
    fn new(kind: Kind, offset: u32, label: impl Into<String>, tooltip: impl Into<String>) -> Self {
        Self { kind, offset, label: label.into(), tooltip: tooltip.into(), edit: None }
    }
}

pub fn hints(analysis: &Analysis, span: Span) -> Vec<Hint> {
    let mut hints = Vec::new();
    hints.extend(analysis.line_at(0).meets(span).then(|| summary(analysis)).flatten());
    declarations(analysis, span, &mut hints);
    analysis.tableaux().into_iter().for_each(|own| tableaux::hints(analysis, own, span, &mut hints));
    analysis.lexicon().into_iter().for_each(|own| lexicon::hints(analysis, own, span, &mut hints));
    hints.retain(|hint| span.touches(hint.offset));
    hints.sort_by_key(|hint| hint.offset);
    hints
}

fn summary(analysis: &Analysis) -> Option<Hint> {
    let label = Some(super::summary(analysis, 14)).filter(|label| !label.is_empty())?;
    let line = analysis.line_at(0);
    let text = analysis.slice(line);
    // After a long line the hint would be off the screen. Before a native header it would shift the columns.
    let may_shift = !analysis.source.format.is_native() || comment(Slice::new(&text, 0)).is_some();
    let offset = if may_shift && text.width() + 4 * text.matches('\t').count() + label.width().min(40) > 80 {
        0
    } else {
        line.end
    };
    let Some(ranking) = analysis.ranking() else {
        return Some(Hint::new(Kind::Summary, offset, label, "The cell from which the others are derived."));
    };
    let (prefix, caveat) = if ranking.is_consistent() {
        ("", "")
    } else {
        ("apart from the conflict: ", " It leaves out the rows in conflict.")
    };
    let edit = rank_line(analysis);
    let advice = if edit.is_some() { " Double-click to insert it as a `rank` line." } else { "" };
    let tooltip = format!(
        "The ranking that {} derives.{caveat}{advice}\n\n{}",
        code(ranking.learner.name()),
        code(&ranking.summary(200))
    );
    Some(Hint { edit, ..Hint::new(Kind::Summary, offset, format!("{prefix}{label}"), tooltip) })
}

fn declarations(analysis: &Analysis, span: Span, hints: &mut Vec<Hint>) {
    for (start, line) in analysis.declared().own.iter().filter(|(start, line)| line.span.shifted(*start).meets(span)) {
        if let Statement::Constraint { name, .. } = &line.statement
            && let Some(id) = analysis.constraints().find(&name.text)
        {
            constraint(analysis, id, line.span.end + start, false, hints);
        }
    }
}

/// A constraint's stratum and weight. In a foreign header there is room for only a few letters.
fn constraint(analysis: &Analysis, id: usize, offset: u32, is_brief: bool, hints: &mut Vec<Hint>) {
    let Some(ranking) = analysis.ranking() else { return };
    let (own, level) = (&ranking.constraints[id], ranking.levels[id]);
    let kind = if own.is_inferred { format!(", {}", own.kind.name()) } else { String::new() };
    let label = if is_brief { format!("{}{kind}", level + 1) } else { format!("stratum {}{kind}", level + 1) };
    let tooltip = format!(
        "Stratum {} of {}. {}",
        level + 1,
        ranking.hierarchy.steps.len(),
        reports::reason(ranking, &ranking.hierarchy.steps[level])
    );
    hints.push(Hint::new(Kind::Strata, offset, label, tooltip));
    if let Some(fit) = analysis.tableaux().and_then(|tableaux| tableaux.fit()) {
        let caveat = if fit.converged { "" } else { " (not converged)" };
        hints.push(Hint::new(
            Kind::Weights,
            offset,
            format!("weight {:.2}{caveat}", fit.weights[id]),
            "Its MaxEnt weight.",
        ));
    }
}
