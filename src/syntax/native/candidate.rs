//! The first field of a candidate's row, such as `a. ☞ [ma]`: a label, some signs, and the form.
//!
//! All but the form may be left out, and so may its square brackets. A sign may also follow the form.

use super::comments::comment;
use super::heading::from_input_on;
use super::label::{Label, RowStart};
use super::sign::{is_pictograph, leading_sign, leading_star, marker, trailing_sign};
use super::weights::is_weight_label;
use crate::syntax::model::printed::{RowSign, Sign};
use crate::syntax::{Slice, Text, TextRange, escape_bars, next_bar};

/// What the rest of a tableau shows about the start of a field.
#[derive(Clone, Copy, Default)]
pub(super) struct RowContext {
    /// Its rows have labels, so that even a doubtful one is.
    pub has_labels: bool,
    /// Its input starts with `*`, so that a star marks a reconstructed form and is part of it.
    pub is_reconstructed: bool,
}

const LABELLED: RowContext = RowContext { has_labels: true, is_reconstructed: false };

/// A field, cut after its label and signs.
struct SplitField<'a> {
    signs: Vec<RowSign>,
    label: Option<Label<'a>>,
    label_span: TextRange,
    rest: Slice<'a>,
}

/// Splits off the signs and the label, in any order, and any bars after them.
fn split_prefixes(text: Slice, context: RowContext) -> SplitField {
    let mut split = SplitField { signs: Vec::new(), label: None, label_span: TextRange::default(), rest: text };
    loop {
        let rest = split.rest.trim();
        let has_hand = split.signs.iter().any(|sign| sign.sign == Sign::Hand);
        let word = rest.take_until(|letter| letter.is_whitespace() || letter == '|' || is_pictograph(letter));
        let star = || leading_star(rest).filter(|_| !context.is_reconstructed);
        if let Some(sign) = leading_sign(rest, has_hand).or_else(star) {
            split.rest = rest.starting_at(sign.span.end());
            split.signs.push(sign);
        } else if split.label.is_none()
            && let Some(label) = Label::read(word.text)
            && (!label.is_doubtful || context.has_labels || is_set_apart(rest.starting_at(word.end())))
        {
            split.label = Some(label);
            split.label_span = word.span();
            split.rest = rest.starting_at(word.end());
        } else if rest.start > text.start
            && let Some(after) = rest.strip_prefix("|")
        {
            split.rest = after;
        } else {
            return SplitField { rest, ..split };
        }
    }
}

/// Whether what follows a doubtful label shows it to be one: a sign, or a separator.
fn is_set_apart(after: Slice) -> bool {
    let next = after.trim_start_matches(|letter| letter == ' ');
    next.text.starts_with(['|', '\t']) || leading_sign(next, false).is_some()
}

/// A field without its label and signs.
pub struct Prefixed<'a> {
    /// Where the sign of a winner is, if there is one.
    pub marker: Option<TextRange>,
    pub rest: Slice<'a>,
}

/// Takes off the signs and whatever may be a label.
pub fn strip_prefixes(field: Slice) -> Prefixed {
    let SplitField { signs, rest, .. } = split_prefixes(field, LABELLED);
    Prefixed { marker: marker(&signs, true).or(marker(&signs, false)), rest }
}

/// Whether a field holds nothing but signs and what may be a label.
pub fn is_prefix(field: &str) -> bool {
    split_prefixes(Slice::whole(field), LABELLED).rest.is_empty()
}

/// The same, where a label such as `(a)` could be a whole form.
pub(super) fn is_sure_prefix(field: &str) -> bool {
    split_prefixes(Slice::whole(field), RowContext::default()).rest.is_empty()
}

/// The signs of a field that has nothing else.
pub(super) fn lone_signs(field: Slice) -> Option<Vec<RowSign>> {
    let SplitField { signs, label, rest, .. } = split_prefixes(field, RowContext::default());
    (label.is_none() && rest.is_empty()).then_some(signs)
}

/// The sign that a field starts with, unless that is the `*` of its form.
pub fn first_sign(field: Slice) -> Option<TextRange> {
    leading_sign(field, false).map(|sign| sign.span)
}

pub(super) fn row_start(field: Slice) -> RowStart {
    let SplitField { label, rest, .. } = split_prefixes(field, LABELLED);
    RowStart { label: label.filter(|_| !rest.is_empty()), has_feet: rest.text.contains('(') }
}

/// What the first field of a row says.
pub(super) struct CandidateField<'a> {
    pub label: Option<&'a str>,
    pub signs: Vec<RowSign>,
    /// Its span takes in its square brackets.
    pub form: Text,
}

pub(super) fn read_candidate(field: Slice, context: RowContext) -> CandidateField {
    let SplitField { mut signs, mut label, label_span, rest: mut form } = split_prefixes(field, context);
    while let Some(sign) = trailing_sign(form) {
        form = form.ending_at(sign.span.start()).trim();
        signs.push(sign);
    }
    // A lone `a.` is a syllable, not a label.
    if form.is_empty() && label.take().is_some() {
        form = field.within(label_span);
    }
    let label = label.map(|label| label.text);
    CandidateField { label, signs, form: without_brackets(form).to_text().with_span(form.span()) }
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

/// Whether a row that starts with this field is a loser with this form, whatever the other rows are.
pub fn is_read_as(field: &str, form: &str) -> bool {
    let whole = Slice::whole(field);
    // Such a line would end the tableau, start another, or be taken for a rule, a comment or the weights.
    let is_no_candidate = field.chars().all(|letter| "-:".contains(letter))
        || field.starts_with("--")
        || next_bar(field).is_some()
        || from_input_on(whole, true).is_some()
        || comment(whole).is_some()
        || is_weight_label(field);
    let candidate = read_candidate(whole, LABELLED);
    !is_no_candidate && candidate.signs.is_empty() && *candidate.form.text == *form
}
