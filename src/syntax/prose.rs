//! Finds English in a pattern. Most letters are segments too, so `coda` would otherwise be read as four of them.

use super::{Problem, Slice, code};
use crate::phonology::Inventory;

/// What people write in the hope that a pattern knows it.
const TERMS: [&str; 23] = [
    "align",
    "anything",
    "boundary",
    "cluster",
    "coda",
    "consonant",
    "edge",
    "final",
    "foot",
    "fricative",
    "geminate",
    "glide",
    "initial",
    "liquid",
    "mora",
    "nucleus",
    "obstruent",
    "onset",
    "segment",
    "stress",
    "syllable",
    "vowel",
    "word",
];

/// A shorter run of letters is as likely to be a cluster or a syllable.
const SHORTEST_WORD: usize = 4;

pub(super) fn check_is_not_prose(
    pattern: Slice,
    inventory: &Inventory,
    is_class: impl Fn(&str) -> bool,
) -> Result<(), Problem> {
    let is_one_symbol = |word: &Slice| inventory.symbols(word.text).count() == 1;
    let mut words = words(pattern);
    words.retain(|word| word.text.contains(char::is_lowercase) && !is_class(word.text) && !is_one_symbol(word));
    for (index, word) in words.iter().enumerate().filter(|(_, word)| word.text.len() >= SHORTEST_WORD) {
        let before = pattern.until(word.start - pattern.start).text;
        let is_beside = |other: &Slice| {
            let (first, second) = if other.start < word.start { (other, word) } else { (word, other) };
            pattern.text[first.span().end as usize - pattern.start..second.start - pattern.start].trim().is_empty()
        };
        let neighbours = [index.checked_sub(1).map(|previous| &words[previous]), words.get(index + 1)];
        let lowercase = word.text.to_lowercase();
        let advice = if inventory.table().is_some_and(|table| table.find(word.text).is_some()) {
            format!("A feature goes in brackets with its value, as in {}.", code(&format!("[+{lowercase}]")))
        } else if before.ends_with(" # ") || neighbours.into_iter().flatten().any(is_beside) {
            "A description goes on the line above, after `# `.".to_owned()
        } else if TERMS.contains(&lowercase.strip_suffix('s').unwrap_or(&lowercase)) || TERMS.contains(&&*lowercase) {
            "A pattern is made of segments, classes, features and edges, as `C .` is for a coda.".to_owned()
        } else {
            continue;
        };
        let message = format!(
            "{} has no meaning in a pattern. {advice} If these are segments, put spaces between them.",
            code(word.text)
        );
        return Err(Problem::syntax(word.span(), message));
    }
    Ok(())
}

/// The runs of ASCII letters outside square brackets and braces.
fn words(pattern: Slice) -> Vec<Slice> {
    let (mut words, mut depth, mut rest) = (Vec::new(), 0, pattern);
    while let Some(first) = rest.text.chars().next() {
        let length = rest.text.find(|letter: char| !letter.is_alphabetic()).unwrap_or(rest.text.len());
        depth += i32::from("[{".contains(first)) - i32::from("]}".contains(first));
        if length > 0 && depth == 0 && rest.text[..length].is_ascii() {
            words.push(rest.until(length));
        }
        rest = rest.from(length.max(first.len_utf8()));
    }
    words
}
