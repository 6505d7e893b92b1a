//! Indexed constraints in a ranking: which copies see a word, and how that changes the ranking for it.
//!
//! A copy such as `Max@loan` counts the same violations as `Max`, but only in words tagged `loan`.

use itertools::Itertools;

use super::ranked::Ranking;
use crate::ot::{ConstraintId, CopyLink, Pair, stratified};

impl Ranking {
    /// The copies that see a word, from the top down: those that its tags name, and those learnt for its key.
    pub fn copies_of<'a>(&self, key: &str, tags: impl Iterator<Item = &'a str>) -> Vec<ConstraintId> {
        let mut copies = self.constraints.copies_for(tags).into_iter().map(|link| link.copy).collect_vec();
        if let Some(record) = &self.learnt {
            // A tag in the file may happen to be spelt like one that the learner made up.
            copies.retain(|&copy| copy < record.first_copy);
        }
        copies.extend(self.learnt_copies(key));
        copies.sort_by_key(|&copy| (self.levels[copy], copy));
        copies
    }

    fn learnt_copies(&self, key: &str) -> &[ConstraintId] {
        match self.learnt.as_ref().and_then(|record| record.words.get(key)) {
            Some(word) => &word.copies,
            None => &[],
        }
    }

    /// One of a word's pairs as this ranking sees it: each copy learnt for the word takes its general constraint's part.
    pub(in crate::analysis) fn with_learnt_copies(&self, key: &str, pair: &Pair) -> Pair {
        let mut links = Vec::new();
        for &copy in self.learnt_copies(key) {
            if let Some(general) = self.constraints[copy].general() {
                links.push(CopyLink { general, copy });
            }
        }
        stratified::indexed(pair, &links)
    }

    /// The sets of copies that a new word could be given, nested as Itô and Mester's lexical strata are. For each stratum
    /// that holds copies, one set has all the copies from there down. The last set is empty.
    pub fn indexations(&self) -> Vec<Vec<ConstraintId>> {
        let mut copies = self.constraints.ids().filter(|&id| self.constraints[id].is_copy()).collect_vec();
        copies.sort_by_key(|&copy| self.levels[copy]);
        let mut indexations = Vec::new();
        for (position, &copy) in copies.iter().enumerate() {
            let starts_a_stratum = position == 0 || self.levels[copies[position - 1]] != self.levels[copy];
            if starts_a_stratum {
                indexations.push(copies[position..].to_vec());
            }
        }
        indexations.push(Vec::new());
        indexations
    }

    /// The tags of some copies, each once.
    pub fn labels(&self, copies: &[ConstraintId]) -> Vec<&str> {
        let copied = copies.iter().filter_map(|&copy| self.constraints[copy].copy_of.as_ref());
        copied.map(|copy_of| copy_of.tag.as_str()).unique().collect()
    }

    /// The level of a constraint for a word that some copies see: the highest of its own and those of its copies.
    pub fn level_for(&self, copies: &[ConstraintId], constraint: ConstraintId) -> usize {
        let mut level = self.levels[constraint];
        for &copy in copies {
            if self.constraints[copy].general() == Some(constraint) {
                level = level.min(self.levels[copy]);
            }
        }
        level
    }
}
