//! The analysis of a lexicon.
//!
//! An edit reads and segments only its own rows. Whatever takes a pass over all the words is slow work, and is kept with a
//! fingerprint of what it was computed from. Until it has been redone, the earlier result stands in, so that hints do
//! not flicker.

mod census;
pub mod describe;
mod diagnostics;
mod findings;
mod mappings;
pub mod phonotactics;
mod rows;
mod words;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use ropey::Rope;
use rustc_hash::FxHashMap;

use self::census::Census;
pub use self::findings::Exception;
use self::findings::Findings;
pub use self::mappings::Mapping;
use self::phonotactics::Phonotactics;
use self::rows::{Rows, Segmenter};
pub use self::words::Word;
use super::constraints::Constraints;
use super::declared::Declared;
use super::imports::Imports;
use super::rivals::Rivals;
use super::{Diagnostic, Edit, Effort, Source};
use crate::foundation::{CancellationToken, Stop, fingerprint};
use crate::morphology::Settings;
use crate::morphology::base::{Measures, Selection};
use crate::phonology::{Inventory, Segment};
use crate::syntax::foreign::paradigms;
use crate::syntax::model::lexicon as model;
use crate::syntax::model::lexicon::Role;
use crate::syntax::reading::excerpt::Reread;
use crate::syntax::{Code, Format};

#[derive(Clone)]
pub struct Lexicon {
    pub model: Arc<model::Lexicon>,
    pub declared: Arc<Declared>,
    pub constraints: Arc<Constraints>,
    pub inventory: Inventory,
    /// The column of each paradigm cell.
    pub cells: Vec<usize>,
    pub settings: Arc<Settings>,
    /// The segments of the words that are learnt from.
    pub attested: Vec<Segment>,
    rows: Rows,
    census: Arc<Census>,
    learns_repairs: bool,
    /// The base that a line names, or that the format fixes.
    given_base: Option<usize>,
    /// The cells to derive a word from, the best first, and the mappings that this takes.
    sources: Vec<usize>,
    needed: Vec<(usize, usize)>,
    mappings: BTreeMap<(usize, usize), Result<Arc<Mapping>, u64>>,
    findings: Arc<Findings>,
    selection: Option<(u64, Result<Arc<Selection>, Stop>)>,
    /// The measures of each mapping by its fingerprint. Shared, so that cancelled work is not lost.
    measures: Arc<Mutex<FxHashMap<u64, Option<Measures>>>>,
    phonotactics: Option<(u64, Result<Arc<Phonotactics>, Stop>)>,
    rivals: Option<Arc<Rivals>>,
    /// Counts the edits.
    version: u64,
    diagnostics: Vec<Diagnostic>,
    /// See [`Source::cancellation`].
    cancellation: CancellationToken,
}

#[derive(Clone, Copy)]
pub(super) enum LexiconTask {
    Phonotactics,
    /// The mappings that are out of date, and the findings.
    Rules,
    Selection,
}

/// The most words to relearn, and the most forms to count, between two keystrokes.
const INSTANT_WORDS: usize = 9_000;
const INSTANT_FORMS: usize = 30_000;

impl Lexicon {
    pub(super) fn new(source: &Source, text: &str) -> Self {
        let (lexicon, words) = model::Lexicon::read(source.format, text);
        let declared =
            Declared::new(source, lexicon.declarations.clone(), lexicon.is_spaced, &Imports::default(), None);
        let mut new = Self::blank(source, Arc::new(declared), Arc::new(lexicon));
        new.take_words(source, 0..0, words, Edit::default());
        new
    }

