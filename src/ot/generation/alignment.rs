//! Aligns a typed candidate with its input, and so counts its violations of faithfulness.
//!
//! An alignment is a path through a table with one row for each gap of the input, and one column for each gap of the
//! candidate.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Add;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::correspondence::{Contexts, SegmentEdit};
use super::definition::{AlignmentStep, Count, Counter, Violation};
use crate::foundation::{Budget, CancellationToken, Entry, Set, Stop, limits};
use crate::phonology::{Form, Inventory};

impl Counter {
    /// The violations of a candidate under its most natural alignment.
    pub fn count(&self, input: &Form, candidate: &Form, inventory: &Inventory) -> Count {
        if input.segments == candidate.segments && candidate.subscripts.is_empty() {
            return self.markedness(candidate, inventory);
        }
        let aligner = Aligner::new(self, input, candidate, inventory, Reading::Natural);
        aligner.count(&aligner.natural_path())
    }

    /// The violations under the alignment that agrees best with some `typed` marks, which may be zeros. Any alignment
    /// with the fewest edits will do, and any of its changes may be taken as a deletion and an insertion.
    pub fn count_as_typed(
        &self,
        input: &Form,
        candidate: &Form,
        typed: &[Entry],
        inventory: &Inventory,
        cancellation: &CancellationToken,
    ) -> Result<Count, Stop> {
        let mut targets = Vec::new();
        for &(constraint, marks) in typed {
            let rule = self.rules.binary_search_by_key(&(constraint as usize), |rule| rule.constraint);
            if let Some(rule) = rule.ok().filter(|&rule| self.rules[rule].edits.is_some()) {
                targets.push(TypedMarks { rule, marks });
            }
        }
        let misses = |count: &Count| {
            let is_missed =
                |target: &&TypedMarks| count.places(self.rules[target.rule].constraint).len() as i32 != target.marks;
            targets.iter().filter(is_missed).count()
        };
        let mut best = self.count(input, candidate, inventory);
        for reading in [Reading::Natural, Reading::Generous] {
            if misses(&best) == 0 || best.steps.is_empty() {
                break;
            }
            let aligner = Aligner::new(self, input, candidate, inventory, reading);
            let mut budget = Budget::new(limits::ALIGNMENTS, cancellation);
            if let Some(path) = aligner.closest_path(&targets, misses(&best), &mut budget)? {
                best = aligner.count(&path);
            }
        }
        Ok(best)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Reading {
    Natural,
    /// A consonant and a vowel also correspond if any definition counts that, since the typed marks may mean it.
    Generous,
}

/// The marks that are typed for a faithfulness rule.
struct TypedMarks {
    rule: usize,
    marks: i32,
}

/// How many segments of each form have been aligned.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Position {
    input: usize,
    output: usize,
}

/// How unlikely a linguist is to mean an alignment. The earlier fields count most.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct AlignmentCost {
    edits: u32,
    unseen_edits: u32,
    changed_features: u32,
    violations: u32,
}

impl Add for AlignmentCost {
    type Output = AlignmentCost;

    fn add(self, other: AlignmentCost) -> AlignmentCost {
        AlignmentCost {
            edits: self.edits + other.edits,
            unseen_edits: self.unseen_edits + other.unseen_edits,
            changed_features: self.changed_features + other.changed_features,
            violations: self.violations + other.violations,
        }
    }
}

/// A way from one cell to a neighbour.
#[derive(Clone)]
struct TableMove {
    start: Position,
    end: Position,
    /// Nothing, where a segment is passed over because its subscript pairs it with one elsewhere.
    steps: SmallVec<[AlignmentStep; 1]>,
    violated: SmallVec<[usize; 4]>,
    cost: AlignmentCost,
}

/// A path so far, in the search for typed marks.
struct Partial {
    last: Option<TableMove>,
    parent: usize,
    /// The violations of each target, counted up to one more than is typed.
    marks: Vec<i32>,
}

struct Aligner<'a> {
    counter: &'a Counter,
    input: &'a Form,
    candidate: &'a Form,
    inventory: &'a Inventory,
    reading: Reading,
    in_input: Contexts,
    in_candidate: Contexts,
    /// For each segment of the candidate that has a subscript, the input segments that share it.
    links: Vec<Option<Vec<usize>>>,
    /// The input segments that only a subscript can give a correspondent, and those that one does.
    numbered: Set,
    linked: Set,
    /// The least cost from each cell to the end.
    rest: Vec<AlignmentCost>,
}

