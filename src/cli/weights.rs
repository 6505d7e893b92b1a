//! `manicule weights`.

use super::args::{Model, WeightsArgs};
use super::output::{self, Terminal};
use super::{CommandResult, open_tableaux};
use crate::analysis::ranking::{shown, slashed};
use crate::analysis::tableaux::Tableaux;
use crate::api::{self, Analysis, Options, WeightModel, WeightsReport};
use crate::ot::weights::maxent::Prior;
use crate::render::table::Table;

pub fn run(args: &WeightsArgs, terminal: &mut Terminal) -> CommandResult {
    let prior = Prior { mean: args.prior_mean, variance: args.prior_variance };
    let (analysis, is_clean) = open_tableaux(&args.input, Options { prior, ..args.input.options() })?;
    let model = args.model.map(|model| match model {
        Model::Maxent => WeightModel::MaxEnt,
        Model::Hg => WeightModel::HarmonicGrammar,
    });
    let result = api::weights(analysis, model, &output::progress())?;
    if !result.converged {
        output::note(Tableaux::NOT_CONVERGED);
    }
    if terminal.is_json {
        terminal.json(&result)?;
    } else if result.feasible {
        print_weights(&result, terminal)?;
        print_shares(analysis, &result, terminal)?;
    } else {
        terminal.text("No weights pick every winner. `--model maxent` finds the weights that come nearest.")?;
    }
    Ok(is_clean && result.feasible)
}

fn print_weights(result: &WeightsReport, terminal: &mut Terminal) -> std::io::Result<()> {
    match result.log_likelihood {
        Some(value) => terminal.text(format!("MaxEnt, log-likelihood {value:.3}"))?,
        None => terminal.text("Harmonic Grammar")?,
    }
    let mut heaviest_first = result.weights.clone();
    heaviest_first.sort_by(|(_, a), (_, b)| b.total_cmp(a));
    let rows = heaviest_first.into_iter().map(|(name, weight)| (None, vec![name, format!("{weight:.3}")]));
    terminal.text(format!("\n{}", Table::plain("", ["constraint", "weight"], rows).text().trim_end()))
}

fn print_shares(analysis: &Analysis, result: &WeightsReport, terminal: &mut Terminal) -> std::io::Result<()> {
    let mut rows = Vec::new();
    for share in api::shares(analysis, result) {
        let observed = share.observed.map(|observed| format!("{observed:.3}")).unwrap_or_default();
        let predicted = format!("{:.3}", share.predicted);
        rows.push((None, vec![slashed(share.input), shown(share.candidate).to_owned(), observed, predicted]));
    }
    if rows.is_empty() {
        return Ok(());
    }
    let table = Table::plain("", ["input", "candidate", "observed", "predicted"], rows);
    terminal.text(format!("\n{}", table.text().trim_end()))
}