    fn blank(source: &Source, declared: Arc<Declared>, model: Arc<model::Lexicon>) -> Self {
        Self {
            cells: model.columns_with(Role::Cell).collect(),
            model,
            constraints: Arc::new(Constraints::new(source, &declared, std::iter::empty())),
            inventory: declared.inventory.clone(),
            declared,
            settings: Arc::default(),
            attested: Vec::new(),
            rows: Rows::default(),
            census: Arc::default(),
            learns_repairs: !source.options.no_repairs,
            given_base: None,
            sources: Vec::new(),
            needed: Vec::new(),
            mappings: BTreeMap::new(),
            findings: Arc::default(),
            selection: None,
            measures: Arc::default(),
            phonotactics: None,
            rivals: None,
            version: 0,
            diagnostics: Vec::new(),
            cancellation: source.cancellation.clone(),
        }
    }

    pub(super) fn edit(&mut self, source: &Source, text: &Rope, edit: Edit) {
        let Reread { lexicon: model, old, words } =
            self.model.reread(source.format, text, edit, &self.rows.starts, |index| self.rows.placed(index));
        let mut declared = self.declared.clone();
        if (&model.declarations, model.is_spaced) != (&self.model.declarations, self.model.is_spaced) {
            let (own, known) = (model.declarations.clone(), Some(&self.inventory));
            declared = Arc::new(Declared::new(source, own, model.is_spaced, &declared.imports, known));
        }
        let has_same_columns =
            model.columns.iter().map(|own| own.role).eq(self.model.columns.iter().map(|own| own.role));
        if !has_same_columns
            || declared.illegal != self.declared.illegal
            || !declared.inventory.has_same_segmentation(&self.inventory)
        {
            let words = self.rows.replaced(old, words, edit);
            // The old base is the best guess until it has been selected again.
            let selection =
                self.selection.take().filter(|_| model.columns_with(Role::Cell).eq(self.cells.iter().copied()));
            *self = Self {
                selection: selection.map(|(_, stale)| (0, stale)),
                ..Self::blank(source, declared, Arc::new(model))
            };
            return self.take_words(source, 0..0, words, edit);
        }
        if !Arc::ptr_eq(&declared, &self.declared) {
            self.inventory = declared.inventory.clone();
        }
        if declared.meaning != self.declared.meaning {
            self.constraints = Arc::new(Constraints::new(source, &declared, std::iter::empty()));
            (self.phonotactics, self.rivals) = (None, None);
        }
        (self.model, self.declared) = (Arc::new(model), declared);
        self.take_words(source, old, words, edit);
    }

    fn take_words(&mut self, source: &Source, old: std::ops::Range<usize>, words: Vec<model::Placed>, edit: Edit) {
        let mut segmenter =
            Segmenter { cells: &self.cells, illegal: &self.declared.illegal, inventory: &mut self.inventory };
        self.rows.replace(old, words, edit, &mut segmenter);
        self.version += 1;
        self.diagnostics = self.constraints.diagnostics(&self.declared);
        self.given_base = match &self.declared.base {
            Some((name, place)) => self
                .find_cell(name)
                .map_err(|message| self.diagnostics.push(Diagnostic::new(Code::Syntax, place.here, message)))
                .ok(),
            None => (source.format == Format::Mingen).then_some(0).filter(|_| !self.cells.is_empty()),
        };
        self.rank_sources();
        // A new lexicon has no earlier census to stand in.
        if self.version == 1 || self.rows.len() * self.cells.len() <= INSTANT_FORMS {
            self.take_census();
        }
    }

    pub(super) fn next_task(&self, effort: Effort) -> Option<LexiconTask> {
        let words = self.rows.len();
        let is_due = |needed: Effort, is_small: bool| effort >= needed || effort == Effort::Instant && is_small;
        let is_learnt = self.phonotactics.as_ref().is_some_and(|(version, _)| *version == self.version);
        if !is_learnt
            && Rivals::can_generate(&self.declared, &self.constraints)
            && is_due(Effort::Ranking, words * self.cells.len() <= 150)
        {
            return Some(LexiconTask::Phonotactics);
        }
        if !self.is_counted() {
            return (effort >= Effort::Diagnostics).then_some(LexiconTask::Rules);
        }
        let is_selected =
            self.cells.len() < 2 || self.selection.as_ref().is_some_and(|(key, _)| *key == self.selection_key());
        if !is_selected && effort == Effort::Diagnostics && self.needs_selection() {
            Some(LexiconTask::Selection)
        } else if !self.is_surveyed() {
            // Learning a mapping anew costs several times as much as updating it.
            let cost: usize = self.outdated().map(|cells| if self.mappings.contains_key(&cells) { 1 } else { 4 }).sum();
            is_due(Effort::Diagnostics, cost.max(1) * words <= INSTANT_WORDS).then_some(LexiconTask::Rules)
        } else {
            let is_small = words * self.cells.len().pow(2) <= 2_000;
            (!is_selected && is_due(Effort::Everything, is_small)).then_some(LexiconTask::Selection)
        }
    }

