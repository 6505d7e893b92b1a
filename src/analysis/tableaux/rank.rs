//! Ranks a file of tableaux, and traces pairs back to their rows.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{Located, Scored, Tableaux};
use crate::analysis::ranking::{Conflict, Datum, Evidence, Ranking, rank_evidence};
use crate::foundation::{Bits, Budget, CancellationToken, Entry, Stop, frontier, zip_rows};
use crate::ot::ranking::stratified::{TrainingWord, indexed};
use crate::ot::{Pair, Support, admits};
use crate::syntax::model::declaration::Learner;

impl Tableaux {
    pub(super) fn rank(&mut self) {
        let mut ranking = if self.declared.learner == Learner::Stratified {
            let groups = self
                .tableaux()
                .filter(|located| located.scored.winner.is_some())
                .map(|located| (located.key(), located))
                .into_group_map();
            let words = groups.into_iter().map(|(key, tableaux)| ListedWord { key, tableaux, support: &self.support });
            let words = words.sorted_unstable_by(|a, b| a.key.cmp(&b.key)).collect_vec();
            Ranking::learn(&self.constraints, &self.declared, &words, &[], &self.cancellation)
                .unwrap_or_else(|_cancelled| Ranking::unranked(self.constraints.clone(), &self.cancellation))
        } else {
            let steps = self.constraints.rank_steps(&self.declared);
            let origins = self
                .rank_slots
                .iter()
                .zip(&steps)
                .map(|(&slot, step)| (slot, rank_evidence(step, &self.constraints)))
                .collect();
            let mut candidates = self.tableaux().flat_map(|located| located.scored.marks.rows());
            Ranking::of_support(
                self.constraints.clone(),
                self.declared.learner,
                self.support.clone(),
                origins,
                &mut candidates,
                &self.cancellation,
            )
        };
        let with_bounded = (0..self.parts.len()).filter(|&index| self.summaries[index].has_bounded_winner);
        let bounded = with_bounded
            .flat_map(|index| self.parts[index].tableaux(self.starts[index]))
            .filter_map(|located| located.bounding());
        ranking.conflicts =
            bounded.chain(ranking.located_conflicts(|slots| self.evidence(&ranking, slots, 1))).collect();
        ranking.conflicts.sort_by_key(|conflict| conflict.members[0].1.span);
        self.ranking = Arc::new(ranking);
        self.diagnostics = self.file_diagnostics();
    }

    pub(in crate::analysis) fn evidence(&self, ranking: &Ranking, slots: &[usize], most: usize) -> Vec<Vec<Evidence>> {
        let mut found: FxHashMap<usize, Vec<Evidence>> =
            slots.iter().copied().zip(ranking.evidence(slots, most)).collect();
        let is_short = |slot: usize, known: &[Evidence]| known.len() < most.min(ranking.support.count(slot));
        let mut wanted: Bits =
            found.iter().filter(|(slot, known)| is_short(**slot, known)).map(|(&slot, _)| slot).collect();
        let mut left = if ranking.learnt.is_some() { 0 } else { wanted.len() };
        for located in self.tableaux() {
            if left == 0 {
                break;
            }
            for &(row, slot) in &located.scored.slots {
                if let Some(known) = wanted.contains(slot as usize).then(|| found.get_mut(&(slot as usize))).flatten() {
                    known.push(located.evidence(row as usize));
                    if !is_short(slot as usize, known) {
                        wanted.remove(slot as usize);
                        left -= 1;
                    }
                }
            }
        }
        slots.iter().map(|slot| found[slot].clone()).collect()
    }

    /// A pair of a tableau in terms of the ranking, where a learnt copy takes over its constraint's part.
    pub fn as_ranked(&self, located: Located, pair: &Pair) -> Pair {
        let Some(learnt) = &self.ranking.learnt else { return pair.clone() };
        let copies = learnt.words.get(&located.key()).into_iter().flat_map(|word| &word.0);
        indexed(
            pair,
            &copies.filter_map(|&copy| Some((self.ranking.constraints[copy].copy_of.as_ref()?.0, copy))).collect_vec(),
        )
    }

