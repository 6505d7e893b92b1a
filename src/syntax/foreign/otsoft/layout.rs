//! Reads the top of an OTSoft table: any title, the header with the constraints' names, and any second one with their
//! short names.

use std::sync::Arc;

use super::positions::{LEADING_FIELDS, Positions, has_labels};
use super::winner::{is_loser_word, is_winner_word};
use crate::foundation::IndexVec;
use crate::syntax::model::tableaux::{ConstraintColumn, TableauColumns};
use crate::syntax::text::field::{any_filled, filled_at, filled_from};
use crate::syntax::text::mark::read_mark;
use crate::syntax::text::number::read_frequency;
use crate::syntax::text::records::header_record;
use crate::syntax::text::spoilt::spoilt_cell;
use crate::syntax::{ColumnId, Field, Problem, Separator, Sides, Slice, Text, TextSize};

/// What the top of a file says about the rest.
#[derive(Clone, Debug, PartialEq)]
pub struct OtsoftLayout {
    pub(crate) separator: Separator,
    /// The columns without their names, so that the rows outlast a change to one.
    pub(super) columns: Arc<TableauColumns>,
    pub(super) positions: Positions,
    /// Every row names its input, so that only a change of input starts a tableau.
    pub(crate) repeats_inputs: bool,
}

/// The columns with their names.
pub(super) struct OtsoftHeader {
    pub columns: Arc<TableauColumns>,
    pub problems: Vec<Problem>,
    /// Where the rows start.
    pub end: TextSize,
}

pub(super) struct OtsoftTop {
    /// Its `repeats_inputs` is false, since only the rows can tell.
    pub layout: OtsoftLayout,
    pub header: OtsoftHeader,
}

/// A line that is not blank, or several that a quoted field joins.
#[derive(Clone)]
struct TopRecord<'a> {
    text: Slice<'a>,
    fields: Vec<Field<'a>>,
}

/// An empty file has no top, and no problem either.
pub(super) fn read_top(text: &str) -> Result<Option<OtsoftTop>, Problem> {
    let separator = Separator::detect(text);
    let text = Slice::whole(text);
    let records_after = |offset| {
        let first = record_after(offset, text, separator);
        std::iter::successors(first, move |record| record_after(record.text.end(), text, separator))
    };
    let rows_after = |offset| records_after(offset).map(|record| record.fields);
    let Some(first) = records_after(text.start).next() else { return Ok(None) };

    let names = records_after(text.start).find(|record| !is_title(&record.fields));
    let Some(names) = names.filter(|record| !is_candidate_with_frequency(&record.fields)) else {
        let message = "The first row must name the constraints, from the fourth column on. The first three columns are for the input, the candidate and its frequency.";
        return Err(Problem::syntax(first.text.trim().span(), message));
    };
    let margin = margin(&names.fields, rows_after(names.text.end()));
    let is_header = |record: &TopRecord| is_second_header(&record.fields, &names.fields, margin);
    let short_names = records_after(names.text.end()).next().filter(is_header);
    let end = short_names.as_ref().unwrap_or(&names).text.end();
    let short_names = short_names.map(|record| record.fields).unwrap_or_default();
    let names = names.fields;

    let labels = if has_labels(&short_names) { &short_names } else { &names };
    let positions = Positions::new(labels, margin, rows_after(end));
    let named = named_columns(&positions, &names, &short_names);
    let mut problems = Vec::from_iter(positions.doubt(labels));
    problems.extend(named.iter().filter_map(|column| spoilt_cell(&column.name.text, column.name.span)));

    let unnamed = named.iter().map(without_name).collect();
    let columns = Arc::new(TableauColumns::new(unnamed, positions.frequency, 0));
    let header = OtsoftHeader { columns: Arc::new(TableauColumns::new(named, positions.frequency, 0)), problems, end };
    Ok(Some(OtsoftTop { layout: OtsoftLayout { separator, columns, positions, repeats_inputs: false }, header }))
}

fn record_after(offset: TextSize, text: Slice, separator: Separator) -> Option<TopRecord> {
    let line = text.starting_at(offset).filled_lines().find(|&line| any_filled(&separator.fields(line)))?;
    let record = header_record(text, line, separator);
    Some(TopRecord { text: record, fields: separator.fields(record) })
}

/// How many columns the table leaves empty on its left.
fn margin<'a>(names: &[Field], below: impl Iterator<Item = Vec<Field<'a>>>) -> usize {
    let first_filled = |row: &[Field]| row.iter().position(Field::is_filled).unwrap_or(0);
    let before_names = first_filled(names).saturating_sub(LEADING_FIELDS);
    below.take(2).map(|row| first_filled(&row)).fold(before_names, usize::min)
}

fn named_columns(
    positions: &Positions,
    names: &[Field],
    short_names: &[Field],
) -> IndexVec<ColumnId, ConstraintColumn> {
    let for_marks = (0..names.len().max(short_names.len())).filter(|&position| positions.is_for_marks(position));
    let name_at = |row: &[Field], position| {
        let field = filled_at(row, position)?;
        Some(field.unescape(if positions.is_labelled { without_number(field.inner()) } else { field.inner() }))
    };
    let column_at = |position| match name_at(short_names, position) {
        Some(name) => Some(ConstraintColumn { name, full_name: name_at(names, position), position }),
        None => Some(ConstraintColumn { name: name_at(names, position)?, full_name: None, position }),
    };
    for_marks.filter_map(column_at).collect()
}

/// OTWorkplace numbers its constraints, as in `2:Max`.
fn without_number(name: Slice) -> Slice {
    match name.split_once(':') {
        Some(Sides { left, right }) if left.text.parse::<u16>().is_ok() && !right.is_empty() => right,
        _ => name,
    }
}

fn without_name(column: &ConstraintColumn) -> ConstraintColumn {
    ConstraintColumn { name: Text::default(), full_name: None, position: column.position }
}

fn is_title(fields: &[Field]) -> bool {
    filled_from(fields, LEADING_FIELDS).next().is_none()
}

fn is_candidate_with_frequency(fields: &[Field]) -> bool {
    matches!(fields, [_input, candidate, frequency, ..] if candidate.is_filled() && read_frequency(frequency).is_ok())
}

/// Whether the row below the header has short names, and is not the first candidate.
fn is_second_header(fields: &[Field], names: &[Field], margin: usize) -> bool {
    let positions = Positions::new(names, margin, std::iter::empty());
    let has_form = filled_at(fields, positions.input).is_some() || filled_at(fields, positions.candidate).is_some();
    if !has_form || has_labels(fields) {
        return true;
    }
    // The first columns may have other labels. Then nothing after them may be a number or mark.
    let for_marks = (0..fields.len()).filter(|&position| positions.is_for_marks(position));
    let mut short_names = for_marks.filter_map(|position| filled_at(fields, position)).peekable();
    let frequency = positions.frequency.and_then(|position| filled_at(fields, position));
    short_names.peek().is_some()
        && short_names.all(|field| read_mark(&field).is_err() && !is_number(&field))
        && !frequency.is_some_and(|field| is_number(&field) || is_winner_word(&field) || is_loser_word(&field))
}

/// Whether a field is a frequency or a mark, or was one before a spreadsheet spoilt it. A mark with a letter might be
/// a name, such as `*L`.
pub(crate) fn is_number(field: &Field) -> bool {
    read_mark(field).is_ok_and(|mark| mark.letter.is_none())
        || read_frequency(field).is_ok()
        || spoilt_cell(field.inner().text, field.span()).is_some()
}
