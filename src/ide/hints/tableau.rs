//! The hints at the end of a tableau's first line, which has its input.
//!
//! In order, they say that it has no winner, how its constraints are ranked, and to which classes its word is indexed.
//! Other hints may stand on that line already, so each of these is put in its place among them.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::hint::{Hint, HintKind};
use crate::analysis::Analysis;
use crate::analysis::ranking::Ranking;
use crate::analysis::tableaux::{PlacedTableau, TableauxResults};
use crate::ide::markdown::constraint_list;
use crate::render::tableau::constraints_of;
use crate::syntax::TextSize;

/// A tableau with fewer constraints has no ranking to show, and one with more has no room for it.
const CONSTRAINTS_TO_SHOW: RangeInclusive<usize> = 2..=12;

pub fn add_for_input(analysis: &Analysis, results: &TableauxResults, placed: PlacedTableau, hints: &mut Vec<Hint>) {
    let tableau = placed.tableau;
    let end = tableau.line.end() + placed.block_start;
    hints.extend(classes_hint(&results.ranking, placed, end));

    if analysis.source.format.is_native()
        && !tableau.is_comparative
        && let Some(label) = ranking_of_columns(&results.ranking, placed)
        // On the file's first line, the summary may say the same.
        && !hints.iter().any(|hint| hint.offset == end && hint.label == label)
    {
        let tooltip = "How the file's ranking orders this tableau's constraints.";
        let hint = Hint::new(HintKind::Arguments, end, label, tooltip);
        insert_before(hints, hint, |other| other.offset == end && other.kind != HintKind::Summary);
    }

    if tableau.winner().is_none() && !tableau.rows.is_empty() {
        insert_before(hints, no_winner_hint(results, placed, end), |other| other.offset == end);
    }
}

/// Puts a hint before the first one that `goes_later`, or else last.
fn insert_before(hints: &mut Vec<Hint>, hint: Hint, goes_later: impl Fn(&Hint) -> bool) {
    let position = hints.iter().position(goes_later).unwrap_or(hints.len());
    hints.insert(position, hint);
}

/// The labels, such as `L1`, of the copies of constraints that the learner has made for this word.
fn classes_hint(ranking: &Ranking, placed: PlacedTableau, offset: TextSize) -> Option<Hint> {
    let copies = ranking.copies_of(&placed.key(), std::iter::empty());
    if copies.is_empty() {
        return None;
    }
    let tooltip = format!("This word is indexed to {}.", constraint_list(ranking, &copies));
    Some(Hint::new(HintKind::Classes, offset, ranking.labels(&copies).join(" "), tooltip))
}

/// The file's ranking, cut down to the constraints of one tableau: `NoCoda ≫ Max, Dep`.
fn ranking_of_columns(ranking: &Ranking, placed: PlacedTableau) -> Option<String> {
    let ranked = constraints_of(ranking, placed).iter().map(|shown| shown.constraint).collect_vec();
    if !CONSTRAINTS_TO_SHOW.contains(&ranked.len()) {
        return None;
    }
    let strata = ranked.chunk_by(|&a, &b| ranking.levels[a] == ranking.levels[b]);
    Some(strata.map(|stratum| stratum.iter().map(|&id| ranking.constraints.name(id)).join(", ")).join(" ≫ "))
}

fn no_winner_hint(results: &TableauxResults, placed: PlacedTableau, offset: TextSize) -> Hint {
    let label = match results.unlisted_winner(placed) {
        Some(unlisted) => format!("no winner: {} is missing", unlisted.form),
        None => "no winner: predicting".to_owned(),
    };
    let tooltip =
        "No candidate is marked with ☞, so this tableau teaches nothing. It shows what the rest of the file predicts.";
    Hint::new(HintKind::Predictions, offset, label, tooltip)
}
