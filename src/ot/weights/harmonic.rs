//! Harmonic Grammar: weights under which each winner beats each loser.

use std::time::Duration;

use itertools::Itertools;
use microlp::{ComparisonOp, OptimizationDirection, Problem, SolveOutcome, Variable};

use crate::foundation::{Bits, Budget, CancellationToken, Entry, Stop, limits, zip_rows};
use crate::ot::Pair;
use crate::ot::ranking::pair::keep_contradictory;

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
pub fn weights(
    constraints: usize,
    differences: &[Difference],
    cancellation: &CancellationToken,
) -> Result<Option<Vec<f64>>, Stop> {
    let rows = differences.iter().filter(|row| !row.is_empty()).sorted().dedup().collect_vec();
    let mut budget = Budget::new(limits::HARMONIC_STEPS, cancellation);
    if let Some(weights) = solve(constraints, &rows, &mut budget)? {
        return Ok(Some(weights));
    }
    // The solver also finds nothing where the weights are too far apart for its precision. Rows that a ranking
    // accounts for can always be given weights, so only the others can show that there are none.
    let pairs = rows.iter().map(|row| Pair::compare(&[], row)).collect_vec();
    let mut unranked = (0..rows.len()).collect_vec();
    keep_contradictory(&mut unranked, |&index| &pairs[index]);
    let unranked = unranked.into_iter().map(|index| rows[index]).collect_vec();
    if unranked.len() < rows.len() && solve(constraints, &unranked, &mut budget)?.is_some() {
        return Err(Stop::Limit);
    }
    Ok(None)
}

/// Few of a file's many losers bind, so the linear program takes only those that its last answer failed on.
fn solve(constraints: usize, rows: &[&Difference], budget: &mut Budget) -> Result<Option<Vec<f64>>, Stop> {
    let mut problem = Problem::new(OptimizationDirection::Minimize);
    let variables = (0..constraints).map(|_| problem.add_var(1.0, (1.0, f64::INFINITY))).collect_vec();
    let (mut weights, mut taken) = (vec![1.0; constraints], Bits::default());
    for round in 0.. {
        budget.spend(rows.len())?;
        let is_failed = |&index: &usize| !taken.contains(index) && shortfall(rows[index], &weights) > 0.0;
        let mut failed =
            (0..rows.len()).filter(is_failed).map(|index| (penalty(rows[index], &weights), index)).collect_vec();
        if failed.is_empty() {
            break;
        }
        failed.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (_, index) in failed.into_iter().take((constraints + 16) << (round / 4).min(16)) {
            let terms = rows[index].iter().map(|&(constraint, more)| (variables[constraint as usize], f64::from(more)));
            problem.add_constraint(&terms.collect_vec()[..], ComparisonOp::Ge, 1.0);
            taken.insert(index);
        }
        let Some(solved) = run(&mut problem, &variables, taken.len(), budget)? else { return Ok(None) };
        weights = solved;
    }
    round_up(rows, &mut weights, budget)?;
    Ok(Some(weights))
}

/// Runs the solver a moment at a time, so that it can be stopped.
fn run(
    problem: &mut Problem,
    variables: &[Variable],
    rows: usize,
    budget: &mut Budget,
) -> Result<Option<Vec<f64>>, Stop> {
    problem.set_time_limit(Duration::from_millis(50));
    let (mut outcome, mut iterations) = (problem.solve(), 0);
    loop {
        let progress = match outcome {
            Ok(progress) => progress,
            Err(microlp::Error::Infeasible) => return Ok(None),
            Err(_) => return Err(Stop::Limit),
        };
        let done = progress.stats().lp_iterations;
        budget.spend((1 + done.saturating_sub(iterations) as usize) * (rows + variables.len() + 1_000))?;
        iterations = done;
        if let SolveOutcome::Solution(solution) = &progress {
            return Ok(Some(variables.iter().map(|&variable| solution.var_value(variable)).collect()));
        }
        outcome = progress.resume();
    }
}

/// How much a winner's lead must grow to be 1 beyond doubt. Rounding can swallow all of it if the weights are huge.
fn shortfall(row: &[Entry], weights: &[f64]) -> f64 {
    let size: f64 = row.iter().map(|&(constraint, more)| weights[constraint as usize] * f64::from(more.abs())).sum();
    1.0 - 1e-6 + 4.0 * f64::EPSILON * size - penalty(row, weights)
}

/// Raises weights by what the solver's rounding has cost each winner.
fn round_up(rows: &[&Difference], weights: &mut [f64], budget: &mut Budget) -> Result<(), Stop> {
    // A raised weight may call for raising the one above it, but for no more of them than there are.
    for _ in 0..=weights.len() {
        budget.spend(rows.len())?;
        let mut is_done = true;
        for row in rows {
            let missing = shortfall(row, weights);
            if missing > 0.0 {
                let helpers = row.iter().filter(|(_, more)| *more > 0);
                let heaviest = helpers.max_by(|a, b| weights[a.0 as usize].total_cmp(&weights[b.0 as usize]));
                let &(constraint, more) = heaviest.ok_or(Stop::Limit)?;
                let weight = &mut weights[constraint as usize];
                *weight = (*weight + 2.0 * missing / f64::from(more)).next_up();
                is_done = false;
            }
        }
        if is_done && weights.iter().all(|weight| weight.is_finite()) {
            return Ok(());
        }
    }
    Err(Stop::Limit)
}

/// Where lighter constraints together outweigh a heavier one: those constraints, and the one that they overcome.
pub fn gang(difference: &[Entry], weights: &[f64]) -> Option<(Vec<usize>, usize)> {
    let side =
        |sign: i32| difference.iter().filter(move |entry| entry.1.signum() == sign).map(|entry| entry.0 as usize);
    let heaviest = side(-1).max_by(|&a, &b| weights[a].total_cmp(&weights[b]))?;
    side(1).all(|helper| weights[helper] <= weights[heaviest] + 1e-9).then(|| (side(1).collect(), heaviest))
}
