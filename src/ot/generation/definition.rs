//! Constraints that count their own violations.

use crate::foundation::{Entry, Set};
use crate::phonology::pattern::{Automaton, Compiled, Item, Pattern};
use crate::phonology::{Form, Gap, Inventory};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Definition {
    /// One violation for each place where a match starts.
    Markedness(Pattern),
    /// One violation for each edit of some kind between two contexts.
    /// A deletion's are read in the input, and any other edit's in the candidate.
    Faithfulness { edits: Edits, left: Option<Pattern>, right: Option<Pattern> },
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Edits {
    Max(Option<Item>),
    Dep(Option<Item>),
    /// A segment that changes in any of these features.
    Ident(Vec<usize>),
    All,
}

/// A compiled definition. A markedness pattern is a `right` context with no `edits`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct CompiledDefinition {
    pub constraint: usize,
    pub edits: Option<Edits>,
    pub left: Option<Compiled>,
    pub right: Option<Compiled>,
}

impl CompiledDefinition {
    pub fn has_context(&self) -> bool {
        self.left.is_some() || self.right.is_some()
    }

    /// The context of a deletion is read in the input, and that of any other edit in the candidate.
    fn reads_candidate(&self) -> bool {
        !matches!(self.edits, Some(Edits::Max(_)))
    }
}

/// The defined constraints of a grammar.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Counter {
    pub(super) automaton: Automaton,
    pub(super) rules: Vec<CompiledDefinition>,
    /// Where the patterns start that are followed through the whole of a candidate.
    pub(super) starts: Vec<usize>,
    /// The vowels, if the file says which they are.
    pub(super) vowel: Option<Item>,
}

/// One way to count a candidate.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Count {
    pub violations: Vec<Violation>,
    /// How the input becomes the candidate, from left to right. It is empty if nothing changes.
    pub steps: Vec<AlignmentStep>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Violation {
    pub constraint: usize,
    /// The gap of the candidate at which it starts.
    pub gap: usize,
}

/// The positions of an input segment and of the segment that it becomes. A deletion or an insertion lacks one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AlignmentStep {
    pub from: Option<usize>,
    pub to: Option<usize>,
    /// It is an edit, and no definition counts it.
    pub is_unseen: bool,
}

impl Count {
    pub fn places(&self, constraint: usize) -> Vec<usize> {
        let own = self.violations.iter().filter(|violation| violation.constraint == constraint);
        own.map(|violation| violation.gap).collect()
    }

    pub fn marks(&self) -> Vec<Entry> {
        let mut violated: Vec<usize> = self.violations.iter().map(|violation| violation.constraint).collect();
        violated.sort_unstable();
        violated.chunk_by(|a, b| a == b).map(|same| (same[0] as u32, same.len() as i32)).collect()
    }
}

impl Counter {
    /// Takes each definition with its constraint, in the order of the constraints.
    pub fn new<'a>(definitions: impl IntoIterator<Item = (usize, &'a Definition)>, vowel: Option<&Item>) -> Self {
        let mut automaton = Automaton::default();
        let compile = |(constraint, definition): (usize, &Definition)| match definition {
            Definition::Markedness(pattern) => {
                CompiledDefinition { constraint, edits: None, left: None, right: Some(automaton.add(pattern)) }
            }
            Definition::Faithfulness { edits, left, right } => {
                let [left, right] = [left, right].map(|context| context.as_ref().map(|context| automaton.add(context)));
                CompiledDefinition { constraint, edits: Some(edits.clone()), left, right }
            }
        };
        let rules: Vec<CompiledDefinition> = definitions.into_iter().map(compile).collect();
        let starts = rules.iter().filter(|rule| rule.reads_candidate()).filter_map(|rule| Some(rule.right?.start));
        Self { automaton, starts: starts.collect(), rules, vowel: vowel.cloned() }
    }

    pub fn is_empty(&self) -> bool {
        self.rules.is_empty()
    }

    pub fn mentions_syllables(&self) -> bool {
        self.automaton.mentions().has(Gap::SYLLABLE)
    }

    /// The markedness rules with a match that starts where the automaton is in `nodes`.
    pub(super) fn matched<'a>(&'a self, nodes: &'a Set) -> impl Iterator<Item = usize> + 'a {
        let matches = |rule: &CompiledDefinition| {
            rule.edits.is_none() && rule.right.is_some_and(|pattern| nodes.contains(pattern.accept))
        };
        (0..self.rules.len()).filter(move |&rule| matches(&self.rules[rule]))
    }

    pub(super) fn signatures(&self, form: &Form, inventory: &Inventory) -> Vec<Set> {
        form.segments.iter().map(|&segment| self.automaton.signature(segment, inventory)).collect()
    }

    /// The violations of the markedness constraints, which are all that a faithful candidate has.
    pub fn markedness(&self, form: &Form, inventory: &Inventory) -> Count {
        let mut count = Count::default();
        for (gap, nodes) in
            self.automaton.scan(&self.starts, form, &self.signatures(form, inventory)).iter().enumerate()
        {
            for rule in self.matched(nodes) {
                count.violations.push(Violation { constraint: self.rules[rule].constraint, gap });
            }
        }
        count
    }
}
