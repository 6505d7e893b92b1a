//! Maximum entropy grammar: the weights that make the observed frequencies most likely.

use basin::{BoxBounds, ConstraintDescription, ConstraintSet, Constraints};
use basin::{CostFunction, Executor, FirstOrderState, Gradient, Lbfgsb};

use super::harmonic::penalty;
use crate::foundation::{CancellationToken, Matrix, Stop};

/// A tableau and the frequency of each of its candidates.
pub struct Observed<'a> {
    pub marks: &'a Matrix,
    pub frequencies: Vec<f64>,
}

/// A Gaussian prior on each weight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prior {
    pub mean: f64,
    pub variance: f64,
}

impl Default for Prior {
    fn default() -> Self {
        Self { mean: 0.0, variance: 100_000.0 }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Fit {
    pub weights: Vec<f64>,
    /// Without the prior's term.
    pub log_likelihood: f64,
    pub converged: bool,
}

const ITERATIONS: u64 = 1_000;
const RESTARTS: usize = 10;

/// Fits weights of at least 0.
pub fn fit(constraints: usize, data: &[Observed], prior: Prior, cancellation: &CancellationToken) -> Result<Fit, Stop> {
    let objective =
        Objective { data, prior, cancellation, lower: vec![0.0; constraints], upper: vec![f64::INFINITY; constraints] };
    let mut weights = vec![prior.mean.max(0.0); constraints];
    // The solver stalls where constraints nearly duplicate one another, and goes on once its memory is cleared.
    for _ in (0..RESTARTS).take_while(|_| constraints > 0) {
        let before = objective.cost(&weights)?;
        let solver = Lbfgsb::new().with_m_capacity(20).with_absolute_projected_gradient_tolerance(1e-8);
        let executor = Executor::new(objective.clone(), solver, FirstOrderState::new(weights)).max_iter(ITERATIONS);
        weights = executor.run().map_err(|_| cancellation.check().err().unwrap_or(Stop::Limit))?.param().clone();
        if before - objective.cost(&weights)? <= 1e-13 * before.abs() {
            break;
        }
    }
    let tokens: f64 = data.iter().flat_map(|tableau| &tableau.frequencies).sum();
    let slopes = objective.gradient(&weights)?;
    let is_flat = |(&weight, &slope): (&f64, &f64)| slope.min(weight).abs() <= 1e-5 * tokens.max(1.0);
    let converged = weights.iter().zip(&slopes).all(is_flat);
    Ok(Fit { log_likelihood: log_likelihood(data, &weights).0, weights, converged })
}

/// The natural logarithm of each candidate's predicted share.
pub fn log_shares(marks: &Matrix, weights: &[f64]) -> Vec<f64> {
    let mut scores: Vec<f64> = marks.rows().map(|row| -penalty(row, weights)).collect();
    let best = scores.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    let total = scores.iter().map(|score| (score - best).exp()).sum::<f64>().ln();
    scores.iter_mut().for_each(|score| *score = *score - best - total);
    scores
}

/// The log-likelihood of the data, and its gradient.
pub fn log_likelihood(data: &[Observed], weights: &[f64]) -> (f64, Vec<f64>) {
    let (mut value, mut gradient) = (0.0, vec![0.0; weights.len()]);
    for Observed { marks, frequencies } in data {
        let tokens: f64 = frequencies.iter().sum();
        for ((row, log_share), frequency) in marks.rows().zip(log_shares(marks, weights)).zip(frequencies) {
            value += frequency * log_share;
            let excess = tokens * log_share.exp() - frequency;
            row.iter().for_each(|&(constraint, count)| gradient[constraint as usize] += excess * f64::from(count));
        }
    }
    (value, gradient)
}

#[derive(Clone)]
struct Objective<'a> {
    data: &'a [Observed<'a>],
    prior: Prior,
    cancellation: &'a CancellationToken,
    lower: Vec<f64>,
    upper: Vec<f64>,
}

impl CostFunction for Objective<'_> {
    type Param = Vec<f64>;
    type Output = f64;
    type Error = Stop;

    fn cost(&self, weights: &Vec<f64>) -> Result<f64, Stop> {
        Ok(self.cost_and_gradient(weights)?.0)
    }
}

impl Gradient for Objective<'_> {
    type Gradient = Vec<f64>;

    fn gradient(&self, weights: &Vec<f64>) -> Result<Vec<f64>, Stop> {
        Ok(self.cost_and_gradient(weights)?.1)
    }

    fn cost_and_gradient(&self, weights: &Vec<f64>) -> Result<(f64, Vec<f64>), Stop> {
        self.cancellation.check()?;
        let Prior { mean, variance } = self.prior;
        let (likelihood, slopes) = log_likelihood(self.data, weights);
        let spread: f64 = weights.iter().map(|weight| (weight - mean).powi(2)).sum();
        let gradient = weights.iter().zip(slopes).map(|(weight, slope)| (weight - mean) / variance - slope);
        Ok((spread / (2.0 * variance) - likelihood, gradient.collect()))
    }
}

impl Constraints for Objective<'_> {
    type Set = ConstraintSet<BoxBounds<Vec<f64>>>;

    fn constraints(&self) -> <Self::Set as ConstraintDescription>::Borrowed<'_> {
        ConstraintSet::new().with_bounds(BoxBounds::new(Some(&self.lower), Some(&self.upper)))
    }
}
