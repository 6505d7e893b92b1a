use rustc_hash::FxHashMap;

/// A segment's value for each feature: 0 is minus, 1 is plus, and a scale has more. `None` is undefined.
pub type Values = Vec<Option<u8>>;

/// Segments and their features.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FeatureTable {
    /// The names of each feature, the shortest first.
    names: Vec<Vec<String>>,
    rows: Vec<(String, Values)>,
    index: FxHashMap<String, usize>,
    /// The built-in table also knows what diacritics do.
    pub(super) is_ipa: bool,
    roles: Roles,
}

/// The features that have a part in telling consonants from vowels, as far as a table has them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Roles {
    /// Those that divide the major classes.
    pub major: Vec<usize>,
    /// Those in which a vowel may differ from its glide.
    pub prosodic: Vec<usize>,
    /// Those that a glide shares with every vowel.
    pub vocalic: Vec<usize>,
}

/// Names that mean one feature, whichever a table uses.
const SYNONYMS: &[&[&str]] = &[
    &["syl", "syll", "syllabic"],
    &["son", "sonorant"],
    &["cons", "consonantal"],
    &["approx", "approximant"],
    &["cont", "continuant"],
    &["delrel", "delayedrelease"],
    &["lat", "lateral"],
    &["nas", "nasal"],
    &["strid", "strident"],
    &["voi", "voice", "voiced"],
    &["sg", "spreadglottis", "spreadgl", "spread", "asp", "aspirated"],
    &["cg", "constrictedglottis", "constrgl"],
    &["lab", "labial"],
    &["cor", "coronal"],
    &["dor", "dors", "dorsal"],
    &["ant", "anterior"],
    &["distr", "dist", "distributed"],
    &["hi", "high"],
    &["lo", "low"],
    &["back", "bk"],
    &["round", "rd", "rounded"],
    &["tense", "atr"],
    &["long", "length"],
];

impl FeatureTable {
    pub fn new(mut names: Vec<Vec<String>>, rows: Vec<(String, Values)>) -> Self {
        names.iter_mut().for_each(|names| names.sort_by_key(String::len));
        let index = rows.iter().enumerate().rev().map(|(row, (symbol, _))| (symbol.clone(), row)).collect();
        let mut table = Self { names, rows, index, is_ipa: false, roles: Roles::default() };
        table.roles = Roles {
            major: table.find_all(&["syl", "cons", "son", "approx"]),
            prosodic: table.find_all(&["syl", "tense", "long", "stress"]),
            vocalic: table.find_all(&["cons", "son"]),
        };
        table
    }

    pub fn roles(&self) -> &Roles {
        &self.roles
    }

    fn find_all(&self, names: &[&str]) -> Vec<usize> {
        names.iter().filter_map(|name| self.find(name)).collect()
    }

    pub fn len(&self) -> usize {
        self.names.len()
    }

    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    pub fn name(&self, feature: usize) -> &str {
        &self.names[feature][0]
    }

    /// Every name that [`FeatureTable::find`] knows.
    pub fn all_names(&self) -> impl Iterator<Item = &str> {
        let synonyms = SYNONYMS.iter().copied().flatten().copied().filter(|name| self.find(name).is_some());
        self.names.iter().flatten().map(String::as_str).chain(synonyms)
    }

    /// The feature with this name or a synonym of it, in any letter case.
    pub fn find(&self, name: &str) -> Option<usize> {
        let plain = |name: &str| name.to_lowercase().replace([' ', '_', '-', '.'], "");
        let named = |name: &str| self.names.iter().position(|names| names.iter().any(|own| plain(own) == name));
        let name = plain(name);
        named(&name)
            .or_else(|| SYNONYMS.iter().find(|group| group.contains(&&*name))?.iter().find_map(|name| named(name)))
    }

    /// The features that `place` stands for, unless the table has one of that name.
    pub fn place(&self) -> Vec<usize> {
        self.find_all(&["lab", "cor", "dor", "ant", "distr"])
    }

    pub fn rows(&self) -> &[(String, Values)] {
        &self.rows
    }

    pub(super) fn row(&self, symbol: &str) -> Option<&Values> {
        self.index.get(symbol).map(|&row| &self.rows[row].1)
    }

    /// Whether the feature is a scale, with values above 1.
    pub fn is_scale(&self, feature: usize) -> bool {
        self.rows.iter().any(|(_, values)| values[feature] > Some(1))
    }
}
