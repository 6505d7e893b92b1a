//! Sets, searches and limits that every layer shares. Nothing here knows any linguistics.

mod cancellation;
pub mod hitting;
pub mod limits;
mod matrix;
mod set;

pub use cancellation::{Budget, CancellationToken, Stop};
pub use matrix::{Entry, Matrix, value_in, zip_rows};
pub use set::{Bits, Set};

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Less text than this is read sooner than threads are started.
pub const THREAD_BYTES: usize = 1 << 18;

/// Locks a mutex even if its last holder panicked, since one failed request must not lock out the others.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A hash strong enough to stand for its value in a cache.
pub fn fingerprint(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// Folds one number into a fingerprint, for loops too hot for [`fingerprint`].
pub fn mix(state: u64, value: u64) -> u64 {
    let wide = u128::from(state ^ 0x243f_6a88_85a3_08d3) * u128::from(value ^ 0x9e37_79b9_7f4a_7c15);
    (wide as u64 ^ (wide >> 64) as u64).wrapping_add(state.rotate_left(23))
}

/// The items that no other outdoes, in order. `outdoes` must be transitive. Of two that outdo each other, the first stays.
pub fn frontier<T>(
    items: impl IntoIterator<Item = T>,
    budget: &mut Budget,
    outdoes: impl Fn(&T, &T) -> bool,
) -> Result<Vec<T>, Stop> {
    const COMPARISON_STEPS: usize = 4;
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
