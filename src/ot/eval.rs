//! EVAL over the infinite candidate set: a shortest path, under lexicographic weights, through the input crossed with
//! the constraints (Riggle 2004).

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry as Slot;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::Generator;
use super::generator::Choice;
use super::machine::Machine;
use crate::foundation::{Entry, Set, Stop, limits, lock};
use crate::phonology::{Form, Gap, Segment};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Candidate {
    pub form: Form,
    pub marks: Vec<Entry>,
}

impl Generator {
    /// The winner when the constraints are ranked by `level`, and within a level in their own order.
    pub fn optimum(&self, input: &Form, level: &dyn Fn(usize) -> usize) -> Result<Option<Candidate>, Stop> {
        let order = (0..self.counter.rules.len()).sorted_by_key(|&rule| level(self.counter.rules[rule].constraint));
        self.search(input, &order.collect_vec(), None)
    }

    /// The best candidate, with other segments than `winner`, that beats it under some order that refines the levels.
    /// Candidates in `listed` are passed over too.
    pub fn rival(
        &self,
        input: &Form,
        winner: &Candidate,
        listed: &[&[Segment]],
        level: &dyn Fn(usize) -> usize,
    ) -> Result<Option<Candidate>, Stop> {
        let rules = &self.counter.rules;
        let is_violated =
            |rule: usize| winner.marks.iter().any(|mark| mark.0 as usize == rules[rule].constraint && mark.1 > 0);
        let ranked = (0..rules.len()).map(|rule| (level(rules[rule].constraint), rule)).sorted_unstable().collect_vec();
        let strata = ranked
            .chunk_by(|a, b| a.0 == b.0)
            .map(|stratum| stratum.iter().map(|entry| entry.1).collect_vec())
            .collect_vec();
        // A rival wins at the first stratum where it differs, on a constraint that the winner violates. So it is
        // enough that each such constraint heads its stratum in one of the orders tried.
        let tries =
            strata.iter().map(|stratum| stratum.iter().filter(|&&rule| is_violated(rule)).count()).max().unwrap_or(0);
        let avoided = listed.iter().copied().chain([&winner.form.segments[..]]).collect_vec();
        for attempt in 0..tries {
            let mut order = Vec::with_capacity(rules.len());
            for stratum in &strata {
                let head = stratum.iter().copied().filter(|&rule| is_violated(rule)).nth(attempt);
                order.extend(head.into_iter().chain(stratum.iter().copied().filter(|&rule| Some(rule) != head)));
            }
            if let Some(rival) = self.search(input, &order, Some((&winner.marks, &avoided)))? {
                return Ok(Some(rival));
            }
        }
        Ok(None)
    }

    fn search(
        &self,
        input: &Form,
        order: &[usize],
        to_beat: Option<(&[Entry], &[&[Segment]])>,
    ) -> Result<Option<Candidate>, Stop> {
        let machines = || lock(&self.machines);
        let mut machine = machines().pop().unwrap_or_default();
        let run = match order.len() {
            0..=8 => Search::<2>::run,
            9..=24 => Search::<6>::run,
            25..=64 => Search::<16>::run,
            _ => Search::<{ limits::DEFINED_CONSTRAINTS / 4 }>::run,
        };
        let mut found = run(self, &mut machine, input, order, to_beat);
        // A machine that other words filled says nothing about this one.
        if machine.is_full() {
            machine = Machine::default();
            found = run(self, &mut machine, input, order, to_beat);
        }
        machines().push(machine);
        found
    }
}

/// Violations in ranked order, 16 bits each, so that comparing two costs is comparing arrays.
type Cost<const N: usize> = [u64; N];

/// No path is long enough to overflow its 16 bits.
const LONGEST_PATH: u32 = 60_000;

