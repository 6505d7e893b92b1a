//! The analysis of a lexicon.
//!
//! Every result is kept with a fingerprint of what it was computed from. An edit reads and cuts only its own rows,
//! and the slow work then redoes whatever no longer matches. Until it has, the earlier result stands in, so that
//! hints do not flicker.

pub mod describe;
mod diagnostics;
mod mappings;
pub mod phonotactics;
mod words;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use itertools::Itertools;
use rustc_hash::FxHashMap;

pub use self::mappings::{Exception, Mapping};
use self::phonotactics::Phonotactics;
pub use self::words::Word;
use self::words::{Cut, TagColumn};
use super::constraints::Constraints;
use super::declared::Declared;
use super::imports::Imports;
use super::rivals::Rivals;
use super::{Diagnostic, Effort, Source};
use crate::foundation::{Stop, Watch, fingerprint};
use crate::morphology::base::{Measures, Selection};
use crate::morphology::{Level, Settings, Tags};
use crate::phonology::{Inventory, Segment};
use crate::syntax::lexicon::{self as model, Role};
use crate::syntax::{Format, paradigms};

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
    cut: Vec<Arc<Cut>>,
    tags: Vec<Tags>,
    tag_columns: Vec<TagColumn>,
    /// Fingerprints of the settings, and of each cell's forms with their tags.
    settings_key: u64,
    cell_keys: Vec<u64>,
    /// The base that a line names, or that the format fixes.
    given_base: Option<usize>,
    /// The cell that each word is derived from, and the mappings that this takes.
    sources: Vec<Option<usize>>,
    needed: Vec<(usize, usize)>,
    mappings: BTreeMap<(usize, usize), Result<Arc<Mapping>, u64>>,
    selection: Option<(u64, Result<Arc<Selection>, Stop>)>,
    /// The measures of each mapping by its fingerprint. Shared, so that cancelled work is not lost.
    measures: Arc<Mutex<FxHashMap<u64, Option<Measures>>>>,
    phonotactics: Option<(u64, Result<Arc<Phonotactics>, Stop>)>,
    rivals: Option<Arc<Rivals>>,
    /// Counts the edits, since what the phonotactic learner reports has positions.
    version: u64,
    diagnostics: Vec<Diagnostic>,
}

#[derive(Clone, Copy)]
pub(super) enum Task {
    Phonotactics,
    Mappings,
    Selection,
}

impl Lexicon {
    pub(super) fn new(source: &Source, text: &str) -> Self {
        let mut lexicon = Self::blank(
            source,
            Arc::new(Declared::new(source, Vec::new(), is_spaced(source, text), &Imports::default())),
        );
        lexicon.edit(source, text);
        lexicon
    }

    fn blank(source: &Source, declared: Arc<Declared>) -> Self {
        let (confidence, impugnment) = (Level::new(declared.confidence), declared.impugnment);
        let impugnment =
            impugnment.map(|level| if level == confidence.level() { confidence.clone() } else { Level::new(level) });
        let illegal =
            if source.options.no_repairs { Vec::new() } else { declared.illegal.iter().unique().cloned().collect() };
        Self {
            model: Arc::default(),
            constraints: Arc::new(Constraints::new(source, &declared, std::iter::empty())),
            inventory: declared.inventory.clone(),
            declared,
            cells: Vec::new(),
            settings: Arc::new(Settings { confidence, impugnment, illegal, ..Settings::default() }),
            attested: Vec::new(),
            cut: Vec::new(),
            tags: Vec::new(),
            tag_columns: Vec::new(),
            settings_key: 0,
            cell_keys: Vec::new(),
            given_base: None,
            sources: Vec::new(),
            needed: Vec::new(),
            mappings: BTreeMap::new(),
            selection: None,
            measures: Arc::default(),
            phonotactics: None,
            rivals: None,
            version: 0,
            diagnostics: Vec::new(),
        }
    }

