//! MinGenLearner's `.in` files, and its `.ill` lists of illegal sequences.
//!
//! ```text
//! Morphological categories:
//!     Present  Past
//! Input forms:
//!     mɪs  mɪst  120  miss
//! Test forms:
//!     blɪk
//! Illicit sequences:
//!     sd#
//! end
//! ```
//!
//! A row of input forms has a form for each category, and then perhaps a frequency, a gloss and notes.

use std::ops::ControlFlow;
use std::sync::Arc;

use itertools::Itertools;

use crate::foundation::Fingerprint;
use crate::syntax::model::declaration::{Declaration, PlacedDeclaration, Statement};
use crate::syntax::model::lexicon::{
    Entry, KnownRows, LexiconColumn, LexiconHead, LexiconReading, PlacedRow, Role, WordRow, WordsByLine,
};
use crate::syntax::text::field::FilledField;
use crate::syntax::text::number::read_frequency;
use crate::syntax::text::slice::Lines;
use crate::syntax::{ColumnId, Field, Problem, Separator, Slice, Text, TextRange, span_between};

/// The names of the cells of a file that has no categories. No file has fewer cells.
const DEFAULT_CELLS: [&str; 2] = ["input", "output"];
/// The columns that follow the cells.
const EXTRA_COLUMNS: [&str; 3] = ["frequency", "gloss", "notes"];

#[derive(Clone, Copy, PartialEq, strum::EnumString)]
#[strum(ascii_case_insensitive)]
enum MingenSection {
    /// What precedes the first heading.
    #[strum(disabled)]
    Top,
    #[strum(serialize = "morphological categories")]
    Categories,
    #[strum(serialize = "input forms")]
    Inputs,
    #[strum(serialize = "test forms")]
    Tests,
    #[strum(serialize = "illicit sequences")]
    Illicit,
}

/// The section that a line opens, if it is a heading.
fn heading(line: Slice) -> Option<MingenSection> {
    let (name, _) = line.trim().text.trim_start_matches('"').split_once(':')?;
    name.trim().parse().ok()
}

/// The byte at which the input forms start, if the text is in this format.
pub(crate) fn inputs_start(text: &str) -> Option<usize> {
    const SAMPLE_LINES: usize = 200;
    let mut lines = Slice::whole(text).lines().take(SAMPLE_LINES);
    lines.find(|&line| heading(line) == Some(MingenSection::Inputs)).map(|line| line.end().into())
}

/// Reads an `.in` file.
pub(crate) fn read(text: &str, earlier: KnownRows) -> LexiconReading {
    let mut reading = read_from(MingenSection::Top, text, earlier);
    if inputs_start(text).is_none()
        && let Some(line) = Slice::whole(text).lines().find(|line| !line.trim().is_empty())
    {
        let message = "A MinGenLearner file needs the line `Input forms:` above its words.";
        reading.head.problems.push(Problem::syntax(line.span(), message));
    }
    reading
}

/// The bans of an `.ill` file.
pub fn illicit(text: &str) -> Vec<PlacedDeclaration> {
    read_from(MingenSection::Illicit, text, KnownRows::default()).head.declarations
}

fn read_from(section: MingenSection, text: &str, earlier: KnownRows) -> LexiconReading {
    let mut reader = MingenReader {
        separator: Separator::detect(&text[inputs_start(text).unwrap_or(0)..]),
        section,
        earlier,
        known: WordsByLine::default(),
        fields: Vec::new(),
        categories: Vec::new(),
        head: LexiconHead::default(),
        rows: Vec::new(),
    };
    let mut lines = Slice::whole(text).lines();
    while let Some(line) = lines.next() {
        if reader.read_line(line, &lines).is_break() {
            break;
        }
    }
    reader.finish()
}

struct MingenReader<'a> {
    separator: Separator,
    section: MingenSection,
    earlier: KnownRows<'a>,
    /// Those of the earlier rows that this reading can share.
    known: WordsByLine<'a>,
    /// The fields of the current line.
    fields: Vec<FilledField<'a>>,
    categories: Vec<Text>,
    head: LexiconHead,
    rows: Vec<PlacedRow>,
}

impl<'a> MingenReader<'a> {
    /// Breaks at the line that ends the file.
    fn read_line(&mut self, line: Slice<'a>, below: &Lines) -> ControlFlow<()> {
        if self.section == MingenSection::Inputs
            && let Some(&word) = self.known.get(line.text)
        {
            self.add_word(line, Arc::clone(word));
        } else if let Some(section) = heading(line) {
            self.open_section(section, line);
        } else {
            // A row's spans count from its own start. Only the categories' count from the start of the file.
            let local = if self.section == MingenSection::Categories { line } else { Slice::whole(line.text) };
            self.separator.filled_fields(local, &mut self.fields);
            if self.is_end(below) {
                return ControlFlow::Break(());
            }
            self.split_lone_field();
            self.add_fields(line);
        }
        ControlFlow::Continue(())
    }

