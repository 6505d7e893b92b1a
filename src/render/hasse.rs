//! The Hasse diagram of a ranking's skeletal basis.

use std::collections::BTreeMap;

use itertools::Itertools;
use maud::{Markup, html};
use rust_sugiyama::configure::Config;
use unicode_width::UnicodeWidthStr;

use crate::analysis::ranking::Ranking;
use crate::foundation::limits;

/// Lengths are in CSS pixels, with y downward.
pub struct Diagram {
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    pub size: (f64, f64),
    /// The constraints that the data do not rank.
    pub unranked: Vec<String>,
}

pub struct Node {
    pub shape: Shape,
    pub lines: Vec<String>,
    /// The constraint, if the node is a single one.
    pub constraint: Option<usize>,
    pub center: (f64, f64),
    pub size: (f64, f64),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Name,
    /// Constraints that are all ranked alike.
    Group,
    /// Where the dashed lines of a disjunction meet.
    Or,
}

pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub is_dashed: bool,
    pub points: Vec<(f64, f64)>,
}

pub const FONT_SIZE: f64 = 15.0;
pub const LINE_HEIGHT: f64 = 19.0;

impl Node {
    fn new(shape: Shape, lines: Vec<String>, constraint: Option<usize>) -> Self {
        let width = lines.iter().map(|line| line.width()).max().unwrap_or(0) as f64 * 8.2 + 10.0;
        Self { shape, size: (width, lines.len() as f64 * LINE_HEIGHT + 6.0), lines, constraint, center: (0.0, 0.0) }
    }

    /// The middle of each line of text.
    pub fn line_positions(&self) -> impl Iterator<Item = (&str, f64)> {
        let top = self.center.1 - (self.lines.len() - 1) as f64 * LINE_HEIGHT / 2.0;
        self.lines.iter().enumerate().map(move |(index, line)| (&**line, top + index as f64 * LINE_HEIGHT))
    }

    pub fn corner(&self) -> (f64, f64) {
        (self.center.0 - self.size.0 / 2.0, self.center.1 - self.size.1 / 2.0)
    }
}

impl Diagram {
    pub fn new(ranking: &Ranking) -> Result<Self, String> {
        let (basis, count) = (ranking.basis()?, ranking.constraints.len());
        // Constraints are ranked alike if they are below the same rules, and above the same constraints in the same way.
        let mut roles = vec![(Vec::new(), Vec::new()); count];
        for (index, rule) in basis.iter().enumerate() {
            rule.w
                .iter()
                .for_each(|id| roles[id].0.push(if rule.w.len() == 1 { Ok(&rule.l) } else { Err((index, id)) }));
            rule.l.iter().for_each(|id| roles[id].1.push(index));
        }
        let mut alike: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        (0..count).for_each(|id| alike.entry(&roles[id]).or_default().push(id));
        let name = |id: &usize| ranking.constraints.name(*id).to_owned();
        let unranked = alike.remove(&(Vec::new(), Vec::new())).iter().flatten().map(name).collect();

        let (mut nodes, mut node_of) = (Vec::new(), vec![0; count]);
        for members in alike.into_values().sorted() {
            let is_grouped = members.len() > 4;
            for members in members.chunks(if is_grouped { members.len() } else { 1 }) {
                members.iter().for_each(|&id| node_of[id] = nodes.len());
                let across = members.len().isqrt().div_ceil(2).min(4);
                let mut lines =
                    members.chunks(across).take(30).map(|line| line.iter().map(name).join("   ")).collect_vec();
                lines
                    .extend((members.len() > 30 * across).then(|| format!("and {} more", members.len() - 30 * across)));
                nodes.push(if is_grouped {
                    Node::new(Shape::Group, lines, None)
                } else {
                    Node::new(Shape::Name, lines, Some(members[0]))
                });
            }
        }
        let mut links = Vec::new();
        for rule in basis {
            let mut top = rule.w.first().map_or(0, |id| node_of[id]);
            if rule.w.len() > 1 {
                top = nodes.len();
                nodes.push(Node::new(Shape::Or, vec!["or".to_owned()], None));
                links.extend(rule.w.iter().map(|id| (true, node_of[id], top)));
            }
            links.extend(rule.l.iter().map(|id| (false, top, node_of[id])));
        }
        links.sort_unstable();
        links.dedup();
        if nodes.len() > limits::DIAGRAM_NODES || links.len() > 2 * limits::DIAGRAM_NODES {
            return Err(format!(
                "The Hasse diagram is too large to draw: the limit is {} boxes and twice as many lines.",
                limits::DIAGRAM_NODES
            ));
        }
        let edges =
            links.into_iter().map(|(is_dashed, from, to)| Edge { from, to, is_dashed, points: Vec::new() }).collect();
        let mut diagram = Self { nodes, edges, size: (0.0, 0.0), unranked };
        diagram.lay_out();
        Ok(diagram)
    }

