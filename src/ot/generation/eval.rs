//! EVAL over GEN's infinite set of candidates: the winner for an input, or a rival that beats a given winner.
//!
//! Under a total order of the constraints, the winner is a shortest path (Riggle 2004), which [`search`](super::search)
//! finds. A hierarchy leaves the order within each stratum open, and this file chooses the orders to search under.

use itertools::Itertools;

use super::cost::LANES_PER_WORD;
use super::counter::DefinitionId;
use super::excluded::Excluded;
use super::generator::Generator;
use super::machine::Machine;
use super::search::{Candidate, CandidateQuery, best_candidate};
use crate::foundation::{CancellationToken, IndexVec, Stop, limits, lock};
use crate::ot::constraint::ConstraintId;
use crate::ot::marks::Mark;
use crate::phonology::Form;

/// A winner to find a rival for.
#[derive(Clone, Copy, Hash)]
pub struct Challenge<'a> {
    pub input: &'a Form,
    /// The winner's.
    pub marks: &'a [Mark],
    /// The forms to pass over, among them the winner's own.
    pub excluded: &'a [Excluded<'a>],
}

impl Generator {
    /// The winner when the constraints are ranked by `level`, and within a level in their own order.
    pub fn optimum(
        &self,
        input: &Form,
        level: &dyn Fn(ConstraintId) -> usize,
        cancellation: &CancellationToken,
    ) -> Result<Option<Candidate>, Stop> {
        let order = self.strata(level).concat();
        self.search(CandidateQuery { input, order: &order, to_beat: None, excluded: &[], cancellation })
    }

    /// The best candidate that beats a winner under some order that refines the levels.
    ///
    /// A rival wins at the first stratum where it differs, on a constraint that the winner violates. So it is enough
    /// that each such constraint heads its stratum in one of the orders tried.
    pub fn rival(
        &self,
        Challenge { input, marks, excluded }: Challenge,
        level: &dyn Fn(ConstraintId) -> usize,
        cancellation: &CancellationToken,
    ) -> Result<Option<Candidate>, Stop> {
        let strata = self.strata(level);
        for attempt in 0.. {
            let Some(order) = self.order_headed_by_violated(&strata, marks, attempt) else { break };
            let query = CandidateQuery { input, order: &order, to_beat: Some(marks), excluded, cancellation };
            if let Some(rival) = self.search(query)? {
                return Ok(Some(rival));
            }
        }
        Ok(None)
    }

    /// The definitions in strata, from the top down.
    fn strata(&self, level: &dyn Fn(ConstraintId) -> usize) -> Vec<Vec<DefinitionId>> {
        let definitions = &self.counter.definitions;
        let levels: IndexVec<DefinitionId, usize> =
            definitions.iter().map(|definition| level(definition.constraint)).collect();
        let ranked = definitions.indices().sorted_by_key(|&id| levels[id]).collect_vec();
        ranked.chunk_by(|&a, &b| levels[a] == levels[b]).map(<[_]>::to_vec).collect()
    }

    /// The order in which each stratum is headed by the `nth` of its definitions that the marks violate, if it has so
    /// many. `None` if no stratum has.
    fn order_headed_by_violated(
        &self,
        strata: &[Vec<DefinitionId>],
        marks: &[Mark],
        nth: usize,
    ) -> Option<Vec<DefinitionId>> {
        let is_violated = |&id: &DefinitionId| {
            let constraint = self.counter.definitions[id].constraint;
            marks.iter().any(|mark| mark.constraint == constraint && mark.count > 0)
        };
        let mut order = Vec::with_capacity(self.counter.definitions.len());
        let mut has_a_head = false;
        for stratum in strata {
            match stratum.iter().copied().filter(is_violated).nth(nth) {
                Some(head) => {
                    has_a_head = true;
                    order.push(head);
                    order.extend(stratum.iter().filter(|&&other| other != head));
                }
                None => order.extend(stratum),
            }
        }
        has_a_head.then_some(order)
    }

    /// Runs one search, on a machine that earlier ones have built up if there is one to spare.
    fn search(&self, query: CandidateQuery) -> Result<Option<Candidate>, Stop> {
        // Costs are copied and compared at every step, so the search is compiled for a few widths of them.
        let run = match query.order.len().div_ceil(LANES_PER_WORD) {
            0..=2 => best_candidate::<2>,
            3..=6 => best_candidate::<6>,
            7..=16 => best_candidate::<16>,
            _ => best_candidate::<{ limits::DEFINED_CONSTRAINTS / LANES_PER_WORD }>,
        };
        let mut machine = lock(&self.machines).pop().unwrap_or_default();
        let mut found = run(self, &mut machine, query);
        // A machine that other words filled says nothing about this one.
        if machine.is_full() {
            machine = Machine::default();
            found = run(self, &mut machine, query);
        }
        lock(&self.machines).push(machine);
        found
    }
}
