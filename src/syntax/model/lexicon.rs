//! The model of a lexicon, in any format.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::declaration::Declaration;
use crate::foundation::{fingerprint, limits};
use crate::syntax::{Code, Problem, Span, Text};

/// All but the rows.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lexicon {
    /// Each with the offset that its spans count from.
    pub declarations: Vec<(u32, Declaration)>,
    /// The line that names the columns, if there is one.
    pub header: Option<Span>,
    pub columns: Vec<Column>,
    /// The header starts with a bar that a row may leave out, as in Markdown.
    pub has_outer_bar: bool,
    /// Each form has a line of its own, so a word's spans count from the start of the file.
    pub is_long: bool,
    /// The format has a space between the segments of a form.
    pub is_spaced: bool,
    /// The line that starts the wugs.
    pub wugs: Option<Span>,
    pub problems: Vec<Problem>,
    /// What the reading of a row depends on besides its own text.
    pub(crate) layout: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Column {
    pub name: Text,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    Cell,
    /// A property that rules may refer to.
    Tag,
    Index,
    Frequency,
    Label,
}

impl Role {
    pub fn of(name: &str) -> Role {
        match &*name.to_lowercase() {
            "frequency" => Role::Frequency,
            "" | "gloss" | "lexeme" | "lemma" | "variants" | "notes" => Role::Label,
            "@index" => Role::Index,
            name if name.starts_with('@') => Role::Tag,
            _ => Role::Cell,
        }
    }
}

/// A word at its place in the file. The word itself is shared between readings.
#[derive(Clone, Debug, PartialEq)]
pub struct Placed {
    /// Where the word's spans count from.
    pub start: u32,
    pub is_wug: bool,
    pub word: Arc<Word>,
}

#[derive(Debug, Default, PartialEq)]
pub struct Word {
    pub line: Span,
    /// By column. The variants of a cell are one entry each.
    pub entries: Vec<Entry>,
    pub frequency: Option<f64>,
    pub problems: Vec<Problem>,
    /// Of the entries' columns and texts.
    pub fingerprint: u64,
    pub(crate) source: Box<str>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub column: usize,
    pub value: Text,
}

impl Entry {
    /// Whether it is the `?` that asks for a prediction.
    pub fn is_query(&self) -> bool {
        &*self.value.text == "?"
    }
}

impl Word {
    pub(crate) fn finish(mut self) -> Arc<Word> {
        self.entries.sort_by_key(|entry| entry.column);
        let crowded =
            self.entries.chunk_by(|a, b| a.column == b.column).find(|variants| variants.len() > limits::VARIANTS);
        if let Some(Entry { column, value }) = crowded.map(|variants| variants[0].clone()) {
            self.problems.push(Problem::new(
                Code::Limit,
                value.span,
                format!("A cell can hold at most {} variants.", limits::VARIANTS),
            ));
            self.entries.retain(|entry| entry.column != column);
        }
        self.fingerprint =
            fingerprint(self.entries.iter().map(|entry| (entry.column, &*entry.value.text)).collect::<Vec<_>>());
        Arc::new(self)
    }

    /// The positions of a column's entries.
    pub fn in_column(&self, column: usize) -> std::ops::Range<usize> {
        self.entries.partition_point(|entry| entry.column < column)
            ..self.entries.partition_point(|entry| entry.column <= column)
    }

    pub fn value(&self, column: usize) -> Option<&str> {
        self.entries[self.in_column(column)].first().map(|entry| &*entry.value.text)
    }
}

/// Rows that were read before, and the layout that they were read with.
#[derive(Clone, Copy, Default)]
pub(crate) struct KnownRows<'a>(u64, &'a [Placed]);

impl<'a> KnownRows<'a> {
    pub fn new(lexicon: &Lexicon, rows: &'a [Placed]) -> Self {
        Self(lexicon.layout, rows)
    }

    /// The rows by their text, if a reading has the same layout and so can share them.
    pub fn by_text(self, layout: u64) -> FxHashMap<&'a str, &'a Arc<Word>> {
        let rows = if self.0 == layout { self.1 } else { &[] };
        let mut known = FxHashMap::with_capacity_and_hasher(rows.len(), Default::default());
        known.extend(rows.iter().map(|row| (&*row.word.source, &row.word)).filter(|row| !row.0.is_empty()));
        known
    }
}

impl Lexicon {
    pub fn columns_with(&self, role: Role) -> impl Iterator<Item = usize> + '_ {
        (0..self.columns.len()).filter(move |&column| self.columns[column].role == role)
    }
}
