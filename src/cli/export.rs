//! `manicule export`, which writes figures, or a file's data in another format.

use std::io::{self, ErrorKind};
use std::path::Path;

use super::args::ExportArgs;
use super::diagnostics::{ConflictPolicy, print_caveats};
use super::failure::{CommandResult, Failure};
use super::output::{self, Terminal};
use super::{flags, input};
use crate::api::{self, Export, ExportReport, ExportRequest, WHOLE_TEXT};
use crate::disk;

/// Where `--output` sends the export.
#[derive(Clone, Copy)]
enum Destination<'a> {
    StandardOutput,
    /// A pipe, a terminal or one of this process's open files, which may only be added to.
    Stream(&'a Path),
    File(&'a Path),
}

impl<'a> Destination<'a> {
    fn of(output: Option<&'a Path>) -> Self {
        match output {
            None => Destination::StandardOutput,
            Some(path) if !disk::is_stream(path) => Destination::File(path),
            Some(path) if disk::is_standard_output(path) => Destination::StandardOutput,
            Some(path) => Destination::Stream(path),
        }
    }

    fn file(self) -> Option<&'a Path> {
        if let Destination::File(path) = self { Some(path) } else { None }
    }
}

pub fn run(args: &ExportArgs, terminal: &mut Terminal) -> CommandResult {
    let options = flags::options(&args.input.reading, &args.input.ranking, &args.learning);
    let analysis = input::open(&args.input.file, &args.input.reading, options)?;
    if args.to.is_data() && args.line.is_some() {
        return Err(Failure::Message("`--line` picks a tableau for a figure. Data is exported whole.".to_owned()));
    }
    let destination = Destination::of(args.output.as_deref());
    if let Some(file) = destination.file() {
        disk::check_is_no_input(file, api::export_inputs(analysis, Some(&args.input.file)))?;
    }
    let request = ExportRequest {
        target: args.to,
        // A line that the file lacks stands for an offset past its end, where there is no tableau.
        at: args.line.map(|number| analysis.line(number.get()).unwrap_or(WHOLE_TEXT).end()),
        is_comparative: args.comparative,
        destination: destination.file(),
    };
    let export = api::export(analysis, request, &output::progress())?;

    let conflicts = if args.to.is_data() { ConflictPolicy::Ignore } else { ConflictPolicy::Report };
    let is_clean = print_caveats(analysis, conflicts);
    for loss in &export.losses {
        output::note(loss);
    }
    deliver(export, destination, args.force, terminal)?;
    Ok(is_clean)
}

fn deliver(
    export: Export,
    destination: Destination,
    may_replace: bool,
    terminal: &mut Terminal,
) -> Result<(), Failure> {
    let bytes = export.text.as_bytes();
    match destination {
        Destination::File(path) => disk::write(path, bytes, may_replace).map_err(|error| not_written(path, &error))?,
        Destination::Stream(path) => disk::write_stream(path, bytes).map_err(|error| not_written(path, &error))?,
        // The text goes in the JSON below.
        Destination::StandardOutput if terminal.is_json => {}
        Destination::StandardOutput => terminal.verbatim(&export.text)?,
    }
    if terminal.is_json {
        terminal.json(&match destination {
            Destination::StandardOutput => ExportReport::with_text(export),
            Destination::File(_) | Destination::Stream(_) => ExportReport::without_text(export),
        })?;
    }
    Ok(())
}

fn not_written(path: &Path, error: &io::Error) -> String {
    let path = path.display();
    match error.kind() {
        ErrorKind::AlreadyExists => {
            format!("{path} exists already. Choose another name, or replace it with `--force`.")
        }
        _ => format!("{path} cannot be written: {error}."),
    }
}