    /// The layer of each node, and the edges that run downward. Disjunctions can make circles, which the rest close.
    fn layers(&self) -> (Vec<usize>, Vec<bool>) {
        let mut below = vec![Vec::new(); self.nodes.len()];
        let is_downward = self.edges.iter().map(|edge| {
            let (mut pending, mut seen) = (vec![edge.to], vec![false; below.len()]);
            while let Some(node) = pending.pop() {
                if !std::mem::replace(&mut seen[node], true) {
                    pending.extend(&below[node]);
                }
            }
            below[edge.from].extend((!seen[edge.from]).then_some(edge.to));
            !seen[edge.from]
        });
        let is_downward = is_downward.collect_vec();
        let downward =
            || self.edges.iter().zip(&is_downward).filter(|(_, is_downward)| **is_downward).map(|(edge, _)| edge);
        let mut layers = vec![0; self.nodes.len()];
        while let Some(edge) = downward().find(|edge| layers[edge.to] <= layers[edge.from]) {
            layers[edge.to] = layers[edge.from] + 1;
        }
        // A node with nothing above it sits just above what it dominates.
        for node in (0..self.nodes.len()).filter(|&node| downward().all(|edge| edge.to != node)) {
            layers[node] = below[node].iter().map(|&lower| layers[lower] - 1).min().unwrap_or(0);
        }
        (layers, is_downward)
    }

    fn lay_out(&mut self) {
        let (layers, is_downward) = self.layers();
        // The layout library drops its own bend points, so each long edge gets ours.
        let mut vertices =
            (0..).zip(&self.nodes).map(|(index, node)| (index, (node.size.0, node.size.1 + 12.0))).collect_vec();
        let mut paths = Vec::new();
        for (edge, &is_downward) in self.edges.iter().zip(&is_downward) {
            let bends = if is_downward { layers[edge.to] - layers[edge.from] - 1 } else { 0 };
            let first = vertices.len() as u32;
            vertices.extend((first..).take(bends).map(|bend| (bend, (0.0, 0.0))));
            paths.push(
                [edge.from as u32].into_iter().chain((first..).take(bends)).chain([edge.to as u32]).collect_vec(),
            );
        }
        let links = paths
            .iter()
            .zip(&is_downward)
            .filter(|(_, is_downward)| **is_downward)
            .flat_map(|(path, _)| path.iter().copied().tuple_windows())
            .collect_vec();
        let config = Config { vertex_spacing: 18.0, transpose: vertices.len() < 150, ..Config::default() };
        let mut parts = if vertices.is_empty() {
            Vec::new()
        } else {
            rust_sugiyama::from_vertices_and_edges(&vertices, &links, &config)
        };
        parts.sort_by_key(|part| part.0.iter().map(|vertex| vertex.0).min());
        let mut centers = vec![(0.0, 0.0); vertices.len()];
        for (placed, ..) in parts {
            let half = |vertex: usize| (vertices[vertex].1.0 / 2.0 + 6.0, vertices[vertex].1.1 / 2.0);
            let left = placed.iter().map(|&(vertex, (x, _))| x - half(vertex).0).fold(f64::INFINITY, f64::min);
            let top = placed.iter().map(|&(vertex, (_, y))| y - half(vertex).1).fold(f64::INFINITY, f64::min);
            let offset = self.size.0;
            for (vertex, (x, y)) in placed {
                centers[vertex] = ((x - left + offset).round(), (y - top).round());
                self.size = (
                    self.size.0.max(centers[vertex].0 + half(vertex).0).ceil(),
                    self.size.1.max(centers[vertex].1 + half(vertex).1).ceil(),
                );
            }
        }
        self.nodes.iter_mut().zip(&centers).for_each(|(node, center)| node.center = *center);
        for (edge, path) in self.edges.iter_mut().zip(paths) {
            edge.points = path.iter().map(|&vertex| centers[vertex as usize]).collect();
            let (last, direction) =
                (path.len() - 1, if centers[edge.to].1 > centers[edge.from].1 { 0.5 } else { -0.5 });
            edge.points[0].1 += direction * self.nodes[edge.from].size.1;
            edge.points[last].1 -= direction * self.nodes[edge.to].size.1;
        }
    }

