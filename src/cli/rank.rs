//! `manicule rank`.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde_json::{Value, json};

use super::args::{RankArgs, RankedInput, RuleFlags, options};
use super::check::{catch_up, report};
use super::output::Terminal;
use super::{CommandResult, open};
use crate::analysis::ranking::{Ranking, shown, slashed};
use crate::analysis::{Analysis, Effort, Options, listed};
use crate::foundation::Set;
use crate::ot::{Kind, Pair, Reason};
use crate::render::reports;
use crate::render::table::Table;

impl RankedInput {
    pub fn options(&self) -> Options {
        options(&self.reading, &self.ranking, &RuleFlags::default())
    }
}

pub fn run(args: &RankArgs, output: &mut Terminal) -> CommandResult {
    let analysis = open(&args.input.file, &args.input.reading, args.input.options())?;
    catch_up(analysis, Effort::Ranking);
    let is_clean = report(analysis, true);
    match analysis.ranking() {
        Some(ranking) => {
            let basis = if args.basis { Some(ranking.basis()?) } else { None };
            if output.is_json {
                output.json(&to_json(analysis, ranking, basis.unwrap_or_default()))?
            } else {
                print(analysis, ranking, basis, output)?
            }
        }
        None if is_clean => return Err("This lexicon declares no constraints, so there is nothing to rank. Add lines such as `markedness NoCoda = C .`, or try `manicule rules`.".to_owned().into()),
        None if output.is_json => output.json(&json!({ "consistent": false, "strata": [], "conflicts": [], "basis": [], "indexed": {}, "wugs": [] }))?,
        None => {}
    }
    Ok(is_clean)
}

/// Each word that some copy sees, with the copies.
fn indexed<'a>(analysis: &Analysis, ranking: &'a Ranking) -> BTreeMap<String, Vec<&'a str>> {
    let mut words: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    if ranking.constraints.iter().any(|constraint| constraint.copy_of.is_some()) {
        for located in analysis.tableaux().iter().flat_map(|tableaux| tableaux.tableaux()) {
            words
                .entry(located.tableau.input.text.to_string())
                .or_default()
                .extend(ranking.copies_of(&located.key(), located.tags()));
        }
        for word in analysis.lexicon().iter().flat_map(|lexicon| lexicon.attested_words()) {
            word.all_forms().for_each(|(entry, _)| {
                words
                    .entry(entry.value.text.to_string())
                    .or_default()
                    .extend(ranking.copies_of(&entry.value.text, word.labels()))
            });
        }
    }
    let names = |copies: Vec<usize>| copies.into_iter().unique().map(|copy| ranking.constraints.name(copy)).collect();
    words.into_iter().filter(|(_, copies)| !copies.is_empty()).map(|(word, copies)| (word, names(copies))).collect()
}

/// What the grammar makes of a tableau without a winner.
#[derive(serde::Serialize)]
struct Prediction<'a> {
    line: usize,
    input: &'a str,
    /// The candidates that the ranking picks, and all that the data leave open.
    winners: Vec<&'a str>,
    possible: Vec<&'a str>,
    /// A candidate that is not listed, and can beat all that are.
    missing: Option<&'a str>,
}

fn predictions(analysis: &Analysis) -> Vec<Prediction<'_>> {
    let Some(tableaux) = analysis.tableaux() else { return Vec::new() };
    let mut predictions = Vec::new();
    for located in tableaux.tableaux() {
        if located.tableau.winner().is_some() || located.tableau.rows.is_empty() {
            continue;
        }
        let rows = tableaux.predictions(located);
        predictions.push(Prediction {
            line: analysis.line_number(located.span().start),
            input: &located.tableau.input.text,
            winners: rows.iter().filter(|(_, is_picked)| *is_picked).map(|&(row, _)| located.form(row)).collect(),
            possible: rows.iter().map(|&(row, _)| located.form(row)).collect(),
            missing: tableaux.unlisted_winner(located).map(|unlisted| &*unlisted.form),
        });
    }
    predictions
}

