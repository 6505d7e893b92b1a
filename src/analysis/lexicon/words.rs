//! The rows of a lexicon as segments and tags.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::Lexicon;
use crate::analysis::Diagnostic;
use crate::foundation::{Bits, Set, fingerprint, limits, mix};
use crate::morphology::{Settings, TagLayout, Tags, find_sequence};
use crate::phonology::{Classes, Inventory, Segment};
use crate::syntax::lexicon::{self as model, Entry, Role};
use crate::syntax::{Code, Span, code};

/// A row's forms, cut into segments.
#[derive(Default)]
pub(super) struct Cut {
    segments: Vec<Segment>,
    /// For each form: its entry in the row, and where its segments end.
    forms: Vec<(u32, u32)>,
    /// For each cell that has a form: the cell, where its forms end, and their fingerprint.
    cells: Vec<(u32, u32, u64)>,
    pub used: Set,
    /// The entries that are too long, and those that hold an illegal sequence, with its position in the list.
    pub too_long: Vec<usize>,
    pub illegal: Vec<(usize, usize)>,
}

impl Cut {
    fn new(word: &model::Word, cells: &[usize], illegal: &[Vec<Segment>], inventory: &mut Inventory) -> Self {
        let mut cut = Self::default();
        for (index, entry) in word.entries.iter().enumerate().filter(|(_, entry)| !entry.is_query()) {
            let Ok(cell) = cells.binary_search(&entry.column) else { continue };
            let form = inventory.cut(&entry.value.text);
            if form.len() > limits::FORM_SEGMENTS {
                cut.too_long.push(index);
                continue;
            }
            cut.illegal.extend(
                illegal
                    .iter()
                    .position(|sequence| find_sequence(&form, sequence).is_some())
                    .map(|sequence| (index, sequence)),
            );
            let earlier = cut.cells.pop_if(|last| last.0 == cell as u32).map_or(1, |last| last.2);
            cut.segments.extend(&form);
            cut.forms.push((index as u32, cut.segments.len() as u32));
            cut.cells.push((
                cell as u32,
                cut.forms.len() as u32,
                form.iter().fold(mix(earlier, u64::MAX), |key, &segment| mix(key, segment.into())),
            ));
        }
        cut.used = cut.segments.iter().map(|&segment| segment as usize).collect();
        cut
    }
}

/// An `@` column that rules may refer to, with its values in order.
#[derive(Clone, Hash)]
pub(super) struct TagColumn {
    pub column: usize,
    pub values: Vec<Box<str>>,
}

/// A row of a lexicon.
#[derive(Clone, Copy)]
pub struct Word<'a> {
    pub index: usize,
    pub placed: &'a model::Placed,
    pub tags: Tags,
    pub(super) cut: &'a Cut,
    lexicon: &'a Lexicon,
}

impl<'a> Word<'a> {
    fn position(&self, cell: usize) -> Option<usize> {
        let cells = &self.cut.cells;
        if cells.get(cell).is_some_and(|own| own.0 as usize == cell) {
            Some(cell)
        } else {
            cells.binary_search_by_key(&(cell as u32), |own| own.0).ok()
        }
    }

    pub fn has(&self, cell: usize) -> bool {
        self.position(cell).is_some()
    }

