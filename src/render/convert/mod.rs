//! The data of a file, written in another format.

mod copy;
mod lexicon;
mod tableaux;

use std::path::{Path, PathBuf};

use csv::QuoteStyle;

use super::{Request, Target, layout};
use crate::analysis::source::normalized;
use crate::analysis::{Analysis, listed};
use crate::syntax::text::cells::TEXT_GUARD;
use crate::syntax::{Code, Format};

/// An imported file starts with the `errors` of its source, as comments.
pub(super) fn convert(
    analysis: &Analysis,
    request: Request,
    errors: &[String],
    losses: &mut Vec<String>,
) -> Result<String, String> {
    let imported = |format: Format, text: String| {
        let comments: String = errors.iter().map(|error| format!("# {}\n", error.replace(['\n', '\r'], " "))).collect();
        layout::formatted_text(format, &format!("{comments}{}{text}", if errors.is_empty() { "" } else { "\n" }))
    };
    let text = match (request.target, analysis.source.format, analysis.tableaux(), analysis.lexicon()) {
        (Target::Tableau, format @ Format::Tableau, ..) | (Target::Lexicon, format @ Format::Lexicon, ..) => {
            return Ok(layout::formatted_text(format, &copy::native(analysis, request.destination, losses)));
        }
        (Target::Tableau, _, Some(own), _) => imported(Format::Tableau, tableaux::native(own, losses)),
        (Target::Otsoft, _, Some(own), _) => delimited(tableaux::otsoft(own, losses), b'\t'),
        (Target::Csv, _, Some(own), _) => delimited(tableaux::otsoft(own, losses), b','),
        (Target::Praat, _, Some(own), _) => tableaux::praat(own, losses),
        (Target::Lexicon, _, _, Some(own)) => {
            imported(Format::Lexicon, lexicon::native(own, &analysis.source.options, request.destination, losses))
        }
        (Target::Csv, _, _, Some(own)) => delimited(lexicon::wide(own, losses), b','),
        (_, _, Some(_), _) => {
            return Err("This file holds tableaux, which a lexicon cannot hold. Export it to `tableau`.".to_owned());
        }
        _ => {
            return Err("This file holds a lexicon, which has no tableaux. Export it to `lexicon` or `csv`.".to_owned());
        }
    };
    if !analysis.diagnostics_where(|code| code == Code::Syntax).is_empty() {
        losses.push("What could not be read is left out.".to_owned());
    }
    Ok(text)
}

/// How a file at `destination` must name another. A relative path still holds when both are sent to someone else.
fn path_from(destination: Option<&Path>, path: &Path) -> String {
    let relative = destination.and_then(|file| pathdiff::diff_paths(absolute(path), absolute(file).parent()?));
    relative.unwrap_or_else(|| absolute(path)).display().to_string().replace(std::path::MAIN_SEPARATOR, "/")
}

fn absolute(path: &Path) -> PathBuf {
    normalized(&std::path::absolute(path).unwrap_or_else(|_| path.to_owned()))
}

const WITHOUT_REPAIRS: &str = "The illegal sequences are left out, since a file that lists them learns repairs.";

/// One sentence for the things that a file has and a target cannot hold.
fn lost(target: &str, things: &[(bool, &str)]) -> Option<String> {
    let things = listed(things.iter().filter(|thing| thing.0).map(|thing| thing.1.to_owned()), "or", 20);
    (!things.is_empty()).then(|| format!("{target} cannot hold the file's {things}."))
}

enum Field {
    Text(String),
    Number(String),
}

/// Text that a spreadsheet would take for a formula gets a guard, which our readers take off.
/// In OTSoft's files the guard is a space, which OTSoft takes off too. The byte-order mark tells Excel of UTF-8.
fn delimited(rows: Vec<Vec<Field>>, delimiter: u8) -> String {
    let (guard, mark) = if delimiter == b',' { (TEXT_GUARD, "\u{feff}") } else { (" ", "") };
    // A single column has no delimiter to be known by, so a bar or semicolon in it would be taken for one.
    let quotes = if rows.iter().all(|row| row.len() == 1) { QuoteStyle::Always } else { QuoteStyle::Necessary };
    let mut writer = csv::WriterBuilder::new()
        .delimiter(delimiter)
        .quote_style(quotes)
        .flexible(true)
        .from_writer(mark.as_bytes().to_vec());
    for row in rows {
        let guarded = row.into_iter().map(|field| match field {
            Field::Text(text) if text.starts_with(TEXT_GUARD) => format!("{TEXT_GUARD}{text}"),
            Field::Text(text) if text.starts_with(['=', '+', '-', '@']) => format!("{guard}{text}"),
            Field::Text(text) | Field::Number(text) => text,
        });
        writer.write_record(guarded).expect("memory takes any write");
    }
    String::from_utf8(writer.into_inner().expect("memory takes any write")).expect("only text was written")
}

fn escaped(text: &str) -> String {
    text.replace('|', "\\|")
}
