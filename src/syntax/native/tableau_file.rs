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
//! declaration or, in a tableau, the next input.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::candidate::{CandidateField, read_candidate};
use super::comments::CommentsAbove;
use super::heading::{Heading, Sequel, read_heading};
use super::keywords::{mistyped_keyword, read_declaration};
use super::margin::take_candidate;
use super::support::add_comparison;
use crate::foundation::IndexVec;
use crate::syntax::model::builder::BlockBuilder;
use crate::syntax::model::tableaux::{Block, CandidateRow, ConstraintColumn, MarkSource, Tableau, TableauColumns};
use crate::syntax::text::field::FilledField;
use crate::syntax::text::mark::read_mark;
use crate::syntax::{Problem, Separator, Slice, TextSize, code_span, is_rule, next_bar};

pub fn read(text: &str) -> Vec<Block> {
    let text = Slice::whole(text);
    let mut reader = TableauFileReader::default();
    for line in text.lines() {
        reader.read_line(line);
    }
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
}

/// What the next row would belong to.
#[derive(Clone, Copy, Default, PartialEq)]
enum Inside {
    #[default]
    Nothing,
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
        if let Some(declaration) = read_declaration(local, description, self.inside != Inside::Nothing) {
            match declaration {
                Ok(declaration) => self.blocks.open.declarations.push(declaration),
                Err(problem) => self.blocks.open.problems.push(problem),
            }
            self.inside = Inside::Nothing;
            return;
        }

        Separator::Native.filled_fields(local, &mut self.fields);
        let Some(&FilledField { position: margin, field: first }) = self.fields.first() else {
            self.inside = Inside::Nothing;
            return;
        };
        // A header starts a block, so its spans count from the start of its line.
        let head = Slice::new(first.raw.text, first.raw.start - local.start);
        if head.text.eq_ignore_ascii_case("support") && self.inside != Inside::Tableau {
            self.start_block(line, head, margin);
            self.inside = Inside::Support;
        } else if head.text.starts_with('/') && self.inside != Inside::Support {
            self.start_block(line, head, margin);
            self.open_tableau(line, head);
            self.inside = Inside::Tableau;
        } else if self.inside == Inside::Nothing {
            self.blocks.open.problems.push(stray_line(local));
        } else if is_rule(local) {
            // Markdown's line under the header says nothing.
        } else if self.inside == Inside::Support {
            let head = take_candidate(local, &mut self.fields, self.blocks.open.columns.margin);
            add_comparison(&mut self.blocks.open, local, head, &self.fields);
        } else {
            self.add_candidate(local);
        }
    }

    /// Starts a block at a header, whose first filled field is `head`.
    fn start_block(&mut self, line: Slice<'a>, head: Slice, margin: usize) {
        self.blocks.start_block(line.start);
        let header = Slice::whole(line.text);
        let names = header.starting_at(head.end()).trim_start_matches(|letter| letter == ' ');
        let columns = self.headers.entry(HeaderKey { margin, names: names.text });
        let columns = columns.or_insert_with(|| Arc::new(read_columns(header, margin, names.start)));
        self.blocks.open.columns = Arc::clone(columns);
        self.blocks.open.header = Some(names.start);
    }

    fn open_tableau(&mut self, line: Slice, head: Slice) {
        let problems = &mut self.blocks.open.problems;
        let Heading { tableau, rest } = read_heading(head, Sequel::Nothing, problems);
        if !rest.is_empty() {
            let message = format!(
                "{} cannot follow the input. A `'gloss'` and `@tags` can, and a `|` comes before each constraint.",
                code_span(rest.text)
            );
            problems.push(Problem::syntax(rest.span(), message));
        }
        self.blocks.open_tableau(Tableau { line: self.blocks.local(line).span(), ..tableau });
    }

    fn add_candidate(&mut self, line: Slice<'a>) {
        let margin = self.blocks.open.columns.margin;
        let has_separators = next_bar(line.text).is_some() || line.text.trim_start().contains('\t');
        // Tabs in front of a lone form only indent it.
        if !has_separators && read_mark(&self.fields[0].field).is_err() {
            self.fields[0].position = margin;
        }
        let CandidateField { marker, form } = read_candidate(take_candidate(line, &mut self.fields, margin));
        let marks = if has_separators { MarkSource::Typed } else { MarkSource::Counted };
        let row = CandidateRow { line: line.span(), form, marker, marks, ..CandidateRow::default() };
        self.blocks.add_row(row, &self.fields);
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
            let name = field.to_text().with_span(field.span() - names_start);
            list.push(ConstraintColumn { name, full_name: None, position });
        }
    }
    TableauColumns::new(list, frequency, margin)
}

fn stray_line(line: Slice) -> Problem {
    let line = line.trim();
    let advice = match mistyped_keyword(line) {
        Some(keyword) => &format!("Did you mean `{keyword}`?"),
        None if line.text.starts_with('#') => "A comment needs a space after its `#`.",
        None => {
            "A tableau starts with its `/input/` and ends at a blank line, and a title or comment starts with `# `."
        }
    };
    Problem::syntax(line.span(), format!("This line is outside any tableau, and is not a declaration. {advice}"))
}
