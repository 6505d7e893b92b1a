//! Symbols that are hard to type, found by their names or by X-SAMPA, the ASCII spelling of the IPA.
//!
//! After a backslash, both `S` and `esh` find `ʃ`.

/// A symbol, and the ways to ask for it.
pub struct NamedSymbol {
    /// A diacritic stands on a dotted circle.
    pub symbol: &'static str,
    /// Empty if it has none.
    pub x_sampa: &'static str,
    /// Its names and the words that describe it, with spaces between them.
    pub names: &'static str,
}

/// The symbols that fit what has been typed. An exact X-SAMPA comes first, and then those whose first name fits.
pub fn matching(typed: &str) -> Vec<NamedSymbol> {
    let typed_name = typed.to_lowercase();
    let all = SYMBOLS.lines().filter_map(NamedSymbol::read);
    let mut found: Vec<_> =
        all.filter(|entry| entry.x_sampa.starts_with(typed) || entry.is_named(&typed_name)).collect();
    found.sort_by_key(|entry| {
        let is_exact = !typed.is_empty() && entry.x_sampa == typed;
        (!is_exact, !entry.names.starts_with(&typed_name))
    });
    found
}

impl NamedSymbol {
    /// What is put in the file.
    pub fn text(&self) -> String {
        self.symbol.replace('◌', "")
    }

    fn read(line: &'static str) -> Option<Self> {
        let (symbol, rest) = line.split_once(' ')?;
        let (x_sampa, names) = rest.split_once(' ')?;
        Some(Self { symbol, x_sampa: x_sampa.trim_start_matches('-'), names })
    }

    /// Whether each part of a name such as `vel-nas` starts one of its words.
    fn is_named(&self, typed: &str) -> bool {
        typed.split('-').all(|part| self.names.split([' ', '-']).any(|word| word.starts_with(part)))
    }
}

/// Each line is a symbol, its X-SAMPA (or `-`), and its names.
const SYMBOLS: &str = r#"☞ - winner hand manicule
≫ >> dominates
∅ 0 empty null zero
σ - sigma syllable
μ - mu mora
α - alpha
ə @ schwa mid central vowel
ɪ I small capital i lax near-close front vowel
ʊ U upsilon horseshoe lax near-close back vowel
ɛ E epsilon open-mid front vowel
ɔ O open o open-mid back rounded vowel
æ { ash near-open front vowel
ɑ A script a open back vowel
ɒ Q turned script a open back rounded vowel
ʌ V wedge caret open-mid back unrounded vowel
ɐ 6 turned a near-open central vowel
ɨ 1 barred i close central unrounded vowel
ʉ } barred u close central rounded vowel
ɯ M turned m close back unrounded vowel
ʏ Y small capital y lax near-close front rounded vowel
ø 2 slashed o close-mid front rounded vowel
œ 9 oe open-mid front rounded vowel
ɶ & small capital oe open front rounded vowel
ɤ 7 rams horns close-mid back unrounded vowel
ɘ @\ reversed e close-mid central unrounded vowel
ɵ 8 barred o close-mid central rounded vowel
ɜ 3 reversed epsilon open-mid central vowel
ɚ @` rhotic schwa
ʃ S esh voiceless postalveolar fricative
ʒ Z ezh voiced postalveolar fricative
t͡ʃ tS voiceless postalveolar affricate
d͡ʒ dZ voiced postalveolar affricate
t͡s ts voiceless alveolar affricate
d͡z dz voiced alveolar affricate
θ T theta voiceless dental fricative
ð D eth voiced dental fricative
ŋ N eng engma velar nasal
ɲ J palatal nasal
ɳ n` retroflex nasal
ɱ F labiodental nasal
ɴ N\ uvular nasal
ʔ ? glottal stop
ɡ g script g voiced velar stop
ɟ J\ voiced palatal stop
ɢ G\ voiced uvular stop
ʈ t` voiceless retroflex stop
ɖ d` voiced retroflex stop
ɸ p\ phi voiceless bilabial fricative
β B beta voiced bilabial fricative
ʂ s` voiceless retroflex fricative
ʐ z` voiced retroflex fricative
ɕ s\ voiceless alveolopalatal fricative
ʑ z\ voiced alveolopalatal fricative
ç C voiceless palatal fricative
ʝ j\ voiced palatal fricative
ɣ G gamma voiced velar fricative
χ X chi voiceless uvular fricative
ʁ R voiced uvular fricative
ħ X\ voiceless pharyngeal fricative
ʕ ?\ voiced pharyngeal fricative
ɦ h\ voiced glottal fricative
ɬ K voiceless lateral fricative
ɮ K\ voiced lateral fricative
ɹ r\ turned r alveolar approximant
ɻ r\` retroflex approximant
ɾ 4 alveolar tap flap
ɽ r` retroflex flap
ʀ R\ uvular trill
ʙ B\ bilabial trill
ʋ P labiodental approximant
ɰ M\ velar approximant
ɥ H labiopalatal approximant
ʍ W voiceless labiovelar
ʎ L palatal lateral
ɭ l` retroflex lateral
ʟ L\ velar lateral
ɫ 5 dark l velarized lateral
ɓ b_< bilabial implosive
ɗ d_< alveolar implosive
ɠ g_< velar implosive
ʘ O\ bilabial click
ǀ - dental click
ǃ !\ postalveolar click
ǂ =\ palatal click
ǁ - lateral click
ː : long length
ˑ :\ half-long
ˈ " primary stress
ˌ % secondary stress
ʰ _h aspirated
ʷ _w labialized
ʲ ' palatalized
ˠ _G velarized
ˤ _?\ pharyngealized
ʼ _> ejective
◌̃ ~ nasalized tilde
◌̥ _0 devoiced ring
◌̩ = syllabic
◌̯ _^ non-syllabic
◌̪ _d dental
◌̤ _t breathy
◌̰ _k creaky
◌́ _H acute high tone
◌̀ _L grave low tone
◌͡ _ tie bar"#;
