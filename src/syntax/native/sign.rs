//! The signs that stand beside a form, such as `☞` and `☹`, and how they are told from the form's own symbols.

use crate::syntax::model::printed::{RowSign, Sign};
use crate::syntax::model::tableaux::CandidateRow;
use crate::syntax::{Code, Problem, Slice, TextRange, code_span};

/// What a keyboard has for the ☞. These count only in front of a form, and only once.
const ASCII_HANDS: [&str; 3] = ["->", "=>", ">"];

/// What authors put before a form to judge it. Most are also segments in ASCII transcriptions.
const ASCII_JUDGEMENTS: [&str; 8] = ["?", "??", "!", "!!", "%", "√", ":(", ":-("];

/// The characters from U+F000 are those of Word's font Wingdings.
fn known_sign(symbol: char) -> Option<Sign> {
    match symbol {
        '☞' | '☜' | '☛' | '→' | '⇒' | '➔' | '👉' => Some(Sign::Hand),
        '\u{f045}' | '\u{f046}' | '\u{f0e0}' | '\u{f0e8}' => Some(Sign::Hand),
        '☹' | '\u{f04c}' => Some(Sign::Frown),
        '💣' | '\u{f04d}' => Some(Sign::Bomb),
        '❀' => Some(Sign::Flower),
        _ => None,
    }
}

/// Whether a character is an arrow, a shape or a picture that no transcription uses.
pub(super) fn is_pictograph(symbol: char) -> bool {
    match symbol {
        // Steps of tone, empty positions, the seat of a diacritic, and brackets.
        '↑' | '↓' | '↗' | '↘' | '□' | '▢' | '◻' | '☐' | '◌' | '\u{2768}'..='\u{2775}' => false,
        '•' | '†' | '⊗' | '⊛' | '\u{2190}'..='\u{21ff}' | '\u{25a0}'..='\u{27bf}' | '\u{27f0}'..='\u{27ff}' => {
            true
        }
        '\u{2900}'..='\u{297f}' | '\u{2b00}'..='\u{2bff}' | '\u{f020}'..='\u{f0ff}' | '\u{1f300}'..='\u{1faff}' => true,
        _ => false,
    }
}

/// These choose whether a sign is drawn as text or as an emoji, and in what colour.
fn is_selector(symbol: char) -> bool {
    matches!(symbol, '\u{fe0e}' | '\u{fe0f}' | '\u{1f3fb}'..='\u{1f3ff}')
}

/// The sign that a text starts with, other than a `*`.
pub(super) fn leading_sign(text: Slice, has_hand: bool) -> Option<RowSign> {
    let first = text.text.chars().next().filter(|first| !first.is_alphabetic())?;
    if is_pictograph(first) {
        let rest = text.skip(first.len_utf8()).trim_start_matches(is_selector);
        return Some(row_sign(known_sign(first).unwrap_or(Sign::Unknown), text.ending_at(rest.start)));
    }
    if !has_hand && let Some(hand) = ASCII_HANDS.iter().find(|hand| text.text.starts_with(**hand)) {
        return Some(row_sign(Sign::Hand, text.take(hand.len())));
    }
    // Where a space follows every segment, as in `? a t`, the first is one too.
    let word = text.first_word();
    let is_apart = text.after_first_word().first_word().text.chars().nth(1).is_some();
    (is_apart && ASCII_JUDGEMENTS.contains(&word.text)).then(|| row_sign(Sign::Unknown, word))
}

/// The sign that a text ends with. An arrow or an unknown one must have a space before it.
pub(super) fn trailing_sign(text: Slice) -> Option<RowSign> {
    let (at, last) = text.trim_end_matches(is_selector).text.char_indices().next_back()?;
    let is_apart = text.text[..at].ends_with(char::is_whitespace);
    let sign = match known_sign(last) {
        Some(sign) if is_apart || last != '→' => sign,
        None if is_apart && is_pictograph(last) => Sign::Unknown,
        _ => return None,
    };
    Some(row_sign(sign, text.skip(at)))
}

/// The `*` of an ungrammatical form. A form with further stars, such as a metrical grid, keeps them all.
pub(super) fn leading_star(text: Slice) -> Option<RowSign> {
    let rest = text.strip_prefix("*").or_else(|| text.strip_prefix("\\*"))?;
    let is_before_form = rest.text.contains(char::is_alphabetic) && !rest.text.contains('*');
    is_before_form.then(|| row_sign(Sign::Star, text.ending_at(rest.start)))
}

fn row_sign(sign: Sign, typed: Slice) -> RowSign {
    let symbol = match sign {
        Sign::Hand => "☞",
        Sign::Frown => "☹",
        Sign::Bomb => "💣",
        Sign::Flower => "❀",
        Sign::Star => "*",
        Sign::Unknown => typed.text,
    };
    RowSign { sign, symbol: symbol.into(), span: typed.span() }
}

/// The sign among a row's own that makes it a winner. In a tableau with a ☹, a ☞ shows the wrong winner.
pub(super) fn marker(signs: &[RowSign], tableau_has_frown: bool) -> Option<TextRange> {
    let find = |wanted: Sign| signs.iter().find(|sign| sign.sign == wanted).map(|sign| sign.span);
    if tableau_has_frown {
        find(Sign::Frown)
    } else if find(Sign::Bomb).is_some() {
        None
    } else {
        find(Sign::Hand)
    }
}

/// Points out a sign whose meaning is not known, and a star on a winner.
pub(super) fn doubtful_sign(sign: &RowSign, row: &CandidateRow) -> Option<Problem> {
    let is_winner = row.marker.is_some();
    let symbol = || code_span(&sign.symbol);
    let form = || code_span(&row.form.text);
    let warning = |message| Problem::new(Code::Notation, sign.span, message);
    let problem = match sign.sign {
        Sign::Unknown if is_winner => warning(format!(
            "{} is not a known sign, and is passed over. If it is part of the form, put that in square brackets.",
            symbol()
        )),
        Sign::Unknown => warning(format!(
            "{} is not a known sign, so it does not make {} the winner. `☞` would. \
             If it is part of the form, put that in square brackets.",
            symbol(),
            form()
        ))
        .with_fix("Change to ☞", "☞"),
        Sign::Star if is_winner => warning(format!(
            "{} is taken for the winner, though its `*` says that it is ungrammatical. \
             If your ranking picks it wrongly, mark the attested form with `☹`.",
            form()
        )),
        _ => return None,
    };
    Some(problem.with_fix(format!("Delete {}", sign.symbol), ""))
}
