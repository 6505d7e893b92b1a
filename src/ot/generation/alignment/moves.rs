//! The moves of an alignment. From any point in an input and a candidate, it can pair their next segments, delete the
//! input's, or insert the candidate's. Each move comes with the definitions that it violates, and with a cost.

use std::ops::Add;

use smallvec::{SmallVec, smallvec};

use super::subscripts::SubscriptLinks;
use crate::ot::generation::contexts::ContextMatches;
use crate::ot::generation::correspondence::SegmentEdit;
use crate::ot::generation::count::{AlignmentStep, Count, Violation};
use crate::ot::generation::counter::{Counter, DefinitionId};
use crate::phonology::{Form, Inventory};

/// Which segments may correspond.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum AlignmentMode {
    /// Those that [`Counter::can_change`] allows.
    Natural,
    /// A consonant and a vowel also do if any definition counts that, since the typed marks may mean it.
    Generous,
}

/// How many segments of each form have been aligned. It names a cell of the table of alignments.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct GapPair {
    pub input: usize,
    pub candidate: usize,
}

impl GapPair {
    fn past_input_segment(self) -> Self {
        Self { input: self.input + 1, ..self }
    }

    fn past_candidate_segment(self) -> Self {
        Self { candidate: self.candidate + 1, ..self }
    }

    fn past_both(self) -> Self {
        self.past_input_segment().past_candidate_segment()
    }
}

/// How unlikely a linguist is to mean an alignment. The earlier fields count most.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct AlignmentCost {
    pub edits: u32,
    /// The edits that no definition counts.
    unseen_edits: u32,
    changed_features: u32,
    violations: u32,
}

impl Add for AlignmentCost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            edits: self.edits + other.edits,
            unseen_edits: self.unseen_edits + other.unseen_edits,
            changed_features: self.changed_features + other.changed_features,
            violations: self.violations + other.violations,
        }
    }
}

/// A way from one cell to a neighbour.
#[derive(Clone)]
pub(super) struct AlignmentMove {
    start: GapPair,
    pub end: GapPair,
    /// Usually one. A segment that its subscript pairs with others elsewhere may have none, or several.
    steps: SmallVec<[AlignmentStep; 1]>,
    pub violated: SmallVec<[DefinitionId; 4]>,
    pub cost: AlignmentCost,
}

impl AlignmentMove {
    /// A move that has no steps and costs nothing.
    fn free(start: GapPair, end: GapPair) -> Self {
        Self { start, end, steps: SmallVec::new(), violated: SmallVec::new(), cost: AlignmentCost::default() }
    }

    /// Passes over a segment whose correspondent is elsewhere. That counts as an edit, so that subscripts which are in
    /// order hold the rest in place.
    fn passing(start: GapPair, end: GapPair) -> Self {
        Self { cost: AlignmentCost { edits: 1, ..AlignmentCost::default() }, ..Self::free(start, end) }
    }

    /// Whether it pairs two different segments.
    pub fn is_change(&self) -> bool {
        self.end == self.start.past_both() && self.cost.edits > 0
    }

    /// This move and the next, as one.
    pub fn then(mut self, next: Self) -> Self {
        self.steps.extend(next.steps);
        self.violated.extend(next.violated);
        Self { end: next.end, cost: self.cost + next.cost, ..self }
    }
}

/// Makes the moves for one input and one candidate.
pub(super) struct Aligner<'a> {
    pub input: &'a Form,
    pub candidate: &'a Form,
    counter: &'a Counter,
    inventory: &'a Inventory,
    mode: AlignmentMode,
    input_contexts: ContextMatches,
    candidate_contexts: ContextMatches,
    links: SubscriptLinks,
}

impl<'a> Aligner<'a> {
    pub fn new(
        counter: &'a Counter,
        input: &'a Form,
        candidate: &'a Form,
        inventory: &'a Inventory,
        mode: AlignmentMode,
    ) -> Self {
        Self {
            input,
            candidate,
            counter,
            inventory,
            mode,
            input_contexts: ContextMatches::new(counter, input, &counter.signatures(input, inventory)),
            candidate_contexts: ContextMatches::new(counter, candidate, &counter.signatures(candidate, inventory)),
            links: SubscriptLinks::new(input, candidate),
        }
    }

