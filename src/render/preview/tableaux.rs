//! The preview's tabs "Tableaux" and "W and L", which show the ranking and then the tableaux near the cursor.

use std::ops::RangeInclusive;

use maud::{Markup, html};

use super::links::{LAST_LINE, line_index, linked_table};
use super::overview::overview;
use crate::analysis::Analysis;
use crate::analysis::tableaux::{PlacedTableau, Tableaux, TableauxResults};
use crate::render::tableau::{Notation, tables};
use crate::syntax::TextSize;

/// About how many rows a page has. No one table has more.
const ROWS_PER_RUN: usize = 150;

/// The tableaux of one page. The file is cut into such runs from its top, so a page stays as it is while the cursor
/// moves within it.
pub struct TableauRun<'a> {
    tableaux: Vec<PlacedTableau<'a>>,
    /// How many tableaux come before these.
    skipped: usize,
    /// How many the file has.
    total: usize,
}

impl<'a> TableauRun<'a> {
    /// The run at the cursor, in a file that has a tableau.
    pub fn at(tableaux: &'a Tableaux, cursor: TextSize) -> Self {
        let mut run = Self { tableaux: Vec::new(), skipped: 0, total: 0 };
        let mut rows = 0;
        for placed in tableaux.tableaux() {
            if rows >= ROWS_PER_RUN && placed.span().start() <= cursor {
                run.tableaux.clear();
                run.skipped = run.total;
                rows = 0;
            }
            if rows < ROWS_PER_RUN {
                run.tableaux.push(placed);
                // The header is a row too.
                rows += placed.tableau.rows.len() + 1;
            }
            run.total += 1;
        }
        run
    }

    /// How many tableaux there are up to the end of this run.
    fn end(&self) -> usize {
        self.skipped + self.tableaux.len()
    }

    /// The lines that it covers. The first run reaches to the top of the file, and the last to its end.
    pub fn lines(&self, analysis: &Analysis) -> RangeInclusive<usize> {
        let start = self.tableaux[0].span().start();
        let end = self.tableaux[self.tableaux.len() - 1].span().end();
        let first = if self.skipped == 0 { 0 } else { line_index(analysis, start) };
        let last = if self.end() == self.total { LAST_LINE } else { line_index(analysis, end) };
        first..=last
    }

    pub fn tab(&self, analysis: &Analysis, results: &TableauxResults, notation: Notation) -> Markup {
        html! {
            (overview(analysis, &results.ranking))
            h2 { "Tableaux" }
            @if self.tableaux.len() < self.total {
                p.note {
                    (self.skipped + 1) " to " (self.end()) " of " (self.total) ". Move the cursor to see the others."
                }
            }
            @for table in tables(results, self.tableaux.iter().copied(), notation, ROWS_PER_RUN) {
                (linked_table(analysis, &table))
            }
        }
    }
}
