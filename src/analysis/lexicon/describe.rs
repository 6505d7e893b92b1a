//! Writes rules in the notation of Albright's paper, such as `us → oris / [+cons] t __ # (@gender n)`.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::census::Census;
use super::model::Lexicon;
use super::results::LexiconResults;
use crate::morphology::{Rule, RuleSide, Tags};
use crate::phonology::{Class, Segment};

/// It remembers how it has described each natural class, since finding the fewest features for one takes a search.
pub struct Describer<'a> {
    lexicon: &'a Lexicon,
    census: &'a Census,
    classes: FxHashMap<Class, String>,
}

impl LexiconResults {
    pub fn describer(&self) -> Describer<'_> {
        Describer { lexicon: &self.lexicon, census: self.census(), classes: FxHashMap::default() }
    }

    /// The lexicon's segments in a natural class.
    pub fn members(&self, class: Class) -> Vec<&str> {
        let classes = &self.census().settings.classes;
        let members = self.attested_segments().iter().filter(|&&segment| classes.contains(class, segment));
        members.map(|&segment| self.lexicon.inventory.name(segment)).collect()
    }
}

impl Describer<'_> {
    /// A class by its fewest features.
    pub fn class(&mut self, class: Class) -> &str {
        let Census { settings, attested_segments, .. } = self.census;
        let describe = || settings.classes.describe(class, attested_segments, &self.lexicon.inventory);
        self.classes.entry(class).or_insert_with(describe)
    }

    pub fn rule(&mut self, rule: &Rule) -> String {
        let Rule { left, right, .. } = rule.folded();
        // A side is stored from the change outward, so the left one is read backward.
        let left_segments = left.segments.iter().rev().copied().collect_vec();
        let mut context = self.outward(&left, &left_segments);
        context.reverse();
        context.push("__".to_owned());
        context.extend(self.outward(&right, &right.segments));
        format!("{} / {}{}", self.lexicon.change_text(rule), context.join(" "), self.tags(rule.tags))
    }

    /// The parts of one side of a context, from the change outward: its fixed segments, its class, and the word edge.
    fn outward(&mut self, side: &RuleSide, in_reading_order: &[Segment]) -> Vec<String> {
        let mut parts = Vec::new();
        if !in_reading_order.is_empty() {
            parts.push(self.lexicon.sequence_text(in_reading_order));
        }
        // The class with no features at all holds every segment.
        if side.class != 0 {
            parts.push(self.class(side.class).to_owned());
        }
        if side.edge {
            parts.push("#".to_owned());
        }
        parts
    }

    /// Such as ` (@gender m/n)`, or nothing if the rule is for all words.
    fn tags(&self, tags: Tags) -> String {
        let mut text = String::new();
        for restriction in self.census.settings.tags.restrictions(tags) {
            let column = &self.census.tag_columns[restriction.column];
            let values = restriction.values.iter().map(|&value| &column.values[value]).join("/");
            text += &format!(" ({} {values})", self.lexicon.head.columns[column.column].name.text);
        }
        text
    }
}
