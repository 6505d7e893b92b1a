//! Puts the nodes of a Hasse diagram in horizontal layers, so that its edges run downward.

use super::diagram::{Diagram, DiagramEdge, DiagramNodeId};
use crate::foundation::{BitSet, IndexVec, index_vec};

/// For each node, those to which its downward edges lead.
type NodesBelow = IndexVec<DiagramNodeId, Vec<DiagramNodeId>>;

pub struct Layers {
    /// Counted from 0 at the top.
    pub of_node: IndexVec<DiagramNodeId, usize>,
    /// For each edge. Disjunctions can make a cycle, and the edge that closes one cannot run downward.
    pub is_downward: Vec<bool>,
}

pub fn layers(diagram: &Diagram) -> Layers {
    let mut below: NodesBelow = index_vec![Vec::new(); diagram.nodes.len()];
    let mut downward = Vec::new();
    let mut is_downward = Vec::new();
    for edge in &diagram.edges {
        let closes_cycle = leads_to(&below, edge.to, edge.from);
        is_downward.push(!closes_cycle);
        if !closes_cycle {
            below[edge.from].push(edge.to);
            downward.push(edge);
        }
    }
    Layers { of_node: node_layers(&downward, &below), is_downward }
}

/// Whether there is a way down from `start` to `goal`.
fn leads_to(below: &NodesBelow, start: DiagramNodeId, goal: DiagramNodeId) -> bool {
    let mut seen = BitSet::default();
    let mut pending = vec![start];
    while let Some(node) = pending.pop() {
        if seen.insert(node) {
            pending.extend(&below[node]);
        }
    }
    seen.contains(goal)
}

fn node_layers(downward: &[&DiagramEdge], below: &NodesBelow) -> IndexVec<DiagramNodeId, usize> {
    let mut layers = index_vec![0; below.len()];
    // Each node sinks until it is under all that dominate it.
    while let Some(edge) = downward.iter().find(|edge| layers[edge.to] <= layers[edge.from]) {
        layers[edge.to] = layers[edge.from] + 1;
    }
    // A node with nothing above it sits just above what it dominates.
    for node in below.indices() {
        if downward.iter().all(|edge| edge.to != node) {
            layers[node] = below[node].iter().map(|&lower| layers[lower] - 1).min().unwrap_or(0);
        }
    }
    layers
}
