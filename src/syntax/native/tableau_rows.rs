//! Reads the rows of one tableau, once all its lines are known.
//!
//! What a row means can depend on the others: whether `(a)` is a label, whether a ☞ marks the winner, whether a `W`
//! has a count, and whether `H` is a constraint.

use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;

use super::candidate::{CandidateField, RowContext, lone_signs, read_candidate};
use super::letters::{are_only_letters, marks_for_letters};
use super::margin::{margin_of_row, row_fields, take_candidate};
use super::spelling::{MarkCensus, spelt};
use super::weights::{is_weight_row, read_weights, with_score_columns};
use super::winners::mark_winners;
use crate::syntax::model::builder::BlockBuilder;
use crate::syntax::model::printed::{MarkStyle, PrintedRow, Score, SpeltMark};
use crate::syntax::model::tableaux::{Block, CandidateRow, MarkSource, TableauColumns};
use crate::syntax::text::field::FilledField;
use crate::syntax::text::mark::read_mark;
use crate::syntax::{Code, Problem, Slice, Text, next_bar};

/// The lines of the open tableau. One of these serves for a whole file, so that its lists seldom have to grow.
#[derive(Default)]
pub(super) struct TableauRows<'a> {
    lines: Vec<RowLine<'a>>,
    /// The filled fields of one line after another.
    fields: Vec<FilledField<'a>>,
    /// Whether the first line stands above the header, and so has the weights.
    starts_above_header: bool,
    /// The winner, if the header names it.
    pub output: Option<Text>,
}

struct RowLine<'a> {
    text: Slice<'a>,
    has_separators: bool,
    /// With its label and signs. It is found once the margin is known.
    candidate: Slice<'a>,
    /// Its part of [`TableauRows::fields`], from which the candidate is then taken.
    fields: Range<usize>,
}

