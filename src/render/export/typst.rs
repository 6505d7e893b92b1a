//! Figures as a Typst document. It needs no package: the Hasse diagram is made of placed lines and boxes.

use itertools::Itertools;

use super::figures::Figures;
use crate::render::hasse::{Diagram, DiagramEdge, DiagramNode, NodeShape, Point};
use crate::render::table::{Align, Border, Table, TableCell, TableColumn, TableRow};
use crate::render::typography::{POINTS_PER_PIXEL, printable};

const PREAMBLE: &str = r#"#set page(margin: 2cm)
#set text(font: ("Charis SIL", "Libertinus Serif"), size: 11pt)
#set block(spacing: 1.6em)
// Shrinks a figure that is wider than the page.
#let fit(body) = layout(page => {
  let factor = page.width / measure(body).width
  if factor < 1 { scale(factor * 100%, reflow: true, box(width: measure(body).width, body)) } else { body }
})
"#;

/// A shrunken table cannot break across pages, so a long one is set in parts.
const ROWS_PER_PAGE: usize = 30;

const THIN: &str = "0.5pt";
const THICK: &str = "1.2pt";
const DASHED: &str = r#"(thickness: 0.5pt, dash: "dashed")"#;

pub fn document(figures: &Figures) -> String {
    let mut blocks = Vec::new();
    if let Some(hierarchy) = &figures.hierarchy {
        blocks.push(format!("#{}", quoted(hierarchy)));
    }
    if let Some(diagram) = &figures.diagram {
        blocks.push(diagram_block(diagram));
    }
    for table in &figures.tables {
        blocks.extend(table.rows.chunks(ROWS_PER_PAGE).map(|rows| table_block(table, rows)));
    }
    format!("{PREAMBLE}\n{}\n", blocks.iter().format("\n\n"))
}

/// The user's text as a string, in which Typst reads no markup.
fn quoted(text: &str) -> String {
    format!("\"{}\"", printable(text).replace('\\', "\\\\").replace('"', "\\\""))
}

/// Some of a table's rows, under its caption and its header.
fn table_block(table: &Table, rows: &[TableRow]) -> String {
    let mut text = String::new();
    if !table.caption.is_empty() {
        text += &format!("#block(sticky: true, below: 0.6em, {})\n", quoted(&table.caption));
    }

    let mut arguments = column_arguments(table);
    let titles = table.columns.iter().map(|column| title(table, column)).join(", ");
    arguments.push(horizontal_line(THIN));
    arguments.push(format!("table.header({titles})"));
    arguments.push(horizontal_line(if table.is_tableau { THICK } else { THIN }));
    arguments.extend(rows.iter().map(|row| row.cells.iter().map(cell).join(", ")));
    arguments.push(horizontal_line(THIN));

    text += "#block(breakable: false, fit(table(\n";
    for argument in arguments {
        text.extend(["  ", &argument, ",\n"]);
    }
    text + ")))"
}

/// The arguments of `table` that say how many columns there are, how they are aligned, and what lines they have.
fn column_arguments(table: &Table) -> Vec<String> {
    let alignments = table.columns.iter().map(|column| format!("{} + bottom", column.align)).join(", ");
    let grid = if table.is_tableau { format!("(y: {THIN}, x: none)") } else { "none".to_owned() };
    let mut arguments =
        vec![format!("columns: {}", table.columns.len()), format!("align: ({alignments},)"), format!("stroke: {grid}")];
    for (position, column) in table.columns.iter().enumerate() {
        let stroke = match column.border {
            Border::None => continue,
            Border::Solid => THIN,
            Border::Dashed => DASHED,
            Border::Double => THICK,
        };
        arguments.push(vertical_line(position, stroke));
    }
    if table.is_tableau {
        arguments.push(vertical_line(table.columns.len(), THIN));
    }
    arguments
}

fn horizontal_line(stroke: &str) -> String {
    format!("table.hline(stroke: {stroke})")
}

fn vertical_line(before_column: usize, stroke: &str) -> String {
    format!("table.vline(x: {before_column}, stroke: {stroke})")
}

fn title(table: &Table, column: &TableColumn) -> String {
    let title = quoted(&column.title);
    // Only the constraints' columns are centred.
    if table.has_rotated_titles() && column.align == Align::Center {
        format!("rotate(-90deg, reflow: true, box({title}))")
    } else {
        title
    }
}

fn cell(cell: &TableCell) -> String {
    let text = quoted(&cell.text);
    if cell.is_shaded { format!("table.cell(fill: luma(85%), {text})") } else { text }
}

/// The diagram and its legend.
fn diagram_block(diagram: &Diagram) -> String {
    let width = length(diagram.size.width);
    let height = length(diagram.size.height);
    let mut text = format!("#fit(box(width: {width}, height: {height}, {{\n");
    text.extend(diagram.edges.iter().map(placed_edge));
    text.extend(diagram.nodes.iter().map(placed_node));
    text += "}))\n\n";
    text + &format!("#text(size: 9pt, {})", quoted(&diagram.legend()))
}

fn length(pixels: f64) -> String {
    format!("{:.1}pt", POINTS_PER_PIXEL * pixels)
}

fn coordinates(point: Point) -> String {
    format!("({}, {})", length(point.x), length(point.y))
}

/// A line for each straight stretch of an edge.
fn placed_edge(edge: &DiagramEdge) -> String {
    let stroke = if edge.is_dashed { DASHED } else { THIN };
    let mut text = String::new();
    for (start, end) in edge.points.iter().copied().map(coordinates).tuple_windows() {
        text += &format!("  place(line(start: {start}, end: {end}, stroke: {stroke}))\n");
    }
    text
}

fn placed_node(node: &DiagramNode) -> String {
    let frame = match node.shape {
        NodeShape::Name(_) => String::new(),
        NodeShape::Group => format!(", stroke: {THIN}, radius: 2pt"),
        NodeShape::Or => format!(", stroke: {THIN}, radius: 9pt"),
    };
    let label = if node.shape == NodeShape::Or {
        r#"emph("or")"#.to_owned()
    } else {
        node.lines.iter().map(|line| quoted(line)).join(" + linebreak() + ")
    };
    // The node's width is only a guess, so the label gets a wider box, in which it will not wrap.
    let content = format!("place(center + horizon, box(width: 200%, {label}))");
    let size = format!("width: {}, height: {}", length(node.size.width), length(node.size.height));
    let corner = node.top_left();
    format!("  place(dx: {}, dy: {}, box({size}{frame}, {content}))\n", length(corner.x), length(corner.y))
}
