//! Aligns a typed candidate with its input, and so counts its violations of faithfulness.
//!
//! A tableau says that /pat/ may become `ba`, but not how. An alignment does:
//!
//! ```text
//! p a t      p changes to b, which violates Ident(voice)
//! b a        t is deleted, which violates Max
//! ```
//!
//! As for edit distance, an alignment is a path through a table with a row for each gap of the input and a column for
//! each gap of the candidate. A move down deletes a segment, a move right inserts one, and a diagonal move pairs two.
//!
//! - [`moves`] says which moves there are from a cell, and what each violates and costs.
//! - [`subscripts`] has the pairings that the user has fixed, as in /a₁t₂/ and `t₂a₁`.
//! - [`table`] finds the cheapest path, which is the alignment that a linguist most likely means.
//! - [`typed`] looks for another path when the user has typed marks that the cheapest does not give.

mod moves;
mod subscripts;
mod table;
mod typed;

use moves::{Aligner, AlignmentMode};
use table::AlignmentTable;
use typed::TypedMarks;

use super::count::Count;
use super::counter::Counter;
use crate::foundation::{Budget, CancellationToken, Stop, limits};
use crate::ot::marks::Mark;
use crate::phonology::{Form, Inventory};

impl Counter {
    /// The violations of a candidate under its most natural alignment.
    pub fn count(&self, input: &Form, candidate: &Form, inventory: &Inventory) -> Count {
        if input.segments == candidate.segments && candidate.subscripts.is_empty() {
            return self.markedness(candidate, inventory);
        }
        let aligner = Aligner::new(self, input, candidate, inventory, AlignmentMode::Natural);
        aligner.count(&AlignmentTable::new(&aligner).cheapest_path())
    }

    /// The violations under the alignment that agrees best with some `typed` marks, which may be zeros. Any alignment
    /// with the fewest edits will do, and any of its changes may be taken as a deletion and an insertion.
    pub fn count_as_typed(
        &self,
        input: &Form,
        candidate: &Form,
        typed: &[Mark],
        inventory: &Inventory,
        cancellation: &CancellationToken,
    ) -> Result<Count, Stop> {
        let typed = TypedMarks::new(self, typed);
        let mut best = self.count(input, candidate, inventory);
        for mode in [AlignmentMode::Natural, AlignmentMode::Generous] {
            let misses = typed.misses_of(&best, self);
            let is_faithful = best.steps.is_empty();
            if misses == 0 || is_faithful {
                break;
            }
            let aligner = Aligner::new(self, input, candidate, inventory, mode);
            let mut budget = Budget::new(limits::ALIGNMENTS, cancellation);
            if let Some(path) = typed.closest_path(&AlignmentTable::new(&aligner), misses, &mut budget)? {
                best = aligner.count(&path);
            }
        }
        Ok(best)
    }
}
