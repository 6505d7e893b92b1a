//! Minimal conflicts: sets of pairs that no ranking satisfies, but some does once any one is taken out.

use std::cmp::Reverse;

use itertools::Itertools;

use super::demotion::Demotion;
use super::pair::keep_contradictory;
use crate::foundation::{Bits, Budget, CancellationToken, Set, Stop};
use crate::ot::{Pair, Support, admits};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Conflicts {
    /// The slots of each conflict. No two conflicts share one.
    pub sets: Vec<Vec<usize>>,
    /// The slots to leave out for the rest of the support to be consistent.
    pub set_aside: Vec<usize>,
    /// There were too many to find them all, or the search was cancelled, and everything that RCD could not rank is set aside.
    pub cut_off: bool,
}

/// One small minimal conflict for each independent contradiction. Every pair must have a W.
pub fn conflicts(support: &Support, cancellation: &CancellationToken) -> Conflicts {
    let mut found = Conflicts::default();
    let mut demotion = Demotion::new(support.into());
    let mut budget = Budget::standard(cancellation);
    demotion.run(|_| true);
    // A stray pair is usually all that blocks some constraint, so the least blocked constraints come first.
    let mut suspects = demotion.unranked.clone();
    suspects.sort_by_cached_key(|&constraint| support.ls(constraint).count_within(&demotion.remaining));
    for suspect in suspects {
        while let Some(seed) =
            cheapest(support, support.ls(suspect).within(&demotion.remaining).iter(), |pair| pair.w.len())
        {
            let spent = budget.spend(40 * demotion.remaining.len().max(demotion.unranked.len()));
            let Ok(conflict) = spent.and_then(|()| small_conflict(support, &demotion.remaining, seed, &mut budget))
            else {
                found.cut_off = true;
                found.set_aside = found.sets.iter().flatten().copied().chain(demotion.remaining.iter()).collect();
                return found;
            };
            conflict.iter().for_each(|&slot| demotion.remaining.remove(slot));
            found.sets.push(conflict);
            demotion.run(|_| true);
        }
    }
    found.set_aside = least_attested(support, &found.sets);
    found
}

/// The pairs of one tableau, by position, that show its winner to lose under every ranking. None may be a tie.
/// They are a minimal set, unless the search for one is cut off.
pub fn bounding(pairs: &[&Pair], cancellation: &CancellationToken) -> Option<Vec<usize>> {
    let mut members: Vec<usize> = (0..pairs.len()).collect();
    keep_contradictory(&mut members, |&index| pairs[index]);
    let seed = *members.iter().min_by_key(|&&index| (pairs[index].w.len(), pairs[index]))?;
    if pairs[seed].w.is_empty() {
        return Some(vec![seed]);
    }
    let constraints = members.iter().flat_map(|&index| pairs[index].l.iter()).max()? + 1;
    let mut support = Support::new(constraints);
    let slots = members.iter().map(|&index| support.insert(pairs[index].clone())).collect_vec();
    let position = |slot| slots.iter().position(|&other| other == slot);
    let seed = slots[members.iter().position(|&index| index == seed)?];
    let Ok(conflict) = small_conflict(&support, &support.without([]).live, seed, &mut Budget::standard(cancellation))
    else {
        return Some(members);
    };
    Some(conflict.into_iter().filter_map(position).map(|at| members[at]).sorted().collect())
}

/// The constraints whose copy would resolve a conflict, each with the inputs to index it to, the fewest first (Pater 2007).
/// Each pair comes with its input; a pair may come with several, and a `rank` line has none.
pub fn clones_for<I: Ord + Clone>(
    pairs: &[(&Pair, Option<I>)],
    may_clone: impl Fn(usize) -> bool,
) -> Vec<(usize, Vec<I>)> {
    let inputs =
        |has: &dyn Fn(&Pair) -> bool| pairs.iter().filter(|(pair, _)| has(pair)).map(|(_, input)| input).collect_vec();
    let candidates = pairs
        .iter()
        .flat_map(|(pair, _)| pair.w.iter())
        .sorted()
        .dedup()
        .filter(|&constraint| may_clone(constraint))
        .filter_map(|constraint| {
            let (winners, losers) =
                (inputs(&|pair| pair.w.contains(constraint)), inputs(&|pair| pair.l.contains(constraint)));
            let group: Option<Vec<I>> = winners.iter().sorted().dedup().map(|&input| input.clone()).collect();
            group.filter(|_| !winners.iter().any(|input| losers.contains(input))).map(|group| (constraint, group))
        });
    candidates.sorted_by_key(|(_, group)| group.len()).collect()
}

