//! The built-in features. `ipa.tsv` is PanPhon's table of base segments (MIT; see `LICENSE-PANPHON`), with the
//! corrections that `docs/formats.md` lists. Common segments come first, because the order settles ties in nearness.

use std::sync::{Arc, LazyLock};

use unicode_normalization::UnicodeNormalization;

use super::FeatureTable;
use super::letters::{composed, is_modifier, is_tie};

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

/// What a table of base segments leaves out: the symbol with a common diacritic put on or taken off,
/// and other bases under its diacritics.
pub(super) fn relatives(table: &FeatureTable, symbol: &str) -> Vec<String> {
    let (base, marks): (String, String) = symbol.nfd().partition(|&part| !is_modifier(part) || is_tie(part));
    let has =
        |feature: &str| table.values(symbol).zip(table.find(feature)).is_some_and(|(values, at)| values[at] == Some(1));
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
