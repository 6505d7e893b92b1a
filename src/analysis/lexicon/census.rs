//! What the words come to together: their segments and tags, the learner's settings, and a fingerprint of each cell.

use std::sync::Arc;

use itertools::Itertools;

use super::{Lexicon, Word};
use crate::foundation::{Bits, fingerprint, mix};
use crate::morphology::{Level, Settings, TagLayout, Tags};
use crate::phonology::{Classes, Segment};
use crate::syntax::code;
use crate::syntax::model::lexicon::Role;

#[derive(Default)]
pub(super) struct Census {
    /// The version of the lexicon that was counted.
    version: u64,
    pub tag_columns: Vec<TagColumn>,
    tags: Vec<Tags>,
    /// Fingerprints of the settings, and of each cell's forms with their tags.
    pub settings_key: u64,
    pub cell_keys: Vec<u64>,
    /// The limits that the features or the tags are past.
    pub refusals: Vec<String>,
}

/// An `@` column that rules may refer to, with its values in order.
#[derive(Hash)]
pub(super) struct TagColumn {
    pub column: usize,
    pub values: Vec<Box<str>>,
}

impl Word<'_> {
    pub fn tags(&self) -> Tags {
        let Lexicon { census, settings, .. } = self.lexicon;
        if self.lexicon.is_counted() {
            census.tags[self.index]
        } else {
            self.tags_in(&census.tag_columns, &settings.tags)
        }
    }

    fn tags_in(&self, columns: &[TagColumn], layout: &TagLayout) -> Tags {
        let number = |own: &TagColumn| {
            let value = self.row.value(own.column).filter(|&value| !self.is_wug || value != "?")?;
            Some(own.values.binary_search_by(|known| (**known).cmp(value)).unwrap_or(usize::MAX))
        };
        layout.tags(columns.iter().map(number), self.is_wug)
    }
}

impl Lexicon {
    pub(super) fn is_counted(&self) -> bool {
        self.census.version == self.version
    }

    pub(super) fn take_census(&mut self) {
        let with_twins = self.words().filter(|word| word.segmented.used.meets(self.inventory.twins()));
        let mut inventory = self.inventory.clone();
        inventory.respell(with_twins.flat_map(Word::all_forms).map(|form| &*form.0.value.text));
        self.inventory = inventory;

        let mut used = Bits::default();
        self.attested_words().for_each(|word| used.add_all(&word.segmented.used));
        let attested = used.iter().map(|segment| segment as Segment);
        self.attested = attested.sorted_by_key(|&segment| self.inventory.name(segment)).collect();

        let mut refusals = Vec::new();
        let classes = Classes::new(&self.inventory, &self.attested).unwrap_or_else(|_| {
            let most = Classes::BITS / 2;
            refusals
                .push(format!("A feature table can have at most {most} features. A scale counts once for each step."));
            Classes::default()
        });
        let (tag_columns, layout) = self.tag_layout();
        let layout = layout.unwrap_or_else(|| {
            refusals.push(
                "There are too many `@` columns. At least 8 always fit, and 18 with up to six values each.".to_owned(),
            );
            TagLayout::default()
        });
        let tags = self.words().map(|word| word.tags_in(&tag_columns, &layout)).collect_vec();
        let settings = self.settings_with(classes, layout);
        let levels = [Some(&settings.confidence), settings.impugnment.as_ref()]
            .map(|level| level.map(|level| level.level().to_bits()));
        // Spelling breaks ties between outputs.
        let spellings = self.inventory.twins().iter().map(|twin| self.inventory.name(twin as Segment)).collect_vec();
        let settings_key = fingerprint((
            settings.classes.bounds_key(),
            &settings.tags,
            &tag_columns,
            levels,
            &settings.illegal,
            spellings,
        ));
        let mut cell_keys = vec![settings_key; self.cells.len()];
        for word in self.attested_words() {
            let row = tags[word.index].mixed_into(word.index as u64);
            word.cells().for_each(|(cell, forms)| cell_keys[cell] = cell_keys[cell].wrapping_add(mix(row, forms)));
        }

        if settings_key != self.census.settings_key {
            self.mappings.clear();
        }
        self.settings = Arc::new(settings);
        self.census = Arc::new(Census { version: self.version, tag_columns, tags, settings_key, cell_keys, refusals });
        self.list_needed_mappings();
    }

    /// The layout is `None` if the columns do not fit.
    fn tag_layout(&self) -> (Vec<TagColumn>, Option<TagLayout>) {
        let column = |column: usize| {
            let values = self.attested_words().map(|word| word.row.value(column)).unique().collect_vec();
            let sorted = values.iter().flatten().sorted_unstable().map(|&value| Box::from(value)).collect_vec();
            let shape = (sorted.len(), values.contains(&None));
            (TagColumn { column, values: sorted }, shape)
        };
        let (columns, shapes): (Vec<_>, Vec<_>) = self.model.columns_with(Role::Tag).map(column).unzip();
        (columns, TagLayout::new(shapes).ok())
    }

    fn settings_with(&self, classes: Classes, tags: TagLayout) -> Settings {
        // A level remembers its quantiles, so one that is in use is kept.
        let level = |wanted: f64, own: Option<&Level>| {
            own.filter(|own| own.level() == wanted).cloned().unwrap_or_else(|| Level::new(wanted))
        };
        let confidence = level(self.declared.confidence, Some(&self.settings.confidence));
        let impugnment = self.declared.impugnment.map(|wanted| {
            level(
                wanted,
                if wanted == confidence.level() { Some(&confidence) } else { self.settings.impugnment.as_ref() },
            )
        });
        let illegal = self.declared.illegal.iter().filter(|_| self.learns_repairs).unique().cloned().collect();
        Settings { classes, tags, confidence, impugnment, illegal }
    }

    /// The tags of a wug with these values, each either bare or as `column=value`.
    pub fn wug_tags(&self, given: &[String]) -> Result<Tags, String> {
        let mut values = vec![None; self.census.tag_columns.len()];
        for tag in given {
            let tag = crate::phonology::composed(tag.trim_start_matches('@'));
            let (name, value) = tag.split_once('=').map_or((None, &*tag), |(name, value)| (Some(name), value));
            let is_named = |own: &TagColumn| {
                name.is_none_or(|name| self.model.columns[own.column].name.text[1..].eq_ignore_ascii_case(name))
            };
            let mut owners = self
                .census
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
}
