//! The margin of a tableau: the fields to the left of its input, which are empty in the header.
//!
//! ```text
//!    | /mat/ | Max | NoCoda
//! ☞  | ma    | *   |
//! ```
//!
//! A row may leave its margin empty, put its label or ☞ there, or have no margin at all.

use super::candidate::strip_prefixes;
use crate::syntax::model::tableaux::TableauColumns;
use crate::syntax::text::field::FilledField;
use crate::syntax::{Field, Separator, Slice, span_between};

/// A row's fields, from the candidate on.
pub fn row_fields<'a>(line: Slice<'a>, columns: &TableauColumns) -> Vec<Field<'a>> {
    let mut fields = Separator::Native.fields(line);
    let margin = fields.iter().take(columns.margin).take_while(|field| fits_margin(field)).count();
    fields.drain(..margin);
    fields
}

/// Takes the candidate out of a row's fields, along with any label or ☞ in the margin, and numbers the rest from it.
pub(super) fn take_candidate<'a>(line: Slice<'a>, fields: &mut Vec<FilledField>, header_margin: usize) -> Slice<'a> {
    let mut in_margin = fields.iter().take_while(|filled| filled.position < header_margin);
    let early_candidate = in_margin.find(|filled| !fits_margin(&filled.field));
    let candidate_position = early_candidate.map_or(header_margin, |filled| filled.position);

    let taken = fields.iter().take_while(|filled| filled.position <= candidate_position).count();
    let candidate = match taken {
        0 => line.take(0),
        _ => line.within(span_between(fields[0].field.span(), fields[taken - 1].field.span())),
    };
    fields.drain(..taken);
    for filled in fields {
        filled.position -= candidate_position;
    }
    candidate
}

/// Whether a field holds no more than a label and a ☞.
fn fits_margin(field: &Field) -> bool {
    strip_prefixes(field.raw).rest.is_empty()
}
