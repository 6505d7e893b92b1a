//! The marks of stress, tone and length that a feature table lists apart from the segments that bear them.
//!
//! Paralex puts those on tiers of their own, so its table has `ˈ` and `a` but not `ˈa`.

use std::cmp::Reverse;

use unicode_normalization::UnicodeNormalization;

use super::features::{FeatureRow, FeatureTable, Values};
use super::letters::composed;

/// The most marks that one segment bears.
const MAX_MARKS: usize = 8;

impl FeatureTable {
    /// The same table, in which any of the `marks` may stand before or after a segment.
    pub fn with_marks(mut self, mut marks: Vec<FeatureRow>) -> Self {
        for mark in &mut marks {
            mark.symbol = mark.symbol.nfd().filter(|&letter| letter != '◌').collect();
        }
        marks.retain(|mark| !mark.symbol.is_empty());
        marks.sort_by_key(|mark| Reverse(mark.symbol.len()));
        self.marks = marks;
        self
    }

    /// The values of a listed segment, but for those that its marks define.
    pub(super) fn marked_values(&self, symbol: &str) -> Option<Values> {
        let mut rest: String = symbol.nfd().collect();
        let mut borne: Vec<&FeatureRow> = Vec::new();
        while borne.len() <= MAX_MARKS {
            if let Some(values) = self.listed_values(&composed(&rest)) {
                let mut values = values.clone();
                for mark in borne {
                    for (value, of_mark) in values.iter_mut().zip(&mark.values) {
                        *value = of_mark.or(*value);
                    }
                }
                return Some(values);
            }
            // The outermost goes first, since a segment may be listed with an inner one.
            let outermost =
                self.marks.iter().find(|mark| rest.starts_with(&mark.symbol) || rest.ends_with(&mark.symbol));
            // Unicode may order an accent before a diacritic of the segment itself.
            let mark = outermost.or_else(|| self.marks.iter().find(|mark| rest.contains(&mark.symbol)))?;
            rest = rest.replacen(&mark.symbol, "", 1);
            borne.push(mark);
        }
        None
    }
}
