//! Minimal conflicts: sets of pairs that no ranking satisfies, but some does once any one is taken out. The smallest
//! kind is two opposite pairs, one that needs `A ≫ B` and one that needs `B ≫ A`.
//!
//! On inconsistent pairs RCD gets stuck, leaving a *residue* of pairs in which every constraint that has a W also has
//! an L somewhere. Any set of pairs with that property is contradictory, since none of its Ws can be ranked first. So:
//!
//! 1. Take a *seed*, a pair of the residue that is likely to be at fault.
//! 2. If some pair is its opposite, those two are a conflict. Otherwise add pairs until each W meets an L, and then
//!    drop every pair that the contradiction can do without.
//! 3. Take the conflict's pairs out, let RCD go on, and start again if it gets stuck again.

use std::cmp::Reverse;

use itertools::Itertools;

use super::consistency::keep_contradictory;
use super::demotion::Demotion;
use super::pair::Pair;
use super::rcd::admits;
use super::support::{Slot, Support, View};
use crate::foundation::{BitSet, Budget, CancellationToken, Stop};
use crate::ot::constraint::ConstraintId;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Conflicts {
    /// The slots of each conflict. No two conflicts share one.
    pub sets: Vec<Vec<Slot>>,
    /// The slots to leave out for the rest of the support to be consistent.
    pub set_aside: Vec<Slot>,
    /// There were too many to find, or the search was cancelled. All that RCD could not rank is then set aside.
    pub cut_off: bool,
}

/// What a conflict costs the budget for each pair of the residue or, if they are more, each unranked constraint.
const STEPS_PER_RESIDUE_PAIR: usize = 40;

/// One small minimal conflict for each independent contradiction. Every pair must have a W.
pub fn conflicts(support: &Support, cancellation: &CancellationToken) -> Conflicts {
    let mut budget = Budget::standard(cancellation);
    let mut demotion = Demotion::new(support.into());
    demotion.run(|_| true);
    // A stray pair is usually all that blocks some constraint, so the least blocked constraints come first.
    let mut suspects = demotion.unranked.clone();
    suspects.sort_by_cached_key(|&constraint| support.ls(constraint).count_within(&demotion.remaining));

    let mut sets: Vec<Vec<Slot>> = Vec::new();
    for suspect in suspects {
        while let Some(seed) = support.cheapest(demotion.blocking(suspect).iter(), |pair| pair.w.len()) {
            let Ok(conflict) = take_conflict(&mut demotion, seed, &mut budget) else {
                let set_aside = sets.iter().flatten().copied().chain(demotion.remaining.iter()).collect();
                return Conflicts { sets, set_aside, cut_off: true };
            };
            sets.push(conflict);
        }
    }
    Conflicts { set_aside: least_attested(support, &sets), sets, cut_off: false }
}

/// Finds a conflict where a demotion is stuck, takes its pairs out, and lets the demotion go on.
fn take_conflict(demotion: &mut Demotion, seed: Slot, budget: &mut Budget) -> Result<Vec<Slot>, Stop> {
    budget.spend(STEPS_PER_RESIDUE_PAIR * demotion.remaining.len().max(demotion.unranked.len()))?;
    let residue = Residue { support: demotion.support, slots: &demotion.remaining };
    let conflict = residue.minimal_conflict(seed, budget)?;
    for &slot in &conflict {
        demotion.remaining.remove(slot);
    }
    demotion.run(|_| true);
    Ok(conflict)
}

/// The members of the conflicts, but for those that more rows attest and that fit with everything else.
/// One slip then leaves the ranking as the rest of the file has it.
fn least_attested(support: &Support, conflicts: &[Vec<Slot>]) -> Vec<Slot> {
    let mut better_attested = Vec::new();
    for conflict in conflicts {
        let fewest_rows = conflict.iter().map(|&slot| support.count(slot)).min().unwrap_or(0);
        better_attested.extend(conflict.iter().copied().filter(|&slot| support.count(slot) > fewest_rows));
    }
    better_attested.sort_by_key(|&slot| (Reverse(support.count(slot)), support.pair(slot)));

    let mut set_aside = conflicts.concat();
    let mut kept = support.without(set_aside.iter().copied());
    for slot in better_attested {
        if admits(kept.clone(), vec![support.pair(slot).clone()]) {
            kept.live.insert(slot);
        }
    }
    set_aside.retain(|&slot| !kept.live.contains(slot));
    set_aside
}

