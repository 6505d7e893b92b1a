//! Constraint cloning (Pater 2007): resolving a conflict with a copy of a constraint that sees only some inputs.
//!
//! If /bank/ needs `Max ≫ NoCoda` and /mat/ needs `NoCoda ≫ Max`, a copy of Max indexed to /bank/ can stand above
//! NoCoda while Max stays below. That works for any constraint that prefers only winners for some inputs of the
//! conflict, and has no W for the others.

use itertools::Itertools;

use super::pair::Pair;
use crate::ot::constraint::ConstraintId;

/// A pair of a conflict, with an input that it comes from. A pair that comes from several is listed once for each.
pub struct InputPair<'a, I> {
    pub pair: &'a Pair,
    /// A `rank` line has none.
    pub input: Option<I>,
}

/// A constraint to clone, and the inputs to index the copy to.
pub struct CloneProposal<I> {
    pub constraint: ConstraintId,
    pub inputs: Vec<I>,
}

/// The ways to resolve a conflict by cloning, those with the fewest inputs first.
pub fn clones_for<I: Ord + Clone>(
    conflict: &[InputPair<I>],
    may_clone: impl Fn(ConstraintId) -> bool,
) -> Vec<CloneProposal<I>> {
    let mut proposals = Vec::new();
    for constraint in conflict.iter().flat_map(|member| member.pair.w.iter()).sorted().dedup() {
        if may_clone(constraint)
            && let Some(inputs) = inputs_to_index(conflict, constraint)
        {
            proposals.push(CloneProposal { constraint, inputs });
        }
    }
    proposals.sort_by_key(|proposal| proposal.inputs.len());
    proposals
}

/// The inputs for which the constraint has a W. `None` if it also has an L for one of them, or a W that has no input.
fn inputs_to_index<I: Ord + Clone>(conflict: &[InputPair<I>], constraint: ConstraintId) -> Option<Vec<I>> {
    let mut inputs = Vec::new();
    for member in conflict.iter().filter(|member| member.pair.w.contains(constraint)) {
        inputs.push(member.input.clone()?);
    }
    inputs.sort();
    inputs.dedup();
    let with_an_l = conflict.iter().filter(|member| member.pair.l.contains(constraint));
    if with_an_l.filter_map(|member| member.input.as_ref()).any(|input| inputs.contains(input)) {
        return None;
    }
    Some(inputs)
}
