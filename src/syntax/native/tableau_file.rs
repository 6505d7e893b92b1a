//! Reads the `.tableau` format, line by line.
//!
//! ```text
//! markedness NoCoda = C .
//!
//! /mat/ | Max | NoCoda
//! ☞ ma  | *   |
//! mat   |     | *
//! ```
//!
//! A header starts with an `/input/`, or with `support` for a comparative table. Its rows go on until a blank line, a
//! declaration or, in a tableau, the next input. A tableau's rows are gathered, and `tableau_rows` reads them together.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::comments::CommentsAbove;
use super::heading::{Heading, Sequel, from_input_on, is_lead_in, is_title, read_heading};
use super::keywords::read_declaration;
use super::margin::take_candidate;
use super::slips::{is_failed_declaration, outside_tableau};
use super::stray_latex::LatexRun;
use super::support::add_comparison;
use super::tableau_rows::TableauRows;
use super::weights::is_weight_line;
use crate::foundation::IndexVec;
use crate::syntax::model::builder::BlockBuilder;
use crate::syntax::model::tableaux::{Block, ConstraintColumn, Tableau, TableauColumns};
use crate::syntax::text::field::FilledField;
use crate::syntax::text::printed_mark::{unescaped_stars, without_bold};
use crate::syntax::{Problem, Separator, Slice, Text, TextSize, code_span, is_rule};

pub fn read(text: &str) -> Vec<Block> {
    let text = Slice::whole(text);
    let mut reader = TableauFileReader::default();
    for line in text.lines() {
        reader.read_line(line);
    }
    reader.leave();
    reader.blocks.finish(text.end())
}

#[derive(Default)]
struct TableauFileReader<'a> {
    blocks: BlockBuilder,
    comments: CommentsAbove,
    inside: Inside,
    /// The headers read so far. Most tableaux repeat one, and so share its columns.
    headers: FxHashMap<HeaderKey<'a>, Arc<TableauColumns>>,
    /// The fields of the current line, with spans that count from the start of the open block.
    fields: Vec<FilledField<'a>>,
    rows: TableauRows<'a>,
    latex: Option<LatexRun>,
}

/// What the next row would belong to.
#[derive(Clone, Copy, Default, PartialEq)]
enum Inside {
    #[default]
    Nothing,
    /// A row of weights has started a block, and waits for its header.
    Weights,
    Tableau,
    Support,
}

/// What the columns of a header depend on.
#[derive(PartialEq, Eq, Hash)]
struct HeaderKey<'a> {
    margin: usize,
    /// The line after its input.
    names: &'a str,
}

impl<'a> TableauFileReader<'a> {
    fn read_line(&mut self, line: Slice<'a>) {
        let Some(description) = self.comments.next_line(line) else { return };
        let local = self.blocks.local(line);
        if let Some(latex) = &mut self.latex {
            if latex.take(local) {
                return;
            }
            self.leave();
        }
        let in_table = matches!(self.inside, Inside::Tableau | Inside::Support);
        if let Some(declaration) = read_declaration(local, description, in_table) {
            self.leave();
            match declaration {
                Ok(declaration) => self.blocks.open.declarations.push(declaration),
                Err(problem) => self.blocks.open.problems.push(problem),
            }
            return;
        }

        Separator::Native.filled_fields(local, &mut self.fields);
        let Some(&first) = self.fields.first() else { return self.leave() };
        if first.field.raw.text.eq_ignore_ascii_case("support") && self.inside != Inside::Tableau {
            self.start_block(line);
            self.read_header(line, 0);
            self.inside = Inside::Support;
        } else if let Some(latex) = LatexRun::starting_at(local, first.field.raw.text, in_table) {
            self.leave();
            self.latex = Some(latex);
        } else if let Some(head) = self.field_with_input() {
            self.start_tableau(line, head);
        } else if self.inside != Inside::Nothing && is_rule(local) {
            // Markdown's line under the header says nothing.
        } else if in_table && self.fields.len() == 1 && is_failed_declaration(local) {
            self.blocks.open.problems.push(outside_tableau(local));
        } else if self.inside == Inside::Tableau {
            self.rows.push(local, &self.fields);
        } else if self.inside == Inside::Support {
            let head = take_candidate(local, &mut self.fields, &self.blocks.open.columns);
            add_comparison(&mut self.blocks.open, local, head.text, &self.fields[head.field_count..]);
        } else if is_weight_line(&self.fields) {
            self.start_block(line);
            self.rows.push_weights_above_header(self.blocks.local(line), &self.fields);
            self.inside = Inside::Weights;
        } else {
            self.leave();
            if self.fields.len() > 1 || !is_title(first.field.raw) {
                self.blocks.open.problems.push(outside_tableau(local));
            }
        }
    }

