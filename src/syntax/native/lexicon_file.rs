//! Lexicons with one column for each cell: the `.lexicon` format, and wide CSV.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::keywords::{self, Comments};
use crate::foundation::fingerprint;
use crate::syntax::model::lexicon::{Column, Entry, KnownRows, Lexicon, Placed, Role, Word};
use crate::syntax::text::cells::{Cell, GAPS, Separator, header_record, is_rule, next_bar, records};
use crate::syntax::text::mark::frequency;
use crate::syntax::text::slice::is_padding;
use crate::syntax::{Problem, Slice, Text, code};

pub(crate) fn read(text: &str, is_native: bool, earlier: KnownRows) -> (Lexicon, Vec<Placed>) {
    let whole = Slice::new(text, 0);
    let (mut lexicon, mut words) = (Lexicon::default(), Vec::new());
    let (mut comments, mut table, mut known) = (Comments::default(), None::<TableReader>, FxHashMap::default());
    let separator = if is_native { native_separator(whole) } else { Separator::detect(text) };
    let mut lines = records(whole, if is_native { Separator::Native } else { separator });
    while let Some(line) = lines.next() {
        let Some(description) = comments.above(line) else { continue };
        let content = content(line.text);
        if content.is_empty() || is_rule(line) || lexicon.header.is_some_and(|header| line.start < header.end as usize)
        {
            continue;
        }
        if content.eq_ignore_ascii_case("wugs:") {
            lexicon.wugs.get_or_insert(line.trim().span());
            continue;
        }
        if is_native && let Some(declaration) = keywords::read(Slice::new(line.text, 0), description, table.is_some()) {
            match declaration {
                Ok(declaration) => lexicon.declarations.push((line.start as u32, declaration)),
                Err(problem) => lexicon.problems.push(problem.shifted(line.start as u32)),
            }
            continue;
        }
        let is_alone = || separator.cells(line).iter().filter(|cell| !cell.is_empty()).count() == 1;
        let is_a_slip = || {
            line.text.contains(" = ")
                || line.text.contains(">>")
                || table.is_none() && keywords::mistyped_keyword(line).is_some()
        };
        let is_list_header = ["word", "form"].iter().any(|name| name.eq_ignore_ascii_case(content));
        let is_title = || !is_list_header && is_alone() && has_columns(lines.clone(), separator);
        if table.is_none() && is_title() || is_native && lexicon.columns.len() < 2 && is_alone() && is_a_slip() {
            let advice = keywords::mistyped_keyword(line)
                .map_or("A title or comment starts with `# `.".to_owned(), |keyword| {
                    format!("Did you mean `{keyword}`?")
                });
            lexicon.problems.extend(is_native.then(|| {
                Problem::syntax(
                    line.trim().span(),
                    format!("This line is not a declaration, and not part of the table. {advice}"),
                )
            }));
            continue;
        }
        if table.is_none() {
            if is_alone() && !is_list_header {
                lexicon.columns.push(Column { name: Text::new("word", line.span().at_start()), role: Role::Cell });
            } else {
                // A header may have more lines than a row.
                let header = header_record(whole, line, separator);
                lexicon.header = Some(header.span());
                let names = separator.cells(header).into_iter().map(|cell| cell.to_text());
                lexicon.columns = names.map(|name| Column { role: Role::of(&name.text), name }).collect();
                lexicon.columns.truncate(
                    lexicon.columns.iter().rposition(|column| !column.name.text.is_empty()).map_or(0, |last| last + 1),
                );
            }
            let roles: Vec<Role> = lexicon.columns.iter().map(|column| column.role).collect();
            let has_outer_bar = separator == Separator::Native && has_outer_bar(line, lines.clone(), roles.len());
            lexicon.has_outer_bar = has_outer_bar;
            lexicon.layout = fingerprint((&roles, has_outer_bar, format!("{separator:?}")));
            known = earlier.by_text(lexicon.layout);
            table = Some(TableReader { separator, roles, has_outer_bar, is_native });
        }
        if let Some(table) =
            table.as_ref().filter(|_| lexicon.header.is_none_or(|header| header.start as usize != line.start))
        {
            let word = known.get(line.text).map_or_else(|| table.word(line.text), |&word| word.clone());
            words.push(Placed { start: line.start as u32, is_wug: lexicon.wugs.is_some(), word });
        }
    }
    (lexicon, words)
}

