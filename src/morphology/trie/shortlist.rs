//! Spares a word from trying all the rules of a large trie node.
//!
//! Most of a node's rules ask for a natural class. Once a word's next segment is known to be `b`, a rule for `[-voi]`
//! cannot apply, and a rule for `[+lab]` cannot win if a more confident one asks only for `[+voi]`. What is left is
//! the shortlist for `b`.

use super::node::{Shortlist, TrieRule, TrieRuleId};
use crate::foundation::IndexVec;
use crate::morphology::context::{Context, Lookahead, SideMask};
use crate::phonology::{Classes, Segment};

/// A node with no more rules than this is quick to search whole.
const FEW_RULES: usize = 16;

/// A rule is compared with only so many of the best. That may leave a useless rule in, but never a useful one out.
const COMPARED_RULES: usize = 16;

/// The shortlists for some next segments. `rules` must have the best first.
pub(super) fn shortlists(
    rules: &IndexVec<TrieRuleId, TrieRule>,
    segments: impl Iterator<Item = Segment>,
    classes: &Classes,
) -> Vec<Shortlist> {
    if rules.len() <= FEW_RULES {
        return Vec::new();
    }
    segments.map(|segment| shortlist(rules, segment, classes)).collect()
}

fn shortlist(rules: &IndexVec<TrieRuleId, TrieRule>, segment: Segment, classes: &Classes) -> Shortlist {
    // The segment may or may not be the last of its word.
    let surely_true = Lookahead { segment, is_last: false }.mask(classes);
    let possibly_true = Lookahead { segment, is_last: true }.mask(classes);
    let mut listed: Vec<TrieRuleId> = Vec::new();
    for (id, rule) in rules.iter_enumerated() {
        if rule.context.near.admits(possibly_true)
            && !listed.iter().take(COMPARED_RULES).any(|&better| applies_wherever(&rules[better], rule, surely_true))
        {
            listed.push(id);
        }
    }
    Shortlist { segment, rules: listed }
}

/// Whether `better` applies at every place where `rule` does, given what is true of the near side.
fn applies_wherever(better: &TrieRule, rule: &TrieRule, near: SideMask) -> bool {
    // With its far side open, the better rule may have applied further left instead.
    better.context.far == SideMask::ENDS_HERE
        && better.far == rule.far
        && better.context.admits(&Context { near: rule.context.near.union(near), ..rule.context })
}
