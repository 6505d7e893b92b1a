//! The Pareto frontier of a list.

use super::{Budget, Stop};

/// What one comparison costs a [`Budget`].
const COMPARISON_STEPS: usize = 4;

/// The items that no other outdoes, in order. `outdoes` must be transitive. Of two that outdo each other, the first stays.
pub fn frontier<T>(
    items: impl IntoIterator<Item = T>,
    budget: &mut Budget,
    outdoes: impl Fn(&T, &T) -> bool,
) -> Result<Vec<T>, Stop> {
    let mut kept = Vec::new();
    for item in items {
        budget.spend(COMPARISON_STEPS * kept.len())?;
        if !kept.iter().any(|other| outdoes(other, &item)) {
            kept.retain(|other| !outdoes(&item, other));
            kept.push(item);
        }
    }
    Ok(kept)
}
