//! EVAL over the infinite candidate set: a shortest path, under lexicographic weights, through the input crossed with
//! the constraints (Riggle 2004).

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry as Slot;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::excluded::{Excluded, Exclusions, Progress};
use super::generator::{Choice, SegmentOptions};
use super::machine::Machine;
use crate::foundation::{Budget, CancellationToken, Entry, Set, Stop, limits, lock};
use crate::ot::Generator;
use crate::phonology::{Form, Gap, Segment};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Candidate {
    pub form: Form,
    pub marks: Vec<Entry>,
    /// For each segment, its position in the input, unless it was inserted.
    pub sources: Vec<Option<usize>>,
}

/// A winner to find a rival for.
#[derive(Clone, Copy, Hash)]
pub struct Challenge<'a> {
    pub input: &'a Form,
    /// The winner's.
    pub marks: &'a [Entry],
    /// The forms to pass over, among them the winner's own.
    pub excluded: &'a [Excluded<'a>],
}

impl Generator {
    /// The winner when the constraints are ranked by `level`, and within a level in their own order.
    pub fn optimum(
        &self,
        input: &Form,
        level: &dyn Fn(usize) -> usize,
        cancellation: &CancellationToken,
    ) -> Result<Option<Candidate>, Stop> {
        let order = (0..self.counter.rules.len()).sorted_by_key(|&rule| level(self.counter.rules[rule].constraint));
        self.search(Query { input, order: &order.collect_vec(), to_beat: None, excluded: &[], cancellation })
    }

    /// The best candidate that beats a winner under some order that refines the levels.
    pub fn rival(
        &self,
        Challenge { input, marks, excluded }: Challenge,
        level: &dyn Fn(usize) -> usize,
        cancellation: &CancellationToken,
    ) -> Result<Option<Candidate>, Stop> {
        let rules = &self.counter.rules;
        let is_violated =
            |rule: usize| marks.iter().any(|mark| mark.0 as usize == rules[rule].constraint && mark.1 > 0);
        let ranked = (0..rules.len()).map(|rule| (level(rules[rule].constraint), rule)).sorted_unstable().collect_vec();
        let strata = ranked
            .chunk_by(|a, b| a.0 == b.0)
            .map(|stratum| stratum.iter().map(|entry| entry.1).collect_vec())
            .collect_vec();
        // A rival wins at the first stratum where it differs, on a constraint that the winner violates. So it is
        // enough that each such constraint heads its stratum in one of the orders tried.
        let tries =
            strata.iter().map(|stratum| stratum.iter().filter(|&&rule| is_violated(rule)).count()).max().unwrap_or(0);
        for attempt in 0..tries {
            let mut order = Vec::with_capacity(rules.len());
            for stratum in &strata {
                let head = stratum.iter().copied().filter(|&rule| is_violated(rule)).nth(attempt);
                order.extend(head.into_iter().chain(stratum.iter().copied().filter(|&rule| Some(rule) != head)));
            }
            if let Some(rival) =
                self.search(Query { input, order: &order, to_beat: Some(marks), excluded, cancellation })?
            {
                return Ok(Some(rival));
            }
        }
        Ok(None)
    }

    fn search(&self, query: Query) -> Result<Option<Candidate>, Stop> {
        let machines = || lock(&self.machines);
        let mut machine = machines().pop().unwrap_or_default();
        let run = match query.order.len() {
            0..=8 => CandidateSearch::<2>::run,
            9..=24 => CandidateSearch::<6>::run,
            25..=64 => CandidateSearch::<16>::run,
            _ => CandidateSearch::<{ limits::DEFINED_CONSTRAINTS / 4 }>::run,
        };
        let mut found = run(self, &mut machine, query);
        // A machine that other words filled says nothing about this one.
        if machine.is_full() {
            machine = Machine::default();
            found = run(self, &mut machine, query);
        }
        machines().push(machine);
        found
    }
}

/// One search, under one total order of the rules.
#[derive(Clone, Copy)]
struct Query<'a> {
    input: &'a Form,
    order: &'a [usize],
    to_beat: Option<&'a [Entry]>,
    excluded: &'a [Excluded<'a>],
    cancellation: &'a CancellationToken,
}

/// Violations in ranked order, 16 bits each, so that comparing two costs is comparing arrays.
type Cost<const N: usize> = [u64; N];

/// No path is long enough to overflow its 16 bits.
const LONGEST_PATH: u32 = 60_000;

const STEPS_PER_TRANSITION: usize = 4;

