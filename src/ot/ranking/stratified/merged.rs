//! A hierarchy in which the words' own copies of a constraint are merged wherever they share a stratum.
//!
//! `Max@bank, Max@list ≫ NoCoda ≫ Max` becomes `Max@L1 ≫ NoCoda ≫ Max`, where L1 stands for *bank* and *list*.

use std::collections::BTreeMap;

use crate::foundation::{IndexVec, index_vec};
use crate::ot::constraint::{ConstraintId, ConstraintInfo, Levels, TrainingWordId};
use crate::ot::ranking::hierarchy::{Hierarchy, Reason, Step};

/// A faithfulness constraint indexed to a set of words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct IndexedCopy {
    pub general: ConstraintId,
    /// The number of its index, counted from 0 at the top. Copies with the same words share one.
    pub label: usize,
    pub words: Vec<TrainingWordId>,
    /// What keeps it from becoming general, though it is over the threshold.
    pub kept_for: Option<Obstacle>,
}

/// What would go wrong if a copy became general.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// This word would no longer be derived.
    Word(TrainingWordId),
    /// A fixed pair would no longer hold.
    Fixed,
}

/// Which constraint a merged copy copies, and where it stands. These sort from the top down.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct CopyRank {
    pub level: usize,
    pub general: ConstraintId,
}

#[derive(Clone, Default)]
pub(super) struct MergedCopy {
    pub words: Vec<TrainingWordId>,
    pub kept_for: Option<Obstacle>,
}

#[derive(Clone)]
pub(super) struct MergedHierarchy {
    /// The levels of the constraints given.
    pub general_levels: Levels,
    pub copies: BTreeMap<CopyRank, MergedCopy>,
    /// Why the learner installed each level.
    reasons: Vec<Reason>,
    word_count: usize,
}

impl MergedHierarchy {
    /// The hierarchy ranks `constraints`, of which the first `given_count` were given and the rest are words' copies.
    pub fn new(
        hierarchy: Hierarchy,
        constraints: &IndexVec<ConstraintId, ConstraintInfo>,
        given_count: usize,
        word_count: usize,
    ) -> Self {
        let mut general_levels = hierarchy.levels(constraints.len());
        general_levels.truncate(given_count);

        // A copy is dropped if nothing needed it, or if it stands no higher than its general constraint.
        let mut copies: BTreeMap<CopyRank, MergedCopy> = BTreeMap::new();
        for (level, step) in hierarchy.steps.iter().enumerate() {
            if step.reason == Reason::Rest {
                continue;
            }
            for &constraint in &step.stratum {
                if let ConstraintInfo { copy_of: Some(general), word: Some(word), .. } = constraints[constraint]
                    && level < general_levels[general]
                {
                    copies.entry(CopyRank { level, general }).or_default().words.push(word);
                }
            }
        }
        let reasons = hierarchy.steps.into_iter().map(|step| step.reason).collect();
        Self { general_levels, copies, reasons, word_count }
    }

    /// The same hierarchy, with a general constraint raised to its copy's place. That copy goes, as do its lower ones.
    pub fn with_copy_made_general(&self, copy: CopyRank) -> Self {
        let mut raised = self.clone();
        raised.general_levels[copy.general] = copy.level;
        raised.copies.retain(|other, _| other.general != copy.general || other.level < copy.level);
        raised
    }

    pub fn word_levels(&self) -> WordLevels<'_> {
        let mut carried: IndexVec<TrainingWordId, Vec<CopyRank>> = index_vec![Vec::new(); self.word_count];
        for (&rank, copy) in &self.copies {
            for &word in &copy.words {
                carried[word].push(rank);
            }
        }
        WordLevels { general: &self.general_levels, carried }
    }

    /// The strata of the constraints given and of the copies, which are numbered after them from the top down.
    pub fn hierarchy(&self) -> Hierarchy {
        let mut steps: Vec<Step> =
            self.reasons.iter().map(|reason| Step { stratum: Vec::new(), reason: reason.clone() }).collect();
        let mut levels = self.general_levels.clone();
        levels.extend(self.copies.keys().map(|copy| copy.level));
        for (constraint, &level) in levels.iter_enumerated() {
            steps[level].stratum.push(constraint);
        }
        steps.retain(|step| !step.stratum.is_empty());
        Hierarchy { steps }
    }

    /// The copies from the top down, with their labels.
    pub fn into_copies(self) -> Vec<IndexedCopy> {
        let mut labelled: Vec<IndexedCopy> = Vec::new();
        for (CopyRank { general, .. }, MergedCopy { words, kept_for }) in self.copies {
            let label = match labelled.iter().find(|earlier| earlier.words == words) {
                Some(with_same_words) => with_same_words.label,
                None => labelled.iter().map(|earlier| earlier.label + 1).max().unwrap_or(0),
            };
            labelled.push(IndexedCopy { general, label, words, kept_for });
        }
        labelled
    }
}

/// The ranking of the constraints given, as each word sees it.
pub(super) struct WordLevels<'a> {
    general: &'a Levels,
    /// The copies that are indexed to each word.
    carried: IndexVec<TrainingWordId, Vec<CopyRank>>,
}

impl WordLevels<'_> {
    /// For a word, a constraint stands as high as the highest copy of it that the word carries.
    pub fn for_word(&self, word: TrainingWordId) -> impl Fn(ConstraintId) -> usize {
        let carried = &self.carried[word];
        move |constraint| {
            let copies = carried.iter().filter(|copy| copy.general == constraint);
            copies.map(|copy| copy.level).fold(self.general[constraint], usize::min)
        }
    }
}
