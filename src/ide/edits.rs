//! The edits that both hints and actions offer.

use itertools::Itertools;

use crate::analysis::declared::RankLine;
use crate::analysis::ranking::Ranking;
use crate::analysis::tableaux::Located;
use crate::analysis::{Analysis, Fix};
use crate::render::declarations::{self, new_declaration};
use crate::syntax::Span;

pub fn fix(title: impl Into<String>, edits: impl IntoIterator<Item = (Span, String)>) -> Fix {
    Fix { title: title.into(), edits: edits.into_iter().sorted_by_key(|edit| edit.0).collect() }
}

pub fn rank_text(ranking: &Ranking, name: impl Fn(usize) -> String) -> String {
    declarations::rank_line(ranking.hierarchy.steps.iter().map(|step| step.stratum.iter().map(|&id| name(id))))
}

/// Inserts the hierarchy as a `rank` line, unless the file has that line, or the line would need learnt tags.
pub fn rank_line(analysis: &Analysis) -> Option<(Span, String)> {
    let ranking = analysis.ranking().filter(|ranking| {
        analysis.source.format.is_native() && ranking.is_consistent() && ranking.hierarchy.steps.len() > 1
    })?;
    let names = |line: &RankLine| {
        line.groups.iter().map(|group| group.iter().map(|name| name.0.clone()).sorted().collect_vec()).collect_vec()
    };
    let strata = ranking
        .strata()
        .into_iter()
        .map(|stratum| stratum.into_iter().map(str::to_owned).sorted().collect_vec())
        .collect_vec();
    let is_new = ranking.constraints.len() == analysis.constraints().len()
        && analysis.declared().ranks.iter().all(|line| names(line) != strata);
    is_new.then(|| new_declaration(analysis, &rank_text(ranking, |id| ranking.constraints.name(id).to_owned())))
}

/// The edits that make a row the only one with a ☞. The last one adds it.
pub fn marking(analysis: &Analysis, located: Located, row: usize) -> Vec<(Span, String)> {
    if !analysis.source.format.is_native() {
        return Vec::new();
    }
    let others =
        located.tableau.rows.iter().enumerate().filter(|other| other.0 != row).filter_map(|(_, other)| other.marker);
    let own = &located.tableau.rows[row];
    let (line, form) = (own.line.start + located.start, own.form.span.start + located.start);
    let before = analysis.slice(Span { start: line, end: form });
    let indent = before.len() - before.trim_end_matches(' ').len();
    // The ☞ takes the place of the indentation, so that the columns stay where they are.
    let start = if indent >= 2 { form - 2 } else { form };
    let added = own.marker.is_none().then(|| (Span { start, end: form }, "☞ ".to_owned()));
    others.map(|marker| (marker.shifted(located.start), " ".to_owned())).chain(added).collect()
}
