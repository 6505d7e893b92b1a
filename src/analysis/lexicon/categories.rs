//! Puts a name to the classes of words that the stratified learner finds.
//!
//! The learner tags its indexed constraints `L1`, `L2` and so on. If all the words of `L1` have `loan` in some `@` column,
//! then `loan` is a better name for it.

use std::iter::empty;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::model::Lexicon;
use super::results::LexiconResults;
use crate::analysis::ranking::Ranking;
use crate::syntax::ColumnId;
use crate::syntax::model::lexicon::Role;

impl LexiconResults {
    /// For each learnt tag whose words all share a value of an `@` column, that value.
    pub fn categories(&self) -> FxHashMap<&str, &str> {
        let mut categories = FxHashMap::default();
        let columns = self.lexicon.head.columns_with(Role::Tag).collect_vec();
        let Some(phonotactics) = self.phonotactics() else { return categories };
        if columns.is_empty() {
            return categories;
        }
        for (label, values) in shared_values(&self.lexicon, &phonotactics.ranking, &columns) {
            for (value, &column) in values.into_iter().zip(&columns) {
                if let Some(value) = value
                    && names_a_class(&self.lexicon, column, value)
                {
                    categories.insert(label, value);
                    break;
                }
            }
        }
        categories
    }
}

/// For each learnt tag, the value that all its words have in each of the columns, where they agree.
fn shared_values<'a>(
    lexicon: &'a Lexicon,
    ranking: &'a Ranking,
    columns: &[ColumnId],
) -> FxHashMap<&'a str, Vec<Option<&'a str>>> {
    let mut by_label: FxHashMap<&str, Vec<Option<&str>>> = FxHashMap::default();
    for word in lexicon.attested_words() {
        let values = columns.iter().map(|&column| word.row.value(column)).collect_vec();
        for form in word.all_forms() {
            for label in ranking.labels(&ranking.copies_of(&form.entry.value.text, empty())) {
                let shared = by_label.entry(label).or_insert_with(|| values.clone());
                for (shared, value) in shared.iter_mut().zip(&values) {
                    if shared != value {
                        *shared = None;
                    }
                }
            }
        }
    }
    by_label
}

/// A list of values cannot be a tag, and a value that every word has sets none apart.
fn names_a_class(lexicon: &Lexicon, column: ColumnId, value: &str) -> bool {
    !value.contains([' ', ',']) && lexicon.attested_words().any(|word| word.row.value(column) != Some(value))
}
