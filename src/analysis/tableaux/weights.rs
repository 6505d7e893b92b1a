//! Weighted grammars for a file of tableaux.

use std::borrow::Cow;

use itertools::Itertools;

use super::{Located, Tableaux};
use crate::analysis::listed;
use crate::analysis::ranking::{Conflict, Evidence};
use crate::foundation::{CancellationToken, Matrix, Stop};
use crate::ot::weights::harmonic::{self, Difference};
use crate::ot::weights::maxent::{self, Fit, Observed};
use crate::syntax::{Span, code};

impl<'a> Located<'a> {
    /// The rows that take part, and their marks.
    pub fn readable(&self) -> (Vec<usize>, Cow<'a, Matrix>) {
        let rows = (0..self.scored.marks.len()).filter(|&row| !self.scored.left_out.contains(row)).collect_vec();
        if rows.len() == self.scored.marks.len() {
            return (rows, Cow::Borrowed(&self.scored.marks));
        }
        let mut marks = Matrix::default();
        rows.iter().for_each(|&row| marks.push_row(self.scored.marks.row(row).iter().copied()));
        (rows, Cow::Owned(marks))
    }

    /// Each row that takes part, with its observed share (if the tableau has any data) and its predicted one.
    pub fn shares(&self, weights: &[f64]) -> Vec<(usize, Option<f64>, f64)> {
        let ((rows, marks), frequencies) = (self.readable(), self.tableau.frequencies());
        let total: f64 = rows.iter().map(|&row| frequencies[row]).sum();
        rows.into_iter()
            .zip(maxent::log_shares(&marks, weights))
            .map(|(row, log)| (row, (total > 0.0).then(|| frequencies[row] / total), log.exp()))
            .collect()
    }

    fn difference(&self, loser: usize) -> Option<Difference> {
        Some(harmonic::difference(self.scored.marks.row(self.scored.winner?), self.scored.marks.row(loser)))
    }
}

impl Tableaux {
    pub const NEEDS_COUNTS: &str =
        "Weights and typologies need numbers of violations, which a comparative table of Ws and Ls does not have.";
    pub const UNSOLVED: &str =
        "The solver could not finish: the weights would be too far apart for its precision, or the file is too large.";
    pub const NOT_CONVERGED: &str =
        "The fit has not converged, so these weights are not the best ones. A smaller prior variance may help.";

    /// Whether every row has numbers of violations, which a comparative table does not.
    pub fn has_counts(&self) -> bool {
        self.tableaux().all(|located| !located.tableau.is_comparative)
    }

    /// Why weights cannot be looked for, as a sentence for the user.
    pub fn weights_obstacle(&self) -> Option<&'static str> {
        if !self.has_counts() {
            return Some(Self::NEEDS_COUNTS);
        }
        let has_data = |located: Located| located.scored.winner.is_some() && located.scored.rivals().next().is_some();
        let no_data = "No tableau has both a winner and a loser, so nothing says what the weights are.";
        (!self.tableaux().any(has_data)).then_some(no_data)
    }

    pub fn harmonic(&self, cancellation: &CancellationToken) -> Result<Option<Vec<f64>>, Stop> {
        let mut differences = Vec::new();
        for located in self.tableaux() {
            cancellation.check()?;
            differences.extend(located.scored.rivals().filter_map(|row| located.difference(row)));
        }
        harmonic::weights(self.constraints.len(), &differences, cancellation)
    }

    pub fn maxent(&self, cancellation: &CancellationToken) -> Result<Fit, Stop> {
        self.with_observations(|data| maxent::fit(self.constraints.len(), data, self.prior, cancellation))
    }

    pub fn log_likelihood(&self, weights: &[f64]) -> f64 {
        self.with_observations(|data| maxent::log_likelihood(data, weights).0)
    }

    fn with_observations<T>(&self, use_them: impl FnOnce(&[Observed]) -> T) -> T {
        let tableaux = self
            .tableaux()
            .filter(|located| located.scored.winner.is_some())
            .map(|located| (located.readable(), located.tableau.frequencies()))
            .collect_vec();
        let observed = tableaux.iter().map(|((rows, marks), counts)| Observed {
            marks,
            frequencies: rows.iter().map(|&row| counts[row]).collect(),
        });
        use_them(&observed.collect_vec())
    }

    fn difference_of(&self, evidence: &Evidence) -> Option<Difference> {
        let located = self.tableaux_in(Span::at_start(evidence.span)).last().filter(|_| evidence.input.is_some())?;
        located.difference(located.scored.rivals().find(|&row| located.row_span(row) == evidence.span)?)
    }

    /// Weights that pick every winner, where no ranking does.
    pub(super) fn weights_for_conflicts(&self, cancellation: &CancellationToken) -> Option<Vec<f64>> {
        // The conflicts alone usually show that there are none.
        let members = self.ranking.conflicts.iter().flat_map(|conflict| &conflict.members);
        let differences: Vec<Difference> =
            members.take(200).map(|(_, evidence)| self.difference_of(evidence)).collect::<Option<_>>()?;
        harmonic::weights(self.constraints.len(), &differences, cancellation).ok()??;
        self.has_counts().then(|| self.harmonic(cancellation).ok()?)?
    }

    /// The sentence that says that weights would work, if they would.
    pub(super) fn ganging_up(&self, conflict: &Conflict) -> String {
        let Some(Some(weights)) = &self.slow.harmonic else { return String::new() };
        let name = |id: usize| code(self.constraints.name(id));
        let gangs = conflict
            .members
            .iter()
            .filter_map(|(_, evidence)| Some((evidence, harmonic::gang(&self.difference_of(evidence)?, weights)?)));
        match gangs.max_by_key(|(_, (helpers, _))| helpers.len()) {
            Some((evidence, (helpers, victim))) => {
                let gang = if let [only] = helpers[..] {
                    format!("repeated violations of {}", name(only))
                } else {
                    listed(helpers.into_iter().map(name), "and", 4)
                };
                format!(
                    " Weights would work (Harmonic Grammar): in {}, {gang} gang up on {}.",
                    evidence.subject(),
                    name(victim)
                )
            }
            None => " Weights would work (Harmonic Grammar).".to_owned(),
        }
    }
}
