//! Biased Constraint Demotion's choice of faithfulness constraints: the smallest set that frees a markedness constraint.
//!
//! A constraint is blocked by the remaining pairs in which it has an L, and is free if there are none. (The code knows a
//! pair by its [`Slot`].) To free a markedness constraint, a set must have a W in each of the pairs that block it.
//! That is a [hitting-set problem](hitting), with a row of Ws for each pair:
//!
//! ```text
//!          NoCoda  Max  Dep  Ident
//! pair 1     L      W    W              rows: {Max, Dep} and {Dep, Ident}
//! pair 2     L           W     W        smallest set: {Dep}
//! ```
//!
//! 1. Each blocked markedness constraint gives one problem, and those with the smallest answers are kept.
//! 2. Among sets of that size, the best frees the most markedness *in cascade*: what it frees is installed, which may
//!    free more, and so on.
//! 3. There can be exponentially many such sets, so they are never listed. A set can only do better than the one in
//!    hand by freeing a constraint that this one leaves blocked. So for each such constraint, the search adds the pairs
//!    that block it to the problem, and solves that at the same size.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::demotion::Demotion;
use super::hierarchy::{Reason, Step};
use super::support::Slot;
use crate::foundation::{BitSet, Budget, IndexVec, SparseSet, Stop, hitting};
use crate::ot::constraint::{ConstraintId, ConstraintInfo, ConstraintSet, TrainingWordId};

/// How to measure sets, and what to do when they tie.
#[derive(Clone, Copy)]
pub(super) enum SetChoice {
    /// The fewest constraints. A tie goes to the first set in the order of the constraints.
    First,
    /// The same, but also naming a set that tied.
    FirstWithTie,
    /// Pater's learner: the copies of the fewest words, then the fewest constraints. If several markedness constraints
    /// tie, one best set for each is installed, all together.
    Rarest,
}

/// The stratum to install when no markedness constraint is free. `active` are the free constraints that have a W.
pub(super) fn freeing_step(
    demotion: &Demotion,
    constraints: &IndexVec<ConstraintId, ConstraintInfo>,
    active: Vec<ConstraintId>,
    choice: SetChoice,
    budget: &mut Budget,
) -> Step {
    let available: BitSet<ConstraintId> = active.iter().copied().collect();
    let mut search = FreeingSearch { demotion, constraints, available: &available, budget };
    let found = match choice {
        SetChoice::First | SetChoice::FirstWithTie => search.step_by_fewest_constraints(choice),
        SetChoice::Rarest => search.step_by_fewest_words(),
    };
    match found {
        Ok(Some(step)) => step,
        Ok(None) => Step { stratum: active, reason: Reason::Active },
        Err(_) => Step { stratum: active, reason: Reason::CutOff },
    }
}

/// For each pair that blocks a markedness constraint, the available constraints that have a W in it.
type FreeingProblem = hitting::HittingProblem<ConstraintId>;

/// By how much the limit on a set's size grows when no problem has an answer within it.
const LIMIT_GROWTH: usize = 4;

struct FreeingSearch<'a> {
    demotion: &'a Demotion<'a>,
    constraints: &'a IndexVec<ConstraintId, ConstraintInfo>,
    /// The constraints that a set may have.
    available: &'a BitSet<ConstraintId>,
    budget: &'a mut Budget,
}

/// Problems whose smallest sets have the same size.
struct SizedProblems {
    size: usize,
    problems: Vec<FreeingProblem>,
}

struct FreeingSet {
    members: Vec<ConstraintId>,
    /// The markedness constraints that it frees in cascade.
    freed: Vec<ConstraintId>,
    /// The problem that it answers.
    problem: FreeingProblem,
}

/// A problem, with the measures of its smallest set that Pater's learner goes by.
struct MeasuredProblem {
    words: usize,
    size: usize,
    problem: FreeingProblem,
}

/// The slots that block a markedness constraint. They sort by how few words could account for them.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Blockage {
    least_words: usize,
    slots: SparseSet<Slot>,
}

