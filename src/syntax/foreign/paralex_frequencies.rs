//! The frequencies that a Paralex lexicon keeps outside its table of forms: in that of lexemes, or in one of their own.
//!
//! ```text
//! lexeme_id,frequency        freq_id,lexeme,cell,frequency
//! cat,900                    1,cat,sg,700
//! ```

use std::borrow::Cow;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::long_table::LABEL_COLUMN;
use super::named_columns::{column_named, find_header};
use super::paralex::FormsColumns;
use crate::syntax::model::lexicon::LexiconReading;
use crate::syntax::text::field::filled_at;
use crate::syntax::text::number::read_frequency;
use crate::syntax::{Field, Problem};

/// Sums of frequencies, by the identifier of a lexeme or a form.
type Counts = FxHashMap<Box<str>, f64>;

/// Each count is summed over the corpora that it was taken in. Counts at two levels are not, being of the same tokens.
#[derive(Default)]
pub struct Frequencies {
    in_lexemes_table: Counts,
    of_lexemes: Counts,
    /// By lexeme, summed over its cells.
    of_cells: Counts,
    of_forms: Counts,
}

struct FrequencyColumns {
    lexeme_id: Option<usize>,
    lexeme: Option<usize>,
    cell: Option<usize>,
    form: Option<usize>,
    frequency: usize,
}

impl FrequencyColumns {
    fn find(header: &[Field]) -> Option<Self> {
        let position = |name: &str| column_named(header, &[name]);
        let lexeme_id = position("lexeme_id");
        // The standard's examples have `value` in a table of frequencies, where its schema has `frequency`.
        let frequency = position("frequency").or(position("value").filter(|_| lexeme_id.is_none()))?;
        Some(Self { lexeme_id, lexeme: position("lexeme"), cell: position("cell"), form: position("form"), frequency })
    }
}

impl Frequencies {
    /// Adds what a table of lexemes or of frequencies says. It need not say anything.
    pub fn read_table(&mut self, text: &str) -> Vec<Problem> {
        let mut problems = Vec::new();
        let Some((columns, rows)) = find_header(text, FrequencyColumns::find) else { return problems };
        for row in rows {
            let at = |position: Option<usize>| filled_at(&row.fields, position?);
            let (counts, identifier) = match (at(columns.lexeme_id), at(columns.form), at(columns.lexeme)) {
                (Some(lexeme), ..) => (&mut self.in_lexemes_table, lexeme),
                (_, Some(form), _) => (&mut self.of_forms, form),
                (.., Some(lexeme)) if at(columns.cell).is_some() => (&mut self.of_cells, lexeme),
                (.., Some(lexeme)) => (&mut self.of_lexemes, lexeme),
                // It is the frequency of a cell, over all lexemes.
                _ => continue,
            };
            match at(Some(columns.frequency)).map(|field| read_frequency(&field)) {
                Some(Ok(count)) => *counts.entry(identifier.to_text().text).or_default() += count,
                Some(Err(problem)) => problems.push(problem),
                None => {}
            }
        }
        problems
    }

    fn is_empty(&self) -> bool {
        [&self.in_lexemes_table, &self.of_lexemes, &self.of_cells, &self.of_forms].into_iter().all(Counts::is_empty)
    }

    /// Gives the words that were read from the table of `forms` their frequencies, by the first of these that has any:
    /// the table of lexemes, that of forms, and that of frequencies.
    pub fn apply<'a>(&self, reading: &mut LexiconReading, forms: impl FnOnce() -> Cow<'a, str>) {
        if self.is_empty() {
            return;
        }
        let summed_forms;
        let levels = if !self.in_lexemes_table.is_empty() {
            vec![&self.in_lexemes_table]
        } else if reading.rows.iter().any(|row| row.word.frequency.is_some()) {
            return;
        } else {
            summed_forms = self.forms_by_lexeme(&forms());
            vec![&self.of_lexemes, &self.of_cells, &summed_forms]
        };
        for row in &mut reading.rows {
            let lexeme = row.word.value(LABEL_COLUMN).unwrap_or_default();
            let frequency = levels.iter().find_map(|counts| counts.get(lexeme)).copied();
            Arc::make_mut(&mut row.word).frequency = frequency;
        }
    }

    fn forms_by_lexeme(&self, forms: &str) -> Counts {
        let mut counts = Counts::default();
        if !self.of_forms.is_empty()
            && let Some((FormsColumns { id: Some(id), lexeme, .. }, rows)) = find_header(forms, FormsColumns::find)
        {
            for row in rows {
                if let (Some(id), Some(lexeme)) = (filled_at(&row.fields, id), filled_at(&row.fields, lexeme))
                    && let Some(count) = self.of_forms.get(&id.to_text().text)
                {
                    *counts.entry(lexeme.to_text().text).or_default() += count;
                }
            }
        }
        counts
    }
}
