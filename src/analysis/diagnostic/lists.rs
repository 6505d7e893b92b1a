//! Words a list within a message, and cuts a long one short.

use itertools::Itertools;

/// How many items a message names before it only counts the rest.
const ITEMS_IN_A_MESSAGE: usize = 4;

/// Items as a phrase: `a, b and c`, or past `most`, `a, b and 5 more`.
pub fn listed(items: impl IntoIterator<Item = String>, conjunction: &str, most: usize) -> String {
    let mut items = items.into_iter();
    // One item too many is still shown, since "1 more" would be no shorter.
    let mut shown = items.by_ref().take(most + 1).collect_vec();
    let further = items.count();
    if further > 0 {
        shown[most] = format!("{} more", further + 1);
    }
    match shown.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} {conjunction} {last}", others.join(", ")),
        _ => shown.concat(),
    }
}

/// [`listed`] with "and", at the usual length.
pub fn and_list(items: impl IntoIterator<Item = String>) -> String {
    listed(items, "and", ITEMS_IN_A_MESSAGE)
}

#[cfg(test)]
mod tests {
    use super::listed;

    fn first_two_of(letters: &str) -> String {
        listed(letters.chars().map(String::from), "or", 2)
    }

    #[test]
    fn a_long_list_is_cut_short() {
        assert_eq!(first_two_of(""), "");
        assert_eq!(first_two_of("a"), "a");
        assert_eq!(first_two_of("ab"), "a or b");
        assert_eq!(first_two_of("abc"), "a, b or c");
        assert_eq!(first_two_of("abcd"), "a, b or 2 more");
    }
}
