//! Finds the most confident rule of one change for one place in a word.
//!
//! The search follows the word's own segments down the trie, outward from the change: for a suffix on `balk`, from the
//! root through `k`, `l` and `a`. No rule off that path can apply.

use std::cell::LazyCell;

use super::node::{TrieNode, TrieRule};
use crate::morphology::context::Context;
use crate::morphology::sources::{ContextReader, SourcePlace};
use crate::phonology::Classes;

pub struct RuleSearch<'a, Places> {
    pub reader: ContextReader<'a>,
    pub classes: &'a Classes,
    pub place: SourcePlace,
    /// The places of the change further left in the same word. A rule applies only at the leftmost that it fits.
    pub earlier_places: Places,
}

#[derive(Clone, Copy)]
pub struct FoundRule<'trie> {
    pub rule: &'trie TrieRule,
    /// The depth of its node, which is the number of its fixed near segments.
    pub depth: usize,
}

impl<Places: Iterator<Item = SourcePlace> + Clone> RuleSearch<'_, Places> {
    /// The most confident rule that applies. Of equals, it is the one with the fewest fixed near segments.
    pub fn best<'trie>(&self, root: &'trie TrieNode) -> Option<FoundRule<'trie>> {
        let mut best = None;
        let mut node = root;
        let mut depth = 0;
        loop {
            let segment = self.reader.near(self.place, depth);
            let better = match node.shortlist(segment) {
                Some(shortlist) => self.improve_on(best, shortlist.iter().map(|&id| &node.rules[id]), depth),
                None => self.improve_on(best, node.rules.iter(), depth),
            };
            best = better.or(best);
            let Some(child) = node.child(segment) else { return best };
            node = child;
            depth += 1;
        }
    }

    /// The first of a node's rules that applies, if it is more confident than `best`. They must come best first.
    fn improve_on<'trie>(
        &self,
        best: Option<FoundRule>,
        rules: impl Iterator<Item = &'trie TrieRule>,
        depth: usize,
    ) -> Option<FoundRule<'trie>> {
        // Most rules have no fixed far segments, and so are all held to the same context.
        let usual_context = LazyCell::new(|| self.context_at(self.place, depth, 0));
        for rule in rules {
            if best.is_some_and(|best| rule.confidence <= best.rule.confidence) {
                break;
            }
            let fits = if rule.far.is_empty() {
                rule.context.admits(&usual_context)
            } else {
                self.fits(rule, self.place, depth)
            };
            if fits && !self.fits_earlier(rule, depth) {
                return Some(FoundRule { rule, depth });
            }
        }
        None
    }

    fn fits_earlier(&self, rule: &TrieRule, depth: usize) -> bool {
        self.earlier_places.clone().any(|earlier| self.shares_path(earlier, depth) && self.fits(rule, earlier, depth))
    }

    /// Whether another place leads to the same node of this depth.
    fn shares_path(&self, other: SourcePlace, depth: usize) -> bool {
        (0..depth).all(|step| self.reader.near(other, step) == self.reader.near(self.place, step))
    }

    /// Whether a rule fits a place that is known to have its `depth` fixed near segments.
    fn fits(&self, rule: &TrieRule, place: SourcePlace, depth: usize) -> bool {
        self.reader.far_starts_with(place, &rule.far)
            && rule.context.admits(&self.context_at(place, depth, rule.far.len()))
    }

    fn context_at(&self, place: SourcePlace, near_depth: usize, far_depth: usize) -> Context {
        self.reader.surroundings(place, near_depth, far_depth).context(self.classes)
    }
}