#[derive(Clone, Copy)]
enum Token {
    Segment(Segment),
    /// A boundary of the input that every candidate keeps.
    Boundary(Gap),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Place {
    /// The tokens still to be read.
    unread: u16,
    /// Boundaries put into the candidate that the input has yet to show.
    owed: u8,
    state: u32,
    /// The node of [`Avoided`] that the output so far leads to.
    spelt: u32,
}

struct Node<const N: usize> {
    place: Place,
    cost: Cost<N>,
    parent: u32,
    length: u32,
    output: Option<Segment>,
}

/// A trie of the candidates to pass over, read from the right. Node 0 is every other string.
struct Avoided(Vec<(bool, Vec<(Segment, u32)>)>);

impl Avoided {
    fn new(forms: &[&[Segment]]) -> Self {
        let mut trie = Self(vec![Default::default(); 2]);
        for form in forms {
            let mut node = 1;
            for &segment in form.iter().rev() {
                if trie.next(node, segment) == 0 {
                    let new = trie.0.len() as u32;
                    trie.0[node as usize].1.push((segment, new));
                    trie.0.push(Default::default());
                }
                node = trie.next(node, segment);
            }
            trie.0[node as usize].0 = true;
        }
        trie
    }

    fn next(&self, node: u32, segment: Segment) -> u32 {
        self.0[node as usize].1.iter().find(|edge| edge.0 == segment).map_or(0, |edge| edge.1)
    }
}

struct Frontier<const N: usize> {
    /// For each rule, its word in a cost and the value of one violation there.
    lanes: Vec<(usize, u64)>,
    bound: Cost<N>,
    nodes: Vec<Node<N>>,
    best: FxHashMap<Place, u32>,
    queue: BinaryHeap<Reverse<(Cost<N>, u32)>>,
}

impl<const N: usize> Frontier<N> {
    fn charged(&self, mut cost: Cost<N>, violated: &Set) -> Cost<N> {
        violated.iter().for_each(|rule| cost[self.lanes[rule].0] += self.lanes[rule].1);
        cost
    }