    /// The moves from a cell, in the order that breaks ties. Only the last cell has none.
    pub fn moves(&self, start: GapPair) -> impl Iterator<Item = AlignmentMove> {
        [self.pairing(start), self.deletion(start), self.insertion(start)].into_iter().flatten()
    }

    pub fn deletion(&self, start: GapPair) -> Option<AlignmentMove> {
        let &segment = self.input.segments.get(start.input)?;
        let end = start.past_input_segment();
        if self.links.is_linked(start.input) {
            return Some(AlignmentMove::passing(start, end));
        }
        Some(self.edit(SegmentEdit::Delete(segment), start, end))
    }

    /// A segment that its subscript pairs out of turn has all its correspondences counted here.
    pub fn insertion(&self, start: GapPair) -> Option<AlignmentMove> {
        let &segment = self.candidate.segments.get(start.candidate)?;
        let end = start.past_candidate_segment();
        match self.links.sources_of(start.candidate) {
            None | Some([]) => Some(self.edit(SegmentEdit::Insert(segment), start, end)),
            Some(sources) => Some(self.with_sources(AlignmentMove::passing(start, end), sources)),
        }
    }

    fn pairing(&self, start: GapPair) -> Option<AlignmentMove> {
        let &from = self.input.segments.get(start.input)?;
        let &to = self.candidate.segments.get(start.candidate)?;
        if let Some(sources) = self.links.sources_of(start.candidate) {
            if !sources.contains(&start.input) {
                return None;
            }
            return Some(self.with_sources(AlignmentMove::free(start, start.past_both()), sources));
        }
        if self.links.is_numbered(start.input) {
            return None;
        }
        let pairing = self.correspondence(start);
        let is_allowed = from == to
            || (self.mode == AlignmentMode::Generous && !pairing.violated.is_empty())
            || self.counter.can_change(from, to, &pairing.violated.iter().copied().collect(), self.inventory);
        is_allowed.then_some(pairing)
    }

    /// Adds to a move the correspondence of its candidate segment with each of some input segments, at no cost.
    fn with_sources(&self, mut base: AlignmentMove, sources: &[usize]) -> AlignmentMove {
        for &source in sources {
            let link = self.correspondence(GapPair { input: source, candidate: base.start.candidate });
            base.steps.extend(link.steps);
            base.violated.extend(link.violated);
        }
        base
    }

    /// The segments after a cell, as each other's correspondents.
    fn correspondence(&self, start: GapPair) -> AlignmentMove {
        let from = self.input.segments[start.input];
        let to = self.candidate.segments[start.candidate];
        if from != to {
            return self.edit(SegmentEdit::Change { from, to }, start, start.past_both());
        }
        let step = AlignmentStep { from: Some(start.input), to: Some(start.candidate), is_unseen: false };
        AlignmentMove { steps: smallvec![step], ..AlignmentMove::free(start, start.past_both()) }
    }

    fn edit(&self, edit: SegmentEdit, start: GapPair, end: GapPair) -> AlignmentMove {
        let is_in_context = |&definition: &DefinitionId| match edit {
            SegmentEdit::Delete(_) => self.input_contexts.hold(definition, start.input, end.input),
            _ => self.candidate_contexts.hold(definition, start.candidate, end.candidate),
        };
        let violated: SmallVec<_> =
            self.counter.penalising(edit, self.inventory).iter().filter(is_in_context).collect();
        let step = AlignmentStep {
            from: (end.input > start.input).then_some(start.input),
            to: (end.candidate > start.candidate).then_some(start.candidate),
            is_unseen: violated.is_empty(),
        };
        let changed_features = match edit {
            SegmentEdit::Change { from, to } => self.inventory.distance(from, to) as u32,
            SegmentEdit::Delete(_) | SegmentEdit::Insert(_) => 0,
        };
        let cost = AlignmentCost {
            edits: 1,
            unseen_edits: u32::from(step.is_unseen),
            changed_features,
            violations: violated.len() as u32,
        };
        AlignmentMove { start, end, steps: smallvec![step], violated, cost }
    }

    /// All the violations of the candidate, when it is aligned by this path.
    pub fn count(&self, path: &[AlignmentMove]) -> Count {
        let mut count = self.counter.markedness(self.candidate, self.inventory);
        for taken in path {
            count.steps.extend_from_slice(&taken.steps);
            for &definition in &taken.violated {
                let constraint = self.counter.definitions[definition].constraint;
                count.violations.push(Violation { constraint, gap: taken.start.candidate });
            }
        }
        count
    }
}
