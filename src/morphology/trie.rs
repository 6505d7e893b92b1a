//! Builds the trie of one change's rules, and finds the best rule in it for a place in a word.
//!
//! A node's rules depend only on the places below it. Each node keeps a fingerprint of those, so that learning again
//! after an edit builds the nodes on the edited word's path and shares all the rest.

use std::cell::LazyCell;
use std::sync::Arc;

use itertools::Itertools;
use smallvec::SmallVec;

use super::confidence::units;
use super::context::{Context, ENDS, Surroundings, beyond, covers, generalizations, next};
use super::impugnment::impugn;
use super::node::{TrieNode, TrieRule};
use super::sources::{ContextReader, WordPosition};
use super::{EDGE, Settings, Tags};
use crate::foundation::{CancellationToken, Stop};
use crate::phonology::Segment;

/// A place where the change could be made, and what comes of making it.
#[derive(Clone, Copy)]
pub(super) struct Occurrence {
    pub place: WordPosition,
    /// The hash of the output, repaired.
    pub output: u64,
    /// The output has an illegal sequence that the change made, and that no repair mends.
    pub is_illegal: bool,
    pub is_hit: bool,
    /// Whether this is the word's own change, so that rules are generalized from it.
    pub is_member: bool,
    pub fingerprint: u64,
}

pub(super) struct Walker<'a> {
    pub reader: ContextReader<'a>,
    pub tags: &'a [Tags],
    pub settings: &'a Settings,
}

/// Groups the occurrences by a segment, keeping the groups with enough members to generalize from.
fn branches(
    occurrences: &mut [Occurrence],
    read: impl Fn(WordPosition) -> Segment + Copy,
) -> impl Iterator<Item = (Segment, &mut [Occurrence])> {
    occurrences.sort_by_cached_key(|occurrence| read(occurrence.place));
    let groups = occurrences
        .chunk_by_mut(move |a, b| read(a.place) == read(b.place))
        .map(move |group| (read(group[0].place), group));
    groups.filter(|(segment, group)| {
        *segment != EDGE && group.iter().filter(|occurrence| occurrence.is_member).nth(1).is_some()
    })
}

/// Whether the members all go on with one segment.
fn all_alike(occurrences: &[Occurrence], read: impl Fn(WordPosition) -> Segment) -> bool {
    let next = occurrences.iter().filter(|occurrence| occurrence.is_member).map(|occurrence| read(occurrence.place));
    next.dedup().exactly_one().is_ok_and(|segment| segment != EDGE)
}

