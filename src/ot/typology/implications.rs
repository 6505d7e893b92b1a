//! The t-order: statements such as "if /mat/ keeps its coda, so does /tak/" that hold in every language of a typology.
//!
//! For each candidate, it keeps the intersection of all the languages in which that candidate wins. So it can take in
//! the languages one at a time, and none need be stored.

use super::language::{TableauId, Winner};
use crate::foundation::{BitSet, IndexVec, SparseSet, define_index_type};
use crate::ot::marks::{MarkTable, RowId};

define_index_type! {
    /// A candidate's position when those of all the tableaux are put in one list.
    struct CandidateId = u32;
}

/// Wherever the antecedent wins, so does the consequent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Implication {
    pub antecedent: Winner,
    pub consequent: Winner,
}

/// The implications that hold in all the languages added so far.
pub struct Implications {
    /// The first candidate of each tableau.
    starts: IndexVec<TableauId, CandidateId>,
    /// For each candidate that has won, the winners that it has always come with.
    companions: IndexVec<CandidateId, Option<BitSet<CandidateId>>>,
    /// The winners of every language, once there has been one.
    universal: Option<BitSet<CandidateId>>,
    /// The winners of the language that was added last.
    previous: BitSet<CandidateId>,
}

impl Implications {
    pub fn new(tableaux: &IndexVec<TableauId, &MarkTable>) -> Self {
        let mut starts = IndexVec::new();
        let mut companions = IndexVec::new();
        for tableau in tableaux {
            starts.push(companions.next_idx());
            companions.resize(companions.len() + tableau.len(), None);
        }
        Self { starts, companions, universal: None, previous: BitSet::default() }
    }

    /// Takes in a language, given as the winning row of each tableau.
    pub fn add(&mut self, language: &IndexVec<TableauId, RowId>) {
        let candidates = self.starts.iter().zip(language).map(|(&start, row)| start + row.index());
        let winners: BitSet<CandidateId> = candidates.clone().collect();
        let gone: SparseSet<CandidateId> = self.previous.iter().filter(|&winner| !winners.contains(winner)).collect();
        for winner in candidates {
            let companions = self.companions[winner].get_or_insert_with(|| winners.clone());
            if self.previous.contains(winner) {
                // Neighbouring languages differ little, and a winner of both can only lose companions that have gone.
                companions.remove_all(&gone);
            } else {
                companions.intersect_with(&winners);
            }
        }
        self.universal.get_or_insert_with(|| winners.clone()).remove_all(&gone);
        self.previous = winners;
    }

    /// All the implications, but for those whose consequent wins in every language anyway.
    pub fn iter(&self) -> impl Iterator<Item = Implication> + '_ {
        self.companions.indices().flat_map(move |candidate| {
            let implied = self.implied_by(candidate);
            implied.map(move |other| Implication { antecedent: self.locate(candidate), consequent: self.locate(other) })
        })
    }

    fn implied_by(&self, candidate: CandidateId) -> impl Iterator<Item = CandidateId> + '_ {
        let companions = self.companions[candidate].iter().flat_map(BitSet::iter);
        companions.filter(move |&other| other != candidate && !self.always_wins(other))
    }

    fn always_wins(&self, candidate: CandidateId) -> bool {
        self.universal.as_ref().is_some_and(|universal| universal.contains(candidate))
    }

    fn locate(&self, candidate: CandidateId) -> Winner {
        let tableau = TableauId::new(self.starts.as_raw_slice().partition_point(|&start| start <= candidate) - 1);
        Winner { tableau, row: RowId::new(candidate.index() - self.starts[tableau].index()) }
    }
}
