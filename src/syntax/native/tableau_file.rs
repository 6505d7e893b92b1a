//! The `.tableau` format.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::keywords::{self, Comments};
use crate::foundation::Matrix;
use crate::syntax::model::builder::Blocks;
use crate::syntax::model::tableaux::{Block, Column, Columns, Marks, Row, Tableau};
use crate::syntax::text::cells::{Cell, Separator, is_rule, next_bar};
use crate::syntax::text::mark::mark;
use crate::syntax::{Letter, Problem, Slice, Span, Text, code};

#[derive(Clone, Copy, PartialEq)]
enum Inside {
    Nothing,
    Tableau,
    Support,
}

pub(crate) fn blocks(text: &str) -> Vec<Block> {
    let (mut blocks, mut comments, mut inside) = (Blocks::new(), Comments::default(), Inside::Nothing);
    let mut headers: FxHashMap<(&str, usize), Arc<Columns>> = FxHashMap::default();
    let mut cells = Vec::new();
    for line in Slice::new(text, 0).lines() {
        let Some(description) = comments.above(line) else { continue };
        let local = blocks.local(line);
        if let Some(declaration) = keywords::read(local, description, inside != Inside::Nothing) {
            match declaration {
                Ok(declaration) => blocks.open.declarations.push(declaration),
                Err(problem) => blocks.open.problems.push(problem),
            }
            inside = Inside::Nothing;
            continue;
        }
        Separator::Native.filled(local, &mut cells);
        let Some(&(margin, first)) = cells.first() else {
            inside = Inside::Nothing;
            continue;
        };
        let is_support = first.raw.text.eq_ignore_ascii_case("support") && inside != Inside::Tableau;
        if is_support || first.raw.text.starts_with('/') && inside != Inside::Support {
            let (head, names) =
                (Slice::new(first.raw.text, first.raw.start - local.start), first.span().end as usize - local.start);
            blocks.start_block(line.start);
            let key = line.text[names..].trim_start_matches(' ');
            let columns = headers
                .entry((key, margin))
                .or_insert_with(|| Arc::new(columns(Slice::new(key, 0), margin, line.text)));
            (blocks.open.columns, blocks.open.header) = (columns.clone(), Some((line.text.len() - key.len()) as u32));
            inside = if is_support { Inside::Support } else { Inside::Tableau };
            if !is_support {
                let (mut tableau, rest) = heading(head, false, &mut blocks.open.problems);
                tableau.line = Span::new(0, line.text.len());
                if !rest.is_empty() {
                    let message = format!(
                        "{} cannot follow the input. A `'gloss'` and `@tags` can, and a `|` comes before each constraint.",
                        code(rest.text)
                    );
                    blocks.open.problems.push(Problem::syntax(rest.span(), message));
                }
                blocks.open.tableaux.push(tableau);
            }
        } else if inside == Inside::Nothing {
            blocks.open.problems.push(stray(local));
        } else if !is_rule(local) {
            let has_cells = next_bar(line.text).is_some() || line.text.trim_start().contains('\t');
            // Tabs in front of a lone form only indent it.
            if !has_cells && inside == Inside::Tableau && mark(&first).is_err() {
                cells[0].0 = blocks.open.columns.margin;
            }
            let first = without_margin(local, &mut cells, blocks.open.columns.margin);
            if inside == Inside::Support {
                comparative_row(&mut blocks.open, local, first, &cells);
            } else {
                let (marker, form) = candidate(first);
                let marks = if has_cells { Marks::Typed } else { Marks::Counted };
                blocks.add_row(Row { line: local.span(), form, marker, marks, ..Row::default() }, &cells);
            }
        }
    }
    blocks.finish(text.len())
}

fn stray(line: Slice) -> Problem {
    let advice = match keywords::mistyped_keyword(line) {
        Some(keyword) => format!("Did you mean `{keyword}`?"),
        None if line.trim().text.starts_with('#') => "A comment needs a space after its `#`.".to_owned(),
        None => {
            "A tableau starts with its `/input/` and ends at a blank line, and a title or comment starts with `# `."
                .to_owned()
        }
    };
    Problem::syntax(line.trim().span(), format!("This line is outside any tableau, and is not a declaration. {advice}"))
}

