//! Feature tables: TSV or CSV with signs or numbers, MinGenLearner's `.fea`, and Paralex's sounds table.

use crate::phonology::FeatureTable;
use crate::syntax::text::cells::{Cell, Separator};
use crate::syntax::text::mark::number;
use crate::syntax::{Problem, Slice, Span, code};

/// Columns that describe a segment without being features.
const LABELS: [&str; 10] =
    ["", "label", "comment", "notes", "tier", "clts_id", "phoible_id", "source", "seg.", "value"];

pub fn read(text: &str) -> (FeatureTable, Vec<Problem>) {
    let separator = Separator::detect(text);
    let is_row = |cells: &Vec<Cell>| {
        cells.iter().filter(|cell| !cell.is_empty()).count() > 1
            || cells.len() > 1 && cells[0].is_empty() && !cells[1].is_empty()
    };
    let rows: Vec<Vec<Cell>> = Slice::new(text, 0).lines().map(|line| separator.cells(line)).filter(is_row).collect();
    let Some((header, mut body)) = rows.split_first() else {
        return (
            FeatureTable::default(),
            vec![Problem::syntax(
                Span::default(),
                "A feature table has a row of feature names, then a row for each segment.",
            )],
        );
    };
    // A `.fea` numbers its segments, and has a second row of short names.
    let short_names = body.first().filter(|row| row[0].is_empty());
    body = &body[usize::from(short_names.is_some())..];
    let is_numbered = !body.is_empty() && body.iter().all(|row| number(row[0].inner().text).is_some());
    let symbol = usize::from(is_numbered);
    let columns: Vec<usize> =
        (symbol + 1..header.len()).filter(|&column| !LABELS.contains(&&*header[column].lowercase())).collect();
    let names = |&column: &usize| {
        let written = [Some(header), short_names]
            .into_iter()
            .flatten()
            .filter_map(|row| row.get(column))
            .filter(|cell| !cell.is_empty());
        written.map(|cell| cell.to_text().text.into()).collect()
    };
    let has_signs = body.iter().flat_map(|row| row.iter().skip(symbol + 1)).any(|cell| sign(cell).is_some());
    let mut problems = Vec::new();
    let mut value = |cell: &Cell| match (sign(cell), number(cell.inner().text)) {
        (Some(value), _) => Some(value),
        (_, Some(0.0)) if has_signs => None,
        (_, Some(-1.0)) if !has_signs => None,
        (_, Some(value)) if !has_signs && value.fract() == 0.0 && (0.0..256.0).contains(&value) => Some(value as u8),
        // A contour, such as `+,-`, has neither value.
        _ if cell.is_empty() || cell.inner().text.chars().all(|letter| "+-,±".contains(letter)) => None,
        _ => {
            let allowed = if has_signs { "`+`, `-`, `0` or nothing" } else { "a whole number, with -1 for undefined" };
            problems.push(Problem::syntax(
                cell.span(),
                format!("{} is not a feature value. This table takes {allowed}.", code(cell.raw.text)),
            ));
            None
        }
    };
    let segments = body.iter().filter(|row| !row[symbol].is_empty());
    let rows = segments
        .map(|row| {
            (
                row[symbol].to_text().text.into(),
                columns.iter().map(|&column| row.get(column).and_then(&mut value)).collect(),
            )
        })
        .collect();
    (FeatureTable::new(columns.iter().map(names).collect(), rows), problems)
}

pub(crate) fn sign(cell: &Cell) -> Option<u8> {
    match cell.inner().text {
        "+" => Some(1),
        "-" | "−" | "–" => Some(0),
        _ => None,
    }
}
