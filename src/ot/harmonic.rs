//! Harmonic Grammar: weights under which each winner beats each loser.

use itertools::Itertools;
use microlp::{ComparisonOp, OptimizationDirection, Problem};

use crate::foundation::{Entry, Stop, zip_rows};

/// How many more violations of each constraint a loser has than its winner.
pub type Difference = Vec<Entry>;

pub fn difference(winner: &[Entry], loser: &[Entry]) -> Difference {
    zip_rows(winner, loser).filter(|(_, w, l)| w != l).map(|(constraint, w, l)| (constraint as u32, l - w)).collect()
}

pub fn penalty(marks: &[Entry], weights: &[f64]) -> f64 {
    marks.iter().map(|&(constraint, count)| weights[constraint as usize] * f64::from(count)).sum()
}

/// The weights of at least 1, with the least sum, under which each winner leads by 1, if there are any.
/// A loser with its winner's violations ties under all weights, and is passed over.
pub fn weights(constraints: usize, differences: &[Difference]) -> Result<Option<Vec<f64>>, Stop> {
    let differences = differences.iter().filter(|row| !row.is_empty()).sorted().dedup().collect_vec();
    let mut problem = Problem::new(OptimizationDirection::Minimize);
    let variables = (0..constraints).map(|_| problem.add_var(1.0, (1.0, f64::INFINITY))).collect_vec();
    let mut weights = vec![1.0; constraints];
    // Few of a file's many losers bind, so the program takes only those that its last answer failed on.
    for round in 0.. {
        let leads = differences.iter().map(|row| (penalty(row, &weights), row));
        let failed = leads.filter(|(lead, _)| *lead < 1.0 - 1e-6).sorted_by(|a, b| a.0.total_cmp(&b.0)).collect_vec();
        if failed.is_empty() {
            break;
        }
        for (_, row) in failed.into_iter().take((constraints + 16) << (round / 4).min(16)) {
            let terms = row.iter().map(|&(constraint, more)| (variables[constraint as usize], f64::from(more)));
            problem.add_constraint(&terms.collect_vec()[..], ComparisonOp::Ge, 1.0);
        }
        let solution = match problem.solve() {
            Err(microlp::Error::Infeasible) => return Ok(None),
            outcome => outcome.ok().and_then(|outcome| outcome.into_solution().ok()).ok_or(Stop::Limit)?,
        };
        weights = variables.iter().map(|&variable| solution.var_value(variable)).collect();
    }
    Ok(Some(weights))
}

/// Where lighter constraints together outweigh a heavier one: those constraints, and the one that they overcome.
pub fn gang(difference: &[Entry], weights: &[f64]) -> Option<(Vec<usize>, usize)> {
    let side =
        |sign: i32| difference.iter().filter(move |entry| entry.1.signum() == sign).map(|entry| entry.0 as usize);
    let heaviest = side(-1).max_by(|&a, &b| weights[a].total_cmp(&weights[b]))?;
    side(1).all(|helper| weights[helper] <= weights[heaviest] + 1e-9).then(|| (side(1).collect(), heaviest))
}
