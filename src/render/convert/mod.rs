//! The data of a file, written in another format.

mod lexicon;
mod tableaux;

use csv::QuoteStyle;

use super::{Export, Request, Target, layout};
use crate::analysis::{Analysis, Source, listed};
use crate::syntax::cells::TEXT_GUARD;
use crate::syntax::{Code, Format};

pub(super) fn convert(analysis: &Analysis, request: Request) -> Result<Export, String> {
    let mut losses = Vec::new();
    let aligned = |format: Format, text: String| layout::formatted(&Analysis::new(Source::detached(format), &text));
    let text = match (request.target, analysis.source.format, analysis.tableaux(), analysis.lexicon()) {
        (Target::Tableau, Format::Tableau, ..) | (Target::Lexicon, Format::Lexicon, ..) => {
            return Ok(Export { text: layout::formatted(analysis), losses });
        }
        (Target::Tableau, _, Some(own), _) => aligned(Format::Tableau, tableaux::native(own, &mut losses)),
        (Target::Otsoft, _, Some(own), _) => delimited(tableaux::otsoft(own, &mut losses), b'\t'),
        (Target::Csv, _, Some(own), _) => delimited(tableaux::otsoft(own, &mut losses), b','),
        (Target::Praat, _, Some(own), _) => tableaux::praat(own, &mut losses),
        (Target::Lexicon, _, _, Some(own)) => {
            aligned(Format::Lexicon, lexicon::native(own, request.destination, &mut losses))
        }
        (Target::Csv, _, _, Some(own)) => delimited(lexicon::wide(own, &mut losses), b','),
        (_, _, Some(_), _) => {
            return Err("This file holds tableaux, which a lexicon cannot hold. Export it to `tableau`.".to_owned());
        }
        _ => {
            return Err("This file holds a lexicon, which has no tableaux. Export it to `lexicon` or `csv`.".to_owned());
        }
    };
    let unreadable = analysis.diagnostics().iter().filter(|diagnostic| diagnostic.code == Code::Syntax).count();
    losses
        .extend((unreadable > 0).then(|| format!("What could not be read is left out ({unreadable} syntax errors).")));
    Ok(Export { text, losses })
}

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