/// A line without the separators and quotes that a spreadsheet puts around it. If nothing is left, it is an empty row.
pub fn content(line: &str) -> &str {
    line.trim_matches(|letter: char| is_padding(letter) || "|,;\"".contains(letter))
}

/// The lines that could be rows.
fn plain_lines<'a>(lines: impl Iterator<Item = Slice<'a>>) -> impl Iterator<Item = Slice<'a>> {
    lines.filter(|&line| {
        !line.trim().is_empty()
            && keywords::comment(line).is_none()
            && keywords::read(line, String::new(), false).is_none()
    })
}

/// Whether a table of several columns starts within the next few lines.
fn has_columns<'a>(lines: impl Iterator<Item = Slice<'a>>, separator: Separator) -> bool {
    let filled = plain_lines(lines).map(|line| separator.cells(line).iter().filter(|cell| !cell.is_empty()).count());
    let widths: Vec<usize> = filled.filter(|&count| count > 0).take(5).collect();
    widths
        .iter()
        .take(4)
        .position(|&count| count > 1)
        .is_some_and(|at| widths.get(at + 1).is_none_or(|&count| count > 1))
}

/// Whether the bar that starts a header is Markdown's, or else ends an empty corner above the rows' names.
fn has_outer_bar<'a>(header: Slice, rows: impl Iterator<Item = Slice<'a>>, columns: usize) -> bool {
    let header = header.trim().text;
    let fills_the_corner = |row: Slice| {
        let last = Separator::Native.cells(row).iter().rposition(|cell| !cell.is_empty());
        !row.trim().text.starts_with('|') && last.is_some_and(|last| last + 1 == columns)
    };
    header.starts_with('|') && (header.ends_with('|') || !plain_lines(rows).take(5).any(fills_the_corner))
}

/// Bars and tabs, unless the table was saved from a spreadsheet with commas or semicolons.
pub fn native_separator(text: Slice) -> Separator {
    let lines: Vec<&str> = plain_lines(text.lines()).take(20).map(|line| line.text).collect();
    let is_native = lines.iter().any(|line| next_bar(line).is_some() || line.contains('\t'));
    let is_delimited = 2 * lines.iter().filter(|line| line.contains([',', ';'])).count() > lines.len();
    if is_delimited && !is_native { Separator::detect(&lines.join("\n")) } else { Separator::Native }
}

struct TableReader {
    separator: Separator,
    roles: Vec<Role>,
    has_outer_bar: bool,
    is_native: bool,
}

impl TableReader {
    fn word(&self, source: &str) -> Arc<Word> {
        let line = Slice::new(source, 0);
        let mut word = Word { line: line.span(), source: source.into(), ..Word::default() };
        let mut cells = Vec::new();
        self.separator.filled(line, &mut cells);
        let shift = usize::from(self.has_outer_bar && !line.trim().text.starts_with('|'));
        for (column, cell) in cells.into_iter().map(|(position, cell)| (position + shift, cell)) {
            let mut add = |value: Text| word.entries.push(Entry { column, value });
            match self.roles.get(column) {
                Some(Role::Cell) => self.variants(&cell).for_each(add),
                Some(Role::Frequency) => {
                    add(cell.to_text());
                    word.frequency = frequency(&cell).map_err(|problem| word.problems.push(problem)).ok();
                }
                Some(_) => add(cell.to_text()),
                None => {
                    // The row's other cells may be in the wrong columns too, so none is learnt from.
                    let message = format!(
                        "{} stands past the last column, so this row is left out. It has a separator too many, or the header lacks a name.",
                        code(cell.raw.text)
                    );
                    (word.problems, word.entries) = (vec![Problem::syntax(cell.span(), message)], Vec::new());
                    break;
                }
            }
        }
        word.finish()
    }

    /// Spaced tildes separate variants. In foreign tables semicolons do too.
    fn variants(&self, cell: &Cell) -> impl Iterator<Item = Text> {
        let mut rest = Some(cell.inner());
        let parts = std::iter::from_fn(move || {
            let text = rest.take()?;
            let semicolon = || {
                text.text
                    .find(';')
                    .filter(|_| !self.is_native)
                    .map(|at| (text.until(at).trim(), text.from(at + 1).trim()))
            };
            let (first, others) =
                text.split_spaced('~').or_else(semicolon).map_or((text, None), |(first, others)| (first, Some(others)));
            rest = others;
            Some(first)
        });
        parts.filter(|part| !part.is_empty() && !GAPS.contains(&part.text)).map(|part| cell.part(part))
    }
}
