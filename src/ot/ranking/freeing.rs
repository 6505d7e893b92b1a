//! BCD's choice of faithfulness constraints: the smallest set that frees a markedness constraint.
//!
//! Freeing a constraint means hitting every pair in which it has an L, so each markedness constraint is one
//! hitting-set problem. Among the smallest sets, the best frees the most markedness in cascade. A set can only do
//! better than the one in hand by freeing a constraint that this one leaves blocked, so the search adds the pairs that
//! block each such constraint to the problem, and solves it again. No list of all smallest sets is ever made.

use std::cmp::Reverse;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::demotion::Demotion;
use crate::foundation::{Bits, Budget, Set, Stop, hitting};
use crate::ot::{Constraint, Reason, Step};

/// How to measure sets, and what to do when they tie.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SetChoice {
    First,
    FirstWithTie,
    /// Pater's learner: fewest words, then fewest constraints, and tied sets are installed together.
    Rarest,
}

impl SetChoice {
    pub fn step(
        self,
        demotion: &Demotion,
        constraints: &[Constraint],
        active: Vec<usize>,
        budget: &mut Budget,
    ) -> Step {
        let mut search = FreeingSearch { demotion, constraints, available: active.iter().copied().collect(), budget };
        let found = match self {
            SetChoice::First | SetChoice::FirstWithTie => search.first(self == SetChoice::FirstWithTie),
            SetChoice::Rarest => search.rarest(),
        };
        match found {
            Ok(Some(step)) => step,
            Ok(None) => Step { stratum: active, reason: Reason::Active },
            Err(_) => Step { stratum: active, reason: Reason::CutOff },
        }
    }
}

/// The Ws, among the available constraints, of each pair that must be hit.
type HittingProblem = Vec<Set>;

struct FreeingSearch<'a> {
    demotion: &'a Demotion<'a>,
    constraints: &'a [Constraint],
    available: Bits,
    budget: &'a mut Budget,
}

struct Solution {
    set: Vec<usize>,
    freed: Vec<usize>,
    problem: HittingProblem,
}

impl<'a> FreeingSearch<'a> {
    fn first(&mut self, find_tie: bool) -> Result<Option<Step>, Stop> {
        let problems = self.problems(&self.freeable(self.demotion, &self.available), &self.available.clone())?;
        let mut size = 0;
        let mut smallest = Vec::new();
        // Small limits first, so that no hard problem is solved while an easy one has a smaller answer.
        let mut limit = 1;
        while smallest.is_empty() && !problems.is_empty() {
            size = limit;
            for problem in &problems {
                if let Some(set) = hitting::smallest(problem.clone(), size, self.budget)? {
                    if set.len() < size {
                        (size, smallest) = (set.len(), Vec::new());
                    }
                    smallest.push(problem.clone());
                }
            }
            limit *= 4;
        }
        let best = self.best(smallest, size)?;
        let Some(Solution { set, freed, .. }) = best.first() else { return Ok(None) };
        let mut tie = best.iter().map(|other| &other.set).find(|other| find_tie && *other != set).cloned();
        if find_tie && tie.is_none() {
            tie = best.iter().find_map(|same| self.tie(set, freed.len(), &same.problem).unwrap_or_default());
        }
        Ok(Some(Step { stratum: set.clone(), reason: Reason::Frees { markedness: freed.clone(), tie } }))
    }

    fn rarest(&mut self) -> Result<Option<Step>, Stop> {
        let mut sized = Vec::new();
        let freeable =
            self.freeable(self.demotion, &self.available).into_iter().map(|slots| (self.words_needed(&slots), slots));
        for (least, slots) in freeable.sorted_unstable().dedup() {
            if sized.iter().any(|&((words, _), _)| words < least) {
                break;
            }
            let problem = self.problems(&[slots], &self.available.clone())?.remove(0);
            if let Some(set) = hitting::smallest(problem.clone(), self.constraints.len(), self.budget)? {
                let words = set.iter().filter_map(|&copy| self.constraints[copy].word).unique().count();
                sized.push(((words, set.len()), problem));
            }
        }
        let mut together = Set::default();
        for ((_, size), problem) in sized.into_iter().min_set_by_key(|(measure, _)| *measure) {
            self.best(vec![problem], size)?[0].set.iter().for_each(|&constraint| together.insert(constraint));
        }
        let stratum: Vec<usize> = together.iter().collect();
        let reason = Reason::Frees { markedness: self.cascade(&stratum).1, tie: None };
        Ok((!stratum.is_empty()).then_some(Step { stratum, reason }))
    }

