//! `manicule fmt` and `manicule export`.

use std::io::ErrorKind;
use std::path::Path;

use serde_json::json;

use super::args::{ExportArgs, FmtArgs, options};
use super::check::{catch_up, files_in, report};
use super::output::{self, Terminal};
use super::{CommandResult, open};
use crate::analysis::Effort;
use crate::disk::{self, Disk};
use crate::render::{self, Request, layout};
use crate::syntax::Format;

pub fn fmt(args: &FmtArgs, terminal: &mut Terminal) -> CommandResult {
    let (mut changed, mut failures) = (Vec::new(), Vec::new());
    for path in files_in(&args.paths)? {
        match format_file(&path, args.check) {
            Ok(is_changed) => changed.extend(is_changed.then(|| path.display().to_string())),
            Err(reason) => failures.push(format!("{} cannot be formatted. {reason}", path.display())),
        }
    }
    if terminal.is_json {
        terminal.json(&json!({ "changed": changed }))?;
    } else {
        changed.iter().try_for_each(|path| {
            terminal.text(format!("{} {path}", if args.check { "not aligned:" } else { "aligned" }))
        })?;
    }
    if failures.is_empty() { Ok(!args.check || changed.is_empty()) } else { Err(failures.join("\nerror: ").into()) }
}

/// Says whether the file needed changing.
fn format_file(path: &Path, only_check: bool) -> Result<bool, String> {
    let bytes = Disk::bytes(path)?.ok_or("There is no such file.")?;
    let format = Format::from_extension(path)
        .filter(|format| format.is_native())
        .ok_or("Only .tableau and .lexicon files can be. `manicule export` converts others.")?;
    let text = String::from_utf8(bytes).map_err(|_| "It is not UTF-8 text. Save it as UTF-8 first.")?;
    let formatted = layout::formatted_text(format, &text);
    if formatted != text && !only_check {
        disk::write(path, formatted.as_bytes(), true).map_err(|error| format!("It is unchanged: {error}."))?;
    }
    Ok(formatted != text)
}

pub fn export(args: &ExportArgs, terminal: &mut Terminal) -> CommandResult {
    let input = &args.input;
    let analysis = open(&input.file, &input.reading, options(&input.reading, &input.ranking, &args.learning))?;
    if args.to.is_data() && args.line.is_some() {
        return Err("`--line` picks a tableau for a figure. Data is exported whole.".to_owned().into());
    }
    if !args.to.is_data() {
        catch_up(analysis, if analysis.lexicon().is_some() { Effort::Everything } else { Effort::Ranking });
    }
    let at = args.line.map(|line| {
        analysis
            .text
            .try_line_to_byte(usize::from(line) - 1)
            .map_or(u32::MAX, |start| analysis.line_at(start as u32).end)
    });
    let stream = args.output.as_deref().filter(|path| disk::is_stream(path));
    let file = args.output.as_deref().filter(|_| stream.is_none());
    if let Some(file) = file {
        let inputs = [&*input.file].into_iter().chain(analysis.source.path.as_deref()).chain(analysis.other_files());
        disk::check_is_no_input(file, inputs)?;
    }
    let request = Request { target: args.to, at, is_comparative: args.comparative, destination: file };
    let exported = render::export(analysis, request)?;
    let is_clean = report(analysis, !args.to.is_data());
    exported.losses.iter().for_each(|loss| output::note(loss));
    let unwritten = |path: &Path, error: std::io::Error| match error.kind() {
        ErrorKind::AlreadyExists => {
            format!("{} exists already. Choose another name, or replace it with `--force`.", path.display())
        }
        _ => format!("{} cannot be written: {error}.", path.display()),
    };
    let stream = stream.filter(|path| !disk::is_standard_output(path));
    if let Some(path) = file {
        disk::write(path, exported.text.as_bytes(), args.force).map_err(|error| unwritten(path, error))?;
    } else if let Some(path) = stream {
        disk::write_stream(path, exported.text.as_bytes()).map_err(|error| unwritten(path, error))?;
    } else if !terminal.is_json {
        terminal.raw(&exported.text)?;
    }
    if terminal.is_json {
        let text = file.or(stream).is_none().then_some(exported.text);
        terminal.json(&json!({ "text": text, "losses": ([exported.errors, exported.losses].concat()) }))?;
    }
    Ok(is_clean)
}
