//! Merged cells in a table of words, where one form may span two paradigm cells, or one lemma several rows.
//!
//! A workbook keeps the text of a merged cell in its top left corner, and nothing in the rest.

use std::collections::BTreeMap;
use std::ops::Range;

use super::cells::{SheetEntry, put_in_order, rows};
use super::open_document::MergedArea;
use crate::foundation::limits;
use crate::syntax::native::joined_name;

/// The cells, with each merged one's text in all the places that it covers. The error is a message for the user.
pub(super) fn unmerged<'a>(cells: &'a [SheetEntry], areas: &[MergedArea]) -> Result<Vec<SheetEntry<'a>>, String> {
    let last_row = cells.last().map_or(0, |cell| cell.row);
    let last_column = cells.iter().map(|cell| cell.column).max().unwrap_or(0);
    let mut filled: Vec<_> = cells.iter().map(|cell| SheetEntry::new(cell.row, cell.column, &*cell.text)).collect();
    for area in areas {
        let own_row = row_at(cells, area.rows.start);
        let Some(corner) = cell_at(own_row, area.columns.start) else { continue };
        // A title is often merged across the whole table.
        if own_row.len() == 1 && area.columns.len() > 1 {
            continue;
        }
        let rows = up_to(&area.rows, last_row);
        let columns = up_to(&area.columns, last_column);
        if filled.len() - cells.len() + rows.len() * columns.len() > limits::GRID_CELLS {
            return Err("The merged cells of this sheet cover too much. Unmerge them.".to_owned());
        }
        for row in rows {
            filled.extend(columns.clone().map(|column| SheetEntry::new(row, column, &*corner.text)));
        }
    }
    put_in_order(&mut filled);
    if let Some(header) = upper_header(cells, areas) {
        join_with_row_below(&mut filled, header);
    }
    Ok(filled)
}

fn up_to(range: &Range<usize>, last: usize) -> Range<usize> {
    range.start..range.end.min(last + 1)
}

fn row_at<'c, 'a>(cells: &'c [SheetEntry<'a>], row: usize) -> &'c [SheetEntry<'a>] {
    &cells[cells.partition_point(|cell| cell.row < row)..cells.partition_point(|cell| cell.row <= row)]
}

fn cell_at<'c, 'a>(row: &'c [SheetEntry<'a>], column: usize) -> Option<&'c SheetEntry<'a>> {
    Some(&row[row.binary_search_by_key(&column, |cell| cell.column).ok()?])
}

/// The first row of a header that has two, as when `singular` is merged above `nom` and `acc`. Then only its merged
/// cells have anything below them, whereas a word would fill the other columns too.
fn upper_header(cells: &[SheetEntry], areas: &[MergedArea]) -> Option<usize> {
    let header = rows(cells).find(|row| row.len() > 1)?;
    let row = header[0].row;
    let wide_areas = areas.iter().filter(|area| area.rows == (row..row + 1) && area.columns.len() > 1);
    let groups: BTreeMap<_, _> = wide_areas.map(|area| (area.columns.start, area)).collect();
    let below = row_at(cells, row + 1);
    let mut lone_names = header.iter().filter(|name| !groups.contains_key(&name.column));
    let has_two_rows = !groups.is_empty() && lone_names.all(|name| cell_at(below, name.column).is_none());
    has_two_rows.then_some(row)
}

/// Makes one row of two, in the place of the lower.
fn join_with_row_below(cells: &mut Vec<SheetEntry>, upper: usize) {
    let mut names: BTreeMap<usize, String> = BTreeMap::new();
    for cell in cells.extract_if(.., |cell| cell.row == upper || cell.row == upper + 1) {
        let name = names.entry(cell.column).or_insert_with(|| cell.text.to_string());
        *name = joined_name(name, &cell.text);
    }
    cells.extend(names.into_iter().map(|(column, name)| SheetEntry::new(upper + 1, column, name)));
    put_in_order(cells);
}
