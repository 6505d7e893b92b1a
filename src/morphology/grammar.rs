//! The rules from one paradigm cell to another.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::confidence::UNIT;
use super::context::side;
use super::node::{TrieNode, TrieRule};
use super::repairs::{Finder, Repairs};
use super::sources::Sources;
use super::trie::Walker;
use super::{Change, Repair, Rule, Settings, Site, Tags};
use crate::phonology::Segment;

pub struct Grammar {
    pub(super) changes: FxHashMap<Change, Arc<TrieNode>>,
    pub(super) repairs: Repairs,
    pub(super) illegal: Finder,
    /// How the rules do on each word that they were learnt from, in the order of the examples.
    pub outcomes: Vec<Outcome>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Outcome {
    pub word: usize,
    pub outputs: usize,
    pub best: f64,
    pub runner_up: f64,
    /// The confidence of the best attested output, and of the best other one.
    pub attested: Option<f64>,
    pub unattested: Option<f64>,
    /// No other word has the same change.
    pub stands_alone: bool,
}

impl Outcome {
    pub fn is_accurate(&self) -> bool {
        self.attested > self.unattested
    }

    pub fn is_prone_to_leveling(&self) -> bool {
        self.unattested > self.attested
    }
}

/// A predicted form, with the best rule that yields it.
#[derive(Clone, Debug, PartialEq)]
pub struct Output {
    pub form: Vec<Segment>,
    pub rule: Rule,
}

impl Grammar {
    pub fn repairs(&self) -> &[Repair] {
        &self.repairs.list
    }

    /// The number of rules, and their mean confidence.
    pub fn size(&self) -> (usize, f64) {
        let (count, sum) =
            self.changes.values().fold((0, 0), |sum, root| (sum.0 + root.totals.0, sum.1 + root.totals.1));
        (count, sum as f64 / UNIT / count.max(1) as f64)
    }

    /// Every rule, in no particular order.
    pub fn rules(&self) -> Vec<Rule> {
        let nodes = self
            .changes
            .iter()
            .flat_map(|(change, root)| root.descendants().map(move |(near, node)| (change, near, node)));
        nodes
            .flat_map(|(change, near, node)| node.rules.iter().map(move |hung| rule(change, near.clone(), hung)))
            .collect()
    }

    /// The most confident rule of each change, in no particular order.
    pub fn best_of_each_change(&self) -> Vec<Rule> {
        let best = |(change, root): (&Change, &Arc<TrieNode>)| {
            let firsts = root.descendants().filter_map(|(near, node)| Some((near, node.rules.first()?)));
            let (near, hung) =
                firsts.max_by(|a, b| a.1.confidence.total_cmp(&b.1.confidence).then(a.1.scope.cmp(&b.1.scope)))?;
            Some(rule(change, near, hung))
        };
        self.changes.iter().filter_map(best).collect()
    }

    /// The output of each change at each place in a form, the best first. Two changes may give one output.
    pub fn predict(&self, source: &[Segment], tags: Tags, settings: &Settings) -> Vec<Output> {
        let sources = Sources::new([(source, tags)].into_iter());
        let mut outputs = Vec::new();
        for (change, root) in &self.changes {
            let walker = Walker { reader: sources.reader(change), tags: &sources.tags, settings };
            let places = change.places(source).map(|at| (at, sources.place(change, 0, at))).collect_vec();
            for (index, &(at, place)) in places.iter().enumerate() {
                if let Some((hung, depth)) = walker.best(root, place, places[..index].iter().map(|earlier| earlier.1)) {
                    let near = (0..depth).map(|depth| walker.reader.near(place, depth)).collect();
                    outputs.push(Output { form: self.output(change, source, at), rule: rule(change, near, hung) });
                }
            }
        }
        outputs.retain(|output| !self.illegal.finds_new(source, &output.form));
        outputs.sort_by(|a, b| b.rule.confidence.total_cmp(&a.rule.confidence));
        outputs
    }

    /// What a rule makes of a form, repairs included, if it applies.
    pub fn apply(&self, rule: &Rule, source: &[Segment], tags: Tags, settings: &Settings) -> Option<Vec<Segment>> {
        rule.place(source, tags, settings).map(|at| self.output(&rule.change, source, at))
    }

    fn output(&self, change: &Change, source: &[Segment], at: usize) -> Vec<Segment> {
        let mut output = Vec::new();
        change.apply(source, at, &mut output);
        self.repairs.apply(&mut output);
        output
    }
}

fn rule(change: &Change, near: Vec<Segment>, hung: &TrieRule) -> Rule {
    let (near, far) = (side(near, hung.context.near), side(hung.far.to_vec(), hung.context.far));
    let (left, right) = if change.site == Site::Prefix { (far, near) } else { (near, far) };
    Rule {
        change: change.clone(),
        left,
        right,
        tags: hung.context.tags,
        hits: hung.hits,
        scope: hung.scope,
        confidence: hung.confidence,
    }
}
