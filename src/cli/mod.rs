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
use crate::api::{self, Analysis, Options};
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

/// Words the errors that a flag or another command can mend.
impl From<api::Error> for Failure {
    fn from(error: api::Error) -> Self {
        Failure::Message(match error {
            api::Error::SameCell => "`--from` and `--to` name the same cell.".to_owned(),
            api::Error::NoConstraints => {
                format!("{error} Add lines such as `markedness NoCoda = C .`, or try `manicule rules`.")
            }
            _ => error.to_string(),
        })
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
    let mut terminal = Terminal::new(format);
    let outcome = match command {
        Command::Lsp { .. } => return crate::lsp::main(),
        Command::Check(args) => check::run(&args, &mut terminal),
        Command::Rank(args) => rank::run(&args, &mut terminal),
        Command::Rules(args) => morphology::rules(&args, &mut terminal),
        Command::Wug(args) => morphology::wug(&args, &mut terminal),
        Command::Base(args) => morphology::base(&args, &mut terminal),
        Command::Level(args) => morphology::level(&args, &mut terminal),
        Command::Typology(args) => typology::run(&args, &mut terminal),
        Command::Weights(args) => weights::run(&args, &mut terminal),
        Command::Fmt(args) => write::fmt(&args, &mut terminal),
        Command::Export(args) => write::export(&args, &mut terminal),
    };
    match outcome.and_then(|is_clean| Ok(terminal.finish().map(|()| is_clean)?)) {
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
fn open_tableaux(input: &RankedInput, options: Options) -> Result<(&'static Analysis, bool), String> {
    let analysis = &*open(&input.file, &input.reading, options)?;
    if analysis.tableaux().is_none() {
        return Err(format!(
            "{} holds a lexicon, and this command is for tableaux. If it is an OTSoft table, add `--as otsoft`.",
            input.file.display()
        ));
    }
    Ok((analysis, check::report(analysis, false)))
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
