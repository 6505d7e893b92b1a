//! The pieces of Markdown that hovers and tooltips share.

use itertools::Itertools;

use crate::analysis::lexicon::Lexicon;
use crate::analysis::lexicon::phonotactics::{Phonotactics, Score};
use crate::morphology::Output;
use crate::phonology::{Inventory, Segment};
use crate::render::reports;
use crate::render::table::Table;
use crate::syntax::code;

/// How many rows of a table fit in a hover.
pub const TABLE_ROWS: usize = 16;

/// Text in a fixed-width block, which no backticks inside it can end early.
pub fn block(text: &str) -> String {
    let fence = "`".repeat(text.split(|letter| letter != '`').map(str::len).max().unwrap_or(0).max(2) + 1);
    format!("{fence}text\n{}\n{fence}", text.trim_end())
}

/// The user's prose, with nothing in it that Markdown would act on.
pub fn prose(text: &str) -> String {
    text.chars().flat_map(|letter| letter.is_ascii_punctuation().then_some('\\').into_iter().chain([letter])).collect()
}

pub fn segments_line(segments: &[Segment], inventory: &Inventory) -> String {
    format!("Segments: {}", code(&segments.iter().map(|&segment| inventory.name(segment)).join(" ")))
}

pub fn outputs_block(lexicon: &Lexicon, outputs: &[Output]) -> String {
    if outputs.is_empty() {
        "No rule applies.".to_owned()
    } else {
        block(
            &reports::outputs_table(lexicon, &outputs[..outputs.len().min(TABLE_ROWS)], &mut lexicon.describer())
                .text(),
        )
    }
}

/// What a wug becomes under each indexation.
pub fn fates(learnt: &Phonotactics, score: &Score) -> String {
    let rows = learnt.indexations.iter().zip(&score.outputs).take(TABLE_ROWS).map(|(copies, output)| {
        let labels = match &learnt.ranking.labels(copies)[..] {
            [] => "none".to_owned(),
            [highest, _, _, _, ..] => format!("{highest} and all below"),
            labels => labels.join(" "),
        };
        (None, vec![labels, output.clone().unwrap_or_else(|| format!("{} ✓", score.form))])
    });
    let table = Table::plain("", ["index", "output"], rows);
    format!(
        "{} surfaces faithfully under **{} of {}** indexations.\n\n{}",
        code(&score.form),
        score.faithful(),
        score.outputs.len(),
        block(&table.text())
    )
}
