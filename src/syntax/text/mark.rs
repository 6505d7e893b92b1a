//! Violation marks and frequencies, as people type them.

use super::cells::Cell;
use crate::foundation::limits;
use crate::syntax::{Code, Problem, code};

/// Which of a winner and a loser a constraint prefers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Letter {
    W,
    L,
    E,
}

impl Letter {
    pub fn of(winner: i32, loser: i32) -> Self {
        match winner.cmp(&loser) {
            std::cmp::Ordering::Less => Letter::W,
            std::cmp::Ordering::Equal => Letter::E,
            std::cmp::Ordering::Greater => Letter::L,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Letter::W => "W",
            Letter::L => "L",
            Letter::E => "e",
        }
    }

    pub(crate) fn read(text: &str) -> Option<Self> {
        [Letter::W, Letter::L, Letter::E].into_iter().find(|letter| letter.name().eq_ignore_ascii_case(text))
    }
}

/// A number of violations, and the letter after it.
#[inline]
pub fn mark(cell: &Cell) -> Result<(i32, Option<Letter>), Problem> {
    match cell.raw.text.as_bytes() {
        [digit @ b'0'..=b'9'] => Ok((i32::from(digit - b'0'), None)),
        _ => written_mark(cell),
    }
}

fn written_mark(cell: &Cell) -> Result<(i32, Option<Letter>), Problem> {
    let whole = cell.inner().text;
    let letter = whole.get(whole.len().saturating_sub(1)..).and_then(Letter::read);
    let text = whole[..whole.len() - usize::from(letter.is_some())].trim_end().trim_end_matches('\u{fe0f}');
    let is_star = |sign: char| matches!(sign, '*' | '∗' | '＊');
    let count = if matches!(text, "" | "✓" | "✔" | "√") {
        Some(0.0)
    } else if text.contains(is_star) && text.chars().all(|sign| is_star(sign) || sign == '!' || sign.is_whitespace()) {
        Some(text.matches(is_star).count() as f64)
    } else {
        number(text.trim_end_matches('!').trim_end()).filter(|count| count.fract() == 0.0)
    };
    match count {
        Some(count) if count.abs() <= f64::from(limits::VIOLATIONS) => Ok((count as i32, letter)),
        Some(_) => Err(Problem::new(
            Code::Limit,
            cell.span(),
            format!("A cell can hold at most {} violations.", limits::VIOLATIONS),
        )),
        None => Err(Problem::syntax(
            cell.span(),
            format!("{} is not a mark. Type stars, a whole number, or nothing.", code(whole)),
        )),
    }
}

/// A count, a proportion, a fraction or a percentage.
pub fn frequency(cell: &Cell) -> Result<f64, Problem> {
    let text = cell.inner().text;
    let value = match (text.split_once('/'), text.strip_suffix('%')) {
        (Some((above, below)), _) => number(above).zip(number(below)).map(|(above, below)| above / below),
        (_, Some(percent)) => number(percent.trim_end()).map(|percent| percent / 100.0),
        _ => number(text),
    };
    value.filter(|value| (0.0..1e18).contains(value)).ok_or_else(|| {
        let advice = match is_ambiguous(text) {
            true => "could hold a decimal comma or a thousands separator. Write it with a decimal point, or without the comma",
            false => "is not a frequency. Type a number that is 0 or more",
        };
        Problem::syntax(cell.span(), format!("{} {advice}.", code(text)))
    })
}

/// A number with a decimal point or a decimal comma.
pub fn number(text: &str) -> Option<f64> {
    let plain = text.parse::<f64>().ok();
    let value = plain.or_else(|| text.replace(',', ".").replace('−', "-").parse().ok().filter(|_| !is_ambiguous(text)));
    value.filter(|value| value.is_finite())
}

/// `1,234` is a thousand and more to some, and one and a bit to others.
fn is_ambiguous(text: &str) -> bool {
    text.split_once(',').is_some_and(|(before, after)| {
        after.len() == 3
            && (1..=3).contains(&before.len())
            && !before.starts_with('0')
            && text.bytes().all(|byte| byte == b',' || byte.is_ascii_digit())
    })
}
