//! The factorial typology of a file of tableaux.

use std::borrow::Cow;

use itertools::Itertools;

use super::{Located, Tableaux};
use crate::analysis::listed;
use crate::analysis::ranking::{shown, slashed};
use crate::foundation::{Budget, CancellationToken, Matrix, Stop, limits};
use crate::ot::Pair;
use crate::ot::typology::{self, Implications, Language, Winner};
use crate::syntax::code;

pub struct Typology<'a> {
    /// The tableaux that have a candidate.
    pub tableaux: Vec<Located<'a>>,
    /// A sentence about the inputs that give no choice.
    pub caveat: Option<String>,
    /// The work after which the search stops, and gives what it has found.
    pub steps: u64,
    rows: Vec<Vec<usize>>,
    marks: Vec<Cow<'a, Matrix>>,
    /// The file's own winner of each tableau, as the search would name it.
    attested: Vec<Option<u32>>,
    fixed: Vec<Pair>,
    constraints: usize,
}

/// How many languages there are or, if the search did not get to its end, how many it found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tally {
    pub count: usize,
    pub is_complete: bool,
}

impl std::fmt::Display for Tally {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{}{}", if self.is_complete { "" } else { "at least " }, self.count)
    }
}

pub struct Listed<'a> {
    /// Counted from 1.
    pub number: usize,
    /// The winning row of each tableau.
    pub winners: &'a [u32],
    /// The strata from the top down, when each constraint is as high as the language allows.
    pub strata: Vec<Vec<usize>>,
    /// It has every winner that the file gives.
    pub is_attested: bool,
}

pub struct Survey {
    pub tally: Tally,
    pub listed: usize,
    /// Nothing can be said to hold in every language until all have been seen.
    pub implications: Option<Implications>,
}

/// How many languages with the file's own winners are listed beyond the first ones.
const FURTHER_ATTESTED: usize = 10;

impl Tableaux {
    /// The error is a sentence for the user.
    pub fn typology(&self) -> Result<Typology<'_>, String> {
        if !self.has_counts() {
            return Err(Self::NEEDS_COUNTS.to_owned());
        }
        let (tableaux, empty): (Vec<_>, Vec<_>) =
            self.tableaux().partition(|located| located.scored.left_out.len() < located.scored.marks.len());
        if tableaux.is_empty() {
            return Err(
                "No input has a candidate, so there are no languages to list. Put rows under the inputs.".to_owned()
            );
        }
        let inputs = listed(empty.iter().map(|located| code(&slashed(&located.tableau.input.text))), "and", 4);
        let (rows, marks): (Vec<_>, Vec<_>) = tableaux.iter().map(Located::readable).unzip();
        let caveat = if !empty.is_empty() {
            Some(format!("Left out for lack of candidates: {inputs}."))
        } else {
            let no_choice =
                "Every input has only one candidate, so this says nothing about what the constraints allow.";
            rows.iter().all(|rows| rows.len() == 1).then(|| no_choice.to_owned())
        };
        let mut attested = Vec::new();
        for (located, marks) in tableaux.iter().zip(&marks) {
            let winner = located.scored.winner.map(|winner| located.scored.marks.row(winner));
            attested.push(marks.rows().position(|row| Some(row) == winner).map(|row| row as u32));
        }
        let fixed = self.constraints.rank_steps(&self.declared).into_iter().map(|step| step.pair).collect();
        let (steps, constraints) = (limits::TYPOLOGY_STEPS, self.constraints.len());
        let typology = Typology { tableaux, caveat, steps, rows, marks, attested, fixed, constraints };
        if typology::used_constraints(&typology.matrices(), &typology.fixed).len() > limits::TYPOLOGY_CONSTRAINTS {
            return Err(format!(
                "A typology can have at most {} constraints that some candidate violates.",
                limits::TYPOLOGY_CONSTRAINTS
            ));
        }
        Ok(typology)
    }
}

impl Typology<'_> {
    fn matrices(&self) -> Vec<&Matrix> {
        self.marks.iter().map(|marks| &**marks).collect()
    }

    /// Calls `found` with each language and its number, and keeps none. It fails only if it is cancelled.
    fn each(
        &self,
        cancellation: &CancellationToken,
        mut found: impl FnMut(usize, Language) -> Result<(), Stop>,
    ) -> Result<Tally, Stop> {
        let (mut count, mut budget) = (0, Budget::new(self.steps, cancellation));
        let outcome = typology::languages(&self.matrices(), &self.fixed, &mut budget, &mut |language| {
            count += 1;
            found(count, language)
        });
        match outcome {
            Err(Stop::Cancelled) => Err(Stop::Cancelled),
            outcome => Ok(Tally { count, is_complete: outcome.is_ok() }),
        }
    }

    /// Counts the languages, but no further than one past `most`.
    pub fn count(&self, most: usize, cancellation: &CancellationToken) -> Result<Tally, Stop> {
        self.each(cancellation, |number, _| if number > most { Err(Stop::Limit) } else { Ok(()) })
    }

    /// Lists the first languages, and a few of the file's own among the later ones. The rest are only counted.
    pub fn survey(
        &self,
        first: usize,
        cancellation: &CancellationToken,
        mut list: impl FnMut(Listed) -> Result<(), Stop>,
    ) -> Result<Survey, Stop> {
        let (mut implications, mut listed) = (Implications::new(&self.matrices()), 0);
        let has_winners = self.attested.iter().any(Option::is_some);
        let tally = self.each(cancellation, |number, language| {
            implications.add(language.winners);
            let agrees = |(own, winner): (&Option<u32>, &u32)| own.is_none_or(|own| own == *winner);
            let is_attested = has_winners && self.attested.iter().zip(language.winners).all(agrees);
            if number > first && !(is_attested && listed - first < FURTHER_ATTESTED) {
                return Ok(());
            }
            let mut strata: Vec<Vec<usize>> = Vec::new();
            for (constraint, level) in language.levels(self.constraints).into_iter().enumerate() {
                strata.resize(strata.len().max(level + 1), Vec::new());
                strata[level].push(constraint);
            }
            listed += 1;
            list(Listed { number, winners: language.winners, strata, is_attested })
        })?;
        Ok(Survey { tally, listed, implications: tally.is_complete.then_some(implications) })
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
