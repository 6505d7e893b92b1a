//! Gathers the rows of a long table, which has one for each form, into words. UniMorph and Paralex are such tables.
//!
//! The rows `cat SG kæt` and `cat PL kæts` make one word, with the label `cat` and a form in each of two columns.

use rustc_hash::FxHashMap;

use crate::foundation::index_vec;
use crate::syntax::model::lexicon::{
    Entry, GAPS, LexiconColumn, LexiconHead, LexiconReading, PlacedRow, Role, WordRow,
};
use crate::syntax::{ColumnId, Field, Slice, Text, TextRange, TextSize};

/// The cells follow this column, in the order in which they first appear.
const LABEL_COLUMN: ColumnId = ColumnId::from_raw_unchecked(0);

/// One row of the table.
pub(super) struct FormRow<'a> {
    pub line: Slice<'a>,
    pub lexeme: Field<'a>,
    pub cell: Field<'a>,
    pub form: Field<'a>,
    pub frequency: Option<f64>,
}

pub(super) struct LongTable<'a> {
    pub head: LexiconHead,
    words: Vec<WordRow>,
    /// Where each lexeme is in `words`.
    word_positions: FxHashMap<Box<str>, usize>,
    /// A lexeme's rows mostly stand together, so the last one is remembered.
    last_lexeme: Option<LastLexeme<'a>>,
    /// Gives the same key for all the names of one cell.
    cell_key: fn(&str) -> String,
    columns_by_key: FxHashMap<String, ColumnId>,
    /// Spares most rows the making of a key.
    columns_by_spelling: FxHashMap<&'a str, ColumnId>,
}

struct LastLexeme<'a> {
    spelling: &'a str,
    position: usize,
}

impl<'a> LongTable<'a> {
    /// `label` is the name for the column of lexemes.
    pub fn new(label: &str, cell_key: fn(&str) -> String) -> Self {
        let columns = index_vec![LexiconColumn { name: Text::new(label, TextRange::default()), role: Role::Label }];
        Self {
            head: LexiconHead { columns, is_long: true, ..LexiconHead::default() },
            words: Vec::new(),
            word_positions: FxHashMap::default(),
            last_lexeme: None,
            cell_key,
            columns_by_key: FxHashMap::default(),
            columns_by_spelling: FxHashMap::default(),
        }
    }

    pub fn has_words(&self) -> bool {
        !self.words.is_empty()
    }

    /// A word's frequency is the sum of its rows'.
    pub fn add(&mut self, row: FormRow<'a>) {
        let column = self.column_for(row.cell);
        let position = self.word_for(row.lexeme, row.line);
        let word = &mut self.words[position];
        if let Some(frequency) = row.frequency {
            *word.frequency.get_or_insert(0.0) += frequency;
        }
        let form = row.form.to_text();
        // A form listed twice in one cell is still one form.
        let is_known = word.entries.iter().any(|entry| entry.column == column && entry.value.text == form.text);
        if !is_known && !form.text.is_empty() && !GAPS.contains(&&*form.text) {
            word.entries.push(Entry { column, value: form });
        }
    }

    /// A cell's column, which is added if the cell is new.
    fn column_for(&mut self, cell: Field<'a>) -> ColumnId {
        if let Some(&column) = self.columns_by_spelling.get(cell.raw.text) {
            return column;
        }
        let name = cell.to_text();
        let by_key = self.columns_by_key.entry((self.cell_key)(&name.text));
        let column = *by_key.or_insert_with(|| self.head.columns.push(LexiconColumn { name, role: Role::Cell }));
        self.columns_by_spelling.insert(cell.raw.text, column);
        column
    }

    /// The position of a lexeme's word, which is added if the lexeme is new.
    fn word_for(&mut self, lexeme: Field<'a>, line: Slice) -> usize {
        if let Some(last) = &self.last_lexeme
            && last.spelling == lexeme.raw.text
        {
            return last.position;
        }
        let label = lexeme.to_text();
        let position = *self.word_positions.entry(label.text.clone()).or_insert(self.words.len());
        if position == self.words.len() {
            let entries = vec![Entry { column: LABEL_COLUMN, value: label }];
            self.words.push(WordRow { line: line.span(), entries, ..WordRow::default() });
        }
        self.last_lexeme = Some(LastLexeme { spelling: lexeme.raw.text, position });
        position
    }

    pub fn finish(self) -> LexiconReading {
        let start = TextSize::new(0);
        let rows = self.words.into_iter().map(|word| PlacedRow { start, is_wug: false, word: word.finish() });
        LexiconReading { head: self.head, rows: rows.collect() }
    }
}