    pub(super) fn advance(&mut self, effort: Effort, cancellation: &CancellationToken) -> Result<bool, Stop> {
        let Some(task) = self.next_task(effort) else { return Ok(false) };
        if !self.is_counted() {
            self.take_census();
        }
        match task {
            LexiconTask::Phonotactics => {
                let learnt = self.learn_phonotactics(cancellation).map(Arc::new);
                cancellation.check()?;
                self.phonotactics = Some((self.version, learnt));
            }
            LexiconTask::Rules => {
                self.learn_mappings(cancellation)?;
                self.findings = Arc::new(self.survey());
            }
            LexiconTask::Selection => self.select_base(cancellation)?,
        }
        Ok(true)
    }

    /// Runs base selection on the whole lexicon, unless it is up to date. It fails only if it is cancelled.
    pub fn select_base(&mut self, cancellation: &CancellationToken) -> Result<(), Stop> {
        let selection = self.select(None, cancellation).map(Arc::new);
        cancellation.check()?;
        self.selection = Some((self.selection_key(), selection));
        self.rank_sources();
        self.list_needed_mappings();
        Ok(())
    }

    fn rank_sources(&mut self) {
        let ranked = self.selection().into_iter().flat_map(|selection| &selection.cells).map(|ranked| ranked.cell);
        self.sources = self.base().into_iter().chain(ranked).collect();
    }

    /// Whether it takes base selection to know what some word is derived from.
    pub fn needs_selection(&self) -> bool {
        self.given_base.is_none_or(|base| self.words().any(|word| !word.has(base) && word.cells().next().is_some()))
    }

    /// The mappings through which the words are derived.
    pub fn needed(&self) -> &[(usize, usize)] {
        &self.needed
    }

    fn selection_key(&self) -> u64 {
        fingerprint((self.census.settings_key, &self.census.cell_keys))
    }

    pub fn selection(&self) -> Option<&Selection> {
        self.selection.as_ref()?.1.as_deref().ok()
    }

    /// `None` until base selection has first run, unless the base is given.
    pub fn base(&self) -> Option<usize> {
        self.given_base.or_else(|| Some(self.selection()?.cells.first()?.cell))
    }

    pub fn is_base_given(&self) -> bool {
        self.given_base.is_some()
    }

    pub fn phonotactics(&self) -> Option<&Phonotactics> {
        self.phonotactics.as_ref()?.1.as_deref().ok()
    }

    pub fn cell_name(&self, cell: usize) -> &str {
        &self.model.columns[self.cells[cell]].name.text
    }

    /// A cell by its name or, failing that, without regard to case and the order of its tags.
    pub fn find_cell(&self, name: &str) -> Result<usize, String> {
        let names = || (0..self.cells.len()).map(|cell| self.cell_name(cell));
        let name = crate::phonology::composed(name);
        let found = names()
            .position(|own| own == name)
            .or_else(|| names().position(|own| paradigms::cell_key(own) == paradigms::cell_key(&name)));
        found.ok_or_else(|| {
            format!(
                "No cell is named {}. The cells are {}.",
                crate::syntax::code(&name),
                super::listed(names().map(crate::syntax::code), "and", 60)
            )
        })
    }
}
