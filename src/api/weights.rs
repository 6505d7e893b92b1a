//! The weights of the constraints in a file of tableaux.

use serde::{Serialize, Serializer};

use super::error::Error;
use crate::analysis::Analysis;
use crate::foundation::CancellationToken;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum WeightModel {
    #[serde(rename = "maxent")]
    MaxEnt,
    #[serde(rename = "hg")]
    HarmonicGrammar,
}

#[derive(Clone, Debug, Serialize)]
pub struct WeightsReport {
    pub model: WeightModel,
    /// False if no Harmonic Grammar picks every winner. There are then no weights.
    pub feasible: bool,
    /// Each constraint's name and weight, in the file's order.
    #[serde(serialize_with = "as_map")]
    pub weights: Vec<(String, f64)>,
    /// Only MaxEnt has one.
    pub log_likelihood: Option<f64>,
    pub converged: bool,
}

/// A candidate's part of its input's outputs.
#[derive(Clone, Debug, Serialize)]
pub struct Share<'a> {
    pub input: &'a str,
    pub candidate: &'a str,
    /// `None` if the tableau has no data.
    pub observed: Option<f64>,
    pub predicted: f64,
}

/// Finds weights. Without a `model` it takes MaxEnt if some input has several attested outputs.
pub fn weights(
    analysis: &Analysis,
    model: Option<WeightModel>,
    cancellation: &CancellationToken,
) -> Result<WeightsReport, Error> {
    let tableaux = analysis.tableaux().ok_or(Error::NeedsTableaux)?;
    if let Some(obstacle) = tableaux.weights_obstacle() {
        return Err(Error::NoDataForWeights(obstacle));
    }
    let model = match model {
        Some(model) => model,
        None if tableaux.has_variation() => WeightModel::MaxEnt,
        None => WeightModel::HarmonicGrammar,
    };
    let stopped = |stop| Error::stopped(stop, Error::WeightsUnsolved);
    let named = |weights: Vec<f64>| {
        tableaux.constraints.iter().map(|constraint| constraint.name.clone()).zip(weights).collect()
    };
    match model {
        WeightModel::MaxEnt => {
            let fit = tableaux.maxent(cancellation).map_err(stopped)?;
            let log_likelihood = Some(tableaux.log_likelihood(&fit.weights));
            Ok(WeightsReport {
                model,
                feasible: true,
                weights: named(fit.weights),
                log_likelihood,
                converged: fit.converged,
            })
        }
        WeightModel::HarmonicGrammar => {
            let found = tableaux.harmonic(cancellation).map_err(stopped)?;
            let feasible = found.is_some();
            Ok(WeightsReport {
                model,
                feasible,
                weights: named(found.unwrap_or_default()),
                log_likelihood: None,
                converged: true,
            })
        }
    }
}

/// What the MaxEnt weights that were found for this analysis predict. Harmonic Grammar has no shares.
pub fn shares<'a>(analysis: &'a Analysis, report: &WeightsReport) -> Vec<Share<'a>> {
    let (Some(tableaux), WeightModel::MaxEnt) = (analysis.tableaux(), report.model) else { return Vec::new() };
    let weights: Vec<f64> = report.weights.iter().map(|&(_, weight)| weight).collect();
    let mut shares = Vec::new();
    for located in tableaux.tableaux() {
        for (row, observed, predicted) in located.shares(&weights) {
            shares.push(Share {
                input: &located.tableau.input.text,
                candidate: located.form(row),
                observed,
                predicted,
            });
        }
    }
    shares
}

fn as_map<S: Serializer>(weights: &[(String, f64)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(weights.iter().map(|(name, weight)| (name, weight)))
}
