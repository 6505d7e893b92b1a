//! Finds the feature values of a symbol.

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::letters::{is_modifier, is_tie};
use super::{FeatureTable, Values};

impl FeatureTable {
    /// A user's table knows only the symbols that it lists. The built-in one also knows what diacritics do.
    pub fn values(&self, symbol: &str) -> Option<Values> {
        if self.is_ipa { ipa_values(self, symbol) } else { self.row(symbol).cloned() }
    }
}

/// Each diacritic, and the values that it sets.
const DIACRITICS: &[(&str, &str)] = &[
    ("ː:ˑ", "+long"),
    ("ʰʱ\u{324}", "+sg"),
    ("ʼˀ\u{330}", "+cg"),
    ("\u{325}\u{30a}", "-voi"),
    ("\u{32c}", "+voi"),
    ("\u{303}\u{328}ⁿᵐᵑ", "+nas"),
    ("\u{329}\u{30d}", "+syl"),
    ("\u{32f}\u{311}", "-syl"),
    ("ʷ", "+round +back +hi"),
    ("ʲ", "+hi -back +front"),
    ("ᶣ", "+hi -back +front +round"),
    ("ˠ\u{334}", "+hi +back"),
    ("ˤ", "+lo +back"),
    ("˞", "+cor -ant"),
    ("\u{32a}", "+ant +distr"),
    ("\u{33a}", "-distr"),
    ("\u{33b}", "+distr"),
    ("\u{33c}", "+lab"),
    ("\u{318}", "+tense"),
    ("\u{319}", "-tense"),
    ("ˡ", "+lat +delrel"),
    // Stress and tone accents, and fine shades of articulation, change no feature.
    (
        "\u{300}\u{301}\u{302}\u{304}\u{306}\u{308}\u{30b}\u{30c}\u{30f}\u{31a}\u{31c}\u{31d}\u{31e}\u{31f}\u{320}\u{339}\u{33d}",
        "",
    ),
];

fn ipa_values(table: &FeatureTable, symbol: &str) -> Option<Values> {
    let (mut letters, mut diacritics) = (Vec::new(), Vec::new());
    for letter in symbol.replace('g', "ɡ").chars().filter(|&letter| !is_tie(letter)) {
        let parts =
            if table.row(letter.encode_utf8(&mut [0; 4])).is_some() { vec![letter] } else { letter.nfd().collect() };
        for part in parts {
            if is_modifier(part) { &mut diacritics } else { &mut letters }.push(part);
        }
    }
    let set = |values: &mut Values, changes: &str| {
        for change in changes.split_whitespace() {
            values[table.find(&change[1..]).expect("a built-in feature")] = Some(u8::from(change.starts_with('+')));
        }
    };
    let mut values = match table.row(&letters.iter().join("\u{361}")) {
        Some(values) => values.clone(),
        // An unlisted sequence: a diphthong goes by its first vowel, a cluster by its last consonant.
        None => {
            let parts: Vec<&Values> =
                letters.iter().map(|letter| table.row(&letter.to_string())).collect::<Option<_>>()?;
            let has =
                |values: &Values, feature: &str| table.find(feature).is_some_and(|feature| values[feature] == Some(1));
            match parts.iter().find(|part| has(part, "syl")) {
                Some(&vowel) => {
                    let mut values = vowel.clone();
                    set(&mut values, "+long");
                    values
                }
                None => {
                    let mut values = (*parts.last()?).clone();
                    if !has(parts[0], "cont") && has(&values, "cont") && !has(&values, "son") {
                        set(&mut values, "-cont +delrel");
                    }
                    values
                }
            }
        }
    };
    for diacritic in diacritics {
        set(&mut values, DIACRITICS.iter().find(|(marks, _)| marks.contains(diacritic))?.1);
    }
    Some(values)
}
