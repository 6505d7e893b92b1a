//! GEN: the edits that may be made to an input.

use std::sync::Mutex;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::correspondence::{Contexts, SegmentEdit};
use super::definition::{Counter, Edits};
use super::machine::{Machine, Move};
use crate::foundation::{Entry, Set};
use crate::phonology::{Form, Inventory, Segment};

/// The infinite set of candidates for any input, under some defined constraints. [`eval`](super::eval) searches it.
pub struct Generator {
    pub(super) counter: Counter,
    pub(super) moves: Vec<Move>,
    pub(super) insertions: Vec<Choice>,
    fates: FxHashMap<Segment, Fate>,
    /// One for each thread that has searched, kept because building states is most of the work.
    pub(super) machines: Mutex<Vec<Machine>>,
}

/// A move, with a segment that makes it and, in case that one would only respell the winner, another.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub id: u32,
    pub output: Option<Segment>,
    pub spare: Option<Segment>,
}

/// What may become of an input segment.
struct Fate {
    signature: Set,
    choices: Vec<Choice>,
    /// The rules that penalise its deletion in some context of the input.
    reading_input: Set,
    /// The choices where one of those applies, so that the deletion needs no other rule to allow it.
    choices_if_paid: Vec<Choice>,
}

/// What may become of a segment at its place in an input.
pub(super) struct SegmentOptions<'a> {
    pub choices: &'a [Choice],
    /// The rules that its deletion violates there, besides those of the move.
    pub on_deletion: Set,
}

impl Generator {
    /// `segments` are the file's, which may be inserted. `others` may also occur in inputs.
    pub fn new(counter: Counter, inventory: &mut Inventory, segments: &[Segment], others: &[Segment]) -> Self {
        let segments = segments.iter().copied().sorted_by_key(|&segment| inventory.name(segment)).collect_vec();
        let mut generator = Self {
            counter,
            moves: Vec::new(),
            insertions: Vec::new(),
            fates: FxHashMap::default(),
            machines: Mutex::default(),
        };
        let mut insertions = Vec::new();
        for &segment in &segments {
            generator.offer(&mut insertions, SegmentEdit::Insert(segment), inventory);
        }
        generator.insertions = insertions;
        for &segment in segments.iter().chain(others).unique() {
            let fate = generator.fate(segment, &segments, inventory);
            generator.fates.insert(segment, fate);
        }
        generator
    }

    fn fate(&mut self, from: Segment, segments: &[Segment], inventory: &mut Inventory) -> Fate {
        let mut choices = Vec::new();
        self.add(&mut choices, Set::default(), Some(from), true, inventory);
        let deletion = self.counter.penalising(SegmentEdit::Delete(from), inventory);
        let (reading_input, others): (Vec<usize>, Vec<usize>) =
            deletion.iter().partition(|&rule| self.counter.rules[rule].has_context());
        let mut choices_if_paid = choices.clone();
        self.add(&mut choices_if_paid, others.iter().copied().collect(), None, true, inventory);
        if !others.is_empty() {
            self.add(&mut choices, others.into_iter().collect(), None, false, inventory);
        }
        for to in self.targets(from, segments, inventory) {
            self.offer(&mut choices, SegmentEdit::Change(from, to), inventory);
            self.offer(&mut choices_if_paid, SegmentEdit::Change(from, to), inventory);
        }
        let signature = self.counter.automaton.signature(from, inventory);
        Fate { signature, choices, reading_input: reading_input.into_iter().collect(), choices_if_paid }
    }

    /// What a segment may change to. The nearest comes first, to stand for those that no constraint tells from it.
    fn targets(&self, from: Segment, segments: &[Segment], inventory: &mut Inventory) -> Vec<Segment> {
        let (mut features, mut changes_freely) = (Set::default(), false);
        for rule in &self.counter.rules {
            match &rule.edits {
                Some(Edits::Ident(own)) => own.iter().for_each(|&feature| features.insert(feature)),
                Some(Edits::All) => changes_freely = true,
                _ => {}
            }
        }
        let mut targets =
            features.iter().filter_map(|feature| inventory.nearest(from, feature, segments)).collect_vec();
        if changes_freely {
            targets.extend(segments.iter().filter(|&&to| to != from));
        }
        targets.into_iter().unique().sorted_by_key(|&to| inventory.distance(from, to)).collect()
    }

