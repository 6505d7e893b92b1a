//! `manicule weights`, which prints constraint weights and, for MaxEnt, the frequencies that they predict.

use std::io;

use super::args::{ModelFlag, WeightsArgs};
use super::diagnostics::{ConflictPolicy, print_caveats};
use super::failure::CommandResult;
use super::input::open_tableaux;
use super::output::{self, Terminal};
use crate::api::{self, Analysis, Options, Prior, WeightModel, WeightsReport};

pub fn run(args: &WeightsArgs, terminal: &mut Terminal) -> CommandResult {
    let prior = Prior { mean: args.prior_mean, variance: args.prior_variance };
    let analysis = open_tableaux(&args.input, Options { prior, ..args.input.options() })?;
    let is_clean = print_caveats(analysis, ConflictPolicy::Ignore);
    let model = args.model.map(|flag| match flag {
        ModelFlag::Maxent => WeightModel::MaxEnt,
        ModelFlag::Hg => WeightModel::HarmonicGrammar,
    });
    let report = api::weights(analysis, model, &output::progress())?;
    if let Some(caveat) = report.caveat() {
        output::note(caveat);
    }
    if terminal.is_json {
        terminal.json(&report)?;
    } else if report.feasible {
        print_weights(analysis, &report, terminal)?;
    } else {
        terminal.line("No weights pick every winner. `--model maxent` finds the weights that come nearest.")?;
    }
    Ok(is_clean && report.feasible)
}

fn print_weights(analysis: &Analysis, report: &WeightsReport, terminal: &mut Terminal) -> io::Result<()> {
    match report.log_likelihood {
        Some(value) => terminal.line(format!("MaxEnt, log-likelihood {value:.3}"))?,
        None => terminal.line("Harmonic Grammar")?,
    }
    terminal.line(format!("\n{}", report.table().text().trim_end()))?;
    let shares = api::shares_table(&api::shares(analysis, report));
    if !shares.is_empty() {
        terminal.line(format!("\n{}", shares.text().trim_end()))?;
    }
    Ok(())
}
