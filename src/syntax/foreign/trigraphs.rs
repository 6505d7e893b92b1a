//! Praat's backslash trigraphs and text styles.

/// Each entry is a trigraph's two characters and the symbol.
const TRIGRAPHS: &str = "bs\\ ->→ <-← <>↔ .c· '1ˈ '2ˌ :fː .fˑ |f| O/Ø o/ø oeœ aeæ ssß c,ç n~ñ a'á e'é i'í o'ó u'ú a`à e`è i`ì o`ò u`ù \
    a^â e^ê i^î o^ô u^û a\"ä e\"ë i\"ï o\"ö u\"ü a~ã o~õ aoå alα beβ gaγ deδ epε zeζ etη teθ ioι kaκ laλ muμ nuν xiξ piπ roρ siσ taτ \
    upυ fiφ ciχ psψ omω GaΓ DeΔ SiΣ FiΦ OmΩ t.ʈ d.ɖ j-ɟ gsɡ gcɢ ?-ʡ ?gʔ mjɱ n.ɳ njɲ ngŋ ncɴ ffɸ bfβ tfθ dhð l-ɬ lzɮ shʃ zhʒ s.ʂ z.ʐ \
    ccɕ zcʑ jcʝ gfɣ wtʍ cfχ riʁ h-ħ 9eʕ hcʜ 9-ʢ h^ɦ vsʋ rtɹ r.ɻ htɥ mlɰ bcʙ rcʀ fhɾ f.ɽ rlɺ l.ɭ ytʎ lcʟ b^ɓ d^ɗ j^ʄ g^ɠ G^ʛ O.ʘ \
    |1ǀ |2ǁ |-ǂ l~ɫ hjɧ i-ɨ u-ʉ mtɯ icɪ ycʏ hsʊ e-ɘ o-ɵ rhɤ swə srɚ efɛ erɜ kbɞ vtʌ ctɔ atɐ Oeɶ asɑ abɒ hr˞ ^hʰ ^Hʱ ^jʲ ^wʷ ^gˠ ^9ˤ \
    ^nⁿ ^lˡ ^?ˀ apʼ |v\u{329} 0v\u{325} 0^\u{30a} ~^\u{303} ~v\u{330} '^\u{301} `^\u{300} ^^\u{302} v^\u{30c} -^\u{304} :^\u{308} \
    :v\u{324} Nv\u{32a} N^\u{306} nv\u{32f} li\u{361} cn\u{31a}";

/// The plain text that a Praat string shows.
pub(crate) fn decode(mut text: &str) -> String {
    let mut plain = String::new();
    while let Some(first) = text.chars().next() {
        let styled = |opening: &str, closing: char| {
            text.strip_prefix(opening)?.split_once(closing).filter(|(inner, _)| !inner.is_empty())
        };
        let style = styled("\\s{", '}')
            .or_else(|| styled("__", '_'))
            .or_else(|| styled("^^", '^'))
            .or_else(|| styled("%%", '%'));
        let trigraph = text.get(1..3).filter(|_| first == '\\').and_then(|pair| match pair.strip_suffix(' ') {
            Some(sign @ ("_" | "%" | "#" | "^")) => Some(sign),
            _ => TRIGRAPHS.split(' ').find_map(|entry| entry.strip_prefix(pair)),
        });
        text = match (style, trigraph) {
            (Some((inner, rest)), _) => {
                plain.push_str(&if inner.contains("\\s{") { inner.to_owned() } else { decode(inner) });
                rest
            }
            (_, Some(symbol)) => {
                plain.push_str(symbol);
                &text[3..]
            }
            _ => {
                plain.push(first);
                &text[first.len_utf8()..]
            }
        };
    }
    plain
}

/// A string that Praat shows, and `decode` reads, as `text`.
pub fn encode(text: &str) -> String {
    ["_", "%", "^"]
        .iter()
        .fold(text.replace('\\', "\\bs"), |text, sign| text.replace(&sign.repeat(2), &format!("\\{sign} ").repeat(2)))
}
