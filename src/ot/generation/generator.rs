//! GEN: the candidates for any input, which are all the forms that deletions, insertions and changes can make of it.
//!
//! There are infinitely many, so a [`Generator`] holds only the [moves](super::moves) that make them.
//! [`eval`](super::eval) searches among them.

use std::cell::LazyCell;
use std::sync::Mutex;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::contexts::ContextMatches;
use super::counter::{Counter, DefinitionSet};
use super::machine::Machine;
use super::moves::{Deletion, Move, MoveBuilder, MoveId, OutputChoice, SegmentMoves};
use crate::foundation::IndexVec;
use crate::ot::marks::Mark;
use crate::phonology::{Form, Inventory, Segment};

pub struct Generator {
    pub(super) counter: Counter,
    pub(super) moves: IndexVec<MoveId, Move>,
    /// What may be inserted at any gap.
    pub(super) insertions: Vec<OutputChoice>,
    segment_moves: FxHashMap<Segment, SegmentMoves>,
    /// One for each thread that has searched, kept because building states is most of the work.
    pub(super) machines: Mutex<Vec<Machine>>,
}

/// What may become of a segment at its place in an input.
pub(super) struct SegmentOptions<'a> {
    pub copy: OutputChoice,
    pub deletion: Option<Deletion>,
    pub changes: &'a [OutputChoice],
}

impl Generator {
    /// `segments` are the file's, which may be inserted. `others` may also occur in inputs.
    pub fn new(counter: Counter, inventory: &mut Inventory, segments: &[Segment], others: &[Segment]) -> Self {
        // The numbers of segments depend on the history of edits, so ties go by their names.
        let segments = segments.iter().copied().sorted_by_key(|&segment| inventory.name(segment)).collect_vec();
        let mut builder = MoveBuilder::new(&counter, inventory, &segments);
        let insertions = builder.insertions();
        let mut segment_moves = FxHashMap::default();
        for &segment in segments.iter().chain(others).unique() {
            segment_moves.insert(segment, builder.segment_moves(segment));
        }
        let moves = builder.into_moves();
        Self { counter, moves, insertions, segment_moves, machines: Mutex::default() }
    }

    fn contexts(&self, input: &Form) -> ContextMatches {
        let signatures = input.segments.iter().map(|segment| self.segment_moves[segment].signature.clone());
        ContextMatches::new(&self.counter, input, &signatures.collect_vec())
    }

    /// What may become of each segment of an input.
    pub(super) fn options(&self, input: &Form) -> Vec<SegmentOptions<'_>> {
        // Most grammars give no deletion a context, and never need these.
        let contexts = LazyCell::new(|| self.contexts(input));
        let mut options = Vec::with_capacity(input.segments.len());
        for (position, segment) in input.segments.iter().enumerate() {
            let moves = &self.segment_moves[segment];
            let deletion = moves.deletion(|definition| contexts.hold(definition, position, position + 1));
            options.push(SegmentOptions { copy: moves.copy, deletion, changes: &moves.changes });
        }
        options
    }

    /// The distinct rows of faithfulness marks that one edit to some word can have, in its context or in none.
    /// They show which constraints are more specific than which.
    pub fn single_edits<'a>(&self, words: impl Iterator<Item = &'a Form>) -> Vec<Vec<Mark>> {
        let mut rows: FxHashSet<DefinitionSet> = self.moves.iter().map(|known| known.certain.clone()).collect();
        for word in words {
            self.add_single_edits(word, &mut rows);
        }
        rows.iter().sorted().map(|violated| self.one_mark_each(violated)).collect()
    }

    /// Adds the definitions that each edit to a word violates at its place.
    fn add_single_edits(&self, word: &Form, rows: &mut FxHashSet<DefinitionSet>) {
        let contexts = self.contexts(word);
        let violated_between = |id: MoveId, start: usize, end: usize| -> DefinitionSet {
            self.moves[id].penalising.iter().filter(|&definition| contexts.hold(definition, start, end)).collect()
        };
        for gap in 0..word.gaps.len() {
            rows.extend(self.insertions.iter().map(|insertion| violated_between(insertion.id, gap, gap)));
        }
        for (start, segment) in word.segments.iter().enumerate() {
            let end = start + 1;
            let moves = &self.segment_moves[segment];
            rows.extend(moves.changes.iter().map(|change| violated_between(change.id, start, end)));
            if let Some(deletion) = moves.deletion(|definition| contexts.hold(definition, start, end)) {
                let mut violated = violated_between(deletion.id, start, end);
                violated.union_with(&deletion.violated_in_context);
                rows.insert(violated);
            }
        }
    }

    fn one_mark_each(&self, violated: &DefinitionSet) -> Vec<Mark> {
        violated.iter().map(|id| Mark { constraint: self.counter.definitions[id].constraint, count: 1 }).collect()
    }
}