    /// The solutions of `size` members that free the most, in the order of the constraints.
    fn best(&mut self, mut pending: Vec<HittingProblem>, size: usize) -> Result<Vec<Solution>, Stop> {
        let mut seen = FxHashSet::default();
        let mut solutions = Vec::new();
        while let Some(problem) = pending.pop() {
            if !seen.insert(problem.clone()) {
                continue;
            }
            let Some(set) = hitting::smallest(problem.clone(), size, self.budget)? else { continue };
            self.budget.spend(self.constraints.len())?;
            let (after, freed) = self.cascade(&set);
            let is_the_only_answer = problem.iter().filter(|row| row.len() == 1).count() == size;
            if !is_the_only_answer {
                // A smallest set has no member from outside its problem.
                let members: Bits = problem.iter().flat_map(Set::iter).collect();
                let further = self.problems(&self.freeable(&after, &members), &members)?;
                pending.extend(further.iter().map(|more| reduced(problem.iter().chain(more).cloned(), size)));
            }
            solutions.push(Solution { set, freed, problem });
        }
        let mut best = solutions.into_iter().min_set_by_key(|solution| Reverse(solution.freed.len()));
        best.sort_by(|a, b| a.set.cmp(&b.set));
        Ok(best)
    }

    /// Another answer to `problem` that frees as much as `set`.
    fn tie(&mut self, set: &[usize], freed: usize, problem: &HittingProblem) -> Result<Option<Vec<usize>>, Stop> {
        let forced: Bits = problem.iter().filter(|row| row.len() == 1).filter_map(Set::first).collect();
        for &member in set.iter().filter(|&&member| !forced.contains(member)) {
            let mut without = problem.clone();
            without.iter_mut().for_each(|row| row.remove(member));
            self.available.remove(member);
            let other = self.best(vec![reduced(without.into_iter(), set.len())], set.len())?.into_iter().next();
            self.available.insert(member);
            if let Some(other) = other.filter(|other| other.freed.len() == freed) {
                return Ok(Some(other.set));
            }
        }
        Ok(None)
    }

    /// The slots that block each markedness constraint that the `available` ones can free.
    fn freeable(&self, demotion: &Demotion, available: &Bits) -> Vec<Set> {
        let support = demotion.support;
        let mut out_of_reach = demotion.remaining.clone();
        available.iter().for_each(|constraint| out_of_reach.remove_all(support.ws(constraint)));
        let markedness = demotion.unranked.iter().filter(|&&constraint| self.constraints[constraint].is_markedness());
        let blocking =
            markedness.map(|&constraint| support.ls(constraint)).filter(|slots| !slots.any_within(&out_of_reach));
        blocking.map(|slots| slots.within(&demotion.remaining)).collect()
    }

    fn problems(&mut self, freeable: &[Set], available: &Bits) -> Result<Vec<HittingProblem>, Stop> {
        let mut problems = Vec::new();
        for slots in freeable {
            self.budget.spend(slots.len())?;
            let rows: FxHashSet<Set> =
                slots.iter().map(|slot| self.demotion.support.pair(slot).w.within(available)).collect();
            problems.push(rows.into_iter().sorted_unstable().collect());
        }
        problems.sort_unstable();
        problems.dedup();
        Ok(problems)
    }

    /// A lower bound on the words that it takes to account for these slots.
    fn words_needed(&self, slots: &Set) -> usize {
        let only_word = |slot: usize| {
            let ws =
                self.demotion.support.pair(slot).w.iter().filter(|&constraint| self.available.contains(constraint));
            ws.map(|constraint| self.constraints[constraint].word).all_equal_value().ok()?
        };
        slots.iter().filter_map(only_word).collect::<Bits>().len()
    }

    /// Installs `set`, then all the markedness that it frees.
    fn cascade(&self, set: &[usize]) -> (Demotion<'a>, Vec<usize>) {
        let mut after = self.demotion.clone();
        after.install(set);
        let freed = after.run(|constraint| self.constraints[constraint].is_markedness()).concat();
        (after, freed)
    }
}

/// A problem in a form that equal problems share. One member must lie in all rows, so they come to a single row.
fn reduced(rows: impl Iterator<Item = Set>, size: usize) -> HittingProblem {
    if size == 1 {
        let shared = rows.reduce(|mut shared, row| {
            shared.keep(&row);
            shared
        });
        return shared.into_iter().collect();
    }
    rows.sorted_unstable().dedup().collect()
}
