//! `manicule check`, which lists every problem in some files and folders.

use super::args::CheckArgs;
use super::failure::{CommandResult, Failure};
use super::output::{self, Terminal};
use super::{diagnostics, flags, input};
use crate::api::{self, CheckReport, Severity};

pub fn run(args: &CheckArgs, terminal: &mut Terminal) -> CommandResult {
    let options = flags::options(&args.reading, &args.ranking, &args.learning);
    let mut all_files = CheckReport::default();
    let mut unreadable = Vec::new();
    for path in input::expand_folders(&args.paths)? {
        let mut analysis = match input::analyse(&path, &args.reading, options.clone()) {
            Ok(analysis) => analysis,
            Err(message) => {
                unreadable.push(message);
                continue;
            }
        };
        let report = api::check(&mut analysis, &output::progress())?;
        if !terminal.is_json {
            for diagnostic in &report.diagnostics {
                terminal.styled(&diagnostics::rendered(&analysis, diagnostic))?;
            }
        }
        all_files.diagnostics.extend(report.diagnostics);
    }

    if terminal.is_json {
        terminal.json(&all_files)?;
    } else if unreadable.is_empty() {
        terminal.line(all_files.summary())?;
    }
    if !unreadable.is_empty() {
        return Err(Failure::of_several_files(unreadable));
    }
    Ok(all_files.count(Severity::Error) == 0)
}
