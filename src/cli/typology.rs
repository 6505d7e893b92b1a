//! `manicule typology` and `manicule weights`.

use itertools::Itertools;
use serde_json::json;

use super::args::{self, Model, Ranked};
use super::check::report;
use super::output::{self, Output};
use super::{Failure, Outcome, open};
use crate::analysis::Options;
use crate::analysis::ranking::{shown, slashed};
use crate::analysis::tableaux::Tableaux;
use crate::analysis::tableaux::typology::Typology;
use crate::foundation::Stop;
use crate::ot::maxent::Prior;
use crate::render::table::Table;

/// That no ranking picks the file's winners is no error here.
fn open_tableaux(input: &Ranked, options: Options) -> Result<(&'static Tableaux, bool), Failure> {
    let analysis = &*open(&input.file, &input.reading, options)?;
    let tableaux = analysis.tableaux().ok_or_else(|| {
        format!(
            "{} holds a lexicon, and this command is for tableaux. If it is an OTSoft table, add `--as otsoft`.",
            input.file.display()
        )
    })?;
    if tableaux.has_counts() {
        Ok((tableaux, report(analysis, false)))
    } else {
        Err(Tableaux::NEEDS_COUNTS.to_owned().into())
    }
}

pub fn typology(args: &args::Typology, output: &mut Output) -> Outcome {
    let (tableaux, is_clean) = open_tableaux(&args.input, args.input.options())?;
    let (typology, is_json) = (tableaux.typology(), output.is_json);
    if args.count {
        let count = typology.each(&output::progress(), |_| Ok(())).map_err(|_| Typology::refusal())?;
        if is_json {
            output.json(&json!({ "count": count, "languages": [] }))
        } else {
            output.text(count.to_string())
        }?;
        return Ok(is_clean);
    }

    // There may be millions of languages, so each is printed as it is found, from pieces that are worded once.
    let piece = |winner| {
        if is_json {
            json!(typology.forms(winner)).to_string()
        } else {
            format!("  {}\n", output::harmless(&typology.mapping_text(winner)))
        }
    };
    let pieces = (0..typology.tableaux.len())
        .map(|at| {
            (0..typology.candidates(at)).map(|row| std::cell::LazyCell::new(move || piece((at, row)))).collect_vec()
        })
        .collect_vec();
    let names = tableaux
        .constraints
        .iter()
        .map(|own| if is_json { json!(own.name).to_string() } else { output::harmless(&own.name).into_owned() })
        .collect_vec();
    let (mut implications, mut text, mut number, mut failure) = (typology.implications(), String::new(), 0, None);
    let count = typology.each(&output::progress(), |language| {
        implications.add(language.winners);
        number += 1;
        text.clear();
        let winners = language.winners.iter().enumerate().map(|(at, &row)| pieces[at][row as usize].as_str());
        let (between, within) = if is_json { ("],[", ",") } else { (" ≫ ", ", ") };
        let ranked = typology.ranked(language);
        let strata = ranked.iter().enumerate().flat_map(|(at, &(level, id))| {
            [
                if at == 0 {
                    ""
                } else if ranked[at - 1].0 == level {
                    within
                } else {
                    between
                },
                &names[id],
            ]
        });
        if is_json {
            text += if number == 1 { "{\"languages\":[{\"winners\":[" } else { ",{\"winners\":[" };
            text.extend(Itertools::intersperse(winners, ",").chain(["],\"strata\":[["]).chain(strata).chain(["]]}"]));
        } else {
            text += &format!(
                "Language {number}{}: ",
                if typology.is_attested(language) { " (the file's own)" } else { "" }
            );
            text.extend(strata.chain(["\n"]).chain(winners).chain(["\n"]));
        }
        output.raw(&text).map_err(|error| {
            failure = Some(error);
            Stop::Cancelled
        })
    });
    let count = count.map_err(|_| failure.map_or_else(|| Typology::refusal().into(), Failure::Io))?;
    if is_json {
        let input = |at: usize| json!(typology.tableaux[at].tableau.input.text).to_string();
        let inputs = (0..typology.tableaux.len()).map(input).collect_vec();
        output.raw(&format!(
            "{}],\"count\":{count},\"inputs\":[{}],\"implications\":[",
            if count == 0 { "{\"languages\":[" } else { "" },
            inputs.join(",")
        ))?;
        let side = |(at, row): (usize, usize)| format!("{{\"input\":{},\"winners\":{}}}", inputs[at], *pieces[at][row]);
        for (index, (given, implied)) in implications.iter().enumerate() {
            output.raw(&format!(
                "{}{{\"if\":{},\"then\":{}}}",
                if index == 0 { "" } else { "," },
                side(given),
                side(implied)
            ))?;
        }
        output.raw("]}\n")?;
    } else {
        let side = |(at, row): (usize, usize)| pieces[at][row].trim();
        for (index, (given, implied)) in implications.iter().enumerate() {
            output.raw(&format!(
                "{}  if {}, then {}\n",
                if index == 0 { "In every language:\n" } else { "" },
                side(given),
                side(implied)
            ))?;
        }
        output.text(format!("{count} {}", if count == 1 { "language" } else { "languages" }))?;
    }
    Ok(is_clean)
}

pub fn weights(args: &args::Weights, output: &mut Output) -> Outcome {
    let prior = Prior { mean: args.prior_mean, variance: args.prior_variance };
    let (tableaux, is_clean) = open_tableaux(&args.input, Options { prior, ..args.input.options() })?;
    let is_maxent = args.model.map_or(tableaux.has_variation(), |model| model == Model::Maxent);
    let gave_up = |_| Tableaux::UNSOLVED.to_owned();
    let (weights, converged) = match is_maxent {
        true => tableaux.maxent(&output::progress()).map(|fit| (Some(fit.weights), fit.converged)).map_err(gave_up)?,
        false => (tableaux.harmonic().map_err(gave_up)?, true),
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
