//! A node of the rule trie. It holds the rules of one change that have the same fixed segments on the stem's side:
//! for a suffix, the node reached by `k` and then `l` has the rules for `… l k __`.

use std::sync::Arc;

use smallvec::SmallVec;

use crate::foundation::{Fingerprint, IndexVec, define_index_type};
use crate::morphology::confidence::ConfidenceSum;
use crate::morphology::context::Context;
use crate::phonology::Segment;

define_index_type! {
    /// A rule's place in its [`TrieNode`].
    pub struct TrieRuleId = u32;
}

/// The fixed segments on the far side of a change, read outward. There are seldom many.
pub type FarSegments = SmallVec<[Segment; 4]>;

/// A rule without its change and its fixed near segments, which are its trie and the path to its node.
pub struct TrieRule {
    pub far: FarSegments,
    /// What it asks beyond the fixed segments.
    pub context: Context,
    pub hits: u32,
    pub scope: u32,
    pub confidence: f64,
}

pub struct TrieNode {
    /// Stands for the occurrences that the node was built from.
    pub(super) fingerprint: Fingerprint,
    /// The best first.
    pub rules: IndexVec<TrieRuleId, TrieRule>,
    /// In the order of their segments. A node with few rules has none.
    pub(super) shortlists: Vec<Shortlist>,
    /// In the order of their segments.
    pub(super) children: Vec<TrieChild>,
    /// The confidences of all the rules here and below.
    pub confidences: ConfidenceSum,
}

/// The only rules of a node that can be the best for a word whose near side goes on with `segment`.
pub(super) struct Shortlist {
    pub segment: Segment,
    /// The best first.
    pub rules: Vec<TrieRuleId>,
}

/// The node for one more fixed segment. It may be shared with an earlier grammar.
pub(super) struct TrieChild {
    pub segment: Segment,
    pub node: Arc<TrieNode>,
}

/// A node, with the segments that lead to it.
pub struct Descendant<'a> {
    pub path: Vec<Segment>,
    pub node: &'a TrieNode,
}

impl TrieNode {
    /// This node and all below it.
    pub fn descendants(&self) -> impl Iterator<Item = Descendant<'_>> {
        let mut pending = vec![Descendant { path: Vec::new(), node: self }];
        std::iter::from_fn(move || {
            let visited = pending.pop()?;
            for child in &visited.node.children {
                let path = [visited.path.as_slice(), &[child.segment]].concat();
                pending.push(Descendant { path, node: &child.node });
            }
            Some(visited)
        })
    }

    pub(super) fn child(&self, segment: Segment) -> Option<&Arc<TrieNode>> {
        let position = self.children.binary_search_by_key(&segment, |child| child.segment).ok()?;
        Some(&self.children[position].node)
    }

    pub(super) fn shortlist(&self, segment: Segment) -> Option<&[TrieRuleId]> {
        let position = self.shortlists.binary_search_by_key(&segment, |shortlist| shortlist.segment).ok()?;
        Some(&self.shortlists[position].rules)
    }
}
