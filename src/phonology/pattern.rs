//! Patterns over segments and boundaries, and the automaton that matches them.
//!
//! The automaton reads a form from right to left. It then accepts exactly where a match *starts*, which is what a
//! constraint counts, and it needs no memory of how many matches are under way.

use std::sync::Arc;

use super::{Form, Gap, Inventory, Segment};
use crate::foundation::Set;

/// Matches one segment.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Item {
    Segment(Segment),
    /// Each feature with whether it is plus.
    Features(Vec<(usize, bool)>),
    /// Shared, because each mention of a class holds all its members.
    AnyOf(Arc<[Item]>),
}

impl Item {
    pub fn matches(&self, segment: Segment, inventory: &Inventory) -> bool {
        match self {
            Item::Segment(own) => *own == segment,
            Item::Features(features) => features.iter().all(|&(feature, is_plus)| {
                inventory.values(segment).and_then(|values| values[feature]).is_some_and(|value| (value > 0) == is_plus)
            }),
            Item::AnyOf(items) => items.iter().any(|item| item.matches(segment, inventory)),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Pattern {
    Item(Item),
    Boundary(Gap),
    NoSyllableEdge,
    Sequence(Vec<Pattern>),
    Either(Vec<Pattern>),
    AnyNumber(Box<Pattern>),
}

impl Pattern {
    /// The boundaries that it asks for, but for word edges.
    pub fn boundaries(&self) -> Vec<Gap> {
        match self {
            Pattern::Boundary(gap) if *gap != Gap::WORD => vec![*gap],
            Pattern::Item(_) | Pattern::Boundary(_) | Pattern::NoSyllableEdge => Vec::new(),
            Pattern::Sequence(parts) | Pattern::Either(parts) => parts.iter().flat_map(Pattern::boundaries).collect(),
            Pattern::AnyNumber(repeated) => repeated.boundaries(),
        }
    }

    /// Whether it matches everywhere, by asking for nothing.
    pub fn is_vacuous(&self) -> bool {
        match self {
            Pattern::Item(_) | Pattern::Boundary(_) | Pattern::NoSyllableEdge => false,
            Pattern::Sequence(parts) => parts.iter().all(Pattern::is_vacuous),
            Pattern::Either(options) => options.iter().any(Pattern::is_vacuous),
            Pattern::AnyNumber(_) => true,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum PatternNode {
    Item(usize, usize),
    Boundary(Gap, usize),
    NoSyllableEdge(usize),
    Split(Vec<usize>),
    Accept,
}

/// Where a pattern begins and ends in an [`Automaton`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Compiled {
    pub start: usize,
    pub accept: usize,
}

/// Any number of patterns, as one nondeterministic automaton. Its states are sets of nodes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Automaton {
    nodes: Vec<PatternNode>,
    items: Vec<Item>,
}

impl Automaton {
    pub fn add(&mut self, pattern: &Pattern) -> Compiled {
        let accept = self.push(PatternNode::Accept);
        Compiled { start: self.compile(pattern, accept), accept }
    }

    fn push(&mut self, node: PatternNode) -> usize {
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    fn compile(&mut self, pattern: &Pattern, next: usize) -> usize {
        let node = match pattern {
            Pattern::Item(item) => {
                let index = self.items.iter().position(|known| known == item).unwrap_or_else(|| {
                    self.items.push(item.clone());
                    self.items.len() - 1
                });
                PatternNode::Item(index, next)
            }
            Pattern::Boundary(gap) => PatternNode::Boundary(*gap, next),
            Pattern::NoSyllableEdge => PatternNode::NoSyllableEdge(next),
            Pattern::Sequence(parts) => return parts.iter().fold(next, |next, part| self.compile(part, next)),
            Pattern::Either(options) => {
                PatternNode::Split(options.iter().map(|option| self.compile(option, next)).collect())
            }
            Pattern::AnyNumber(repeated) => {
                let entry = self.push(PatternNode::Accept);
                self.nodes[entry] = PatternNode::Split(vec![self.compile(repeated, entry), next]);
                return entry;
            }
        };
        self.push(node)
    }

    /// The items that the segment matches. Segments that agree in this are alike to every pattern.
    pub fn signature(&self, segment: Segment, inventory: &Inventory) -> Set {
        (0..self.items.len()).filter(|&item| self.items[item].matches(segment, inventory)).collect()
    }

    /// The boundaries that the patterns ask about. A word edge does not count as a mention of syllables.
    pub fn mentions(&self) -> Gap {
        self.nodes.iter().fold(Gap::NONE, |all, node| match node {
            PatternNode::Boundary(gap, _) if *gap != Gap::WORD => all.and(*gap),
            PatternNode::NoSyllableEdge(_) => all.and(Gap::SYLLABLE),
            _ => all,
        })
    }

    /// The nodes that wait for a segment or accept, after `nodes` have crossed `gap`.
    pub fn cross(&self, nodes: impl Iterator<Item = usize>, gap: Gap) -> Set {
        let (mut pending, mut seen, mut waiting): (Vec<usize>, _, _) =
            (nodes.collect(), Set::default(), Set::default());
        while let Some(node) = pending.pop() {
            match &self.nodes[node] {
                PatternNode::Item(..) | PatternNode::Accept => waiting.insert(node),
                PatternNode::Boundary(needed, next) => pending.extend(gap.has(*needed).then_some(*next)),
                PatternNode::NoSyllableEdge(next) => pending.extend((!gap.has(Gap::SYLLABLE)).then_some(*next)),
                PatternNode::Split(options) if !seen.contains(node) => {
                    seen.insert(node);
                    pending.extend(options);
                }
                PatternNode::Split(_) => {}
            }
        }
        waiting
    }

    /// The nodes reached by reading a segment with this signature.
    pub fn read<'a>(&'a self, nodes: &'a Set, signature: &'a Set) -> impl Iterator<Item = usize> + 'a {
        nodes.iter().filter_map(|node| match self.nodes[node] {
            PatternNode::Item(item, next) if signature.contains(item) => Some(next),
            _ => None,
        })
    }

    pub fn accepts(&self, nodes: &Set) -> bool {
        nodes.iter().any(|node| self.nodes[node] == PatternNode::Accept)
    }

    /// The state at each gap of a form, when the patterns that begin at `starts` may end anywhere.
    pub fn scan(&self, starts: &[usize], form: &Form, signatures: &[Set]) -> Vec<Set> {
        let mut states: Vec<Set> = Vec::with_capacity(form.gaps.len());
        for (at, &gap) in form.gaps.iter().enumerate().rev() {
            let carried = states.last().into_iter().flat_map(|nodes| self.read(nodes, &signatures[at]));
            states.push(self.cross(carried.chain(starts.iter().copied()), gap));
        }
        states.reverse();
        states
    }

    /// Whether a match of the pattern ends at gap `end`.
    pub fn ends_at(&self, pattern: Compiled, form: &Form, signatures: &[Set], mut end: usize) -> bool {
        let mut nodes = self.cross([pattern.start].into_iter(), form.gaps[end]);
        while !nodes.contains(pattern.accept) && !nodes.is_empty() && end > 0 {
            end -= 1;
            nodes = self.cross(self.read(&nodes, &signatures[end]), form.gaps[end]);
        }
        nodes.contains(pattern.accept)
    }
}
