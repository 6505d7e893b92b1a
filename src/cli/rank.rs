//! `manicule rank`.

use itertools::Itertools;

use super::args::RankArgs;
use super::check::report;
use super::output::{self, Terminal};
use super::{CommandResult, open};
use crate::analysis::listed;
use crate::analysis::ranking::{Ranking, shown, slashed};
use crate::api::{self, Error, RankOptions, RankingReport, TableauPrediction};
use crate::ot::{Kind, Reason};
use crate::render::reports;
use crate::render::table::Table;

/// A longer hierarchy is printed with one stratum to a line.
const LINE_WIDTH: usize = 100;

pub fn run(args: &RankArgs, terminal: &mut Terminal) -> CommandResult {
    let analysis = open(&args.input.file, &args.input.reading, args.input.options())?;
    let result = api::rank(analysis, RankOptions { with_basis: args.basis }, &output::progress());
    let is_clean = report(analysis, true);
    let result = match result {
        // The errors that were just printed say why there is no ranking.
        Err(Error::NoConstraints) if !is_clean => RankingReport::default(),
        result => result?,
    };
    if terminal.is_json {
        terminal.json(&result)?;
        return Ok(is_clean);
    }
    let Some(ranking) = analysis.ranking() else { return Ok(is_clean) };
    print_hierarchy(ranking, terminal)?;
    print_inferred_kinds(ranking, terminal)?;
    if args.basis {
        terminal.text("\nSkeletal basis:")?;
        for rule in ranking.basis()? {
            terminal.text(format!("  {}", ranking.argument(rule, ranking.constraints.len())))?;
        }
    }
    print_table(&reports::strata_table(ranking, 20), terminal)?;
    if let Some(lexicon) = analysis.lexicon() {
        print_table(&reports::wugs_table(lexicon), terminal)?;
    }
    print_table(&predictions_table(&result.predictions), terminal)?;
    Ok(is_clean)
}

fn print_hierarchy(ranking: &Ranking, terminal: &mut Terminal) -> std::io::Result<()> {
    if !ranking.is_consistent() {
        terminal.text("No ranking fits all of the data. Without the rows in conflict:\n")?;
    }
    let line = ranking.to_string();
    if line.is_empty() {
        terminal.text("There are no constraints to rank.")?;
    } else if line.chars().count() <= LINE_WIDTH {
        terminal.text(line)?;
    } else {
        terminal.text(format!("  {}", ranking.strata().iter().map(|stratum| stratum.join(", ")).join("\n≫ ")))?;
    }
    for step in &ranking.explained().steps {
        if let Reason::Frees { tie: Some(_), .. } = step.reason {
            let names = step.stratum.iter().map(|&id| ranking.constraints.name(id)).join(", ");
            terminal.text(format!("\nA tie at {names}: {}", reports::reason(ranking, step)))?;
        }
    }
    Ok(())
}

fn print_inferred_kinds(ranking: &Ranking, terminal: &mut Terminal) -> std::io::Result<()> {
    let inferred = ranking.constraints.iter().filter(|constraint| constraint.is_inferred).collect_vec();
    if inferred.is_empty() {
        return Ok(());
    }
    terminal.text("\nKinds inferred from the names (--faithfulness and --markedness correct them):")?;
    for kind in [Kind::Faithfulness, Kind::Markedness] {
        let of_kind = inferred.iter().filter(|constraint| constraint.kind == kind);
        let names = listed(of_kind.map(|constraint| constraint.name.clone()), "and", 30);
        if !names.is_empty() {
            terminal.text(format!("  {}: {names}", kind.name()))?;
        }
    }
    Ok(())
}

fn predictions_table(predictions: &[TableauPrediction]) -> Table {
    let mut rows = Vec::new();
    for TableauPrediction { line, input, winners, possible, missing } in predictions {
        let picked = winners.iter().map(|form| shown(form)).join(", ");
        let mut others = Vec::new();
        for form in possible {
            if !winners.contains(form) {
                others.push(shown(form).to_owned());
            }
        }
        if let Some(form) = missing {
            others.push(format!("{form} (not listed)"));
        }
        rows.push((None, vec![line.to_string(), slashed(input), picked, others.join(", ")]));
    }
    Table::plain("Tableaux without a winner", ["line", "input", "this ranking picks", "the data also allow"], rows)
}

fn print_table(table: &Table, terminal: &mut Terminal) -> std::io::Result<()> {
    if table.rows.is_empty() {
        return Ok(());
    }
    terminal.text(format!("\n{}:\n{}", table.caption, table.text().trim_end()))
}
