//! Finds the place that stands for a constraint in a file of tableaux, for a diagnostic or a hint to be shown at.

use rustc_hash::FxHashSet;

use super::model::Tableaux;
use crate::ot::ConstraintId;
use crate::syntax::TextRange;

pub struct FirstMention {
    pub constraint: ConstraintId,
    /// Of its name.
    pub span: TextRange,
}

impl Tableaux {
    /// Where this file declares each constraint or, failing that, first has its column. One that has neither is left
    /// out. The mentions are in the order of the constraints.
    pub fn first_mentions(&self, constraints: impl Iterator<Item = ConstraintId>) -> Vec<FirstMention> {
        let mut mentions = Vec::new();
        let mut unplaced = FxHashSet::default();
        for constraint in constraints {
            match self.constraints[constraint].declaration(&self.declared) {
                Some(line) if line.place.file.is_none() => {
                    mentions.push(FirstMention { constraint, span: line.place.span });
                }
                _ => {
                    unplaced.insert(constraint);
                }
            }
        }
        let mut header_cells = self.blocks().flat_map(|block| block.header());
        while !unplaced.is_empty()
            && let Some(cell) = header_cells.next()
        {
            if unplaced.remove(&cell.constraint) {
                mentions.push(FirstMention { constraint: cell.constraint, span: cell.span });
            }
        }
        mentions.sort_unstable_by_key(|mention| mention.constraint);
        mentions
    }
}
