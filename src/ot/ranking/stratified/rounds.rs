//! The loop of error-driven learning: rank the errors so far, look for new ones, and stop when there are none.

use rayon::prelude::*;

use super::merged::{IndexedCopy, WordLevels};
use super::ranker::{Ranker, RankingMethod};
use super::threshold::generalize_common_copies;
use super::word::{RivalPair, TrainingWord};
use crate::foundation::{CancellationToken, IndexVec, Stop};
use crate::ot::constraint::{ConstraintId, ConstraintInfo, TrainingWordId};
use crate::ot::ranking::hierarchy::Hierarchy;
use crate::ot::ranking::pair::Pair;

/// What [`learn`] arrives at.
pub struct StratifiedGrammar<R> {
    /// It ranks the constraints given and the copies, which are numbered after them.
    pub hierarchy: Hierarchy,
    pub copies: Vec<IndexedCopy>,
    /// For each word, the errors that it made on the way, in the constraints given.
    pub errors: IndexVec<TrainingWordId, Vec<RivalPair<R>>>,
}

/// Learns from the errors of all words at once, round after round. The `fixed` pairs take part from the start. Pairs
/// that contradict others are left out.
///
/// The result depends on the order of `words` only where ties leave a choice, so callers give them in a fixed order.
pub fn learn<W: TrainingWord>(
    words: &IndexVec<TrainingWordId, W>,
    constraints: &IndexVec<ConstraintId, ConstraintInfo>,
    fixed: &[Pair],
    method: RankingMethod,
    cancellation: &CancellationToken,
) -> Result<StratifiedGrammar<W::Rival>, Stop> {
    let ranker = Ranker { given: constraints, fixed, method, cancellation };
    let mut errors: IndexVec<TrainingWordId, _> = words.iter().map(|_| Vec::new()).collect();
    let mut merged = loop {
        let merged = ranker.rank(&errors);
        cancellation.check()?;
        let found = errors_under(&merged.word_levels(), words, cancellation)?;
        let has_learnt = add_new_errors(&mut errors, found);
        if !has_learnt {
            break merged;
        }
    };
    if let RankingMethod::Stratified { threshold: Some(threshold) } = method {
        generalize_common_copies(&mut merged, words, fixed, threshold, cancellation)?;
    }
    Ok(StratifiedGrammar { hierarchy: merged.hierarchy(), copies: merged.into_copies(), errors })
}

/// The errors of each word, in order.
fn errors_under<W: TrainingWord>(
    levels: &WordLevels,
    words: &IndexVec<TrainingWordId, W>,
    cancellation: &CancellationToken,
) -> Result<Vec<Vec<RivalPair<W::Rival>>>, Stop> {
    let numbered = words.par_iter().enumerate();
    numbered
        .map(|(position, word)| {
            cancellation.check()?;
            word.errors(&levels.for_word(TrainingWordId::new(position)), cancellation)
        })
        .collect()
}

/// Adds to each word's errors those with a pair that it did not have, and says whether there were any.
fn add_new_errors<R>(errors: &mut IndexVec<TrainingWordId, Vec<RivalPair<R>>>, found: Vec<Vec<RivalPair<R>>>) -> bool {
    let mut any_new = false;
    for (known, found) in errors.iter_mut().zip(found) {
        for error in found {
            if known.iter().all(|earlier| earlier.pair != error.pair) {
                known.push(error);
                any_new = true;
            }
        }
    }
    any_new
}
