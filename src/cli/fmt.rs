//! `manicule fmt`, which aligns the tables of some files in place, or only says which are not aligned.

use super::args::FmtArgs;
use super::failure::{CommandResult, Failure};
use super::input::expand_folders;
use super::output::Terminal;
use crate::api::{self, FormatMode};

pub fn run(args: &FmtArgs, terminal: &mut Terminal) -> CommandResult {
    let mode = if args.check { FormatMode::Check } else { FormatMode::Write };
    let report = api::format_files(&expand_folders(&args.paths)?, mode);
    if terminal.is_json {
        terminal.json(&report)?;
    } else {
        let status = if args.check { "not aligned:" } else { "aligned" };
        for path in &report.changed {
            terminal.line(format!("{status} {path}"))?;
        }
    }
    if !report.failures.is_empty() {
        return Err(Failure::of_several_files(report.failures));
    }
    Ok(mode == FormatMode::Write || report.changed.is_empty())
}
