//! Error-driven learning, and Pater's (2005) learner of stratified grammars.

use std::collections::BTreeMap;

use itertools::Itertools;
use rayon::prelude::*;

use super::biased;
use super::conflict::{Conflicts, conflicts};
use super::freeing::SetChoice;
use crate::foundation::{CancellationToken, Set, Stop};
use crate::ot::{Constraint, Hierarchy, Pair, Reason, Step, Support, View};

/// An input with its winner, and some way to find its rivals.
pub trait TrainingWord: Sync {
    type Rival: Send;

    /// Rivals that beat the winner under some order that refines the levels, each with its pair.
    fn errors(
        &self,
        level: &dyn Fn(usize) -> usize,
        cancellation: &CancellationToken,
    ) -> Result<Vec<(Pair, Self::Rival)>, Stop>;

    fn violates(&self, constraint: usize) -> bool;
}

pub enum Learner<'a> {
    /// Indexes faithfulness to the words that need it. A copy with more words than the threshold becomes general.
    Stratified { threshold: Option<f64> },
    /// Ranks the pairs as they are.
    Plain(&'a dyn Fn(View) -> Hierarchy),
}

/// A faithfulness constraint indexed to a set of words. The copies are numbered after the constraints given.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct IndexedCopy {
    pub general: usize,
    /// Counted from 0 at the top. Copies with the same words share one.
    pub label: usize,
    pub words: Vec<usize>,
    /// What keeps it from becoming general, though it is over the threshold.
    pub kept_for: Option<Obstacle>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// A word that would no longer be derived.
    Word(usize),
    /// A fixed pair that would no longer hold.
    Fixed(usize),
}

pub struct StratifiedGrammar<R> {
    pub hierarchy: Hierarchy,
    pub copies: Vec<IndexedCopy>,
    /// For each word, the errors that it made on the way, in the constraints given.
    pub errors: Vec<Vec<(Pair, R)>>,
}

/// The threshold of the Tolerance Principle for a lexicon of this size.
pub fn tolerance(words: usize) -> f64 {
    words as f64 / (words as f64).ln().max(f64::MIN_POSITIVE)
}

/// A pair as the learner keeps it for a word that carries `copies`, each a general constraint with its copy:
/// the copy takes over its constraint's W, and shares its L.
pub fn indexed(pair: &Pair, copies: &[(usize, usize)]) -> Pair {
    let mut indexed = pair.clone();
    for &(general, copy) in copies {
        if pair.w.contains(general) {
            indexed.w.remove(general);
            indexed.w.insert(copy);
        } else if pair.l.contains(general) {
            indexed.l.insert(copy);
        }
    }
    indexed
}

/// Learns from the errors of all words at once, round after round. Pairs that contradict others are left out.
/// The result depends on the order of `words` only where ties leave a choice, so callers give them in a fixed order.
pub fn learn<W: TrainingWord>(
    words: &[W],
    constraints: &[Constraint],
    fixed: &[Pair],
    learner: Learner,
    cancellation: &CancellationToken,
) -> Result<StratifiedGrammar<W::Rival>, Stop> {
    let mut errors: Vec<Vec<(Pair, W::Rival)>> = words.iter().map(|_| Vec::new()).collect();
    loop {
        let mut grammar = MergedHierarchy::rank(&errors, constraints, fixed, &learner, cancellation);
        cancellation.check()?;
        let levels = grammar.levels();
        let found: Vec<_> = (words.par_iter().zip(&levels.of_word))
            .map(|(word, own)| {
                cancellation.check().and_then(|()| word.errors(&|constraint| levels.of(own, constraint), cancellation))
            })
            .collect::<Result<_, Stop>>()?;
        let mut has_learnt = false;
        for (known, found) in errors.iter_mut().zip(found) {
            for error in found {
                if known.iter().all(|(pair, _)| *pair != error.0) {
                    known.push(error);
                    has_learnt = true;
                }
            }
        }
        if !has_learnt {
            if let Learner::Stratified { threshold: Some(threshold) } = learner {
                grammar.generalize(words, fixed, threshold, cancellation)?;
            }
            let (hierarchy, copies) = grammar.labelled();
            return Ok(StratifiedGrammar { hierarchy, copies, errors });
        }
    }
}

/// A hierarchy of the constraints given, with merged copies among them.
#[derive(Clone)]
struct MergedHierarchy {
    words: usize,
    steps: Vec<Step>,
    general_levels: Vec<usize>,
    /// The words and obstacle of the copy at each level of each general constraint.
    copies: BTreeMap<(usize, usize), (Vec<usize>, Option<Obstacle>)>,
}

struct Levels {
    general: Vec<usize>,
    /// For each word, the constraints of which it carries a copy, and their levels.
    of_word: Vec<Vec<(usize, usize)>>,
}

impl Levels {
    fn of(&self, own: &[(usize, usize)], constraint: usize) -> usize {
        own.iter().filter(|copy| copy.0 == constraint).map(|copy| copy.1).fold(self.general[constraint], usize::min)
    }
}

