//! Figures as a document for XeLaTeX or LuaLaTeX.

use std::fmt::Write;

use itertools::Itertools;

use super::Figures;
use super::hasse::{Diagram, Shape};
use super::html::{UPRIGHT, printable};
use super::table::{Border, Table};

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

fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for letter in printable(text).chars() {
        match letter {
            '&' | '%' | '_' | '#' | '$' | '{' | '}' => escaped.extend(['\\', letter]),
            '\\' => escaped += r"\textbackslash{}",
            '^' => escaped += r"\textasciicircum{}",
            '~' => escaped += r"\textasciitilde{}",
            '☞' => escaped += r"\ding{43}",
            '≫' => escaped += r"$\gg$",
            _ => escaped.push(letter),
        }
    }
    escaped
}

pub(super) fn document(figures: &Figures) -> String {
    let hierarchy = figures.hierarchy.iter().map(|hierarchy| escaped(hierarchy));
    let parts = hierarchy
        .chain(figures.diagram.iter().map(diagram))
        .chain(figures.tables.iter().flat_map(table))
        .map(|part| part + "\n\n");
    format!("{PREAMBLE}\n{}\\mbox{{}}\n\\end{{document}}\n", parts.format(""))
}

fn table(table: &Table) -> Vec<String> {
    let rules = table.columns.iter().map(|column| format!("{}{}", rule(column.border), &column.align.name()[..1]));
    let spec = rules.format("").to_string() + if table.is_tableau { "|" } else { "" };
    let title = |column: &super::table::Column| match table.is_tableau
        && table.columns.len() > UPRIGHT
        && column.border != Border::None
        && !column.title.is_empty()
    {
        true => format!("\\rotatebox{{90}}{{{}\\,}}", escaped(&column.title)),
        false => escaped(&column.title),
    };
    // The braces keep a `*` or `[` at the start of a row from belonging to the line break before it.
    let header = format!(
        "{{}}{} \\\\ \\hline{}\n",
        table.columns.iter().map(title).join(" & "),
        if table.is_tableau { "\\hline" } else { "" }
    );
    let caption =
        if table.caption.is_empty() { String::new() } else { format!("{}\\\\*[0.3em]\n", escaped(&table.caption)) };
    let part = |rows: &[super::table::Row]| {
        let mut part = format!(
            "{caption}\\begin{{adjustbox}}{{max width=\\linewidth}}\n\\begin{{tabular}}{{{spec}}}\n\\hline\n{header}"
        );
        for (index, row) in rows.iter().enumerate() {
            let cells = row
                .cells
                .iter()
                .map(|cell| {
                    format!("{}{}", if cell.is_shaded { "\\cellcolor{black!15}" } else { "" }, escaped(&cell.text))
                })
                .join(" & ");
            let guard = if cells.starts_with(['*', '[']) { "{}" } else { "" };
            let _ = writeln!(
                part,
                "{guard}{cells} \\\\{}",
                if table.is_tableau || index + 1 == rows.len() { " \\hline" } else { "" }
            );
        }
        part + "\\end{tabular}\n\\end{adjustbox}"
    };
    table.rows.chunks(ROWS_PER_PAGE).map(part).collect()
}

fn diagram(diagram: &Diagram) -> String {
    // TeX has no lengths past 16383 points, so a huge diagram is drawn smaller.
    let scale = (12_000.0 / diagram.size.0.max(diagram.size.1)).min(1.0);
    let mut picture = format!(
        "\\begin{{adjustbox}}{{max width=\\linewidth, max totalheight=0.8\\textheight}}\n\\begin{{tikzpicture}}[x={0:.3}pt, y=-{0:.3}pt, every node/.style={{scale={scale:.3}}}]\n",
        0.73 * scale
    );
    let point = |(x, y): (f64, f64)| format!("({x:.0},{y:.0})");
    for edge in &diagram.edges {
        let _ = writeln!(
            picture,
            "\\draw{} {};",
            if edge.is_dashed { "[dashed]" } else { "" },
            edge.points.iter().copied().map(point).join(" -- ")
        );
    }
    for node in &diagram.nodes {
        if node.shape != Shape::Name {
            let radius = if node.shape == Shape::Or { 8.0 } else { 2.0 } * scale;
            let _ = writeln!(
                picture,
                "\\draw[rounded corners={radius:.1}pt] {} rectangle +{};",
                point(node.corner()),
                point(node.size)
            );
        }
        for (line, y) in node.line_positions() {
            let text = if node.shape == Shape::Or {
                "\\textit{or}".to_owned()
            } else {
                escaped(line).replace("   ", "\\quad ")
            };
            let _ = writeln!(picture, "\\node at {} {{\\strut {text}}};", point((node.center.0, y)));
        }
    }
    format!("{picture}\\end{{tikzpicture}}\n\\end{{adjustbox}}\n\n{{\\small {}\\par}}", escaped(&diagram.legend()))
}

/// A border, as `tabular` writes it between two columns.
fn rule(border: Border) -> &'static str {
    match border {
        Border::None => "",
        Border::Solid => "|",
        Border::Dashed => ":",
        Border::Double => "||",
    }
}
