//! Figures as a Typst document.

use itertools::Itertools;

use super::Figures;
use super::hasse::{Diagram, Shape};
use super::html::{UPRIGHT, printable};
use super::table::{Align, Border, Table};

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

/// A string, in which Typst reads no markup.
fn quoted(text: &str) -> String {
    format!("\"{}\"", printable(text).replace('\\', "\\\\").replace('"', "\\\""))
}

pub(super) fn document(figures: &Figures) -> String {
    let hierarchy = figures.hierarchy.iter().map(|hierarchy| format!("#{}", quoted(hierarchy)));
    let parts = hierarchy.chain(figures.diagram.iter().map(diagram)).chain(figures.tables.iter().flat_map(table));
    format!("{PREAMBLE}\n{}\n", parts.format("\n\n"))
}

fn table(table: &Table) -> Vec<String> {
    let is_upright = table.is_tableau && table.columns.len() > UPRIGHT;
    let titles = table.columns.iter().map(|column| match is_upright && column.align == Align::Center {
        true => format!("rotate(-90deg, reflow: true, box({}))", quoted(&column.title)),
        false => quoted(&column.title),
    });
    let vertical =
        table.columns.iter().enumerate().filter(|(_, column)| column.border != Border::None).map(|(x, column)| {
            let stroke = match column.border {
                Border::None => "",
                Border::Solid => "0.5pt",
                Border::Dashed => "(thickness: 0.5pt, dash: \"dashed\")",
                Border::Double => "1.2pt",
            };
            format!("  table.vline(x: {x}, stroke: {stroke}),\n")
        });
    let (horizontal, last, under_header) = if table.is_tableau {
        ("(y: 0.5pt, x: none)", "  table.vline(x: COLUMNS, stroke: 0.5pt),\n", "1.2pt")
    } else {
        ("none", "", "0.5pt")
    };
    let top = format!(
        "  columns: {},\n  align: ({},),\n  stroke: {horizontal},\n{}{}  table.hline(stroke: 0.5pt),\n  table.header({}),\n  table.hline(stroke: {under_header}),\n",
        table.columns.len(),
        table.columns.iter().map(|column| format!("{} + bottom", column.align.name())).join(", "),
        vertical.format(""),
        last.replace("COLUMNS", &table.columns.len().to_string()),
        titles.format(", "),
    );
    let caption = if table.caption.is_empty() {
        String::new()
    } else {
        format!("#block(sticky: true, below: 0.6em, {})\n", quoted(&table.caption))
    };
    let cell = |cell: &super::table::Cell| {
        if cell.is_shaded { format!("table.cell(fill: luma(85%), {})", quoted(&cell.text)) } else { quoted(&cell.text) }
    };
    let part = |rows: &[super::table::Row]| {
        let rows = rows.iter().map(|row| format!("  {},\n", row.cells.iter().map(cell).join(", "))).join("");
        format!("{caption}#block(breakable: false, fit(table(\n{top}{rows}  table.hline(stroke: 0.5pt),\n)))")
    };
    table.rows.chunks(ROWS_PER_PAGE).map(part).collect()
}

fn diagram(diagram: &Diagram) -> String {
    let length = |pixels: f64| format!("{:.1}pt", 0.73 * pixels);
    let point = |(x, y): (f64, f64)| format!("({}, {})", length(x), length(y));
    let edges = diagram.edges.iter().flat_map(|edge| {
        let stroke = if edge.is_dashed { "(thickness: 0.5pt, dash: \"dashed\")" } else { "0.5pt" };
        edge.points.iter().tuple_windows().map(move |(&start, &end)| {
            format!("  place(line(start: {}, end: {}, stroke: {stroke}))\n", point(start), point(end))
        })
    });
    let nodes = diagram.nodes.iter().map(|node| {
        let frame = match node.shape {
Shape::Name => "",
Shape::Group => ", stroke: 0.5pt, radius: 2pt",
Shape::Or => ", stroke: 0.5pt, radius: 9pt",
};
        let text = if node.shape == Shape::Or { "emph(\"or\")".to_owned() } else { node.lines.iter().map(|line| quoted(line)).join(" + linebreak() + ") };
        let ((x, y), (width, height)) = (node.corner(), node.size);
        let (x, y, width, height) = (length(x), length(y), length(width), length(height));
        format!("  place(dx: {x}, dy: {y}, box(width: {width}, height: {height}{frame}, place(center + horizon, box(width: 200%, {text}))))\n")
    });
    let (width, height) = (length(diagram.size.0), length(diagram.size.1));
    format!(
        "#fit(box(width: {width}, height: {height}, {{\n{}}}))\n\n#text(size: 9pt, {})",
        edges.chain(nodes).format(""),
        quoted(&diagram.legend())
    )
}
