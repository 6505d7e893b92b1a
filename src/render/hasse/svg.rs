//! A Hasse diagram as SVG. It takes its colour from the page.

use itertools::Itertools;
use maud::{Markup, html};

use super::diagram::{Diagram, DiagramEdge, DiagramNode, FONT_SIZE, NodeShape};
use crate::ot::ConstraintId;
use crate::render::typography::{FONTS, SVG_DASHES, printable};

/// SVG places text by its baseline, which is this far below its middle.
const MIDDLE_TO_BASELINE: f64 = 5.0;

pub fn svg(diagram: &Diagram) -> Markup {
    linked_svg(diagram, |_| None)
}

/// `line_of` gives the source line of a constraint, for a click on its name to go to.
pub fn linked_svg(diagram: &Diagram, line_of: impl Fn(ConstraintId) -> Option<usize>) -> Markup {
    let width = diagram.size.width.max(1.0);
    let height = diagram.size.height.max(1.0);
    html! {
        svg.hasse xmlns="http://www.w3.org/2000/svg" width=(width) height=(height)
            viewBox={ "0 0 " (width) " " (height) } role="img" aria-label="Hasse diagram"
            font-family=(FONTS) font-size=(FONT_SIZE) text-anchor="middle"
        {
            @for edge in &diagram.edges {
                (polyline(edge))
            }
            @for node in &diagram.nodes {
                @let line = if let NodeShape::Name(constraint) = node.shape { line_of(constraint) } else { None };
                g data-line=[line] { (frame(node)) (label(node)) }
            }
        }
    }
}

fn polyline(edge: &DiagramEdge) -> Markup {
    let points = edge.points.iter().map(|point| format!("{},{}", point.x, point.y)).join(" ");
    let dashes = edge.is_dashed.then_some(SVG_DASHES);
    html! { polyline points=(points) fill="none" stroke="currentColor" stroke-dasharray=[dashes] {} }
}

fn frame(node: &DiagramNode) -> Markup {
    let corner_radius = match node.shape {
        NodeShape::Name(_) => return html! {},
        NodeShape::Group => 3,
        NodeShape::Or => 12,
    };
    let corner = node.top_left();
    html! {
        rect x=(corner.x) y=(corner.y) width=(node.size.width) height=(node.size.height) rx=(corner_radius)
            fill="none" stroke="currentColor" {}
    }
}

fn label(node: &DiagramNode) -> Markup {
    let font_style = (node.shape == NodeShape::Or).then_some("italic");
    html! {
        @for line in node.placed_lines() {
            text x=(line.center.x) y=(line.center.y + MIDDLE_TO_BASELINE) fill="currentColor" xml:space="preserve"
                font-style=[font_style] { (printable(line.text)) }
        }
    }
}
