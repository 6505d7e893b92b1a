//! Tables and pages as HTML.

use itertools::Itertools;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::Figures;
use super::table::{Align, Border, Cell, Column, Table};
use crate::syntax::Span;

pub const STYLE: &str = include_str!("style.css");
pub const FONTS: &str = "'Charis SIL', 'Doulos SIL', 'Gentium Plus', 'Times New Roman', serif";

/// Past this many columns, a tableau's headings stand upright.
pub const UPRIGHT: usize = 11;

/// Text without the control characters that XML and TeX refuse.
pub fn printable(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'), "\u{fffd}")
}

/// A message, whose code spans hold the user's text.
pub fn sentence(message: &str) -> Markup {
    let (mut parts, mut rest) = (Vec::new(), message);
    while let Some(start) = rest.find('`') {
        let inside = rest[start..].trim_start_matches('`');
        let fence = &rest[start..rest.len() - inside.len()];
        let Some((name, after)) = inside.split_once(fence) else { break };
        parts.push(html! { (rest[..start]) code { (name.trim()) } });
        rest = after;
    }
    html! { @for part in parts { (part) } (rest) }
}

/// `line` gives the source line of a span, for following the cursor and for a click to go to.
pub fn table(table: &Table, line: &dyn Fn(Span) -> Option<usize>) -> Markup {
    let class = |column: &Column, is_shaded: bool| {
        let border = match column.border {
            Border::None => "",
            Border::Solid => " solid",
            Border::Dashed => " dashed",
            Border::Double => " double",
        };
        format!("{}{border}{}", column.align.name(), if is_shaded { " shaded" } else { "" })
    };
    let first = table.span.and_then(line);
    html! {
        figure data-first=[first] data-last=[table.span.map(Span::at_end).and_then(line)] {
            table.(if table.is_tableau { "tableau" } else { "plain" }).upright[table.is_tableau && table.columns.len() > UPRIGHT] {
                @if !table.caption.is_empty() { caption { (table.caption) } }
                thead { tr data-line=[first] { @for column in &table.columns { th class=(class(column, false)) { (column.title) } } } }
                tbody {
                    @for row in &table.rows {
                        tr data-line=[row.span.and_then(line)] {
                            @for (cell, column) in row.cells.iter().zip(&table.columns) { td class=(class(column, cell.is_shaded)) { (cell.text) } }
                        }
                    }
                }
            }
        }
    }
}

pub(super) fn figures(figures: &Figures) -> Markup {
    html! {
        @if let Some(hierarchy) = &figures.hierarchy { p.hierarchy { (hierarchy) } }
        @if let Some(diagram) = &figures.diagram { figure { (diagram.svg()) figcaption { (diagram.legend()) } } }
        @for own in &figures.tables { (table(own, &|_| None)) }
    }
}

pub(super) fn page(body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { "Manicule" }
                style { (PreEscaped(STYLE)) }
            }
            body { (body) }
        }
    };
    page.into_string() + "\n"
}

/// Word processors ignore style sheets in what is pasted.
pub(super) fn for_clipboard(tables: &[Table]) -> String {
    let cell = |table: &Table, column: &Column, cell: &Cell, is_last: bool| {
        let left = match column.border {
            Border::None => "none",
            Border::Solid => "1px solid #000",
            Border::Dashed => "1px dashed #000",
            Border::Double => "3px double #000",
        };
        let rules = if table.is_tableau { "border-top:1px solid #000;border-bottom:1px solid #000;" } else { "" };
        let right = if is_last && table.is_tableau { "border-right:1px solid #000;" } else { "" };
        let shade = if cell.is_shaded { "background:#d9d9d9;" } else { "" };
        // The number format keeps a spreadsheet from taking a form for a formula.
        let style = format!(
            "{rules}{right}{shade}border-left:{left};padding:2px 8px;text-align:{};mso-number-format:'\\@'",
            column.align.name()
        );
        html! { td style=(style) { (cell.text) } }
    };
    let markup = html! {
        meta charset="utf-8";
        @for table in tables {
            table style={ "border-collapse:collapse;color:#000;font-family:" (FONTS) } {
                @let titles = table.columns.iter().map(|column| Cell::from(column.title.clone())).collect_vec();
                @for cells in [&titles].into_iter().chain(table.rows.iter().map(|row| &row.cells)) {
                    tr { @for (index, own) in cells.iter().enumerate() { (cell(table, &table.columns[index], own, index + 1 == cells.len())) } }
                }
            }
            p {}
        }
    };
    markup.into_string() + "\n"
}

pub(super) fn table_svg(table: &Table) -> String {
    const ROW: usize = 26;
    let lefts = [1].into_iter().chain(table.widths().into_iter().scan(1, |x, width| {
        *x += width * 8 + 16;
        Some(*x)
    }));
    let lefts = lefts.collect_vec();
    let (right, bottom) = (lefts[lefts.len() - 1], 1 + ROW * (table.rows.len() + 1));
    let titles = table.columns.iter().map(|column| Cell::from(column.title.clone())).collect_vec();
    let markup = html! {
        svg xmlns="http://www.w3.org/2000/svg" width=(right + 1) height=(bottom + 1) font-family=(FONTS) font-size="15" {
            @for (row, cells) in [&titles].into_iter().chain(table.rows.iter().map(|row| &row.cells)).enumerate() {
                @for (index, cell) in cells.iter().enumerate() {
                    @let (x, y, width) = (lefts[index], 1 + ROW * row, lefts[index + 1] - lefts[index]);
                    @let is_centered = table.columns[index].align == Align::Center;
                    @if cell.is_shaded { rect x=(x) y=(y) width=(width) height=(ROW) fill="#d9d9d9" {} }
                    text x=(x + if is_centered { width / 2 } else { 8 }) y=(y + 18) text-anchor=[is_centered.then_some("middle")] { (printable(&cell.text)) }
                }
            }
            g fill="none" stroke="#000" {
                rect x="1" y="1" width=(right - 1) height=(bottom - 1) {}
                @for y in (1..=table.rows.len()).map(|row| 1 + ROW * row).chain([ROW - 1]) { path d={ "M1 " (y) "H" (right) } {} }
                @for (column, &x) in table.columns.iter().zip(&lefts).filter(|(column, _)| column.border != Border::None) {
                    path d={ "M" (x) " 1V" (bottom) } stroke-dasharray=[(column.border == Border::Dashed).then_some("4 3")] {}
                    @if column.border == Border::Double { path d={ "M" (x - 2) " 1V" (bottom) } {} }
                }
            }
        }
    };
    markup.into_string() + "\n"
}
