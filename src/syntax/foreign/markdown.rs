//! The tableaux among the tables of a Markdown document.

use super::printed::{self, PlacedBlocks, lines, why_unread};
use crate::syntax::model::tableaux::Block;
use crate::syntax::{Problem, Slice, TextSize, next_bar};

pub fn read(text: &str) -> Vec<Block> {
    let mut blocks = PlacedBlocks::default();
    let all_lines: Vec<Slice> = Slice::whole(text).lines().collect();
    for table in all_lines.split(|line| next_bar(line.text).is_none()) {
        let Some(grid) = lines::markdown_grid(table) else { continue };
        let tableaux = printed::tableaux(&grid);
        if tableaux.is_empty()
            && let Some(reason) = why_unread(&grid)
        {
            blocks.problems.push(Problem::syntax(table[0].span(), reason));
        }
        for tableau in &tableaux {
            blocks.add(tableau);
        }
    }
    let advice = "One is read from a table with constraints above, candidates on the left, and a ☞ or a `*!`.";
    blocks.finish(TextSize::of(text), advice)
}
