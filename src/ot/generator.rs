//! GEN: the edits that may be made to an input.

use std::sync::Mutex;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::definition::{Counter, Edit, Edits};
use super::machine::{Machine, Move};
use crate::foundation::Set;
use crate::phonology::pattern::Item;
use crate::phonology::{Inventory, Segment};

/// The infinite set of candidates for any input, under some defined constraints. [`eval`](super::eval) searches it.
pub struct Generator {
    pub(super) counter: Counter,
    pub(super) moves: Vec<Move>,
    pub(super) insertions: Vec<Choice>,
    /// What may become of each input segment.
    pub(super) fates: FxHashMap<Segment, Vec<Choice>>,
    /// One for each thread that has searched, kept because building states is most of the work.
    pub(super) machines: Mutex<Vec<Machine>>,
}

/// A move, with a segment that makes it and, in case that one would only respell the winner, another.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub id: u32,
    pub output: Option<Segment>,
    pub spare: Option<Segment>,
}

impl Generator {
    /// `segments` are the file's, which may be inserted. `others` may also occur in inputs.
    pub fn new(
        counter: Counter,
        inventory: &mut Inventory,
        segments: &[Segment],
        others: &[Segment],
        vowel: &Item,
    ) -> Self {
        let segments = segments.iter().copied().sorted_by_key(|&segment| inventory.name(segment)).collect_vec();
        let edits = || counter.rules.iter().filter_map(|rule| rule.edits.as_ref());
        let features = edits().flat_map(|edits| if let Edits::Ident(features) = edits { &features[..] } else { &[] });
        let features = features.copied().sorted().dedup().collect_vec();
        let changes_freely = edits().any(|edits| *edits == Edits::All);

        let mut moves = Vec::new();
        let mut choices = |inventory: &Inventory, options: Vec<(Option<Edit>, Option<Segment>)>| {
            let mut choices: Vec<Choice> = Vec::new();
            for (edit, output) in options {
                let penalising = edit.map_or_else(Set::default, |edit| counter.penalising(edit, inventory));
                if edit.is_some() && penalising.is_empty() {
                    continue;
                }
                let kind =
                    |segment| (counter.automaton.signature(segment, inventory), vowel.matches(segment, inventory));
                let is_certain =
                    |&rule: &usize| counter.rules[rule].left.is_none() && counter.rules[rule].right.is_none();
                let certain = penalising.iter().filter(is_certain).collect();
                let step = Move { penalising, certain, output: output.map(kind) };
                let id = moves.iter().position(|known| *known == step).unwrap_or_else(|| {
                    moves.push(step);
                    moves.len() - 1
                }) as u32;
                match choices.iter_mut().find(|choice| choice.id == id) {
                    Some(choice) => choice.spare = choice.spare.or(output),
                    None => choices.push(Choice { id, output, spare: None }),
                }
            }
            choices
        };
        let insertions = choices(inventory, segments.iter().map(|&new| (Some(Edit::Insert(new)), Some(new))).collect());
        let mut fates = FxHashMap::default();
        for &from in segments.iter().chain(others).unique() {
            let nearest =
                features.iter().filter_map(|&feature| inventory.nearest(from, feature, &segments)).collect_vec();
            let targets = nearest.iter().chain(segments.iter().filter(|&&to| changes_freely && to != from)).unique();
            // Of targets that no constraint tells apart, the nearest is the one to show.
            let changes = targets
                .sorted_by_key(|&&to| inventory.distance(from, to))
                .map(|&to| (Some(Edit::Change(from, to)), Some(to)));
            let options = [(None, Some(from)), (Some(Edit::Delete(from)), None)].into_iter().chain(changes);
            fates.insert(from, choices(inventory, options.collect()));
        }
        Self { counter, moves, insertions, fates, machines: Mutex::default() }
    }
}
