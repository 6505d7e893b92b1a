//! The signs that Word stores as ordinary letters in a special font, such as the `F` of Wingdings, which is ☞.

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Font {
    Ordinary,
    Wingdings,
    Symbol,
}

/// Word may also move such a letter up by so much, into Unicode's private area.
const PRIVATE_OFFSET: u32 = 0xf000;

impl Font {
    /// The font of a name, or of a list of names as in CSS.
    pub fn named(names: &str) -> Self {
        let first = names.split(',').next().unwrap_or_default().trim().trim_matches(['"', '\'']);
        match &*first.to_lowercase() {
            "wingdings" => Font::Wingdings,
            "symbol" => Font::Symbol,
            _ => Font::Ordinary,
        }
    }

    /// What a letter looks like in this font.
    pub fn shown(self, letter: char) -> char {
        let (stored, shown) = match self {
            Font::Ordinary => return letter,
            Font::Wingdings => ("EFJLMN{|üûàèð", "☜☞☺☹💣💣❀❀✓✗→➔⇒"),
            Font::Symbol => ("abdefgilmpqstwDFSWÆ®ÞÖ*", "αβδεφγιλμπθστωΔΦΣΩ∅→⇒✓*"),
        };
        let code = u32::from(letter);
        let code = if code & !0xff == PRIVATE_OFFSET { code - PRIVATE_OFFSET } else { code };
        let position = stored.chars().position(|known| u32::from(known) == code);
        position.and_then(|position| shown.chars().nth(position)).unwrap_or(letter)
    }
}