    fn open_section(&mut self, section: MingenSection, line: Slice) {
        self.section = section;
        if section == MingenSection::Inputs {
            self.head.layout = Fingerprint::of((self.categories.len(), self.separator));
            self.known = self.earlier.by_line(self.head.layout);
        } else if section == MingenSection::Tests {
            self.head.wugs.get_or_insert(line.span());
        }
    }

    /// Whether the current line is `end`. That may also be a test form, but then more follows.
    fn is_end(&self, below: &Lines) -> bool {
        let [only] = &self.fields[..] else { return false };
        let is_last = || below.clone().all(|line| !line.text.contains(char::is_alphabetic));
        only.field.inner().text.eq_ignore_ascii_case("end") && (self.section != MingenSection::Tests || is_last())
    }

    /// In a line without separators, spaces stand for them. A test form, though, may have spaces in it.
    fn split_lone_field(&mut self) {
        if let [only] = self.fields[..]
            && self.section != MingenSection::Tests
        {
            let words = only.field.inner().words().enumerate();
            self.fields = words.map(|(position, word)| FilledField { position, field: Field::plain(word) }).collect();
        }
    }

    /// Takes in what the fields of the current line say.
    fn add_fields(&mut self, line: Slice) {
        let Some(first) = self.fields.first() else { return };
        let local = Slice::whole(line.text);
        match self.section {
            MingenSection::Categories if self.rows.is_empty() => {
                self.categories.extend(self.fields.iter().map(|filled| filled.field.to_text()));
                self.head.header = Some(line.span());
            }
            MingenSection::Top | MingenSection::Categories => {}
            MingenSection::Inputs => {
                let cells = self.categories.len().max(DEFAULT_CELLS.len());
                self.add_word(line, read_input_forms(local, &self.fields, cells).finish());
            }
            MingenSection::Tests => {
                let entries = vec![entry(0, first.field)];
                self.add_word(line, WordRow { line: local.span(), entries, ..WordRow::default() }.finish());
            }
            MingenSection::Illicit => {
                let statement = Statement::Illegal(vec![first.field.to_text()]);
                let declaration = Declaration::without_keyword(local.span(), statement);
                self.head.declarations.push(PlacedDeclaration { start: line.start, declaration });
            }
        }
    }

    fn add_word(&mut self, line: Slice, word: Arc<WordRow>) {
        self.rows.push(PlacedRow { start: line.start, is_wug: self.section == MingenSection::Tests, word });
    }

    fn finish(mut self) -> LexiconReading {
        let unwritten = |name: &str| Text::new(name, TextRange::default());
        let default_cells = DEFAULT_CELLS.into_iter().skip(self.categories.len()).map(unwritten);
        for name in self.categories.into_iter().chain(default_cells) {
            self.head.columns.push(LexiconColumn { name, role: Role::Cell });
        }
        for name in EXTRA_COLUMNS {
            self.head.columns.push(LexiconColumn::named(unwritten(name)));
        }
        LexiconReading { head: self.head, rows: self.rows }
    }
}

/// Reads a row under `Input forms:`, in a file with so many cells.
fn read_input_forms(line: Slice, fields: &[FilledField], cells: usize) -> WordRow {
    let mut word = WordRow { line: line.span(), ..WordRow::default() };
    let (forms, mut rest) = fields.split_at(fields.partition_point(|filled| filled.position < cells));
    if forms.len() < 2 {
        let message = "A row under `Input forms:` needs two forms, with a tab between them.";
        word.problems.push(Problem::syntax(line.trim().span(), message));
        return word;
    }
    word.source = line.text.into();
    word.entries.extend(forms.iter().map(|form| entry(form.position, form.field)));

    let frequency_column = cells;
    let gloss_column = cells + 1;
    let notes_column = cells + 2;
    if let [first, others @ ..] = rest
        && let Ok(frequency) = read_frequency(&first.field)
    {
        word.frequency = Some(frequency);
        word.entries.push(entry(frequency_column, first.field));
        rest = others;
    }
    let [gloss, notes @ ..] = rest else { return word };
    word.entries.push(entry(gloss_column, gloss.field));
    if let Some(value) = joined(notes) {
        word.entries.push(Entry { column: ColumnId::new(notes_column), value });
    }
    word
}

fn entry(column: usize, field: Field) -> Entry {
    Entry { column: ColumnId::new(column), value: field.to_text() }
}

/// Some fields as one text, with spaces between them.
fn joined(fields: &[FilledField]) -> Option<Text> {
    let span = span_between(fields.first()?.field.span(), fields.last()?.field.span());
    Some(Text::new(&fields.iter().map(|filled| filled.field.inner().text).join(" "), span))
}
