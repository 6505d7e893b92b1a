//! Learns a grammar: groups the words by their change, finds the repairs, and builds each change's rules.

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::node::TrieNode;
use super::repairs::{Finder, RepairEvidence, Repairs};
use super::sources::{Sources, WordPosition, hash};
use super::trie::{Occurrence, Walker};
use super::{Change, EDGE, Example, Grammar, Outcome, Settings};
use crate::foundation::{Bits, CancellationToken, Stop, mix};
use crate::phonology::{Inventory, Segment};

/// A change, with the examples that have it and where each has it, in order.
struct Group {
    change: Change,
    members: Vec<(usize, usize)>,
}

struct Learning<'a> {
    examples: &'a [Example<'a>],
    sources: Sources,
    by_segment: Vec<Bits>,
    illegal: &'a Finder,
    settings: &'a Settings,
}

impl Grammar {
    /// `previous` is a grammar learnt under the same settings, from which unchanged rules are taken over.
    pub fn learn(
        examples: &[Example],
        settings: &Settings,
        inventory: &Inventory,
        previous: Option<&Grammar>,
    ) -> Result<Self, Stop> {
        Self::learn_cancellable(examples, settings, inventory, previous, &CancellationToken::default())
    }

    /// [`Grammar::learn`] that can be cancelled.
    pub fn learn_cancellable(
        examples: &[Example],
        settings: &Settings,
        inventory: &Inventory,
        previous: Option<&Grammar>,
        cancellation: &CancellationToken,
    ) -> Result<Self, Stop> {
        let mut members: FxHashMap<_, Vec<(usize, usize)>> = FxHashMap::default();
        for (index, example) in examples.iter().enumerate() {
            let (change, at) = Change::between(example.source, example.target);
            members.entry(change).or_default().push((index, at));
        }
        let mut groups =
            members.into_iter().map(|(change, members)| Group { change: change.to_owned(), members }).collect_vec();
        let is_shared = |group: &Group| !group.members.iter().map(|member| examples[member.0].source).all_equal();
        let shared: Bits = groups
            .iter()
            .filter(|group| is_shared(group))
            .flat_map(|group| &group.members)
            .map(|member| member.0)
            .collect();

        let sources = Sources::new(examples.iter().map(|example| (example.source, example.tags)));
        let illegal = Finder::new(settings.illegal.clone());
        let learning = Learning { examples, by_segment: sources.by_segment(), sources, illegal: &illegal, settings };
        let repairs = learning.repairs(&groups, inventory, cancellation)?;
        groups.retain(|group| group.members.len() > 1);
        learning.admit_doppelgangers(&mut groups, &repairs, cancellation)?;

        let hashes = examples
            .iter()
            .map(|example| (example.tags.mixed_into(hash(example.source)), hash(example.target)))
            .collect_vec();
        let learn = |group: Group| {
            cancellation.check()?;
            let occurrences = learning.occurrences(&group, &repairs, &hashes);
            let walker =
                Walker { reader: learning.sources.reader(&group.change), tags: &learning.sources.tags, settings };
            let earlier = previous.and_then(|grammar| grammar.changes.get(&group.change));
            let root = walker.build(&mut occurrences.clone(), 0, earlier, cancellation)?;
            let outputs = outputs(&walker, &root, &occurrences);
            Ok(((group.change, root), outputs))
        };
        let learnt: Vec<_> = groups.into_par_iter().with_max_len(1).map(learn).collect::<Result<_, Stop>>()?;
        let (changes, outputs): (_, Vec<_>) = learnt.into_iter().unzip();
        Ok(Self { changes, repairs, illegal, outcomes: outcomes(examples, &hashes, outputs.concat(), &shared) })
    }
}

