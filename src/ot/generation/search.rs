//! Finds the best candidate for an input under one total order of the constraints, as a shortest path (Riggle 2004).
//!
//! A candidate is made from right to left, a step at a time. A step copies, deletes or changes the next segment of the
//! input, inserts a segment, or passes one of the input's boundaries. The [`Machine`] says what each step violates:
//!
//! ```text
//! /mat/  ── delete t ──▶  ── copy a ──▶ a ── copy m ──▶ ma ── pass # ──▶ done
//!             Max
//! ```
//!
//! Two partial candidates at the same [`SearchPoint`] can go on in the same ways at the same cost, so only the cheaper
//! matters. There are finitely many points, and costs only grow. So although there is no end of candidates, Dijkstra's
//! algorithm ends, and the first complete path that it takes from its queue is the best.

use super::cost::{CostLayout, MAX_VIOLATIONS, RankedCost};
use super::counter::DefinitionId;
use super::excluded::{Excluded, ExclusionState, Exclusions};
use super::generator::{Generator, SegmentOptions};
use super::input_tokens::{InputToken, InputTokens};
use super::machine::{Departure, Machine};
use super::moves::{Deletion, MoveId, OutputChoice};
use super::search_tree::{ROOT, SearchNode, SearchNodeId, SearchPoint, SearchTree};
use crate::foundation::{Budget, CancellationToken, Stop, limits};
use crate::ot::marks::Mark;
use crate::phonology::{Form, Gap};

/// A step violates each definition once at most, so no path of this length overflows its cost.
const LONGEST_PATH: u16 = MAX_VIOLATIONS;
const MAX_NODES: usize = 4 * limits::GEN_STATES;
const EXPECTED_NODES_PER_TOKEN: usize = 16;
const STEPS_PER_TRANSITION: usize = 4;

/// A candidate that GEN made.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Candidate {
    pub form: Form,
    pub marks: Vec<Mark>,
    /// For each segment, its position in the input, unless it was inserted.
    pub sources: Vec<Option<usize>>,
}

#[derive(Clone, Copy)]
pub(super) struct CandidateQuery<'a> {
    pub input: &'a Form,
    /// All the definitions, from the highest ranked down.
    pub order: &'a [DefinitionId],
    /// Only a candidate that is better than these marks will do.
    pub to_beat: Option<&'a [Mark]>,
    pub excluded: &'a [Excluded<'a>],
    pub cancellation: &'a CancellationToken,
}

/// A cost of `WORDS` words must have a lane for each definition.
pub(super) fn best_candidate<const WORDS: usize>(
    generator: &Generator,
    machine: &mut Machine,
    query: CandidateQuery,
) -> Result<Option<Candidate>, Stop> {
    let counter = &generator.counter;
    let input = InputTokens::new(query.input, counter);
    let layout = CostLayout::new(query.order);
    let bound = query.to_beat.map_or(RankedCost::<WORDS>::INFINITE, |marks| layout.pack(marks, counter));

    let mut tree = SearchTree::new(bound, EXPECTED_NODES_PER_TOKEN * input.tokens.len());
    let start = machine.start(counter, input.right_edge);
    let unread = input.tokens.len() as u16;
    tree.offer(SearchNode {
        point: SearchPoint { unread, owed: Gap::NONE, state: start.to, exclusion: ExclusionState::START },
        cost: layout.add(RankedCost::ZERO, &start.violated),
        length: 0,
        parent: ROOT,
        output: None,
    });

    let exclusions = Exclusions::new(query.excluded, counter.mentions_syllables());
    let budget = Budget::standard(query.cancellation);
    let mut search = CandidateSearch { generator, machine, input: &input, layout, exclusions, tree, budget };
    search.run(&generator.options(query.input))
}

struct CandidateSearch<'a, const WORDS: usize> {
    generator: &'a Generator,
    machine: &'a mut Machine,
    input: &'a InputTokens,
    layout: CostLayout,
    exclusions: Exclusions,
    tree: SearchTree<WORDS>,
    budget: Budget,
}

