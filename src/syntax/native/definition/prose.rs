//! Finds English in a pattern. Most letters are segments too, so `coda` would otherwise be read as four of them.

use super::scope::Scope;
use crate::syntax::{Problem, Slice, code_span};

/// Short words that people write in the hope that a pattern knows them.
const TERMS: &[&str] = &[
    "affix", "after", "align", "coda", "codas", "edge", "final", "foot", "glide", "head", "heavy", "left", "light",
    "mora", "onset", "right", "root", "schwa", "seg", "short", "stem", "stop", "stops", "syl", "tone", "velar",
    "vowel", "word",
];

/// Words that could be segments too, as Latin's `or#` is, unless an item follows them.
const CONNECTIVES: &[&str] = &["all", "and", "any", "in", "no", "not", "or"];

/// A run of letters this long is a word, whatever it is.
const LONG_WORD: usize = 6;
/// A shorter run is as likely to be a cluster or a syllable.
const SHORT_WORD: usize = 4;

/// Reports the first run of letters that is more likely a word than segments.
pub(super) fn check_is_not_prose(pattern: Slice, scope: &Scope) -> Result<(), Problem> {
    let mut words = letter_runs(pattern);
    words.retain(|word| could_be_english(word.text, scope));
    for &word in &words {
        if let Some(advice) = advice_for(word, pattern, &words, scope) {
            let message = format!(
                "{} has no meaning in a pattern. {advice} If these are segments, put spaces between them.",
                code_span(word.text)
            );
            return Err(Problem::syntax(word.span(), message));
        }
    }
    Ok(())
}

fn could_be_english(word: &str, scope: &Scope) -> bool {
    word.contains(char::is_lowercase) && !scope.classes.contains_key(word) && scope.inventory.symbols(word).count() != 1
}

/// What to write in place of one of a pattern's `words`, or `None` if it may well be segments.
fn advice_for(word: Slice, pattern: Slice, words: &[Slice], scope: &Scope) -> Option<String> {
    let lowercase = word.text.to_lowercase();
    if word.text.len() >= SHORT_WORD {
        if scope.inventory.table().is_some_and(|table| table.find(word.text).is_some()) {
            let example = code_span(&format!("[+{lowercase}]"));
            return Some(format!("A feature goes in brackets with its value, as in {example}."));
        }
        let before = pattern.ending_at(word.start);
        let previous_end = before.trim_end_matches(char::is_whitespace).end();
        if before.text.ends_with(" # ") || words.iter().any(|other| other.end() == previous_end) {
            return Some("A description goes on the line above, after `# `.".to_owned());
        }
    }
    let is_connective = CONNECTIVES.contains(&&*lowercase) && starts_with_spaced_item(pattern.starting_at(word.end()));
    if word.text.len() >= LONG_WORD || TERMS.contains(&&*lowercase) || is_connective {
        return Some("A pattern is made of segments, classes, features and edges, as `C .` is for a coda.".to_owned());
    }
    None
}

fn starts_with_spaced_item(text: Slice) -> bool {
    text.text.starts_with(' ')
        && text.trim().text.starts_with(|next: char| next.is_alphabetic() || "[{(".contains(next))
}

/// The runs of ASCII letters outside square brackets and braces.
fn letter_runs(pattern: Slice) -> Vec<Slice> {
    let mut runs = Vec::new();
    let mut depth: i32 = 0;
    let mut rest = pattern;
    while let Some(first) = rest.text.chars().next() {
        let run = rest.take_until(|letter| !letter.is_alphabetic());
        match first {
            '[' | '{' => depth += 1,
            ']' | '}' => depth -= 1,
            _ if depth == 0 && !run.is_empty() && run.text.is_ascii() => runs.push(run),
            _ => {}
        }
        rest = rest.skip(run.text.len().max(first.len_utf8()));
    }
    runs
}
