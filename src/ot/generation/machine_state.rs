//! What the constraints must remember about a partly made candidate, and how one more move changes that.
//!
//! A candidate is made from right to left. So at an edit, its right context has been seen and its left one has not. For
//! `dep / V _`, whether an insertion is a violation depends on a segment that is still to come. The automaton therefore
//! guesses. One successor pays for the violation and *requires* the context to follow, and another pays nothing and
//! *forbids* it. The wrong guess comes to a dead end later.

use super::counter::{Counter, DefinitionId, DefinitionSet};
use super::moves::{Licence, Move, OutputClass};
use crate::foundation::Stop;
use crate::phonology::{Automaton, Gap, NodeSet};

/// Each left context of one edit can double the guesses.
const MAX_GUESSES: usize = 1 << 14;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct MachineState {
    /// The matches under way of markedness patterns and right contexts.
    nodes: NodeSet,
    /// What stands at the left end of the candidate so far.
    pub gap: Gap,
    /// Whether the syllable at that end has its vowel yet.
    syllable_has_vowel: bool,
    /// The matches under way of the left contexts that must fail, all together.
    forbidden: NodeSet,
    /// The matches under way of each left context that must succeed.
    required: Vec<NodeSet>,
}

/// A state that a move leads to, and what the move violates on the way there.
#[derive(Clone)]
pub(super) struct Successor {
    pub state: MachineState,
    pub violated: DefinitionSet,
}

impl MachineState {
    pub fn at_right_edge(counter: &Counter, edge: Gap) -> Self {
        Self {
            nodes: counter.automaton.cross(counter.starts.iter().copied(), edge),
            gap: edge,
            syllable_has_vowel: false,
            forbidden: NodeSet::default(),
            required: Vec::new(),
        }
    }

    /// The markedness definitions with a match that starts here.
    pub fn markedness(&self, counter: &Counter) -> DefinitionSet {
        counter.markedness_at(&self.nodes).collect()
    }

    /// Whether the candidate may begin here, because no guess still waits for its context.
    pub fn can_end(&self) -> bool {
        self.required.is_empty()
    }

    /// `gap` is what will stand to the left of the move's output, if it has one.
    pub fn successors(&self, counter: &Counter, taken: &Move, gap: Gap) -> Result<Vec<Successor>, Stop> {
        let mut markedness = DefinitionSet::default();
        let next = match &taken.output {
            Some(output) => {
                let Some(next) = self.after_output(counter, output, gap) else { return Ok(Vec::new()) };
                markedness = next.markedness(counter);
                next
            }
            None => self.clone(),
        };

        let applicable = taken.penalising.iter().filter(|&id| counter.definitions[id].right_holds(&self.nodes));
        let mut successors = guesses(counter, next, applicable)?;
        if taken.licence == Licence::IfPenalised {
            successors.retain(|successor| !successor.violated.is_empty());
        }
        for successor in &mut successors {
            successor.violated.union_with(&markedness);
            successor.state.drop_met_requirements(&counter.automaton);
        }
        successors.retain(|successor| !successor.state.has_wrong_guess(&counter.automaton));
        Ok(successors)
    }

    /// The state after a segment and the gap to its left, unless they would make a syllable with no vowel or with two.
    fn after_output(&self, counter: &Counter, output: &OutputClass, gap: Gap) -> Option<Self> {
        let mut syllable_has_vowel = false;
        if counter.mentions_syllables() {
            let is_second_vowel = self.syllable_has_vowel && output.is_vowel;
            let has_vowel = self.syllable_has_vowel || output.is_vowel;
            let completes_syllable = gap.has(Gap::SYLLABLE);
            if is_second_vowel || (completes_syllable && !has_vowel) {
                return None;
            }
            syllable_has_vowel = has_vowel && !completes_syllable;
        }

        let automaton = &counter.automaton;
        let advance = |nodes: &NodeSet| automaton.cross(automaton.read(nodes, &output.signature), gap);
        // A match of a markedness pattern or a right context may also end at the new gap.
        let carried_and_fresh = automaton.read(&self.nodes, &output.signature).chain(counter.starts.iter().copied());
        Some(Self {
            nodes: automaton.cross(carried_and_fresh, gap),
            gap,
            syllable_has_vowel,
            forbidden: advance(&self.forbidden),
            required: self.required.iter().map(advance).collect(),
        })
    }

    /// It also puts the rest in order, so that equal states compare equal.
    fn drop_met_requirements(&mut self, automaton: &Automaton) {
        self.required.retain(|context| !automaton.accepts(context));
        self.required.sort_unstable();
        self.required.dedup();
    }

    /// Whether a forbidden context has matched, or a required one no longer can.
    fn has_wrong_guess(&self, automaton: &Automaton) -> bool {
        automaton.accepts(&self.forbidden) || self.required.iter().any(NodeSet::is_empty)
    }
}

/// Every combination of guesses about the left contexts of some definitions, whose right contexts hold for an edit.
fn guesses(
    counter: &Counter,
    after_edit: MachineState,
    definitions: impl Iterator<Item = DefinitionId>,
) -> Result<Vec<Successor>, Stop> {
    let automaton = &counter.automaton;
    let gap = after_edit.gap;
    let mut guesses = vec![Successor { state: after_edit, violated: DefinitionSet::default() }];
    for definition in definitions {
        let mut unviolated = Vec::new();
        if let Some(left) = counter.definitions[definition].left {
            let context = automaton.cross([left.start], gap);
            unviolated = guesses.clone();
            for guess in &mut unviolated {
                guess.state.forbidden.union_with(&context);
            }
            for guess in &mut guesses {
                guess.state.required.push(context.clone());
            }
        }
        for guess in &mut guesses {
            guess.violated.insert(definition);
        }
        guesses.extend(unviolated);
        guesses.retain(|guess| !guess.state.has_wrong_guess(automaton));
        if guesses.is_empty() {
            break;
        }
        if guesses.len() > MAX_GUESSES {
            return Err(Stop::Limit);
        }
    }
    Ok(guesses)
}
