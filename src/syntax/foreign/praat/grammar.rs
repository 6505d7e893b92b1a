//! Lets a Praat grammar pick its own winners, by its ranking values and its decision strategy.
//!
//! Praat adds fresh noise to the ranking values for each evaluation, and saves the last such values as disharmonies.
//! The grammar is what they vary around, so only the ranking values count here.

use std::sync::Arc;

use itertools::Itertools;

use super::objects::{FixedRanking, PraatGrammar};
use super::strategy::Strategy;
use crate::foundation::IndexVec;
use crate::ot::RowId;
use crate::syntax::model::declaration::{Declaration, Statement};
use crate::syntax::model::printed::{StatedWeight, StatedWeights};
use crate::syntax::model::tableaux::{Block, Tableau};
use crate::syntax::{Code, ColumnId, Problem, Text, code_span, span_between};

impl PraatGrammar {
    /// Gives the tableaux the grammar's ranking or weights. The problem is what the user should know about that.
    pub fn impose(&mut self) -> Option<Problem> {
        let weights = self.values.iter().map(|value| self.strategy.weight(value.number));
        match weights.collect() {
            Some(weights) => self.impose_weights(weights),
            None => self.impose_ranking(),
        }
    }

    /// Drops the fixed rankings that the ranking values go against. The note is on the first of them.
    pub fn drop_overruled_rankings(&mut self) -> Option<Problem> {
        let is_overruled =
            |fixed: &mut FixedRanking| self.values[fixed.higher].number < self.values[fixed.lower].number;
        let overruled = self.fixed_rankings.extract_if(.., is_overruled).collect_vec();
        let message = "The ranking values go against this fixed ranking. As in Praat, the values decide.";
        Some(Problem::new(Code::Note, overruled.first()?.span, message))
    }

    /// The tableaux, with a `rank` line for each fixed ranking before any other.
    pub fn into_block(mut self) -> Block {
        let group = |column: ColumnId| vec![self.block.columns.list[column].name.clone()];
        let rank_line = |fixed: &FixedRanking| {
            Declaration::without_keyword(fixed.span, Statement::Rank(vec![group(fixed.higher), group(fixed.lower)]))
        };
        let lines = self.fixed_rankings.iter().map(rank_line).collect_vec();
        self.block.declarations.splice(..0, lines);
        self.block
    }

    /// The note for a grammar that has winners to learn from, if they were meant for another theory.
    pub fn note_on_learning(&self) -> Option<Problem> {
        if self.strategy == Strategy::OptimalityTheory {
            return None;
        }
        let message = format!(
            "Praat evaluates this grammar by {}. Here its winners are the data for a strict ranking, and its own weights are not used. To fit weights to them, use `manicule weights` or the Weights tab.",
            self.strategy.name()
        );
        Some(Problem::new(Code::Note, self.strategy_span, message))
    }

    fn impose_weights(&mut self, weights: IndexVec<ColumnId, f64>) -> Option<Problem> {
        let strategy = self.strategy.name();
        // A printed tableau's weights are taken for penalties if all are negative, and Praat's would not be.
        if weights.iter().all(|&weight| weight <= 0.0) && weights.iter().any(|&weight| weight < 0.0) {
            let message = format!(
                "Under {strategy} with no weight above zero, every violation is a reward. That cannot be evaluated here."
            );
            return Some(Problem::syntax(self.strategy_span, message));
        }
        let mut cells = IndexVec::new();
        for (value, &weight) in self.values.iter().zip(&weights) {
            if !weight.is_finite() {
                let message = format!("Under {strategy}, this ranking value makes a weight too large to compute with.");
                return Some(Problem::new(Code::Limit, value.span, message));
            }
            cells.push(Some(StatedWeight { value: weight, text: Text::new(&shown(weight), value.span) }));
        }
        let line = span_between(self.values.first()?.span, self.values.last()?.span);
        let stated = Arc::new(StatedWeights { line, cells });
        for tableau in &mut self.block.tableaux {
            tableau.weights = Some(Arc::clone(&stated));
        }
        let mut message =
            format!("Under {strategy}, each prediction is made by the grammar's weights, and not by a ranking.");
        if self.strategy.is_probabilistic() {
            message += " It is the likeliest of the outputs, among which Praat draws by chance.";
        }
        Some(Problem::new(Code::Note, self.strategy_span, message))
    }

    /// Adds a `rank` line, with the constraints from the highest ranking value down.
    fn impose_ranking(&mut self) -> Option<Problem> {
        let value = |column: &ColumnId| self.values[*column].number;
        let ranked = self.values.indices().sorted_by(|a, b| value(b).total_cmp(&value(a))).collect_vec();
        let strata = ranked.chunk_by(|a, b| value(a) == value(b)).collect_vec();
        let name = |column: &ColumnId| self.block.columns.list[*column].name.clone();
        // A grammar whose values are all equal has yet to learn anything.
        if strata.len() < 2 {
            return None;
        }
        let groups = strata.iter().map(|stratum| stratum.iter().map(name).collect_vec()).collect_vec();
        self.block.declarations.push(Declaration::without_keyword(groups[0][0].span, Statement::Rank(groups)));

        let tableau = self.block.tableaux.iter().find(|tableau| is_decided_by_a_tie(tableau, &strata))?;
        let message = format!(
            "The winner of {} depends on constraints that have the same ranking value. Here they may come in any order, as under Praat's evaluation noise. Without noise, Praat's OptimalityTheory adds their marks together.",
            code_span(&tableau.input.text)
        );
        Some(Problem::new(Code::Note, tableau.head, message))
    }
}

/// Whether the constraints of some stratum disagree about the candidates that the higher ones leave.
fn is_decided_by_a_tie(tableau: &Tableau, strata: &[&[ColumnId]]) -> bool {
    let mut left = tableau.rows.indices().collect_vec();
    for stratum in strata {
        let fewest = |&column: &ColumnId| left.iter().map(|&row| tableau.marks.count(row, column)).min();
        let fewest = stratum.iter().map(fewest).collect_vec();
        let marks = |row: RowId| stratum.iter().map(move |&column| Some(tableau.marks.count(row, column)));
        left.retain(|&row| marks(row).eq(fewest.iter().copied()));
        if left.is_empty() {
            return !tableau.rows.is_empty();
        }
    }
    false
}

/// To ten digits, since a power of e has no end.
fn shown(weight: f64) -> String {
    const LARGEST_PLAIN: f64 = 1e10;
    let rounded: f64 = format!("{weight:.9e}").parse().unwrap_or(weight);
    if rounded.abs() < LARGEST_PLAIN { rounded.to_string() } else { format!("{rounded:e}") }
}