/// The positions of those pairs of one tableau that show its winner to be harmonically bounded: it loses under every
/// ranking. They are a minimal set, unless the search for one is cut off. No pair may be a tie.
pub fn bounding(pairs: &[&Pair], cancellation: &CancellationToken) -> Option<Vec<usize>> {
    let mut positions = (0..pairs.len()).collect_vec();
    keep_contradictory(&mut positions, |&position| pairs[position]);
    let seed_position = *positions.iter().min_by_key(|&&position| (pairs[position].w.len(), pairs[position]))?;
    if pairs[seed_position].w.is_empty() {
        // This loser bounds the winner all by itself.
        return Some(vec![seed_position]);
    }

    // In a residue every W is also an L, so the Ls name all the constraints.
    let last_constraint = positions.iter().flat_map(|&position| pairs[position].l.iter()).max()?;
    let mut support = Support::new(last_constraint.index() + 1);
    let slots = positions.iter().map(|&position| support.insert(pairs[position].clone())).collect_vec();
    let seed = slots[positions.iter().position(|&position| position == seed_position)?];
    let residue = Residue { support: &support, slots: &View::from(&support).live };
    let Ok(conflict) = residue.minimal_conflict(seed, &mut Budget::standard(cancellation)) else {
        return Some(positions);
    };
    let position_of = |wanted: Slot| Some(positions[slots.iter().position(|&slot| slot == wanted)?]);
    Some(conflict.into_iter().filter_map(position_of).sorted().collect())
}

/// The pairs that are left when RCD is stuck.
struct Residue<'a> {
    support: &'a Support,
    slots: &'a BitSet<Slot>,
}

impl Residue<'_> {
    /// A minimal conflict, found from the seed. One of two pairs is preferred, as the easiest to understand.
    fn minimal_conflict(&self, seed: Slot, budget: &mut Budget) -> Result<Vec<Slot>, Stop> {
        if let Some(opposite) = self.opposite_of(seed) {
            return Ok(vec![seed, opposite]);
        }
        let conflict = self.minimized(self.contradiction_with(seed), budget)?;
        if conflict.len() != 2 {
            for &slot in &conflict {
                if let Some(opposite) = self.opposite_of(slot) {
                    return Ok(vec![slot, opposite]);
                }
            }
        }
        Ok(conflict)
    }

    /// A pair that has an L for each of this one's Ws, and a W only where this one has an L.
    fn opposite_of(&self, slot: Slot) -> Option<Slot> {
        let pair = self.support.pair(slot);
        let mut ws = pair.w.iter();
        let mut blocking_every_w = self.support.ls(ws.next()?).within(self.slots);
        for constraint in ws {
            blocking_every_w.intersect_with(self.support.ls(constraint));
        }
        let opposites = blocking_every_w.iter().filter(|&other| self.support.pair(other).w.is_subset(&pair.l));
        self.support.cheapest(opposites, |opposite| opposite.w.len())
    }

    /// Adds pairs to the seed until each W meets an L, which makes them inconsistent.
    fn contradiction_with(&self, seed: Slot) -> Vec<Slot> {
        let mut members = vec![seed];
        let Pair { w: mut all_ws, l: mut all_ls } = self.support.pair(seed).clone();
        loop {
            let unmet: BitSet<ConstraintId> = all_ws.iter().filter(|&w| !all_ls.contains(w)).collect();
            let Some(first_unmet) = unmet.iter().next() else { return members };
            let mentioned: BitSet<ConstraintId> = all_ws.iter().chain(all_ls.iter()).collect();

            // The best pair leaves the fewest Ws unmet, and then brings the fewest new ones.
            let blocking = self.support.ls(first_unmet).within(self.slots);
            let next = self.support.cheapest(blocking.iter(), |pair| {
                let new_ws = pair.w.len() - pair.w.count_within(&mentioned);
                let still_unmet = unmet.len() - pair.l.count_within(&unmet);
                (new_ws + still_unmet, new_ws)
            });
            let next = next.expect("RCD stopped because every constraint in the residue has an L");
            all_ws.union_with(&self.support.pair(next).w);
            all_ls.union_with(&self.support.pair(next).l);
            members.push(next);
        }
    }

    /// Drops in turn each member without which some of the rest are still inconsistent.
    fn minimized(&self, mut members: Vec<Slot>, budget: &mut Budget) -> Result<Vec<Slot>, Stop> {
        for member in members.clone() {
            // RCD may take a round for each pair.
            budget.spend(members.len() * members.len())?;
            let mut rest = members.iter().copied().filter(|&other| other != member).collect_vec();
            keep_contradictory(&mut rest, |&slot| self.support.pair(slot));
            if !rest.is_empty() {
                members = rest;
            }
        }
        Ok(members)
    }
}
