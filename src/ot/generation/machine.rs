//! All the defined constraints as one automaton, built as a search needs it.
//!
//! It reads a candidate from right to left, so it has seen an edit's right context but not yet its left one. There it
//! guesses: one arc pays the violation and requires the context to follow, and another forbids the context.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::definition::Counter;
use crate::foundation::{Set, Stop, limits};
use crate::phonology::Gap;

/// Each left context of one edit can double the guesses.
const MOST_GUESSES: usize = 1 << 14;

/// A step of a derivation, as far as any constraint can tell.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Move {
    /// The rules that penalise it in the right context. Copying a segment has none.
    pub penalising: Set,
    /// Those of them that have no context.
    pub certain: Set,
    /// It may be made even where none of them applies.
    pub is_licensed: bool,
    /// What it adds to the candidate: the segment's signature, and whether it is a vowel.
    pub output: Option<(Set, bool)>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct MachineState {
    nodes: Set,
    gap: Gap,
    syllable_has_vowel: bool,
    /// Left contexts that must not match, merged, and those that must, one by one.
    forbidden: Set,
    required: Vec<Set>,
}

pub(super) struct Transition {
    pub to: u32,
    /// The rules that it violates, once each.
    pub violated: Set,
}

#[derive(Default)]
pub(super) struct Machine {
    states: Vec<MachineState>,
    ids: FxHashMap<MachineState, u32>,
    /// For a state, a move and the gap to the left of its output, where its transitions are.
    known: FxHashMap<(u32, u32), Range<u32>>,
    transitions: Vec<Transition>,
}

impl Machine {
    pub fn is_full(&self) -> bool {
        self.states.len() >= limits::GEN_STATES
    }

    /// The transition into the right edge of a word.
    pub fn start(&mut self, counter: &Counter, gap: Gap) -> Transition {
        let nodes = counter.automaton.cross(counter.starts.iter().copied(), gap);
        let violated = counter.matched(&nodes).collect();
        let state =
            MachineState { nodes, gap, syllable_has_vowel: false, forbidden: Set::default(), required: Vec::new() };
        Transition { to: self.intern(state), violated }
    }

    pub fn gap(&self, state: u32) -> Gap {
        self.states[state as usize].gap
    }

    pub fn can_end(&self, state: u32) -> bool {
        self.states[state as usize].required.is_empty()
    }

    /// The transitions for the move numbered `id`. `gap` is what will stand to the left of its output, if it has one.
    pub fn follow(
        &mut self,
        counter: &Counter,
        state: u32,
        id: u32,
        step: &Move,
        gap: Gap,
    ) -> Result<&[Transition], Stop> {
        let key = (state, id << 8 | u32::from(gap.0));
        let range = match self.known.get(&key) {
            Some(range) => range.clone(),
            None if self.is_full() => return Err(Stop::Limit),
            None => {
                let start = self.transitions.len() as u32;
                for (next, violated) in successors(counter, &self.states[state as usize], step, gap)? {
                    let to = self.intern(next);
                    self.transitions.push(Transition { to, violated });
                }
                self.known.entry(key).or_insert(start..self.transitions.len() as u32).clone()
            }
        };
        Ok(&self.transitions[range.start as usize..range.end as usize])
    }

    fn intern(&mut self, state: MachineState) -> u32 {
        *self.ids.entry(state).or_insert_with_key(|state| {
            self.states.push(state.clone());
            self.states.len() as u32 - 1
        })
    }
}

fn successors(
    counter: &Counter,
    state: &MachineState,
    step: &Move,
    gap: Gap,
) -> Result<Vec<(MachineState, Set)>, Stop> {
    let automaton = &counter.automaton;
    let mut next = state.clone();
    let mut markedness = Set::default();
    if let Some((signature, is_vowel)) = &step.output {
        if counter.mentions_syllables() {
            let has_vowel = state.syllable_has_vowel || *is_vowel;
            if state.syllable_has_vowel && *is_vowel || gap.has(Gap::SYLLABLE) && !has_vowel {
                return Ok(Vec::new());
            }
            next.syllable_has_vowel = has_vowel && !gap.has(Gap::SYLLABLE);
        }
        let advance = |nodes: &Set| automaton.cross(automaton.read(nodes, signature), gap);
        next.nodes =
            automaton.cross(automaton.read(&state.nodes, signature).chain(counter.starts.iter().copied()), gap);
        next.forbidden = advance(&state.forbidden);
        next.required = state.required.iter().map(advance).collect();
        next.gap = gap;
        markedness = counter.matched(&next.nodes).collect();
    }

    let mut guesses = vec![(next, Set::default())];
    for index in step.penalising.iter() {
        let rule = &counter.rules[index];
        if rule.right.is_some_and(|right| !state.nodes.contains(right.accept)) {
            continue;
        }
        let context = rule.left.map(|left| automaton.cross([left.start].into_iter(), guesses[0].0.gap));
        let mut unpaid = if context.is_some() { guesses.clone() } else { Vec::new() };
        unpaid.iter_mut().for_each(|(state, _)| context.iter().for_each(|context| state.forbidden.add_all(context)));
        for (state, paid) in &mut guesses {
            paid.insert(index);
            state.required.extend(context.clone());
        }
        guesses.extend(unpaid);
        guesses.retain(|(state, _)| !automaton.accepts(&state.forbidden) && !state.required.iter().any(Set::is_empty));
        if guesses.is_empty() {
            return Ok(guesses);
        }
        if guesses.len() > MOST_GUESSES {
            return Err(Stop::Limit);
        }
    }
    guesses.retain_mut(|(state, paid)| {
        // GEN makes only the edits that some constraint penalises.
        let is_licensed = step.is_licensed || !paid.is_empty();
        paid.add_all(&markedness);
        state.required.retain(|context| !automaton.accepts(context));
        state.required.sort_unstable();
        state.required.dedup();
        is_licensed && !automaton.accepts(&state.forbidden) && !state.required.iter().any(Set::is_empty)
    });
    Ok(guesses)
}
