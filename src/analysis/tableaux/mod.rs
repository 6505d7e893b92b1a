//! The analysis of a file of tableaux.
//!
//! An edit reads its own blocks again, swaps their pairs in the support, and ranks anew. Only a change to the
//! declarations or to the set of constraints makes every tableau be scored again.

mod diagnostics;
mod missing;
mod rank;
mod score;
pub mod typology;
pub mod weights;

use std::borrow::Cow;
use std::sync::Arc;

use itertools::Itertools;
use rayon::prelude::*;
use ropey::Rope;
use rustc_hash::FxHashMap;

pub use self::score::{Forms, Scored, stars};
use self::score::{Resolved, Scorer};
use super::constraints::Constraints;
use super::declared::Declared;
use super::imports::{Importer, Imports};
use super::ranking::Ranking;
use super::rivals::Rivals;
use super::{Diagnostic, Edit, Effort, Source};
use crate::foundation::{Bits, Stop, Watch};
use crate::ot::Support;
use crate::ot::maxent::{Fit, Prior};
use crate::phonology::{Inventory, Segment};
use crate::syntax::declaration::Declaration;
use crate::syntax::tableaux::{Block, Dialect, Tableau};
use crate::syntax::{Format, Span, praat};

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
    traits: Vec<Traits>,
    /// The pairs of the tableaux and of the `rank` lines.
    support: Arc<Support>,
    rank_slots: Vec<usize>,
    /// The other files that reading the text asked for.
    companions: Imports,
    diagnostics: Vec<Diagnostic>,
    prior: Prior,
    rivals: Option<Arc<Rivals>>,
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

#[derive(Clone, Copy)]
struct Traits {
    candidates: u32,
    has_declarations: bool,
    has_diagnostics: bool,
    has_bounded_winner: bool,
    has_variation: bool,
}

/// The results of the slow work, each `None` until it is done.
#[derive(Clone, Default)]
struct Slow {
    missing: Option<Vec<Diagnostic>>,
    harmonic: Option<Option<Vec<f64>>>,
    is_fitted: bool,
    /// Kept through edits until it is replaced, so that hints do not flicker.
    fit: Option<Arc<Fit>>,
}

#[derive(Clone, Copy)]
pub(super) enum Task {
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
    /// The rope of the text is made while the text is read.
    pub(super) fn new(source: &Source, rope: impl FnOnce() -> Rope + Send, text: &str) -> (Rope, Self) {
        let declared = Arc::new(Declared::new(source, Vec::new(), false, &Imports::default()));
        let mut tableaux = Self {
            dialect: Dialect::Whole,
            inventory: declared.inventory.clone(),
            declared,
            constraints: Arc::default(),
            ranking: Arc::new(Ranking::empty()),
            starts: Vec::new(),
            parts: Vec::new(),
            traits: Vec::new(),
            support: Arc::default(),
            rank_slots: Vec::new(),
            companions: Imports::default(),
            diagnostics: Vec::new(),
            prior: source.options.prior,
            rivals: None,
            slow: Slow::default(),
        };
        let (blocks, rope) = rayon::join(|| tableaux.read(source, text), rope);
        tableaux.replace(source, &rope, 0..0, blocks);
        (rope, tableaux)
    }

    pub(super) fn edit(&mut self, source: &Source, text: &Rope, edit: Edit) {
        let reread = self.dialect.reread(text, edit, &self.starts, |index| &self.parts[index].block);
        let (old, blocks) = reread.unwrap_or_else(|| (0..self.parts.len(), self.read(source, &Cow::from(text))));
        self.replace(source, text, old, blocks);
    }

    fn read(&mut self, source: &Source, text: &str) -> Vec<Block> {
        let blocks;
        (self.dialect, blocks) = match source.format {
            Format::Otsoft => Dialect::read_otsoft(text),
            Format::Praat => {
                let mut importer = Importer::new(source, &self.companions);
                let block = praat::read(text, || {
                    let found =
                        importer.companion(&source.siblings("PairDistribution")).map(|(_, text)| Ok(text.to_string()));
                    found.or_else(|| importer.diagnostics.pop().map(|failure| Err(failure.message)))
                });
                self.companions = importer.imports;
                (Dialect::Whole, vec![block])
            }
            _ => Dialect::read_native(text),
        };
        blocks
    }

