//! The slow work on a file of tableaux: what each result is computed from, and when it is due.

use super::missing::MissingCandidates;
use super::results::{ConflictWeights, TableauxResults};
use super::weights::weights_for_conflicts;
use crate::analysis::memo::{self, Derived, Effort, Memo, Task};
use crate::analysis::rivals::can_generate;
use crate::foundation::{CancellationToken, Fingerprint, Stop};
use crate::ot::maxent::Fit;

/// In the order in which they are done.
const TASKS: &[Task<TableauxResults>] =
    &[Task::of::<MissingCandidates>(), Task::of::<ConflictWeights>(), Task::of::<Fit>()];

// The most candidates for which each result is computed between two keystrokes.
const INSTANT_MISSING: usize = 200;
const INSTANT_CONFLICT_WEIGHTS: usize = 500;
const INSTANT_FIT: usize = 100;

impl TableauxResults {
    pub(in crate::analysis) fn is_complete(&self) -> bool {
        memo::is_complete(self, TASKS)
    }

    pub(in crate::analysis) fn advance(
        &mut self,
        effort: Effort,
        cancellation: &CancellationToken,
    ) -> Result<bool, Stop> {
        memo::advance(self, TASKS, effort, cancellation)
    }

    pub(super) fn drop_renumbered(&mut self) {
        memo::drop_renumbered(self, TASKS);
    }
}

impl Derived for MissingCandidates {
    type Results = TableauxResults;

    fn memo(results: &TableauxResults) -> &Memo<Self> {
        &results.memos.missing
    }

    fn memo_mut(results: &mut TableauxResults) -> &mut Memo<Self> {
        &mut results.memos.missing
    }

    fn inputs(results: &TableauxResults) -> Fingerprint {
        results.tableaux.revision.fingerprint()
    }

    fn numbering(results: &TableauxResults) -> Fingerprint {
        results.tableaux.scored_at.fingerprint()
    }

    fn needed_for(results: &TableauxResults) -> Option<Effort> {
        can_generate(&results.tableaux.declared, &results.tableaux.constraints).then_some(Effort::Ranking)
    }

    fn is_instant(results: &TableauxResults) -> bool {
        results.tableaux.candidate_count() <= INSTANT_MISSING
    }

    fn compute(results: &TableauxResults, cancellation: &CancellationToken) -> Result<Self, Stop> {
        Self::find(&results.tableaux, &results.ranking, results.memos.missing.latest(), cancellation)
    }
}

impl Derived for ConflictWeights {
    type Results = TableauxResults;

    fn memo(results: &TableauxResults) -> &Memo<Self> {
        &results.memos.conflict_weights
    }

    fn memo_mut(results: &mut TableauxResults) -> &mut Memo<Self> {
        &mut results.memos.conflict_weights
    }

    fn inputs(results: &TableauxResults) -> Fingerprint {
        results.tableaux.revision.fingerprint()
    }

    fn numbering(results: &TableauxResults) -> Fingerprint {
        results.tableaux.scored_at.fingerprint()
    }

    fn needed_for(results: &TableauxResults) -> Option<Effort> {
        if results.ranking.conflicts.is_empty() { None } else { Some(Effort::Diagnostics) }
    }

    fn is_instant(results: &TableauxResults) -> bool {
        results.tableaux.candidate_count() <= INSTANT_CONFLICT_WEIGHTS
    }

    fn compute(results: &TableauxResults, cancellation: &CancellationToken) -> Result<Self, Stop> {
        Ok(Self { weights: weights_for_conflicts(&results.tableaux, &results.ranking, cancellation) })
    }
}

impl Derived for Fit {
    type Results = TableauxResults;

    fn memo(results: &TableauxResults) -> &Memo<Self> {
        &results.memos.fit
    }

    fn memo_mut(results: &mut TableauxResults) -> &mut Memo<Self> {
        &mut results.memos.fit
    }

    fn inputs(results: &TableauxResults) -> Fingerprint {
        results.tableaux.revision.fingerprint()
    }

    fn numbering(results: &TableauxResults) -> Fingerprint {
        results.tableaux.scored_at.fingerprint()
    }

    fn needed_for(results: &TableauxResults) -> Option<Effort> {
        results.tableaux.has_variation().then_some(Effort::Everything)
    }

    fn is_instant(results: &TableauxResults) -> bool {
        results.tableaux.candidate_count() <= INSTANT_FIT
    }

    fn compute(results: &TableauxResults, cancellation: &CancellationToken) -> Result<Self, Stop> {
        results.tableaux.maxent(cancellation)
    }
}
