//! The command line.

mod args;
mod check;
mod morphology;
mod output;
mod rank;
mod typology;
mod weights;
mod write;

use std::path::Path;
use std::process::ExitCode;

use clap::Parser;

use self::args::{Cli, Command, RankedInput, ReadingFlags};
use self::output::Terminal;
use crate::analysis::tableaux::Tableaux;
use crate::analysis::{Analysis, Options};
use crate::disk::{Disk, Opened};

/// Why a command could not do its job. It exits with 2.
enum Failure {
    Message(String),
    Io(std::io::Error),
}

impl From<String> for Failure {
    fn from(message: String) -> Self {
        Failure::Message(message)
    }
}

impl From<std::io::Error> for Failure {
    fn from(error: std::io::Error) -> Self {
        Failure::Io(error)
    }
}

/// Whether the file was free of errors.
type CommandResult = Result<bool, Failure>;

pub fn main() -> ExitCode {
    let Cli { command, format } = Cli::parse();
    let mut output = Terminal::new(format);
    let outcome = match command {
        Command::Lsp { .. } => return crate::lsp::main(),
        Command::Check(args) => check::run(&args, &mut output),
        Command::Rank(args) => rank::run(&args, &mut output),
        Command::Rules(args) => morphology::rules(&args, &mut output),
        Command::Wug(args) => morphology::wug(&args, &mut output),
        Command::Base(args) => morphology::base(&args, &mut output),
        Command::Level(args) => morphology::level(&args, &mut output),
        Command::Typology(args) => typology::run(&args, &mut output),
        Command::Weights(args) => weights::run(&args, &mut output),
        Command::Fmt(args) => write::fmt(&args, &mut output),
        Command::Export(args) => write::export(&args, &mut output),
    };
    match outcome.and_then(|is_clean| Ok(output.finish().map(|()| is_clean)?)) {
        Ok(is_clean) => ExitCode::from(u8::from(!is_clean)),
        // A reader such as `head` has seen enough.
        Err(Failure::Io(error)) if error.kind() == std::io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(Failure::Io(error)) => output::fail(&error.to_string()),
        Err(Failure::Message(message)) => output::fail(&message),
    }
}

/// Analyses a file. The analysis is never freed, since the process is about to end.
fn open(path: &Path, reading: &ReadingFlags, options: Options) -> Result<&'static mut Analysis, String> {
    Ok(Box::leak(Box::new(analyse(path, reading, options)?)))
}

/// Also says whether the file is free of errors. That no ranking picks its winners is none here.
fn open_tableaux(input: &RankedInput, options: Options) -> Result<(&'static Tableaux, bool), String> {
    let analysis = &*open(&input.file, &input.reading, options)?;
    let tableaux = analysis.tableaux().ok_or_else(|| {
        format!(
            "{} holds a lexicon, and this command is for tableaux. If it is an OTSoft table, add `--as otsoft`.",
            input.file.display()
        )
    })?;
    Ok((tableaux, check::report(analysis, false)))
}

fn analyse(path: &Path, reading: &ReadingFlags, options: Options) -> Result<Analysis, String> {
    let disk = Disk { encoding: reading.encoding, sheet: reading.sheet.clone(), ..Disk::default() };
    let Opened { source, text, note } = disk
        .open(path, reading.read_as, options)
        .map_err(|reason| format!("{} cannot be read. {reason}", path.display()))?;
    note.iter().for_each(|note| output::note(note));
    let analysis = Analysis::new(source, &text);
    let (options, constraints) = (&analysis.source.options, analysis.constraints());
    if let Some(name) =
        constraints.unknown_in(&options.faithfulness).chain(constraints.unknown_in(&options.markedness)).next()
    {
        return Err(format!("{} has no constraint named `{name}`.", path.display()));
    }
    Ok(analysis)
}
