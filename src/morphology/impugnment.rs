//! Impugnment (Albright and Hayes 2002): a rule gets no credit for what a narrower rule does for it.

use std::cmp::Reverse;

use super::Level;
use super::context::{Context, ENDS, beyond};
use super::node::{TrieNode, TrieRule};
use crate::phonology::Classes;

/// Caps the confidence of each of a node's rules by its record outside each rule that lies within it.
pub(super) fn impugn(node: &mut TrieNode, level: &Level, classes: &Classes) {
    if node.rules.iter().all(|rule| rule.scope < 4) {
        return;
    }
    // Every rule here or below, with what it asks of the near side at this node's depth.
    let mut narrower: Vec<_> = node.rules.iter().map(|rule| (rule.hits, rule.scope, rule.context.near, rule)).collect();
    for (segment, child) in &node.children {
        let mut pending = vec![(&**child, true)];
        while let Some((below, is_child)) = pending.pop() {
            let near = |rule: &TrieRule| beyond((*segment, is_child && rule.context.near == ENDS), classes);
            narrower.extend(below.rules.iter().map(|rule| (rule.hits, rule.scope, near(rule), rule)));
            pending.extend(below.children.iter().map(|(_, node)| (&**node, false)));
        }
    }
    narrower.sort_unstable_by_key(|entry| Reverse(entry.0));

    let capped = |rule: &TrieRule| {
        let mut confidence = rule.confidence;
        for &(hits, scope, near, inner) in &narrower[narrower.partition_point(|entry| entry.0 > rule.hits)..] {
            // An upper limit is never below the estimate, so most rules are ruled out without one.
            let left_over = rule.hits - hits;
            let could_lower = |scope: u32| f64::from(left_over) + 0.5 < confidence * (f64::from(scope) + 1.0);
            if !could_lower(rule.scope - hits) {
                break;
            }
            let outside = rule.scope.saturating_sub(scope);
            if could_lower(outside) && outside >= left_over.max(2) && inner.far.starts_with(&rule.far) {
                let far = match inner.far.get(rule.far.len()) {
                    Some(&segment) => {
                        beyond((segment, inner.far.len() == rule.far.len() + 1 && inner.context.far == ENDS), classes)
                    }
                    None => inner.context.far,
                };
                if rule.context.admits(&Context { near, far, tags: inner.context.tags }) {
                    confidence = confidence.min(level.upper(left_over, outside));
                }
            }
        }
        confidence
    };
    let confidences: Vec<f64> = node.rules.iter().map(capped).collect();
    node.rules.iter_mut().zip(confidences).for_each(|(rule, confidence)| rule.confidence = confidence);
}
