//! Cuts LaTeX source into tokens as TeX does, leaving out what is never typeset as a table.

use std::rc::Rc;

use crate::syntax::{Slice, TextRange};

/// Environments whose text is shown as it is typed, or not at all.
const VERBATIM: [&str; 6] = ["verbatim", "verbatim*", "Verbatim", "lstlisting", "minted", "comment"];

#[derive(Clone, Debug, PartialEq)]
pub struct Token {
    pub kind: TokenKind,
    /// For a token that a macro made, the span of the macro's name where it is used.
    pub span: TextRange,
}

#[derive(Clone, Debug, PartialEq)]
pub enum TokenKind {
    /// Without its backslash.
    Command(Rc<str>),
    /// `\begin{name}`.
    Begin(Rc<str>),
    /// `\end{name}`.
    End(Rc<str>),
    /// Any white space is one `' '`.
    Char(char),
}

pub struct Tokenized<'a> {
    pub tokens: Vec<Token>,
    /// Each without its `%`.
    pub comments: Vec<Slice<'a>>,
}

impl Token {
    pub fn is(&self, letter: char) -> bool {
        self.kind == TokenKind::Char(letter)
    }

    pub fn command(&self) -> Option<&str> {
        match &self.kind {
            TokenKind::Command(name) => Some(name),
            _ => None,
        }
    }
}

/// The characters among some tokens, as of a file's name or a number.
pub fn characters(tokens: &[Token]) -> String {
    let mut text = String::new();
    for token in tokens {
        if let TokenKind::Char(letter) = token.kind {
            text.push(letter);
        }
    }
    text.trim().to_owned()
}

pub fn tokenize(text: &str) -> Tokenized<'_> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut comments = Vec::new();
    let mut rest = Slice::whole(text);
    while let Some(letter) = rest.text.chars().next() {
        let start = rest.start;
        rest = rest.skip(letter.len_utf8());
        let kind = match letter {
            '%' => {
                let comment = rest.take_until(|letter| matches!(letter, '\n' | '\r'));
                comments.push(comment);
                rest = skip_spaces(rest.starting_at(comment.end()));
                continue;
            }
            '\\' => match read_command(&mut rest) {
                Some(kind) => kind,
                None => continue,
            },
            _ if letter.is_whitespace() => {
                rest = skip_spaces(rest);
                TokenKind::Char(' ')
            }
            _ => TokenKind::Char(letter),
        };
        if matches!(&kind, TokenKind::End(name) if &**name == "document") {
            break;
        }
        let ends_in_letter = matches!(&kind, TokenKind::Command(name) if name.starts_with(is_name_letter));
        tokens.push(Token { kind, span: TextRange::new(start, rest.start) });
        if ends_in_letter {
            rest = skip_spaces(rest);
        }
    }
    Tokenized { tokens, comments }
}

/// Reads what follows a backslash. `None` if it starts text that is passed over.
fn read_command(rest: &mut Slice) -> Option<TokenKind> {
    let mut name = rest.take_until(|letter| !is_name_letter(letter));
    if name.is_empty() {
        name = rest.take(rest.text.chars().next()?.len_utf8());
    }
    *rest = rest.starting_at(name.end());
    match name.text {
        "verb" => {
            *rest = rest.strip_prefix("*").unwrap_or(*rest);
            let fence = &rest.text[..rest.text.chars().next()?.len_utf8()];
            *rest = after(rest.skip(fence.len()), fence);
            return None;
        }
        "iffalse" => {
            *rest = after_false_branch(*rest);
            return None;
        }
        "begin" | "end" => {
            if let Some(environment) = environment_name(*rest) {
                *rest = rest.starting_at(environment.end()).skip(1);
                if name.text == "end" {
                    return Some(TokenKind::End(environment.text.into()));
                }
                if VERBATIM.contains(&environment.text) {
                    *rest = after(*rest, &format!("\\end{{{}}}", environment.text));
                    return None;
                }
                return Some(TokenKind::Begin(environment.text.into()));
            }
        }
        _ => {}
    }
    Some(TokenKind::Command(if name.text.trim().is_empty() { " " } else { name.text }.into()))
}

fn environment_name(text: Slice) -> Option<Slice> {
    let inside = skip_spaces(text).strip_prefix("{")?;
    let name = inside.take_until(|letter| !letter.is_ascii_alphanumeric() && !matches!(letter, '*' | '-'));
    inside.starting_at(name.end()).text.starts_with('}').then_some(name)
}

/// What follows the `\else` or `\fi` of an `\iffalse`.
fn after_false_branch(mut rest: Slice) -> Slice {
    while !rest.is_empty() {
        rest = after(rest, "\\");
        let name = rest.take_until(|letter| !is_name_letter(letter));
        if matches!(name.text, "fi" | "else") {
            return rest.starting_at(name.end());
        }
    }
    rest
}

/// What follows the first `end`, which is nothing if there is none.
fn after<'a>(text: Slice<'a>, end: &str) -> Slice<'a> {
    text.skip(text.text.find(end).map_or(text.text.len(), |at| at + end.len()))
}

fn skip_spaces(text: Slice) -> Slice {
    text.trim_start_matches(char::is_whitespace)
}

fn is_name_letter(letter: char) -> bool {
    letter.is_ascii_alphabetic()
}
