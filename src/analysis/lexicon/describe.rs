//! Rules in the notation of the paper, and the words behind them.

use itertools::Itertools;

use super::{Lexicon, Mapping, Word};
use crate::morphology::{EDGE, Rule, Side};
use crate::phonology::{Class, Segment};

/// The words that a rule covers: each with its source form and the attested one, as they are typed.
#[derive(Default)]
pub struct Coverage<'a> {
    pub hits: Vec<(Word<'a>, &'a str, &'a str)>,
    pub exceptions: Vec<(Word<'a>, &'a str, &'a str)>,
}

/// Remembers the descriptions of classes, which each take a search.
pub struct Describer<'a> {
    lexicon: &'a Lexicon,
    classes: rustc_hash::FxHashMap<Class, String>,
}

impl Lexicon {
    pub fn describer(&self) -> Describer<'_> {
        Describer { lexicon: self, classes: Default::default() }
    }

    /// Segments that may include the word edge.
    pub fn sequence_text(&self, segments: &[Segment]) -> String {
        let names = segments.iter().map(|&segment| if segment == EDGE { "#" } else { self.inventory.name(segment) });
        if segments.is_empty() { "∅".to_owned() } else { names.collect_vec().join(self.inventory.separator()) }
    }

    /// Such as `us → oris`.
    pub fn change_text(&self, rule: &Rule) -> String {
        let change = rule.folded().change;
        format!("{} → {}", self.sequence_text(&change.from), self.sequence_text(&change.to))
    }

    /// The lexicon's segments in a class.
    pub fn members(&self, class: Class) -> Vec<&str> {
        self.attested
            .iter()
            .filter(|&&segment| self.settings.classes.contains(class, segment))
            .map(|&segment| self.inventory.name(segment))
            .collect()
    }

    pub fn coverage(&self, mapping: &Mapping, rule: &Rule, from: usize, to: usize) -> Coverage<'_> {
        let mut coverage = Coverage::default();
        for word in self.attested_words() {
            for (entry, source) in word.forms(from) {
                let Some(output) = mapping.grammar.apply(rule, source, word.tags(), &self.settings) else { continue };
                for (attested, target) in word.forms(to) {
                    if output == target { &mut coverage.hits } else { &mut coverage.exceptions }.push((
                        word,
                        &entry.value.text,
                        &attested.value.text,
                    ));
                }
            }
        }
        coverage
    }
}

impl Describer<'_> {
    /// A class by its fewest features.
    pub fn class(&mut self, class: Class) -> &str {
        let Lexicon { settings, attested, inventory, .. } = self.lexicon;
        self.classes.entry(class).or_insert_with(|| settings.classes.describe(class, attested, inventory))
    }

    /// Such as `us → oris / [+cons] t __ # (@gender n)`.
    pub fn rule(&mut self, rule: &Rule) -> String {
        let (lexicon, folded) = (self.lexicon, rule.folded());
        let mut outward = |side: &Side, is_left: bool| {
            let segments = if is_left { side.segments.iter().rev().copied().collect() } else { side.segments.clone() };
            let fixed = (!segments.is_empty()).then(|| lexicon.sequence_text(&segments));
            [fixed, (side.class != 0).then(|| self.class(side.class).to_owned()), side.edge.then(|| "#".to_owned())]
                .into_iter()
                .flatten()
                .collect_vec()
        };
        let (left, right) = (outward(&folded.left, true), outward(&folded.right, false));
        let context = left.into_iter().rev().chain(["__".to_owned()]).chain(right).join(" ");
        let tags = lexicon.settings.tags.restrictions(rule.tags).map(|(column, values)| {
            let column = &lexicon.census.tag_columns[column];
            format!(
                " ({} {})",
                lexicon.model.columns[column.column].name.text,
                values.iter().map(|&value| &column.values[value]).join("/")
            )
        });
        format!("{} / {context}{}", lexicon.change_text(rule), tags.format(""))
    }
}
