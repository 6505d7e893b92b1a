//! One round's ranking of the errors so far, which are the winner–loser pairs that earlier rankings got wrong.
//! For the stratified learner, each word first gets its own copies of the faithfulness constraints that could save its winner.

use super::merged::MergedHierarchy;
use super::word::RivalPair;
use crate::foundation::{CancellationToken, IndexVec};
use crate::ot::constraint::{ConstraintId, ConstraintInfo, ConstraintSet, CopyLink, TrainingWordId};
use crate::ot::ranking::bcd::Bcd;
use crate::ot::ranking::conflict::conflicts;
use crate::ot::ranking::freeing::SetChoice;
use crate::ot::ranking::hierarchy::Hierarchy;
use crate::ot::ranking::pair::Pair;
use crate::ot::ranking::support::{Support, View};

#[derive(Clone, Copy)]
pub enum RankingMethod<'a> {
    /// Indexes faithfulness to the words that need it. A copy with more words than the threshold becomes general,
    /// which `threshold.rs` sees to once learning is over.
    Stratified { threshold: Option<f64> },
    /// Ranks the pairs as they are, with this learner.
    Plain(&'a dyn Fn(View) -> Hierarchy),
}

/// What stays the same from round to round.
pub(super) struct Ranker<'a> {
    /// The constraints, without the copies that the learner makes.
    pub given: &'a IndexVec<ConstraintId, ConstraintInfo>,
    /// Pairs that belong to no word.
    pub fixed: &'a [Pair],
    pub method: RankingMethod<'a>,
    pub cancellation: &'a CancellationToken,
}

impl Ranker<'_> {
    pub fn rank<R>(&self, errors: &IndexVec<TrainingWordId, Vec<RivalPair<R>>>) -> MergedHierarchy {
        let mut constraints = self.given.clone();
        let mut pairs = self.fixed.to_vec();
        for (word, its_errors) in errors.iter_enumerated() {
            let mut copies = Vec::new();
            for general in self.constraints_to_copy(its_errors).iter() {
                let kind = self.given[general].kind;
                let copy = constraints.push(ConstraintInfo { kind, copy_of: Some(general), word: Some(word) });
                copies.push(CopyLink { general, copy });
            }
            // No ranking satisfies a pair that has no W.
            let satisfiable = its_errors.iter().filter(|error| !error.pair.w.is_empty());
            pairs.extend(satisfiable.map(|error| indexed(&error.pair, &copies)));
        }

        let support = Support::from_pairs(constraints.len(), pairs);
        let consistent = support.without(conflicts(&support, self.cancellation).set_aside);
        let hierarchy = match self.method {
            RankingMethod::Stratified { .. } => {
                Bcd::new(&constraints, SetChoice::Rarest, self.cancellation).rank(consistent)
            }
            RankingMethod::Plain(learner) => learner(consistent),
        };
        MergedHierarchy::new(hierarchy, &constraints, self.given.len(), errors.len())
    }

    /// The general faithfulness constraints that have a W in a word's errors.
    fn constraints_to_copy<R>(&self, errors: &[RivalPair<R>]) -> ConstraintSet {
        if let RankingMethod::Plain(_) = self.method {
            return ConstraintSet::default();
        }
        let ws = errors.iter().flat_map(|error| error.pair.w.iter());
        ws.filter(|&w| !self.given[w].is_markedness() && self.given[w].copy_of.is_none()).collect()
    }
}

/// A pair as the learner keeps it for a word that carries some copies.
/// A copy takes over its general constraint's W, and shares its L.
pub fn indexed(pair: &Pair, copies: &[CopyLink]) -> Pair {
    let mut indexed = pair.clone();
    for &CopyLink { general, copy } in copies {
        if pair.w.contains(general) {
            indexed.w.remove(general);
            indexed.w.insert(copy);
        } else if pair.l.contains(general) {
            indexed.l.insert(copy);
        }
    }
    indexed
}
