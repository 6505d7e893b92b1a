//! Turns `rank` lines into winner–loser pairs, so that the learners treat them like any other data.
//!
//! `rank A, B >> C, D` gives two pairs. Both have an L for `C` and `D`. One has a W for `A`, and the other for `B`.

use itertools::Itertools;

use super::list::Constraints;
use crate::analysis::declared::{Declared, RankedName};
use crate::ot::{ConstraintId, Pair};
use crate::syntax::TextRange;

/// A step of a `rank` line: one constraint above the whole next group.
#[derive(Clone, Debug)]
pub struct RankStep {
    pub pair: Pair,
    /// The line, or the one in this file that leads to it.
    pub span: TextRange,
}

impl Constraints {
    /// The steps of all the `rank` lines. A name that is no constraint's is passed over.
    pub fn rank_steps(&self, declared: &Declared) -> Vec<RankStep> {
        let mut steps = Vec::new();
        for line in &declared.ranks {
            let groups = line.groups.iter().map(|group| self.known_in(group)).filter(|group| !group.is_empty());
            for (above, below) in groups.tuple_windows() {
                for higher in above {
                    steps.push(RankStep { pair: Pair::new([higher], below.iter().copied()), span: line.here });
                }
            }
        }
        steps
    }

    fn known_in(&self, group: &[RankedName]) -> Vec<ConstraintId> {
        group.iter().filter_map(|ranked| self.find_by_either_name(&ranked.name)).collect()
    }
}