impl FreeingSearch<'_> {
    fn step_by_fewest_constraints(&mut self, choice: SetChoice) -> Result<Option<Step>, Stop> {
        let problems = self.problems_in(self.demotion, self.available)?;
        let easiest = self.with_smallest_sets(&problems)?;
        let best = self.freeing_most(easiest)?;
        let Some(chosen) = best.first() else { return Ok(None) };
        let tie = if matches!(choice, SetChoice::FirstWithTie) { self.tie(chosen, &best) } else { None };
        let reason = Reason::Frees { markedness: chosen.freed.clone(), tie };
        Ok(Some(Step { stratum: chosen.members.clone(), reason }))
    }

    /// Those of the problems whose answers are smallest.
    fn with_smallest_sets(&mut self, problems: &[FreeingProblem]) -> Result<SizedProblems, Stop> {
        let mut smallest = SizedProblems { size: 0, problems: Vec::new() };
        // Small limits first, so that no hard problem is solved while an easy one has a smaller answer.
        let mut limit = 1;
        while smallest.problems.is_empty() && !problems.is_empty() {
            smallest.size = limit;
            for problem in problems {
                let Some(set) = hitting::smallest(problem.clone(), smallest.size, self.budget)? else { continue };
                if set.len() < smallest.size {
                    smallest = SizedProblems { size: set.len(), problems: Vec::new() };
                }
                smallest.problems.push(problem.clone());
            }
            limit *= LIMIT_GROWTH;
        }
        Ok(smallest)
    }

    /// The answers of the given size that free the most, in the order of the constraints.
    fn freeing_most(&mut self, start: SizedProblems) -> Result<Vec<FreeingSet>, Stop> {
        let SizedProblems { size, problems: mut pending } = start;
        let mut seen = FxHashSet::default();
        let mut answers = Vec::new();
        while let Some(problem) = pending.pop() {
            if !seen.insert(problem.clone()) {
                continue;
            }
            let Some(members) = hitting::smallest(problem.clone(), size, self.budget)? else { continue };
            self.budget.spend(self.constraints.len())?;
            let mut after = self.demotion.clone();
            let freed = self.cascade(&mut after, &members);
            // A row with one member forces it, so `size` such rows force the whole set.
            let is_the_only_answer = problem.iter().filter(|row| row.len() == 1).count() == size;
            if !is_the_only_answer {
                // A smallest set has no member from outside its problem.
                let in_problem: BitSet<ConstraintId> = problem.iter().flat_map(ConstraintSet::iter).collect();
                for further_rows in self.problems_in(&after, &in_problem)? {
                    pending.push(canonical(problem.iter().cloned().chain(further_rows), size));
                }
            }
            answers.push(FreeingSet { members, freed, problem });
        }
        let mut best = answers.into_iter().max_set_by_key(|answer| answer.freed.len());
        best.sort_by(|a, b| a.members.cmp(&b.members));
        Ok(best)
    }

    /// Another set that is as good as the chosen one. A search for one that is cut off just finds none.
    fn tie(&mut self, chosen: &FreeingSet, best: &[FreeingSet]) -> Option<Vec<ConstraintId>> {
        if let Some(other) = best.iter().find(|other| other.members != chosen.members) {
            return Some(other.members.clone());
        }
        best.iter().find_map(|same| self.other_answer(chosen, &same.problem).unwrap_or(None))
    }

    /// An answer to the problem that lacks some member of the chosen set, and yet frees as much.
    fn other_answer(
        &mut self,
        chosen: &FreeingSet,
        problem: &FreeingProblem,
    ) -> Result<Option<Vec<ConstraintId>>, Stop> {
        let size = chosen.members.len();
        let forced = hitting::forced_members(problem);
        for &member in &chosen.members {
            if forced.contains(member) {
                continue;
            }
            let narrowed = canonical(hitting::without_member(problem, member).into_iter(), size);
            let answers = self.freeing_most(SizedProblems { size, problems: vec![narrowed] })?;
            if let Some(other) = answers.into_iter().next()
                && other.freed.len() == chosen.freed.len()
            {
                return Ok(Some(other.members));
            }
        }
        Ok(None)
    }

    fn step_by_fewest_words(&mut self) -> Result<Option<Step>, Stop> {
        let rarest = self.measured_problems()?.into_iter().min_set_by_key(|measured| (measured.words, measured.size));
        let mut together = ConstraintSet::default();
        for MeasuredProblem { size, problem, .. } in rarest {
            let best = self.freeing_most(SizedProblems { size, problems: vec![problem] })?;
            together.extend(best[0].members.iter().copied());
        }
        if together.is_empty() {
            return Ok(None);
        }
        let stratum = together.iter().collect_vec();
        let markedness = self.cascade(&mut self.demotion.clone(), &stratum);
        Ok(Some(Step { stratum, reason: Reason::Frees { markedness, tie: None } }))
    }

    /// The problems of the freeable constraints, but for those that are sure to take more words than another.
    fn measured_problems(&mut self) -> Result<Vec<MeasuredProblem>, Stop> {
        let freeable = self.freeable(self.demotion, self.available).into_iter();
        let blockages = freeable.map(|slots| Blockage { least_words: self.least_words(&slots), slots });
        let mut measured: Vec<MeasuredProblem> = Vec::new();
        for blockage in blockages.sorted_unstable().dedup() {
            if measured.iter().any(|earlier| earlier.words < blockage.least_words) {
                break;
            }
            let problem = self.problem(&blockage.slots, self.available)?;
            if let Some(set) = hitting::smallest(problem.clone(), self.constraints.len(), self.budget)? {
                let words = set.iter().filter_map(|&copy| self.constraints[copy].word).unique().count();
                measured.push(MeasuredProblem { words, size: set.len(), problem });
            }
        }
        Ok(measured)
    }

    /// A lower bound on the number of words whose copies it takes to account for these slots.
    fn least_words(&self, slots: &SparseSet<Slot>) -> usize {
        let mut needed: BitSet<TrainingWordId> = BitSet::default();
        for slot in slots.iter() {
            let ws = self.demotion.support.pair(slot).w.iter().filter(|&w| self.available.contains(w));
            if let Ok(Some(only_word)) = ws.map(|w| self.constraints[w].word).all_equal_value() {
                needed.insert(only_word);
            }
        }
        needed.len()
    }

    /// The distinct problems of the markedness constraints that the `available` ones can free in a demotion.
    fn problems_in(
        &mut self,
        demotion: &Demotion,
        available: &BitSet<ConstraintId>,
    ) -> Result<Vec<FreeingProblem>, Stop> {
        let mut problems = Vec::new();
        for slots in self.freeable(demotion, available) {
            problems.push(self.problem(&slots, available)?);
        }
        problems.sort_unstable();
        problems.dedup();
        Ok(problems)
    }

    /// For each markedness constraint that the `available` ones can free, the slots that block it.
    fn freeable(&self, demotion: &Demotion, available: &BitSet<ConstraintId>) -> Vec<SparseSet<Slot>> {
        let support = demotion.support;
        let mut out_of_reach = demotion.remaining.clone();
        for constraint in available.iter() {
            out_of_reach.remove_all(support.ws(constraint));
        }
        let mut freeable = Vec::new();
        for &constraint in &demotion.unranked {
            if self.constraints[constraint].is_markedness() && !support.ls(constraint).any_within(&out_of_reach) {
                freeable.push(demotion.blocking(constraint));
            }
        }
        freeable
    }

    /// The problem of accounting for these slots: a row for each, of its Ws that are available.
    fn problem(&mut self, slots: &SparseSet<Slot>, available: &BitSet<ConstraintId>) -> Result<FreeingProblem, Stop> {
        self.budget.spend(slots.len())?;
        let support = self.demotion.support;
        let rows: FxHashSet<ConstraintSet> = slots.iter().map(|slot| support.pair(slot).w.within(available)).collect();
        Ok(rows.into_iter().sorted_unstable().collect())
    }

    /// Installs a set, and then all the markedness that it frees, which it returns.
    fn cascade(&self, demotion: &mut Demotion, set: &[ConstraintId]) -> Vec<ConstraintId> {
        demotion.install(set);
        demotion.run(|constraint| self.constraints[constraint].is_markedness()).concat()
    }
}

/// A problem in a form that equal problems share, when answers may have `size` members.
fn canonical(mut rows: impl Iterator<Item = ConstraintSet>, size: usize) -> FreeingProblem {
    if size != 1 {
        return rows.sorted_unstable().dedup().collect();
    }
    // The one member must lie in all the rows, so they come to a single row.
    let Some(mut shared) = rows.next() else { return Vec::new() };
    for row in rows {
        shared.intersect_with(&row);
    }
    vec![shared]
}
