//! `manicule typology`. There may be millions of languages, so each is printed as it is found.

use std::cell::OnceCell;

use itertools::Itertools;
use serde_json::json;

use super::args;
use super::output::{self, Terminal};
use super::{CommandResult, Failure, open_tableaux};
use crate::analysis::tableaux::Tableaux;
use crate::analysis::tableaux::typology::{Listed, Survey, Typology};
use crate::api::Error;
use crate::foundation::Stop;
use crate::ot::typology::Winner;

/// What is listed without `--all`. JSON lists a typology whole if it has up to `JSON_LANGUAGES`.
const LANGUAGES: usize = 200;
const JSON_LANGUAGES: usize = 200_000;
const IMPLICATIONS: usize = 1_000;

pub fn run(args: &args::TypologyArgs, terminal: &mut Terminal) -> CommandResult {
    let (analysis, is_clean) = open_tableaux(&args.input, args.input.options())?;
    let tableaux = analysis.tableaux().ok_or(Error::NeedsTableaux)?;
    let mut typology = tableaux.typology()?;
    if let Some(caveat) = &typology.caveat {
        output::note(caveat);
    }
    if args.all {
        typology.steps = u64::MAX;
    }
    let count = |most: usize| typology.count(most, &output::progress()).expect("nothing cancels a command");
    if args.count {
        let tally = count(usize::MAX);
        if terminal.is_json {
            terminal.json(&json!({ "count": tally.count, "complete": tally.is_complete, "languages": [] }))?;
        } else {
            terminal.text(tally.to_string())?;
        }
        if !tally.is_complete {
            output::note("The search stopped at its limit. With `--all` it goes on, however long that takes.");
        }
        return Ok(is_clean);
    }

    let lists_all = args.all || terminal.is_json && count(JSON_LANGUAGES).is_complete;
    let printer = Printer::new(tableaux, &typology, terminal.is_json);
    if terminal.is_json {
        terminal.raw("{\"languages\":[")?;
    }
    let mut failure = None;
    let survey = typology.survey(if lists_all { usize::MAX } else { LANGUAGES }, &output::progress(), |language| {
        terminal.raw(&printer.language(&language)).map_err(|error| {
            failure = Some(error);
            Stop::Cancelled
        })
    });
    let survey = survey.map_err(|_| Failure::Io(failure.expect("only a failed write cancels the search")))?;
    if terminal.is_json {
        printer.finish_json(&survey, terminal)?;
    } else {
        printer.finish_text(&survey, if args.all { usize::MAX } else { IMPLICATIONS }, terminal)?;
    }
    if !survey.tally.is_complete {
        output::note("The search stopped at its limit, so what holds in every language is not known.");
    }
    if survey.listed < survey.tally.count {
        output::note(&format!("{} languages are listed. `--all` lists them all.", survey.listed));
    }
    Ok(is_clean)
}

/// Puts languages together from pieces that are each worded once.
struct Printer<'a> {
    typology: &'a Typology<'a>,
    is_json: bool,
    names: Vec<String>,
    winners: Vec<Vec<OnceCell<String>>>,
}

impl<'a> Printer<'a> {
    fn new(tableaux: &Tableaux, typology: &'a Typology, is_json: bool) -> Self {
        let name = |name: &str| if is_json { json!(name).to_string() } else { output::harmless(name).into_owned() };
        Self {
            typology,
            is_json,
            names: tableaux.constraints.iter().map(|constraint| name(&constraint.name)).collect(),
            winners: (0..typology.tableaux.len()).map(|at| vec![OnceCell::new(); typology.candidates(at)]).collect(),
        }
    }

    fn winner(&self, winner @ (tableau, row): Winner) -> &str {
        self.winners[tableau][row].get_or_init(|| match self.is_json {
            true => json!(self.typology.forms(winner)).to_string(),
            false => output::harmless(&self.typology.mapping_text(winner)).into_owned(),
        })
    }

    fn language(&self, language: &Listed) -> String {
        let winners =
            language.winners.iter().enumerate().map(|(at, &row)| self.winner((at, row as usize))).collect_vec();
        let strata = |within: &str, between: &str| {
            let names = |stratum: &Vec<usize>| stratum.iter().map(|&id| &*self.names[id]).collect_vec().join(within);
            language.strata.iter().map(names).collect_vec().join(between)
        };
        if self.is_json {
            let comma = if language.number == 1 { "" } else { "," };
            format!("{comma}{{\"winners\":[{}],\"strata\":[[{}]]}}", winners.join(","), strata(",", "],["))
        } else {
            let own = if language.is_attested { " (the file's own)" } else { "" };
            format!("Language {}{own}: {}\n  {}\n\n", language.number, strata(", ", " ≫ "), winners.join("\n  "))
        }
    }

    fn finish_json(&self, Survey { tally, implications, .. }: &Survey, terminal: &mut Terminal) -> std::io::Result<()> {
        let inputs = self.typology.tableaux.iter().map(|located| json!(located.tableau.input.text)).collect_vec();
        let (count, is_complete) = (tally.count, tally.is_complete);
        terminal.raw(&format!("],\"count\":{count},\"complete\":{is_complete},\"inputs\":{},", json!(inputs)))?;
        terminal.raw("\"implications\":[")?;
        let side = |winner: Winner| format!("{{\"input\":{},\"winners\":{}}}", inputs[winner.0], self.winner(winner));
        for (index, (given, implied)) in implications.iter().flat_map(|all| all.iter()).enumerate() {
            let comma = if index == 0 { "" } else { "," };
            terminal.raw(&format!("{comma}{{\"if\":{},\"then\":{}}}", side(given), side(implied)))?;
        }
        terminal.raw("]}\n")
    }

    fn finish_text(&self, survey: &Survey, most: usize, terminal: &mut Terminal) -> std::io::Result<()> {
        let mut implications = survey.implications.iter().flat_map(|all| all.iter());
        for (index, (given, implied)) in implications.by_ref().take(most).enumerate() {
            if index == 0 {
                terminal.raw("In every language:\n")?;
            }
            terminal.raw(&format!("  if {}, then {}\n", self.winner(given), self.winner(implied)))?;
        }
        let unlisted = implications.count();
        if unlisted > 0 {
            terminal.text(format!("  and {unlisted} more, which `--all` lists"))?;
        }
        terminal.text(format!("{} {}", survey.tally, if survey.tally.count == 1 { "language" } else { "languages" }))
    }
}
