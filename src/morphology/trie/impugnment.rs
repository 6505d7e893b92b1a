//! Impugnment (Albright and Hayes 2002): a rule gets no credit for what a narrower rule does for it.
//!
//! Say "add `t` after any consonant" is right for 50 words of 100, and "after a voiceless one" for 48 of 48. Outside
//! the narrower rule, the wider is right for only 2 of 52. The upper confidence limit of that caps its confidence.

use std::cmp::Reverse;

use super::node::{TrieChild, TrieRule};
use crate::morphology::confidence::Level;
use crate::morphology::context::{Context, Lookahead, SideMask};
use crate::phonology::{Classes, Segment};

/// The fewest words that give a rule, or a confidence limit.
const FEWEST_WORDS: u32 = 2;

/// A rule of a trie node or of one below it, which may lie within a rule of that node.
struct InnerRule<'a> {
    rule: &'a TrieRule,
    /// What it asks of the near side beyond the fixed segments of that node, which may be fewer than its own.
    near: SideMask,
    /// Copies, so that a pass over many rules need not follow each reference.
    hits: u32,
    scope: u32,
}

impl<'a> InnerRule<'a> {
    fn new(rule: &'a TrieRule, near: SideMask) -> Self {
        Self { rule, near, hits: rule.hits, scope: rule.scope }
    }

    /// Whether every word that fits it also fits `outer`.
    fn lies_within(&self, outer: &TrieRule, classes: &Classes) -> bool {
        let inner = self.rule;
        let far = match inner.far.strip_prefix(outer.far.as_slice()) {
            None => return false,
            Some([]) => inner.context.far,
            Some([next, more @ ..]) => fixed_segment_mask(*next, more.is_empty(), inner.context.far, classes),
        };
        outer.context.admits(&Context { near: self.near, far, tags: inner.context.tags })
    }
}

/// Caps the confidence of each of a node's rules by its record outside each rule that lies within it.
pub(super) fn impugn(rules: &mut [TrieRule], children: &[TrieChild], level: &Level, classes: &Classes) {
    // It takes words both inside and outside the narrower rule.
    if rules.iter().all(|rule| rule.scope < 2 * FEWEST_WORDS) {
        return;
    }
    let inner_rules = inner_rules(rules, children, classes);
    let capped: Vec<f64> = rules.iter().map(|rule| capped_confidence(rule, &inner_rules, level, classes)).collect();
    for (rule, confidence) in rules.iter_mut().zip(capped) {
        rule.confidence = confidence;
    }
}

/// Every rule of a node or below it, those with the most hits first.
fn inner_rules<'a>(rules: &'a [TrieRule], children: &'a [TrieChild], classes: &Classes) -> Vec<InnerRule<'a>> {
    let mut inner_rules: Vec<InnerRule> = rules.iter().map(|rule| InnerRule::new(rule, rule.context.near)).collect();
    for child in children {
        let mut pending = vec![&child.node];
        while let Some(node) = pending.pop() {
            let is_last_fixed = std::ptr::eq(node, &child.node);
            inner_rules.extend(node.rules.iter().map(|rule| {
                InnerRule::new(rule, fixed_segment_mask(child.segment, is_last_fixed, rule.context.near, classes))
            }));
            pending.extend(node.children.iter().map(|below| &below.node));
        }
    }
    inner_rules.sort_unstable_by_key(|inner| Reverse(inner.hits));
    inner_rules
}

/// What a fixed segment of a narrower rule amounts to for a wider rule, which has a class or nothing in its place.
/// `beyond` is what the narrower rule asks after all its fixed segments.
fn fixed_segment_mask(segment: Segment, is_last_fixed: bool, beyond: SideMask, classes: &Classes) -> SideMask {
    Lookahead { segment, is_last: is_last_fixed && beyond == SideMask::ENDS_HERE }.mask(classes)
}

fn capped_confidence(rule: &TrieRule, inner_rules: &[InnerRule], level: &Level, classes: &Classes) -> f64 {
    let mut confidence = rule.confidence;
    let first = inner_rules.partition_point(|inner| inner.hits > rule.hits);
    for inner in &inner_rules[first..] {
        let hits_outside = rule.hits - inner.hits;
        // At worst all the misses are outside the inner rule. If even that lowers nothing, no later rule will, since
        // each leaves more hits outside.
        if !is_estimate_below(hits_outside, rule.scope - inner.hits, confidence) {
            break;
        }
        let scope_outside = rule.scope.saturating_sub(inner.scope);
        if is_estimate_below(hits_outside, scope_outside, confidence)
            && scope_outside >= hits_outside.max(FEWEST_WORDS)
            && inner.lies_within(rule, classes)
        {
            confidence = confidence.min(level.upper_limit(hits_outside, scope_outside));
        }
    }
    confidence
}

/// Whether the smoothed reliability, (hits + ½) / (scope + 1), is below `confidence`. An upper limit is never below
/// that estimate, so most rules are ruled out without one.
fn is_estimate_below(hits: u32, scope: u32, confidence: f64) -> bool {
    f64::from(hits) + 0.5 < confidence * (f64::from(scope) + 1.0)
}
