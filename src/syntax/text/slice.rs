//! Pieces of a file that know their place in it.
//!
//! A reader cuts the file into ever smaller [`Slice`]s, so that whatever it finds can be underlined. What it keeps, it
//! keeps as [`Text`].

use itertools::Itertools;

use super::span::{TextRange, TextSize, offset_at};
use crate::phonology::composed;

/// A piece of a file just as it is written, and where it starts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Slice<'a> {
    pub text: &'a str,
    pub start: TextSize,
}

/// What stands on either side of a sign.
#[derive(Clone, Copy, Debug)]
pub struct Sides<'a> {
    pub left: Slice<'a>,
    pub right: Slice<'a>,
}

/// White space, and the invisible characters that come with pasted text: byte-order mark, zero-width space and
/// direction marks.
pub fn is_padding(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}')
}

impl<'a> Slice<'a> {
    pub fn new(text: &'a str, start: TextSize) -> Self {
        Self { text, start }
    }

    /// A text whose offsets count from its own start.
    pub fn whole(text: &'a str) -> Self {
        Self::new(text, TextSize::new(0))
    }

    pub fn end(self) -> TextSize {
        self.start + offset_at(self.text.len())
    }

    pub fn span(self) -> TextRange {
        TextRange::new(self.start, self.end())
    }

    pub fn is_empty(self) -> bool {
        self.text.is_empty()
    }

    /// All but the first bytes.
    pub fn skip(self, bytes: usize) -> Self {
        Self::new(&self.text[bytes..], self.start + offset_at(bytes))
    }

    /// The first bytes.
    pub fn take(self, bytes: usize) -> Self {
        Self::new(&self.text[..bytes], self.start)
    }

    /// The characters before the first that `ends` accepts, or all if it accepts none.
    pub fn take_until(self, ends: impl FnMut(char) -> bool) -> Self {
        self.take(self.text.find(ends).unwrap_or(self.text.len()))
    }

    /// The part from an offset on. The offset counts as `start` does, and must lie in the slice.
    pub fn starting_at(self, offset: TextSize) -> Self {
        self.skip((offset - self.start).into())
    }

    /// The part up to an offset, which must lie in the slice.
    pub fn ending_at(self, offset: TextSize) -> Self {
        self.take((offset - self.start).into())
    }

    /// The part at a span, which must lie in the slice.
    pub fn within(self, span: TextRange) -> Self {
        self.ending_at(span.end()).starting_at(span.start())
    }

    /// Without [padding](is_padding) at either end.
    pub fn trim(self) -> Self {
        self.trim_end_matches(is_padding).trim_start_matches(is_padding)
    }

    pub fn trim_start_matches(self, is_trimmed: impl FnMut(char) -> bool) -> Self {
        self.skip(self.text.len() - self.text.trim_start_matches(is_trimmed).len())
    }

    pub fn trim_end_matches(self, is_trimmed: impl FnMut(char) -> bool) -> Self {
        self.take(self.text.trim_end_matches(is_trimmed).len())
    }

    pub fn strip_prefix(self, prefix: &str) -> Option<Self> {
        self.text.starts_with(prefix).then(|| self.skip(prefix.len()))
    }

    /// What is inside, if the slice starts with one of the `opening` signs and ends with one of the `closing` ones.
    pub fn inside(self, opening: &[char], closing: &[char]) -> Option<Self> {
        let opened = self.text.strip_prefix(opening)?;
        let inside = opened.strip_suffix(closing)?;
        Some(self.skip(self.text.len() - opened.len()).take(inside.len()))
    }

    /// What precedes the first white space.
    pub fn first_word(self) -> Self {
        self.take_until(char::is_whitespace)
    }

    /// What follows the first word, trimmed.
    pub fn after_first_word(self) -> Self {
        self.starting_at(self.first_word().end()).trim()
    }

    pub fn words(self) -> impl Iterator<Item = Self> {
        let rests = std::iter::successors(Some(self.trim()), |rest| Some(rest.after_first_word()));
        rests.map(Self::first_word).take_while(|word| !word.is_empty())
    }

    /// The trimmed sides of the first `sign`.
    pub fn split_once(self, sign: char) -> Option<Sides<'a>> {
        Some(self.sides_of(sign, self.text.find(sign)?))
    }

    /// The trimmed sides of the first `sign` that has white space before it, and white space or nothing after it.
    pub fn split_spaced(self, sign: char) -> Option<Sides<'a>> {
        for (at, _) in self.text.match_indices(sign) {
            let next = self.text[at + sign.len_utf8()..].chars().next();
            if self.text[..at].ends_with(char::is_whitespace) && next.is_none_or(char::is_whitespace) {
                return Some(self.sides_of(sign, at));
            }
        }
        None
    }

    fn sides_of(self, sign: char, at: usize) -> Sides<'a> {
        Sides { left: self.take(at).trim(), right: self.skip(at + sign.len_utf8()).trim() }
    }

    /// The lines, without their ends, which are any of LF, CRLF and CR.
    pub fn lines(self) -> Lines<'a> {
        Lines { rest: self }
    }

    /// The lines that are not empty. A sheet with a stray cell may have a million others, which are passed at once.
    pub fn filled_lines(self) -> impl Iterator<Item = Self> + Clone {
        let mut lines = self.lines();
        std::iter::from_fn(move || {
            let line_ends = lines.rest.text.bytes().take_while(|byte| matches!(byte, b'\n' | b'\r')).count();
            lines.rest = lines.rest.skip(line_ends);
            lines.next()
        })
    }

    /// The name or form that this spells in our own formats, in which `\|` is a bar.
    pub fn to_text(self) -> Text {
        if self.text.contains('\\') {
            Text::new(&self.text.replace("\\|", "|"), self.span())
        } else {
            Text::new(self.text, self.span())
        }
    }
}

/// A name or form as our own formats spell it, so that a bar in it separates nothing.
pub fn escape_bars(text: &str) -> String {
    text.replace('|', "\\|")
}

/// The iterator of [`Slice::lines`].
#[derive(Clone)]
pub struct Lines<'a> {
    rest: Slice<'a>,
}

impl<'a> Iterator for Lines<'a> {
    type Item = Slice<'a>;

    fn next(&mut self) -> Option<Slice<'a>> {
        let rest = self.rest;
        if rest.is_empty() {
            return None;
        }
        let Some(length) = memchr::memchr2(b'\n', b'\r', rest.text.as_bytes()) else {
            self.rest = rest.skip(rest.text.len());
            return Some(rest);
        };
        let line_end = if rest.text[length..].starts_with("\r\n") { 2 } else { 1 };
        self.rest = rest.skip(length + line_end);
        Some(rest.take(length))
    }
}

/// A name or a form as it is meant, without quotes or escapes, and where it is written.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Text {
    pub text: Box<str>,
    pub span: TextRange,
}

impl Text {
    /// Composes accents with their letters, and makes plain spaces of other white space, so that look-alikes are equal.
    pub fn new(text: &str, span: TextRange) -> Self {
        let text = composed(text);
        let has_odd_space = text.contains(|letter: char| letter.is_whitespace() && letter != ' ');
        let text = if has_odd_space { text.split_whitespace().join(" ").into() } else { text.into() };
        Self { text, span }
    }

    /// The same text at another span, such as one that takes in its quotes.
    pub fn with_span(self, span: TextRange) -> Self {
        Self { span, ..self }
    }
}