    pub fn has_disjunctions(&self) -> bool {
        self.edges.iter().any(|edge| edge.is_dashed)
    }

    /// What the drawing leaves unsaid.
    pub fn legend(&self) -> String {
        let dashes = self.has_disjunctions().then(|| {
            "At least one of the constraints with a dashed line to an “or” dominates what is below it.".to_owned()
        });
        let unranked = (!self.unranked.is_empty()).then(|| {
            format!("Not ranked by the data: {}.", crate::analysis::listed(self.unranked.iter().cloned(), "and", 30))
        });
        dashes.into_iter().chain(unranked).join(" ")
    }

    pub fn svg(&self) -> Markup {
        self.linked_svg(|_| None)
    }

    /// `line` gives the source line of a constraint, for a click to go to.
    pub fn linked_svg(&self, line: impl Fn(usize) -> Option<usize>) -> Markup {
        let (width, height) = (self.size.0.max(1.0), self.size.1.max(1.0));
        html! {
            svg.hasse xmlns="http://www.w3.org/2000/svg" width=(width) height=(height) viewBox={ "0 0 " (width) " " (height) }
                role="img" aria-label="Hasse diagram" font-family=(super::html::FONTS) font-size=(FONT_SIZE) text-anchor="middle" {
                @for edge in &self.edges {
                    polyline points=(edge.points.iter().map(|(x, y)| format!("{x},{y}")).join(" ")) fill="none" stroke="currentColor"
                        stroke-dasharray=[edge.is_dashed.then_some("4 3")] {}
                }
                @for node in &self.nodes {
                    g data-line=[node.constraint.and_then(&line)] {
                        @if node.shape != Shape::Name {
                            rect x=(node.corner().0) y=(node.corner().1) width=(node.size.0) height=(node.size.1)
                                rx=(if node.shape == Shape::Or { 12 } else { 3 }) fill="none" stroke="currentColor" {}
                        }
                        @for (text, y) in node.line_positions() {
                            text x=(node.center.0) y=(y + 5.0) fill="currentColor" xml:space="preserve"
                                font-style=[(node.shape == Shape::Or).then_some("italic")] { (super::html::printable(text)) }
                        }
                    }
                }
            }
        }
    }

    pub fn dot(&self) -> String {
        let quoted = |lines: &[String]| {
            lines.iter().map(|line| line.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")).join("\\n")
        };
        let shape = |node: &Node| match node.shape {
            Shape::Name => "plaintext",
            Shape::Group => "box",
            Shape::Or => "circle",
        };
        let nodes =
            self.nodes.iter().enumerate().map(|(index, node)| {
                format!("  n{index} [label=\"{}\", shape={}];\n", quoted(&node.lines), shape(node))
            });
        let unranked = self.unranked.iter().enumerate().map(|(index, name)| {
            format!("  u{index} [label=\"{}\", shape=plaintext];\n", quoted(std::slice::from_ref(name)))
        });
        let edges = self.edges.iter().map(|edge| {
            format!("  n{} -> n{}{};\n", edge.from, edge.to, if edge.is_dashed { " [style=dashed]" } else { "" })
        });
        format!("digraph ranking {{\n{}}}\n", nodes.chain(unranked).chain(edges).join(""))
    }
}
