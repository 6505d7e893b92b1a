//! The preview's tab "Step by step", which retells how the learner built the hierarchy, one stratum at a time.

use itertools::Itertools;
use maud::{Markup, html};

use super::links::linked_table;
use crate::analysis::ranking::Ranking;
use crate::analysis::{Analysis, listed};
use crate::ot::{Slot, Step};
use crate::render::html::sentence;
use crate::render::reports;
use crate::render::table::Table;
use crate::render::tableau::{ComparativeRow, comparative};
use crate::syntax::file_order;

const MAX_STRATA: usize = 40;
const MAX_NAMES_PER_STRATUM: usize = 30;
const MAX_EXAMPLES_PER_STRATUM: usize = 8;

/// What installing one stratum does to the winner–loser pairs.
struct StepEffect {
    /// How many pairs it accounts for.
    accounted: usize,
    /// How many are left for the strata below.
    left: usize,
    /// Of the pairs that it accounts for, those with the fewest Ws.
    examples: Vec<Slot>,
}

pub fn tab(analysis: &Analysis, ranking: &Ranking) -> Markup {
    let hierarchy = ranking.rerun_with_ties();
    let steps = &hierarchy.steps[..hierarchy.steps.len().min(MAX_STRATA)];
    let tables = example_tables(analysis, ranking, &effects(ranking, steps));
    html! {
        p.note {
            "The learner installs one stratum at a time. "
            "A constraint can go in only if it prefers no loser in the pairs that are left. "
            "The pairs in which it prefers the winner are then accounted for."
        }
        @for (level, (step, table)) in steps.iter().zip(&tables).enumerate() {
            h2 { "Stratum " (level + 1) }
            p.hierarchy { (stratum_names(ranking, step)) }
            p { (sentence(&reports::reason(ranking, step))) }
            (linked_table(analysis, table))
        }
        @if steps.len() < hierarchy.steps.len() {
            p.note { (hierarchy.steps.len() - steps.len()) " more strata follow." }
        }
    }
}

fn stratum_names(ranking: &Ranking, step: &Step) -> String {
    listed(step.stratum.iter().map(|&id| ranking.constraints.name(id).to_owned()), "and", MAX_NAMES_PER_STRATUM)
}

fn effects(ranking: &Ranking, steps: &[Step]) -> Vec<StepEffect> {
    let support = &ranking.support;
    let mut remaining = ranking.pairs().live;
    let mut effects = Vec::new();
    for step in steps {
        let before = remaining.clone();
        for &constraint in &step.stratum {
            remaining.remove_all(support.ws(constraint));
        }
        let accounted = before.difference(&remaining);
        let simplicity = |&slot: &Slot| (support.pair(slot).w.len(), support.pair(slot));
        let examples = accounted.iter().k_smallest_by_key(MAX_EXAMPLES_PER_STRATUM, simplicity).collect();
        effects.push(StepEffect { accounted: accounted.len(), left: remaining.len(), examples });
    }
    effects
}

/// For each step, a comparative table of its examples in the order of the file.
fn example_tables(analysis: &Analysis, ranking: &Ranking, effects: &[StepEffect]) -> Vec<Table> {
    // Finding evidence takes a pass over the file, so it is done once for all the steps.
    let all_examples = effects.iter().flat_map(|effect| &effect.examples).copied().collect_vec();
    let mut evidence_for_each = analysis.evidence(&all_examples, 1).into_iter();

    let mut tables = Vec::new();
    for effect in effects {
        let mut rows = Vec::new();
        for (&slot, found) in effect.examples.iter().zip(evidence_for_each.by_ref()) {
            if let Some(evidence) = found.into_iter().next() {
                rows.push(ComparativeRow { pair: ranking.support.pair(slot).clone(), evidence });
            }
        }
        rows.sort_by_key(|row| file_order(row.evidence.span));
        let caption = format!("Accounts for {} of the distinct pairs, and leaves {}", effect.accounted, effect.left);
        tables.push(Table { caption, ..comparative(ranking, &rows) });
    }
    tables
}
