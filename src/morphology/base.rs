//! Base selection (Albright §2.2): the cell from which the others are best derived.

use super::Grammar;
use super::confidence::{UNIT, units};

/// How well the rules of a mapping derive its own words, or the mean of that over a cell's mappings.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
pub struct Measures {
    pub accuracy: f64,
    pub confidence: f64,
    pub margin: f64,
    pub competitors: f64,
    pub rules: f64,
    pub rule_confidence: f64,
}

impl Measures {
    /// `None` if no word has both cells.
    pub fn of(grammar: &Grammar) -> Option<Self> {
        let words = &grammar.outcomes;
        let mean = |measure: &dyn Fn(&super::Outcome) -> u64| {
            words.iter().map(measure).sum::<u64>() as f64 / words.len() as f64
        };
        let (rules, rule_confidence) = grammar.size();
        (!words.is_empty()).then(|| Self {
            accuracy: mean(&|word| word.is_accurate().into()),
            confidence: mean(&|word| units(word.best)) / UNIT,
            margin: mean(&|word| units(word.best - word.runner_up)) / UNIT,
            competitors: mean(&|word| word.outputs.saturating_sub(1) as u64),
            rules: rules as f64,
            rule_confidence,
        })
    }

    fn mean(all: &[Measures]) -> Self {
        let mean = |measure: fn(&Measures) -> f64| {
            all.iter().map(measure).fold(0.0, |sum, own| sum + own) / all.len().max(1) as f64
        };
        Self {
            accuracy: mean(|m| m.accuracy),
            confidence: mean(|m| m.confidence),
            margin: mean(|m| m.margin),
            competitors: mean(|m| m.competitors),
            rules: mean(|m| m.rules),
            rule_confidence: mean(|m| m.rule_confidence),
        }
    }

    /// The measures that decide, with more being better. The number of rules is not one.
    fn merits(&self) -> [f64; 5] {
        [self.accuracy, self.confidence, self.margin, -self.competitors, self.rule_confidence]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct RankedCell {
    pub cell: usize,
    pub measures: Measures,
    /// 1 is best. Cells that tie on a measure share the mean of their ranks.
    pub mean_rank: f64,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Selection {
    /// The base first.
    pub cells: Vec<RankedCell>,
    /// Each mapping that has words: from, to, and its measures.
    pub pairs: Vec<(usize, usize, Measures)>,
}

impl Selection {
    pub fn new(cells: usize, pairs: Vec<(usize, usize, Measures)>) -> Self {
        let from = |cell| pairs.iter().filter(|pair| pair.0 == cell).map(|pair| pair.2).collect::<Vec<_>>();
        let means: Vec<Measures> = (0..cells).map(|cell| Measures::mean(&from(cell))).collect();
        let ranked = |(cell, measures): (usize, &Measures)| {
            let lost = |(other, own): (f64, f64)| if (other - own).abs() < 1e-9 { 0.5 } else { f64::from(other > own) };
            let places: f64 =
                means.iter().flat_map(|other| other.merits().into_iter().zip(measures.merits())).map(lost).sum();
            RankedCell { cell, measures: *measures, mean_rank: places / 5.0 + 0.5 }
        };
        let mut cells: Vec<RankedCell> = means.iter().enumerate().map(ranked).collect();
        cells.sort_by(|a, b| {
            a.mean_rank.total_cmp(&b.mean_rank).then(b.measures.accuracy.total_cmp(&a.measures.accuracy))
        });
        Self { cells, pairs }
    }

    /// The other cells that only their order keeps from being the base.
    pub fn tied_with_best(&self) -> Vec<usize> {
        let Some((best, others)) = self.cells.split_first() else { return Vec::new() };
        let is_tied = |other: &&RankedCell| {
            other.mean_rank == best.mean_rank && other.measures.accuracy == best.measures.accuracy
        };
        others.iter().filter(is_tied).map(|other| other.cell).collect()
    }
}
