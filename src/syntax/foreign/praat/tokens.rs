//! Cuts a Praat text file into tokens: quoted strings and numbers.
//!
//! Praat skips all else, so `constraint [1]: "Max" 100 ! high` says just what `"Max" 100` does. The methods take what
//! is `wanted` next, in words, for the message if something else is there.

use super::trigraphs::decode;
use crate::syntax::text::mark::read_mark;
use crate::syntax::text::number::{read_frequency, read_number};
use crate::syntax::text::slice::is_padding;
use crate::syntax::{Field, Problem, Slice, Text, TextRange};

pub(super) struct PraatTokens<'a> {
    rest: Slice<'a>,
    last_span: TextRange,
}

impl<'a> PraatTokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: Slice::whole(text), last_span: TextRange::default() }
    }

    /// Where the token that was read last is.
    pub fn last_span(&self) -> TextRange {
        self.last_span
    }

    /// A string as Praat would show it. Its span takes in its quotes.
    pub fn string(&mut self, wanted: &str) -> Result<Text, Problem> {
        let token = self.next_token(wanted)?;
        let inner = token.inside(&['"'], &['"']).ok_or_else(|| self.expected(wanted))?;
        Ok(Text::new(decode(&inner.text.replace("\"\"", "\"")).trim(), token.span()))
    }

    pub fn number(&mut self, wanted: &str) -> Result<f64, Problem> {
        read_number(self.numeric_token(wanted)?.text).ok_or_else(|| self.expected(wanted))
    }

    pub fn count(&mut self, wanted: &str) -> Result<usize, Problem> {
        self.numeric_token(wanted)?.text.parse().map_err(|_| self.expected(wanted))
    }

    pub fn violations(&mut self) -> Result<i32, Problem> {
        let token = self.numeric_token("a number of violations")?;
        Ok(read_mark(&Field::plain(token))?.count)
    }

    pub fn weight(&mut self) -> Result<f64, Problem> {
        read_frequency(&Field::plain(self.numeric_token("a weight")?))
    }

    fn numeric_token(&mut self, wanted: &str) -> Result<Slice<'a>, Problem> {
        let token = self.next_token(wanted)?;
        if token.text.starts_with('"') { Err(self.expected(wanted)) } else { Ok(token) }
    }

    /// The next quoted string, or word that starts like a number.
    fn next_token(&mut self, wanted: &str) -> Result<Slice<'a>, Problem> {
        loop {
            let rest = self.rest.trim_start_matches(is_padding);
            let Some(first) = rest.text.chars().next() else {
                let message = format!("The file ends here, but {wanted} should follow.");
                return Err(Problem::syntax(self.last_span, message));
            };
            let piece = match first {
                '"' => leading_string(rest)?,
                '!' => rest.take_until(|letter| matches!(letter, '\n' | '\r')),
                _ => rest.take_until(char::is_whitespace),
            };
            self.rest = rest.starting_at(piece.end());
            if matches!(first, '"' | '0'..='9' | '+' | '-') {
                self.last_span = piece.span();
                return Ok(piece);
            }
        }
    }

    fn expected(&self, wanted: &str) -> Problem {
        let message =
            format!("Here there should be {wanted}. Check the counts above, which say how many items follow.");
        Problem::syntax(self.last_span, message)
    }
}

/// The string that a text starts with, and its quotes. Inside it, `""` is a quote.
fn leading_string(text: Slice) -> Result<Slice, Problem> {
    let mut quotes = text.text.match_indices('"').skip(1);
    while let Some((at, _)) = quotes.next() {
        if !text.text[at + 1..].starts_with('"') {
            return Ok(text.take(at + 1));
        }
        quotes.next();
    }
    Err(Problem::syntax(text.take(1).span(), "This quote is never closed."))
}
