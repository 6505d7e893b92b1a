//! Runs base selection on a lexicon: learns the rules from every cell to every other, and ranks the cells by how well
//! the rest are derived from them.

use std::sync::{Arc, Mutex};

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::comparison::Comparison;
use super::mappings::{MappingLearner, for_each_pair};
use super::words::Word;
use crate::foundation::{CancellationToken, Fingerprint, Stop, lock};
use crate::morphology::CellPair;
use crate::morphology::base::{MeasuredMapping, Measures, Selection};

/// By [`Census::mapping_fingerprint`](super::census::Census::mapping_fingerprint). A mapping with no words has no measures.
type MeasuresByMapping = FxHashMap<Fingerprint, Option<Measures>>;

/// The mappings that have been measured on all the words.
///
/// All revisions of a document share it. With fifty cells, base selection takes half a minute and every edit cancels it,
/// so it would never end if it had to start afresh.
#[derive(Clone, Default)]
pub(super) struct KnownMeasures {
    measures: Arc<Mutex<MeasuresByMapping>>,
}

/// Base selection on all the words.
pub(super) fn select(
    learner: MappingLearner,
    known: &KnownMeasures,
    cancellation: &CancellationToken,
) -> Result<Selection, Stop> {
    let fingerprint = |cells: CellPair| learner.census.mapping_fingerprint(cells);
    let comparison = Comparison::of(learner.lexicon, learner.lexicon.attested_words());
    let wanted: FxHashSet<Fingerprint> = comparison.pairs.iter().copied().map(fingerprint).collect();
    let still_valid = {
        let mut measures = lock(&known.measures);
        // Dropping what earlier revisions left behind keeps memory flat.
        measures.retain(|mapping, _| wanted.contains(mapping));
        measures.clone()
    };
    measure_and_rank(learner, &comparison, still_valid, cancellation, |cells| {
        let measures = match learner.up_to_date(cells) {
            Some(Ok(mapping)) => Measures::of(&mapping.grammar),
            _ => Measures::of(&learner.learn_grammar(comparison.words_for(cells), cells, None, cancellation)?),
        };
        lock(&known.measures).insert(fingerprint(cells), measures);
        Ok(measures)
    })
}

/// Base selection on the `count` most frequent words, which stand for those that a child has heard.
pub(super) fn select_on_most_frequent(
    learner: MappingLearner,
    count: usize,
    cancellation: &CancellationToken,
) -> Result<Selection, Stop> {
    let frequency = |word: &Word| word.row.frequency.unwrap_or(0.0);
    let mut words = learner.lexicon.attested_words().collect_vec();
    words.sort_by(|a, b| frequency(b).total_cmp(&frequency(a)));
    words.truncate(count);
    let comparison = Comparison::of(learner.lexicon, words.into_iter());
    measure_and_rank(learner, &comparison, MeasuresByMapping::default(), cancellation, |cells| {
        Ok(Measures::of(&learner.learn_grammar(comparison.words_for(cells), cells, None, cancellation)?))
    })
}

/// Calls `measure` for each mapping that `measures` lacks, and then ranks the cells.
fn measure_and_rank(
    learner: MappingLearner,
    comparison: &Comparison,
    mut measures: MeasuresByMapping,
    cancellation: &CancellationToken,
    measure: impl Fn(CellPair) -> Result<Option<Measures>, Stop> + Sync,
) -> Result<Selection, Stop> {
    let fingerprint = |cells: CellPair| learner.census.mapping_fingerprint(cells);
    let unmeasured = comparison.pairs.iter().copied().filter(|&cells| !measures.contains_key(&fingerprint(cells)));
    let unmeasured = unmeasured.unique_by(|&cells| fingerprint(cells)).collect_vec();
    let outcomes = for_each_pair(&unmeasured, "Selecting the base", cancellation, measure)?;
    for (cells, outcome) in unmeasured.into_iter().zip(outcomes) {
        measures.insert(fingerprint(cells), outcome?);
    }

    let mut measured = Vec::new();
    for &cells in &comparison.pairs {
        if let Some(measures) = measures[&fingerprint(cells)] {
            measured.push(MeasuredMapping { cells, measures });
        }
    }
    Ok(Selection::new(&comparison.candidates, comparison.untried.clone(), measured))
}
