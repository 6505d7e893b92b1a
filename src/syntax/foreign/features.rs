//! Feature tables: TSV or CSV with signs or numbers, MinGenLearner's `.fea`, and Paralex's sounds table.
//!
//! ```text
//!    son  voi
//! p  -    -
//! m  +    +
//! ```

use itertools::Itertools;

use crate::foundation::IndexVec;
use crate::phonology::{FeatureId, FeatureRow, FeatureTable, Values};
use crate::syntax::text::field::{count_filled, filled_at};
use crate::syntax::text::number::read_number;
use crate::syntax::{Field, Problem, Separator, Slice, TextRange, code_span};

/// Columns that describe a segment without being features.
const LABELS: [&str; 10] =
    ["", "label", "comment", "notes", "tier", "clts_id", "phoible_id", "source", "seg.", "value"];

pub struct FeatureReading {
    pub table: FeatureTable,
    pub problems: Vec<Problem>,
}

/// How a table writes its values.
#[derive(Clone, Copy)]
enum ValueNotation {
    /// `+` and `-`, with `0` for undefined.
    Signs,
    /// Whole numbers, with `-1` for undefined.
    Numbers,
}

pub fn read(text: &str) -> FeatureReading {
    let separator = Separator::detect(text);
    let rows = Slice::whole(text).lines().map(|line| separator.fields(line)).filter(|row| is_row(row)).collect_vec();
    if rows.is_empty() {
        let message = "A feature table has a row of feature names, then a row for each segment.";
        let problems = vec![Problem::syntax(TextRange::default(), message)];
        return FeatureReading { table: FeatureTable::default(), problems };
    }

    // A `.fea` has a second header of short names, and a number before each segment.
    let has_short_names = rows.get(1).is_some_and(|row| row[0].is_empty());
    let (headers, body) = rows.split_at(if has_short_names { 2 } else { 1 });
    let is_numbered = !body.is_empty() && body.iter().all(|row| read_number(row[0].inner().text).is_some());
    let symbol_position = usize::from(is_numbered);

    let header = &headers[0];
    let is_feature = |&position: &usize| !LABELS.contains(&&*header[position].lowercase());
    let positions: IndexVec<FeatureId, usize> = (symbol_position + 1..header.len()).filter(is_feature).collect();
    let names = positions.iter().map(|&position| names_at(headers, position)).collect();

    let mut values = body.iter().flat_map(|row| &row[symbol_position + 1..]);
    let has_signs = values.any(|field| read_sign(field).is_some());
    let notation = if has_signs { ValueNotation::Signs } else { ValueNotation::Numbers };

    let mut segments = Vec::new();
    let mut problems = Vec::new();
    for row in body {
        if let Some(symbol) = filled_at(row, symbol_position) {
            let values = read_values(row, &positions, notation, &mut problems);
            segments.push(FeatureRow { symbol: symbol.to_text().text.into(), values });
        }
    }
    FeatureReading { table: FeatureTable::new(names, segments), problems }
}

/// A row has two filled fields, unless it is the header above a single feature.
fn is_row(fields: &[Field]) -> bool {
    count_filled(fields) > 1 || filled_at(fields, 1).is_some()
}

/// The names that the headers give to one feature.
fn names_at(headers: &[Vec<Field>], position: usize) -> Vec<String> {
    headers.iter().filter_map(|header| filled_at(header, position)).map(|name| name.to_text().text.into()).collect()
}

/// A segment's value for each feature. One that is missing or cannot be read is undefined.
fn read_values(
    row: &[Field],
    positions: &IndexVec<FeatureId, usize>,
    notation: ValueNotation,
    problems: &mut Vec<Problem>,
) -> Values {
    let mut values = Values::new();
    for &position in positions {
        let field = row.get(position).copied().unwrap_or_default();
        let value = match read_value(&field, notation) {
            Ok(value) => value,
            Err(problem) => {
                problems.push(problem);
                None
            }
        };
        values.push(value);
    }
    values
}

/// `None` is undefined.
fn read_value(field: &Field, notation: ValueNotation) -> Result<Option<u8>, Problem> {
    if let Some(value) = read_sign(field) {
        return Ok(Some(value));
    }
    let text = field.inner().text;
    // A blank has neither value, and nor has a contour such as `+,-`.
    if text.chars().all(|letter| "+-,±".contains(letter)) {
        return Ok(None);
    }
    let allowed = match (notation, read_number(text)) {
        (ValueNotation::Signs, Some(0.0)) | (ValueNotation::Numbers, Some(-1.0)) => return Ok(None),
        (ValueNotation::Numbers, Some(value @ 0.0..256.0)) if value.fract() == 0.0 => return Ok(Some(value as u8)),
        (ValueNotation::Signs, _) => "`+`, `-`, `0` or nothing",
        (ValueNotation::Numbers, _) => "a whole number, with -1 for undefined",
    };
    let message = format!("{} is not a feature value. This table takes {allowed}.", code_span(field.raw.text));
    Err(Problem::syntax(field.span(), message))
}

/// 1 for a plus, and 0 for a minus.
pub(crate) fn read_sign(field: &Field) -> Option<u8> {
    match field.inner().text {
        "+" => Some(1),
        "-" | "−" | "–" => Some(0),
        _ => None,
    }
}
