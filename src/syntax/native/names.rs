//! The names, paths, lists and rankings that follow a keyword.
//!
//! A name may hold nearly anything, as `*Map(b,v)` does. It needs quotes only where it would be misread: `"A, B"`.

use crate::syntax::{Problem, Sides, Slice, Text, escape_bars};

/// Straight, English and German quotes.
const OPENING_QUOTES: [char; 3] = ['"', '“', '„'];
const CLOSING_QUOTES: [char; 3] = ['"', '”', '“'];

/// Any of these may stand at either end of a path, since word processors and keyboards pair them in many ways.
pub const PATH_QUOTES: [char; 9] = ['"', '“', '”', '„', '«', '»', '\'', '‘', '’'];

const DOMINATION_SIGNS: [&str; 3] = [">>", "≫", "»"];

/// A name, whose span takes in its quotes. In quotes, `""` is a quote.
pub(super) fn read_name(text: Slice) -> Text {
    match text.inside(&OPENING_QUOTES, &CLOSING_QUOTES) {
        Some(inner) => Text::new(&inner.to_text().text.replace("\"\"", "\""), text.span()),
        None => text.to_text(),
    }
}

/// A name as a declaration or a `rank` line must spell it.
pub fn quoted(name: &str) -> String {
    let escaped = escape_bars(name);
    let has_equals_sign = name.starts_with("= ") || name.contains(" = ") || name.ends_with(" =");
    if is_read_back_from_ranking(name) && !has_equals_sign {
        escaped
    } else {
        format!("\"{}\"", escaped.replace('"', "\"\""))
    }
}

/// Whether a name without quotes comes out of a ranking as it went in, and leaves the name after it alone.
fn is_read_back_from_ranking(name: &str) -> bool {
    let Ok(groups) = read_ranking(Slice::whole(&format!("{name}, x"))) else { return false };
    matches!(&groups[..], [group] if group.len() == 2 && &*group[0].text == name)
}

/// Splits `name = definition`. An equals sign inside a quoted name is part of the name.
pub(super) fn split_definition(text: Slice) -> Option<Sides> {
    let closing_quote = if text.text.starts_with(OPENING_QUOTES) { text.text.rfind(CLOSING_QUOTES) } else { None };
    let Sides { left, right } = text.skip(closing_quote.unwrap_or(0)).split_spaced('=')?;
    Some(Sides { left: text.ending_at(left.end()), right })
}

/// A path's accents are not composed, because some file systems tell the spellings apart.
pub(super) fn read_path(text: Slice) -> Text {
    let path = text.inside(&PATH_QUOTES, &PATH_QUOTES).unwrap_or(text);
    Text { text: path.text.into(), span: path.span() }
}

/// Words with spaces between them, and perhaps commas too.
pub(super) fn read_list(text: Slice) -> Vec<Text> {
    let words = text.words().map(|word| word.trim_end_matches(|letter| letter == ',').to_text());
    words.filter(|word| !word.text.is_empty()).collect()
}

/// Reads `A >> B, C >> D` as groups of names, from the top down.
pub(super) fn read_ranking(text: Slice) -> Result<Vec<Vec<Text>>, Problem> {
    let mut groups = Vec::new();
    let mut group = Vec::new();
    let mut rest = text;
    loop {
        let sign = next_sign(rest);
        let name = sign.map_or(rest, |sign| rest.ending_at(sign.start)).trim();
        if name.is_empty() {
            let message = "A constraint's name is missing here. A ranking looks like `A >> B, C >> D`.";
            return Err(Problem::syntax(text.span(), message));
        }
        group.push(read_name(name));
        let Some(sign) = sign else {
            groups.push(group);
            return Ok(groups);
        };
        if sign.text != "," {
            groups.push(std::mem::take(&mut group));
        }
        rest = rest.starting_at(sign.end()).trim();
    }
}

/// A ranking with `>>` wherever it has a single `>` or a spaced `> >`.
pub fn with_double_signs(ranking: &str) -> String {
    // These signs mark a winner, or are part of a name.
    if ranking.starts_with('>') || ranking.contains("->") || ranking.contains('<') {
        return ranking.to_owned();
    }
    let names: Vec<_> = ranking.split('>').map(str::trim).filter(|name| !name.is_empty()).collect();
    names.join(" >> ")
}

/// The comma or `>>` that ends the first name. A comma in brackets is part of a name, and so is anything in quotes.
fn next_sign(text: Slice) -> Option<Slice> {
    let is_quoted = text.text.starts_with(OPENING_QUOTES);
    let mut in_quotes = false;
    let mut open_brackets: usize = 0;
    for (at, letter) in text.text.char_indices() {
        match letter {
            '"' | '“' | '”' | '„' if is_quoted => in_quotes = !in_quotes,
            '(' | '[' | '{' if !is_quoted => open_brackets += 1,
            ')' | ']' | '}' => open_brackets = open_brackets.saturating_sub(1),
            _ => {}
        }
        if in_quotes {
            continue;
        }
        let rest = text.skip(at);
        if letter == ',' && open_brackets == 0 {
            return Some(rest.take(1));
        }
        if let Some(sign) = DOMINATION_SIGNS.into_iter().find(|sign| rest.text.starts_with(sign)) {
            return Some(rest.take(sign.len()));
        }
    }
    None
}
