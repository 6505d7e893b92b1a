//! The keyword lines that both native formats share.

use crate::morphology::Level;
use crate::ot::Kind;
use crate::syntax::model::declaration::{Declaration, Learner, Statement, Threshold, Unparsed};
use crate::syntax::text::cells::next_bar;
use crate::syntax::text::mark::number;
use crate::syntax::{Problem, Slice, Text, nearest};

pub fn read_level(text: &str) -> Result<f64, String> {
    number(text)
        .filter(|level| Level::RANGE.contains(level))
        .ok_or_else(|| "A confidence level is at least 0.5 and less than 1, such as 0.75.".into())
}

pub fn read_impugnment(text: &str) -> Result<Option<f64>, String> {
    if text.eq_ignore_ascii_case("off") { Ok(None) } else { read_level(text).map(Some) }
}

/// Each keyword, with an example of what follows it.
pub const KEYWORDS: &[(&str, &str)] = &[
    ("markedness", "NoCoda = C ."),
    ("faithfulness", "Max = max"),
    ("rank", "NoCoda >> Max"),
    ("learner", "bcd"),
    ("threshold", "tolerance"),
    ("use", "\"constraints.tableau\""),
    ("features", "\"features.tsv\""),
    ("class", "N = [+nas]"),
    ("segments", "tʃ ts ai"),
    ("illegal", "gs# bs#"),
    ("base", "gen"),
    ("confidence", "0.75"),
    ("impugnment", "0.75"),
];

/// The text of a comment line.
pub fn comment(line: Slice<'_>) -> Option<&str> {
    let rest = line.trim().text.strip_prefix('#')?;
    (rest.is_empty() || rest.starts_with(char::is_whitespace)).then(|| rest.trim())
}

/// Gathers the comment that stands directly above a line.
#[derive(Default)]
pub(crate) struct Comments(String);

impl Comments {
    /// `None` if the line is itself a comment.
    pub fn above(&mut self, line: Slice) -> Option<String> {
        let Some(text) = comment(line) else { return Some(std::mem::take(&mut self.0)) };
        self.0.extend([if self.0.is_empty() { "" } else { " " }, text]);
        None
    }
}

/// Reads a line if it is a declaration. Inside a table, a line with cells is a row whatever its first word.
pub(crate) fn read(line: Slice, description: String, in_table: bool) -> Option<Result<Declaration, Problem>> {
    let line = line.trim();
    let (word, rest) = line.first_word();
    let &(keyword, example) = KEYWORDS.iter().find(|(keyword, _)| keyword.eq_ignore_ascii_case(word.text))?;
    let (subject, definition) = name_and_definition(rest);
    let head = &line.text[..subject.span().end as usize - line.start];
    let has_cells = next_bar(head).is_some() || head.contains('\t');
    let starts_a_row = rest.text.starts_with('|') || keyword == "base" && has_cells;
    if starts_a_row || in_table && (has_cells || rest.is_empty()) {
        return None;
    }
    let incomplete =
        || Problem::syntax(line.span(), format!("This line is incomplete. It should look like `{keyword} {example}`."));
    let at_rest = |message: String| Problem::syntax(rest.span(), message);
    let statement = match keyword {
        _ if subject.is_empty() || subject.text.starts_with("= ") || definition.is_some_and(Slice::is_empty) => {
            Err(incomplete())
        }
        "markedness" | "faithfulness" => {
            let kind = if keyword == "markedness" { Kind::Markedness } else { Kind::Faithfulness };
            Ok(Statement::Constraint {
                kind,
                name: unquoted(subject),
                definition: definition.map(Unparsed::new),
                description,
            })
        }
        "rank" => ranking(rest).map(Statement::Rank),
        "learner" => Learner::read(rest.text).map(Statement::Learner).map_err(at_rest),
        "threshold" => Threshold::read(rest.text).map(Statement::Threshold).map_err(at_rest),
        "use" => Ok(Statement::Use(path(rest))),
        "features" => Ok(Statement::Features((!rest.text.eq_ignore_ascii_case("none")).then(|| path(rest)))),
        "class" => definition
            .map(|members| Statement::Class { name: subject.to_text(), members: Unparsed::new(members), description })
            .ok_or_else(incomplete),
        "segments" if rest.text.eq_ignore_ascii_case("spaced") => Ok(Statement::SegmentsSpaced),
        "segments" => Ok(Statement::Segments(list(rest))),
        "illegal" => Ok(Statement::Illegal(list(rest))),
        "base" => Ok(Statement::Base(unquoted(rest))),
        "confidence" => read_level(rest.text).map(Statement::Confidence).map_err(at_rest),
        _ => read_impugnment(rest.text).map(Statement::Impugnment).map_err(at_rest),
    };
    Some(statement.map(|statement| Declaration { span: line.span(), keyword: word.span(), statement }))
}