impl MergedHierarchy {
    fn rank<R>(
        errors: &[Vec<(Pair, R)>],
        given: &[Constraint],
        fixed: &[Pair],
        learner: &Learner,
        cancellation: &CancellationToken,
    ) -> Self {
        let mut constraints = given.to_vec();
        let mut pairs = fixed.to_vec();
        for (word, errors) in errors.iter().enumerate() {
            let is_indexable = |&c: &usize| {
                matches!(learner, Learner::Stratified { .. }) && !given[c].is_markedness() && given[c].general.is_none()
            };
            let needed: Set = errors.iter().flat_map(|(pair, _)| pair.w.iter()).filter(is_indexable).collect();
            let copies = needed.iter().zip(constraints.len()..).collect_vec();
            constraints.extend(needed.iter().map(|general| Constraint {
                general: Some(general),
                word: Some(word),
                ..given[general]
            }));
            pairs.extend(errors.iter().filter(|(pair, _)| !pair.w.is_empty()).map(|(pair, _)| indexed(pair, &copies)));
        }
        let support = Support::from_pairs(constraints.len(), pairs);
        let Conflicts { set_aside, .. } = conflicts(&support, cancellation);
        let hierarchy = match learner {
            Learner::Stratified { .. } => {
                biased::run(support.without(set_aside), &constraints, SetChoice::Rarest, cancellation)
            }
            Learner::Plain(rank) => rank(support.without(set_aside)),
        };
        let mut general_levels = hierarchy.levels(constraints.len());
        general_levels.truncate(given.len());
        let mut copies: BTreeMap<_, (Vec<usize>, _)> = BTreeMap::new();
        for (level, step) in hierarchy.steps.iter().enumerate().filter(|(_, step)| step.reason != Reason::Rest) {
            for &constraint in &step.stratum {
                if let Constraint { general: Some(general), word: Some(word), .. } = constraints[constraint]
                    && level < general_levels[general]
                {
                    copies.entry((level, general)).or_default().0.push(word);
                }
            }
        }
        Self { words: errors.len(), steps: hierarchy.steps, general_levels, copies }
    }

    fn levels(&self) -> Levels {
        let mut of_word = vec![Vec::new(); self.words];
        for (&(level, general), (words, _)) in &self.copies {
            words.iter().for_each(|&word| of_word[word].push((general, level)));
        }
        Levels { general: self.general_levels.clone(), of_word }
    }

    /// Pater's (22), from the top down.
    fn generalize<W: TrainingWord>(
        &mut self,
        words: &[W],
        fixed: &[Pair],
        threshold: f64,
        cancellation: &CancellationToken,
    ) -> Result<(), Stop> {
        for (level, general) in self.copies.keys().copied().collect_vec() {
            if self.copies.get(&(level, general)).is_none_or(|(words, _)| words.len() as f64 <= threshold) {
                continue;
            }
            let mut trial = self.clone();
            trial.general_levels[general] = level;
            trial.copies.retain(|key, _| key.1 != general || key.0 < level);
            let (before, after) = (self.levels(), trial.levels());
            let breaks = |pair: &Pair| pair.holds(|c| before.general[c]) && !pair.holds(|c| after.general[c]);
            let mut obstacle = fixed.iter().position(breaks).map(Obstacle::Fixed);
            // Raising a constraint can only harm a winner that violates it.
            for (index, word) in words.iter().enumerate().filter(|(_, word)| word.violates(general)) {
                let is_derived = |levels: &Levels| {
                    word.errors(&|c| levels.of(&levels.of_word[index], c), cancellation).map(|errors| errors.is_empty())
                };
                if obstacle.is_none() && !is_derived(&after)? && is_derived(&before)? {
                    obstacle = Some(Obstacle::Word(index));
                }
            }
            match self.copies.get_mut(&(level, general)) {
                Some(copy) if obstacle.is_some() => copy.1 = obstacle,
                _ => *self = trial,
            }
        }
        Ok(())
    }

    fn labelled(self) -> (Hierarchy, Vec<IndexedCopy>) {
        let mut steps = self.steps;
        steps.iter_mut().for_each(|step| step.stratum.clear());
        self.general_levels.iter().enumerate().for_each(|(constraint, &level)| steps[level].stratum.push(constraint));
        let mut copies: Vec<IndexedCopy> = Vec::new();
        for ((level, general), (words, kept_for)) in self.copies {
            let next_label = copies.iter().map(|copy| copy.label + 1).max().unwrap_or(0);
            let label = copies.iter().find(|copy| copy.words == words).map_or(next_label, |copy| copy.label);
            steps[level].stratum.push(self.general_levels.len() + copies.len());
            copies.push(IndexedCopy { general, label, words, kept_for });
        }
        steps.retain(|step| !step.stratum.is_empty());
        (Hierarchy { steps }, copies)
    }
}
