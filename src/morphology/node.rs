//! The rules of one change, stored in a trie of the fixed segments on their near side.

use std::sync::Arc;

use smallvec::SmallVec;

use super::context::Context;
use crate::phonology::Segment;

/// A rule without its fixed near segments, which are the path to its node.
pub(super) struct TrieRule {
    /// The fixed segments on the far side.
    pub far: SmallVec<[Segment; 4]>,
    pub context: Context,
    pub hits: u32,
    pub scope: u32,
    pub confidence: f64,
}

#[derive(Default)]
pub(super) struct TrieNode {
    pub fingerprint: u64,
    /// The best first.
    pub rules: Vec<TrieRule>,
    /// For each next segment, the only rules that can be its best. A node with few rules has none.
    pub shortlists: Vec<(Segment, Vec<u32>)>,
    pub children: Vec<(Segment, Arc<TrieNode>)>,
    /// The number of rules here and below, and the sum of their confidences.
    pub totals: (usize, u64),
}

impl TrieNode {
    /// This node and all below it, each with the segments that lead there.
    pub fn descendants(&self) -> impl Iterator<Item = (Vec<Segment>, &TrieNode)> {
        let mut pending = vec![(Vec::new(), self)];
        std::iter::from_fn(move || {
            let (near, node) = pending.pop()?;
            pending.extend(node.children.iter().map(|(segment, child)| ([&near[..], &[*segment]].concat(), &**child)));
            Some((near, node))
        })
    }

    pub fn child(&self, segment: Segment) -> Option<&Arc<TrieNode>> {
        self.children.binary_search_by_key(&segment, |child| child.0).ok().map(|at| &self.children[at].1)
    }
}
