//! Guesses which IPA letter was meant by one that only resembles it, such as `?` for `ʔ` or Greek `γ` for `ɣ`.

struct LookAlike {
    /// Any one of these characters.
    typed: &'static str,
    /// The letters that it may stand for.
    meant: &'static str,
}

const LOOK_ALIKES: &[LookAlike] = &[
    LookAlike { typed: "?ˀɁɂ", meant: "ʔ" },
    LookAlike { typed: "@ǝә", meant: "ə" },
    LookAlike { typed: "εєE", meant: "ɛe" },
    LookAlike { typed: "αA", meant: "ɑa" },
    LookAlike { typed: "γ", meant: "ɣ" },
    LookAlike { typed: "δđD", meant: "ðd" },
    LookAlike { typed: "φф", meant: "ɸ" },
    LookAlike { typed: "∫S", meant: "ʃs" },
    LookAlike { typed: "Zӡ", meant: "ʒz" },
    LookAlike { typed: "ιıI", meant: "ɪi" },
    LookAlike { typed: "υU", meant: "ʊu" },
    LookAlike { typed: "O", meant: "ɔo" },
    LookAlike { typed: "ηN", meant: "ŋn" },
    LookAlike { typed: "TѲϴ", meant: "θt" },
    LookAlike { typed: "ß", meant: "β" },
    LookAlike { typed: "ØƟ∅", meant: "ø" },
    LookAlike { typed: "łƚ", meant: "ɬɫ" },
    LookAlike { typed: "ΛV", meant: "ʌv" },
    LookAlike { typed: "λ", meant: "ʎ" },
    LookAlike { typed: "R", meant: "ʁr" },
    // Cyrillic and Greek letters that look like Latin ones.
    LookAlike { typed: "а", meant: "a" },
    LookAlike { typed: "е", meant: "e" },
    LookAlike { typed: "οо", meant: "o" },
    LookAlike { typed: "р", meant: "p" },
    LookAlike { typed: "с", meant: "c" },
    LookAlike { typed: "х", meant: "x" },
    LookAlike { typed: "у", meant: "y" },
    LookAlike { typed: "і", meant: "i" },
    LookAlike { typed: "ј", meant: "j" },
    LookAlike { typed: "ν", meant: "v" },
    // Punctuation.
    LookAlike { typed: "~", meant: "\u{303}" },
    LookAlike { typed: "’`´", meant: "ʼˈ" },
    LookAlike { typed: ";", meant: "ː" },
    LookAlike { typed: "!", meant: "ǃ" },
];

/// The symbol with each letter that its first may stand for. A capital that is not listed stands for its small letter.
pub fn look_alikes(symbol: &str) -> Vec<String> {
    let mut letters = symbol.chars();
    let Some(first) = letters.next() else { return Vec::new() };
    let rest = letters.as_str();
    let meant: Vec<char> = match LOOK_ALIKES.iter().find(|look_alike| look_alike.typed.contains(first)) {
        Some(look_alike) => look_alike.meant.chars().collect(),
        None => first.to_lowercase().filter(|&lower| lower != first).collect(),
    };
    meant.iter().map(|letter| format!("{letter}{rest}")).collect()
}
