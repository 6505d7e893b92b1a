//! The built-in features. `ipa.tsv` is PanPhon's table of base segments (MIT; see `LICENSE-PANPHON`), with the
//! corrections that `docs/formats.md` lists. Common segments come first, because the order settles ties in nearness.

use std::sync::{Arc, LazyLock};

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::inventory::{composed, is_modifier, is_tie};
use super::{FeatureTable, Values};

pub fn ipa() -> Arc<FeatureTable> {
    static TABLE: LazyLock<Arc<FeatureTable>> = LazyLock::new(|| {
        let mut lines = include_str!("ipa.tsv").lines().map(|line| line.split('\t'));
        let names = lines.next().into_iter().flatten().skip(1).map(|name| vec![name.to_owned()]).collect();
        let value = |cell: &str| (cell != "0").then_some(u8::from(cell == "+"));
        let rows = lines.filter_map(|mut cells| Some((cells.next()?.to_owned(), cells.map(value).collect())));
        let mut table = FeatureTable::new(names, rows.collect());
        table.is_ipa = true;
        Arc::new(table)
    });
    TABLE.clone()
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

pub(super) fn values(table: &FeatureTable, symbol: &str) -> Option<Values> {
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

/// What a table of base segments leaves out: the symbol with a common diacritic put on or taken off,
/// and other bases under its diacritics.
pub(super) fn relatives(table: &FeatureTable, symbol: &str) -> Vec<String> {
    let (base, marks): (String, String) = symbol.nfd().partition(|&part| !is_modifier(part) || is_tie(part));
    let has = |feature: &str| {
        values(table, symbol).zip(table.find(feature)).is_some_and(|(values, at)| values[at] == Some(1))
    };
    let added = match (has("syl"), has("son")) {
        (true, _) => "ː\u{303}\u{325}",
        (false, true) => "ː\u{325}\u{329}ʷ",
        (false, false) => "ːʰʼʷ",
    };
    let rebased = table.rows().iter().filter(|_| !marks.is_empty()).map(|(other, _)| format!("{other}{marks}"));
    let plainer = marks.chars().map(|mark| format!("{base}{}", marks.replace(mark, "")));
    let marked = added
        .chars()
        .map(|mark| if mark.is_alphabetic() { format!("{symbol}{mark}") } else { format!("{base}{mark}{marks}") });
    plainer.chain(rebased).chain(marked).map(|symbol| composed(&symbol).into_owned()).collect()
}

/// Symbols that people type for an IPA letter, and the letters that they may mean.
pub fn look_alikes(symbol: &str) -> Vec<String> {
    const MEANT: &[(&str, &str)] = &[
        ("?ˀɁɂ", "ʔ"),
        ("@ǝә", "ə"),
        ("εєE", "ɛe"),
        ("αA", "ɑa"),
        ("γ", "ɣ"),
        ("δđD", "ðd"),
        ("φф", "ɸ"),
        ("∫S", "ʃs"),
        ("Zӡ", "ʒz"),
        ("ιıI", "ɪi"),
        ("υU", "ʊu"),
        ("O", "ɔo"),
        ("ηN", "ŋn"),
        ("TѲϴ", "θt"),
        ("ß", "β"),
        ("ØƟ∅", "ø"),
        ("łƚ", "ɬɫ"),
        ("ΛV", "ʌv"),
        ("λ", "ʎ"),
        ("R", "ʁr"),
        ("а", "a"),
        ("е", "e"),
        ("οо", "o"),
        ("р", "p"),
        ("с", "c"),
        ("х", "x"),
        ("у", "y"),
        ("і", "i"),
        ("ј", "j"),
        ("ν", "v"),
        ("~", "\u{303}"),
        ("’`´", "ʼˈ"),
        (";", "ː"),
        ("!", "ǃ"),
    ];
    let Some(first) = symbol.chars().next() else { return Vec::new() };
    let listed = MEANT.iter().find(|(typed, _)| typed.contains(first)).map(|(_, meant)| meant.to_string());
    let meant = listed.unwrap_or_else(|| first.to_lowercase().filter(|&lower| lower != first).collect());
    meant.chars().map(|letter| format!("{letter}{}", &symbol[first.len_utf8()..])).collect()
}
