//! The grammars from one cell to another, and base selection over all of them.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Lexicon, Word};
use crate::foundation::{Bits, CancellationToken, Stop, limits, lock, mix};
use crate::morphology::base::{Measures, Selection};
use crate::morphology::{Example, Grammar, Output, Tags};
use crate::phonology::Segment;

pub struct Mapping {
    key: u64,
    pub grammar: Grammar,
    /// The words for which the rules prefer another form: each one's row, and that form.
    pub(super) exceptions: Vec<(usize, Arc<Output>)>,
}

impl Lexicon {
    pub fn too_many_rules() -> String {
        format!(
            "One change has more than {} rules in one context. Use fewer features or `@` columns.",
            limits::RULES_PER_CONTEXT
        )
    }

    fn key(&self, (from, to): (usize, usize)) -> u64 {
        mix(mix(1, self.census.cell_keys[from]), self.census.cell_keys[to])
    }

    fn examples<'a>(words: impl Iterator<Item = Word<'a>>, from: usize, to: usize) -> Vec<Example<'a>> {
        let mut examples = Vec::new();
        for word in words {
            for (_, source) in word.forms(from) {
                examples.extend(word.forms(to).map(|(_, target)| Example {
                    word: word.index,
                    source,
                    target,
                    tags: word.tags(),
                }));
            }
        }
        examples
    }

    /// The mapping as it was last learnt, if the words are derived through it.
    pub fn learnt(&self, from: usize, to: usize) -> Option<&Arc<Mapping>> {
        self.mappings.get(&(from, to))?.as_ref().ok()
    }

    fn mapping(&self, from: usize, to: usize, cancellation: &CancellationToken) -> Result<Arc<Mapping>, Stop> {
        let (key, previous) = (self.key((from, to)), self.learnt(from, to));
        if let Some(current) = previous.filter(|previous| previous.key == key) {
            return Ok(current.clone());
        }
        let examples = Self::examples(self.attested_words(), from, to);
        let previous = previous.map(|previous| &previous.grammar);
        let grammar = Grammar::learn_cancellable(&examples, &self.settings, &self.inventory, previous, cancellation)?;
        let mut mapping = Mapping { key, grammar, exceptions: Vec::new() };
        let prone =
            mapping.grammar.outcomes.par_iter().with_min_len(256).filter(|outcome| outcome.is_prone_to_leveling());
        let preferred =
            |word: Word| Some((word.index, Arc::new(self.derive(&mapping, word, from).into_iter().next()?)));
        mapping.exceptions = prone.filter_map(|outcome| preferred(self.word(outcome.word))).collect();
        Ok(Arc::new(mapping))
    }

    /// The outputs for all of a word's variants in the source cell, the best first.
    pub fn derive(&self, mapping: &Mapping, word: Word, from: usize) -> Vec<Output> {
        self.predict(mapping, word.forms(from).map(|form| form.1), word.tags())
    }

    /// Outputs that tie are in alphabetical order, so that nothing depends on the order of the rows.
    pub fn predict<'a>(
        &self,
        mapping: &Mapping,
        sources: impl Iterator<Item = &'a [Segment]>,
        tags: Tags,
    ) -> Vec<Output> {
        let mut outputs =
            sources.flat_map(|source| mapping.grammar.predict(source, tags, &self.settings)).collect_vec();
        let tiebreak = |output: &Output| {
            (self.inventory.spell(&output.form), std::cmp::Reverse(output.rule.scope), self.change_text(&output.rule))
        };
        outputs.sort_by(|a, b| {
            b.rule.confidence.total_cmp(&a.rule.confidence).then_with(|| tiebreak(a).cmp(&tiebreak(b)))
        });
        outputs.into_iter().unique_by(|output| output.form.clone()).collect()
    }

    /// Cuts a form that is not in the file.
    pub fn segment_wug(&mut self, text: &str) -> Vec<Segment> {
        let form = self.inventory.segment(&crate::phonology::composed(text.trim()));
        Arc::make_mut(&mut self.settings).classes.cover(&self.inventory);
        form
    }

    pub(super) fn list_needed_mappings(&mut self) {
        let mut targets = vec![Bits::default(); self.cells.len()];
        for word in self.words() {
            let Some(from) = word.source().filter(|&from| targets[from].len() < self.cells.len()) else { continue };
            targets[from].extend(word.cells().map(|(cell, _)| cell).chain(word.queries()));
        }
        self.needed = targets
            .iter()
            .enumerate()
            .flat_map(|(from, targets)| targets.iter().map(move |to| (from, to)))
            .filter(|(from, to)| from != to)
            .collect();
    }

    pub(super) fn outdated(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        let key_of = |cells| {
            self.mappings.get(cells).map(|mapping| mapping.as_ref().map_or_else(|&key| key, |mapping| mapping.key))
        };
        self.needed.iter().filter(move |&cells| key_of(cells) != Some(self.key(*cells))).copied()
    }

    /// The up-to-date mappings between any cells. It fails as a whole only if it is cancelled.
    pub fn mappings(
        &self,
        pairs: &[(usize, usize)],
        cancellation: &CancellationToken,
    ) -> Result<Vec<Result<Arc<Mapping>, Stop>>, Stop> {
        // Syncretic cells share one mapping.
        let distinct = pairs.iter().copied().unique_by(|&cells| self.key(cells)).collect_vec();
        let learnt =
            in_parallel(&distinct, "Learning rules", cancellation, |(from, to)| self.mapping(from, to, cancellation))?;
        let learnt: FxHashMap<u64, _> = distinct.iter().map(|&cells| self.key(cells)).zip(learnt).collect();
        Ok(pairs.iter().map(|&cells| learnt[&self.key(cells)].clone()).collect())
    }

    pub(super) fn learn_mappings(&mut self, cancellation: &CancellationToken) -> Result<(), Stop> {
        let outdated = self.outdated().collect_vec();
        for (mapping, cells) in self.mappings(&outdated, cancellation)?.into_iter().zip(outdated) {
            self.mappings.insert(cells, mapping.map_err(|_| self.key(cells)));
        }
        self.mappings.retain(|cells, _| self.needed.binary_search(cells).is_ok());
        Ok(())
    }

    /// Base selection on the `top` most frequent words, or on all.
    pub fn select(&self, top: Option<usize>, cancellation: &CancellationToken) -> Result<Selection, Stop> {
        let frequency = |word: &Word| word.row.frequency.unwrap_or(0.0);
        let mut words = self.attested_words().collect_vec();
        if let Some(top) = top {
            words.sort_by(|a, b| frequency(b).total_cmp(&frequency(a)));
            words.truncate(top);
        }
        let key = |cells| mix(self.key(cells), words.len() as u64);
        let known = || lock(&self.measures);
        let pairs =
            (0..self.cells.len()).cartesian_product(0..self.cells.len()).filter(|(from, to)| from != to).collect_vec();
        // What other cancelled runs leave behind is dropped here, so that memory stays flat.
        let wanted: FxHashSet<u64> = pairs.iter().map(|&cells| key(cells)).collect();
        let mut measures = known().clone();
        measures.retain(|key, _| wanted.contains(key));
        known().clone_from(&measures);

        let missing = pairs
            .iter()
            .copied()
            .filter(|&cells| !measures.contains_key(&key(cells)))
            .unique_by(|&cells| key(cells))
            .collect_vec();
        let measured = in_parallel(&missing, "Selecting the base", cancellation, |(from, to)| {
            let measures =
                match self.learnt(from, to).filter(|mapping| top.is_none() && mapping.key == self.key((from, to))) {
                    Some(mapping) => Measures::of(&mapping.grammar),
                    None => Measures::of(&Grammar::learn_cancellable(
                        &Self::examples(words.iter().copied(), from, to),
                        &self.settings,
                        &self.inventory,
                        None,
                        cancellation,
                    )?),
                };
            known().extend(top.is_none().then_some((key((from, to)), measures)));
            Ok((key((from, to)), measures))
        })?;
        measures.extend(measured.into_iter().collect::<Result<Vec<_>, Stop>>()?);
        Ok(Selection::new(
            self.cells.len(),
            pairs.into_iter().filter_map(|cells| Some((cells.0, cells.1, measures[&key(cells)]?))).collect(),
        ))
    }

    /// The mappings through which the words are derived, as far as they are learnt.
    pub fn learnt_mappings(&self) -> impl Iterator<Item = (usize, usize, &Mapping)> {
        self.needed.iter().filter_map(|&(from, to)| Some((from, to, &**self.learnt(from, to)?)))
    }
}

/// Does a job for each pair of cells, reporting progress. It fails only if it is cancelled.
fn in_parallel<T: Send>(
    pairs: &[(usize, usize)],
    task: &str,
    cancellation: &CancellationToken,
    job: impl Fn((usize, usize)) -> T + Sync,
) -> Result<Vec<T>, Stop> {
    let done = AtomicUsize::new(0);
    let run = |&cells: &(usize, usize)| {
        cancellation.progress(task, done.fetch_add(1, Relaxed), pairs.len()).map(|()| job(cells))
    };
    let results = pairs.par_iter().with_max_len(1).map(run).collect();
    cancellation.check().and(results)
}
