//! The outline of a file, and what can be folded.

use itertools::Itertools;

use crate::analysis::Analysis;
use crate::analysis::ranking::{shown, slashed};
use crate::syntax::Span;
use crate::syntax::model::declaration::Statement;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OutlineKind {
    Constraint,
    Class,
    Table,
    Word,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OutlineItem {
    pub kind: OutlineKind,
    pub name: String,
    pub detail: String,
    pub span: Span,
}

/// Editors ask for the outline after every edit, and cannot usefully show more.
const MOST: usize = 2_000;

pub fn outline(analysis: &Analysis) -> Vec<OutlineItem> {
    let item = |kind, name: &str, detail: &str, span| OutlineItem {
        kind,
        name: shown(name.trim()).to_owned(),
        detail: detail.to_owned(),
        span,
    };
    let declarations = analysis.declared().own.iter().filter_map(|(start, line)| match &line.statement {
        Statement::Constraint { kind, name, .. } => {
            Some(item(OutlineKind::Constraint, &name.text, kind.name(), line.span.shifted(*start)))
        }
        Statement::Class { name, members, .. } => {
            Some(item(OutlineKind::Class, &name.text, &members.text, line.span.shifted(*start)))
        }
        _ => None,
    });
    let tableaux = analysis.tableaux().into_iter().flat_map(|tableaux| tableaux.tableaux()).map(|located| {
        let winner = located.tableau.winner().map(|winner| format!("→ {}", shown(located.form(winner))));
        let gloss = located.tableau.gloss.as_ref().map(|gloss| format!("‘{gloss}’"));
        item(
            OutlineKind::Table,
            &slashed(&located.tableau.input.text),
            &winner.into_iter().chain(gloss).join(" "),
            located.span(),
        )
    });
    let words = analysis.lexicon().into_iter().flat_map(|lexicon| lexicon.words()).filter_map(|word| {
        Some(item(
            OutlineKind::Word,
            &word.row.entries.iter().find(|entry| !entry.is_query())?.value.text,
            if word.is_wug { "wug" } else { "" },
            word.line(),
        ))
    });
    declarations.take(MOST).chain(tableaux.take(MOST)).chain(words.take(MOST)).sorted_by_key(|item| item.span).collect()
}

/// Each table, the wugs, and each run of declarations, as its first and last line, counted from 1.
pub fn folds(analysis: &Analysis) -> Vec<(usize, usize)> {
    let lines = |span: Span| (analysis.line_number(span.start), analysis.line_number(span.end));
    let declarations = analysis.declared().own.iter().map(|(start, line)| lines(line.span.shifted(*start)));
    let runs =
        declarations.coalesce(|run, next| if next.0 == run.1 + 1 { Ok((run.0, next.1)) } else { Err((run, next)) });
    let mut tables = Vec::new();
    for (start, part) in analysis.tableaux().into_iter().flat_map(|tableaux| tableaux.parts()).take(5 * MOST / 2) {
        match part.tableaux(start).last() {
            Some(last) if last.tableau.is_comparative => tables.push(Span { start, end: last.span().end }),
            _ => tables.extend(part.tableaux(start).map(|located| located.span())),
        }
    }
    if let Some(lexicon) = analysis.lexicon() {
        let last = |is_wug: bool| lexicon.words().rfind(|word| word.is_wug == is_wug).map(|word| word.line());
        tables.extend(
            [(lexicon.model.header, last(false)), (lexicon.model.wugs, last(true))]
                .into_iter()
                .filter_map(|(first, last)| Some(first?.to(last?))),
        );
    }
    runs.chain(tables.into_iter().map(lines)).filter(|(first, last)| first < last).sorted().collect()
}