/// An equals sign inside a quoted name is part of the name.
fn name_and_definition(text: Slice) -> (Slice, Option<Slice>) {
    let name_end = text.text.rfind(CLOSING_QUOTES).filter(|_| text.text.starts_with(OPENING_QUOTES)).unwrap_or(0);
    match text.from(name_end).split_spaced('=') {
        Some((before, definition)) => (text.until(before.span().end as usize - text.start), Some(definition)),
        None => (text, None),
    }
}

/// The keyword that a line of several words probably meant to start with.
pub(crate) fn mistyped_keyword(line: Slice) -> Option<&'static str> {
    let (word, rest) = line.trim().first_word();
    nearest(word.text, KEYWORDS.iter().map(|entry| entry.0)).filter(|_| !rest.is_empty() && word.text.len() > 2)
}

/// Words that spaces or commas separate.
fn list(text: Slice) -> Vec<Text> {
    let without_comma = |word: Slice| word.until(word.text.trim_end_matches(',').len()).to_text();
    text.words().map(without_comma).filter(|word| !word.text.is_empty()).collect()
}

const OPENING_QUOTES: [char; 3] = ['"', '“', '„'];
const CLOSING_QUOTES: [char; 3] = ['"', '”', '“'];

fn inside_quotes(text: Slice) -> Option<Slice> {
    let rest = text.text.strip_prefix(OPENING_QUOTES)?;
    Some(text.from(text.text.len() - rest.len()).until(rest.strip_suffix(CLOSING_QUOTES)?.len()))
}

/// A name, whose span takes in its quotes. In quotes, `""` is a quote.
fn unquoted(text: Slice) -> Text {
    let name = inside_quotes(text)
        .map_or_else(|| text.to_text(), |inner| Text::new(&inner.to_text().text.replace("\"\"", "\""), inner.span()));
    Text { span: text.span(), ..name }
}

/// A path is not composed, because some file systems tell the spellings apart.
fn path(text: Slice) -> Text {
    let inner = inside_quotes(text).unwrap_or(text);
    Text { text: inner.text.into(), span: inner.span() }
}

/// A name as a declaration or a `rank` line must spell it.
pub fn quoted(name: &str) -> String {
    let reads_back = ranking(Slice::new(&format!("{name}, x"), 0))
        .is_ok_and(|groups| matches!(&groups[..], [group] if group.len() == 2 && &*group[0].text == name));
    let name = name.replace('|', "\\|");
    if reads_back && !name.ends_with(" =") && !name.contains(" = ") && !name.starts_with("= ") {
        name
    } else {
        format!("\"{}\"", name.replace('"', "\"\""))
    }
}

fn ranking(text: Slice) -> Result<Vec<Vec<Text>>, Problem> {
    let mut groups = vec![Vec::new()];
    let mut rest = text;
    loop {
        let (mut depth, mut is_quoted) = (0usize, false);
        let starts_quoted = rest.text.starts_with(OPENING_QUOTES);
        let separator = rest.text.char_indices().find_map(|(at, letter)| {
            match letter {
                '"' | '“' | '”' | '„' if starts_quoted => is_quoted = !is_quoted,
                '(' | '[' | '{' => depth += 1,
                ')' | ']' | '}' => depth = depth.saturating_sub(1),
                _ => {}
            }
            let signs = [">>", "≫", "»", ","]
                .into_iter()
                .filter(|&sign| !is_quoted && (sign != "," || depth == 0 || starts_quoted));
            signs.into_iter().find(|sign| rest.text[at..].starts_with(sign)).map(|sign| (at, sign))
        });
        let name = rest.until(separator.map_or(rest.text.len(), |(at, _)| at)).trim();
        if name.is_empty() {
            return Err(Problem::syntax(
                text.span(),
                "A constraint's name is missing here. A ranking looks like `A >> B, C >> D`.",
            ));
        }
        groups.last_mut().expect("there is always a group").push(unquoted(name));
        let Some((at, sign)) = separator else { return Ok(groups) };
        if sign != "," {
            groups.push(Vec::new());
        }
        rest = rest.from(at + sign.len()).trim();
    }
}
