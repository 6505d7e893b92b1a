//! Reads the top of an OTSoft table: any title, the header with the constraints' names, and any second one with their
//! short names.

use std::sync::Arc;

use crate::foundation::IndexVec;
use crate::syntax::model::tableaux::{ConstraintColumn, TableauColumns};
use crate::syntax::text::field::{any_filled, filled_at, filled_from};
use crate::syntax::text::mark::read_mark;
use crate::syntax::text::number::read_frequency;
use crate::syntax::text::records::header_record;
use crate::syntax::{Field, Problem, Separator, Slice, Text, TextSize};

// The positions of a row's first fields.
pub(super) const INPUT: usize = 0;
pub(super) const CANDIDATE: usize = 1;
const FREQUENCY: usize = 2;
const FIRST_MARK: usize = 3;
/// A table with hidden structure has the candidate's full form here, and all else one field further on.
pub(super) const HIDDEN: usize = 2;

/// What the top of a file says about the rest.
#[derive(Clone, Debug, PartialEq)]
pub struct OtsoftLayout {
    pub(crate) separator: Separator,
    /// The columns without their names, so that the rows outlast a change to one.
    pub(super) columns: Arc<TableauColumns>,
    /// Whether there is a column at [`HIDDEN`].
    pub(super) has_hidden: bool,
    /// The position of the column `tab.prob`, which stands among the constraints but is none.
    pub(super) ignored: Option<usize>,
    /// Every row names its input, so that only a change of input starts a tableau.
    pub(crate) repeats_inputs: bool,
}

/// The columns with their names.
pub(super) struct OtsoftHeader {
    pub columns: Arc<TableauColumns>,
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
    let Some(first) = record_after(text.start, text, separator) else { return Ok(None) };
    let first_span = first.text.trim().span();
    let mut records = std::iter::successors(Some(first), |record| record_after(record.text.end(), text, separator));

    let names = records.find(|record| !is_title(&record.fields));
    let Some(names) = names.filter(|record| !is_candidate_with_frequency(&record.fields)) else {
        let message = "The first row must name the constraints, from the fourth column on. The first three columns are for the input, the candidate and its frequency.";
        return Err(Problem::syntax(first_span, message));
    };
    let short_names = records.next().filter(|record| is_second_header(&record.fields));
    let end = short_names.as_ref().unwrap_or(&names).text.end();
    let short_names = short_names.map(|record| record.fields).unwrap_or_default();
    let names = names.fields;

    let labelled = |label: &str| names.iter().position(|field| field.lowercase() == label);
    let has_hidden = labelled("hidden") == Some(HIDDEN);
    let ignored = labelled("tab.prob");
    let frequency = FREQUENCY + usize::from(has_hidden);

    let positions = (frequency + 1..names.len().max(short_names.len())).filter(|&position| Some(position) != ignored);
    let named: IndexVec<_, _> = positions.filter_map(|position| column_at(position, &names, &short_names)).collect();
    let unnamed = named.iter().map(without_name).collect();
    let columns = Arc::new(TableauColumns::new(unnamed, Some(frequency), 0));
    Ok(Some(OtsoftTop {
        layout: OtsoftLayout { separator, columns, has_hidden, ignored, repeats_inputs: false },
        header: OtsoftHeader { columns: Arc::new(TableauColumns::new(named, Some(frequency), 0)), end },
    }))
}

fn record_after(offset: TextSize, text: Slice, separator: Separator) -> Option<TopRecord> {
    let line = text.starting_at(offset).lines().find(|&line| any_filled(&separator.fields(line)))?;
    let record = header_record(text, line, separator);
    Some(TopRecord { text: record, fields: separator.fields(record) })
}

/// `None` if neither header has a name there.
fn column_at(position: usize, names: &[Field], short_names: &[Field]) -> Option<ConstraintColumn> {
    let name = filled_at(names, position).map(Field::to_text);
    match filled_at(short_names, position) {
        Some(short_name) => Some(ConstraintColumn { name: short_name.to_text(), full_name: name, position }),
        None => Some(ConstraintColumn { name: name?, full_name: None, position }),
    }
}

fn without_name(column: &ConstraintColumn) -> ConstraintColumn {
    ConstraintColumn { name: Text::default(), full_name: None, position: column.position }
}

fn is_title(fields: &[Field]) -> bool {
    filled_from(fields, FIRST_MARK).next().is_none()
}

fn is_candidate_with_frequency(fields: &[Field]) -> bool {
    filled_at(fields, CANDIDATE).is_some() && fields.get(FREQUENCY).is_some_and(|field| read_frequency(field).is_ok())
}

/// Whether the row below the header has short names, and is not the first candidate.
fn is_second_header(fields: &[Field]) -> bool {
    let has_form = filled_at(fields, INPUT).is_some() || filled_at(fields, CANDIDATE).is_some();
    if !has_form {
        return true;
    }
    // The first columns may be labelled, as `input` and `output` are. Then nothing after them may be a number or mark.
    let mut rest = filled_from(fields, FREQUENCY).peekable();
    rest.peek().is_some()
        && !rest.any(is_number)
        && filled_from(fields, FIRST_MARK).all(|field| read_mark(field).is_err())
}

/// Whether a field is a frequency or a mark. A mark with a letter might be a name, such as `*L`.
pub(crate) fn is_number(field: &Field) -> bool {
    read_mark(field).is_ok_and(|mark| mark.letter.is_none()) || read_frequency(field).is_ok()
}
