//! Which constraints a printed tableau has columns for, in what order, and with what lines between them.

use itertools::Itertools;

use crate::analysis::ranking::Ranking;
use crate::analysis::tableaux::PlacedTableau;
use crate::foundation::BitSet;
use crate::ot::ConstraintId;
use crate::render::table::{Align, Border, TableColumn};

/// If a tableau is written with more columns than this, those without a mark are left out.
const MAX_COLUMNS_KEPT_WHOLE: usize = 12;

/// A constraint that has a column.
#[derive(Clone, Copy)]
pub struct ShownConstraint {
    pub constraint: ConstraintId,
    /// The constraint whose marks it shows. A learnt copy has none of its own, and shows its general constraint's.
    pub marks_of: ConstraintId,
}

/// A tableau's own columns, the other constraints that mark its candidates, and the learnt copies that see it,
/// in ranked order.
pub fn constraints_of(ranking: &Ranking, placed: PlacedTableau) -> Vec<ShownConstraint> {
    let mut ids: BitSet<ConstraintId> = placed.scored.marks.rows().flatten().map(|mark| mark.constraint).collect();
    if placed.columns.ids.len() <= MAX_COLUMNS_KEPT_WHOLE {
        ids.extend(placed.columns.ids.iter().flatten().copied());
    }
    let mut shown = ids.iter().map(|id| ShownConstraint { constraint: id, marks_of: id }).collect_vec();
    for copy in ranking.copies_of(&placed.key(), std::iter::empty()) {
        if let Some(copy_of) = &ranking.constraints[copy].copy_of {
            shown.push(ShownConstraint { constraint: copy, marks_of: copy_of.general });
        }
    }
    shown.sort_by_key(|column| ranked_order(ranking, column.constraint));
    shown
}

/// A key that sorts constraints by stratum, and within one as the file has them.
pub(super) fn ranked_order(ranking: &Ranking, constraint: ConstraintId) -> impl Ord + use<> {
    (ranking.levels[constraint], constraint)
}

/// The columns of some constraints that are in ranked order. Lines are dashed within a stratum, and solid between two.
pub(super) fn ranked_columns(ranking: &Ranking, constraints: impl Iterator<Item = ConstraintId>) -> Vec<TableColumn> {
    let mut columns = Vec::new();
    let mut previous_level = None;
    for constraint in constraints {
        let level = ranking.levels[constraint];
        let border = match previous_level {
            None => Border::Double,
            Some(previous) if previous == level => Border::Dashed,
            Some(_) => Border::Solid,
        };
        let title = ranking.constraints.name(constraint).to_owned();
        columns.push(TableColumn { title, border, align: Align::Center });
        previous_level = Some(level);
    }
    columns
}
