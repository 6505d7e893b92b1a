//! Chooses the reader for a file of tableaux, and reads again only the blocks that an edit touches.

use std::borrow::Cow;
use std::ops::Range;

use ropey::Rope;

use crate::syntax::foreign::otsoft::{self, OtsoftLayout};
use crate::syntax::model::tableaux::{Block, TableauColumns};
use crate::syntax::native::{row_fields, tableau_file};
use crate::syntax::{ColumnId, Edit, Separator, Slice, TextRange, TextSize, offset_at};

/// How the blocks of a file are read.
#[derive(Clone, Debug, PartialEq)]
pub enum Dialect {
    Native,
    Otsoft(OtsoftLayout),
    /// A format that is only ever read whole.
    Whole,
}

/// A whole file of tableaux, and what is needed to read a part of it again.
pub struct TableauxReading {
    pub dialect: Dialect,
    pub blocks: Vec<Block>,
}

/// The `blocks` that take the place of the `old` ones after an edit.
pub struct BlockReplacement {
    pub old: Range<usize>,
    pub blocks: Vec<Block>,
}

/// Where a row's mark in some column is typed, or would be.
pub struct MarkPlace {
    /// The field, or the end of the line if the row stops short of it.
    pub span: TextRange,
    /// How many separators the row needs to reach the field.
    pub missing_separators: usize,
}

pub fn read_native_tableaux(text: &str) -> TableauxReading {
    TableauxReading { dialect: Dialect::Native, blocks: tableau_file::read(text) }
}

pub fn read_otsoft_tableaux(text: &str) -> TableauxReading {
    let otsoft::OtsoftReading { layout, blocks } = otsoft::read(text);
    TableauxReading { dialect: layout.map_or(Dialect::Whole, Dialect::Otsoft), blocks }
}

impl Dialect {
    pub fn separator(&self) -> Option<Separator> {
        match self {
            Dialect::Native => Some(Separator::Native),
            Dialect::Otsoft(layout) => Some(layout.separator),
            Dialect::Whole => None,
        }
    }

    pub fn mark_place(&self, line: Slice, columns: &TableauColumns, column: ColumnId) -> MarkPlace {
        let fields = match self {
            Dialect::Native => row_fields(line, columns),
            Dialect::Otsoft(layout) => layout.separator.fields(line),
            Dialect::Whole => Vec::new(),
        };
        let position = columns.list[column].position;
        match fields.get(position) {
            Some(field) => MarkPlace { span: field.span(), missing_separators: 0 },
            None => MarkPlace { span: TextRange::empty(line.end()), missing_separators: position + 1 - fields.len() },
        }
    }

    /// Reads again only the blocks that an edit touches, or gives `None` if its effects reach further.
    ///
    /// `text` is the file after the edit. `starts` and `old_block` give the blocks as they were before it.
    pub fn reread<'a>(
        &self,
        text: &Rope,
        edit: Edit,
        starts: &[TextSize],
        old_block: impl Fn(usize) -> &'a Block,
    ) -> Option<BlockReplacement> {
        let region = EditedRegion::around(edit, text, starts);
        let region_text = Cow::from(text.byte_slice(Range::<usize>::from(region.span)));
        let blocks = match self {
            Dialect::Native => tableau_file::read(&region_text),
            Dialect::Otsoft(layout) => otsoft::reread(layout, text, Slice::new(&region_text, region.span.start()))?,
            Dialect::Whole => return None,
        };
        let blocks = region.without_edges(blocks)?;
        let old = region.old_blocks;
        if let Dialect::Otsoft(layout) = self {
            // Whether every row names its input is a fact about the whole file, which the edit may have changed.
            let mut kept = (0..old.start).chain(old.end..starts.len()).map(old_block);
            let continues_an_input =
                blocks.iter().any(|block| block.continues_an_input) || kept.any(|block| block.continues_an_input);
            if layout.repeats_inputs == continues_an_input {
                return None;
            }
        }
        Some(BlockReplacement { old, blocks })
    }
}

/// The part of a file that is read again after an edit.
struct EditedRegion {
    old_blocks: Range<usize>,
    /// Those blocks in the new text, and the first line of the next, which shows that reading is back in step.
    span: TextRange,
    /// Where the next block now starts, if there is one.
    next_block: Option<TextSize>,
}

impl EditedRegion {
    fn around(edit: Edit, text: &Rope, starts: &[TextSize]) -> Self {
        let block_at = |offset: TextSize| starts.partition_point(|&start| start <= offset).saturating_sub(1);
        let line_at = |offset: TextSize| text.byte_to_line(offset.into());

        let mut first = block_at(edit.start);
        // An edit at the top of a block can join it to the block before.
        if line_at(edit.start) <= line_at(starts[first]) + 1 {
            first = first.saturating_sub(1);
        }
        let next = block_at(edit.old_end) + 1;
        let next_block = starts.get(next).map(|&start| edit.moved(start));
        let end = next_block.map_or(text.len_bytes(), |start| text.line_to_byte(line_at(start) + 1));
        Self { old_blocks: first..next, span: TextRange::new(starts[first], offset_at(end)), next_block }
    }

    /// Drops what was read at the region's two edges. `None` if they are no longer the edges of blocks.
    fn without_edges(&self, mut blocks: Vec<Block>) -> Option<Vec<Block>> {
        let starts_file = self.old_blocks.start == 0;
        // Every reading starts with a block for what precedes the first tableau, which here must be nothing.
        if !starts_file && blocks.remove(0).len > TextSize::new(0) {
            return None;
        }
        if let Some(next_block) = self.next_block {
            let last = blocks.pop()?;
            if self.span.end() - last.len != next_block || starts_file && blocks.is_empty() {
                return None;
            }
        }
        Some(blocks)
    }
}
