//! The analysis of a file of tableaux.

mod columns;
mod diagnostics;
mod edit;
mod missing;
mod near_names;
mod new_row;
mod rank;
mod score;
pub mod typology;
pub mod weights;

use std::sync::Arc;

use self::columns::Resolved;
use self::missing::Missing;
use self::near_names::NearNames;
pub use self::score::{Forms, Scored, stars};
use super::constraints::Constraints;
use super::declared::Declared;
use super::imports::Imports;
use super::ranking::Ranking;
use super::rivals::Rivals;
use super::{Diagnostic, Effort};
use crate::foundation::{Bits, CancellationToken, Stop};
use crate::ot::Support;
use crate::ot::weights::maxent::{Fit, Prior};
use crate::phonology::{Inventory, Segment};
use crate::syntax::Span;
use crate::syntax::model::tableaux::{Block, Tableau};
use crate::syntax::reading::dialect::Dialect;

#[derive(Clone)]
pub struct Tableaux {
    pub dialect: Dialect,
    pub declared: Arc<Declared>,
    /// Without the copies that a learner makes.
    pub constraints: Arc<Constraints>,
    pub ranking: Arc<Ranking>,
    pub inventory: Inventory,
    starts: Vec<u32>,
    parts: Vec<Arc<Part>>,
    /// What each part has, so that a pass over a large file need not open them.
    summaries: Vec<BlockSummary>,
    /// The pairs of the tableaux and of the `rank` lines.
    support: Arc<Support>,
    rank_slots: Vec<usize>,
    /// The other files that reading the text asked for.
    pub(super) companions: Imports,
    diagnostics: Vec<Diagnostic>,
    prior: Prior,
    rivals: Option<Arc<Rivals>>,
    near_names: Vec<NearNames>,
    /// See [`Source::cancellation`](super::Source::cancellation).
    pub cancellation: CancellationToken,
    slow: Slow,
}

/// A block and its analysis.
pub struct Part {
    pub block: Arc<Block>,
    /// The constraint in each column.
    pub columns: Arc<Resolved>,
    pub scored: Vec<Scored>,
    diagnostics: Vec<Diagnostic>,
}

/// A few facts about a block, kept side by side so that a pass over all blocks need not visit each.
#[derive(Clone, Copy)]
struct BlockSummary {
    candidates: u32,
    has_declarations: bool,
    has_header: bool,
    has_diagnostics: bool,
    has_bounded_winner: bool,
    has_variation: bool,
}

/// The results of the slow work, each `None` until it is done.
#[derive(Clone, Default)]
struct Slow {
    missing: Option<Missing>,
    harmonic: Option<Option<Vec<f64>>>,
    is_fitted: bool,
    /// Kept through edits until it is replaced, so that hints do not flicker.
    fit: Option<Arc<Fit>>,
}

#[derive(Clone, Copy)]
pub(super) enum TableauxTask {
    Missing,
    Harmonic,
    Fit,
}

/// A tableau with its analysis and its place.
#[derive(Clone, Copy)]
pub struct Located<'a> {
    /// Where the spans of the tableau count from.
    pub start: u32,
    pub part: &'a Part,
    pub tableau: &'a Tableau,
    pub scored: &'a Scored,
}

impl Tableaux {
    pub(super) fn next_task(&self, effort: Effort) -> Option<TableauxTask> {
        let candidates: u32 = self.summaries.iter().map(|summary| summary.candidates).sum();
        let is_due = |needed: Effort, instant_up_to: u32| {
            effort >= needed || effort == Effort::Instant && candidates <= instant_up_to
        };
        if self.slow.missing.is_none()
            && Rivals::can_generate(&self.declared, &self.constraints)
            && is_due(Effort::Ranking, 200)
        {
            Some(TableauxTask::Missing)
        } else if self.slow.harmonic.is_none() && !self.ranking.conflicts.is_empty() && is_due(Effort::Diagnostics, 500)
        {
            Some(TableauxTask::Harmonic)
        } else {
            (!self.slow.is_fitted && self.has_variation() && is_due(Effort::Everything, 100))
                .then_some(TableauxTask::Fit)
        }
    }

    pub(super) fn advance(&mut self, effort: Effort, cancellation: &CancellationToken) -> Result<bool, Stop> {
        match self.next_task(effort) {
            None => return Ok(false),
            Some(TableauxTask::Missing) => self.slow.missing = Some(self.missing_candidates(cancellation)?),
            Some(TableauxTask::Harmonic) => {
                let weights = self.weights_for_conflicts(cancellation);
                cancellation.check()?;
                self.slow.harmonic = Some(weights);
            }
            Some(TableauxTask::Fit) => {
                let fit = self.maxent(cancellation).ok().map(Arc::new);
                cancellation.check()?;
                (self.slow.fit, self.slow.is_fitted) = (fit, true);
            }
        }
        Ok(true)
    }

