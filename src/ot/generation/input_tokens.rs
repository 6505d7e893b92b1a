//! An input as GEN's search reads it: its segments, and the boundaries that every candidate must keep.
//!
//! Candidates have their own syllables. They keep the input's word edges, and those of its other marks, such as
//! morpheme boundaries and stress, that some definition mentions.

use super::counter::Counter;
use crate::phonology::{Form, Gap};

#[derive(Clone, Copy)]
pub(super) enum InputToken {
    /// The position of a segment in the input.
    Segment(usize),
    Boundary(Gap),
}

pub(super) struct InputTokens {
    /// From left to right. The first is the word's left edge.
    pub tokens: Vec<InputToken>,
    /// This is no token, since the search starts out from it.
    pub right_edge: Gap,
    /// What may stand to the left of a segment in a candidate, in the order that breaks ties.
    pub candidate_gaps: Vec<Gap>,
}

impl InputTokens {
    pub fn new(input: &Form, counter: &Counter) -> Self {
        let mentioned = counter.automaton.mentions();
        let mut tokens = vec![InputToken::Boundary(kept_marks(input.gaps[0], mentioned))];
        for position in 0..input.segments.len() {
            let boundary = kept_marks(input.gaps[position], mentioned);
            if position > 0 && boundary != Gap::NONE {
                tokens.push(InputToken::Boundary(boundary));
            }
            tokens.push(InputToken::Segment(position));
        }
        let right_edge = kept_marks(input.gaps[input.segments.len()], mentioned);

        // These include a syllable edge even if the input has no dots, since a word edge is one.
        let all_marks = input.gaps.iter().fold(Gap::NONE, |all, &gap| all.and(kept_marks(gap, mentioned)));
        let candidate_gaps = all_marks.subsets().filter(|&gap| has_possible_edge(gap, mentioned)).collect();
        Self { tokens, right_edge, candidate_gaps }
    }
}

/// What candidates keep of a gap of the input.
fn kept_marks(gap: Gap, mentioned: Gap) -> Gap {
    let other_marks = gap.intersection(mentioned).without(Gap::WORD);
    if gap.has(Gap::WORD) { other_marks.and(Gap::WORD) } else { other_marks }
}

/// A gap may be a word edge or no edge. It may be just a syllable edge only if some definition mentions syllables.
fn has_possible_edge(gap: Gap, mentioned: Gap) -> bool {
    let edge = gap.intersection(Gap::WORD);
    edge == Gap::WORD || edge == Gap::NONE || (edge == Gap::SYLLABLE && mentioned.has(Gap::SYLLABLE))
}
