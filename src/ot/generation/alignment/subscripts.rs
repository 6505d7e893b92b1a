//! The correspondences that subscripts fix between an input and a candidate.
//!
//! Segments with the same number correspond, wherever they stand. That can express what edits cannot: metathesis, as in
//! /a₁t₂/ → `t₂a₁`, and coalescence, as in /a₁i₂/ → `e₁,₂`.

use crate::foundation::SparseSet;
use crate::phonology::Form;

/// Segments are named by their positions in their forms.
pub(super) struct SubscriptLinks {
    /// For each segment of the candidate that has a subscript, the input segments that share it.
    sources: Vec<Option<Vec<usize>>>,
    /// The input segments that have a subscript. Only a subscript can give these a correspondent.
    numbered: SparseSet<usize>,
    /// Those of them that a subscript does give one.
    linked: SparseSet<usize>,
}

impl SubscriptLinks {
    pub fn new(input: &Form, candidate: &Form) -> Self {
        let mut links = Self {
            sources: vec![None; candidate.segments.len()],
            numbered: SparseSet::default(),
            linked: SparseSet::default(),
        };
        // Subscripts pair segments only if both forms have some.
        if input.subscripts.is_empty() || candidate.subscripts.is_empty() {
            return links;
        }
        links.numbered.extend(input.subscripts.iter().map(|subscript| subscript.position));
        for subscript in &candidate.subscripts {
            let sources = links.sources[subscript.position].get_or_insert_default();
            for source in &input.subscripts {
                if source.number == subscript.number && !sources.contains(&source.position) {
                    sources.push(source.position);
                    links.linked.insert(source.position);
                }
            }
        }
        links
    }

    /// The input segments that a segment of the candidate comes from, or `None` if it has no subscript to say.
    pub fn sources_of(&self, candidate_position: usize) -> Option<&[usize]> {
        self.sources[candidate_position].as_deref()
    }

    pub fn is_numbered(&self, input_position: usize) -> bool {
        self.numbered.contains(input_position)
    }

    pub fn is_linked(&self, input_position: usize) -> bool {
        self.linked.contains(input_position)
    }
}
