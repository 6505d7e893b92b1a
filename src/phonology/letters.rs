//! What a character does in a transcription.

use std::borrow::Cow;

use unicode_normalization::char::is_combining_mark;
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

/// Text with its accents composed, so that both spellings of a character compare equal.
pub fn composed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() || is_nfc_quick(text.chars()) == IsNormalized::Yes { text.into() } else { text.nfc().collect() }
}

pub(super) fn is_tie(letter: char) -> bool {
    matches!(letter, '\u{361}' | '\u{35c}')
}

pub(super) fn is_modifier(letter: char) -> bool {
    letter == ':' || !letter.is_ascii() && ("ːˑʰʱʼˀʷʲᶣˠˤ˞ⁿˡᵐᵑ".contains(letter) || is_combining_mark(letter))
}

pub(super) const SUBSCRIPT_DIGITS: [char; 10] = ['₀', '₁', '₂', '₃', '₄', '₅', '₆', '₇', '₈', '₉'];

pub(super) fn is_subscript(letter: char) -> bool {
    SUBSCRIPT_DIGITS.contains(&letter)
}

pub fn subscript_text(number: usize) -> String {
    number.to_string().bytes().map(|digit| SUBSCRIPT_DIGITS[usize::from(digit - b'0')]).collect()
}
