//! Writes a number of violations as a tableau shows it.

/// More stars than this are hard to count at a glance.
const MAX_STARS: usize = 6;

/// `**` for 2 and nothing for 0. A large or negative count is written as a number.
pub fn stars(count: i32) -> String {
    match usize::try_from(count) {
        Ok(stars) if stars <= MAX_STARS => "*".repeat(stars),
        _ => count.to_string(),
    }
}
