//! The tableaux of a LaTeX manuscript, or of a piece of one. `docs/printed.md` describes what is read.
//!
//! The text is cut into `tokens`, its own `macros` are replaced, and its `tables` are found. `tabular` and `packages`
//! cut each into cells, whose text `typeset` gives. The rest is the same as for any printed table.

mod commands;
mod cursor;
mod directives;
mod drawings;
mod macros;
mod manuscript;
mod packages;
mod tables;
mod tabular;
mod tipa;
mod tokens;
mod typeset;

use itertools::Itertools;

pub use self::drawings::{BOMB, FROWN};
pub use self::macros::ReadFile;
use self::manuscript::Manuscript;
use super::printed::{PlacedBlocks, native_text};
use crate::syntax::TextSize;
use crate::syntax::model::tableaux::Block;

pub fn read(text: &str, read_file: ReadFile) -> Vec<Block> {
    let Manuscript { tableaux, declarations, problems } = Manuscript::read(text, read_file);
    let mut blocks = PlacedBlocks::default();
    blocks.declarations = declarations;
    blocks.problems = problems;
    for tableau in &tableaux {
        blocks.add(tableau);
    }
    let advice = "One is read from a `tableau` or `OTtableau` environment, or from a `tabular` with constraints above, \
        candidates on the left, and a ☞ or a `*!`.";
    blocks.finish(TextSize::of(text), advice)
}

/// The tableaux of some LaTeX as native text, after a comment for each that cannot be read. `None` if there are none.
pub fn converted(text: &str) -> Option<String> {
    // The rows of a table may have been copied without the lines around them.
    let text = if text.contains("\\begin") {
        text
    } else if text.contains("\\cand") {
        &format!("\\begin{{tableau}}{{}}{text}\n\\end{{tableau}}")
    } else if text.contains("\\\\") {
        &format!("\\begin{{tabular}}{{}}{text}\n\\end{{tabular}}")
    } else {
        return None;
    };
    let Manuscript { tableaux, problems, .. } = Manuscript::read(text, &mut |_| None);
    let comments = problems.iter().map(|problem| format!("# {}\n", problem.message)).join("");
    (!tableaux.is_empty()).then(|| comments + &native_text(&tableaux))
}
