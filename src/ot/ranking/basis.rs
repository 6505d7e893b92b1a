//! The skeletal basis (Brasoveanu and Prince 2011), in polynomial time.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::demotion::Demotion;
use crate::foundation::{Bits, Budget, CancellationToken, Set, Stop, limits};
use crate::ot::{Pair, Support, View};

/// The smallest set of statements "one of W dominates all of L" that says what a consistent support says.
pub fn basis<'a>(pairs: impl Into<View<'a>>, cancellation: &CancellationToken) -> Result<Vec<Pair>, Stop> {
    let mut budget = Budget::new(limits::BASIS_STEPS, cancellation);
    // For speed, a pass forgets the pairs that its rules make redundant, and so may not see that a W is needless.
    // The rules say all that the pairs say and have few such pairs, so the second pass can afford to forget none.
    let rough = rules(pairs.into(), true, &mut budget)?;
    let rules = rules(View::from(&rough), false, &mut budget)?;

    let mut kept = View::from(&rules);
    let mut joined: BTreeMap<Vec<usize>, Set> = BTreeMap::new();
    for slot in kept.live.clone().iter() {
        let Pair { w, l } = rules.pair(slot);
        kept.live.remove(slot);
        // Without another rule that starts from its Ws, nothing can entail it.
        let has_a_rival = w.iter().any(|member| rules.ws(member).any_within(&kept.live));
        if has_a_rival {
            budget.spend(demotion_steps(&kept))?;
        }
        if !(has_a_rival && l.iter().all(|l| entails(kept.clone(), w, l))) {
            kept.live.insert(slot);
            joined.entry(w.iter().collect()).or_default().add_all(l);
        }
    }
    Ok(joined.into_iter().map(|(w, l)| Pair::new(w, l.iter())).collect())
}

/// Rules with one L each, and as few Ws as can be found, that together say what the pairs say.
fn rules(pairs: View, forgets_redundant_pairs: bool, budget: &mut Budget) -> Result<Support, Stop> {
    let count = pairs.support.constraints();
    let mut open = pairs.clone();
    let mut rules = Support::new(count);
    // Short pairs first: the rules that they give make most of the longer ones redundant.
    let mut dominators = vec![Dominators::default(); count];
    for slot in pairs.live.iter().sorted_by_cached_key(|&slot| pairs.support.pair(slot).w.len()) {
        let pair = pairs.support.pair(slot);
        budget.spend(pair.l.iter().map(|l| 1 + dominators[l].several.len()).sum())?;
        let l: Set = pair.l.iter().filter(|&l| !dominators[l].lie_within(&pair.w)).collect();
        if l.is_empty() {
            if forgets_redundant_pairs {
                open.live.remove(slot);
            }
            continue;
        }
        let reduced = fewest_dominators(&open, Pair { w: pair.w.clone(), l }, budget)?;
        for (l, w) in reduced.iter().flat_map(|own| own.l.iter().map(|l| (l, &own.w))).sorted_unstable() {
            dominators[l].add(w);
            rules.insert(Pair { w: w.clone(), l: Set::from_iter([l]) });
        }
    }
    Ok(rules)
}

/// Roughly the work of one run of RCD.
fn demotion_steps(pairs: &View) -> usize {
    pairs.support.constraints() * (8 + pairs.support.slots() / 256)
}

/// The Ws of the rules found so far for one L.
#[derive(Clone, Default)]
struct Dominators {
    /// Most rules have one W, and thousands of indexed copies can share an L.
    single: Set,
    several: Vec<Set>,
}

impl Dominators {
    fn add(&mut self, w: &Set) {
        if w.len() == 1 { self.single.add_all(w) } else { self.several.push(w.clone()) }
    }

    /// Whether some rule has all its Ws in `w`.
    fn lie_within(&self, w: &Set) -> bool {
        w.meets(&self.single) || self.several.iter().any(|own| own.is_subset(w))
    }
}

/// Drops, for each L of a pair, every W that the rest can do without. Ls that keep the same Ws are tried together.
fn fewest_dominators(pairs: &View, pair: Pair, budget: &mut Budget) -> Result<Vec<Pair>, Stop> {
    if pair.w.len() == 1 {
        return Ok(vec![pair]);
    }
    budget.spend(demotion_steps(pairs))?;
    // Each branch has how far RCD gets without any of its Ws, and a trial goes on from there.
    let mut stuck = Demotion::new(pairs.clone());
    stuck.run(|constraint| !pair.w.contains(constraint));
    let mut branches = vec![(pair.clone(), stuck)];
    for member in pair.w.iter() {
        let mut without = Vec::new();
        for (own, stuck) in branches.iter_mut().filter(|(own, _)| own.w.len() > 1) {
            if stuck.support.ls(member).any_within(&stuck.remaining) {
                own.w.remove(member);
                continue;
            }
            budget.spend(demotion_steps(pairs))?;
            let (mut trial, forbidden) = (stuck.clone(), own.w.iter().filter(|&w| w != member).collect::<Bits>());
            let reached: Bits = trial.run(|constraint| !forbidden.contains(constraint)).into_iter().flatten().collect();
            without.push((Pair::new(forbidden.iter(), own.l.iter().filter(|&l| !reached.contains(l))), trial));
            own.l = own.l.within(&reached);
        }
        branches.extend(without);
        branches.retain(|(own, _)| !own.l.is_empty());
    }
    Ok(branches.into_iter().map(|(own, _)| own).collect())
}

/// Whether RCD, forbidden to install any of `w`, never reaches `l`.
fn entails(pairs: View, w: &Set, l: usize) -> bool {
    let mut demotion = Demotion::new(pairs);
    let forbidden: Bits = w.iter().collect();
    loop {
        let stratum = demotion.free(|constraint| !forbidden.contains(constraint));
        if stratum.is_empty() || stratum.contains(&l) {
            return stratum.is_empty();
        }
        demotion.install(&stratum);
    }
}

/// The slots of a few pairs from which it follows that one of `w` dominates `l`, as it must.
pub fn proof(pairs: View, w: &Set, l: usize) -> Vec<usize> {
    let (support, forbidden) = (pairs.support, w.iter().collect::<Bits>());
    let mut demotion = Demotion::new(pairs);
    demotion.run(|constraint| !forbidden.contains(constraint));
    // Each constraint that stays blocked is blocked by a pair whose Ws are forbidden, or blocked in their turn.
    let (mut slots, mut pending, mut explained) = (Vec::new(), vec![l], forbidden);
    while let Some(constraint) = pending.pop() {
        let unexplained = |slot: usize| support.pair(slot).w.len() - support.pair(slot).w.count_within(&explained);
        let blockers = support.ls(constraint).within(&demotion.remaining);
        if let Some(slot) = blockers
            .iter()
            .min_by_key(|&slot| (unexplained(slot), support.pair(slot)))
            .filter(|_| !explained.contains(constraint))
        {
            slots.push(slot);
            explained.add_all(&support.pair(slot).l);
            pending.extend(support.pair(slot).w.iter());
        }
    }
    slots
}
