//! Low Faithfulness Constraint Demotion (Hayes 2004).

use itertools::Itertools;

use super::biased::next_step;
use super::demotion::Demotion;
use crate::foundation::{Bits, Entry, Set, zip_rows};
use crate::ot::{Constraint, Hierarchy, Reason, Step, View};

/// Ranks faithfulness low, preferring specific constraints and those that account for a pair unaided.
/// `candidates` are the violations of every candidate, which show what is more specific than what.
pub fn lfcd<'a, 'b>(
    pairs: impl Into<View<'a>>,
    constraints: &[Constraint],
    candidates: impl Iterator<Item = &'b [Entry]>,
) -> Hierarchy {
    let generals = more_general(constraints, &candidates.collect_vec());
    let mut choose = |demotion: &Demotion, active: Vec<usize>| {
        let support = demotion.support;
        let mut too_general = Bits::default();
        active.iter().for_each(|&constraint| too_general.add_all(&generals[constraint]));
        let fewest_helpers = |&constraint: &usize| {
            let helpers = |slot| support.pair(slot).w.iter().filter(|&w| !generals[constraint].contains(w)).count();
            support.ws(constraint).within(&demotion.remaining).iter().map(helpers).min()
        };
        let specific = active.into_iter().filter(|&constraint| !too_general.contains(constraint));
        let stratum = specific.map(|c| (fewest_helpers(&c), c)).min_set_by_key(|entry| entry.0);
        Step { stratum: stratum.into_iter().map(|entry| entry.1).collect(), reason: Reason::Autonomous }
    };
    let mut demotion = Demotion::new(pairs.into());
    let mut steps = Vec::new();
    while let Some(step) = next_step(&mut demotion, constraints, &mut choose) {
        demotion.install(&step.stratum);
        steps.push(step);
    }
    demotion.finish(steps)
}

/// For each faithfulness constraint, the others that no candidate violates less often, and some more.
fn more_general(constraints: &[Constraint], candidates: &[&[Entry]]) -> Vec<Set> {
    let mut columns: Vec<Vec<Entry>> = vec![Vec::new(); constraints.len()];
    for (candidate, marks) in (0..).zip(candidates) {
        for &(constraint, count) in marks.iter().filter(|mark| !constraints[mark.0 as usize].is_markedness()) {
            columns[constraint as usize].push((candidate, count));
        }
    }
    let generals = |column: &Vec<Entry>| {
        // A more general constraint is violated by whichever candidate violates this one.
        let suspects = column.iter().find(|entry| entry.1 > 0).map_or(&[][..], |entry| candidates[entry.0 as usize]);
        let covers =
            |&other: &usize| *column != columns[other] && zip_rows(column, &columns[other]).all(|(_, a, b)| a <= b);
        suspects.iter().map(|mark| mark.0 as usize).filter(covers).collect()
    };
    columns.iter().map(generals).collect()
}
