//! The bookkeeping of Dijkstra's algorithm, for GEN's search: the paths found so far, the cheapest one to each point,
//! and the queue of those that are still to be extended.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::cost::RankedCost;
use super::excluded::ExclusionState;
use super::machine::StateId;
use crate::foundation::{IndexVec, define_index_type};
use crate::phonology::{Gap, Segment};

define_index_type! {
    /// A node of a [`SearchTree`], numbered in the order in which they were found.
    pub(super) struct SearchNodeId = u32;
}

/// The node of the empty path. It is its own parent.
pub(super) const ROOT: SearchNodeId = SearchNodeId::new(0);

/// All that matters about a partly made candidate for how it can go on, and at what cost.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct SearchPoint {
    /// How many tokens of the input are still to be read.
    pub unread: u16,
    /// Boundaries put into the candidate that the input has yet to show. No segment may be added until it has.
    pub owed: Gap,
    pub state: StateId,
    /// Which excluded forms the candidate could still become.
    pub exclusion: ExclusionState,
}

/// A path, as its parent and one more step.
#[derive(Clone, Copy)]
pub(super) struct SearchNode<const WORDS: usize> {
    pub point: SearchPoint,
    /// Of the whole path.
    pub cost: RankedCost<WORDS>,
    pub length: u16,
    pub parent: SearchNodeId,
    /// The segment that the last step added to the candidate.
    pub output: Option<Segment>,
}

/// Of paths that cost the same, the one that was found first comes first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct QueuedNode<const WORDS: usize> {
    cost: RankedCost<WORDS>,
    id: SearchNodeId,
}

pub(super) struct SearchTree<const WORDS: usize> {
    pub nodes: IndexVec<SearchNodeId, SearchNode<WORDS>>,
    /// Only paths that cost less than this are of interest.
    pub bound: RankedCost<WORDS>,
    cheapest: FxHashMap<SearchPoint, SearchNodeId>,
    queue: BinaryHeap<Reverse<QueuedNode<WORDS>>>,
}

impl<const WORDS: usize> SearchTree<WORDS> {
    pub fn new(bound: RankedCost<WORDS>, expected_nodes: usize) -> Self {
        Self {
            nodes: IndexVec::with_capacity(expected_nodes),
            bound,
            cheapest: FxHashMap::with_capacity_and_hasher(expected_nodes, FxBuildHasher),
            queue: BinaryHeap::with_capacity(expected_nodes),
        }
    }

    /// Adds a path, if it is within the bound and cheaper than any other to its point.
    pub fn offer(&mut self, node: SearchNode<WORDS>) {
        if node.cost >= self.bound {
            return;
        }
        let entry = self.cheapest.entry(node.point);
        if let Entry::Occupied(known) = &entry
            && self.nodes[*known.get()].cost <= node.cost
        {
            return;
        }
        let id = self.nodes.push(node);
        entry.insert_entry(id);
        self.queue.push(Reverse(QueuedNode { cost: node.cost, id }));
    }

    /// Takes the cheapest path from the queue, passing over those that a cheaper one to the same point has replaced.
    pub fn pop_cheapest(&mut self) -> Option<SearchNodeId> {
        while let Some(Reverse(QueuedNode { id, .. })) = self.queue.pop() {
            if self.cheapest[&self.nodes[id].point] == id {
                return Some(id);
            }
        }
        None
    }
}