    pub(super) fn edit(&mut self, source: &Source, text: &str) {
        let model = Arc::new(model::Lexicon::read(source.format, text, Some(&self.model)));
        if model.declarations != self.model.declarations || source.format == Format::Paralex {
            let own = model.declarations.iter().map(|line| (0, line.clone())).collect();
            let declared = Arc::new(Declared::new(source, own, is_spaced(source, text), &self.declared.imports));
            if declared.meaning != self.declared.meaning {
                // The old base is the best guess until it has been selected again.
                let selection = self.selection.take().map(|(_, selection)| (0, selection));
                *self =
                    Self { selection, cells: std::mem::take(&mut self.cells), ..Self::blank(source, declared.clone()) };
            }
            self.declared = declared;
        }
        let cells = model.columns_with(Role::Cell).collect_vec();
        if cells != self.cells {
            (self.cells, self.cut, self.selection, self.mappings) = (cells, Vec::new(), None, BTreeMap::new());
        }
        self.version += 1;
        self.diagnostics = self.constraints.diagnostics(&self.declared);
        self.take_words(model);
        self.given_base = match &self.declared.base {
            Some((name, place)) => self
                .find_cell(name)
                .map_err(|message| {
                    self.diagnostics.push(Diagnostic::new(crate::syntax::Code::Syntax, place.here, message))
                })
                .ok(),
            None => (source.format == Format::Mingen).then_some(0).filter(|_| !self.cells.is_empty()),
        };
        self.choose_sources();
    }

    pub(super) fn next_task(&self, effort: Effort) -> Option<Task> {
        let words = self.model.words.len();
        let is_due = |needed: Effort, is_small: bool| effort >= needed || effort == Effort::Instant && is_small;
        let is_selected =
            self.cells.len() < 2 || self.selection.as_ref().is_some_and(|(key, _)| *key == self.selection_key());
        let is_learnt = self.phonotactics.as_ref().is_some_and(|(version, _)| *version == self.version);
        if !is_learnt
            && Rivals::can_generate(&self.declared, &self.constraints)
            && is_due(Effort::Ranking, words * self.cells.len() <= 150)
        {
            Some(Task::Phonotactics)
        } else if !is_selected
            && (effort == Effort::Diagnostics && self.needs_selection()
                || is_due(Effort::Everything, words * self.cells.len().pow(2) <= 2_000)
                    && self.outdated().next().is_none())
        {
            Some(Task::Selection)
        } else {
            // Learning a mapping anew costs several times as much as updating it.
            let cost: usize = self.outdated().map(|cells| if self.mappings.contains_key(&cells) { 1 } else { 4 }).sum();
            (cost > 0 && is_due(Effort::Diagnostics, cost * words <= 10_000)).then_some(Task::Mappings)
        }
    }

    pub(super) fn advance(&mut self, effort: Effort, watch: &Watch) -> Result<bool, Stop> {
        match self.next_task(effort) {
            None => return Ok(false),
            Some(Task::Phonotactics) => {
                let learnt = self.learn_phonotactics(watch).map(Arc::new);
                watch.check()?;
                self.phonotactics = Some((self.version, learnt));
            }
            Some(Task::Mappings) => self.learn_mappings(watch)?,
            Some(Task::Selection) => self.select_base(watch)?,
        }
        Ok(true)
    }

    /// Runs base selection on the whole lexicon, unless it is up to date. It fails only if it is cancelled.
    pub fn select_base(&mut self, watch: &Watch) -> Result<(), Stop> {
        let selection = self.select(None, watch).map(Arc::new);
        watch.check()?;
        self.selection = Some((self.selection_key(), selection));
        self.choose_sources();
        Ok(())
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
        fingerprint((self.settings_key, &self.cell_keys))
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

fn is_spaced(source: &Source, text: &str) -> bool {
    source.format == Format::Paralex && paradigms::is_phonemic(text)
}
