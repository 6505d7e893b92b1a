//! Struck-out text. Within a form it is deleted segments. A whole form that is struck out has only lost, and a mark has
//! only been cancelled against another row's.

use itertools::Itertools;

use super::grid::Cell;
use crate::syntax::TextRange;

/// Stands on both sides of struck-out text until its cell is complete. Unicode keeps it for such private use.
pub const FENCE: char = '\u{fdd0}';

pub fn fenced(text: &str) -> String {
    format!("{FENCE}{}{FENCE}", text.replace(FENCE, ""))
}

/// The text of a cell without its deleted segments, and without fences.
pub fn resolved(text: &str) -> String {
    if !text.contains(FENCE) {
        return text.to_owned();
    }
    let is_kept = |&(index, piece): &(usize, &str)| index % 2 == 0 || !piece.contains(char::is_alphabetic);
    let rest = text.split(FENCE).enumerate().filter(is_kept).map(|(_, piece)| piece).join("");
    let is_all_struck = Cell::new(rest.trim(), TextRange::default()).is_margin();
    if is_all_struck { text.replace(FENCE, "") } else { rest }.split_whitespace().join(" ")
}