impl<'a> Aligner<'a> {
    fn new(
        counter: &'a Counter,
        input: &'a Form,
        candidate: &'a Form,
        inventory: &'a Inventory,
        reading: Reading,
    ) -> Self {
        let (mut links, mut numbered, mut linked) =
            (vec![None; candidate.segments.len()], Set::default(), Set::default());
        // Subscripts pair segments only if both forms have some.
        if !input.subscripts.is_empty() && !candidate.subscripts.is_empty() {
            numbered = input.subscripts.iter().map(|subscript| subscript.position).collect();
            for subscript in &candidate.subscripts {
                let sources: &mut Vec<usize> = links[subscript.position].get_or_insert_default();
                for source in input.subscripts.iter().filter(|source| source.number == subscript.number) {
                    if !sources.contains(&source.position) {
                        sources.push(source.position);
                        linked.insert(source.position);
                    }
                }
            }
        }
        let contexts = |form: &Form| counter.contexts(form, &counter.signatures(form, inventory));
        let mut aligner = Self {
            counter,
            input,
            candidate,
            inventory,
            reading,
            in_input: contexts(input),
            in_candidate: contexts(candidate),
            links,
            numbered,
            linked,
            rest: vec![AlignmentCost::default(); input.gaps.len() * candidate.gaps.len()],
        };
        for input in (0..input.gaps.len()).rev() {
            for output in (0..candidate.gaps.len()).rev() {
                let cell = Position { input, output };
                let least = aligner.moves(cell).map(|next| aligner.cost_through(&next)).min();
                let index = aligner.index(cell);
                aligner.rest[index] = least.unwrap_or_default();
            }
        }
        aligner
    }

    fn index(&self, cell: Position) -> usize {
        cell.input * self.candidate.gaps.len() + cell.output
    }

    fn cost_through(&self, next: &TableMove) -> AlignmentCost {
        next.cost + self.rest[self.index(next.end)]
    }

    fn moves(&self, cell: Position) -> impl Iterator<Item = TableMove> {
        [self.pairing(cell), self.deletion(cell), self.insertion(cell)].into_iter().flatten()
    }

    fn deletion(&self, start: Position) -> Option<TableMove> {
        let &segment = self.input.segments.get(start.input)?;
        let end = Position { input: start.input + 1, ..start };
        if self.linked.contains(start.input) {
            return Some(TableMove::passing(start, end));
        }
        Some(self.edit(SegmentEdit::Delete(segment), start, end))
    }

    /// A segment that its subscript pairs out of turn has all its correspondences counted here.
    fn insertion(&self, start: Position) -> Option<TableMove> {
        let &segment = self.candidate.segments.get(start.output)?;
        let end = Position { output: start.output + 1, ..start };
        match &self.links[start.output] {
            Some(sources) if !sources.is_empty() => Some(self.with_links(TableMove::passing(start, end), sources)),
            _ => Some(self.edit(SegmentEdit::Insert(segment), start, end)),
        }
    }

    fn pairing(&self, start: Position) -> Option<TableMove> {
        let (&from, &to) = (self.input.segments.get(start.input)?, self.candidate.segments.get(start.output)?);
        let end = Position { input: start.input + 1, output: start.output + 1 };
        if let Some(sources) = &self.links[start.output] {
            let in_turn = TableMove { cost: AlignmentCost::default(), ..TableMove::passing(start, end) };
            return sources.contains(&start.input).then(|| self.with_links(in_turn, sources));
        }
        if self.numbered.contains(start.input) {
            return None;
        }
        let pairing = self.correspondence(start);
        let is_meant = self.reading == Reading::Generous && !pairing.violated.is_empty();
        let violated = pairing.violated.iter().copied().collect();
        let exists =
            from == to || is_meant || self.counter.exists(SegmentEdit::Change(from, to), &violated, self.inventory);
        exists.then_some(pairing)
    }

    fn with_links(&self, mut base: TableMove, sources: &[usize]) -> TableMove {
        for &input in sources {
            let link = self.correspondence(Position { input, output: base.start.output });
            base.steps.extend(link.steps);
            base.violated.extend(link.violated);
        }
        base
    }

    /// The segments after a cell, as each other's correspondents.
    fn correspondence(&self, start: Position) -> TableMove {
        let (from, to) = (self.input.segments[start.input], self.candidate.segments[start.output]);
        let end = Position { input: start.input + 1, output: start.output + 1 };
        if from != to {
            return self.edit(SegmentEdit::Change(from, to), start, end);
        }
        let step = AlignmentStep { from: Some(start.input), to: Some(start.output), is_unseen: false };
        TableMove { start, end, steps: [step].into(), violated: SmallVec::new(), cost: AlignmentCost::default() }
    }

