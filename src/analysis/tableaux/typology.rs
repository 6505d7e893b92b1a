//! The factorial typology of a file of tableaux.

use std::borrow::Cow;

use itertools::Itertools;

use super::{Located, Tableaux};
use crate::analysis::ranking::{shown, slashed};
use crate::foundation::{Matrix, Stop, Watch, limits};
use crate::ot::Pair;
use crate::ot::typology::{self, Implications, Language, Winner};

pub struct Typology<'a> {
    /// The tableaux that have a candidate.
    pub tableaux: Vec<Located<'a>>,
    rows: Vec<Vec<usize>>,
    marks: Vec<Cow<'a, Matrix>>,
    fixed: Vec<Pair>,
    constraints: usize,
}

impl Tableaux {
    pub fn typology(&self) -> Typology<'_> {
        let tableaux =
            self.tableaux().filter(|located| located.scored.left_out.len() < located.scored.marks.len()).collect_vec();
        let (rows, marks) = tableaux.iter().map(Located::readable).unzip();
        let fixed = self.constraints.rank_steps(&self.declared).into_iter().map(|step| step.pair).collect();
        Typology { tableaux, rows, marks, fixed, constraints: self.constraints.len() }
    }
}

impl Typology<'_> {
    pub fn refusal() -> String {
        format!(
            "A typology can have at most {} constraints that some candidate violates.",
            limits::TYPOLOGY_CONSTRAINTS
        )
    }

    fn matrices(&self) -> Vec<&Matrix> {
        self.marks.iter().map(|marks| &**marks).collect()
    }

    /// Calls `found` for each language, keeps none, and returns how many there are.
    pub fn each(&self, watch: &Watch, mut found: impl FnMut(Language) -> Result<(), Stop>) -> Result<usize, Stop> {
        let mut count = 0;
        typology::languages(&self.matrices(), &self.fixed, watch, &mut |language| {
            count += 1;
            found(language)
        })?;
        Ok(count)
    }

    pub fn implications(&self) -> Implications {
        Implications::new(&self.matrices())
    }

    /// The candidates that win together with this one, itself included.
    pub fn forms(&self, (tableau, winner): Winner) -> Vec<&str> {
        let marks = &self.marks[tableau];
        marks
            .rows()
            .positions(|row| row == marks.row(winner))
            .map(|row| self.tableaux[tableau].form(self.rows[tableau][row]))
            .collect()
    }

    /// Whether the language has every winner that the file gives.
    pub fn is_attested(&self, language: Language) -> bool {
        let own = self.tableaux.iter().zip(&self.marks).zip(language.winners).filter_map(|((located, marks), &row)| {
            Some(located.scored.marks.row(located.scored.winner?) == marks.row(row as usize))
        });
        own.dedup().exactly_one().is_ok_and(|agrees| agrees)
    }

    /// Each constraint after its stratum, from the top down, when each is as high as the language allows.
    pub fn ranked(&self, language: Language) -> Vec<(usize, usize)> {
        language.levels(self.constraints).into_iter().zip(0..).sorted_unstable().collect()
    }

    /// Such as `/tat/ → ta`.
    pub fn mapping_text(&self, winner: Winner) -> String {
        format!(
            "{} → {}",
            slashed(&self.tableaux[winner.0].tableau.input.text),
            self.forms(winner).into_iter().map(shown).join(" = ")
        )
    }

    pub fn candidates(&self, tableau: usize) -> usize {
        self.rows[tableau].len()
    }
}
