//! Regular expressions over segments and boundaries, in which constraints are defined.
//!
//! `[-son +voi] #`, a voiced obstruent at the end of a word, is a sequence of an item and a boundary.

use std::sync::Arc;

use super::features::FeatureId;
use super::gap::Gap;
use super::inventory::{Inventory, Segment};

/// A feature with its sign, such as `+voi`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FeatureValue {
    pub feature: FeatureId,
    pub is_plus: bool,
}

impl FeatureValue {
    /// A segment for which the feature is undefined has neither sign. On a scale, all but 0 is plus.
    fn matches(self, segment: Segment, inventory: &Inventory) -> bool {
        let value = inventory.values(segment).and_then(|values| values[self.feature]);
        value.is_some_and(|value| (value > 0) == self.is_plus)
    }
}

/// Matches one segment.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Item {
    Segment(Segment),
    /// Any segment that has all these values.
    Features(Vec<FeatureValue>),
    /// Shared, because each mention of a class holds all its members.
    AnyOf(Arc<[Item]>),
}

impl Item {
    pub fn matches(&self, segment: Segment, inventory: &Inventory) -> bool {
        match self {
            Item::Segment(wanted) => *wanted == segment,
            Item::Features(values) => values.iter().all(|value| value.matches(segment, inventory)),
            Item::AnyOf(items) => items.iter().any(|item| item.matches(segment, inventory)),
        }
    }
}

/// Matches a stretch of a form.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Pattern {
    Item(Item),
    /// A gap that has at least these marks.
    Boundary(Gap),
    /// A gap inside a syllable.
    NoSyllableEdge,
    Sequence(Vec<Pattern>),
    Either(Vec<Pattern>),
    /// Zero or more repetitions.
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