    /// Whether the data leave it open that a pair holds.
    pub fn allows(&self, located: Located, pairs: impl Iterator<Item = Pair>) -> bool {
        admits(self.ranking.pairs(), pairs.map(|pair| self.as_ranked(located, &pair)).collect())
    }

    /// The rows of a tableau without a winner that no other beats outright. One that beats these beats the rest.
    pub(super) fn unbeaten(&self, scored: &Scored) -> Vec<usize> {
        let bounds = |&a: &usize, &b: &usize| {
            let (a, b) = (scored.marks.row(a), scored.marks.row(b));
            zip_rows(a, b).all(|(_, own, other)| own <= other) && a != b
        };
        frontier(scored.rivals(), &mut Budget::new(u64::MAX, &self.cancellation), bounds).unwrap_or_default()
    }

    /// The candidates of a tableau without a winner that some ranking which fits the data would pick,
    /// each with whether the derived ranking does. They must also beat any rival that GEN found missing.
    pub fn predictions(&self, located: Located) -> Vec<(usize, bool)> {
        let marks = &located.scored.marks;
        let unbeaten = self.unbeaten(located.scored);
        let unlisted = self.unlisted_winner(located).map(|unlisted| &unlisted.marks[..]);
        let rivals = unbeaten.iter().map(|&row| marks.row(row)).chain(unlisted).collect_vec();
        let mut predictions = Vec::new();
        for row in unbeaten.into_iter().take_while(|_| !self.cancellation.is_cancelled()) {
            let pairs = || rivals.iter().map(|rival| Pair::compare(marks.row(row), rival));
            if self.allows(located, pairs()) {
                let is_picked = pairs().all(|pair| self.as_ranked(located, &pair).holds(|id| self.ranking.levels[id]));
                predictions.push((row, is_picked));
            }
        }
        predictions
    }
}

impl Located<'_> {
    pub fn evidence(&self, loser: usize) -> Evidence {
        let tableau = self.tableau;
        Evidence {
            span: self.row_span(loser),
            input: Some(tableau.input.text.to_string()),
            gloss: tableau.gloss.clone(),
            winner: self.scored.winner.map_or("", |winner| self.form(winner)).to_owned(),
            loser: self.form(loser).to_owned(),
            tag_at: self.tag_at(),
        }
    }

    fn bounding(&self) -> Option<Conflict> {
        let (winner, rivals) = (self.scored.winner?, self.scored.bounded_by.as_ref()?);
        let members = rivals.iter().map(|&rival| (self.scored.pair(winner, rival), self.evidence(rival))).collect();
        Some(Conflict { members, bounded: Some(self.row_span(winner)), slots: Vec::new() })
    }
}

/// The tableaux of one word, whose rivals are its listed losers.
struct ListedWord<'a> {
    key: String,
    tableaux: Vec<Located<'a>>,
    support: &'a Support,
}

impl TrainingWord for ListedWord<'_> {
    /// A tableau of the word, and a row in it.
    type Rival = (usize, usize);

    fn errors(&self, level: &dyn Fn(usize) -> usize, _: &CancellationToken) -> Result<Vec<(Pair, Self::Rival)>, Stop> {
        let mut pairs = self.listed_pairs();
        pairs.retain(|(pair, _)| !pair.holds(level));
        Ok(pairs)
    }

    fn violates(&self, constraint: usize) -> bool {
        let has = |marks: &[Entry]| marks.iter().any(|mark| mark.0 as usize == constraint);
        self.tableaux.iter().any(|located| located.scored.marks.rows().any(has))
    }
}

impl Datum for ListedWord<'_> {
    fn key(&self) -> &str {
        &self.key
    }

    fn evidence(&self, &(tableau, row): &Self::Rival) -> Evidence {
        self.tableaux[tableau].evidence(row)
    }

    fn listed_pairs(&self) -> Vec<(Pair, Self::Rival)> {
        let slots = self.tableaux.iter().enumerate().flat_map(|(index, located)| {
            located.scored.slots.iter().map(move |&(row, slot)| (slot, (index, row as usize)))
        });
        slots.map(|(slot, rival)| (self.support.pair(slot as usize).clone(), rival)).collect()
    }
}
