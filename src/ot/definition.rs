//! Constraints that count their own violations.

use std::collections::BTreeMap;

use crate::foundation::{Entry, Set, Stop};
use crate::phonology::pattern::{Automaton, Compiled, Item, Pattern};
use crate::phonology::{Form, Inventory, Segment};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Definition {
    /// One violation for each place where a match starts.
    Markedness(Pattern),
    /// One violation for each edit of some kind, between two contexts in the candidate.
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Edit {
    Delete(Segment),
    Insert(Segment),
    Change(Segment, Segment),
}

impl Edits {
    fn include(&self, edit: Edit, inventory: &Inventory) -> bool {
        match (self, edit) {
            (Edits::All, _) => true,
            (Edits::Max(item), Edit::Delete(segment)) | (Edits::Dep(item), Edit::Insert(segment)) => {
                item.as_ref().is_none_or(|item| item.matches(segment, inventory))
            }
            (Edits::Ident(features), Edit::Change(from, to)) => {
                let values = inventory.values(from).zip(inventory.values(to));
                values.is_some_and(|(from, to)| features.iter().any(|&feature| from[feature] != to[feature]))
            }
            _ => false,
        }
    }
}

/// A compiled definition. A markedness pattern is a `right` context with no `edits`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Rule {
    pub constraint: usize,
    pub edits: Option<Edits>,
    pub left: Option<Compiled>,
    pub right: Option<Compiled>,
}

/// The defined constraints of a grammar.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Counter {
    pub(super) automaton: Automaton,
    pub(super) rules: Vec<Rule>,
    /// Where the patterns start that are followed through the whole form.
    pub(super) starts: Vec<usize>,
}

/// One way to count a candidate: each violation as its constraint and the gap where it starts.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Count(pub Vec<(usize, usize)>);

impl Count {
    pub fn places(&self, constraint: usize) -> Vec<usize> {
        self.0.iter().filter(|violation| violation.0 == constraint).map(|violation| violation.1).collect()
    }

    pub fn marks(&self) -> Vec<Entry> {
        tally(self.0.iter().map(|violation| violation.0))
    }
}

pub(super) fn tally(violations: impl Iterator<Item = usize>) -> Vec<Entry> {
    let mut violations: Vec<usize> = violations.collect();
    violations.sort_unstable();
    violations.chunk_by(|a, b| a == b).map(|same| (same[0] as u32, same.len() as i32)).collect()
}

/// Tied alignments that differ in their marks.
const ALIGNMENTS: usize = 2_000;