/// `names` is what follows the first cell of the header `line`.
fn columns(names: Slice, margin: usize, line: &str) -> Columns {
    let cells = Separator::Native.cells(Slice::new(line, 0));
    let offset = (line.len() - names.text.len()) as u32;
    let named = || cells.iter().skip(margin).enumerate().skip(1).filter(|(_, cell)| !cell.is_empty());
    let frequency =
        named().find(|(_, cell)| cell.raw.text.eq_ignore_ascii_case("frequency")).map(|(position, _)| position);
    let column = |(cell, name): (usize, &Cell)| {
        let span = Span { start: name.span().start - offset, end: name.span().end - offset };
        Column { name: Text { span, ..name.to_text() }, full_name: None, cell }
    };
    Columns {
        margin,
        ..Columns::new(named().filter(|(position, _)| Some(*position) != frequency).map(column).collect(), frequency)
    }
}

/// How many of a row's first cells are margin: empty, or holding only a label or ☞.
fn margin_of<'a>(cell_at: impl Fn(usize) -> Option<Cell<'a>>, margin: usize) -> usize {
    (0..margin)
        .take_while(|&position| cell_at(position).is_none_or(|cell| strip_prefixes(cell.raw).1.is_empty()))
        .count()
}

/// Takes the candidate's cell out of the filled cells, with any ☞ in the margin, and numbers the rest from it.
fn without_margin<'a>(line: Slice<'a>, cells: &mut Vec<(usize, Cell<'a>)>, margin: usize) -> Slice<'a> {
    let margin = margin_of(|position| cells.iter().find(|cell| cell.0 == position).map(|cell| cell.1), margin);
    let count = cells.iter().take_while(|cell| cell.0 <= margin).count();
    let span = if count == 0 { line.span().at_start() } else { cells[0].1.span().to(cells[count - 1].1.span()) };
    cells.drain(..count);
    cells.iter_mut().for_each(|cell| cell.0 -= margin);
    line.until(span.end as usize - line.start).from(span.start as usize - line.start)
}

/// A row's cells, from the candidate on.
pub fn row_cells<'a>(line: Slice<'a>, columns: &Columns) -> Vec<Cell<'a>> {
    let mut cells = Separator::Native.cells(line);
    cells.drain(..margin_of(|position| cells.get(position).copied(), columns.margin).min(cells.len()));
    cells
}

/// Splits off the ☞ and the label, in either order.
pub fn strip_prefixes(mut text: Slice) -> (Option<Span>, Slice) {
    let (mut marker, mut has_label) = (None, false);
    loop {
        text = text.trim();
        let (word, _) = text.first_word();
        let label = word
            .text
            .trim_start_matches('(')
            .strip_suffix(['.', ')'])
            .filter(|_| word.text.ends_with('.') || !word.text.starts_with('('));
        let is_label =
            label.is_some_and(|label| matches!(label.as_bytes(), [b'a'..=b'z']) || label.parse::<u16>().is_ok());
        if let Some(rest) = ["☞", "->", ">", "→", "☛", "👉"]
            .iter()
            .find_map(|sign| text.strip_prefix(sign))
            .filter(|_| marker.is_none())
        {
            let rest = rest.from(rest.text.len() - rest.text.trim_start_matches(['\u{fe0e}', '\u{fe0f}']).len());
            marker = Some(Span::new(text.start, rest.start));
            text = rest;
        } else if is_label && !has_label {
            has_label = true;
            text = text.from(word.text.len());
        } else if let Some(rest) = text.strip_prefix("|").filter(|_| marker.is_some() || has_label) {
            text = rest;
        } else {
            return (marker, text);
        }
    }
}

pub fn candidate(cell: Slice) -> (Option<Span>, Text) {
    let (marker, form) = strip_prefixes(cell);
    // A lone `a.` is a syllable, not a label.
    let form = if form.is_empty() {
        marker.map_or(cell, |marker| cell.from(marker.end as usize - cell.start).trim())
    } else {
        form
    };
    let mut depth = 0;
    let closes_early = |letter: char| {
        depth += i32::from(letter == '[') - i32::from(letter == ']');
        depth < 0
    };
    let inner = form
        .text
        .strip_prefix('[')
        .and_then(|text| text.strip_suffix(']'))
        .filter(|inner| !inner.contains(closes_early));
    (
        marker,
        Text { span: form.span(), ..inner.map_or(form, |inner| Slice::new(inner, form.start + 1).trim()).to_text() },
    )
}

/// A form as a row must spell it: in square brackets, if it would otherwise be read as something else.
pub fn candidate_cell(form: &str) -> String {
    let cell = form.replace('|', "\\|");
    if is_read_as(&cell, form) { cell } else { format!("[{cell}]") }
}

