use std::collections::BTreeSet;

use itertools::Itertools;
use manicule::foundation::{Budget, CancellationToken, Matrix};
use manicule::ot::ranking::conflict;
use manicule::ot::weights::harmonic;
use manicule::ot::weights::maxent::{Observed, log_likelihood};
use manicule::ot::{self, Constraint, Kind, Pair, Reason, Support, typology};
use manicule::syntax::Format;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::helpers::analyse;

fn pairs(constraints: usize, most: usize) -> impl Strategy<Value = Vec<Pair>> {
    let pair = |cells: Vec<u8>| {
        Pair::new(cells.iter().positions(|&cell| cell < 3), cells.iter().positions(|&cell| cell == 3 || cell == 4))
    };
    vec(vec(0..10u8, constraints).prop_map(pair), 0..most).prop_map(|mut pairs| {
        pairs.retain(|pair| !pair.w.is_empty());
        pairs
    })
}

fn tableaux() -> impl Strategy<Value = Vec<Matrix>> {
    vec(vec(vec(0..3, 4), 1..5).prop_map(|rows| Matrix::from_dense(&rows)), 0..5)
}

fn orders(count: usize) -> impl Iterator<Item = Vec<usize>> {
    (0..count).permutations(count)
}

/// Each order is the level of each constraint.
fn satisfying<'a>(count: usize, pairs: impl Iterator<Item = &'a Pair> + Clone) -> Vec<Vec<usize>> {
    orders(count).filter(|levels| pairs.clone().all(|pair| pair.holds(|id| levels[id]))).collect()
}

/// BCD as it is defined, trying every subset. Each stratum comes with whether another set tied with it.
fn plain_bcd(pairs: &[Pair], kinds: &[Kind]) -> Vec<(Vec<usize>, bool)> {
    let left = |done: &[usize]| pairs.iter().filter(|pair| !done.iter().any(|&id| pair.w.contains(id))).collect_vec();
    let free = |done: &[usize], kind: Kind| {
        (0..kinds.len())
            .filter(|id| {
                kinds[*id] == kind && !done.contains(id) && left(done).iter().all(|pair| !pair.l.contains(*id))
            })
            .collect_vec()
    };
    let freed = |mut done: Vec<usize>| {
        let before = done.len();
        while let next @ [_, ..] = &free(&done, Kind::Markedness)[..] {
            done.extend(next);
        }
        done.len() - before
    };
    let (mut done, mut strata) = (Vec::new(), Vec::new());
    while done.len() < kinds.len() {
        let (markedness, faithfulness) = (free(&done, Kind::Markedness), free(&done, Kind::Faithfulness));
        let active =
            faithfulness.iter().copied().filter(|&id| left(&done).iter().any(|pair| pair.w.contains(id))).collect_vec();
        let sets = active
            .iter()
            .copied()
            .powerset()
            .map(|set| (freed([&done[..], &set].concat()), set))
            .filter(|(count, _)| *count > 0);
        let best = sets.min_set_by_key(|(count, set)| (set.len(), std::cmp::Reverse(*count)));
        let stratum =
            [markedness.clone(), best.first().map(|best| best.1.clone()).unwrap_or_default(), active, faithfulness]
                .into_iter()
                .find(|set| !set.is_empty())
                .unwrap();
        done.extend(&stratum);
        strata.push((stratum, markedness.is_empty() && best.len() > 1));
    }
    strata
}

/// Pairs that the order of the constraints satisfies, many of them redundant and most with several Ws.
fn consistent_pairs(constraints: usize) -> impl Strategy<Value = Vec<Pair>> {
    let pair = move |(top, cells): (usize, Vec<u8>)| {
        let w = (0..constraints).filter(|&id| id == top || cells[id] < 3);
        Pair::new(w, (top + 1..constraints).filter(|&id| cells[id] > 6))
    };
    let pairs = vec((0..constraints - 1, vec(0..10u8, constraints)).prop_map(pair), 1..30);
    (pairs, Just((0..constraints).collect_vec()).prop_shuffle()).prop_map(|(pairs, names)| {
        pairs
            .iter()
            .map(|pair| Pair::new(pair.w.iter().map(|id| names[id]), pair.l.iter().map(|id| names[id])))
            .collect()
    })
}