    /// Adds an insertion or a change, if it exists and some constraint penalises it.
    fn offer(&mut self, choices: &mut Vec<Choice>, edit: SegmentEdit, inventory: &Inventory) {
        let penalising = self.counter.penalising(edit, inventory);
        if let SegmentEdit::Insert(output) | SegmentEdit::Change(_, output) = edit
            && !penalising.is_empty()
            && self.counter.exists(edit, &penalising, inventory)
        {
            self.add(choices, penalising, Some(output), false, inventory);
        }
    }

    fn add(
        &mut self,
        choices: &mut Vec<Choice>,
        penalising: Set,
        output: Option<Segment>,
        is_licensed: bool,
        inventory: &Inventory,
    ) {
        let counter = &self.counter;
        let certain = penalising.iter().filter(|&rule| !counter.rules[rule].has_context()).collect();
        let kind = |segment| (counter.automaton.signature(segment, inventory), counter.is_vowel(segment, inventory));
        let step = Move { penalising, certain, is_licensed, output: output.map(kind) };
        let id = self.moves.iter().position(|known| *known == step).unwrap_or_else(|| {
            self.moves.push(step);
            self.moves.len() - 1
        }) as u32;
        match choices.iter_mut().find(|choice| choice.id == id) {
            Some(choice) => choice.spare = choice.spare.or(output),
            None => choices.push(Choice { id, output, spare: None }),
        }
    }

    fn contexts(&self, input: &Form) -> Contexts {
        let signatures = input.segments.iter().map(|segment| self.fates[segment].signature.clone()).collect_vec();
        self.counter.contexts(input, &signatures)
    }

    /// What may become of each segment of an input.
    pub(super) fn options(&self, input: &Form) -> Vec<SegmentOptions<'_>> {
        let contexts = std::cell::LazyCell::new(|| self.contexts(input));
        let mut options = Vec::with_capacity(input.segments.len());
        for (position, segment) in input.segments.iter().enumerate() {
            let fate = &self.fates[segment];
            let applies = |&rule: &usize| contexts.hold(rule, position, position + 1);
            let on_deletion: Set = fate.reading_input.iter().filter(applies).collect();
            let choices = if on_deletion.is_empty() { &fate.choices } else { &fate.choices_if_paid };
            options.push(SegmentOptions { choices, on_deletion });
        }
        options
    }

    /// The distinct rows of faithfulness marks that one edit to some word can have, in its context or in none.
    /// They show which constraints are more specific than which.
    pub fn single_edits<'a>(&self, words: impl Iterator<Item = &'a Form>) -> Vec<Vec<Entry>> {
        let mut violated: FxHashSet<Set> = self.moves.iter().map(|step| step.certain.clone()).collect();
        for word in words {
            let contexts = self.contexts(word);
            let in_context = |choice: &Choice, start: usize, end: usize| -> Set {
                let penalising = &self.moves[choice.id as usize].penalising;
                penalising.iter().filter(|&rule| contexts.hold(rule, start, end)).collect()
            };
            for gap in 0..word.gaps.len() {
                violated.extend(self.insertions.iter().map(|choice| in_context(choice, gap, gap)));
            }
            for (position, options) in self.options(word).into_iter().enumerate() {
                for choice in options.choices {
                    let mut rules = in_context(choice, position, position + 1);
                    if choice.output.is_none() {
                        rules.add_all(&options.on_deletion);
                    }
                    violated.insert(rules);
                }
            }
        }
        let marks = |rules: Set| rules.iter().map(|rule| (self.counter.rules[rule].constraint as u32, 1)).collect();
        violated.into_iter().sorted().map(marks).collect()
    }
}