#[derive(Clone, Copy)]
enum Token {
    /// The position of a segment in the input.
    Segment(usize),
    /// A boundary of the input that every candidate keeps.
    Boundary(Gap),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct SearchState {
    /// The tokens still to be read.
    unread: u16,
    /// Boundaries put into the candidate that the input has yet to show.
    owed: u8,
    state: u32,
    /// Which excluded forms the output so far could still become.
    spelt: Progress,
}

struct SearchNode<const N: usize> {
    place: SearchState,
    cost: Cost<N>,
    parent: u32,
    length: u32,
    output: Option<Segment>,
}

struct Frontier<const N: usize> {
    /// For each rule, its word in a cost and the value of one violation there.
    lanes: Vec<(usize, u64)>,
    bound: Cost<N>,
    nodes: Vec<SearchNode<N>>,
    best: FxHashMap<SearchState, u32>,
    queue: BinaryHeap<Reverse<(Cost<N>, u32)>>,
}

impl<const N: usize> Frontier<N> {
    fn charged(&self, mut cost: Cost<N>, violated: &Set) -> Cost<N> {
        violated.iter().for_each(|rule| cost[self.lanes[rule].0] += self.lanes[rule].1);
        cost
    }

    fn offer(&mut self, node: SearchNode<N>) {
        if node.cost >= self.bound {
            return;
        }
        let index = self.nodes.len() as u32;
        match self.best.entry(node.place) {
            Slot::Occupied(known) if self.nodes[*known.get() as usize].cost <= node.cost => return,
            slot => drop(slot.insert_entry(index)),
        }
        self.queue.push(Reverse((node.cost, index)));
        self.nodes.push(node);
    }
}

struct CandidateSearch<'a, const N: usize> {
    generator: &'a Generator,
    machine: &'a mut Machine,
    tokens: Vec<Token>,
    budget: Budget,
    /// What may stand to the left of a segment.
    gaps: Vec<Gap>,
    exclusions: Exclusions,
    frontier: Frontier<N>,
}

