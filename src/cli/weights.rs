//! `manicule weights`.

use itertools::Itertools;
use serde_json::json;

use super::args::{self, Model};
use super::output::{self, Terminal};
use super::{CommandResult, open_tableaux};
use crate::analysis::Options;
use crate::analysis::ranking::{shown, slashed};
use crate::analysis::tableaux::Tableaux;
use crate::ot::weights::maxent::Prior;
use crate::render::table::Table;

pub fn run(args: &args::WeightsArgs, output: &mut Terminal) -> CommandResult {
    let prior = Prior { mean: args.prior_mean, variance: args.prior_variance };
    let (tableaux, is_clean) = open_tableaux(&args.input, Options { prior, ..args.input.options() })?;
    if let Some(obstacle) = tableaux.weights_obstacle() {
        return Err(obstacle.to_owned().into());
    }
    let is_maxent = args.model.map_or(tableaux.has_variation(), |model| model == Model::Maxent);
    let gave_up = |_| Tableaux::UNSOLVED.to_owned();
    let (weights, converged) = match is_maxent {
        true => tableaux.maxent(&output::progress()).map(|fit| (Some(fit.weights), fit.converged)).map_err(gave_up)?,
        false => (tableaux.harmonic(&output::progress()).map_err(gave_up)?, true),
    };
    if !converged {
        output::note(Tableaux::NOT_CONVERGED);
    }
    let log_likelihood = weights.as_ref().filter(|_| is_maxent).map(|weights| tableaux.log_likelihood(weights));
    let named = tableaux.constraints.iter().map(|own| &own.name).zip(weights.iter().flatten().copied());
    if output.is_json {
        let named: serde_json::Map<_, _> = named.map(|(name, weight)| (name.clone(), weight.into())).collect();
        let model = if is_maxent { "maxent" } else { "hg" };
        output.json(&json!({ "model": model, "feasible": weights.is_some(), "weights": named, "log_likelihood": log_likelihood, "converged": converged }))?;
    } else if let Some(weights) = &weights {
        let heaviest = named
            .sorted_by(|a, b| b.1.total_cmp(&a.1))
            .map(|(name, weight)| (None, vec![name.clone(), format!("{weight:.3}")]));
        let title =
            log_likelihood.map_or("Harmonic Grammar".to_owned(), |value| format!("MaxEnt, log-likelihood {value:.3}"));
        output
            .text(format!("{title}\n\n{}", Table::plain("", ["constraint", "weight"], heaviest).text().trim_end()))?;
        let shares = tableaux.tableaux().filter(|_| is_maxent).flat_map(|located| {
            located.shares(weights).into_iter().map(move |(row, observed, predicted)| {
                let observed = observed.map(|share| format!("{share:.3}")).unwrap_or_default();
                (
                    None,
                    vec![
                        slashed(&located.tableau.input.text),
                        shown(located.form(row)).to_owned(),
                        observed,
                        format!("{predicted:.3}"),
                    ],
                )
            })
        });
        let shares = Table::plain("", ["input", "candidate", "observed", "predicted"], shares);
        if !shares.rows.is_empty() {
            output.text(format!("\n{}", shares.text().trim_end()))?;
        }
    } else {
        output.text("No weights pick every winner. `--model maxent` finds the weights that come nearest.")?;
    }
    Ok(is_clean && weights.is_some())
}
