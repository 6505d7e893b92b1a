//! Finds English in a pattern. Most letters are segments too, so `coda` would otherwise be read as four of them.

use crate::phonology::Inventory;
use crate::syntax::{Problem, Slice, code};

/// Short words that people write in the hope that a pattern knows them.
const TERMS: &str = "affix after align coda codas edge final foot glide head heavy left light mora onset right root \
    schwa seg short stem stop stops syl tone velar vowel word";

/// Words that could be segments too, as Latin's `or#` is, unless an item follows them.
const CONNECTIVES: &str = "all and any in no not or";

/// A run of letters this long is a word, whatever it is.
const LONG_WORD: usize = 6;
/// A shorter run is as likely to be a cluster or a syllable.
const SHORT_WORD: usize = 4;

pub(crate) fn check_is_not_prose(
    pattern: Slice,
    inventory: &Inventory,
    is_class: impl Fn(&str) -> bool,
) -> Result<(), Problem> {
    let is_one_symbol = |word: &Slice| inventory.symbols(word.text).count() == 1;
    let mut words = words(pattern);
    words.retain(|word| word.text.contains(char::is_lowercase) && !is_class(word.text) && !is_one_symbol(word));
    for word in &words {
        let before = pattern.until(word.start - pattern.start).text;
        let after = pattern.from(word.span().end as usize - pattern.start);
        let lowercase = word.text.to_lowercase();
        let is_listed = |list: &str| list.split_whitespace().any(|term| term == lowercase);
        let is_word = word.text.len() >= SHORT_WORD;
        let follows_a_word =
            words.iter().any(|other| other.span().end as usize == pattern.start + before.trim_end().len());
        let precedes_an_item = after.text.starts_with(' ')
            && after.trim().text.starts_with(|next: char| next.is_alphabetic() || "[{(".contains(next));
        let advice = if is_word && inventory.table().is_some_and(|table| table.find(word.text).is_some()) {
            format!("A feature goes in brackets with its value, as in {}.", code(&format!("[+{lowercase}]")))
        } else if is_word && (before.ends_with(" # ") || follows_a_word) {
            "A description goes on the line above, after `# `.".to_owned()
        } else if word.text.len() >= LONG_WORD || is_listed(TERMS) || is_listed(CONNECTIVES) && precedes_an_item {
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
