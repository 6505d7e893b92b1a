//! The hints on a constraint, in its declaration or in a header.

use super::hint::{Hint, HintKind};
use crate::analysis::Analysis;
use crate::render::reports;

/// A constraint's stratum and weight. In a foreign header there is room for only a few letters.
pub fn constraint(analysis: &Analysis, id: usize, offset: u32, is_brief: bool, hints: &mut Vec<Hint>) {
    let Some(ranking) = analysis.ranking() else { return };
    let (own, level) = (&ranking.constraints[id], ranking.levels[id]);
    let kind = if own.is_inferred { format!(", {}", own.kind.name()) } else { String::new() };
    let label = if is_brief { format!("{}{kind}", level + 1) } else { format!("stratum {}{kind}", level + 1) };
    let tooltip = format!(
        "Stratum {} of {}. {}",
        level + 1,
        ranking.hierarchy.steps.len(),
        reports::reason(ranking, &ranking.hierarchy.steps[level])
    );
    hints.push(Hint::new(HintKind::Strata, offset, label, tooltip));
    if let Some(fit) = analysis.tableaux().and_then(|tableaux| tableaux.fit()) {
        let caveat = if fit.converged { "" } else { " (not converged)" };
        hints.push(Hint::new(
            HintKind::Weights,
            offset,
            format!("weight {:.2}{caveat}", fit.weights[id]),
            "Its MaxEnt weight.",
        ));
    }
}
