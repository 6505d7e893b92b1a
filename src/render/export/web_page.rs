//! An HTML page that stands alone: it has its styles within it, and may load and run nothing.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::figures::Figures;
use crate::render::hasse;
use crate::render::html::{self, STYLE};

pub fn of_figures(figures: &Figures) -> String {
    document(html! {
        @if let Some(hierarchy) = &figures.hierarchy {
            p.hierarchy { (hierarchy) }
        }
        @if let Some(diagram) = &figures.diagram {
            figure {
                (hasse::svg(diagram))
                figcaption { (diagram.legend()) }
            }
        }
        @for table in &figures.tables {
            (html::table(table, &|_| None))
        }
    })
}

pub fn document(body: Markup) -> String {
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