/// Whether one of `w` must dominate `l`: no order can get to `l` without first taking one of them.
fn is_entailed(pairs: &[Pair], constraints: usize, w: &[usize], l: usize) -> bool {
    let mut placed = Vec::new();
    let may_come_next = |id: usize, placed: &[usize]| {
        let is_blocking = |pair: &Pair| pair.l.contains(id) && !placed.iter().any(|&above| pair.w.contains(above));
        !w.contains(&id) && !placed.contains(&id) && !pairs.iter().any(is_blocking)
    };
    while let Some(next) = (0..constraints).find(|&id| may_come_next(id, &placed)) {
        placed.push(next);
    }
    !placed.contains(&l)
}

proptest! {
    #![proptest_config(super::config(400))]

    #[test]
    fn bcd_equals_trying_every_subset(raw in vec((vec(0..12usize, 1..4), vec(0..12usize, 1..3)), 0..14), faithful in 4..9usize) {
        // Every pair's highest constraint is a W, so the support is consistent, and most markedness needs freeing.
        let consistent = |(w, l): &(Vec<usize>, Vec<usize>)| Pair::new(w.iter().copied(), l.iter().map(|id| 4 + id * 2 / 3).filter(|id| !w.contains(id) && Some(id) > w.iter().min()));
        let pairs = raw.iter().map(consistent).collect_vec();
        let kinds = (0..12).map(|id| if id < faithful { Kind::Faithfulness } else { Kind::Markedness }).collect_vec();
        let (support, constraints) = (Support::from_pairs(12, pairs.clone()), kinds.iter().copied().map(Constraint::new).collect_vec());
        let steps = ot::bcd_with_ties(&support, &constraints, &CancellationToken::default()).steps.into_iter().map(|step| (step.stratum, matches!(step.reason, Reason::Frees { tie: Some(_), .. })));
        let plain = plain_bcd(&pairs, &kinds);
        prop_assert_eq!(&steps.collect_vec(), &plain);
        prop_assert_eq!(ot::bcd(&support, &constraints).strata(), plain.into_iter().map(|step| step.0).collect_vec());
    }

    #[test]
    fn conflicts_are_minimal_and_leave_a_consistent_rest(pairs in pairs(5, 14)) {
        let support = Support::from_pairs(5, pairs.clone());
        let found = conflict::conflicts(&support, &CancellationToken::default());
        let is_consistent = |slots: &[usize]| !satisfying(5, slots.iter().map(|&slot| support.pair(slot))).is_empty();
        prop_assert_eq!(found.sets.is_empty(), !satisfying(5, pairs.iter()).is_empty());
        for set in &found.sets {
            prop_assert!(!is_consistent(set));
            prop_assert!(set.iter().copied().combinations(set.len() - 1).all(|fewer| is_consistent(&fewer)));
        }
        prop_assert!(is_consistent(&support.without(found.set_aside.clone()).live.iter().collect_vec()));

        let reversed = Support::from_pairs(5, pairs.into_iter().rev());
        let content = |support: &Support| conflict::conflicts(support, &CancellationToken::default()).sets.iter().map(|set| set.iter().map(|&slot| support.pair(slot).clone()).sorted().collect_vec()).collect_vec();
        prop_assert_eq!(content(&support), content(&reversed));
    }

    #[test]
    fn the_basis_says_what_the_support_says_and_no_more(pairs in pairs(5, 6)) {
        let (support, allowed) = (Support::from_pairs(5, pairs.clone()), satisfying(5, pairs.iter()));
        if !allowed.is_empty() {
            let rules = ot::basis(&support, &CancellationToken::default()).unwrap().iter().flat_map(|rule| rule.l.iter().map(|l| Pair::new(rule.w.iter(), [l]))).collect_vec();
            prop_assert_eq!(&satisfying(5, rules.iter()), &allowed);
            for rule in &rules {
                prop_assert_ne!(&satisfying(5, rules.iter().filter(|other| *other != rule)), &allowed);
                let proof = ot::proof((&support).into(), &rule.w, rule.l.first().unwrap());
                prop_assert!(satisfying(5, proof.iter().map(|&slot| support.pair(slot))).iter().all(|levels| rule.holds(|id| levels[id])));
            }
            let without = |id: usize| pairs.iter().map(|pair| Pair::new(pair.w.iter().filter(|&w| w != id), pair.l.iter().filter(|&l| l != id))).collect_vec();
            let idle = (0..5).filter(|&id| without(id).iter().all(|pair| !pair.w.is_empty()) && !satisfying(5, without(id).iter()).is_empty());
            prop_assert_eq!(ot::idle_constraints((&support).into()), idle.collect_vec());
        }
    }

    #[test]
    fn the_basis_has_no_rule_and_no_w_to_spare(pairs in consistent_pairs(9)) {
        let basis = ot::basis(&Support::from_pairs(9, pairs.clone()), &CancellationToken::default()).unwrap();
        let rules = basis.iter().flat_map(|rule| rule.l.iter().map(|l| Pair::new(rule.w.iter(), [l]))).collect_vec();
        prop_assert!(pairs.iter().all(|pair| pair.l.iter().all(|l| is_entailed(&rules, 9, &pair.w.iter().collect_vec(), l))));
        for rule in &rules {
            let (w, l) = (rule.w.iter().collect_vec(), rule.l.first().unwrap());
            let others = rules.iter().filter(|other| *other != rule).cloned().collect_vec();
            prop_assert!(is_entailed(&pairs, 9, &w, l) && !is_entailed(&others, 9, &w, l), "{:?}", rule);
            prop_assert!(w.iter().copied().combinations(w.len() - 1).all(|fewer| !is_entailed(&pairs, 9, &fewer, l)), "{:?}", rule);
        }
    }

    #[test]
    fn steep_weights_are_right_or_refused(steps in vec((1..40i32, 0..3i32), 1..30)) {
        // Each constraint must outweigh many violations of the next, so a ranking works, and so do some weights.
        let row = |(id, &(ratio, further)): (usize, &(i32, i32))| [(id as u32, 1), (id as u32 + 1, -ratio), (id as u32 + 2, -further)].into_iter().filter(|entry| entry.1 != 0).collect_vec();
        let differences = steps.iter().enumerate().map(row).collect_vec();
        match harmonic::weights(steps.len() + 2, &differences, &CancellationToken::default()) {
            Ok(weights) => prop_assert!(differences.iter().all(|row| harmonic::penalty(row, weights.as_ref().unwrap()) > 0.999)),
            Err(_) => prop_assert!(steps.iter().map(|step| f64::from(step.0 + step.1)).product::<f64>() > 1e9),
        }
    }

    #[test]
    fn the_typology_equals_trying_every_ranking(tableaux in tableaux(), fixed in pairs(4, 2)) {
        let winner = |tableau: &Matrix, levels: &[usize]| (0..tableau.len()).min_by_key(|&row| (0..4).sorted_by_key(|&id| levels[id]).map(|id| tableau.get(row, id)).collect_vec()).unwrap() as u32;
        let plain: BTreeSet<Vec<u32>> = satisfying(4, fixed.iter()).iter().map(|levels| tableaux.iter().map(|tableau| winner(tableau, levels)).collect()).collect();
        let (mut found, mut implications) = (Vec::new(), typology::Implications::new(&tableaux.iter().collect_vec()));
        typology::languages(&tableaux.iter().collect_vec(), &fixed, &mut Budget::standard(&CancellationToken::default()), &mut |language| {
            assert_eq!(tableaux.iter().map(|tableau| winner(tableau, &language.levels(4))).collect_vec(), language.winners);
            implications.add(language.winners);
            found.push(language.winners.to_vec());
            Ok(())
        }).unwrap();
        prop_assert_eq!(found.into_iter().sorted().collect_vec(), plain.iter().cloned().collect_vec());

        let candidates = tableaux.iter().enumerate().flat_map(|(at, tableau)| (0..tableau.len()).map(move |row| (at, row))).collect_vec();
        let wins = |(at, row): (usize, usize)| plain.iter().filter(|language| language[at] as usize == row).collect::<BTreeSet<_>>();
        let holds = |&(a, b): &((usize, usize), (usize, usize))| a != b && !wins(a).is_empty() && wins(a).is_subset(&wins(b)) && wins(b).len() < plain.len();
        prop_assert_eq!(implications.iter().collect_vec(), candidates.iter().copied().cartesian_product(candidates.clone()).filter(holds).collect_vec());
    }

    #[test]
    fn predictions_equal_trying_every_ranking(known in tableaux(), open in vec(vec(0..3, 4), 1..9)) {
        let open = Matrix::from_dense(&open);
        let written = |tableau: &Matrix, marker: &str| {
            let row = |row: usize| format!("{}c{row} | {}\n", if row == 0 { marker } else { "" }, (0..4).map(|id| tableau.get(row, id)).join(" | "));
            format!("/a/ | A | B | Max | Dep\n{}\n", (0..tableau.len()).map(row).join(""))
        };
        let analysis = analyse(Format::Tableau, &(written(&open, "") + &known.iter().map(|tableau| written(tableau, "> ")).join("")));
        let (file, ranking) = (analysis.tableaux().unwrap(), analysis.ranking().unwrap());
        let wins = |row: usize, levels: &[usize]| open.rows().all(|other| Pair::compare(open.row(row), other).holds(|id| levels[id]));
        let allowed = satisfying(4, ranking.pairs().pairs().collect_vec().into_iter());
        let possible = (0..open.len()).filter(|&row| allowed.iter().any(|levels| wins(row, levels)));
        prop_assert_eq!(file.predictions(file.tableaux().next().unwrap()), possible.map(|row| (row, wins(row, &ranking.levels))).collect_vec());
    }

    #[test]
    fn harmonic_weights_pick_the_winners(tableaux in tableaux()) {
        let differences = tableaux.iter().flat_map(|tableau| tableau.rows().map(|row| harmonic::difference(tableau.row(0), row))).filter(|row| !row.is_empty()).collect_vec();
        let works = |weights: &[f64]| differences.iter().all(|row| harmonic::penalty(row, weights) >= 1.0 - 1e-6);
        let on_a_grid = (0..4).map(|_| [1.0, 2.0, 3.0, 9.0, 27.0]).multi_cartesian_product().filter(|weights| works(weights)).collect_vec();
        match harmonic::weights(4, &differences, &CancellationToken::default()).unwrap() {
            Some(weights) => {
                prop_assert!(works(&weights) && weights.iter().all(|&weight| weight >= 1.0 - 1e-9));
                prop_assert!(on_a_grid.iter().all(|other| other.iter().sum::<f64>() >= weights.iter().sum::<f64>() - 1e-6));
            }
            None => prop_assert!(on_a_grid.is_empty()),
        }
    }

    #[test]
    fn the_maxent_gradient_equals_finite_differences(tableaux in tableaux(), counts in vec(0.0..9.0, 4), weights in vec(0.0..4.0, 4)) {
        let data = tableaux.iter().map(|marks| Observed { marks, frequencies: counts[..marks.len()].to_vec() }).collect_vec();
        for (id, slope) in log_likelihood(&data, &weights).1.into_iter().enumerate() {
            let moved = |by: f64| log_likelihood(&data, &(0..4).map(|own| weights[own] + if own == id { by } else { 0.0 }).collect_vec()).0;
            prop_assert!((slope - (moved(1e-5) - moved(-1e-5)) / 2e-5).abs() < 1e-5);
        }
    }
}
