//! Reports on a ranking: why each stratum is where it is, which words are exceptions, and how new words fare.

use itertools::Itertools;

use crate::analysis::lexicon::LexiconResults;
use crate::analysis::listed;
use crate::analysis::ranking::Ranking;
use crate::ot::{ConstraintId, Reason, Step};
use crate::render::table::{Table, TableRow};
use crate::syntax::code_span;

const MAX_NAMES_IN_SENTENCE: usize = 5;

/// Why the learner made a stratum, as a sentence with code spans.
pub fn reason(ranking: &Ranking, step: &Step) -> String {
    let sentence = match &step.reason {
        Reason::Frees { markedness, tie } => return freeing_reason(ranking, markedness, tie.as_deref()),
        Reason::NoLosers => "Prefers no loser that is still to be accounted for.",
        Reason::Markedness => {
            "Prefers no loser that is still to be accounted for, and markedness goes as high as it can."
        }
        Reason::Active => {
            "No set of faithfulness constraints frees any markedness, so all that prefer a winner go here."
        }
        Reason::CutOff => "The search for the smallest set was cut off, so all that prefer a winner go here.",
        Reason::Autonomous => "The most specific faithfulness that accounts for a loser with the least help.",
        Reason::Rest => "No winner needs it any higher, and faithfulness goes as low as it can.",
        Reason::Stuck => "Cannot be ranked.",
    };
    sentence.to_owned()
}

/// `tie` is another set of faithfulness constraints that the learner might have taken.
fn freeing_reason(ranking: &Ranking, freed: &[ConstraintId], tie: Option<&[ConstraintId]>) -> String {
    let mut text = format!("The smallest set of faithfulness constraints that frees {}.", names(ranking, freed));
    if let Some(other) = tie {
        text += &format!(" {} would do as well; the order of the constraints decided.", names(ranking, other));
    }
    text
}

fn names(ranking: &Ranking, constraints: &[ConstraintId]) -> String {
    listed(constraints.iter().map(|&id| code_span(ranking.constraints.name(id))), "and", MAX_NAMES_IN_SENTENCE)
}

/// The indexed copies of constraints that the learner made, each with at most `most_words` of the words that it sees.
pub fn strata_table(ranking: &Ranking, most_words: usize) -> Table {
    let mut rows = Vec::new();
    if let Some(learnt) = &ranking.learnt {
        for (position, copy) in learnt.copies.iter().enumerate() {
            rows.push(TableRow::new([
                ranking.constraints.name(learnt.first_copy + position).to_owned(),
                copy.words.len().to_string(),
                listed(copy.words.iter().cloned(), "and", most_words),
            ]));
        }
    }
    Table::plain("Lexical strata", ["constraint", "words", "which"], rows)
}

/// For each made-up word, in how many of the lexical strata it would surface unchanged, and what else it would become.
pub fn wugs_table(results: &LexiconResults) -> Table {
    let mut rows = Vec::new();
    if let Some(phonotactics) = results.phonotactics() {
        for wug in &phonotactics.wugs {
            rows.push(TableRow::new([
                wug.form.clone(),
                format!("{}/{}", wug.faithful(), wug.outputs.len()),
                wug.outputs.iter().flatten().unique().join(", "),
            ]));
        }
    }
    Table::plain("Well-formedness of the wugs", ["wug", "faithful", "otherwise"], rows)
}
