//! Traces winner–loser pairs back to the rows of the tableaux that give them.

use rustc_hash::FxHashMap;

use super::model::Tableaux;
use super::placed::PlacedTableau;
use crate::analysis::ranking::{Evidence, Ranking};
use crate::foundation::BitSet;
use crate::ot::{RowId, Slot};

impl Tableaux {
    /// For each slot of the ranking's support, at most `most` of the `rank` lines and rows that give its pair.
    pub(in crate::analysis) fn evidence(&self, ranking: &Ranking, slots: &[Slot], most: usize) -> Vec<Vec<Evidence>> {
        let recorded = ranking.recorded_evidence(slots, most);
        // A learner that goes by errors builds a support of its own, and records where every pair came from.
        if ranking.learnt.is_some() {
            return recorded;
        }
        let wanted_count = |slot: Slot| most.min(ranking.support.count(slot));
        let mut by_slot: FxHashMap<Slot, Vec<Evidence>> = slots.iter().copied().zip(recorded).collect();
        // The slots that still lack some evidence. The pass over the file ends when none is left.
        let mut lacking: BitSet<Slot> =
            slots.iter().copied().filter(|&slot| by_slot[&slot].len() < wanted_count(slot)).collect();
        let mut lacking_count = lacking.len();
        for placed in self.tableaux() {
            if lacking_count == 0 {
                break;
            }
            for loser in &placed.scored.slots {
                if !lacking.contains(loser.slot) {
                    continue;
                }
                let known = by_slot.entry(loser.slot).or_default();
                known.push(placed.evidence(loser.row));
                if known.len() == wanted_count(loser.slot) {
                    lacking.remove(loser.slot);
                    lacking_count -= 1;
                }
            }
        }
        slots.iter().map(|slot| by_slot[slot].clone()).collect()
    }
}

impl PlacedTableau<'_> {
    /// The comparison of the winner with one loser.
    pub fn evidence(&self, loser: RowId) -> Evidence {
        Evidence {
            span: self.row_span(loser),
            input: Some(self.tableau.input.text.to_string()),
            gloss: self.tableau.gloss.clone(),
            winner: self.scored.winner.map_or("", |winner| self.form(winner)).to_owned(),
            loser: self.form(loser).to_owned(),
            tag_at: self.tag_at(),
        }
    }
}
