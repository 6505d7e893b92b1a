//! Figures as a document for XeLaTeX or LuaLaTeX. Tables are `tabular`s, and the Hasse diagram is drawn with TikZ.

use itertools::Itertools;

use super::figures::Figures;
use crate::render::hasse::{Diagram, DiagramEdge, DiagramNode, NAME_SEPARATOR, NodeShape, Point};
use crate::render::table::{Align, Border, Table, TableCell, TableColumn, TableRow};
use crate::render::typography::{POINTS_PER_PIXEL, printable};
use crate::syntax::foreign::latex::{BOMB, FROWN};

const PREAMBLE: &str = r"% Compile with XeLaTeX or LuaLaTeX. To use a figure in a paper, copy it and these packages.
\documentclass[11pt]{article}
\usepackage[margin=2cm]{geometry}
\usepackage{fontspec}
\usepackage[table]{xcolor}
\usepackage{arydshln,adjustbox,pifont,tikz}
\IfFontExistsTF{Charis SIL}{\setmainfont{Charis SIL}[Ligatures=TeXOff]}{%
  \IfFontExistsTF{Doulos SIL}{\setmainfont{Doulos SIL}[Ligatures=TeXOff]}{%
    \IfFontExistsTF{DejaVu Serif}{\setmainfont{DejaVu Serif}[Ligatures=TeXOff]}{\setmainfont{Times New Roman}[Ligatures=TeXOff]}}}
\setlength{\arrayrulewidth}{0.6pt}
\setlength{\dashlinedash}{2pt}
\setlength{\dashlinegap}{2pt}
\setlength{\parindent}{0pt}
\setlength{\parskip}{1.2em}
\renewcommand{\arraystretch}{1.2}
\pagestyle{empty}
\begin{document}
\raggedright
";

/// A table cannot break across pages, so a long one is set in parts.
const ROWS_PER_PAGE: usize = 32;

/// TeX has no lengths past 16383 points, so a diagram with more pixels to a side than this is drawn smaller.
const LONGEST_SIDE: f64 = 12_000.0;

pub fn document(figures: &Figures) -> String {
    let mut paragraphs = Vec::new();
    if let Some(hierarchy) = &figures.hierarchy {
        paragraphs.push(escaped(hierarchy));
    }
    if let Some(diagram) = &figures.diagram {
        paragraphs.push(tikz_picture(diagram));
    }
    for table in &figures.tables {
        paragraphs.extend(table.rows.chunks(ROWS_PER_PAGE).map(|rows| tabular(table, rows)));
    }

    let mut text = format!("{PREAMBLE}\n");
    for paragraph in paragraphs {
        text += &paragraph;
        text += "\n\n";
    }
    // The empty box makes a page even if there is nothing else to print.
    text + "\\mbox{}\n\\end{document}\n"
}

/// The user's text, with nothing in it that TeX would take for a command.
fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for letter in printable(text).chars() {
        match letter {
            '&' | '%' | '_' | '#' | '$' | '{' | '}' => escaped.extend(['\\', letter]),
            '\\' => escaped += r"\textbackslash{}",
            '^' => escaped += r"\textasciicircum{}",
            '~' => escaped += r"\textasciitilde{}",
            '☞' => escaped += r"\ding{43}",
            '☹' => escaped += FROWN,
            '💣' => escaped += BOMB,
            '❀' => escaped += r"\ding{96}",
            '✓' | '✔' => escaped += r"\ding{51}",
            '✗' | '✘' => escaped += r"\ding{55}",
            'ℋ' | '𝓗' => escaped += r"$\mathcal{H}$",
            '≫' => escaped += r"$\gg$",
            _ => escaped.push(letter),
        }
    }
    escaped
}