impl<'a> TableauRows<'a> {
    pub fn push(&mut self, text: Slice<'a>, fields: &[FilledField<'a>]) {
        let has_separators = next_bar(text.text).is_some() || text.text.trim_start().contains('\t');
        let start = self.fields.len();
        self.fields.extend_from_slice(fields);
        self.lines.push(RowLine { text, has_separators, candidate: text, fields: start..self.fields.len() });
    }

    pub fn push_weights_above_header(&mut self, text: Slice<'a>, fields: &[FilledField<'a>]) {
        self.starts_above_header = true;
        self.push(text, fields);
    }

    /// Forgets the lines, and gives the first.
    pub fn clear(&mut self) -> Option<Slice<'a>> {
        self.fields.clear();
        self.starts_above_header = false;
        self.lines.drain(..).next().map(|line| line.text)
    }

    /// Adds the rows to the open tableau.
    pub fn finish(&mut self, blocks: &mut BlockBuilder) {
        self.take_candidates(&mut blocks.open.columns);
        self.take_weights(&mut blocks.open);
        let columns = Arc::clone(&blocks.open.columns);
        let context = RowContext::new(&blocks.tableau().input.text, self.lines.iter().map(|line| line.candidate));
        let census = MarkCensus::of(self.lines.iter().flat_map(|line| self.marks_of(line, &columns)));
        let mut values = Vec::new();
        for line in &self.lines {
            let row = self.read_row(line, context, &columns, &mut values);
            blocks.add_printed_row(row, &values, census.prefers_segments());
        }

        let tableau = &mut blocks.open.tableaux[0];
        mark_winners(tableau, self.output.take(), &mut blocks.open.problems);
        tableau.style = census.style();
        if !census.is_plain() {
            self.read_as_comparative(blocks, &columns);
        }
        let tableau = blocks.tableau();
        let keeps_all = tableau.shows_own_grammar() || tableau.style == MarkStyle::Letters;
        if keeps_all || !census.is_plain() {
            for (row, line) in tableau.rows.iter_mut().zip(&self.lines) {
                row.printed.get_or_insert_default().marks = self.spelt_marks(line, &columns, keeps_all);
            }
        }
        self.clear();
    }

    fn fields_of(&self, line: &RowLine) -> &[FilledField<'a>] {
        &self.fields[line.fields.clone()]
    }

    /// The fields that a line has under constraints.
    fn marks_of(&self, line: &RowLine, columns: &TableauColumns) -> impl Iterator<Item = &FilledField<'a>> {
        self.fields_of(line).iter().filter(|filled| columns.at(filled.position).is_some())
    }

    fn take_candidates(&mut self, columns: &mut Arc<TableauColumns>) {
        let with_cells = self.lines.iter().filter(|line| line.has_separators);
        let margin = with_cells.map(|line| margin_of_row(self.fields_of(line), columns)).max().unwrap_or(0);
        if margin > columns.margin {
            Arc::make_mut(columns).margin = margin;
        }
        for line in &mut self.lines {
            let fields = &mut self.fields[line.fields.clone()];
            // Tabs in front of a lone form only indent it.
            if !line.has_separators && read_mark(&fields[0].field).is_err() {
                fields[0].position = columns.margin;
            }
            let taken = take_candidate(line.text, fields, columns);
            line.candidate = taken.text;
            line.fields.start += taken.field_count;
        }
    }

    /// Takes the row of weights, if there is one, from among the candidates.
    fn take_weights(&mut self, block: &mut Block) {
        let has_weights = |(index, line): &(usize, &RowLine)| {
            let is_first = *index == 0;
            is_first && self.starts_above_header
                || is_weight_row(line.candidate.text, self.fields_of(line), is_first, &block.columns)
        };
        let found = self.lines.iter().enumerate().filter(has_weights).map(|(index, _)| index).collect_vec();
        for &index in found.iter().rev() {
            let line = self.lines.remove(index);
            if index != found[0] {
                block.problems.push(Problem::syntax(line.text.trim().span(), "This tableau has its weights already."));
                continue;
            }
            let fields = self.fields_of(&line);
            block.columns = Arc::new(with_score_columns(&block.columns, fields));
            let weights = read_weights(line.text, fields, &block.columns, &mut block.problems);
            block.tableaux[0].weights = Some(Arc::new(weights));
        }
    }

    /// A row without its marks and frequency, whose fields are left in `values`.
    fn read_row(
        &self,
        line: &RowLine<'a>,
        context: RowContext,
        columns: &TableauColumns,
        values: &mut Vec<FilledField<'a>>,
    ) -> CandidateRow {
        let CandidateField { label, signs, form } = read_candidate(line.candidate, context);
        let mut printed = PrintedRow { label: label.map(Box::from), signs, ..PrintedRow::default() };
        values.clear();
        for &filled @ FilledField { position, field } in self.fields_of(line) {
            if columns.at(position).is_some() || columns.frequency == Some(position) {
                values.push(filled);
            } else if columns.scores.iter().any(|column| column.position == position) {
                printed.scores.push(Score { position, text: field.to_text() });
            } else if let Some(signs) = lone_signs(field.raw) {
                printed.signs.extend(signs);
            } else {
                values.push(filled);
            }
        }
        let marks = if !line.has_separators {
            MarkSource::Counted
        } else if line.fields.is_empty() && stops_short(line.text, columns) {
            MarkSource::Blank
        } else {
            MarkSource::Typed
        };
        let printed = (printed != PrintedRow::default()).then(|| Box::new(printed));
        CandidateRow { line: line.text.span(), form, marks, printed, ..CandidateRow::default() }
    }

    /// Gives the tableau its marks from its letters, if the losers have nothing else.
    fn read_as_comparative(&self, blocks: &mut BlockBuilder, columns: &TableauColumns) {
        let tableau = &mut blocks.open.tableaux[0];
        let winner = tableau.winner();
        let losers = tableau.rows.indices().zip(&self.lines).filter(|&(row, _)| Some(row) != winner);
        if !are_only_letters(losers.flat_map(|(_, line)| self.marks_of(line, columns))) {
            return;
        }
        let problems = &mut blocks.open.problems;
        if let Some(winner) = winner {
            tableau.style = MarkStyle::Letters;
            blocks.marks = marks_for_letters(tableau, winner, &blocks.marks, columns, problems);
        } else {
            let message = "`W` and `L` compare a loser with the winner, but this tableau has none. Mark it with `☞`.";
            problems.push(Problem::new(Code::Notation, tableau.input.span, message));
        }
    }

    fn spelt_marks(&self, line: &RowLine, columns: &TableauColumns, keeps_all: bool) -> Vec<SpeltMark> {
        let mut marks = Vec::new();
        for FilledField { position, field } in self.fields_of(line) {
            if let Some(column) = columns.at(*position)
                && let Some(text) = spelt(field.raw, keeps_all)
            {
                marks.push(SpeltMark { column, text });
            }
        }
        marks
    }
}

/// Whether a row has no field for the last constraint.
fn stops_short(line: Slice, columns: &TableauColumns) -> bool {
    columns.list.last().is_some_and(|last| row_fields(line, columns).len() <= last.position)
}
