//! The input of a tableau, with what may follow it: `/mat/ 'rug' @loan`.

use crate::syntax::model::tableaux::Tableau;
use crate::syntax::{Problem, Slice};

const OPENING_QUOTES: [char; 2] = ['\'', '‘'];
const CLOSING_QUOTES: [char; 2] = ['\'', '’'];

/// What may follow the input, its gloss and its tags in their field.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sequel {
    Nothing,
    /// The `winner ~ loser` of a support's row.
    Candidates,
}

pub(super) struct Heading<'a> {
    /// It has its input, gloss and tags, but no line or rows yet.
    pub tableau: Tableau,
    /// What is left of the field.
    pub rest: Slice<'a>,
}

/// Reads a field that starts with a slash.
pub(super) fn read_heading<'a>(field: Slice<'a>, sequel: Sequel, problems: &mut Vec<Problem>) -> Heading<'a> {
    let mut tableau = Tableau { head: field.span(), ..Tableau::default() };
    let Some(slash) = closing_slash(field.text, sequel) else {
        problems.push(Problem::syntax(field.span(), "The input needs a closing `/`."));
        tableau.input = field.skip(1).to_text();
        return Heading { tableau, rest: field.starting_at(field.end()) };
    };
    let with_slashes = field.take(slash + 1);
    tableau.input = field.take(slash).skip(1).trim().to_text().with_span(with_slashes.span());

    let mut rest = field.starting_at(with_slashes.end()).trim();
    loop {
        let word = rest.first_word();
        if let Some(tag) = word.strip_prefix("@")
            && !tag.is_empty()
        {
            tableau.tags.push(tag.to_text().with_span(word.span()));
            rest = rest.after_first_word();
        } else if tableau.gloss.is_none()
            && let Some(quoted) = leading_gloss(rest)
        {
            tableau.gloss = quoted.inside(&OPENING_QUOTES, &CLOSING_QUOTES).map(|gloss| gloss.to_text().text);
            rest = rest.starting_at(quoted.end()).trim();
        } else {
            return Heading { tableau, rest };
        }
    }
}

/// An input or a gloss may have slashes of its own. So the closing one is the first that something sensible follows,
/// or else the last.
fn closing_slash(field: &str, sequel: Sequel) -> Option<usize> {
    let mut last = None;
    for (at, _) in field.match_indices('/').skip(1) {
        let after = &field[at + 1..];
        let is_gloss_or_tag = after.trim_start().starts_with(['\'', '‘', '@']);
        if after.starts_with(char::is_whitespace) && (is_gloss_or_tag || sequel == Sequel::Candidates) {
            return Some(at);
        }
        last = Some(at);
    }
    last
}

/// The gloss that a text starts with, and its quotes. Only a quote at the end of a word closes it, as in `'one's own'`.
fn leading_gloss(text: Slice) -> Option<Slice> {
    if !text.text.starts_with(OPENING_QUOTES) {
        return None;
    }
    for (at, quote) in text.text.match_indices(CLOSING_QUOTES) {
        let end = at + quote.len();
        if at > 0 && text.text[end..].chars().next().is_none_or(char::is_whitespace) {
            return Some(text.take(end));
        }
    }
    None
}
