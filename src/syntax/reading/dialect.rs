//! Chooses the reader for a file of tableaux, and reads again only the blocks that an edit touches.

use std::ops::Range;

use ropey::Rope;

use crate::syntax::foreign::otsoft;
use crate::syntax::model::tableaux::{Block, Columns};
use crate::syntax::native::tableau_file;
use crate::syntax::text::cells::Separator;
use crate::syntax::{Edit, Slice, Span};

/// How the blocks of a file are read.
#[derive(Clone, Debug, PartialEq)]
pub enum Dialect {
    Native,
    Otsoft(otsoft::Layout),
    /// A format that is only ever read whole.
    Whole,
}

impl Dialect {
    pub fn read_native(text: &str) -> (Dialect, Vec<Block>) {
        (Dialect::Native, tableau_file::blocks(text))
    }

    pub fn read_otsoft(text: &str) -> (Dialect, Vec<Block>) {
        let (layout, blocks) = otsoft::read(text);
        (layout.map_or(Dialect::Whole, Dialect::Otsoft), blocks)
    }

    pub fn separator(&self) -> Option<Separator> {
        match self {
            Dialect::Native => Some(Separator::Native),
            Dialect::Otsoft(layout) => Some(layout.separator),
            Dialect::Whole => None,
        }
    }

    /// The span of a row's mark in some column, or the end of its line and how many separators it lacks.
    pub fn cell_span(&self, line: Slice, columns: &Columns, column: usize) -> (Span, usize) {
        let cells = match self {
            Dialect::Native => tableau_file::row_cells(line, columns),
            _ => self.separator().map(|separator| separator.cells(line)).unwrap_or_default(),
        };
        let position = columns.list[column].cell;
        cells.get(position).map_or_else(|| (line.span().at_end(), position + 1 - cells.len()), |cell| (cell.span(), 0))
    }

    /// Reads again only the blocks that an edit touches: the old ones to drop, and the new ones.
    /// `None` if its effects reach further. `starts` has the start of each old block.
    pub fn reread<'a>(
        &self,
        text: &Rope,
        edit: Edit,
        starts: &[u32],
        old: impl Fn(usize) -> &'a Block,
    ) -> Option<(Range<usize>, Vec<Block>)> {
        let containing = |offset: usize| starts.partition_point(|&start| start as usize <= offset).saturating_sub(1);
        // An edit to a block's first line can join it to the block before. The first line of the block after
        // the edit is read too, and shows that reading is back in step.
        let first = containing(edit.start);
        let first = if text.byte_to_line(starts[first] as usize) + 1 >= text.byte_to_line(edit.start) {
            first.saturating_sub(1)
        } else {
            first
        };
        let next = containing(edit.old_end) + 1;
        let resumes_at = starts.get(next).map(|&start| edit.moved(start) as usize);
        let end = resumes_at.map_or(text.len_bytes(), |start| text.line_to_byte(text.byte_to_line(start) + 1));
        let start = starts[first] as usize;
        let region = std::borrow::Cow::from(text.byte_slice(start..end));
        let mut blocks = match self {
            Dialect::Native => tableau_file::blocks(&region),
            Dialect::Otsoft(layout) => layout.reread(text, start, &region)?,
            Dialect::Whole => return None,
        };
        // Every reading starts with a block for what precedes the first tableau, which here must be nothing.
        if first > 0 && blocks.remove(0).len > 0 {
            return None;
        }
        if let Some(resumes_at) = resumes_at
            && blocks.pop().is_none_or(|last| end - last.len as usize != resumes_at || first == 0 && blocks.is_empty())
        {
            return None;
        }
        if let Dialect::Otsoft(layout) = self {
            let kept = (0..first).chain(next..starts.len()).map(old);
            if layout.repeats_inputs
                == blocks
                    .iter()
                    .map(|block| block.continues_an_input)
                    .chain(kept.map(|block| block.continues_an_input))
                    .any(|continues| continues)
            {
                return None;
            }
        }
        Some((first..next, blocks))
    }
}