impl<const WORDS: usize> CandidateSearch<'_, WORDS> {
    /// `options` are those of each segment of the input. The order in which steps are tried here breaks ties.
    fn run(&mut self, options: &[SegmentOptions]) -> Result<Option<Candidate>, Stop> {
        while let Some(id) = self.tree.pop_cheapest() {
            let SearchNode { point, length, .. } = self.tree.nodes[id];
            if length == LONGEST_PATH || self.tree.nodes.len() > MAX_NODES {
                return Err(Stop::Limit);
            }
            match self.input.tokens[usize::from(point.unread) - 1] {
                InputToken::Segment(position) => self.read_segment(id, &options[position])?,
                InputToken::Boundary(boundary) => {
                    if let Some(past) = self.past_boundary(point, boundary) {
                        if past.unread > 0 {
                            self.tree.offer(self.child(id, past));
                        } else if self.is_complete(past) {
                            return Ok(Some(self.candidate(id)));
                        }
                    }
                }
            }
            for &insertion in &self.generator.insertions {
                self.add_segment(id, insertion, point.unread)?;
            }
        }
        Ok(None)
    }

    /// A path that is one step longer than another, and so far has no more cost or output.
    fn child(&self, parent: SearchNodeId, point: SearchPoint) -> SearchNode<WORDS> {
        let SearchNode { cost, length, .. } = self.tree.nodes[parent];
        SearchNode { point, cost, length: length + 1, parent, output: None }
    }

    /// The point after a boundary of the input, if the candidate has that boundary too.
    fn past_boundary(&self, point: SearchPoint, boundary: Gap) -> Option<SearchPoint> {
        if !self.machine.state(point.state).gap.has(boundary) {
            return None;
        }
        Some(SearchPoint { unread: point.unread - 1, owed: point.owed.without(boundary), ..point })
    }

    /// Whether a path that has read all the input has made a candidate that will do.
    fn is_complete(&self, point: SearchPoint) -> bool {
        point.owed == Gap::NONE
            && self.machine.state(point.state).can_end()
            && !self.exclusions.is_excluded(point.exclusion)
    }

    /// Extends a path by all that may become of the next segment of the input.
    fn read_segment(&mut self, parent: SearchNodeId, options: &SegmentOptions) -> Result<(), Stop> {
        let unread = self.tree.nodes[parent].point.unread - 1;
        self.add_segment(parent, options.copy, unread)?;
        if let Some(deletion) = &options.deletion {
            self.delete_segment(parent, deletion, unread)?;
        }
        for &change in options.changes {
            self.add_segment(parent, change, unread)?;
        }
        Ok(())
    }

    /// Extends a path by a deletion, which leaves `unread` tokens.
    fn delete_segment(&mut self, parent: SearchNodeId, deletion: &Deletion, unread: u16) -> Result<(), Stop> {
        let point = self.tree.nodes[parent].point;
        let mut child = self.child(parent, SearchPoint { unread, ..point });
        child.cost = self.layout.add(child.cost, &deletion.violated_in_context);
        if self.is_too_costly(child.cost, deletion.id) {
            return Ok(());
        }
        self.follow(Departure { from: point.state, by: deletion.id, gap: Gap::NONE }, &[child])
    }

    /// Extends a path by a segment, with each gap that may stand to its left. That leaves `unread` tokens.
    fn add_segment(&mut self, parent: SearchNodeId, choice: OutputChoice, unread: u16) -> Result<(), Stop> {
        let SearchNode { point, cost, .. } = self.tree.nodes[parent];
        if point.owed != Gap::NONE || self.is_too_costly(cost, choice.id) {
            return Ok(());
        }
        for &gap in &self.input.candidate_gaps {
            // Syllable edges are the candidate's own, but the input must show any other mark.
            let owed = gap.without(Gap::SYLLABLE);
            let child_with = |segment| {
                let exclusion = self.exclusions.next(point.exclusion, segment, gap);
                let child = self.child(parent, SearchPoint { unread, owed, exclusion, ..point });
                SearchNode { output: Some(segment), ..child }
            };
            let child = child_with(choice.segment);
            let departure = Departure { from: point.state, by: choice.id, gap };
            match choice.spare {
                Some(spare) if child.point.exclusion != ExclusionState::CLEAR => {
                    self.follow(departure, &[child, child_with(spare)])?;
                }
                _ => self.follow(departure, &[child])?,
            }
        }
        Ok(())
    }

    /// Whether a move is sure to take a cost past the bound, so that the machine need not be asked.
    fn is_too_costly(&self, cost: RankedCost<WORDS>, next: MoveId) -> bool {
        self.layout.add(cost, &self.generator.moves[next].certain) >= self.tree.bound
    }

    /// Offers some paths once for each transition of their last move, with its state and its violations.
    fn follow(&mut self, departure: Departure, children: &[SearchNode<WORDS>]) -> Result<(), Stop> {
        let transitions = self.machine.follow(departure, &self.generator.counter, &self.generator.moves)?;
        self.budget.spend(STEPS_PER_TRANSITION * (1 + transitions.len()))?;
        for transition in transitions {
            for &child in children {
                let point = SearchPoint { state: transition.to, ..child.point };
                let cost = self.layout.add(child.cost, &transition.violated);
                self.tree.offer(SearchNode { point, cost, ..child });
            }
        }
        Ok(())
    }

    /// The path was made from right to left, so walking it back spells the candidate.
    fn candidate(&self, last: SearchNodeId) -> Candidate {
        let nodes = &self.tree.nodes;
        let mut form = Form { segments: Vec::new(), gaps: Vec::new(), subscripts: Vec::new() };
        let mut sources = Vec::new();
        let mut id = last;
        while id != ROOT {
            let node = &nodes[id];
            if let Some(segment) = node.output {
                form.gaps.push(self.machine.state(node.point.state).gap);
                form.segments.push(segment);
                sources.push(self.source_of(node));
            }
            id = node.parent;
        }
        form.gaps.push(self.input.right_edge);
        Candidate { form, marks: self.layout.unpack(nodes[last].cost, &self.generator.counter), sources }
    }

    /// The position of the input segment that a path's last step read, if it read one.
    fn source_of(&self, node: &SearchNode<WORDS>) -> Option<usize> {
        let has_read = node.point.unread < self.tree.nodes[node.parent].point.unread;
        match self.input.tokens.get(usize::from(node.point.unread)) {
            Some(&InputToken::Segment(position)) if has_read => Some(position),
            _ => None,
        }
    }
}
