//! The live preview: the HTML that the editor shows beside a file. A page shows only what is near the cursor, so its
//! size does not depend on the file's.
//!
//! Elements carry `data-line` (where a click goes), `data-first` and `data-last` (the lines that a figure shows) and
//! `data-view` (the tab that a button asks for). Lines count from 0. Nothing has an inline style or script.

mod lexicon;
mod links;
mod overview;
mod steps;
mod tableaux;
mod typology;
mod weights;

use std::ops::RangeInclusive;

use maud::{Markup, html};
use strum::VariantArray;

pub(super) use self::lexicon::lexicon_page;
use self::links::LAST_LINE;
use self::tableaux::TableauRun;
pub use super::html::STYLE;
use super::tableau::Notation;
use crate::analysis::tableaux::TableauxResults;
use crate::analysis::{Analysis, Body};
use crate::foundation::CancellationToken;
use crate::syntax::TextSize;

/// One page of the preview.
#[derive(Clone, Debug)]
pub struct Page {
    /// What goes inside `<body>`. It is styled by [`STYLE`].
    pub html: String,
    /// The lines within which the cursor can move without the page changing. They count from 0, and `u32::MAX` stands
    /// for the last.
    pub lines: RangeInclusive<usize>,
}

/// The tabs of a file of tableaux. A lexicon has none.
#[derive(Clone, Copy, PartialEq, strum::EnumString, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
enum Tab {
    Tableaux,
    Comparative,
    Steps,
    Typology,
    Weights,
}

impl Tab {
    /// Its `data-view`.
    fn name(self) -> &'static str {
        self.into()
    }

    fn title(self) -> &'static str {
        match self {
            Tab::Tableaux => "Tableaux",
            Tab::Comparative => "W and L",
            Tab::Steps => "Step by step",
            Tab::Typology => "Typology",
            Tab::Weights => "Weights",
        }
    }
}

/// `view` is the `data-view` of the button last pressed. Any other text gives the first tab.
pub fn page(analysis: &Analysis, view: &str, cursor: TextSize, cancellation: &CancellationToken) -> Page {
    match &analysis.body {
        Body::Tableaux(results) => {
            tableaux_page(analysis, results, view.parse().unwrap_or(Tab::Tableaux), cursor, cancellation)
        }
        Body::Lexicon(results) => Page { html: lexicon_page(analysis, results).into_string(), lines: 0..=LAST_LINE },
    }
}

fn tableaux_page(
    analysis: &Analysis,
    results: &TableauxResults,
    tab: Tab,
    cursor: TextSize,
    cancellation: &CancellationToken,
) -> Page {
    let tableaux = &results.tableaux;
    let mut lines = 0..=LAST_LINE;
    let body = match tab {
        _ if tableaux.tableaux().next().is_none() => how_to_start(),
        Tab::Tableaux | Tab::Comparative => {
            let run = TableauRun::at(tableaux, cursor);
            lines = run.lines(analysis);
            let notation = if tab == Tab::Comparative { Notation::Comparative } else { Notation::Violations };
            run.tab(analysis, results, notation)
        }
        Tab::Steps => steps::tab(analysis, &results.ranking),
        Tab::Typology => typology::tab(analysis, tableaux, cancellation),
        Tab::Weights => weights::tab(analysis, tableaux, cancellation),
    };
    Page { html: html! { (tab_buttons(tab)) (body) }.into_string(), lines }
}

fn tab_buttons(current: Tab) -> Markup {
    html! {
        nav {
            @for &tab in Tab::VARIANTS {
                button data-view=(tab.name()) aria-pressed=(tab == current) { (tab.title()) }
            }
        }
    }
}

fn how_to_start() -> Markup {
    html! {
        p.note {
            "Type a tableau to see its ranking here. One starts with a row such as " code { "/mat/ | NoCoda | Max" } "."
        }
    }
}
