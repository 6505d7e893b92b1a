//! The defined constraints of a grammar, with all their patterns compiled into one automaton.
//!
//! A markedness constraint is counted by running that automaton over a candidate. Faithfulness also takes an
//! [alignment](super::alignment) with the input.

use super::count::{Count, Violation};
use super::definition::{Definition, Edits};
use crate::foundation::{IndexVec, SparseSet, define_index_type};
use crate::ot::constraint::ConstraintId;
use crate::phonology::pattern::Item;
use crate::phonology::{Automaton, CompiledPattern, Form, Gap, Inventory, NodeSet, PatternNodeId, Signature};

define_index_type! {
    /// A definition's position in a [`Counter`]. It is not its constraint's, since some constraints have no definition.
    pub(super) struct DefinitionId = u32;
}

pub(super) type DefinitionSet = SparseSet<DefinitionId>;

#[derive(Clone, Copy)]
pub struct ConstraintDefinition<'a> {
    pub constraint: ConstraintId,
    pub definition: &'a Definition,
}

/// A markedness pattern is kept as a `right` context with no `edits`, since both are matched by where they start.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct CompiledDefinition {
    pub constraint: ConstraintId,
    pub edits: Option<Edits>,
    pub left: Option<CompiledPattern>,
    pub right: Option<CompiledPattern>,
}

impl CompiledDefinition {
    fn new(ConstraintDefinition { constraint, definition }: ConstraintDefinition, automaton: &mut Automaton) -> Self {
        match definition {
            Definition::Markedness(pattern) => {
                Self { constraint, edits: None, left: None, right: Some(automaton.add(pattern)) }
            }
            Definition::Faithfulness { edits, left, right } => Self {
                constraint,
                edits: Some(edits.clone()),
                left: left.as_ref().map(|context| automaton.add(context)),
                right: right.as_ref().map(|context| automaton.add(context)),
            },
        }
    }

    pub fn is_faithfulness(&self) -> bool {
        self.edits.is_some()
    }

    pub fn has_context(&self) -> bool {
        self.left.is_some() || self.right.is_some()
    }

    /// Whether the right context, if it has one, starts where the automaton is in `nodes`.
    pub fn right_holds(&self, nodes: &NodeSet) -> bool {
        self.right.is_none_or(|pattern| nodes.contains(pattern.accept))
    }

    /// The context of a deletion is read in the input, and that of any other edit in the candidate.
    fn reads_candidate(&self) -> bool {
        !matches!(self.edits, Some(Edits::Max(_)))
    }
}

/// Counts the violations of the constraints that have definitions.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Counter {
    pub(super) automaton: Automaton,
    /// In the order of their constraints.
    pub(super) definitions: IndexVec<DefinitionId, CompiledDefinition>,
    /// Where the patterns start that are followed through the whole of a candidate.
    pub(super) starts: Vec<PatternNodeId>,
    /// The vowels, if the file says which they are.
    pub(super) vowel: Option<Item>,
}

impl Counter {
    /// The definitions must come in the order of their constraints.
    pub fn new<'a>(definitions: impl IntoIterator<Item = ConstraintDefinition<'a>>, vowel: Option<&Item>) -> Self {
        let mut counter = Self { vowel: vowel.cloned(), ..Self::default() };
        for definition in definitions {
            let compiled = CompiledDefinition::new(definition, &mut counter.automaton);
            if compiled.reads_candidate()
                && let Some(pattern) = compiled.right
            {
                counter.starts.push(pattern.start);
            }
            counter.definitions.push(compiled);
        }
        counter
    }

    pub fn is_empty(&self) -> bool {
        self.definitions.is_empty()
    }

    pub fn mentions_syllables(&self) -> bool {
        self.automaton.mentions().has(Gap::SYLLABLE)
    }

    pub(super) fn definition_of(&self, constraint: ConstraintId) -> Option<DefinitionId> {
        self.definitions.binary_search_by_key(&constraint, |definition| definition.constraint).ok()
    }

    /// The markedness definitions with a match that starts where the automaton is in `nodes`.
    pub(super) fn markedness_at(&self, nodes: &NodeSet) -> impl Iterator<Item = DefinitionId> {
        let markedness = self.definitions.iter_enumerated().filter(|(_, definition)| !definition.is_faithfulness());
        markedness.filter(|(_, definition)| definition.right_holds(nodes)).map(|(id, _)| id)
    }

    /// How each segment of a form looks to the automaton.
    pub(super) fn signatures(&self, form: &Form, inventory: &Inventory) -> Vec<Signature> {
        form.segments.iter().map(|&segment| self.automaton.signature(segment, inventory)).collect()
    }

    /// The violations of the markedness constraints, which are all that a faithful candidate has.
    pub fn markedness(&self, form: &Form, inventory: &Inventory) -> Count {
        let nodes_by_gap = self.automaton.scan(&self.starts, form, &self.signatures(form, inventory));
        let mut count = Count::default();
        for (gap, nodes) in nodes_by_gap.iter().enumerate() {
            for definition in self.markedness_at(nodes) {
                count.violations.push(Violation { constraint: self.definitions[definition].constraint, gap });
            }
        }
        count
    }
}
