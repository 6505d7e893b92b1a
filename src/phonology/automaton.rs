//! Matches any number of patterns at once, with a nondeterministic automaton (Thompson's construction).
//!
//! The automaton reads a form from right to left. It then accepts exactly where a match *starts*, which is what a
//! constraint counts, and it needs no memory of how many matches are under way.
//!
//! A form is gaps and segments in turn, so a run is [`Automaton::cross`] and [`Automaton::read`] in turn.

use super::form::Form;
use super::gap::Gap;
use super::inventory::{Inventory, Segment};
use super::pattern::{Item, Pattern};
use crate::foundation::{IndexVec, SparseSet, define_index_type};

define_index_type! {
    /// A node of an [`Automaton`].
    pub struct PatternNodeId = u32;
}

define_index_type! {
    /// One of the distinct items in the patterns of an [`Automaton`].
    pub struct ItemId = u32;
}

/// A state of the automaton: the nodes that the matches under way have reached.
pub type NodeSet = SparseSet<PatternNodeId>;

/// The items that a segment matches. Segments that agree in this are alike to every pattern.
pub type Signature = SparseSet<ItemId>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum PatternNode {
    /// Reads a segment that matches the item.
    Item {
        item: ItemId,
        next: PatternNodeId,
    },
    /// Goes on if the present gap has these marks.
    Boundary {
        marks: Gap,
        next: PatternNodeId,
    },
    /// Goes on unless the present gap is a syllable edge.
    NoSyllableEdge {
        next: PatternNodeId,
    },
    /// Goes on to all of these.
    Split(Vec<PatternNodeId>),
    Accept,
}

/// Where a pattern begins and ends in an [`Automaton`]. `start` stands for the pattern's right end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CompiledPattern {
    pub start: PatternNodeId,
    pub accept: PatternNodeId,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Automaton {
    nodes: IndexVec<PatternNodeId, PatternNode>,
    items: IndexVec<ItemId, Item>,
}

impl Automaton {
    pub fn add(&mut self, pattern: &Pattern) -> CompiledPattern {
        let accept = self.nodes.push(PatternNode::Accept);
        CompiledPattern { start: self.compile(pattern, accept), accept }
    }

    /// Adds nodes that match the pattern and then go on to `next`. Returns the first of them.
    fn compile(&mut self, pattern: &Pattern, next: PatternNodeId) -> PatternNodeId {
        match pattern {
            Pattern::Item(item) => {
                let item = self.intern(item);
                self.nodes.push(PatternNode::Item { item, next })
            }
            Pattern::Boundary(marks) => self.nodes.push(PatternNode::Boundary { marks: *marks, next }),
            Pattern::NoSyllableEdge => self.nodes.push(PatternNode::NoSyllableEdge { next }),
            // Each part goes on to the part on its left.
            Pattern::Sequence(parts) => parts.iter().fold(next, |left, part| self.compile(part, left)),
            Pattern::Either(options) => {
                let starts = options.iter().map(|option| self.compile(option, next)).collect();
                self.nodes.push(PatternNode::Split(starts))
            }
            Pattern::AnyNumber(repeated) => {
                // The repeated part loops back to the split, which therefore needs its number first.
                let split = self.nodes.push(PatternNode::Split(Vec::new()));
                let repetition = self.compile(repeated, split);
                self.nodes[split] = PatternNode::Split(vec![repetition, next]);
                split
            }
        }
    }

    fn intern(&mut self, item: &Item) -> ItemId {
        self.items.position(|known| known == item).unwrap_or_else(|| self.items.push(item.clone()))
    }

    pub fn signature(&self, segment: Segment, inventory: &Inventory) -> Signature {
        self.items.indices().filter(|&item| self.items[item].matches(segment, inventory)).collect()
    }

    /// The boundaries that the patterns ask about. A word edge does not count as a mention of syllables.
    pub fn mentions(&self) -> Gap {
        self.nodes.iter().fold(Gap::NONE, |mentioned, node| match *node {
            PatternNode::Boundary { marks, .. } if marks != Gap::WORD => mentioned.and(marks),
            PatternNode::NoSyllableEdge { .. } => mentioned.and(Gap::SYLLABLE),
            _ => mentioned,
        })
    }

    /// The nodes that wait for a segment or accept, after `nodes` have crossed `gap`.
    pub fn cross(&self, nodes: impl IntoIterator<Item = PatternNodeId>, gap: Gap) -> NodeSet {
        let mut pending: Vec<PatternNodeId> = nodes.into_iter().collect();
        // Every loop passes through a split.
        let mut followed_splits = NodeSet::default();
        let mut waiting = NodeSet::default();
        while let Some(node) = pending.pop() {
            match &self.nodes[node] {
                PatternNode::Item { .. } | PatternNode::Accept => waiting.insert(node),
                PatternNode::Boundary { marks, next } if gap.has(*marks) => pending.push(*next),
                PatternNode::NoSyllableEdge { next } if !gap.has(Gap::SYLLABLE) => pending.push(*next),
                PatternNode::Split(options) if !followed_splits.contains(node) => {
                    followed_splits.insert(node);
                    pending.extend(options);
                }
                PatternNode::Boundary { .. } | PatternNode::NoSyllableEdge { .. } | PatternNode::Split(_) => {}
            }
        }
        waiting
    }

    /// The nodes reached by reading a segment with this signature.
    pub fn read<'a>(
        &'a self,
        nodes: &'a NodeSet,
        signature: &'a Signature,
    ) -> impl Iterator<Item = PatternNodeId> + 'a {
        nodes.iter().filter_map(|node| match self.nodes[node] {
            PatternNode::Item { item, next } if signature.contains(item) => Some(next),
            _ => None,
        })
    }

    /// Whether some pattern has matched.
    pub fn accepts(&self, nodes: &NodeSet) -> bool {
        nodes.iter().any(|node| self.nodes[node] == PatternNode::Accept)
    }

    /// The state at each gap of a form, when the patterns that begin at `starts` may end anywhere.
    /// `signatures` are those of the form's segments.
    pub fn scan(&self, starts: &[PatternNodeId], form: &Form, signatures: &[Signature]) -> Vec<NodeSet> {
        let mut states: Vec<NodeSet> = Vec::with_capacity(form.gaps.len());
        for (position, &gap) in form.gaps.iter().enumerate().rev() {
            let fresh = starts.iter().copied();
            let state = match states.last() {
                Some(on_right) => self.cross(self.read(on_right, &signatures[position]).chain(fresh), gap),
                None => self.cross(fresh, gap),
            };
            states.push(state);
        }
        states.reverse();
        states
    }

    /// Whether a match of the pattern ends at gap `end`.
    pub fn ends_at(&self, pattern: CompiledPattern, form: &Form, signatures: &[Signature], end: usize) -> bool {
        let mut position = end;
        let mut nodes = self.cross([pattern.start], form.gaps[position]);
        while !nodes.contains(pattern.accept) && !nodes.is_empty() && position > 0 {
            position -= 1;
            nodes = self.cross(self.read(&nodes, &signatures[position]), form.gaps[position]);
        }
        nodes.contains(pattern.accept)
    }
}
