//! Notes how a tableau's marks are written, so that figures and new marks can be written alike.

use crate::syntax::model::printed::MarkStyle;
use crate::syntax::text::field::FilledField;
use crate::syntax::text::mark::is_star;
use crate::syntax::text::printed_mark::unescaped_stars;
use crate::syntax::{Letter, Slice};

/// The sorts of mark that a tableau has.
#[derive(Clone, Copy, Default)]
pub(super) struct MarkCensus {
    has_stars: bool,
    has_numbers: bool,
    has_zeros: bool,
    has_segments: bool,
    has_w: bool,
    has_small_w: bool,
    has_others: bool,
}

enum Spelling {
    Stars,
    Number,
    Other,
}

fn spelling(text: &str) -> Spelling {
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    if is_digits(text.strip_prefix('-').unwrap_or(text).trim_end_matches('!')) {
        Spelling::Number
    } else if text.chars().all(|sign| is_star(sign) || matches!(sign, '!' | '\\')) {
        Spelling::Stars
    } else {
        Spelling::Other
    }
}

impl MarkCensus {
    pub fn of<'a>(marks: impl Iterator<Item = &'a FilledField<'a>>) -> Self {
        let mut census = Self::default();
        for FilledField { field, .. } in marks {
            let text = field.raw.text;
            match spelling(text) {
                Spelling::Stars => census.has_stars = true,
                Spelling::Number if text == "0" => census.has_zeros = true,
                Spelling::Number => census.has_numbers = true,
                Spelling::Other => {
                    census.has_others = true;
                    census.has_w |= text.contains('W') || text.ends_with('w') && text.contains(is_star);
                    census.has_small_w |= text == "w";
                    census.has_segments |= text.starts_with(char::is_lowercase)
                        && Letter::read(text).is_none()
                        && !text.contains(char::is_numeric);
                }
            }
        }
        census
    }

    pub fn style(self) -> MarkStyle {
        if self.has_numbers && !self.has_stars {
            MarkStyle::Numbers { has_zeros: self.has_zeros }
        } else {
            MarkStyle::Stars
        }
    }

    /// Whether a lone `e`, `l` or `w` is a segment, in a row whose candidate has it. Letters are of no use without a W.
    pub fn prefers_segments(self) -> bool {
        !self.has_w && (self.has_segments || self.has_others && self.has_stars && !self.has_small_w)
    }

    /// Whether a figure could write every mark from its count.
    pub fn is_plain(self) -> bool {
        !self.has_others
    }
}

/// A mark as a figure is to show it. Stars and numbers have none, unless even their `!` must stay where it is.
pub(super) fn spelt(mark: Slice, keeps_all: bool) -> Option<Box<str>> {
    let is_kept = keeps_all || matches!(spelling(mark.text), Spelling::Other);
    is_kept.then(|| unescaped_stars(&mark.to_text().text).replace(is_star, "*").into())
}