    /// The cells in which it has a form, each with a fingerprint of its forms.
    pub(super) fn cells(&self) -> impl Iterator<Item = (usize, u64)> + use<'a> {
        self.cut.cells.iter().map(|own| (own.0 as usize, own.2))
    }

    pub(super) fn key(&self, cell: usize) -> Option<u64> {
        self.position(cell).map(|at| self.cut.cells[at].2)
    }

    fn form(&self, form: usize) -> (&'a Entry, &'a [Segment]) {
        let Cut { segments, forms, .. } = self.cut;
        let start = form.checked_sub(1).map_or(0, |before| forms[before].1);
        (&self.placed.word.entries[forms[form].0 as usize], &segments[start as usize..forms[form].1 as usize])
    }

    /// The variants in a cell.
    pub fn forms(self, cell: usize) -> impl Iterator<Item = (&'a Entry, &'a [Segment])> + Clone {
        let end = |at: usize| self.cut.cells[at].1 as usize;
        self.position(cell)
            .map_or(0..0, |at| at.checked_sub(1).map_or(0, end)..end(at))
            .map(move |form| self.form(form))
    }

    pub fn all_forms(self) -> impl Iterator<Item = (&'a Entry, &'a [Segment])> {
        (0..self.cut.forms.len()).map(move |form| self.form(form))
    }

    /// A cell as it is typed.
    pub fn text(&self, cell: usize) -> String {
        self.forms(cell).map(|(entry, _)| &entry.value.text).join(" ~ ")
    }

    pub fn span(&self, entry: &Entry) -> Span {
        entry.value.span.shifted(self.placed.start)
    }

    /// Where a cell is written. The variants of a long table are on lines of their own, so there it is the first.
    pub fn cell_span(&self, cell: usize) -> Option<Span> {
        let word = &self.placed.word;
        let spans = word.entries[word.in_column(self.lexicon.cells[cell])].iter().map(|entry| entry.value.span);
        spans
            .reduce(
                |all, next| {
                    if word.line.touches(all.start) && word.line.touches(next.end) { all.to(next) } else { all }
                },
            )
            .map(|span| span.shifted(self.placed.start))
    }

    pub fn line(&self) -> Span {
        self.placed.word.line.shifted(self.placed.start)
    }

    /// The cells to predict: those with a `?` or, for a wug without one, all that it lacks.
    pub fn queries(&self) -> Vec<usize> {
        let asked = self
            .placed
            .word
            .entries
            .iter()
            .filter(|entry| entry.is_query())
            .filter_map(|entry| self.lexicon.cells.binary_search(&entry.column).ok())
            .collect_vec();
        if asked.is_empty() && self.placed.is_wug {
            (0..self.lexicon.cells.len()).filter(|&cell| !self.has(cell)).collect()
        } else {
            asked
        }
    }

    /// The cell that it is derived from.
    pub fn source(&self) -> Option<usize> {
        self.lexicon.sources[self.index]
    }

    /// The values of all its `@` columns, which indexed constraints can name.
    pub fn labels(self) -> impl Iterator<Item = &'a str> {
        let entries = self
            .placed
            .word
            .entries
            .iter()
            .filter(|entry| matches!(self.lexicon.model.columns[entry.column].role, Role::Tag | Role::Index));
        entries
            .flat_map(|entry| entry.value.text.split([' ', ',']))
            .map(|label| label.trim_start_matches('@'))
            .filter(|label| !label.is_empty())
    }
}

