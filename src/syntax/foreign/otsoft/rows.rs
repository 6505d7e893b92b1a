//! Reads the rows of an OTSoft table into blocks, once the layout is known.

use std::sync::Arc;

use itertools::Itertools;
use rayon::prelude::*;

use super::layout::{CANDIDATE, HIDDEN, INPUT, OtsoftHeader, OtsoftLayout};
use crate::foundation::THREAD_BYTES;
use crate::syntax::model::builder::BlockBuilder;
use crate::syntax::model::tableaux::{Block, CandidateRow, Tableau};
use crate::syntax::text::field::FilledField;
use crate::syntax::{Field, Problem, Separator, Slice, Text, TextRange, TextSize, offset_at};

/// Whether a line that starts with this text starts OT-Help's options.
pub fn ends_tableaux(text: &str) -> bool {
    const END: &str = "[end of tableaux]";
    text.trim_start_matches([' ', '"']).get(..END.len()).is_some_and(|start| start.eq_ignore_ascii_case(END))
}

/// The lines up to OT-Help's options.
fn rows(text: Slice) -> impl Iterator<Item = Slice> {
    text.lines().take_while(|line| !ends_tableaux(line.text))
}

pub(super) fn every_row_has_an_input(body: Slice, separator: Separator) -> bool {
    let mut fields = Vec::new();
    rows(body).all(|line| {
        separator.filled_fields(line, &mut fields);
        fields.first().is_none_or(|first| first.position == INPUT)
    })
}

/// Reads a whole file or a part of one. `header` is there if the text starts with it.
pub(super) fn read_blocks(text: &str, layout: &OtsoftLayout, header: Option<&OtsoftHeader>) -> Vec<Block> {
    let mut body = Slice::whole(text);
    let mut reader = OtsoftRowReader { layout, blocks: BlockBuilder::default(), fields: Vec::new() };
    if let Some(header) = header {
        reader.blocks.open.columns = Arc::clone(&header.columns);
        reader.blocks.open.header = Some(TextSize::new(0));
        body = body.starting_at(header.end);
    }
    for line in rows(body) {
        reader.read_line(line);
    }
    reader.blocks.finish(body.end())
}

/// Cuts a whole file where tableaux start, and reads the pieces side by side.
pub(super) fn read_blocks_in_parallel(text: &str, layout: &OtsoftLayout, header: &OtsoftHeader) -> Vec<Block> {
    let read_piece = |piece: TextRange| {
        let is_first = piece.start() == TextSize::new(0);
        let blocks = read_blocks(&text[piece], layout, is_first.then_some(header));
        // Every reading starts with a block for what precedes its first tableau, which only the first piece has.
        blocks.into_iter().skip(if is_first { 0 } else { 1 })
    };
    pieces(Slice::whole(text), layout, header).into_par_iter().flat_map_iter(read_piece).collect()
}

fn pieces(text: Slice, layout: &OtsoftLayout, header: &OtsoftHeader) -> Vec<TextRange> {
    // Where every row has an input, no row shows by itself that it starts a tableau.
    if layout.repeats_inputs {
        return vec![text.span()];
    }
    let piece_length = offset_at(THREAD_BYTES / 4);
    let mut cuts = vec![text.start];
    let mut last_cut = header.end;
    for line in rows(text.starting_at(header.end)) {
        if line.start > last_cut + piece_length && layout.separator.fields(line)[INPUT].is_filled() {
            cuts.push(line.start);
            last_cut = line.start;
        }
    }
    cuts.push(text.end());
    cuts.into_iter().tuple_windows().map(|(start, end)| TextRange::new(start, end)).collect()
}

struct OtsoftRowReader<'a> {
    layout: &'a OtsoftLayout,
    blocks: BlockBuilder,
    /// The fields of the current line, with spans that count from the start of the open block.
    fields: Vec<FilledField<'a>>,
}

impl<'a> OtsoftRowReader<'a> {
    fn read_line(&mut self, line: Slice<'a>) {
        self.layout.separator.filled_fields(self.blocks.local(line), &mut self.fields);
        let Some(&first) = self.fields.first() else { return };
        if first.position != INPUT {
            self.blocks.open.continues_an_input = true;
        } else if !self.repeats_open_input(first.field) {
            self.start_tableau(line);
        }
        let has_only_input = first.position == INPUT && self.fields.len() == 1;
        if !has_only_input {
            self.add_candidate(self.blocks.local(line));
        }
    }

    fn repeats_open_input(&self, input: Field) -> bool {
        let open = self.blocks.open.tableaux.last();
        self.layout.repeats_inputs && open.is_some_and(|tableau| tableau.input.text == input.to_text().text)
    }

    fn start_tableau(&mut self, line: Slice<'a>) {
        self.blocks.start_block(line.start);
        self.blocks.open.columns = Arc::clone(&self.layout.columns);
        // The fields' spans must now count from the new block.
        let line = self.blocks.local(line);
        self.layout.separator.filled_fields(line, &mut self.fields);
        let input = self.fields[0].field.to_text();
        self.blocks.open_tableau(Tableau { line: line.span(), head: input.span, input, ..Tableau::default() });
    }

    fn add_candidate(&mut self, line: Slice) {
        if self.blocks.open.tableaux.is_empty() {
            let message = "This candidate has no input. Put one in the first column.";
            self.blocks.open.problems.push(Problem::syntax(line.trim().span(), message));
            return;
        }
        // The form is the last that the row has: the full one if there is hidden structure, or else the plain one.
        let last_form_position = if self.layout.has_hidden { HIDDEN } else { CANDIDATE };
        let forms = self.fields.iter().take_while(|filled| filled.position <= last_form_position);
        let form = match forms.last() {
            Some(filled) if filled.position != INPUT => filled.field.to_text(),
            _ => Text::new("", TextRange::empty(line.start)),
        };
        if let Some(ignored) = self.layout.ignored {
            self.fields.retain(|filled| filled.position != ignored);
        }
        let numbers = self.fields.partition_point(|filled| filled.position <= last_form_position);
        self.blocks
            .add_row(CandidateRow { line: line.span(), form, ..CandidateRow::default() }, &self.fields[numbers..]);
    }
}
