//! What the data predict for a tableau in which the author has marked no winner.

use itertools::Itertools;

use super::placed::PlacedTableau;
use super::score::ScoredTableau;
use crate::analysis::ranking::Ranking;
use crate::foundation::{Budget, CancellationToken, frontier};
use crate::ot::{Mark, Pair, RowId, admits, is_no_worse};

/// A candidate that wins under some ranking which fits the data, or under its tableau's stated weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PossibleWinner {
    pub row: RowId,
    /// The derived ranking is such a ranking.
    pub is_picked: bool,
}

/// `unlisted` has the marks of a candidate that the tableau lacks, which a winner must beat too.
pub(super) fn possible_winners(
    ranking: &Ranking,
    placed: PlacedTableau,
    unlisted: Option<&[Mark]>,
    cancellation: &CancellationToken,
) -> Vec<PossibleWinner> {
    if let Some(picked) = placed.scored.picked_by_weights() {
        return picked.into_iter().map(|row| PossibleWinner { row, is_picked: true }).collect();
    }
    let marks = &placed.scored.marks;
    let contenders = unbounded_rows(placed.scored, cancellation);
    let rivals = contenders.iter().map(|&row| marks.row(row)).chain(unlisted).collect_vec();
    let mut winners = Vec::new();
    for row in contenders {
        if cancellation.is_cancelled() {
            break;
        }
        let pairs =
            rivals.iter().map(|rival| with_learnt_copies(ranking, placed, &Pair::compare(marks.row(row), rival)));
        let pairs = pairs.collect_vec();
        let is_picked = pairs.iter().all(|pair| pair.holds(|id| ranking.levels[id]));
        if admits(ranking.pairs(), pairs) {
            winners.push(PossibleWinner { row, is_picked });
        }
    }
    winners
}

/// A pair of a tableau in terms of the ranking, where a learnt copy takes over its general constraint's part.
pub(super) fn with_learnt_copies(ranking: &Ranking, placed: PlacedTableau, pair: &Pair) -> Pair {
    if ranking.learnt.is_some() { ranking.with_learnt_copies(&placed.key(), pair) } else { pair.clone() }
}

/// The rows that no single other row harmonically bounds. Whatever beats all of these beats the rest too.
pub(super) fn unbounded_rows(scored: &ScoredTableau, cancellation: &CancellationToken) -> Vec<RowId> {
    let bounds = |&better: &RowId, &worse: &RowId| {
        let better = scored.marks.row(better);
        let worse = scored.marks.row(worse);
        is_no_worse(better, worse) && better != worse
    };
    frontier(scored.rivals(), &mut Budget::new(u64::MAX, cancellation), bounds).unwrap_or_default()
}
