//! Inlay hints. They stand at the ends of lines wherever they can, so that columns stay aligned.

mod constraint;
mod hint;
mod lexicon;
mod tableaux;

use unicode_width::UnicodeWidthStr;

use self::constraint::constraint;
pub use self::hint::{Hint, HintKind};
use super::edits::rank_line;
use crate::analysis::Analysis;
use crate::syntax::model::declaration::Statement;
use crate::syntax::native::keywords::comment;
use crate::syntax::{Slice, Span, code};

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
        return Some(Hint::new(HintKind::Summary, offset, label, "The cell from which the others are derived."));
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
    Some(Hint { edit, ..Hint::new(HintKind::Summary, offset, format!("{prefix}{label}"), tooltip) })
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