    /// Which of the line's filled fields has an input, if the line starts a tableau.
    fn field_with_input(&self) -> Option<usize> {
        let index = match self.inside {
            Inside::Support => return None,
            Inside::Tableau => 0,
            Inside::Nothing | Inside::Weights => self.fields.iter().position(|filled| !is_lead_in(filled.field.raw))?,
        };
        from_input_on(self.fields[index].field.raw, self.inside == Inside::Tableau).map(|_| index)
    }

    /// Ends whatever the lines so far belong to.
    fn leave(&mut self) {
        self.blocks.open.problems.extend(self.latex.take().map(LatexRun::problem));
        match std::mem::take(&mut self.inside) {
            Inside::Tableau => self.rows.finish(&mut self.blocks),
            Inside::Weights => self.blocks.open.problems.extend(self.rows.clear().map(outside_tableau)),
            Inside::Nothing | Inside::Support => {}
        }
    }

    /// Starts a block at the current line, from which the spans of its fields must then count.
    fn start_block(&mut self, line: Slice<'a>) {
        self.leave();
        self.blocks.start_block(line.start);
        Separator::Native.filled_fields(self.blocks.local(line), &mut self.fields);
    }

    /// Gives the open block the columns that the line names after its filled field `head`.
    fn read_header(&mut self, line: Slice<'a>, head: usize) {
        let header = self.blocks.local(line);
        let FilledField { position: margin, field } = self.fields[head];
        let names = header.starting_at(field.raw.end()).trim_start_matches(|letter| letter == ' ');
        let columns = self.headers.entry(HeaderKey { margin, names: names.text });
        let columns = columns.or_insert_with(|| Arc::new(read_columns(header, margin, names.start)));
        self.blocks.open.columns = Arc::clone(columns);
        self.blocks.open.header = Some(names.start);
    }

    fn start_tableau(&mut self, line: Slice<'a>, head: usize) {
        if self.inside != Inside::Weights {
            self.start_block(line);
        }
        self.inside = Inside::Tableau;
        self.read_header(line, head);

        let field = self.fields[head].field.raw;
        let problems = &mut self.blocks.open.problems;
        let Heading { tableau, output, rest } =
            read_heading(from_input_on(field, false).unwrap_or(field), Sequel::Nothing, problems);
        if !rest.is_empty() {
            let message = format!(
                "{} cannot follow the input. A `'gloss'` and `@tags` can, and a `|` comes before each constraint.",
                code_span(rest.text)
            );
            problems.push(Problem::syntax(rest.span(), message));
        }
        self.rows.output = output;
        self.blocks.open_tableau(Tableau { line: self.blocks.local(line).span(), ..tableau });
    }
}

/// The columns that a header names. Their spans count from `names_start`, so that they hold after any input.
fn read_columns(header: Slice, margin: usize, names_start: TextSize) -> TableauColumns {
    let mut list = IndexVec::new();
    let mut frequency = None;
    for (position, field) in Separator::Native.fields(header).into_iter().skip(margin).enumerate() {
        let is_input = position == 0;
        if is_input || field.is_empty() {
            continue;
        }
        if frequency.is_none() && field.raw.text.eq_ignore_ascii_case("frequency") {
            frequency = Some(position);
        } else {
            let name = without_bold(field.raw).to_text();
            let name = Text::new(&unescaped_stars(&name.text), name.span - names_start);
            list.push(ConstraintColumn { name, full_name: None, position });
        }
    }
    TableauColumns::new(list, frequency, margin)
}
