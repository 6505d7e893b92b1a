//! Weights for the constraints of some tableaux, in Harmonic Grammar or in a maximum entropy (MaxEnt) grammar.

use serde::{Serialize, Serializer};

use super::analysis::Analysis;
use super::error::Error;
use super::table::ReportTable;
use crate::analysis::ranking::{shown, slashed};
use crate::analysis::tableaux::Tableaux;
use crate::analysis::tableaux::weights::{NOT_CONVERGED, RowShare};
use crate::foundation::{CancellationToken, Stop};
use crate::ot::Weights;
use crate::render::table::{Table, TableRow};

/// How weighted violations decide among candidates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum WeightModel {
    /// Each candidate has a probability, which falls with the weighted sum of its violations.
    #[serde(rename = "maxent")]
    MaxEnt,
    /// The candidate with the least weighted sum of violations wins.
    #[serde(rename = "hg")]
    HarmonicGrammar,
}

/// The weights that were found, and how well they fit.
#[derive(Clone, Debug, Serialize)]
pub struct WeightsReport {
    /// The model that they are for.
    pub model: WeightModel,
    /// False if no Harmonic Grammar picks every winner. There are then no weights.
    pub feasible: bool,
    /// In the file's order. They serialize as a map from names to weights.
    #[serde(serialize_with = "as_map")]
    pub weights: Vec<ConstraintWeight>,
    /// Of the data under these weights. Only MaxEnt has one.
    pub log_likelihood: Option<f64>,
    /// False if MaxEnt's search stopped before the weights had settled.
    pub converged: bool,
}

/// A constraint with its weight.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ConstraintWeight {
    /// The constraint's name.
    pub constraint: String,
    /// What each of its violations costs.
    pub weight: f64,
}

/// A candidate's part of its input's outputs, from 0 to 1.
#[derive(Clone, Debug, Serialize)]
pub struct Share<'a> {
    /// The input of the tableau.
    pub input: &'a str,
    /// The candidate's form.
    pub candidate: &'a str,
    /// Its part in the data. `None` if the tableau has no data.
    pub observed: Option<f64>,
    /// Its part under the weights.
    pub predicted: f64,
}

/// Finds weights. Without a `model` it takes MaxEnt if some input has several attested outputs.
pub fn weights(
    analysis: &Analysis,
    model: Option<WeightModel>,
    cancellation: &CancellationToken,
) -> Result<WeightsReport, Error> {
    let tableaux = analysis.inner.tableaux().ok_or(Error::NeedsTableaux)?;
    if let Some(obstacle) = tableaux.weights_obstacle() {
        return Err(obstacle.into());
    }
    let report = match model {
        Some(WeightModel::MaxEnt) => maxent_report(tableaux, cancellation),
        None if tableaux.has_variation() => maxent_report(tableaux, cancellation),
        Some(WeightModel::HarmonicGrammar) | None => harmonic_report(tableaux, cancellation),
    };
    report.map_err(|stop| Error::stopped(stop, Error::WeightsUnsolved))
}

fn maxent_report(tableaux: &Tableaux, cancellation: &CancellationToken) -> Result<WeightsReport, Stop> {
    let fit = tableaux.maxent(cancellation)?;
    Ok(WeightsReport {
        model: WeightModel::MaxEnt,
        feasible: true,
        weights: named(tableaux, &fit.weights),
        log_likelihood: Some(tableaux.log_likelihood(&fit.weights)),
        converged: fit.converged,
    })
}

fn harmonic_report(tableaux: &Tableaux, cancellation: &CancellationToken) -> Result<WeightsReport, Stop> {
    let weights = tableaux.harmonic(cancellation)?;
    Ok(WeightsReport {
        model: WeightModel::HarmonicGrammar,
        feasible: weights.is_some(),
        weights: named(tableaux, &weights.unwrap_or_default()),
        log_likelihood: None,
        converged: true,
    })
}

fn named(tableaux: &Tableaux, weights: &Weights) -> Vec<ConstraintWeight> {
    let weighted = tableaux.constraints.iter().zip(weights);
    weighted.map(|(constraint, &weight)| ConstraintWeight { constraint: constraint.name.clone(), weight }).collect()
}

fn as_map<S: Serializer>(weights: &[ConstraintWeight], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(weights.iter().map(|entry| (&entry.constraint, entry.weight)))
}

impl WeightsReport {
    /// A sentence for the user, if the weights have not converged.
    pub fn caveat(&self) -> Option<&'static str> {
        if self.converged { None } else { Some(NOT_CONVERGED) }
    }

    /// One row for each constraint, the heaviest first.
    pub fn table(&self) -> ReportTable {
        let mut heaviest_first = self.weights.clone();
        heaviest_first.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        let rows =
            heaviest_first.into_iter().map(|entry| TableRow::new([entry.constraint, format!("{:.3}", entry.weight)]));
        ReportTable::new(Table::plain("", ["constraint", "weight"], rows))
    }
}

/// What the MaxEnt weights that were found for this analysis predict. Harmonic Grammar has no shares.
pub fn shares<'a>(analysis: &'a Analysis, report: &WeightsReport) -> Vec<Share<'a>> {
    let Some(tableaux) = analysis.inner.tableaux() else { return Vec::new() };
    if report.model != WeightModel::MaxEnt {
        return Vec::new();
    }
    let weights: Weights = report.weights.iter().map(|entry| entry.weight).collect();
    let mut shares = Vec::new();
    for placed in tableaux.tableaux() {
        for RowShare { row, observed, predicted } in placed.shares(&weights) {
            shares.push(Share { input: &placed.tableau.input.text, candidate: placed.form(row), observed, predicted });
        }
    }
    shares
}

/// One row for each share.
pub fn shares_table(shares: &[Share]) -> ReportTable {
    let mut rows = Vec::new();
    for share in shares {
        let observed = share.observed.map(|observed| format!("{observed:.3}")).unwrap_or_default();
        let predicted = format!("{:.3}", share.predicted);
        rows.push(TableRow::new([slashed(share.input), shown(share.candidate).to_owned(), observed, predicted]));
    }
    ReportTable::new(Table::plain("", ["input", "candidate", "observed", "predicted"], rows))
}
