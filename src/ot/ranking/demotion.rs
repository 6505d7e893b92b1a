//! Recursive Constraint Demotion, and the questions that it answers.

use crate::foundation::Bits;
use crate::ot::{Hierarchy, Pair, Reason, Step, Support, View};

/// Installs every constraint as high as it can go.
pub fn rcd<'a>(pairs: impl Into<View<'a>>) -> Hierarchy {
    let mut demotion = Demotion::new(pairs.into());
    let strata = demotion.run(|_| true);
    demotion.finish(strata.into_iter().map(|stratum| Step { stratum, reason: Reason::NoLosers }).collect())
}

/// Splits the strata that `levels` stand for until the pairs hold, if that can be done.
pub fn refine(levels: &[usize], pairs: impl IntoIterator<Item = Pair>) -> Option<Vec<usize>> {
    let support = Support::from_pairs(levels.len(), pairs);
    let mut demotion = Demotion::new(View::from(&support));
    let mut strata = Vec::new();
    while let Some(top) = demotion.unranked.iter().map(|&constraint| levels[constraint]).min() {
        let found = demotion.run(|constraint| levels[constraint] == top);
        if found.is_empty() {
            return None;
        }
        strata.extend(found.into_iter().map(|stratum| Step { stratum, reason: Reason::NoLosers }));
    }
    Some(demotion.finish(strata).levels(levels.len()))
}

/// Whether some ranking satisfies the `extra` pairs as well.
pub fn admits(pairs: View, mut extra: Vec<Pair>) -> bool {
    let mut demotion = Demotion::new(pairs);
    loop {
        let mut blocked = Bits::default();
        extra.iter().for_each(|pair| blocked.add_all(&pair.l));
        let installed: Bits = demotion.run(|constraint| !blocked.contains(constraint)).into_iter().flatten().collect();
        if installed.is_empty() {
            return demotion.unranked.is_empty();
        }
        extra.retain(|pair| !pair.w.any_within(&installed));
    }
}

/// The constraints of a consistent support without any one of which every loser can still be made to lose.
pub fn idle_constraints(pairs: View) -> Vec<usize> {
    let support = pairs.support;
    let decides_alone = |constraints: &[usize], slots: &Bits| -> Vec<usize> {
        let (mut once, mut twice) = (Bits::default(), Bits::default());
        constraints.iter().for_each(|&constraint| once.add_noting_repeats(support.ws(constraint), &mut twice));
        let decided_by_one = slots.without(&twice);
        constraints.iter().copied().filter(|&constraint| support.ws(constraint).any_within(&decided_by_one)).collect()
    };
    let start = Demotion::new(pairs);
    let needed: Bits = decides_alone(&start.unranked, &start.remaining).into_iter().collect();

    // Only a constraint that RCD's own ranking relies on needs a run without it.
    let (mut demotion, mut idle) = (start, Vec::new());
    loop {
        let stratum = demotion.free(|_| true);
        if stratum.is_empty() {
            idle.sort_unstable();
            return idle;
        }
        let relied_on: Bits = decides_alone(&stratum, &demotion.remaining).into_iter().collect();
        idle.extend(stratum.iter().copied().filter(|&constraint| {
            !relied_on.contains(constraint)
                || !needed.contains(constraint) && {
                    let mut trial = demotion.clone();
                    trial.run(|other| other != constraint);
                    trial.remaining.is_empty()
                }
        }));
        demotion.install(&stratum);
    }
}

/// A ranking in progress.
#[derive(Clone)]
pub(super) struct Demotion<'a> {
    pub support: &'a Support,
    /// The slots that no installed constraint accounts for. It may only shrink.
    pub remaining: Bits,
    pub unranked: Vec<usize>,
    cursors: Vec<u32>,
}

impl<'a> Demotion<'a> {
    pub fn new(View { support, live }: View<'a>) -> Self {
        let count = support.constraints();
        Self { support, remaining: live, unranked: (0..count).collect(), cursors: vec![0; count] }
    }

    /// The unranked constraints among `allowed` that have no L in the remaining pairs.
    pub fn free(&mut self, allowed: impl Fn(usize) -> bool) -> Vec<usize> {
        let Self { support, remaining, cursors, .. } = self;
        let is_free = |&c: &usize| allowed(c) && !support.ls(c).any_within_from(remaining, &mut cursors[c]);
        self.unranked.iter().copied().filter(is_free).collect()
    }

    pub fn is_active(&self, constraint: usize) -> bool {
        self.support.ws(constraint).any_within(&self.remaining)
    }

    /// Installs a sorted stratum.
    pub fn install(&mut self, stratum: &[usize]) {
        stratum.iter().for_each(|&constraint| self.remaining.remove_all(self.support.ws(constraint)));
        let mut installed = stratum.iter().peekable();
        self.unranked.retain(|constraint| installed.next_if_eq(&constraint).is_none());
    }

    /// Installs the `allowed` constraints, stratum after stratum, for as long as any is free.
    pub fn run(&mut self, allowed: impl Fn(usize) -> bool) -> Vec<Vec<usize>> {
        std::iter::from_fn(|| {
            let stratum = self.free(&allowed);
            self.install(&stratum);
            (!stratum.is_empty()).then_some(stratum)
        })
        .collect()
    }

    pub fn finish(self, mut steps: Vec<Step>) -> Hierarchy {
        if !self.unranked.is_empty() {
            steps.push(Step { stratum: self.unranked, reason: Reason::Stuck });
        }
        Hierarchy { steps }
    }
}
