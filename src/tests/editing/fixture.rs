//! The text of an example, with `$0` for the cursor.
//!
//! A text that starts with a line break is a block: it loses that line break, and the indentation that its lines share.

use itertools::Itertools;

use crate::analysis::Analysis;
use crate::ide;
use crate::syntax::{Format, TextEdit, TextRange, TextSize, apply_edits, offset_at};
use crate::tests::helpers::analyse;

const CURSOR: &str = "$0";

pub struct Fixture {
    pub analysis: Analysis,
    pub cursor: TextSize,
}

impl Fixture {
    pub fn new(format: Format, example: &str) -> Self {
        let text = unindented(example);
        let cursor = text.find(CURSOR).expect("the example has a cursor");
        Self { analysis: analyse(format, &text.replace(CURSOR, "")), cursor: offset_at(cursor) }
    }

    pub fn text_after(&self, edits: &[TextEdit]) -> String {
        apply_edits(&self.analysis.text.to_string(), edits)
    }
}

pub fn unindented(example: &str) -> String {
    let Some(block) = example.strip_prefix('\n') else { return example.to_owned() };
    let written = block.lines().filter(|line| !line.trim().is_empty());
    let indent = written.map(|line| line.len() - line.trim_start_matches(' ').len()).min().unwrap_or(0);
    block.split('\n').map(|line| line.get(indent..).unwrap_or_default()).join("\n")
}

/// The text after the action at an offset whose title starts so.
pub fn apply(analysis: &Analysis, offset: TextSize, title: &str) -> String {
    let actions = ide::actions(analysis, TextRange::empty(offset));
    let Some(action) = actions.iter().find(|action| action.title.starts_with(title)) else {
        panic!("{title} is not among {:?}", actions.iter().map(|action| &action.title).collect_vec());
    };
    apply_edits(&analysis.text.to_string(), &action.edits)
}
