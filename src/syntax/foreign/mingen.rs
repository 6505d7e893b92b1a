//! MinGenLearner's `.in` files, and its `.ill` lists.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::foundation::fingerprint;
use crate::syntax::model::declaration::{Declaration, Statement};
use crate::syntax::model::lexicon::{Column, Entry, KnownRows, Lexicon, Placed, Role, Word};
use crate::syntax::text::cells::{Cell, Separator};
use crate::syntax::text::mark::frequency;
use crate::syntax::{Problem, Slice, Span, Text};

#[derive(Clone, Copy, PartialEq)]
enum Section {
    Top,
    Categories,
    Inputs,
    Tests,
    Illicit,
}

const HEADINGS: [(&str, Section); 4] = [
    ("morphological categories", Section::Categories),
    ("input forms", Section::Inputs),
    ("test forms", Section::Tests),
    ("illicit sequences", Section::Illicit),
];

/// The section that a line opens.
fn heading(line: Slice) -> Option<Section> {
    let (name, _) = line.trim().text.trim_start_matches('"').split_once(':')?;
    HEADINGS.iter().find(|(heading, _)| heading.eq_ignore_ascii_case(name.trim())).map(|entry| entry.1)
}

/// Where the forms start, if the text is in this format.
pub(crate) fn inputs_start(text: &str) -> Option<usize> {
    Slice::new(text, 0)
        .lines()
        .take(200)
        .find(|&line| heading(line) == Some(Section::Inputs))
        .map(|line| line.span().end as usize)
}

pub(crate) fn read(text: &str, earlier: KnownRows) -> (Lexicon, Vec<Placed>) {
    let (mut lexicon, words) = read_from(text, Section::Top, earlier);
    if inputs_start(text).is_none()
        && let Some(line) = Slice::new(text, 0).lines().find(|line| !line.trim().is_empty())
    {
        lexicon
            .problems
            .push(Problem::syntax(line.span(), "A MinGenLearner file needs the line `Input forms:` above its words."));
    }
    (lexicon, words)
}

/// The bans of an `.ill` file.
pub fn illicit(text: &str) -> Vec<(u32, Declaration)> {
    read_from(text, Section::Illicit, KnownRows::default()).0.declarations
}

fn read_from(text: &str, mut section: Section, earlier: KnownRows) -> (Lexicon, Vec<Placed>) {
    let separator = Separator::detect(&text[inputs_start(text).unwrap_or(0)..]);
    let (mut lexicon, mut words, mut names) = (Lexicon::default(), Vec::new(), Vec::new());
    let (mut filled, mut known) = (Vec::new(), FxHashMap::default());
    let mut lines = Slice::new(text, 0).lines();
    while let Some(line) = lines.next() {
        let start = line.start as u32;
        if section == Section::Inputs
            && let Some(&word) = known.get(line.text)
        {
            words.push(Placed { start, is_wug: false, word: Arc::clone(word) });
            continue;
        }
        if let Some(next) = heading(line) {
            section = next;
            if section == Section::Inputs {
                lexicon.layout = fingerprint((names.len(), format!("{separator:?}")));
                known = earlier.by_text(lexicon.layout);
            }
            lexicon.wugs = lexicon.wugs.or((section == Section::Tests).then(|| line.span()));
            continue;
        }
        // A row's spans are relative to its line, so that an edit above it leaves it as it is.
        let line = if section == Section::Categories { line } else { Slice::new(line.text, 0) };
        separator.filled(line, &mut filled);
        if let [(_, only)] = filled[..] {
            // `end` may also be a test form, but then more follows.
            if only.inner().text.eq_ignore_ascii_case("end")
                && (section != Section::Tests || lines.clone().all(|rest| !rest.text.contains(char::is_alphabetic)))
            {
                break;
            }
            if section != Section::Tests && section != Section::Top {
                filled = only.inner().words().map(Cell::from).enumerate().collect();
            }
        }
        let Some(&(_, first)) = filled.first() else { continue };
        let width = names.len().max(2);
        let mut word = Word { line: line.span(), ..Word::default() };
        match section {
            Section::Top => continue,
            Section::Categories if !words.is_empty() => continue,
            Section::Categories => {
                names.extend(filled.iter().map(|(_, cell)| cell.to_text()));
                lexicon.header = Some(line.span());
                continue;
            }
            Section::Illicit => {
                let statement = Statement::Illegal(vec![first.to_text()]);
                lexicon
                    .declarations
                    .push((start, Declaration { span: line.span(), keyword: Span::default(), statement }));
                continue;
            }
            Section::Tests => word.entries.push(Entry { column: 0, value: first.to_text() }),
            Section::Inputs if filled.iter().take_while(|cell| cell.0 < width).count() < 2 => {
                word.problems.push(Problem::syntax(
                    line.trim().span(),
                    "A row under `Input forms:` needs two forms, with a tab between them.",
                ));
            }
            Section::Inputs => {
                word.source = line.text.into();
                let (forms, rest) = filled.split_at(filled.partition_point(|cell| cell.0 < width));
                word.entries
                    .extend(forms.iter().map(|(column, cell)| Entry { column: *column, value: cell.to_text() }));
                word.frequency = rest.first().and_then(|(_, cell)| frequency(cell).ok());
                let columns = width + usize::from(word.frequency.is_none())..width + 2;
                word.entries
                    .extend(columns.zip(rest).map(|(column, (_, cell))| Entry { column, value: cell.to_text() }));
                let notes = &rest[rest.len().min(1 + usize::from(word.frequency.is_some()))..];
                if let (Some(first), Some(last)) = (notes.first(), notes.last()) {
                    let text = notes.iter().map(|(_, cell)| cell.inner().text).collect::<Vec<_>>().join(" ");
                    word.entries
                        .push(Entry { column: width + 2, value: Text::new(&text, first.1.span().to(last.1.span())) });
                }
            }
        }
        words.push(Placed { start, is_wug: section == Section::Tests, word: word.finish() });
    }
    let unwritten = |name: &str| Text::new(name, Span::default());
    names.extend(["input", "output"].into_iter().skip(names.len()).map(unwritten));
    lexicon.columns = names.into_iter().map(|name| Column { name, role: Role::Cell }).collect();
    lexicon
        .columns
        .extend(["frequency", "gloss", "notes"].map(|name| Column { name: unwritten(name), role: Role::of(name) }));
    (lexicon, words)
}