impl Counter {
    /// Takes each definition with its constraint, in the order of the constraints.
    pub fn new<'a>(definitions: impl IntoIterator<Item = (usize, &'a Definition)>) -> Self {
        let mut automaton = Automaton::default();
        let compile = |(constraint, definition): (usize, &Definition)| match definition {
            Definition::Markedness(pattern) => {
                Rule { constraint, edits: None, left: None, right: Some(automaton.add(pattern)) }
            }
            Definition::Faithfulness { edits, left, right } => {
                let [left, right] = [left, right].map(|context| context.as_ref().map(|context| automaton.add(context)));
                Rule { constraint, edits: Some(edits.clone()), left, right }
            }
        };
        let rules: Vec<Rule> = definitions.into_iter().map(compile).collect();
        let starts = rules.iter().filter_map(|rule| Some(rule.right?.start)).collect();
        Self { automaton, rules, starts }
    }

    pub fn is_empty(&self) -> bool {
        self.rules.is_empty()
    }

    pub fn mentions_syllables(&self) -> bool {
        self.automaton.mentions().has(crate::phonology::Gap::SYLLABLE)
    }

    /// The rules that penalise an edit, in the right context.
    pub(super) fn penalising(&self, edit: Edit, inventory: &Inventory) -> Set {
        let includes =
            |&rule: &usize| self.rules[rule].edits.as_ref().is_some_and(|edits| edits.include(edit, inventory));
        (0..self.rules.len()).filter(includes).collect()
    }

    /// The markedness rules with a match that starts where the automaton is in `nodes`.
    pub(super) fn matched<'a>(&'a self, nodes: &'a Set) -> impl Iterator<Item = usize> + 'a {
        let matches =
            |rule: &Rule| rule.edits.is_none() && rule.right.is_some_and(|pattern| nodes.contains(pattern.accept));
        (0..self.rules.len()).filter(move |&rule| matches(&self.rules[rule]))
    }

    /// The violations of a candidate under each alignment with the fewest edits, the most natural one first.
    pub fn count(&self, input: &[Segment], candidate: &Form, inventory: &Inventory) -> Result<Vec<Count>, Stop> {
        let output = &candidate.segments;
        let signatures: Vec<Set> = output.iter().map(|&segment| self.automaton.signature(segment, inventory)).collect();
        let states = self.automaton.scan(&self.starts, candidate, &signatures);
        let marked = states
            .iter()
            .enumerate()
            .flat_map(|(gap, nodes)| self.matched(nodes).map(move |rule| (self.rules[rule].constraint, gap)));
        let markedness = Count(marked.collect());
        if input == output {
            return Ok(vec![markedness]);
        }
        let violated = |edit: Edit, start: usize, end: usize| -> Vec<usize> {
            let in_context = |rule: &&Rule| {
                rule.right.is_none_or(|right| states[end].contains(right.accept))
                    && rule.left.is_none_or(|left| self.automaton.ends_at(left, candidate, &signatures, start))
            };
            self.penalising(edit, inventory)
                .iter()
                .map(|rule| &self.rules[rule])
                .filter(in_context)
                .map(|rule| rule.constraint)
                .collect()
        };

        // Walks back through the cheapest alignments, keeping the most natural one for each set of marks.
        let distances = distances(input, output);
        type Paths = BTreeMap<Vec<Entry>, (usize, Count)>;
        let mut cells =
            BTreeMap::from([((input.len(), output.len()), Paths::from([(markedness.marks(), (0, markedness))]))]);
        while let Some(((i, j), paths)) = cells.pop_last() {
            if paths.len() > ALIGNMENTS {
                break;
            }
            if (i, j) == (0, 0) {
                let mut paths: Vec<_> = paths.into_values().collect();
                paths.sort_by_key(|path| path.0);
                return Ok(paths.into_iter().map(|path| path.1).collect());
            }
            let diagonal = (i > 0 && j > 0).then(|| {
                (i - 1, j - 1, (input[i - 1] != output[j - 1]).then(|| Edit::Change(input[i - 1], output[j - 1])))
            });
            let deletion = (i > 0).then(|| (i - 1, j, Some(Edit::Delete(input[i - 1]))));
            let insertion = (j > 0).then(|| (i, j - 1, Some(Edit::Insert(output[j - 1]))));
            for (before_i, before_j, edit) in [deletion, insertion, diagonal].into_iter().flatten() {
                if distances[before_i][before_j] + usize::from(edit.is_some()) != distances[i][j] {
                    continue;
                }
                let added = edit.map(|edit| violated(edit, before_j, j)).unwrap_or_default();
                let oddness = edit.map_or(0, |edit| oddness(edit, added.is_empty(), inventory));
                let cell = cells.entry((before_i, before_j)).or_default();
                for (so_far, count) in paths.values() {
                    let count = Count(
                        count.0.iter().copied().chain(added.iter().map(|&constraint| (constraint, before_j))).collect(),
                    );
                    let known = cell.entry(count.marks()).or_insert((usize::MAX, Count::default()));
                    if so_far + oddness < known.0 {
                        *known = (so_far + oddness, count);
                    }
                }
            }
        }
        Err(Stop::Limit)
    }
}

/// How unlikely a linguist is to mean an edit: most of all one that no constraint sees, then a change of many features.
fn oddness(edit: Edit, is_unseen: bool, inventory: &Inventory) -> usize {
    let features = if let Edit::Change(from, to) = edit { inventory.distance(from, to) } else { 0 };
    features + if is_unseen { 1_000 } else { 0 }
}

/// The edit distance between every prefix of `a` and every prefix of `b`.
fn distances(a: &[Segment], b: &[Segment]) -> Vec<Vec<usize>> {
    let mut rows = vec![(0..=b.len()).collect::<Vec<_>>()];
    for (i, &from) in a.iter().enumerate() {
        let mut row = vec![i + 1];
        for (j, &to) in b.iter().enumerate() {
            row.push((rows[i][j] + usize::from(from != to)).min(rows[i][j + 1] + 1).min(row[j] + 1));
        }
        rows.push(row);
    }
    rows
}
