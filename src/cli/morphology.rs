//! `manicule rules`, `wug`, `base` and `level`.

use itertools::Itertools;

use super::args::{BaseArgs, CellFlags, LevelArgs, LexiconInput, RankingFlags, RulesArgs, WugArgs, options};
use super::check::report;
use super::output::{self, Terminal};
use super::{CommandResult, open};
use crate::api::{self, Analysis, CellNames, MappingRules, RuleOptions, WugOptions};

pub fn rules(args: &RulesArgs, terminal: &mut Terminal) -> CommandResult {
    let analysis = open_lexicon(&args.input)?;
    let options = RuleOptions { cells: cell_names(&args.cells), top: args.top, with_words: args.words };
    let is_clean = report_problems(analysis);
    let result = api::rules(analysis, &options, &output::progress())?;
    if terminal.is_json {
        terminal.json(&result)?;
    } else {
        for mapping in &result.mappings {
            print_mapping(mapping, terminal)?;
        }
    }
    Ok(is_clean)
}

fn print_mapping(mapping: &MappingRules, terminal: &mut Terminal) -> std::io::Result<()> {
    terminal.text(format!("{} → {}: {} rules", mapping.from, mapping.to, mapping.count))?;
    for repair in &mapping.repairs {
        terminal.text(format!("repair: {} → {}", repair.from, repair.to))?;
    }
    let table = mapping.table.text();
    let mut lines = table.lines();
    if let Some(header) = lines.next() {
        terminal.text(header)?;
    }
    for (line, rule) in lines.zip(&mapping.rules) {
        terminal.text(line)?;
        if let Some(words) = &rule.words {
            print_words("hits", &words.hits, terminal)?;
            print_words("exceptions", &words.exceptions, terminal)?;
        }
    }
    terminal.text("")
}

fn print_words(title: &str, words: &[[String; 2]], terminal: &mut Terminal) -> std::io::Result<()> {
    if words.is_empty() {
        return Ok(());
    }
    let list = words.iter().map(|[source, target]| format!("{source} → {target}")).join(", ");
    terminal.text(format!("    {title}: {list}"))
}

pub fn wug(args: &WugArgs, terminal: &mut Terminal) -> CommandResult {
    let analysis = open_lexicon(&args.input)?;
    let options = WugOptions { cells: cell_names(&args.cells), forms: args.forms.clone(), tags: args.tag.clone() };
    let is_clean = report_problems(analysis);
    let result = api::wugs(analysis, &options, &output::progress())?;
    for note in &result.notes {
        output::note(note);
    }
    if result.predictions.is_empty() && args.forms.is_empty() {
        output::note("The file asks for no such prediction. Name some forms, or add rows after a `wugs:` line.");
    }
    if terminal.is_json {
        terminal.json(&result)?;
        return Ok(is_clean);
    }
    for prediction in &result.predictions {
        terminal.text(format!("{} ({} → {})", prediction.form, prediction.from, prediction.to))?;
        if prediction.outputs.is_empty() {
            terminal.text("No rule applies.\n")?;
        } else {
            terminal.text(prediction.table.text())?;
        }
    }
    Ok(is_clean)
}

pub fn base(args: &BaseArgs, terminal: &mut Terminal) -> CommandResult {
    let analysis = open_lexicon(&args.input)?;
    let is_clean = report_problems(analysis);
    let result = api::base(analysis, args.top.map(usize::from), &output::progress())?;
    if terminal.is_json {
        terminal.json(&result)?;
    } else if let Some(verdict) = &result.verdict {
        terminal.text(format!("{verdict}\n\n{}", result.table.text().trim_end()))?;
    }
    Ok(is_clean)
}

pub fn level(args: &LevelArgs, terminal: &mut Terminal) -> CommandResult {
    let analysis = open_lexicon(&args.input)?;
    let is_clean = report_problems(analysis);
    let result = api::level(analysis, &cell_names(&args.cells), &output::progress())?;
    if terminal.is_json {
        terminal.json(&result)?;
    } else if let Some(base) = &result.base {
        terminal
            .text(format!("Deriving from {base}, the grammar would replace {} of the forms.", result.forms.len()))?;
        if !result.forms.is_empty() {
            terminal.text(format!("\n{}", result.table.text().trim_end()))?;
        }
    }
    Ok(is_clean)
}

fn open_lexicon(input: &LexiconInput) -> Result<&'static mut Analysis, String> {
    let analysis =
        open(&input.file, &input.reading, options(&input.reading, &RankingFlags::default(), &input.learning))?;
    if analysis.lexicon().is_none() {
        let file = input.file.display();
        return Err(format!("{file} holds tableaux, and this command is for lexicons. Try `manicule rank`."));
    }
    Ok(analysis)
}

/// Says whether the file is free of errors.
fn report_problems(analysis: &Analysis) -> bool {
    if analysis.lexicon().is_some_and(|lexicon| lexicon.cells.len() < 2) {
        output::note("Rules relate two cells, and this lexicon has fewer than two columns of forms.");
    }
    report(analysis, false)
}

fn cell_names(flags: &CellFlags) -> CellNames {
    CellNames { from: flags.from.clone(), to: flags.to.clone() }
}