impl<const N: usize> CandidateSearch<'_, N> {
    fn run(generator: &Generator, machine: &mut Machine, query: Query) -> Result<Option<Candidate>, Stop> {
        let Query { input, order, to_beat, excluded, cancellation } = query;
        let counter = &generator.counter;
        let mut lanes = vec![(0, 0); order.len()];
        order.iter().enumerate().for_each(|(rank, &rule)| lanes[rule] = (rank / 4, 1 << (48 - 16 * (rank % 4))));
        let mut bound = [if to_beat.is_some() { 0 } else { u64::MAX }; N];
        for &(constraint, count) in to_beat.unwrap_or_default() {
            if let Ok(rule) = counter.rules.binary_search_by_key(&(constraint as usize), |rule| rule.constraint) {
                bound[lanes[rule].0] += lanes[rule].1 * count.clamp(0, LONGEST_PATH as i32) as u64;
            }
        }

        // Candidates have their own syllables, and the input's other boundaries.
        let mentioned = counter.automaton.mentions();
        let kept = |gap: Gap| {
            Gap(gap.0 & mentioned.0 & !Gap::WORD.0).and(if gap.has(Gap::WORD) { Gap::WORD } else { Gap::NONE })
        };
        let mut tokens = vec![Token::Boundary(kept(input.gaps[0]))];
        for at in 0..input.segments.len() {
            tokens.extend(Some(kept(input.gaps[at])).filter(|&gap| at > 0 && gap != Gap::NONE).map(Token::Boundary));
            tokens.push(Token::Segment(at));
        }
        let possible = input.gaps.iter().fold(Gap::NONE, |all, &gap| all.and(kept(gap)));
        let is_sound = |gap: &Gap| gap.has(Gap::WORD) || gap.0 & Gap::WORD.0 == gap.0 & mentioned.0 & Gap::SYLLABLE.0;
        let gaps = (0..=possible.0).map(Gap).filter(|&gap| possible.has(gap)).filter(is_sound).collect();

        let start = machine.start(counter, kept(input.gaps[input.segments.len()]));
        let room = 16 * tokens.len();
        let best = FxHashMap::with_capacity_and_hasher(room, Default::default());
        let mut frontier =
            Frontier { lanes, bound, nodes: Vec::with_capacity(room), best, queue: BinaryHeap::with_capacity(room) };
        let place = SearchState { unread: tokens.len() as u16, owed: 0, state: start.to, spelt: Progress::START };
        frontier.offer(SearchNode {
            place,
            cost: frontier.charged([0; N], &start.violated),
            parent: 0,
            length: 0,
            output: None,
        });
        let (exclusions, budget) =
            (Exclusions::new(excluded, counter.mentions_syllables()), Budget::standard(cancellation));
        CandidateSearch { generator, machine, tokens, budget, gaps, exclusions, frontier }
            .shortest_path(&generator.options(input))
    }

    fn shortest_path(&mut self, options: &[SegmentOptions]) -> Result<Option<Candidate>, Stop> {
        let insertions = SegmentOptions { choices: &self.generator.insertions, on_deletion: Set::default() };
        while let Some(Reverse((cost, index))) = self.frontier.queue.pop() {
            let SearchNode { place, length, .. } = self.frontier.nodes[index as usize];
            if self.frontier.best[&place] != index {
                continue;
            }
            if length == LONGEST_PATH || self.frontier.nodes.len() > 4 * limits::GEN_STATES {
                return Err(Stop::Limit);
            }
            match self.tokens[place.unread as usize - 1] {
                Token::Segment(position) => self.take(index, &options[position], place.unread - 1)?,
                Token::Boundary(gap) if self.machine.gap(place.state).has(gap) => {
                    let place = SearchState { unread: place.unread - 1, owed: place.owed & !gap.0, ..place };
                    if place.unread > 0 {
                        self.frontier.offer(SearchNode {
                            place,
                            cost,
                            parent: index,
                            length: length + 1,
                            output: None,
                        });
                    } else if place.owed == 0
                        && self.machine.can_end(place.state)
                        && !self.exclusions.is_excluded(place.spelt)
                    {
                        return Ok(Some(self.candidate(index)));
                    }
                }
                Token::Boundary(_) => {}
            }
            self.take(index, &insertions, place.unread)?;
        }
        Ok(None)
    }

    /// Follows each of the choices from a node, leaving `unread` tokens.
    fn take(&mut self, parent: u32, options: &SegmentOptions, unread: u16) -> Result<(), Stop> {
        let SearchNode { place, cost, length, .. } = self.frontier.nodes[parent as usize];
        let Generator { counter, moves, .. } = self.generator;
        for &Choice { id, output, spare } in options.choices {
            if output.is_some() && place.owed != 0 {
                continue;
            }
            let cost = if output.is_none() { self.frontier.charged(cost, &options.on_deletion) } else { cost };
            let step = &moves[id as usize];
            if self.frontier.charged(cost, &step.certain) >= self.frontier.bound {
                continue;
            }
            let gaps = if output.is_some() { &self.gaps[..] } else { &[Gap::NONE] };
            for &gap in gaps {
                let spelt = |output: Option<Segment>| {
                    output.map_or(place.spelt, |segment| self.exclusions.next(place.spelt, segment, gap))
                };
                let spare = spare.filter(|_| spelt(output) != Progress::CLEAR).map(Some);
                let owed = if output.is_some() { gap.0 & !Gap::SYLLABLE.0 } else { place.owed };
                let transitions = self.machine.follow(counter, place.state, id, step, gap)?;
                self.budget.spend(STEPS_PER_TRANSITION * (1 + transitions.len()))?;
                for transition in transitions {
                    let cost = self.frontier.charged(cost, &transition.violated);
                    for output in [output].into_iter().chain(spare) {
                        let place = SearchState { unread, owed, state: transition.to, spelt: spelt(output) };
                        self.frontier.offer(SearchNode { place, cost, parent, length: length + 1, output });
                    }
                }
            }
        }
        Ok(())
    }

    /// The path was made from right to left, so walking it back spells the candidate.
    fn candidate(&self, last: u32) -> Candidate {
        let Frontier { nodes, lanes, .. } = &self.frontier;
        let mut form = Form { segments: Vec::new(), gaps: Vec::new(), subscripts: Vec::new() };
        let mut sources = Vec::new();
        let mut index = last;
        while index != 0 {
            let SearchNode { place, parent, output, .. } = nodes[index as usize];
            if let Some(segment) = output {
                form.segments.push(segment);
                form.gaps.push(self.machine.gap(place.state));
                let has_read = place.unread < nodes[parent as usize].place.unread;
                sources.push(match self.tokens.get(place.unread as usize) {
                    Some(&Token::Segment(position)) if has_read => Some(position),
                    _ => None,
                });
            }
            index = parent;
        }
        form.gaps.push(self.machine.gap(nodes[0].place.state));
        let count = |(word, unit): (usize, u64)| ((nodes[last as usize].cost[word] / unit) & 0xffff) as i32;
        let marks =
            self.generator.counter.rules.iter().zip(lanes).map(|(rule, &lane)| (rule.constraint as u32, count(lane)));
        Candidate { form, marks: marks.filter(|mark| mark.1 != 0).collect(), sources }
    }
}
