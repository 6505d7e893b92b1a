//! Places in a text, and pieces of it that know their place.

use crate::phonology::composed;

/// A range of bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub const WHOLE: Span = Span { start: 0, end: u32::MAX };

    /// The empty span at an offset.
    pub fn at(offset: u32) -> Self {
        Self { start: offset, end: offset }
    }

    pub fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    pub fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn shifted(self, by: u32) -> Self {
        Self { start: self.start + by, end: self.end + by }
    }

    pub fn moved_to(self, start: u32) -> Self {
        Self { start, end: start + (self.end - self.start) }
    }

    /// Whether the offset is in the span or at its end, where a cursor still counts as on it.
    pub fn touches(self, offset: u32) -> bool {
        self.start <= offset && offset <= self.end
    }

    pub fn meets(self, other: Span) -> bool {
        self.start <= other.end && other.start <= self.end
    }

    pub fn to(self, other: Span) -> Self {
        Self { start: self.start, end: other.end }
    }

    pub fn at_start(self) -> Self {
        Self { start: self.start, end: self.start }
    }

    pub fn at_end(self) -> Self {
        Self { start: self.end, end: self.end }
    }
}

/// The replacement of `start..old_end` of a text by what is now at `start..new_end`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Edit {
    pub start: usize,
    pub old_end: usize,
    pub new_end: usize,
}

impl Edit {
    /// The smallest edit that makes one text of another.
    pub fn between(old: &str, new: &str) -> Edit {
        let shared = |(a, b): (char, char)| (a == b).then(|| a.len_utf8());
        let start = old.chars().zip(new.chars()).map_while(shared).sum();
        let end: usize = old[start..].chars().rev().zip(new[start..].chars().rev()).map_while(shared).sum();
        Edit { start, old_end: old.len() - end, new_end: new.len() - end }
    }

    /// Where an offset at or after the edit's end is now.
    pub fn moved(self, offset: u32) -> u32 {
        offset - self.old_end as u32 + self.new_end as u32
    }

    /// One edit that covers this one and then `next`.
    pub fn then(self, next: Edit) -> Edit {
        let end = self.new_end.max(next.old_end);
        Edit {
            start: self.start.min(next.start),
            old_end: end - self.new_end + self.old_end,
            new_end: end - next.old_end + next.new_end,
        }
    }
}

/// A text with edits made in it. They must be in order.
pub fn apply_edits(text: &str, edits: &[(Span, String)]) -> String {
    let (mut result, mut done) = (String::with_capacity(text.len()), 0);
    for (span, new) in edits {
        result.extend([&text[done..span.start as usize], new]);
        done = span.end as usize;
    }
    result + &text[done..]
}

/// A name or a form as it is meant, and where it is written.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Text {
    pub text: Box<str>,
    pub span: Span,
}

impl Text {
    pub fn new(text: &str, span: Span) -> Self {
        let text = composed(text);
        let is_odd_space = |letter: char| letter.is_whitespace() && letter != ' ';
        let text = if text.contains(is_odd_space) {
            text.split_whitespace().collect::<Vec<_>>().join(" ").into()
        } else {
            text.into()
        };
        Self { text, span }
    }
}

/// A piece of source text that knows where it starts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Slice<'a> {
    pub text: &'a str,
    pub start: usize,
}

pub(crate) fn is_padding(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}')
}

impl<'a> Slice<'a> {
    pub fn new(text: &'a str, start: usize) -> Self {
        Self { text, start }
    }

    pub fn span(self) -> Span {
        Span::new(self.start, self.start + self.text.len())
    }

    pub fn is_empty(self) -> bool {
        self.text.is_empty()
    }

    pub fn from(self, at: usize) -> Self {
        Self::new(&self.text[at..], self.start + at)
    }

    pub fn until(self, at: usize) -> Self {
        Self::new(&self.text[..at], self.start)
    }

    pub fn trim(self) -> Self {
        let kept = self.until(self.text.trim_end_matches(is_padding).len());
        kept.from(kept.text.len() - kept.text.trim_start_matches(is_padding).len())
    }

    pub fn strip_prefix(self, prefix: &str) -> Option<Self> {
        self.text.starts_with(prefix).then(|| self.from(prefix.len()))
    }

    /// The first word, and the trimmed rest.
    pub fn first_word(self) -> (Self, Self) {
        let end = self.text.find(char::is_whitespace).unwrap_or(self.text.len());
        (self.until(end), self.from(end).trim())
    }

    pub fn words(self) -> impl Iterator<Item = Self> {
        let mut rest = self.trim();
        std::iter::from_fn(move || {
            let word;
            (word, rest) = rest.first_word();
            (!word.is_empty()).then_some(word)
        })
    }

    /// The trimmed sides of the first `sign` that stands between spaces.
    pub fn split_spaced(self, sign: char) -> Option<(Self, Self)> {
        let is_spaced = |&at: &usize| {
            self.text[..at].ends_with(char::is_whitespace)
                && self.text[at + sign.len_utf8()..].chars().next().is_none_or(char::is_whitespace)
        };
        let at = self.text.match_indices(sign).map(|found| found.0).find(is_spaced)?;
        Some((self.until(at).trim(), self.from(at + sign.len_utf8()).trim()))
    }

    /// The lines, without their ends, which are any of LF, CRLF and CR.
    pub fn lines(self) -> impl Iterator<Item = Self> + Clone {
        let mut rest = self;
        std::iter::from_fn(move || {
            let end = memchr::memchr2(b'\n', b'\r', rest.text.as_bytes());
            let line = (!rest.is_empty()).then(|| rest.until(end.unwrap_or(rest.text.len())))?;
            rest = rest.from(
                end.map_or(rest.text.len(), |end| end + if rest.text[end..].starts_with("\r\n") { 2 } else { 1 }),
            );
            Some(line)
        })
    }

    /// The text of a name or form, in which `\|` is a bar.
    pub fn to_text(self) -> Text {
        if self.text.contains('\\') {
            Text::new(&self.text.replace("\\|", "|"), self.span())
        } else {
            Text::new(self.text, self.span())
        }
    }
}
