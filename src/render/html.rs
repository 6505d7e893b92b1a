//! Tables and messages as HTML, for the preview and for exported pages. Their classes are those of `style.css`.

use maud::{Markup, html};

use super::table::{Border, Table, TableColumn};
use crate::syntax::{TextRange, TextSize};

/// The CSS of the preview and of exported pages.
pub const STYLE: &str = include_str!("style.css");

/// A message, with its Markdown code spans as `<code>`. Those hold the user's text, and nothing else is markup.
pub fn sentence(message: &str) -> Markup {
    let mut parts = Vec::new();
    let mut rest = message;
    while let Some(start) = rest.find('`') {
        // A span ends with as many backticks as it starts with.
        let after_fence = rest[start..].trim_start_matches('`');
        let fence = &rest[start..rest.len() - after_fence.len()];
        let Some((quoted, after_span)) = after_fence.split_once(fence) else { break };
        parts.push(html! { (rest[..start]) code { (quoted.trim()) } });
        rest = after_span;
    }
    html! {
        @for part in parts { (part) }
        (rest)
    }
}

/// A table in a `<figure>`. `line_at` gives the source line of an offset, so that the page can follow the cursor and a
/// click can move it. A page that has no source gives `None`.
pub fn table(table: &Table, line_at: &dyn Fn(TextSize) -> Option<usize>) -> Markup {
    let first_line = table.span.map(TextRange::start).and_then(line_at);
    let last_line = table.span.map(TextRange::end).and_then(line_at);
    let kind = if table.is_tableau { "tableau" } else { "plain" };
    html! {
        figure data-first=[first_line] data-last=[last_line] {
            table.(kind).upright[table.has_rotated_titles()] {
                @if !table.caption.is_empty() {
                    caption { (table.caption) }
                }
                thead {
                    tr data-line=[first_line] {
                        @for column in &table.columns {
                            th class=(classes(column)) { (column.title) }
                        }
                    }
                }
                tbody {
                    @for row in &table.rows {
                        tr data-line=[row.span.map(TextRange::start).and_then(line_at)] {
                            @for (cell, column) in row.cells.iter().zip(&table.columns) {
                                td class={ (classes(column)) @if cell.is_shaded { " shaded" } } { (cell.text) }
                            }
                        }
                    }
                }
            }
        }
    }
}

/// The classes of every cell in a column.
fn classes(column: &TableColumn) -> String {
    let border = match column.border {
        Border::None => "",
        Border::Solid => " solid",
        Border::Dashed => " dashed",
        Border::Double => " double",
    };
    format!("{}{border}", column.align)
}
