//! Harmonic Grammar's weights against a grid of weights, and MaxEnt's gradient against finite differences.

use itertools::Itertools;
use proptest::collection::vec;
use proptest::prelude::*;

use super::strategies::{TABLEAU_WIDTH, tableaux};
use crate::foundation::CancellationToken;
use crate::ot::harmonic::{self, Difference};
use crate::ot::maxent::{Observed, log_likelihood};
use crate::ot::{ConstraintId, Mark, RowId, Weights};

/// How many violations of the next two constraints one violation of a constraint must outweigh.
#[derive(Debug)]
struct Outweighing {
    next: i32,
    after_next: i32,
}

impl Outweighing {
    fn difference(&self, constraint: ConstraintId) -> Difference {
        let mut marks = vec![
            Mark { constraint, count: 1 },
            Mark { constraint: constraint + 1, count: -self.next },
            Mark { constraint: constraint + 2, count: -self.after_next },
        ];
        marks.retain(|mark| mark.count != 0);
        marks
    }
}

fn outweighing() -> impl Strategy<Value = Outweighing> {
    (1..40, 0..3).prop_map(|(next, after_next)| Outweighing { next, after_next })
}

fn every_winner_leads(differences: &[Difference], weights: &Weights) -> bool {
    differences.iter().all(|difference| harmonic::penalty(difference, weights) >= 1.0 - 1e-6)
}

fn total(weights: &Weights) -> f64 {
    weights.iter().sum()
}

proptest! {
    #![proptest_config(super::config(400))]

    /// Each constraint must outweigh many violations of the next, so a ranking works, and so do some weights.
    #[test]
    fn steep_weights_are_right_or_refused(chain in vec(outweighing(), 1..30)) {
        let differences = chain.iter().enumerate().map(|(number, link)| link.difference(number.into())).collect_vec();
        match harmonic::weights(chain.len() + 2, &differences, &CancellationToken::default()) {
            Ok(weights) => {
                let weights = weights.unwrap();
                prop_assert!(differences.iter().all(|difference| harmonic::penalty(difference, &weights) > 0.999));
            }
            Err(_) => {
                let steepness: f64 = chain.iter().map(|link| f64::from(link.next + link.after_next)).product();
                prop_assert!(steepness > 1e9);
            }
        }
    }

    #[test]
    fn harmonic_weights_pick_the_winners(tableaux in tableaux()) {
        let mut differences = Vec::new();
        for tableau in &tableaux {
            let winner = tableau.row(RowId::new(0));
            let losers = tableau.rows().filter(|&row| row != winner);
            differences.extend(losers.map(|loser| harmonic::difference(winner, loser)));
        }
        let grid = (0..TABLEAU_WIDTH).map(|_| [1.0, 2.0, 3.0, 9.0, 27.0]).multi_cartesian_product();
        let on_grid = grid.map(Weights::from_vec);
        let working = on_grid.filter(|weights| every_winner_leads(&differences, weights)).collect_vec();
        match harmonic::weights(TABLEAU_WIDTH, &differences, &CancellationToken::default()).unwrap() {
            Some(weights) => {
                prop_assert!(every_winner_leads(&differences, &weights));
                prop_assert!(weights.iter().all(|&weight| weight >= 1.0 - 1e-9));
                prop_assert!(working.iter().all(|other| total(other) >= total(&weights) - 1e-6));
            }
            None => prop_assert!(working.is_empty()),
        }
    }

    #[test]
    fn the_maxent_gradient_equals_finite_differences(
        tableaux in tableaux(),
        frequencies in vec(0.0..9.0, 4),
        weights in vec(0.0..4.0, TABLEAU_WIDTH).prop_map(Weights::from_vec),
    ) {
        const STEP: f64 = 1e-5;
        let mut data = Vec::new();
        for marks in &tableaux {
            data.push(Observed { marks, frequencies: frequencies[..marks.len()].to_vec().into() });
        }
        for (constraint, slope) in log_likelihood(&data, &weights).gradient.into_iter_enumerated() {
            let value_after = |step: f64| {
                let mut moved = weights.clone();
                moved[constraint] += step;
                log_likelihood(&data, &moved).value
            };
            let estimate = (value_after(STEP) - value_after(-STEP)) / (2.0 * STEP);
            prop_assert!((slope - estimate).abs() < 1e-5);
        }
    }
}