    fn edit(&self, edit: SegmentEdit, start: Position, end: Position) -> TableMove {
        let applies = |&rule: &usize| match edit {
            SegmentEdit::Delete(_) => self.in_input.hold(rule, start.input, end.input),
            _ => self.in_candidate.hold(rule, start.output, end.output),
        };
        let violated: SmallVec<_> = self.counter.penalising(edit, self.inventory).iter().filter(applies).collect();
        let step = AlignmentStep {
            from: (end.input > start.input).then_some(start.input),
            to: (end.output > start.output).then_some(start.output),
            is_unseen: violated.is_empty(),
        };
        let changed_features = match edit {
            SegmentEdit::Change(from, to) => self.inventory.distance(from, to) as u32,
            SegmentEdit::Delete(_) | SegmentEdit::Insert(_) => 0,
        };
        let cost = AlignmentCost {
            edits: 1,
            unseen_edits: step.is_unseen.into(),
            changed_features,
            violations: violated.len() as u32,
        };
        TableMove { start, end, steps: [step].into(), violated, cost }
    }

    fn natural_path(&self) -> Vec<TableMove> {
        let mut path: Vec<TableMove> = Vec::new();
        let mut cell = Position::default();
        while let Some(next) = self.moves(cell).min_by_key(|next| self.cost_through(next)) {
            cell = next.end;
            path.push(next);
        }
        path
    }

    /// The moves that keep a path among those with the fewest edits, and each change among them split in two.
    fn permitted_moves(&self, cell: Position) -> Vec<TableMove> {
        let fewest = self.rest[self.index(cell)].edits;
        let mut moves: Vec<TableMove> =
            self.moves(cell).filter(|next| self.cost_through(next).edits == fewest).collect();
        let is_change =
            |next: &TableMove| next.end.input > cell.input && next.end.output > cell.output && next.cost.edits > 0;
        if moves.iter().any(is_change) {
            moves.extend(self.deletion(cell).and_then(|first| Some(first.clone().then(self.insertion(first.end)?))));
            moves.extend(self.insertion(cell).and_then(|first| Some(first.clone().then(self.deletion(first.end)?))));
        }
        moves
    }

    /// The path that misses the fewest targets, if that is fewer than `to_beat`.
    /// Running out of work is an error only while a path that misses none could still be found.
    fn closest_path(
        &self,
        targets: &[TypedMarks],
        to_beat: usize,
        budget: &mut Budget,
    ) -> Result<Option<Vec<TableMove>>, Stop> {
        let mut partials = vec![Partial { last: None, parent: 0, marks: vec![0; targets.len()] }];
        let mut seen = FxHashSet::default();
        // Marks only add up, so a target that is overshot stays missed. Of equal paths, the latest is followed first.
        let mut queue = BinaryHeap::from([(Reverse(0), 0)]);
        let (mut best, mut fewest_misses) = (None, to_beat);
        while let Some((Reverse(overshot), index)) = queue.pop().filter(|(overshot, _)| overshot.0 < fewest_misses) {
            match budget.spend(1) {
                Err(Stop::Limit) if overshot > 0 => break,
                spent => spent?,
            }
            let moves =
                self.permitted_moves(partials[index].last.as_ref().map_or(Position::default(), |last| last.end));
            if moves.is_empty() {
                let misses =
                    targets.iter().zip(&partials[index].marks).filter(|(target, marks)| target.marks != **marks);
                let misses = misses.count();
                if misses < fewest_misses {
                    (best, fewest_misses) = (Some(index), misses);
                }
            }
            for next in moves.into_iter().rev() {
                let (mut marks, mut overshot) = (partials[index].marks.clone(), 0);
                for (target, marks) in targets.iter().zip(&mut marks) {
                    let added = next.violated.iter().filter(|&&rule| rule == target.rule).count() as i32;
                    *marks = (*marks + added).min(target.marks + 1);
                    overshot += usize::from(*marks > target.marks);
                }
                if seen.insert((next.end, marks.clone())) {
                    queue.push((Reverse(overshot), partials.len()));
                    partials.push(Partial { last: Some(next), parent: index, marks });
                }
            }
        }
        let Some(mut index) = best else { return Ok(None) };
        let mut path = Vec::new();
        while let Some(last) = partials[index].last.take() {
            path.push(last);
            index = partials[index].parent;
        }
        path.reverse();
        Ok(Some(path))
    }

    fn count(&self, path: &[TableMove]) -> Count {
        let mut count = self.counter.markedness(self.candidate, self.inventory);
        for next in path {
            count.steps.extend_from_slice(&next.steps);
            for &rule in &next.violated {
                count
                    .violations
                    .push(Violation { constraint: self.counter.rules[rule].constraint, gap: next.start.output });
            }
        }
        count
    }
}

impl TableMove {
    /// Passes over a segment. That counts as an edit, so that subscripts which are in order hold the rest in place.
    fn passing(start: Position, end: Position) -> TableMove {
        TableMove {
            start,
            end,
            steps: SmallVec::new(),
            violated: SmallVec::new(),
            cost: AlignmentCost { edits: 1, ..AlignmentCost::default() },
        }
    }

    fn then(mut self, next: TableMove) -> TableMove {
        self.steps.extend(next.steps);
        self.violated.extend(next.violated);
        TableMove { end: next.end, cost: self.cost + next.cost, ..self }
    }
}
