//! Maximum entropy grammar: the weights that make the observed frequencies most likely.
//!
//! A candidate's predicted share of its tableau is in proportion to *e* to the power of minus its penalty. The
//! log-likelihood of the data is concave in the weights, so a quasi-Newton solver (L-BFGS-B) finds the best ones.

use basin::{BoxBounds, ConstraintDescription, CostFunction, Executor, FirstOrderState, Gradient, Lbfgsb};

use super::harmonic::penalty;
use crate::foundation::{CancellationToken, IndexVec, Stop, index_vec};
use crate::ot::constraint::{ConstraintId, Weights};
use crate::ot::marks::{MarkTable, RowId};

/// A tableau and the frequency of each of its candidates.
pub struct Observed<'a> {
    pub marks: &'a MarkTable,
    pub frequencies: IndexVec<RowId, f64>,
}

/// A Gaussian prior on each weight. It keeps a weight finite where the data would have it grow without end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prior {
    /// The value that each weight is drawn towards. It is 0 by default.
    pub mean: f64,
    /// The larger it is, the weaker the pull. It is 100,000 by default.
    pub variance: f64,
}

impl Default for Prior {
    fn default() -> Self {
        Self { mean: 0.0, variance: 100_000.0 }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Fit {
    pub weights: Weights,
    /// Without the prior's term.
    pub log_likelihood: f64,
    /// No small change of a weight would make the fit better.
    pub converged: bool,
}

const MAX_RUNS: usize = 10;
const ITERATIONS_PER_RUN: u64 = 1_000;
/// How many of its past steps the solver remembers.
const SOLVER_MEMORY: usize = 20;
/// A run ends when no slope is steeper than this.
const SOLVER_TOLERANCE: f64 = 1e-8;
/// A run that lowers the cost by no more than this fraction is the last.
const LEAST_GAIN: f64 = 1e-13;
/// The steepest slope, for each token of the data, of a fit that has converged.
const FLAT_SLOPE: f64 = 1e-5;

/// Fits weights of at least 0.
pub fn fit(
    constraint_count: usize,
    data: &[Observed],
    prior: Prior,
    cancellation: &CancellationToken,
) -> Result<Fit, Stop> {
    let objective = Objective {
        data,
        prior,
        cancellation,
        lower_bounds: vec![0.0; constraint_count],
        upper_bounds: vec![f64::INFINITY; constraint_count],
    };
    let best = objective.minimize(vec![prior.mean.max(0.0); constraint_count])?;
    let converged = objective.is_minimal_at(&best)?;
    let weights = Weights::from_vec(best);
    Ok(Fit { log_likelihood: log_likelihood(data, &weights).value, weights, converged })
}

/// The natural logarithm of each candidate's predicted share.
pub fn log_shares(marks: &MarkTable, weights: &Weights) -> IndexVec<RowId, f64> {
    let mut scores: IndexVec<RowId, f64> = marks.rows().map(|row| -penalty(row, weights)).collect();
    // Measuring from the best score keeps the powers from all rounding to zero.
    let best = scores.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    let log_total = scores.iter().map(|score| (score - best).exp()).sum::<f64>().ln();
    for score in &mut scores {
        *score = *score - best - log_total;
    }
    scores
}

/// How likely some weights make the data.
pub struct LogLikelihood {
    pub value: f64,
    /// Its slope in each weight: the violations that the weights predict, less those observed.
    pub gradient: IndexVec<ConstraintId, f64>,
}

pub fn log_likelihood(data: &[Observed], weights: &Weights) -> LogLikelihood {
    let mut value = 0.0;
    let mut gradient = index_vec![0.0; weights.len()];
    for Observed { marks, frequencies } in data {
        let tokens: f64 = frequencies.iter().sum();
        for (row, log_share) in log_shares(marks, weights).into_iter_enumerated() {
            value += frequencies[row] * log_share;
            let overprediction = tokens * log_share.exp() - frequencies[row];
            for mark in marks.row(row) {
                gradient[mark.constraint] += overprediction * f64::from(mark.count);
            }
        }
    }
    LogLikelihood { value, gradient }
}

/// The cost that the solver minimizes: the prior's term, less the log-likelihood. Its weights are a plain vector.
#[derive(Clone)]
struct Objective<'a> {
    data: &'a [Observed<'a>],
    prior: Prior,
    cancellation: &'a CancellationToken,
    lower_bounds: Vec<f64>,
    upper_bounds: Vec<f64>,
}