    /// Puts `blocks` in place of the `old` parts.
    fn replace(&mut self, source: &Source, text: &Rope, old: std::ops::Range<usize>, blocks: Vec<Block>) {
        // The ranking shares the support, which would otherwise be copied to be changed.
        self.ranking = Arc::new(Ranking::empty());
        let blocks = blocks.into_iter().map(Arc::new).collect_vec();
        let start = self.starts.get(old.start).copied().unwrap_or(0);
        let old_len: u32 = self.parts[old.clone()].iter().map(|part| part.block.len).sum();
        let new_len: u32 = blocks.iter().map(|block| block.len).sum();
        self.starts[old.end..].iter_mut().for_each(|later| *later = *later - old_len + new_len);
        self.starts.splice(
            old.clone(),
            blocks.iter().scan(start, |next, block| Some(std::mem::replace(next, *next + block.len))),
        );

        let all_blocks = || {
            self.parts[..old.start]
                .iter()
                .map(|part| &part.block)
                .chain(&blocks)
                .chain(self.parts[old.end..].iter().map(|part| &part.block))
        };
        let (mut declared, mut constraints) = (self.declared.clone(), self.constraints.clone());
        if self.traits[old.start..].iter().any(|traits| traits.has_declarations)
            || blocks.iter().any(|block| !block.declarations.is_empty())
        {
            let own = all_blocks()
                .zip(&self.starts)
                .flat_map(|(block, &start)| block.declarations.iter().map(move |line| (start, line)));
            if !own.clone().eq(declared.own.iter().map(|(start, line)| (*start, line))) {
                let own: Vec<(u32, Declaration)> = own.map(|(start, line)| (start, line.clone())).collect();
                declared = Arc::new(Declared::new(source, own, false, &declared.imports));
            }
        }
        let is_redeclared = declared.meaning != self.declared.meaning;
        if is_redeclared
            || self.parts.is_empty()
            || !column_names(blocks.iter()).eq(column_names(self.parts[old.clone()].iter().map(|part| &part.block)))
        {
            constraints = Arc::new(Constraints::new(source, &declared, column_names(all_blocks())));
        }
        let is_whole = is_redeclared
            || old.len() == self.parts.len()
            || !Arc::ptr_eq(&constraints, &self.constraints) && constraints != self.constraints;
        let (old, blocks) =
            if is_whole { (0..self.parts.len(), all_blocks().cloned().collect()) } else { (old, blocks) };
        if is_whole {
            (self.support, self.inventory, self.rivals) =
                (Arc::new(Support::new(constraints.len())), declared.inventory.clone(), None);
            let support = Arc::make_mut(&mut self.support);
            self.rank_slots =
                constraints.rank_steps(&declared).into_iter().map(|step| support.insert(step.pair)).collect();
            self.slow.fit = self.slow.fit.take().filter(|_| constraints == self.constraints);
        } else {
            let support = Arc::make_mut(&mut self.support);
            self.parts[old.clone()]
                .iter()
                .flat_map(|part| &part.scored)
                .flat_map(|scored| &scored.slots)
                .for_each(|&(_, slot)| support.remove(slot as usize));
        }
        (self.declared, self.constraints) = (declared, constraints);
        let parts = self.score(text, old.start, blocks);
        self.traits.splice(old.clone(), parts.iter().map(|part| part.traits()));
        self.parts.splice(old, parts);
        self.slow = Slow { fit: self.slow.fit.take(), ..Slow::default() };
        self.rank();
    }