impl Learning<'_> {
    /// The examples whose source has all of some segments.
    fn examples_with(&self, mut segments: impl Iterator<Item = Segment>) -> Bits {
        let Some(first) = segments.next() else { return (0..self.examples.len()).collect() };
        let mut examples = self.by_segment[first as usize].clone();
        segments.for_each(|segment| examples.keep(&self.by_segment[segment as usize]));
        examples
    }

    /// Every place that has the segments which all the group's members have around their change.
    fn places(&self, group: &Group) -> Vec<(usize, usize, WordPosition)> {
        let reader = self.sources.reader(&group.change);
        let members = || group.members.iter().map(|&(example, at)| self.sources.place(&group.change, example, at));
        let shared = |read: &dyn Fn(WordPosition, usize) -> Segment| {
            let same = (0..).map_while(|depth| members().map(|member| read(member, depth)).all_equal_value().ok());
            same.take_while_inclusive(|&segment| segment != EDGE).collect_vec()
        };
        let (near, far) =
            (shared(&|place, depth| reader.near(place, depth)), shared(&|place, depth| reader.far(place, depth)));
        let needed = near.iter().chain(&far).chain(&group.change.from).copied().filter(|&segment| segment != EDGE);
        let examples = self.examples_with(needed);
        let mut places = Vec::with_capacity(examples.len());
        for example in examples.iter() {
            for at in group.change.places(self.examples[example].source) {
                let place = self.sources.place(&group.change, example, at);
                if far.iter().enumerate().all(|(depth, &segment)| reader.far(place, depth) == segment)
                    && near.iter().enumerate().all(|(depth, &segment)| reader.near(place, depth) == segment)
                {
                    places.push((example, at, place));
                }
            }
        }
        places
    }

    fn occurrences(&self, group: &Group, repairs: &Repairs, hashes: &[(u64, u64)]) -> Vec<Occurrence> {
        let mut members = group.members.iter().peekable();
        let mut form = Vec::new();
        let occurrence = |(example, at, place): (usize, usize, WordPosition)| {
            group.change.apply(self.examples[example].source, at, &mut form);
            repairs.apply(&mut form);
            let output = hash(&form);
            let (is_hit, is_member) = (output == hashes[example].1, members.next_if_eq(&&(example, at)).is_some());
            let fingerprint = mix(hashes[example].0, (at as u64) << 2 | u64::from(is_hit) << 1 | u64::from(is_member));
            let is_illegal = self.illegal.finds_new(self.examples[example].source, &form);
            Occurrence { place, output, is_illegal, is_hit, is_member, fingerprint }
        };
        self.places(group).into_iter().map(occurrence).collect()
    }

    fn repairs(
        &self,
        groups: &[Group],
        inventory: &Inventory,
        cancellation: &CancellationToken,
    ) -> Result<Repairs, Stop> {
        if self.settings.illegal.is_empty() {
            return Ok(Repairs::new(Vec::new()));
        }
        let evidence = |group: &Group| {
            cancellation.check()?;
            let (mut evidence, mut output) = (RepairEvidence::default(), Vec::new());
            for (example, at, _) in self.places(group) {
                let Example { word, source, target, .. } = self.examples[example];
                group.change.apply(source, at, &mut output);
                evidence.add(self.illegal, word, &output, target);
            }
            Ok(evidence)
        };
        let all = groups.par_iter().with_max_len(1).filter(|group| group.members.len() > 1).map(evidence);
        Ok(all.try_reduce(RepairEvidence::default, |a, b| Ok(a.merge(b)))?.repairs(inventory))
    }

    /// Lets a change generalize from the words that have another change only because of a repair.
    fn admit_doppelgangers(
        &self,
        groups: &mut [Group],
        repairs: &Repairs,
        cancellation: &CancellationToken,
    ) -> Result<(), Stop> {
        if repairs.list.is_empty() {
            return Ok(());
        }
        let admit = |group: &mut Group| {
            cancellation.check()?;
            let members: Bits = group.members.iter().map(|&(example, _)| example).collect();
            let mut output = Vec::new();
            for example in self.examples_with(group.change.from.iter().copied()).without(&members).iter() {
                let Example { source, target, .. } = self.examples[example];
                let is_repaired_to_fit = |&at: &usize| {
                    group.change.apply(source, at, &mut output);
                    repairs.apply(&mut output) && output == target
                };
                group.members.extend(group.change.places(source).find(is_repaired_to_fit).map(|at| (example, at)));
            }
            group.members.sort();
            Ok(())
        };
        groups.par_iter_mut().with_max_len(1).try_for_each(admit)
    }
}

/// An example, the hash of a form that is derived from it, and the confidence.
type Derived = (u32, u64, f64);

/// What the best rule of a change makes of each place.
fn outputs(walker: &Walker, root: &TrieNode, occurrences: &[Occurrence]) -> Vec<Derived> {
    let output = |(index, &Occurrence { place, output, is_illegal, .. }): (usize, &Occurrence)| {
        if is_illegal {
            return None;
        }
        let earlier = occurrences[..index].iter().rev().map(|earlier| earlier.place);
        let (rule, _) = walker.best(root, place, earlier.take_while(|earlier| earlier.example == place.example))?;
        Some((place.example, output, rule.confidence))
    };
    occurrences.par_iter().enumerate().with_min_len(1024).filter_map(output).collect()
}

/// Sums up each word's outputs.
fn outcomes(examples: &[Example], hashes: &[(u64, u64)], mut outputs: Vec<Derived>, shared: &Bits) -> Vec<Outcome> {
    outputs.sort_by_key(|output| output.0);
    let (mut rest, mut start) = (&mut outputs[..], 0);
    let outcome = |variants: &[Example]| {
        let range = start..start + variants.len();
        start = range.end;
        let count = rest.iter().take_while(|output| (output.0 as usize) < range.end).count();
        let own = rest.split_off_mut(..count).unwrap_or_default();
        own.sort_unstable_by(|a, b| b.2.total_cmp(&a.2));
        let mut outcome = Outcome {
            word: variants[0].word,
            stands_alone: !range.clone().any(|example| shared.contains(example)),
            ..Outcome::default()
        };
        for (index, &(_, form, confidence)) in own.iter().enumerate() {
            if own[..index].iter().any(|better| better.1 == form) {
                continue;
            }
            match outcome.outputs {
                0 => outcome.best = confidence,
                1 => outcome.runner_up = confidence,
                _ => {}
            }
            outcome.outputs += 1;
            let is_attested = hashes[range.clone()].iter().any(|hashes| hashes.1 == form);
            if is_attested { &mut outcome.attested } else { &mut outcome.unattested }.get_or_insert(confidence);
        }
        outcome
    };
    examples.chunk_by(|a, b| a.word == b.word).map(outcome).collect()
}