impl Lexicon {
    pub fn word(&self, index: usize) -> Word<'_> {
        Word { index, placed: &self.model.words[index], tags: self.tags[index], cut: &self.cut[index], lexicon: self }
    }

    pub fn words(&self) -> impl Iterator<Item = Word<'_>> + Clone {
        (0..self.cut.len()).map(|index| self.word(index))
    }

    /// The words that are learnt from.
    pub fn attested_words(&self) -> impl Iterator<Item = Word<'_>> + Clone {
        self.words().filter(|word| !word.placed.is_wug)
    }

    /// The tags of a wug with these values, each either bare or as `column=value`.
    pub fn wug_tags(&self, given: &[String]) -> Result<Tags, String> {
        let mut values = vec![None; self.tag_columns.len()];
        for tag in given {
            let tag = crate::phonology::composed(tag.trim_start_matches('@'));
            let (name, value) = tag.split_once('=').map_or((None, &*tag), |(name, value)| (Some(name), value));
            let is_named = |own: &TagColumn| {
                name.is_none_or(|name| self.model.columns[own.column].name.text[1..].eq_ignore_ascii_case(name))
            };
            let mut owners = self
                .tag_columns
                .iter()
                .enumerate()
                .filter(|(_, own)| is_named(own))
                .filter_map(|(at, own)| Some((at, own.values.iter().position(|known| **known == *value)?)));
            match (owners.next(), owners.next()) {
                (Some((at, value)), None) => values[at] = Some(value),
                (Some(_), Some(_)) => {
                    return Err(format!(
                        "Several columns have the tag {}. Name one, as in `gender={value}`.",
                        code(value)
                    ));
                }
                _ => return Err(format!("No word has the tag {}.", code(&tag))),
            }
        }
        Ok(self.settings.tags.tags(values, true))
    }

    /// Cuts the rows that are new, and brings the settings and fingerprints up to date.
    pub(super) fn take_words(&mut self, model: Arc<model::Lexicon>) {
        let known: FxHashMap<u64, &Arc<Cut>> =
            self.model.words.iter().map(|placed| placed.word.fingerprint).zip(&self.cut).collect();
        let mut fresh =
            |word: &model::Word| Arc::new(Cut::new(word, &self.cells, &self.declared.illegal, &mut self.inventory));
        self.cut = model
            .words
            .iter()
            .map(|placed| known.get(&placed.word.fingerprint).map_or_else(|| fresh(&placed.word), |&cut| cut.clone()))
            .collect();
        self.model = model.clone();
        let attested = || model.words.iter().zip(&self.cut).filter(|(placed, _)| !placed.is_wug);

        let mut used = Bits::default();
        attested().for_each(|(_, cut)| used.add_all(&cut.used));
        self.attested = used
            .iter()
            .map(|segment| segment as Segment)
            .sorted_by_key(|&segment| self.inventory.name(segment))
            .collect();
        let mut refuse = |message: String| {
            self.diagnostics.push(Diagnostic::new(Code::Limit, model.header.unwrap_or_default(), message))
        };
        let classes = Classes::new(&self.inventory, &self.attested).unwrap_or_else(|_| {
            refuse(format!(
                "A feature table can have at most {} features. A scale counts once for each step.",
                Classes::BITS / 2
            ));
            Classes::default()
        });
        let values = |column: usize| attested().map(move |(placed, _)| placed.word.value(column));
        let column = |column: usize| TagColumn {
            column,
            values: values(column).flatten().unique().sorted_unstable().map(Box::from).collect(),
        };
        self.tag_columns = model.columns_with(Role::Tag).map(column).collect();
        let layout = TagLayout::new(
            self.tag_columns.iter().map(|own| (own.values.len(), values(own.column).any(|value| value.is_none()))),
        )
        .unwrap_or_else(|_| {
            refuse(
                "There are too many `@` columns. At least 8 always fit, and 18 with up to six values each.".to_owned(),
            );
            TagLayout::default()
        });
        let tags = |placed: &model::Placed| {
            let number = |own: &TagColumn| {
                placed
                    .word
                    .value(own.column)
                    .filter(|&value| !placed.is_wug || value != "?")
                    .map(|value| own.values.binary_search_by(|known| (**known).cmp(value)).unwrap_or(usize::MAX))
            };
            layout.tags(self.tag_columns.iter().map(number), placed.is_wug)
        };
        self.tags = model.words.iter().map(tags).collect();

        let key = fingerprint((classes.bounds_key(), &layout, &self.tag_columns, self.declared.meaning));
        if key != self.settings_key {
            (self.settings_key, self.mappings) = (key, Default::default());
        }
        self.settings = Arc::new(Settings { classes, tags: layout, ..(*self.settings).clone() });
        let mut keys = vec![key; self.cells.len()];
        for word in self.attested_words() {
            let row = word.tags.mixed_into(word.index as u64);
            word.cells().for_each(|(cell, forms)| keys[cell] = keys[cell].wrapping_add(mix(row, forms)));
        }
        self.cell_keys = keys;
    }
}