/// Slots depend on the history of edits, so every choice among pairs falls back on their content.
fn cheapest<K: Ord>(support: &Support, slots: impl Iterator<Item = usize>, cost: impl Fn(&Pair) -> K) -> Option<usize> {
    slots.min_by_key(|&slot| (cost(support.pair(slot)), support.pair(slot)))
}

/// A minimal conflict among the pairs that RCD left over, found from `seed`.
fn small_conflict(support: &Support, residue: &Bits, seed: usize, budget: &mut Budget) -> Result<Vec<usize>, Stop> {
    let opposite = |slot: usize| {
        let pair = support.pair(slot);
        let mut rivals = support.ls(pair.w.first()?).within(residue);
        for constraint in pair.w.iter().skip(1) {
            rivals.keep(support.ls(constraint));
        }
        let opposed = rivals.iter().filter(|&other| support.pair(other).w.is_subset(&pair.l));
        cheapest(support, opposed, |other| other.w.len()).map(|other| vec![slot, other])
    };
    if let Some(opposed) = opposite(seed) {
        return Ok(opposed);
    }
    let grown = minimized(support, closed(support, residue, seed), budget)?;
    Ok(if grown.len() == 2 { grown } else { grown.iter().find_map(|&slot| opposite(slot)).unwrap_or(grown) })
}

/// Adds pairs to `seed` until each W meets an L, which makes them inconsistent. The residue always has such pairs.
fn closed(support: &Support, residue: &Bits, seed: usize) -> Vec<usize> {
    let mut members = vec![seed];
    let Pair { w: mut wanted, l: mut blocked } = support.pair(seed).clone();
    loop {
        let open: Set = wanted.iter().filter(|&constraint| !blocked.contains(constraint)).collect();
        let Some(constraint) = open.first() else { return members };
        let (open, known): (Bits, Bits) = (open.iter().collect(), wanted.iter().chain(blocked.iter()).collect());
        let still_open = |pair: &Pair| {
            let added = pair.w.len() - pair.w.count_within(&known);
            (added + open.len() - pair.l.count_within(&open), added)
        };
        let next = cheapest(support, support.ls(constraint).within(residue).iter(), still_open);
        let next = next.expect("RCD stopped because every constraint in the residue has an L");
        wanted.add_all(&support.pair(next).w);
        blocked.add_all(&support.pair(next).l);
        members.push(next);
    }
}

fn minimized(support: &Support, mut members: Vec<usize>, budget: &mut Budget) -> Result<Vec<usize>, Stop> {
    for member in members.clone() {
        // RCD may take a round for each pair.
        budget.spend(members.len() * members.len())?;
        let mut rest: Vec<usize> = members.iter().copied().filter(|&other| other != member).collect();
        keep_contradictory(&mut rest, |&slot| support.pair(slot));
        if !rest.is_empty() {
            members = rest;
        }
    }
    Ok(members)
}

/// The members of the conflicts, but for those that more rows attest and that fit with everything else.
/// One slip then leaves the ranking as the rest of the file has it.
fn least_attested(support: &Support, conflicts: &[Vec<usize>]) -> Vec<usize> {
    let mut kept = support.without(conflicts.iter().flatten().copied());
    let better_attested = conflicts.iter().flat_map(|conflict| {
        let fewest = conflict.iter().map(|&slot| support.count(slot)).min();
        conflict.iter().copied().filter(move |&slot| Some(support.count(slot)) > fewest)
    });
    for slot in better_attested.sorted_by_key(|&slot| (Reverse(support.count(slot)), support.pair(slot))) {
        if admits(kept.clone(), vec![support.pair(slot).clone()]) {
            kept.live.insert(slot);
        }
    }
    conflicts.iter().flatten().copied().filter(|&slot| !kept.live.contains(slot)).collect()
}
