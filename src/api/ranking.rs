//! The ranking of a file's constraints, and what follows from it.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Serialize;

use super::error::Error;
use crate::analysis::ranking::Ranking;
use crate::analysis::{Analysis, Effort};
use crate::foundation::{CancellationToken, Set};

#[derive(Clone, Copy, Debug, Default)]
pub struct RankOptions {
    /// Also find the skeletal basis, which can take much longer.
    pub with_basis: bool,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct RankingReport {
    /// If it is false, the strata are those of the rows that are in no conflict.
    pub consistent: bool,
    #[serde(skip_serializing_if = "str::is_empty")]
    pub learner: &'static str,
    /// From the top down.
    pub strata: Vec<Vec<String>>,
    /// Each is a smallest set of rows that no ranking satisfies.
    pub conflicts: Vec<Vec<ConflictRow>>,
    pub basis: Vec<BasisRule>,
    /// Each word that an indexed constraint sees, with those constraints.
    pub indexed: BTreeMap<String, Vec<String>>,
    pub wugs: Vec<WugScore>,
    /// The constraints whose kind was guessed from their name, each with that kind.
    pub inferred: BTreeMap<String, &'static str>,
    pub predictions: Vec<TableauPrediction>,
}

#[derive(Clone, Debug, Serialize)]
pub struct ConflictRow {
    /// Counted from 1.
    pub line: usize,
    /// `None` for a `rank` line.
    pub input: Option<String>,
    pub winner: String,
    pub loser: String,
}

/// One of `w` must dominate all of `l`.
#[derive(Clone, Debug, Serialize)]
pub struct BasisRule {
    pub w: Vec<String>,
    pub l: Vec<String>,
}

/// A wug surfaces unchanged under `faithful` out `of` so many indexations.
#[derive(Clone, Debug, Serialize)]
pub struct WugScore {
    pub form: String,
    pub faithful: usize,
    pub of: usize,
}

/// What the grammar makes of a tableau without a winner.
#[derive(Clone, Debug, Serialize)]
pub struct TableauPrediction {
    pub line: usize,
    pub input: String,
    /// The candidates that the ranking picks.
    pub winners: Vec<String>,
    /// All the candidates that the data leave open.
    pub possible: Vec<String>,
    /// A candidate that is not listed, and can beat all that are.
    pub missing: Option<String>,
}

/// Ranks the constraints of some tableaux, or of a lexicon that declares constraints.
pub fn rank(
    analysis: &mut Analysis,
    options: RankOptions,
    cancellation: &CancellationToken,
) -> Result<RankingReport, Error> {
    analysis.catch_up(Effort::Ranking, cancellation).map_err(|_| Error::Cancelled)?;
    let ranking = analysis.ranking().ok_or(Error::NoConstraints)?;
    let mut inferred = BTreeMap::new();
    for constraint in ranking.constraints.iter() {
        if constraint.is_inferred {
            inferred.insert(constraint.name.clone(), constraint.kind.name());
        }
    }
    Ok(RankingReport {
        consistent: ranking.is_consistent(),
        learner: ranking.learner.name(),
        strata: ranking.strata().into_iter().map(|stratum| stratum.into_iter().map(str::to_owned).collect()).collect(),
        conflicts: conflicts(analysis, ranking),
        basis: if options.with_basis { basis(ranking)? } else { Vec::new() },
        indexed: indexed_words(analysis, ranking),
        wugs: wug_scores(analysis),
        inferred,
        predictions: predictions(analysis),
    })
}

fn conflicts(analysis: &Analysis, ranking: &Ranking) -> Vec<Vec<ConflictRow>> {
    let mut conflicts = Vec::new();
    for conflict in &ranking.conflicts {
        let mut rows = Vec::new();
        for (_, evidence) in &conflict.members {
            rows.push(ConflictRow {
                line: analysis.line_number(evidence.span.start),
                input: evidence.input.clone(),
                winner: evidence.winner.clone(),
                loser: evidence.loser.clone(),
            });
        }
        conflicts.push(rows);
    }
    conflicts
}

fn basis(ranking: &Ranking) -> Result<Vec<BasisRule>, Error> {
    let names = |constraints: &Set| constraints.iter().map(|id| ranking.constraints.name(id).to_owned()).collect();
    let pairs = ranking.basis().map_err(Error::BasisTooLarge)?;
    Ok(pairs.iter().map(|pair| BasisRule { w: names(&pair.w), l: names(&pair.l) }).collect())
}

fn indexed_words(analysis: &Analysis, ranking: &Ranking) -> BTreeMap<String, Vec<String>> {
    let mut words: BTreeMap<String, Vec<String>> = BTreeMap::new();
    if ranking.constraints.iter().all(|constraint| constraint.copy_of.is_none()) {
        return words;
    }
    let mut add = |word: &str, copies: Vec<usize>| {
        for copy in copies {
            words.entry(word.to_owned()).or_default().push(ranking.constraints.name(copy).to_owned());
        }
    };
    if let Some(tableaux) = analysis.tableaux() {
        for located in tableaux.tableaux() {
            add(&located.tableau.input.text, ranking.copies_of(&located.key(), located.tags()));
        }
    }
    if let Some(lexicon) = analysis.lexicon() {
        for word in lexicon.attested_words() {
            for (entry, _) in word.all_forms() {
                add(&entry.value.text, ranking.copies_of(&entry.value.text, word.labels()));
            }
        }
    }
    // A word can have several rows.
    for names in words.values_mut() {
        *names = names.drain(..).unique().collect();
    }
    words
}

fn wug_scores(analysis: &Analysis) -> Vec<WugScore> {
    let Some(phonotactics) = analysis.lexicon().and_then(|lexicon| lexicon.phonotactics()) else { return Vec::new() };
    let mut scores = Vec::new();
    for wug in &phonotactics.wugs {
        scores.push(WugScore { form: wug.form.to_string(), faithful: wug.faithful(), of: wug.outputs.len() });
    }
    scores
}

fn predictions(analysis: &Analysis) -> Vec<TableauPrediction> {
    let Some(tableaux) = analysis.tableaux() else { return Vec::new() };
    let mut predictions = Vec::new();
    for located in tableaux.tableaux() {
        if located.tableau.winner().is_some() || located.tableau.rows.is_empty() {
            continue;
        }
        let (mut winners, mut possible) = (Vec::new(), Vec::new());
        for (row, is_picked) in tableaux.predictions(located) {
            possible.push(located.form(row).to_owned());
            if is_picked {
                winners.push(located.form(row).to_owned());
            }
        }
        predictions.push(TableauPrediction {
            line: analysis.line_number(located.span().start),
            input: located.tableau.input.text.to_string(),
            winners,
            possible,
            missing: tableaux.unlisted_winner(located).map(|unlisted| unlisted.form.clone()),
        });
    }
    predictions
}