    pub fn has_variation(&self) -> bool {
        self.summaries.iter().any(|summary| summary.has_variation)
    }

    /// The MaxEnt weights of a file with variation. Just after an edit they are those from before it.
    pub fn fit(&self) -> Option<&Fit> {
        self.slow.fit.as_deref().filter(|_| self.has_variation())
    }

    pub(super) fn segments(&self) -> Bits {
        self.tableaux()
            .flat_map(|located| located.forms())
            .flat_map(|form| form.0)
            .map(|&segment| segment as usize)
            .collect()
    }

    /// The parts that meet a span, each with its start.
    pub fn parts_in(&self, span: Span) -> impl Iterator<Item = (u32, &Part)> {
        let first = self.starts.partition_point(|&start| start <= span.start).saturating_sub(1);
        self.starts[first..]
            .iter()
            .copied()
            .zip(self.parts[first..].iter().map(|part| &**part))
            .take_while(move |&(start, _)| start <= span.end)
    }

    pub fn parts(&self) -> impl Iterator<Item = (u32, &Part)> {
        self.parts_in(Span::WHOLE)
    }

    pub fn tableaux(&self) -> impl Iterator<Item = Located<'_>> {
        self.parts().flat_map(|(start, part)| part.tableaux(start))
    }

    pub fn tableaux_in(&self, span: Span) -> impl Iterator<Item = Located<'_>> {
        self.parts_in(span)
            .flat_map(|(start, part)| part.tableaux(start))
            .filter(move |located| located.span().meets(span))
    }
}

impl Part {
    pub fn tableaux(&self, start: u32) -> impl Iterator<Item = Located<'_>> {
        self.block.tableaux.iter().zip(&self.scored).map(move |(tableau, scored)| Located {
            start,
            part: self,
            tableau,
            scored,
        })
    }

    /// Each column's name and constraint, if the header is in this part.
    pub fn header(&self, start: u32) -> impl Iterator<Item = (Span, usize)> {
        let columns = self.block.header.into_iter().flat_map(move |header| {
            self.block.columns.list.iter().map(move |column| column.name.span.shifted(start + header))
        });
        columns.zip(&self.columns.ids).filter_map(|(span, id)| Some((span, (*id)? as usize)))
    }

    fn summary(&self) -> BlockSummary {
        BlockSummary {
            candidates: self.block.tableaux.iter().map(|tableau| tableau.rows.len() as u32).sum(),
            has_declarations: !self.block.declarations.is_empty(),
            has_header: self.block.header.is_some(),
            has_diagnostics: !self.diagnostics.is_empty(),
            has_bounded_winner: self.scored.iter().any(|scored| scored.bounded_by.is_some()),
            has_variation: self.block.tableaux.iter().any(|tableau| tableau.attested().nth(1).is_some()),
        }
    }
}

impl<'a> Located<'a> {
    pub fn span(&self) -> Span {
        self.tableau.span().shifted(self.start)
    }

    /// A row's text, from its candidate to the end of its line.
    pub fn row_span(&self, row: usize) -> Span {
        self.tableau.row_span(row).shifted(self.start)
    }

    pub fn form(&self, row: usize) -> &'a str {
        &self.tableau.rows[row].form.text
    }

    /// The segments of the input and of each candidate, and where they are written, if the file has definitions.
    pub fn forms(self) -> impl Iterator<Item = (&'a [Segment], Span)> {
        let forms = self.scored.forms.iter().flat_map(|forms| [&forms.input].into_iter().chain(&forms.candidates));
        let spans = [self.tableau.input.span].into_iter().chain(self.tableau.rows.iter().map(|row| row.form.span));
        forms.zip(spans).map(move |(form, span)| (&form.segments[..], span.shifted(self.start)))
    }

    /// Where a new tag would go. A row of a support may have no input to put it after.
    pub fn tag_at(&self) -> Option<u32> {
        let tableau = self.tableau;
        let last = tableau
            .tags
            .last()
            .map(|tag| tag.span)
            .or(tableau.is_comparative.then_some(tableau.input.span))
            .unwrap_or(tableau.head);
        tableau.rows.first().is_none_or(|row| row.form.span != tableau.input.span).then_some(last.end + self.start)
    }

    pub fn tags(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.tableau.tags.iter().map(|tag| &*tag.text)
    }

    /// What makes two tableaux one word.
    pub fn key(&self) -> String {
        self.tableau.gloss.as_ref().map_or_else(
            || self.tableau.input.text.to_string(),
            |gloss| format!("{} '{gloss}'", self.tableau.input.text),
        )
    }
}
