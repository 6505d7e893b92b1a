//! Gives a constraint one name throughout a paper, in which `No-Coda`, `NoCoda` and small capitals `nocoda` are alike.

use itertools::Itertools;
use rustc_hash::FxHashMap;

/// In a name with no word so long, such as `*N` or `*tS`, a capital is a different sound.
const SHORTEST_WORD: usize = 3;

#[derive(Default)]
pub(super) struct Spellings {
    /// By the name without its spaces.
    exact: FxHashMap<String, Box<str>>,
    /// By the language and the `loose` name.
    alike: FxHashMap<(Option<String>, String), Box<str>>,
}

impl Spellings {
    /// How the names of a tableau were first spelt. Two that it has side by side stay different.
    pub fn of(&mut self, names: &[&str], language: Option<&str>) -> Vec<Box<str>> {
        let counts = names.iter().map(|name| loose(name)).counts();
        let mut spellings = Vec::new();
        for name in names {
            let own: Box<str> = language.map_or((*name).into(), |language| format!("{name} ({language})").into());
            let key = loose(name);
            let is_alone = counts[&key] == 1;
            let first = self.alike.entry((language.map(str::to_owned), key)).or_insert_with(|| own.clone());
            let entry = self.exact.entry(own.replace(' ', ""));
            spellings.push(entry.or_insert(if is_alone { first.clone() } else { own }).clone());
        }
        spellings
    }
}

/// In lower case, without spaces or the hyphens between words.
fn loose(name: &str) -> String {
    if name.split(|letter: char| !letter.is_alphabetic()).all(|word| word.chars().count() < SHORTEST_WORD) {
        return name.replace(' ', "");
    }
    let mut key = String::new();
    for letter in name.to_lowercase().chars() {
        // After a bracket or a space, it is the minus of a feature.
        if letter != '-' || !key.ends_with(char::is_alphabetic) {
            key.push(letter);
        }
    }
    key.replace(' ', "")
}