    fn offer(&mut self, node: Node<N>) {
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

struct Search<'a, const N: usize> {
    generator: &'a Generator,
    machine: &'a mut Machine,
    tokens: Vec<Token>,
    /// What may stand to the left of a segment.
    gaps: Vec<Gap>,
    avoided: Avoided,
    frontier: Frontier<N>,
}

impl<const N: usize> Search<'_, N> {
    fn run(
        generator: &Generator,
        machine: &mut Machine,
        input: &Form,
        order: &[usize],
        to_beat: Option<(&[Entry], &[&[Segment]])>,
    ) -> Result<Option<Candidate>, Stop> {
        let counter = &generator.counter;
        let mut lanes = vec![(0, 0); order.len()];
        order.iter().enumerate().for_each(|(rank, &rule)| lanes[rule] = (rank / 4, 1 << (48 - 16 * (rank % 4))));
        let mut bound = [if to_beat.is_some() { 0 } else { u64::MAX }; N];
        for &(constraint, count) in to_beat.map_or(&[][..], |(marks, _)| marks) {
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
        for (at, &segment) in input.segments.iter().enumerate() {
            tokens.extend(Some(kept(input.gaps[at])).filter(|&gap| at > 0 && gap != Gap::NONE).map(Token::Boundary));
            tokens.push(Token::Segment(segment));
        }
        let possible = input.gaps.iter().fold(Gap::NONE, |all, &gap| all.and(kept(gap)));
        let is_sound = |gap: &Gap| gap.has(Gap::WORD) || gap.0 & Gap::WORD.0 == gap.0 & mentioned.0 & Gap::SYLLABLE.0;
        let gaps = (0..=possible.0).map(Gap).filter(|&gap| possible.has(gap)).filter(is_sound).collect();

        let start = machine.start(counter, kept(input.gaps[input.segments.len()]));
        let room = 16 * tokens.len();
        let best = FxHashMap::with_capacity_and_hasher(room, Default::default());
        let mut frontier =
            Frontier { lanes, bound, nodes: Vec::with_capacity(room), best, queue: BinaryHeap::with_capacity(room) };
        let place = Place { unread: tokens.len() as u16, owed: 0, state: start.to, spelt: 1 };
        frontier.offer(Node {
            place,
            cost: frontier.charged([0; N], &start.violated),
            parent: 0,
            length: 0,
            output: None,
        });
        let avoided = Avoided::new(to_beat.map_or(&[], |(_, avoided)| avoided));
        Search { generator, machine, tokens, gaps, avoided, frontier }.shortest_path()
    }

    fn shortest_path(&mut self) -> Result<Option<Candidate>, Stop> {
        let generator = self.generator;
        while let Some(Reverse((cost, index))) = self.frontier.queue.pop() {
            let Node { place, length, .. } = self.frontier.nodes[index as usize];
            if self.frontier.best[&place] != index {
                continue;
            }
            if length == LONGEST_PATH || self.frontier.nodes.len() > 4 * limits::GEN_STATES {
                return Err(Stop::Limit);
            }
            match self.tokens[place.unread as usize - 1] {
                Token::Segment(segment) => self.take(index, &generator.fates[&segment], place.unread - 1)?,
                Token::Boundary(gap) if self.machine.gap(place.state).has(gap) => {
                    let place = Place { unread: place.unread - 1, owed: place.owed & !gap.0, ..place };
                    if place.unread > 0 {
                        self.frontier.offer(Node { place, cost, parent: index, length: length + 1, output: None });
                    } else if place.owed == 0
                        && self.machine.can_end(place.state)
                        && !self.avoided.0[place.spelt as usize].0
                    {
                        return Ok(Some(self.candidate(index)));
                    }
                }
                Token::Boundary(_) => {}
            }
            self.take(index, &generator.insertions, place.unread)?;
        }
        Ok(None)
    }

    /// Follows each of the choices from a node, leaving `unread` tokens.
    fn take(&mut self, parent: u32, choices: &[Choice], unread: u16) -> Result<(), Stop> {
        let Node { place, cost, length, .. } = self.frontier.nodes[parent as usize];
        let Generator { counter, moves, .. } = self.generator;
        for choice in choices.iter().filter(|choice| choice.output.is_none() || place.owed == 0) {
            let step = &moves[choice.id as usize];
            if self.frontier.charged(cost, &step.certain) >= self.frontier.bound {
                continue;
            }
            let spelt =
                |output: Option<Segment>| output.map_or(place.spelt, |segment| self.avoided.next(place.spelt, segment));
            let spare = choice.spare.filter(|_| spelt(choice.output) != 0).map(Some);
            let gaps = if choice.output.is_some() { &self.gaps[..] } else { &[Gap::NONE] };
            for &gap in gaps {
                let owed = if choice.output.is_some() { gap.0 & !Gap::SYLLABLE.0 } else { place.owed };
                for transition in self.machine.follow(counter, place.state, choice.id, step, gap)? {
                    let cost = self.frontier.charged(cost, &transition.violated);
                    for output in [choice.output].into_iter().chain(spare) {
                        let place = Place { unread, owed, state: transition.to, spelt: spelt(output) };
                        self.frontier.offer(Node { place, cost, parent, length: length + 1, output });
                    }
                }
            }
        }
        Ok(())
    }

    /// The path was made from right to left, so walking it back spells the candidate.
    fn candidate(&self, last: u32) -> Candidate {
        let Frontier { nodes, lanes, .. } = &self.frontier;
        let path = std::iter::successors(Some(last), |&index| (index != 0).then(|| nodes[index as usize].parent));
        let outputs = path
            .map(|index| &nodes[index as usize])
            .filter_map(|node| Some((node.output?, self.machine.gap(node.place.state))));
        let (segments, mut gaps): (Vec<_>, Vec<_>) = outputs.unzip();
        gaps.push(self.machine.gap(nodes[0].place.state));
        let count = |(word, unit): (usize, u64)| ((nodes[last as usize].cost[word] / unit) & 0xffff) as i32;
        let marks =
            self.generator.counter.rules.iter().zip(lanes).map(|(rule, &lane)| (rule.constraint as u32, count(lane)));
        Candidate { form: Form { segments, gaps }, marks: marks.filter(|mark| mark.1 != 0).collect() }
    }
}