fn to_json(analysis: &Analysis, ranking: &Ranking, basis: &[Pair]) -> Value {
    let names = |side: &Set| side.iter().map(|id| ranking.constraints.name(id)).collect_vec();
    let conflicts = ranking.conflicts.iter().map(|conflict| {
        let members = conflict.members.iter().map(|(_, own)| json!({ "line": analysis.line_number(own.span.start), "input": own.input, "winner": own.winner, "loser": own.loser }));
        members.collect_vec()
    });
    let wugs =
        analysis.lexicon().and_then(|lexicon| lexicon.phonotactics()).into_iter().flat_map(|learnt| &learnt.wugs);
    let inferred: BTreeMap<&str, &str> =
        ranking.constraints.iter().filter(|own| own.is_inferred).map(|own| (&*own.name, own.kind.name())).collect();
    json!({
        "consistent": ranking.is_consistent(),
        "learner": ranking.learner.name(),
        "strata": ranking.strata(),
        "conflicts": conflicts.collect_vec(),
        "basis": basis.iter().map(|rule| json!({ "w": names(&rule.w), "l": names(&rule.l) })).collect_vec(),
        "indexed": indexed(analysis, ranking),
        "wugs": wugs.map(|wug| json!({ "form": wug.form, "faithful": wug.faithful(), "of": wug.outputs.len() })).collect_vec(),
        "inferred": inferred,
        "predictions": predictions(analysis),
    })
}

fn print(analysis: &Analysis, ranking: &Ranking, basis: Option<&[Pair]>, output: &mut Terminal) -> std::io::Result<()> {
    if !ranking.is_consistent() {
        output.text("No ranking fits all of the data. Without the rows in conflict:\n")?;
    }
    let line = ranking.to_string();
    output.text(match line.chars().count() {
        0 => "There are no constraints to rank.".to_owned(),
        1..=100 => line,
        _ => "  ".to_owned() + &ranking.strata().iter().map(|stratum| stratum.join(", ")).join("\n≫ "),
    })?;
    for step in
        ranking.explained().steps.iter().filter(|step| matches!(step.reason, Reason::Frees { tie: Some(_), .. }))
    {
        output.text(format!(
            "\nA tie at {}: {}",
            step.stratum.iter().map(|&id| ranking.constraints.name(id)).join(", "),
            reports::reason(ranking, step)
        ))?;
    }
    let inferred = |kind: Kind| {
        listed(
            ranking.constraints.iter().filter(|own| own.is_inferred && own.kind == kind).map(|own| own.name.clone()),
            "and",
            30,
        )
    };
    if ranking.constraints.iter().any(|own| own.is_inferred) {
        output.text("\nKinds inferred from the names (--faithfulness and --markedness correct them):")?;
        for kind in [Kind::Faithfulness, Kind::Markedness].into_iter().filter(|&kind| !inferred(kind).is_empty()) {
            output.text(format!("  {}: {}", kind.name(), inferred(kind)))?;
        }
    }
    if let Some(basis) = basis {
        output.text("\nSkeletal basis:")?;
        basis
            .iter()
            .try_for_each(|rule| output.text(format!("  {}", ranking.argument(rule, ranking.constraints.len()))))?;
    }
    let predictions =
        predictions(analysis).into_iter().map(|Prediction { line, input, winners, possible, missing }| {
            let picked = winners.iter().map(|form| shown(form)).join(", ");
            let others = possible.iter().filter(|form| !winners.contains(form)).map(|form| shown(form).to_owned());
            let mut others = others.chain(missing.map(|form| format!("{form} (not listed)")));
            (None, vec![line.to_string(), slashed(input), picked, others.join(", ")])
        });
    let predictions = Table::plain(
        "Tableaux without a winner",
        ["line", "input", "this ranking picks", "the data also allow"],
        predictions,
    );
    let tables =
        [Some(reports::strata_table(ranking, 20)), analysis.lexicon().map(reports::wugs_table), Some(predictions)];
    tables
        .iter()
        .flatten()
        .filter(|table| !table.rows.is_empty())
        .try_for_each(|table| output.text(format!("\n{}:\n{}", table.caption, table.text().trim_end())))
}