/// Whether a row that starts with this cell is a loser with this form.
pub fn is_read_as(cell: &str, form: &str) -> bool {
    let (marker, read) = candidate(Slice::new(cell, 0));
    marker.is_none()
        && *read.text == *form
        && !cell.is_empty()
        && !cell.starts_with('/')
        && !cell.starts_with("--")
        && keywords::comment(Slice::new(cell, 0)).is_none()
}

/// Reads `/input/ 'gloss' @tags`, and returns what follows.
fn heading<'a>(cell: Slice<'a>, goes_on: bool, problems: &mut Vec<Problem>) -> (Tableau, Slice<'a>) {
    let mut tableau = Tableau { head: cell.span(), ..Tableau::default() };
    let slashes = || cell.text.match_indices('/').map(|found| found.0).skip(1);
    let ends_input = |&at: &usize| {
        let after = &cell.text[at + 1..];
        after.is_empty()
            || after.starts_with(char::is_whitespace) && (goes_on || after.trim_start().starts_with(['\'', '‘', '@']))
    };
    let Some(end) = slashes().find(ends_input).or_else(|| slashes().last()) else {
        problems.push(Problem::syntax(cell.span(), "The input needs a closing `/`."));
        tableau.input = cell.from(1).to_text();
        return (tableau, cell.from(cell.text.len()));
    };
    tableau.input = Text { span: cell.until(end + 1).span(), ..cell.until(end).from(1).trim().to_text() };
    let mut rest = cell.from(end + 1).trim();
    loop {
        let (word, after) = rest.first_word();
        let closing = |(at, quote): (usize, &str)| {
            (at > 0 && rest.text[at + quote.len()..].chars().next().is_none_or(char::is_whitespace))
                .then_some((at, quote.len()))
        };
        if let Some(tag) = word.strip_prefix("@").filter(|tag| !tag.is_empty()) {
            tableau.tags.push(Text { span: word.span(), ..tag.to_text() });
            rest = after;
        } else if let Some(opening) =
            rest.text.chars().next().filter(|quote| "'‘".contains(*quote) && tableau.gloss.is_none())
            && let Some((at, length)) = rest.text.match_indices(['\'', '’']).find_map(closing)
        {
            tableau.gloss = Some(rest.until(at).from(opening.len_utf8()).to_text().text);
            rest = rest.from(at + length).trim();
        } else {
            return (tableau, rest);
        }
    }
}

fn comparative_row(block: &mut Block, line: Slice, first: Slice, cells: &[(usize, Cell)]) {
    let (tableau, forms) = if first.text.starts_with('/') {
        heading(first, true, &mut block.problems)
    } else {
        (Tableau::default(), first)
    };
    let Some((winner, loser)) = forms.split_spaced('~') else {
        let message = "A row of a support starts like `/mat/ mat ~ ma`. To start a tableau, leave a blank line first.";
        return block.problems.push(Problem::syntax(line.trim().span(), message));
    };
    let (known, mut sides) = (block.problems.len(), [Vec::new(), Vec::new()]);
    for (position, cell) in cells {
        match (block.columns.by_cell.get(*position).copied().flatten(), Letter::read(cell.raw.text)) {
            (Some(column), Some(Letter::L)) => sides[0].push((column, 1)),
            (Some(column), Some(Letter::W)) => sides[1].push((column, 1)),
            (Some(_), Some(Letter::E)) => {}
            (Some(_), None) => block
                .problems
                .push(Problem::syntax(cell.span(), format!("{} is not `W`, `L` or `e`.", code(cell.raw.text)))),
            (None, _) => block.problems.push(Problem::syntax(
                cell.span(),
                format!("{} stands in a column that names no constraint.", code(cell.raw.text)),
            )),
        }
    }
    let mut matrix = Matrix::default();
    sides.into_iter().for_each(|side| matrix.push_row(side));
    let marks = if block.problems.len() > known { Marks::Unreadable } else { Marks::Typed };
    let row = |form: Slice, marker| Row { line: line.span(), form: candidate(form).1, marker, marks, ..Row::default() };
    let rows = vec![row(winner, Some(winner.span().at_start())), row(loser, None)];
    let input = if forms == first { rows[0].form.clone() } else { tableau.input };
    block.tableaux.push(Tableau {
        line: line.span(),
        head: first.span(),
        input,
        rows,
        marks: Arc::new(matrix),
        is_comparative: true,
        ..tableau
    });
}
