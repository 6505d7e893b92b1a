//! Cuts tables that have a line for each row into cells: Markdown's, and the tab-separated text of Word's.

use itertools::Itertools;

use super::grid::{Cell, Grid};
use super::html::plain_text;
use super::struck;
use crate::syntax::{Separator, Slice, is_rule, next_bar};

/// The runs of lines that are not blank.
pub fn paragraphs(text: &str) -> Vec<Vec<Slice<'_>>> {
    let lines = Slice::whole(text).lines().collect_vec();
    let runs = lines.split(|line| line.trim().is_empty() && !line.text.contains('\t'));
    runs.filter(|run| !run.is_empty()).map(<[Slice]>::to_vec).collect()
}

/// `None` unless the lines are one Markdown table.
pub fn markdown_grid(lines: &[Slice]) -> Option<Grid> {
    let is_table = lines.iter().all(has_bar) && lines.get(1).is_some_and(|&line| is_rule(line));
    let rows = lines.iter().filter(|&&line| !is_rule(line)).map(|&line| markdown_row(line));
    is_table.then(|| Grid { rows: rows.collect(), ..Grid::default() })
}

/// `None` unless all the lines have tabs, and none has a bar.
pub fn tab_grid(lines: &[Slice]) -> Option<Grid> {
    let is_table = lines.iter().all(|line| line.text.contains('\t') && !has_bar(line));
    let rows = lines.iter().map(|&line| with_hand(cells(line, str::to_owned)));
    is_table.then(|| Grid { rows: rows.collect(), hides_merges: true, ..Grid::default() })
}

/// Without its font, the hand of Wingdings is an `F`, alone in its cell before a form.
fn with_hand(mut row: Vec<Cell>) -> Vec<Cell> {
    let first = row.iter().position(|cell| !cell.is_margin()).unwrap_or(row.len());
    if let [hand, form, ..] = &mut row[first..]
        && hand.text == "F"
        && form.is_filled()
        && !form.is_mark()
    {
        hand.text = "☞".to_owned();
    }
    row
}

fn has_bar(line: &Slice) -> bool {
    next_bar(line.text).is_some()
}

fn cells(line: Slice, meaning: fn(&str) -> String) -> Vec<Cell> {
    let fields = Separator::Native.fields(line).into_iter();
    fields.map(|field| Cell::new(meaning(&field.to_text().text), field.span())).collect()
}

/// Each row may have its outer bar or not.
fn markdown_row(line: Slice) -> Vec<Cell> {
    let line = line.trim();
    cells(line.strip_prefix("|").unwrap_or(line), without_markup)
}

fn without_emphasis(mut text: &str) -> &str {
    // Either kind may be inside the other.
    for fence in ["__", "_", "**", "*", "__", "_", "`"] {
        if let Some(inside) = text.strip_prefix(fence).and_then(|rest| rest.strip_suffix(fence))
            && is_emphasised(inside, fence)
        {
            text = inside;
        }
    }
    text
}

fn is_emphasised(inside: &str, fence: &str) -> bool {
    let has_more_than = |signs: &str| inside.contains(|sign| !signs.contains(sign));
    match fence {
        "`" => true,
        _ if inside.ends_with(['\\', ' ']) => false,
        "_" | "__" => has_more_than("_# "),
        // Stars with only a mark's punctuation between them are marks.
        _ => has_more_than("*!(),;. "),
    }
}

/// One who escapes the stars that are marks means pairs of bare ones as emphasis, as in `\***!**`.
fn without_bare_stars(cell: &str) -> String {
    let pieces = cell.split("\\*").collect_vec();
    let runs =
        pieces.iter().flat_map(|piece| piece.split(|sign| sign != '*')).filter(|run| !run.is_empty()).collect_vec();
    if pieces.len() == 1 || !runs.chunks(2).all(|pair| pair.first() == pair.get(1)) {
        return cell.to_owned();
    }
    pieces.iter().map(|piece| piece.replace('*', "")).join("\\*")
}

fn without_struck(cell: &str) -> String {
    let is_paired = cell.matches("~~").count().is_multiple_of(2);
    if is_paired { struck::resolved(&cell.replace("~~", &struck::FENCE.to_string())) } else { cell.to_owned() }
}

fn without_markup(cell: &str) -> String {
    let cell = without_bare_stars(&without_struck(cell));
    let text = without_emphasis(&cell).split(' ').map(without_emphasis).join(" ");
    let text = text.replace("\\*", "*").replace("\\[", "[").replace("\\]", "]").replace("\\_", "_");
    // Without a closing tag, `<t>` is an unparsed segment.
    let has_html = text.contains("</") || text.contains("<br") || text.contains('&') && text.contains(';');
    if has_html { plain_text(&text) } else { text }
}
