//! Aligns the tables of a native file.

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::table::padded;
use crate::analysis::{Analysis, Source};
use crate::syntax::model::tableaux::{Block, Marks};
use crate::syntax::native::tableau_file::{row_cells, strip_prefixes};
use crate::syntax::native::{keywords, lexicon_file};
use crate::syntax::text::cells::{Separator, is_rule, next_bar};
use crate::syntax::{Format, Slice, Span, apply_edits};

/// The lines that formatting changes, in order, each with its new text. Lines that cannot be read are left alone.
pub fn edits(analysis: &Analysis) -> Vec<(Span, String)> {
    if !analysis.source.format.is_native() {
        return Vec::new();
    }
    let (text, mut edits) = (analysis.text.to_string(), Vec::new());
    let line = |span: Span| Slice::new(&text[span.range()], span.start as usize);
    for (start, part) in analysis
        .tableaux()
        .into_iter()
        .flat_map(|tableaux| tableaux.parts())
        .filter(|(_, part)| part.block.header.is_some())
    {
        edits.extend(tableau(line(Span { start, end: start + part.block.len }), &part.block));
    }
    let is_native = lexicon_file::native_separator(Slice::new(&text, 0)) == Separator::Native;
    if let Some((lexicon, header)) =
        analysis.lexicon().filter(|_| is_native).and_then(|lexicon| Some((lexicon, line(lexicon.model.header?))))
    {
        let model = &lexicon.model;
        // An empty corner would be taken for an outer bar, so such a table is given a real one.
        let gains_a_frame =
            !model.has_outer_bar && model.columns.first().is_some_and(|corner| corner.name.text.is_empty());
        let words = lexicon.words().filter(|word| word.row.problems.is_empty()).map(|word| line(word.line()));
        let cells = |line: Slice| {
            let lacks_margin = gains_a_frame || model.has_outer_bar && !line.trim().text.starts_with('|');
            let cells = Separator::Native.cells(line).into_iter().map(|cell| cell.raw.text.to_owned());
            lacks_margin.then(String::new).into_iter().chain(cells).collect()
        };
        let lines = [header].into_iter().chain(words).map(|line| (line, cells(line))).collect();
        let rule = Slice::new(&text, 0).from(header.start).lines().nth(1).filter(|&line| is_rule(line));
        edits.extend(aligned(lines, rule, model.columns.len() + usize::from(gains_a_frame), false));
    }
    edits.retain(|(span, new)| text[span.range()] != *new);
    edits.sort();
    edits
}

/// The whole text, formatted.
pub fn formatted(analysis: &Analysis) -> String {
    apply_edits(&analysis.text.to_string(), &edits(analysis))
}

/// A text with its tables aligned, read without the files that it names.
pub fn formatted_text(format: Format, text: &str) -> String {
    formatted(&Analysis::new(Source::detached(format), text))
}

fn tableau(text: Slice, block: &Block) -> Vec<(Span, String)> {
    let (columns, start) = (&block.columns, text.start as u32);
    let is_readable = |line: Span| !block.problems.iter().any(|problem| line.touches(problem.span.start));
    let Some(header) = text.lines().next().filter(|header| is_readable(Span::new(0, header.text.len()))) else {
        return Vec::new();
    };
    let is_support = block.tableaux.first().is_none_or(|tableau| tableau.is_comparative);
    let rows = block
        .tableaux
        .iter()
        .flat_map(|tableau| &tableau.rows)
        .filter(|row| is_readable(row.line))
        .dedup_by(|a, b| a.line == b.line);
    let rows = rows.map(|row| {
        (Slice::new(&text.text[row.line.range()], (row.line.start + start) as usize), row.marks == Marks::Counted)
    });
    let (mut lines, mut bare) = (Vec::new(), Vec::new());
    for (line, is_bare) in
        [(header, next_bar(header.text).is_none() && !header.text.trim().contains('\t'))].into_iter().chain(rows)
    {
        let all = Separator::Native.cells(line);
        let own = row_cells(line, columns).len();
        let mut cells = vec![String::new(); columns.margin - (all.len() - own)];
        cells.extend(all.iter().map(|cell| cell.raw.text.to_owned()));
        if columns.margin == 0 && !is_support {
            cells[0] = indented(all[0].raw);
        }
        if is_bare {
            let is_one_cell = columns.margin == 0 && all[1..].iter().all(|cell| cell.is_empty());
            bare.extend(is_one_cell.then(|| (line.span(), cells[0].trim_end().to_owned())))
        } else {
            lines.push((line, cells))
        }
    }
    let width = columns.width().max(2) + columns.margin;
    let rule = text.lines().nth(1).filter(|&line| is_rule(line));
    aligned(lines, rule, width, true).into_iter().chain(bare).collect()
}

/// A first cell with its ☞ in the margin, so that the forms line up.
fn indented(cell: Slice) -> String {
    match strip_prefixes(cell).0.filter(|marker| marker.start as usize == cell.start) {
        Some(marker) => {
            format!("{} {}", &cell.text[..marker.range().len()], cell.from(marker.range().len()).trim().text)
        }
        None => format!("  {}", cell.text),
    }
}

/// The first line is the header. If it starts with a bar, every line starts and ends with one.
fn aligned(
    lines: Vec<(Slice, Vec<String>)>,
    rule: Option<Slice>,
    columns: usize,
    keeps_empty_cells: bool,
) -> Vec<(Span, String)> {
    let is_framed = lines.first().is_some_and(|(_, cells)| cells.len() > 1 && cells[0].is_empty());
    let width =
        |column: usize| lines.iter().filter_map(|(_, cells)| Some(cells.get(column)?.width())).max().unwrap_or(0);
    let widths = (0..columns).map(width).collect_vec();
    let row = |cells: &[String]| {
        let filled = cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
        // Without a bar, a row could be taken for a title or a declaration.
        let count = if keeps_empty_cells || is_framed { columns } else { filled.max(2).min(columns) };
        let line =
            (0..count).map(|column| padded(cells.get(column).map_or("", String::as_str), widths[column])).join(" | ");
        let line = if is_framed { line + " |" } else { line };
        if is_framed && widths[0] == 0 { line.trim() } else { line.trim_end() }.to_owned()
    };
    let edits = lines.iter().map(|(line, cells)| {
        let mark = if line.text.starts_with('\u{feff}') { "\u{feff}" } else { "" };
        (line.span(), format!("{mark}{}", row(cells)))
    });
    let dashes = widths.iter().map(|&width| "-".repeat(width)).collect_vec();
    let rule =
        rule.map(|rule| (rule.span(), row(&dashes).replace(' ', "-"))).filter(|(_, new)| is_rule(Slice::new(new, 0)));
    // A first cell of `#` would become a comment.
    edits.filter(|(_, new)| keywords::comment(Slice::new(new, 0)).is_none()).chain(rule).collect()
}
