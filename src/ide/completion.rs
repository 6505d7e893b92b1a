//! Completion, from the text of the line before the cursor.

use itertools::Itertools;

use super::ipa_names;
use crate::analysis::Analysis;
use crate::syntax::model::declaration::Learner;
use crate::syntax::model::lexicon::Role;
use crate::syntax::native::definition::FAITHFULNESS_WORDS;
use crate::syntax::native::keywords::{KEYWORDS, comment, quoted};
use crate::syntax::{Slice, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CompletionKind {
    Keyword,
    Name,
    Value,
    /// Already chosen for what was typed, so the editor must not filter it.
    Symbol,
    /// Its text is in the snippet syntax of LSP.
    Snippet,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Completion {
    pub kind: CompletionKind,
    pub label: String,
    pub detail: String,
    pub replaces: Span,
    pub text: String,
}

pub fn completions(analysis: &Analysis, offset: u32) -> Vec<Completion> {
    let line = analysis.line_at(offset);
    let before = analysis.slice(Span { start: line.start, end: offset });
    // What has been typed since the last of some signs.
    let since = |signs: &[char]| Span {
        start: offset - before.rsplit(signs).next().unwrap_or("").trim_start().len() as u32,
        end: offset,
    };
    let items = |kind, replaces, items: Vec<(String, String)>| {
        let item =
            |(label, detail): (String, String)| Completion { kind, text: label.clone(), label, detail, replaces };
        items.into_iter().unique_by(|item| item.0.clone()).map(item).collect_vec()
    };
    let words = |words: &[&str]| words.iter().map(|word| (word.to_string(), String::new())).collect_vec();
    let (word, rest) = Slice::new(&before, 0).trim().first_word();
    let keyword = KEYWORDS
        .iter()
        .map(|entry| entry.0)
        .find(|keyword| keyword.eq_ignore_ascii_case(word.text) && before.len() > word.span().end as usize);
    let last_word = analysis.slice(since(&[' ', '\t', '|']));

    if let Some(at) = last_word.find('\\').filter(|_| !matches!(keyword, Some("use" | "features"))) {
        let replaces = Span { start: offset - (last_word.len() - at) as u32, end: offset };
        let item = |(symbol, sampa, names): (&str, &str, &str)| Completion {
            kind: CompletionKind::Symbol,
            label: symbol.to_owned(),
            detail: format!("{sampa} {names}").trim().to_owned(),
            replaces,
            text: symbol.replace('◌', ""),
        };
        return ipa_names::matching(&last_word[at + 1..]).into_iter().map(item).collect();
    }
    if comment(Slice::new(&before, 0)).is_some() || !analysis.source.format.is_native() {
        return Vec::new();
    }
    let constraints = |spell: fn(&str) -> String| {
        analysis
            .constraints()
            .iter()
            .take(2_000)
            .map(|own| (spell(&own.name), own.kind.name().to_owned()))
            .collect_vec()
    };
    let features = || {
        analysis
            .inventory()
            .table()
            .into_iter()
            .flat_map(|table| table.all_names())
            .map(|name| (name.to_owned(), "feature".to_owned()))
            .collect_vec()
    };
    let classes = || analysis.declared().classes.keys().map(|name| (name.clone(), "class".to_owned())).collect_vec();
    let definition = rest.split_spaced('=').map(|(_, definition)| definition.text.to_lowercase());
    match (keyword.filter(|_| !rest.text.starts_with('|')), definition) {
        (Some(_), Some(_)) if before.rfind('[') > before.rfind(']') => {
            items(CompletionKind::Value, since(&['[', ' ', ',', '+', '-', 'α', 'β', 'γ']), features())
        }
        (Some("faithfulness"), Some(text))
            if text.starts_with("ident")
                && text.len() + usize::from(last_word.is_empty()) > 5
                && !text.contains('/') =>
        {
            items(CompletionKind::Value, since(&[' ', '(', ',']), [features(), words(&["place"])].concat())
        }
        (Some("faithfulness"), Some(text)) if text.len() == last_word.len() => {
            items(CompletionKind::Keyword, since(&[' ']), words(&FAITHFULNESS_WORDS))
        }
        (Some(_), Some(_)) => items(CompletionKind::Name, since(&[' ', '(', '{', '|']), classes()),
        (Some("markedness" | "faithfulness"), None) => {
            let undeclared = analysis
                .constraints()
                .iter()
                .filter(|own| own.declaration.is_none())
                .map(|own| (quoted(&own.name), "column".to_owned()));
            items(
                CompletionKind::Name,
                Span {
                    start: line.start + if rest.is_empty() { before.len() } else { rest.start } as u32,
                    end: offset,
                },
                undeclared.collect(),
            )
        }
        (Some("rank"), _) => {
            let name = since(&['>', '≫', '»', ',']);
            items(
                CompletionKind::Name,
                Span {
                    start: name.start.max(line.start + if rest.is_empty() { before.len() } else { rest.start } as u32),
                    ..name
                },
                constraints(quoted),
            )
        }
        (Some("learner"), _) => items(CompletionKind::Value, since(&[' ']), words(&Learner::ALL.map(Learner::name))),
        (Some("threshold"), _) => items(CompletionKind::Value, since(&[' ']), words(&["tolerance"])),
        (Some("features"), _) => items(CompletionKind::Value, since(&[' ']), words(&["none"])),
        (Some("segments"), _) => items(CompletionKind::Value, since(&[' ']), words(&["spaced"])),
        (Some("base"), _) => items(
            CompletionKind::Name,
            since(&[' ']),
            analysis
                .lexicon()
                .into_iter()
                .flat_map(|own| (0..own.cells.len()).map(|cell| (quoted(own.cell_name(cell)), String::new())))
                .collect(),
        ),
        (Some(_), _) => Vec::new(),
        (None, _) => match (analysis.tableaux(), analysis.lexicon()) {
            (Some(tableaux), _) if word.text.starts_with('/') || word.text.eq_ignore_ascii_case("support") => {
                match before.contains(['|', '\t']) {
                    true => {
                        let present =
                            analysis.slice(line).split(['|', '\t']).map(|cell| cell.trim().to_owned()).collect_vec();
                        let all = [constraints(|name| name.replace('|', "\\|")), words(&["frequency"])].concat();
                        items(
                            CompletionKind::Name,
                            since(&['|', '\t']),
                            all.into_iter().filter(|item| !present.contains(&item.0)).collect(),
                        )
                    }
                    false if last_word.starts_with('@') => {
                        let copies =
                            tableaux.ranking.constraints.iter().filter_map(|own| Some(&*own.copy_of.as_ref()?.1));
                        let tags = copies
                            .chain(tableaux.tableaux().flat_map(|located| located.tags()))
                            .filter(|tag| **tag != last_word[1..]);
                        items(
                            CompletionKind::Value,
                            since(&[' ']),
                            tags.map(|tag| (format!("@{tag}"), "tag".to_owned())).collect(),
                        )
                    }
                    false => Vec::new(),
                }
            }
            (_, Some(lexicon)) if before.contains(['|', '\t']) => {
                let column = crate::syntax::text::cells::Separator::Native.cells(Slice::new(&before, 0)).len() - 1;
                if lexicon.model.header.is_some_and(|header| header.touches(offset)) {
                    return items(
                        CompletionKind::Keyword,
                        since(&['|', '\t']),
                        words(&["frequency", "gloss", "notes", "@index"]),
                    );
                }
                let is_tag =
                    lexicon.model.columns.get(column).is_some_and(|own| matches!(own.role, Role::Tag | Role::Index));
                let others = lexicon.words().filter(|word| is_tag && !word.line().touches(offset));
                items(
                    CompletionKind::Value,
                    since(&['|', '\t']),
                    others
                        .filter_map(|word| word.row.value(column))
                        .unique()
                        .map(|value| (value.to_owned(), "tag".to_owned()))
                        .collect(),
                )
            }
            _ if rest.is_empty() && before.len() == word.span().end as usize && !is_in_table(analysis, line) => {
                let keywords =
                    KEYWORDS.iter().map(|(keyword, example)| (keyword.to_string(), format!("{keyword} {example}")));
                let mut found = items(
                    CompletionKind::Keyword,
                    since(&[' ']),
                    keywords
                        .chain(analysis.lexicon().map(|_| ("wugs:".to_owned(), "the rows to predict".to_owned())))
                        .collect(),
                );
                found.extend(analysis.tableaux().map(|_| new_tableau(analysis, since(&[' ']))));
                found
            }
            _ => Vec::new(),
        },
    }
}

/// Whether the line goes on from a row, where a word is a form and a list of keywords would be in the way.
fn is_in_table(analysis: &Analysis, line: Span) -> bool {
    let Some(above) = (line.start > 0).then(|| analysis.line_at(line.start - 1)) else { return false };
    let is_row = |span: Span| span.meets(above) && span.start < line.start;
    analysis.tableaux().is_some_and(|tableaux| tableaux.tableaux_in(above).any(|located| is_row(located.span())))
        || analysis.lexicon().is_some_and(|lexicon| {
            lexicon
                .model
                .header
                .into_iter()
                .chain(lexicon.model.wugs)
                .chain(lexicon.words_in(above).map(|word| word.line()))
                .any(is_row)
        })
}

fn new_tableau(analysis: &Analysis, replaces: Span) -> Completion {
    let literal = |name: &str| name.replace('|', "\\|").replace('\\', "\\\\").replace('$', "\\$").replace('}', "\\}");
    let own = analysis.constraints().iter().filter(|own| own.copy_of.is_none()).take(100).collect_vec();
    let header = if own.is_empty() {
        " | ${4:Markedness} | ${5:Faith}".to_owned()
    } else {
        own.iter().map(|own| format!(" | {}", literal(&own.name))).join("")
    };
    let blank =
        |name: &str| format!(" | {}", crate::render::table::padded("", unicode_width::UnicodeWidthStr::width(name)));
    let cells = match own.iter().all(|own| own.is_defined) {
        _ if own.is_empty() => " |            |".to_owned(),
        true => String::new(),
        false => own.iter().map(|own| blank(&own.name)).join("").trim_end().to_owned(),
    };
    let pad = if cells.is_empty() { ["", ""] } else { [" ", "  "] };
    let text = format!("  /${{1:input}}/{header}\n☞ ${{2:winner}}{}{cells}\n  ${{3:loser}}{}{cells}\n", pad[0], pad[1]);
    Completion {
        kind: CompletionKind::Snippet,
        label: "tableau".to_owned(),
        detail: "a new tableau with this file's constraints".to_owned(),
        replaces,
        text,
    }
}
