//! Praat's way of writing phonetic symbols and text styles in ASCII.
//!
//! A trigraph is a backslash and two characters: `\sh` is ʃ. A style encloses its text: `\s{ODA}` is in small letters.

/// Spaces separate the entries. Each is a trigraph's two characters, and then its symbol.
const TRIGRAPHS: &str = "bs\\ ->→ <-← <>↔ .c· '1ˈ '2ˌ :fː .fˑ |f| O/Ø o/ø oeœ aeæ ssß c,ç n~ñ a'á e'é i'í o'ó u'ú a`à e`è i`ì o`ò u`ù \
    a^â e^ê i^î o^ô u^û a\"ä e\"ë i\"ï o\"ö u\"ü a~ã o~õ aoå alα beβ gaγ deδ epε zeζ etη teθ ioι kaκ laλ muμ nuν xiξ piπ roρ siσ taτ \
    upυ fiφ ciχ psψ omω GaΓ DeΔ SiΣ FiΦ OmΩ t.ʈ d.ɖ j-ɟ gsɡ gcɢ ?-ʡ ?gʔ mjɱ n.ɳ njɲ ngŋ ncɴ ffɸ bfβ tfθ dhð l-ɬ lzɮ shʃ zhʒ s.ʂ z.ʐ \
    ccɕ zcʑ jcʝ gfɣ wtʍ cfχ riʁ h-ħ 9eʕ hcʜ 9-ʢ h^ɦ vsʋ rtɹ r.ɻ htɥ mlɰ bcʙ rcʀ fhɾ f.ɽ rlɺ l.ɭ ytʎ lcʟ b^ɓ d^ɗ j^ʄ g^ɠ G^ʛ O.ʘ \
    |1ǀ |2ǁ |-ǂ l~ɫ hjɧ i-ɨ u-ʉ mtɯ icɪ ycʏ hsʊ e-ɘ o-ɵ rhɤ swə srɚ efɛ erɜ kbɞ vtʌ ctɔ atɐ Oeɶ asɑ abɒ hr˞ ^hʰ ^Hʱ ^jʲ ^wʷ ^gˠ ^9ˤ \
    ^nⁿ ^lˡ ^?ˀ apʼ |v\u{329} 0v\u{325} 0^\u{30a} ~^\u{303} ~v\u{330} '^\u{301} `^\u{300} ^^\u{302} v^\u{30c} -^\u{304} :^\u{308} \
    :v\u{324} Nv\u{32a} N^\u{306} nv\u{32f} li\u{361} cn\u{31a}";

const TRIGRAPH_BYTES: usize = 3;

/// The signs around styled text.
struct TextStyle {
    opening: &'static str,
    closing: char,
}

const SMALL: TextStyle = TextStyle { opening: "\\s{", closing: '}' };
const SUBSCRIPT: TextStyle = TextStyle { opening: "__", closing: '_' };
const SUPERSCRIPT: TextStyle = TextStyle { opening: "^^", closing: '^' };
const ITALIC: TextStyle = TextStyle { opening: "%%", closing: '%' };

/// The plain text that a Praat string shows.
pub(super) fn decode(text: &str) -> String {
    let mut plain = String::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        if let Some(Styled { inner, after }) = leading_styled(rest) {
            // Small text within small text is left as it is, so that the recursion stays shallow.
            if inner.contains(SMALL.opening) {
                plain.push_str(inner);
            } else {
                plain.push_str(&decode(inner));
            }
            rest = after;
        } else if let Some(symbol) = leading_trigraph(rest) {
            plain.push_str(symbol);
            rest = &rest[TRIGRAPH_BYTES..];
        } else {
            plain.push(first);
            rest = &rest[first.len_utf8()..];
        }
    }
    plain
}

/// Text in some style, and what follows it.
struct Styled<'a> {
    inner: &'a str,
    after: &'a str,
}

fn leading_styled(text: &str) -> Option<Styled<'_>> {
    let style = [SMALL, SUBSCRIPT, SUPERSCRIPT, ITALIC].into_iter().find(|style| text.starts_with(style.opening))?;
    let (inner, after) = text[style.opening.len()..].split_once(style.closing)?;
    (!inner.is_empty()).then_some(Styled { inner, after })
}

/// The symbol of the trigraph that a text starts with.
fn leading_trigraph(text: &str) -> Option<&str> {
    let characters = text.get(..TRIGRAPH_BYTES)?.strip_prefix('\\')?;
    match characters.strip_suffix(' ') {
        // A sign that would start a style stands for itself with a space after it.
        Some(sign @ ("_" | "%" | "#" | "^")) => Some(sign),
        _ => TRIGRAPHS.split(' ').find_map(|entry| entry.strip_prefix(characters)),
    }
}

/// A string that Praat shows, and `decode` reads, as `text`.
pub fn encode(text: &str) -> String {
    let mut encoded = text.replace('\\', "\\bs");
    for TextStyle { opening, closing: sign } in [SUBSCRIPT, ITALIC, SUPERSCRIPT] {
        encoded = encoded.replace(opening, &format!("\\{sign} \\{sign} "));
    }
    encoded
}