impl Walker<'_> {
    /// Builds the node for occurrences that agree in `depth` near segments. They come in the order of the text.
    pub fn build(
        &self,
        occurrences: &mut [Occurrence],
        depth: usize,
        previous: Option<&Arc<TrieNode>>,
        cancellation: &CancellationToken,
    ) -> Result<Arc<TrieNode>, Stop> {
        let fingerprint = occurrences.iter().fold(0, |sum: u64, occurrence| sum.wrapping_add(occurrence.fingerprint));
        if let Some(previous) = previous.filter(|previous| previous.fingerprint == fingerprint) {
            return Ok(previous.clone());
        }
        cancellation.check()?;
        let mut node = TrieNode { fingerprint, ..TrieNode::default() };
        let near = |place| self.reader.near(place, depth);
        if !all_alike(occurrences, near) {
            self.add_rules(&mut node.rules, &mut occurrences.to_vec(), depth, &mut SmallVec::new())?;
        }
        for (segment, branch) in branches(occurrences, near) {
            node.children.push((
                segment,
                self.build(branch, depth + 1, previous.and_then(|node| node.child(segment)), cancellation)?,
            ));
        }
        if let Some(level) = &self.settings.impugnment {
            impugn(&mut node, level, &self.settings.classes);
        }
        node.rules.sort_unstable_by(|a, b| {
            b.confidence
                .total_cmp(&a.confidence)
                .then_with(|| (b.scope, a.far.len(), a.context).cmp(&(a.scope, b.far.len(), b.context)))
        });
        if node.rules.len() > 16 {
            let segments = occurrences.iter().map(|occurrence| near(occurrence.place)).dedup();
            node.shortlists = segments.map(|segment| (segment, self.shortlist(&node.rules, segment))).collect();
        }
        let own = (node.rules.len(), node.rules.iter().map(|rule| units(rule.confidence)).sum());
        node.totals =
            node.children.iter().fold(own, |sum, (_, child)| (sum.0 + child.totals.0, sum.1 + child.totals.1));
        Ok(Arc::new(node))
    }

    /// Adds the rules with `far` or more as their fixed far segments.
    fn add_rules(
        &self,
        rules: &mut Vec<TrieRule>,
        occurrences: &mut [Occurrence],
        depth: usize,
        far: &mut SmallVec<[Segment; 4]>,
    ) -> Result<(), Stop> {
        let far_depth = far.len();
        let read_far = |place| self.reader.far(place, far_depth);
        if !all_alike(occurrences, read_far) {
            let (members, tally) = self.survey(occurrences, depth, far_depth);
            for context in generalizations(&members, self.settings)? {
                if depth > 0 || far_depth > 0 || context.near != 0 || context.far != 0 {
                    let (hits, scope) = tally.count(&context);
                    rules.push(TrieRule {
                        far: far.clone(),
                        context,
                        hits,
                        scope,
                        confidence: self.settings.confidence.lower(hits, scope),
                    });
                }
            }
        }
        for (segment, branch) in branches(occurrences, read_far) {
            if !all_alike(branch, |place| self.reader.near(place, depth)) {
                far.push(segment);
                self.add_rules(rules, branch, depth, far)?;
                far.pop();
            }
        }
        Ok(())
    }

    fn surroundings(&self, place: WordPosition, depth: usize, far_depth: usize) -> Surroundings {
        let (near, far) =
            (next(|at| self.reader.near(place, at), depth), next(|at| self.reader.far(place, at), far_depth));
        Surroundings(near, far, self.tags[place.example as usize])
    }

    /// The different surroundings of the members, and a tally of all the occurrences.
    fn survey(&self, occurrences: &[Occurrence], depth: usize, far_depth: usize) -> (Vec<Surroundings>, WordCounts) {
        let classes = &self.settings.classes;
        let around = |occurrence: &Occurrence| self.surroundings(occurrence.place, depth, far_depth);
        let (mut members, mut alone, mut tally) = (Vec::new(), Vec::new(), WordCounts::default());
        for word in occurrences.chunk_by(|a, b| a.place.example == b.place.example) {
            if let [only] = word {
                alone.push((around(only), only.is_hit, only.is_member));
            } else {
                members.extend(word.iter().filter(|occurrence| occurrence.is_member).map(around));
                tally.several.push(
                    word.iter().map(|occurrence| (around(occurrence).context(classes), occurrence.is_hit)).collect(),
                );
            }
        }
        alone.sort_unstable_by_key(|entry| entry.0);
        for same in alone.chunk_by(|a, b| a.0 == b.0) {
            members.extend(same.iter().any(|entry| entry.2).then_some(same[0].0));
            tally.alone.push((
                same[0].0.context(classes),
                same.iter().filter(|entry| entry.1).count() as u32,
                same.len() as u32,
            ));
        }
        members.sort_unstable();
        members.dedup();
        (members, tally)
    }

    /// The rules that a next segment may fit, leaving out each that a better one covers for it.
    fn shortlist(&self, rules: &[TrieRule], segment: Segment) -> Vec<u32> {
        let [at_least, at_most] = [false, true].map(|is_last| beyond((segment, is_last), &self.settings.classes));
        let mut list: Vec<u32> = Vec::new();
        for (index, rule) in rules.iter().enumerate().filter(|(_, rule)| covers(rule.context.near, at_most)) {
            // With a far side open, a better rule may have applied further left instead.
            let is_covered = |better: &TrieRule| {
                better.context.far == ENDS
                    && better.far == rule.far
                    && better.context.admits(&Context { near: rule.context.near | at_least, ..rule.context })
            };
            if !list.iter().take(16).any(|&better| is_covered(&rules[better as usize])) {
                list.push(index as u32);
            }
        }
        list
    }

    /// The best rule that applies at `place` and at none of the `earlier` places of its word, with its depth.
    pub fn best<'n>(
        &self,
        root: &'n TrieNode,
        place: WordPosition,
        earlier: impl Iterator<Item = WordPosition> + Clone,
    ) -> Option<(&'n TrieRule, usize)> {
        let (mut node, mut depth, mut best): (_, _, Option<(&TrieRule, usize)>) = (root, 0, None);
        loop {
            let segment = self.reader.near(place, depth);
            let fits = |rule: &TrieRule, place: WordPosition| {
                rule.far.iter().enumerate().all(|(at, &segment)| self.reader.far(place, at) == segment)
                    && rule
                        .context
                        .admits(&self.surroundings(place, depth, rule.far.len()).context(&self.settings.classes))
            };
            // Most rules have no fixed far segments, and so are all held to the same context.
            let own = LazyCell::new(|| self.surroundings(place, depth, 0).context(&self.settings.classes));
            let fits_here =
                |rule: &TrieRule| if rule.far.is_empty() { rule.context.admits(&own) } else { fits(rule, place) };
            let shares_the_path =
                |other: WordPosition| (0..depth).all(|at| self.reader.near(other, at) == self.reader.near(place, at));
            let applies = |rule: &&TrieRule| {
                fits_here(rule) && !earlier.clone().any(|other| shares_the_path(other) && fits(rule, other))
            };
            let is_better = |rule: &&TrieRule| best.is_none_or(|(best, _)| rule.confidence > best.confidence);
            let found = match node.shortlists.binary_search_by_key(&segment, |list| list.0) {
                Ok(at) => node.shortlists[at]
                    .1
                    .iter()
                    .map(|&rule| &node.rules[rule as usize])
                    .take_while(is_better)
                    .find(applies),
                Err(_) => node.rules.iter().take_while(is_better).find(applies),
            };
            best = found.map(|rule| (rule, depth)).or(best);
            let Some(child) = node.child(segment) else { return best };
            (node, depth) = (child, depth + 1);
        }
    }
}

/// The words below a node, ready to be counted for many contexts.
#[derive(Default)]
struct WordCounts {
    /// Words with one occurrence, merged: their context, hits and number.
    alone: Vec<(Context, u32, u32)>,
    /// The others, in which the leftmost occurrence that fits decides.
    several: Vec<SmallVec<[(Context, bool); 2]>>,
}

impl WordCounts {
    fn count(&self, context: &Context) -> (u32, u32) {
        let alone =
            self.alone.iter().map(|(word, hits, scope)| if context.admits(word) { (*hits, *scope) } else { (0, 0) });
        let leftmost = self.several.iter().filter_map(|word| word.iter().find(|(place, _)| context.admits(place)));
        alone
            .chain(leftmost.map(|&(_, is_hit)| (u32::from(is_hit), 1)))
            .fold((0, 0), |sum, word| (sum.0 + word.0, sum.1 + word.1))
    }
}
