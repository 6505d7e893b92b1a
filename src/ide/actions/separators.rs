//! Puts bars between cells that are only set apart by runs of spaces, as they are in a plain-text handout.

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use crate::analysis::{Analysis, Fix};
use crate::render::layout::formatted_text;
use crate::syntax::native::{comment, is_declaration, spaced_cells, strip_prefixes};
use crate::syntax::{Separator, Slice, TextEdit, TextRange, TextSize, span_between};

/// The table is read again to be aligned, so one of more bytes than this is left to search and replace.
const LONGEST_TABLE: TextSize = TextSize::new(200_000);

/// A cell, and the columns of the screen that it covers.
struct PlacedCell<'a> {
    text: &'a str,
    left: usize,
    right: usize,
}

/// For the table at the cursor, if the cursor's line has such cells, and it is clear which column each stands in.
pub fn separate_cells(analysis: &Analysis, cursor: TextSize) -> Option<Fix> {
    let line = analysis.line_at(cursor);
    if !is_spaced_row(Slice::whole(&analysis.slice(line))) {
        return None;
    }
    let span = table_around(analysis, line)?;
    if span.len() > LONGEST_TABLE {
        return None;
    }
    let text = analysis.slice(span);
    let lines = Slice::whole(&text).lines().collect_vec();
    let header = cells(*lines.first()?);
    // In a tableau that has no bars at all, a lone form has no violations. It is not asking to have them counted.
    let fills_lone_forms = analysis.tableaux().is_some() && is_spaced_row(lines[0]);

    let mut new_lines = Vec::new();
    for line in lines {
        if is_spaced_row(line) || fills_lone_forms && is_row_without_separators(line) {
            new_lines.push(in_columns(&cells(line), &header)?.join(" | ").trim_end().to_owned());
        } else {
            new_lines.push(line.text.to_owned());
        }
    }
    let aligned = formatted_text(analysis.source.format, &new_lines.join("\n"));
    Some(Fix { title: "Separate the cells with bars".to_owned(), edits: vec![TextEdit::new(span, aligned)] })
}

fn is_row_without_separators(line: Slice) -> bool {
    let is_row = !line.trim().is_empty() && comment(line).is_none() && !is_declaration(line);
    is_row && Separator::Native.fields(line).len() == 1
}

fn is_spaced_row(line: Slice) -> bool {
    is_row_without_separators(line) && cells(line).len() > 1
}

/// From the header to the last row.
fn table_around(analysis: &Analysis, line: TextRange) -> Option<TextRange> {
    if let Some(tableaux) = analysis.tableaux() {
        let placed = tableaux.tableaux_in(line).next().filter(|placed| !placed.tableau.is_comparative)?;
        return Some(placed.span());
    }
    let lexicon = analysis.lexicon()?;
    let first = lexicon.head.header.or_else(|| Some(lexicon.words().next()?.line()))?;
    Some(span_between(first, lexicon.words().next_back().map_or(first, |word| word.line())))
}

fn cells(line: Slice<'_>) -> Vec<PlacedCell<'_>> {
    let mut pieces = Separator::Native.fields(line).iter().map(|field| field.raw).collect_vec();
    if pieces.len() == 1 {
        pieces = spaced_cells(line);
        // A label or a ☞ belongs to the form after it, and a gloss or a tag to the input before it.
        while let [first, second, ..] = pieces[..]
            && (strip_prefixes(first).rest.is_empty()
                || first.text.starts_with('/') && second.text.starts_with(['\'', '‘', '@']))
        {
            pieces.splice(..2, [line.within(span_between(first.span(), second.span()))]);
        }
    }
    let column = |offset: TextSize| line.ending_at(offset).text.width();
    pieces
        .iter()
        .map(|piece| PlacedCell { text: piece.text, left: column(piece.start), right: column(piece.end()) })
        .collect()
}

/// The text of each column. In a row with gaps, a cell belongs to the title that it is nearest to.
fn in_columns<'a>(row: &[PlacedCell<'a>], header: &[PlacedCell]) -> Option<Vec<&'a str>> {
    if row.len() == header.len() {
        return Some(row.iter().map(|cell| cell.text).collect());
    }
    let mut columns = vec![""; header.len()];
    for cell in row {
        let distance =
            |title: &PlacedCell| title.left.saturating_sub(cell.right) + cell.left.saturating_sub(title.right);
        let column = header.iter().position_min_by_key(distance)?;
        if !columns[column].is_empty() {
            return None;
        }
        columns[column] = cell.text;
    }
    Some(columns)
}
