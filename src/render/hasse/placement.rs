//! Gives the nodes and edges of a Hasse diagram their coordinates, with the layered layout of `rust_sugiyama`.
//!
//! That library drops the bend points that it makes for long edges. So each edge is given a vertex of no size in every
//! layer that it crosses, and is drawn through those.

use itertools::Itertools;
use rust_sugiyama::configure::Config;

use super::diagram::{Diagram, DiagramNodeId, Extent, Point};
use super::layers::layers;
use crate::foundation::{IndexVec, define_index_type, index_vec};

const VERTEX_SPACING: f64 = 18.0;
/// Added to the height of each node, to leave room for the edges.
const ROOM_FOR_EDGES: f64 = 12.0;
/// Kept free on the left and right of each connected part.
const SIDE_MARGIN: f64 = 6.0;
/// Swapping neighbours removes crossings, but is slow. It is tried on fewer vertices than this.
const TRANSPOSE_BELOW: usize = 150;

define_index_type! {
    /// A node or a bend. The nodes come first, in their own order.
    struct VertexId = u32;
}

/// What the library is given to arrange.
struct VertexGraph {
    sizes: IndexVec<VertexId, Extent>,
    /// One for each edge of the diagram.
    routes: Vec<EdgeRoute>,
}

struct EdgeRoute {
    /// From one node, through the bends, to the other.
    vertices: Vec<VertexId>,
    /// Only such edges have a say in where the vertices go.
    is_downward: bool,
}

struct PlacedVertex {
    id: VertexId,
    center: Point,
}

/// Sets the size of the diagram, the centre of each node and the points of each edge.
pub fn place(diagram: &mut Diagram) {
    let graph = VertexGraph::new(diagram);
    let mut centers = index_vec![Point::default(); graph.sizes.len()];
    for part in graph.arranged_parts() {
        graph.put_at_right(&part, &mut centers, &mut diagram.size);
    }
    for (id, node) in diagram.nodes.iter_mut_enumerated() {
        node.center = centers[vertex_of(id)];
    }
    for (edge, route) in diagram.edges.iter_mut().zip(&graph.routes) {
        edge.points = route.vertices.iter().map(|&vertex| centers[vertex]).collect();
        // An edge stops at the border of each node, short of its centre.
        let from = &diagram.nodes[edge.from];
        let to = &diagram.nodes[edge.to];
        let direction = if to.center.y > from.center.y { 1.0 } else { -1.0 };
        let last = edge.points.len() - 1;
        edge.points[0].y += direction * from.size.height / 2.0;
        edge.points[last].y -= direction * to.size.height / 2.0;
    }
}

fn vertex_of(node: DiagramNodeId) -> VertexId {
    VertexId::new(node.index())
}

impl VertexGraph {
    fn new(diagram: &Diagram) -> Self {
        let layers = layers(diagram);
        let mut sizes = IndexVec::new();
        for node in &diagram.nodes {
            sizes.push(Extent { height: node.size.height + ROOM_FOR_EDGES, ..node.size });
        }
        let mut routes = Vec::new();
        for (edge, is_downward) in diagram.edges.iter().zip(layers.is_downward) {
            let mut vertices = vec![vertex_of(edge.from)];
            if is_downward {
                for _crossed_layer in layers.of_node[edge.from] + 1..layers.of_node[edge.to] {
                    vertices.push(sizes.push(Extent::default()));
                }
            }
            vertices.push(vertex_of(edge.to));
            routes.push(EdgeRoute { vertices, is_downward });
        }
        Self { sizes, routes }
    }

    /// The connected parts, in the order of their first nodes. Each is in coordinates of its own.
    fn arranged_parts(&self) -> Vec<Vec<PlacedVertex>> {
        if self.sizes.is_empty() {
            return Vec::new();
        }
        let vertices =
            self.sizes.iter_enumerated().map(|(id, size)| (id.raw(), (size.width, size.height))).collect_vec();
        let downward = self.routes.iter().filter(|route| route.is_downward);
        let links = downward.flat_map(|route| route.vertices.iter().map(|id| id.raw()).tuple_windows()).collect_vec();
        let config =
            Config { vertex_spacing: VERTEX_SPACING, transpose: vertices.len() < TRANSPOSE_BELOW, ..Config::default() };

        let mut parts = Vec::new();
        for (layout, _width, _height) in rust_sugiyama::from_vertices_and_edges(&vertices, &links, &config) {
            let placed = layout.into_iter().map(|(id, (x, y))| PlacedVertex { id: id.into(), center: Point { x, y } });
            parts.push(placed.collect_vec());
        }
        parts.sort_by_key(|part| part.iter().map(|vertex| vertex.id).min());
        parts
    }

    /// Puts a part at the top, to the right of all that `drawn` covers, and makes `drawn` cover it too.
    fn put_at_right(&self, part: &[PlacedVertex], centers: &mut IndexVec<VertexId, Point>, drawn: &mut Extent) {
        let mut left = f64::INFINITY;
        let mut top = f64::INFINITY;
        for vertex in part {
            let half = self.half_size(vertex.id);
            left = left.min(vertex.center.x - half.width);
            top = top.min(vertex.center.y - half.height);
        }
        let new_left = drawn.width;
        for vertex in part {
            let half = self.half_size(vertex.id);
            let center = Point { x: (vertex.center.x - left + new_left).round(), y: (vertex.center.y - top).round() };
            centers[vertex.id] = center;
            drawn.width = drawn.width.max(center.x + half.width).ceil();
            drawn.height = drawn.height.max(center.y + half.height).ceil();
        }
    }

    /// How far a vertex and its margin reach from its centre.
    fn half_size(&self, vertex: VertexId) -> Extent {
        let size = self.sizes[vertex];
        Extent { width: size.width / 2.0 + SIDE_MARGIN, height: size.height / 2.0 }
    }
}
