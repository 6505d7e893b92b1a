//! The first field of a candidate's row, such as `a. ☞ [ma]`: a label, the mark of the winner, and the form.
//!
//! All but the form may be left out, and so may its square brackets.

use super::comments::comment;
use crate::syntax::{Slice, Text, TextRange, escape_bars};

/// What can stand for the ☞.
const MARKERS: [&str; 6] = ["☞", "->", ">", "→", "☛", "👉"];

/// A field without its label and ☞.
pub struct Prefixed<'a> {
    /// Where the ☞ is, if there is one.
    pub marker: Option<TextRange>,
    pub rest: Slice<'a>,
}

/// Splits off the ☞ and the label, in either order, and any bars after them.
pub fn strip_prefixes(text: Slice) -> Prefixed {
    let mut marker = None;
    let mut has_label = false;
    let mut rest = text;
    loop {
        rest = rest.trim();
        let word = rest.first_word();
        if marker.is_none()
            && let Some(after) = strip_marker(rest)
        {
            marker = Some(TextRange::new(rest.start, after.start));
            rest = after;
        } else if !has_label && is_label(word.text) {
            has_label = true;
            rest = rest.starting_at(word.end());
        } else if (marker.is_some() || has_label)
            && let Some(after) = rest.strip_prefix("|")
        {
            rest = after;
        } else {
            return Prefixed { marker, rest };
        }
    }
}

fn strip_marker(text: Slice) -> Option<Slice> {
    let rest = MARKERS.iter().find_map(|marker| text.strip_prefix(marker))?;
    // These invisible characters choose whether the sign is drawn as text or as an emoji.
    Some(rest.trim_start_matches(|letter| matches!(letter, '\u{fe0e}' | '\u{fe0f}')))
}

/// A letter or a number that names a row, as in `a.` or `12)`. But `(a)` is a form, such as a foot.
fn is_label(word: &str) -> bool {
    let label = match word.strip_suffix('.') {
        Some(label) => Some(label.trim_start_matches('(')),
        None => word.strip_suffix(')'),
    };
    label.is_some_and(|label| matches!(label.as_bytes(), [b'a'..=b'z']) || label.parse::<u16>().is_ok())
}

/// What the first field of a row says.
pub(super) struct CandidateField {
    pub marker: Option<TextRange>,
    /// Its span takes in its square brackets.
    pub form: Text,
}

pub(super) fn read_candidate(field: Slice) -> CandidateField {
    let Prefixed { marker, rest: mut form } = strip_prefixes(field);
    // A lone `a.` is a syllable, not a label.
    if form.is_empty() {
        form = marker.map_or(field, |marker| field.starting_at(marker.end()).trim());
    }
    CandidateField { marker, form: without_brackets(form).to_text().with_span(form.span()) }
}

/// Takes off square brackets that enclose the whole form, which those of `[ta][ma]` do not.
fn without_brackets(form: Slice) -> Slice {
    let Some(inner) = form.inside(&['['], &[']']) else { return form };
    let mut depth = 0;
    for letter in inner.text.chars() {
        match letter {
            '[' => depth += 1,
            ']' if depth == 0 => return form,
            ']' => depth -= 1,
            _ => {}
        }
    }
    inner.trim()
}

/// A form as a row must spell it: in square brackets, if it would otherwise be read as something else.
pub fn candidate_cell(form: &str) -> String {
    let field = escape_bars(form);
    if is_read_as(&field, form) { field } else { format!("[{field}]") }
}

/// Whether a row that starts with this field is a loser with this form.
pub fn is_read_as(field: &str, form: &str) -> bool {
    // Such a line would end the tableau, start another, or be taken for a rule or a comment.
    if field.is_empty() || field.starts_with('/') || field.starts_with("--") || comment(Slice::whole(field)).is_some() {
        return false;
    }
    let candidate = read_candidate(Slice::whole(field));
    candidate.marker.is_none() && *candidate.form.text == *form
}