impl Objective<'_> {
    fn minimize(&self, mut weights: Vec<f64>) -> Result<Vec<f64>, Stop> {
        if weights.is_empty() {
            return Ok(weights);
        }
        // The solver stalls where constraints nearly duplicate one another, and goes on once its memory is cleared.
        for _ in 0..MAX_RUNS {
            let cost_before = self.cost(&weights)?;
            weights = self.run_solver(weights)?;
            if cost_before - self.cost(&weights)? <= LEAST_GAIN * cost_before.abs() {
                break;
            }
        }
        Ok(weights)
    }

    fn run_solver(&self, start: Vec<f64>) -> Result<Vec<f64>, Stop> {
        let solver =
            Lbfgsb::new().with_m_capacity(SOLVER_MEMORY).with_absolute_projected_gradient_tolerance(SOLVER_TOLERANCE);
        match Executor::new(self.clone(), solver, FirstOrderState::new(start)).max_iter(ITERATIONS_PER_RUN).run() {
            Ok(outcome) => Ok(outcome.param().clone()),
            Err(_) if self.cancellation.is_cancelled() => Err(Stop::Cancelled),
            Err(_) => Err(Stop::Limit),
        }
    }

    /// Whether the cost is flat in each weight, or could only fall by taking a weight below 0.
    fn is_minimal_at(&self, weights: &Vec<f64>) -> Result<bool, Stop> {
        let tokens: f64 = self.data.iter().flat_map(|tableau| &tableau.frequencies).sum();
        let tolerance = FLAT_SLOPE * tokens.max(1.0);
        let slopes = self.gradient(weights)?;
        Ok(weights.iter().zip(slopes).all(|(&weight, slope)| slope.min(weight).abs() <= tolerance))
    }
}

impl CostFunction for Objective<'_> {
    type Param = Vec<f64>;
    type Output = f64;
    type Error = Stop;

    fn cost(&self, weights: &Vec<f64>) -> Result<f64, Stop> {
        let (cost, _) = self.cost_and_gradient(weights)?;
        Ok(cost)
    }
}

impl Gradient for Objective<'_> {
    type Gradient = Vec<f64>;

    fn gradient(&self, weights: &Vec<f64>) -> Result<Vec<f64>, Stop> {
        let (_, gradient) = self.cost_and_gradient(weights)?;
        Ok(gradient)
    }

    fn cost_and_gradient(&self, weights: &Vec<f64>) -> Result<(f64, Vec<f64>), Stop> {
        self.cancellation.check()?;
        let Prior { mean, variance } = self.prior;
        let likelihood = log_likelihood(self.data, &Weights::from_vec(weights.clone()));
        let spread: f64 = weights.iter().map(|weight| (weight - mean).powi(2)).sum();
        let cost = spread / (2.0 * variance) - likelihood.value;
        let gradient =
            weights.iter().zip(likelihood.gradient).map(|(weight, slope)| (weight - mean) / variance - slope);
        Ok((cost, gradient.collect()))
    }
}

/// To the solver, "constraints" are the bounds on the weights.
impl basin::Constraints for Objective<'_> {
    type Set = basin::ConstraintSet<BoxBounds<Vec<f64>>>;

    fn constraints(&self) -> <Self::Set as ConstraintDescription>::Borrowed<'_> {
        basin::ConstraintSet::new().with_bounds(BoxBounds::new(Some(&self.lower_bounds), Some(&self.upper_bounds)))
    }
}