/// Some of a table's rows, under its caption and its header, shrunk to the width of the page if need be.
fn tabular(table: &Table, rows: &[TableRow]) -> String {
    let mut text = String::new();
    if !table.caption.is_empty() {
        text += &format!("{}\\\\*[0.3em]\n", escaped(&table.caption));
    }
    text += "\\begin{adjustbox}{max width=\\linewidth}\n";
    text += &format!("\\begin{{tabular}}{{{}}}\n\\hline\n", column_specification(table));

    // An empty `{}` keeps a `*` or `[` at the start of a row from belonging to the line break before it.
    let titles = table.columns.iter().map(|column| title(table, column)).join(" & ");
    let under_titles = if table.is_tableau { r"\hline\hline" } else { r"\hline" };
    text += &format!("{{}}{titles} \\\\ {under_titles}\n");
    for (position, row) in rows.iter().enumerate() {
        let cells = row.cells.iter().map(cell).join(" & ");
        if cells.starts_with(['*', '[']) {
            text += "{}";
        }
        text += &cells;
        let is_underlined = table.is_tableau || position + 1 == rows.len();
        text += if is_underlined { " \\\\ \\hline\n" } else { " \\\\\n" };
    }
    text + "\\end{tabular}\n\\end{adjustbox}"
}

/// Such as `|ll||c:c|c|`. The package `arydshln` reads `:` as a dashed line.
fn column_specification(table: &Table) -> String {
    let mut specification = String::new();
    for column in &table.columns {
        specification += match column.border {
            Border::None => "",
            Border::Solid => "|",
            Border::Dashed => ":",
            Border::Double => "||",
        };
        specification += match column.align {
            Align::Left => "l",
            Align::Center => "c",
            Align::Right => "r",
        };
    }
    if table.is_tableau {
        specification += "|";
    }
    specification
}

fn title(table: &Table, column: &TableColumn) -> String {
    let title = escaped(&column.title);
    if table.has_rotated_titles() && column.border != Border::None && !title.is_empty() {
        format!("\\rotatebox{{90}}{{{title}\\,}}")
    } else {
        title
    }
}

fn cell(cell: &TableCell) -> String {
    let text = escaped(&cell.text);
    if cell.is_shaded { format!("\\cellcolor{{black!15}}{text}") } else { text }
}

/// The diagram, shrunk to the page if need be, and its legend.
fn tikz_picture(diagram: &Diagram) -> String {
    let scale = (LONGEST_SIDE / diagram.size.width.max(diagram.size.height)).min(1.0);
    let unit = POINTS_PER_PIXEL * scale;
    let mut text = "\\begin{adjustbox}{max width=\\linewidth, max totalheight=0.8\\textheight}\n".to_owned();
    text += &format!("\\begin{{tikzpicture}}[x={unit:.3}pt, y=-{unit:.3}pt, every node/.style={{scale={scale:.3}}}]\n");
    for edge in &diagram.edges {
        text += &tikz_edge(edge);
    }
    for node in &diagram.nodes {
        text += &tikz_frame(node, scale);
        text += &tikz_label(node);
    }
    text += "\\end{tikzpicture}\n\\end{adjustbox}\n\n";
    text + &format!("{{\\small {}\\par}}", escaped(&diagram.legend()))
}

fn coordinates(point: Point) -> String {
    format!("({:.0},{:.0})", point.x, point.y)
}

fn tikz_edge(edge: &DiagramEdge) -> String {
    let options = if edge.is_dashed { "[dashed]" } else { "" };
    format!("\\draw{options} {};\n", edge.points.iter().copied().map(coordinates).join(" -- "))
}

fn tikz_frame(node: &DiagramNode, scale: f64) -> String {
    let corner_radius = match node.shape {
        NodeShape::Name(_) => return String::new(),
        NodeShape::Group => 2.0 * scale,
        NodeShape::Or => 8.0 * scale,
    };
    let corner = coordinates(node.top_left());
    let diagonal = coordinates(Point { x: node.size.width, y: node.size.height });
    format!("\\draw[rounded corners={corner_radius:.1}pt] {corner} rectangle +{diagonal};\n")
}

fn tikz_label(node: &DiagramNode) -> String {
    let mut text = String::new();
    for line in node.placed_lines() {
        let content = if node.shape == NodeShape::Or {
            "\\textit{or}".to_owned()
        } else {
            escaped(line.text).replace(NAME_SEPARATOR, "\\quad ")
        };
        text += &format!("\\node at {} {{\\strut {content}}};\n", coordinates(line.center));
    }
    text
}