    /// Scores blocks, the first of which is part number `first`, and adds their pairs to the support.
    fn score(&mut self, text: &Rope, first: usize, blocks: Vec<Arc<Block>>) -> Vec<Arc<Part>> {
        let mut resolved: FxHashMap<*const _, Arc<Resolved>> = FxHashMap::default();
        let mut prepared = Vec::new();
        for block in blocks {
            let columns = resolved
                .entry(Arc::as_ptr(&block.columns))
                .or_insert_with(|| Arc::new(Resolved::new(&block.columns, &self.constraints, &self.declared)));
            let is_counted = |tableau: &Tableau| !self.constraints.counter.is_empty() && !tableau.is_comparative;
            let forms = block
                .tableaux
                .iter()
                .map(|tableau| is_counted(tableau).then(|| Forms::new(tableau, &mut self.inventory)))
                .collect_vec();
            prepared.push((block, columns.clone(), forms));
        }
        let scorer =
            Scorer { text, dialect: &self.dialect, constraints: &self.constraints, inventory: &self.inventory };
        let support = Arc::make_mut(&mut self.support);
        support.reserve(prepared.iter().flat_map(|own| &own.0.tableaux).map(|tableau| tableau.rows.len()).sum());
        let mut with_slots = |(mut part, pairs): (Part, Vec<Vec<_>>)| {
            for (scored, pairs) in part.scored.iter_mut().zip(pairs) {
                scored.slots.reserve_exact(pairs.len());
                scored.slots.extend(pairs.into_iter().map(|(row, pair)| (row, support.insert(pair) as u32)));
            }
            Arc::new(part)
        };
        // One batch goes into the support while the next is scored, so that few pairs are held twice.
        let (mut waiting, mut parts, mut scored) =
            (prepared.into_iter().zip(&self.starts[first..]), Vec::new(), Vec::new());
        while waiting.len() > 0 {
            let batch = waiting.by_ref().take(512).collect_vec().into_par_iter().with_min_len(32);
            let score =
                || batch.map(|((block, columns, forms), &start)| scorer.part(start, block, columns, forms)).collect();
            scored = match scored.is_empty() {
                true => score(),
                false => rayon::join(|| parts.extend(scored.into_iter().map(&mut with_slots)), score).1,
            };
        }
        parts.extend(scored.into_iter().map(with_slots));
        parts
    }

    pub(super) fn next_task(&self, effort: Effort) -> Option<Task> {
        let candidates: u32 = self.traits.iter().map(|traits| traits.candidates).sum();
        let is_due = |needed: Effort, instant_up_to: u32| {
            effort >= needed || effort == Effort::Instant && candidates <= instant_up_to
        };
        if self.slow.missing.is_none()
            && Rivals::can_generate(&self.declared, &self.constraints)
            && is_due(Effort::Diagnostics, 200)
        {
            Some(Task::Missing)
        } else if self.slow.harmonic.is_none() && !self.ranking.conflicts.is_empty() && is_due(Effort::Diagnostics, 500)
        {
            Some(Task::Harmonic)
        } else {
            (!self.slow.is_fitted && self.has_variation() && is_due(Effort::Everything, 100)).then_some(Task::Fit)
        }
    }

    pub(super) fn advance(&mut self, effort: Effort, watch: &Watch) -> Result<bool, Stop> {
        match self.next_task(effort) {
            None => return Ok(false),
            Some(Task::Missing) => self.slow.missing = Some(self.missing_candidates(watch)?),
            Some(Task::Harmonic) => self.slow.harmonic = Some(self.weights_for_conflicts()),
            Some(Task::Fit) => {
                self.slow.fit = self.maxent(watch).ok().map(Arc::new);
                watch.check()?;
                self.slow.is_fitted = true;
            }
        }
        Ok(true)
    }

    pub fn has_variation(&self) -> bool {
        self.traits.iter().any(|traits| traits.has_variation)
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
        self.parts_in(Span { start: 0, end: u32::MAX })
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

/// The constraints that the blocks' headers name, each header once. A name repeated in one header is numbered.
fn column_names<'a>(blocks: impl Iterator<Item = &'a Arc<Block>>) -> impl Iterator<Item = (String, Option<String>)> {
    let headers = blocks
        .filter(|block| block.header.is_some())
        .map(|block| &block.columns)
        .unique_by(|columns| Arc::as_ptr(columns));
    headers
        .flat_map(|columns| {
            score::distinct_names(columns)
                .zip(&columns.list)
                .map(|(name, column)| (name, column.full_name.as_ref().map(|full| full.text.to_string())))
        })
        .unique()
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

    fn traits(&self) -> Traits {
        Traits {
            candidates: self.block.tableaux.iter().map(|tableau| tableau.rows.len() as u32).sum(),
            has_declarations: !self.block.declarations.is_empty(),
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
