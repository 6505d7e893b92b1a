use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::letters::{is_modifier, is_subscript, is_tie};
use super::{FeatureTable, Gap, Values, ipa};
use crate::foundation::Set;

/// An index into an [`Inventory`].
pub type Segment = u32;

/// How text is cut into segments.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Spelling {
    /// The longest known symbol, with any diacritics that follow it.
    #[default]
    LongestMatch,
    Spaced,
    Characters,
}

/// The segments met so far, each with a number that never changes.
#[derive(Clone, Debug, Default)]
pub struct Inventory {
    table: Option<Arc<FeatureTable>>,
    spelling: Spelling,
    /// The listed symbols by their first character, the longest first.
    symbols: FxHashMap<char, Vec<String>>,
    ids: FxHashMap<Box<str>, Segment>,
    segments: Vec<(Box<str>, Option<Values>)>,
    twins: Set,
}

impl Inventory {
    /// `sequences` are further symbols that are one segment each.
    pub fn new(table: Option<Arc<FeatureTable>>, spelling: Spelling, sequences: &[String]) -> Self {
        let listed =
            table.iter().filter(|table| !table.is_ipa).flat_map(|table| table.rows()).map(|(symbol, _)| symbol);
        let mut symbols: FxHashMap<char, Vec<String>> = FxHashMap::default();
        for symbol in listed.chain(sequences).flat_map(|symbol| [symbol.clone(), in_ipa(symbol), in_ascii(symbol)]) {
            symbols.entry(symbol.chars().next().unwrap_or_default()).or_default().push(symbol);
        }
        for symbols in symbols.values_mut() {
            symbols.sort_by(|a, b| (b.len(), b).cmp(&(a.len(), a)));
            symbols.dedup();
        }
        Self { table, spelling, symbols, ..Self::default() }
    }

    pub fn table(&self) -> Option<&Arc<FeatureTable>> {
        self.table.as_ref()
    }

    /// Whether the features are the built-in ones, which belong to no one language.
    pub fn is_ipa(&self) -> bool {
        self.table.as_ref().is_some_and(|table| table.is_ipa)
    }

    /// Whether both divide any text into the same symbols, with the same features.
    pub fn has_same_segmentation(&self, other: &Inventory) -> bool {
        (self.spelling, &self.symbols, &self.table) == (other.spelling, &other.symbols, &other.table)
    }

    pub fn spelling(&self) -> Spelling {
        self.spelling
    }

    /// Whether any symbols are listed, by a feature table or as sequences.
    pub fn has_sequences(&self) -> bool {
        !self.symbols.is_empty()
    }

    /// Whether a listed symbol has a subscript in it, as Indo-European `h₂` does.
    pub fn lists_subscripts(&self) -> bool {
        self.symbols.values().flatten().any(|symbol| symbol.contains(is_subscript))
    }

    pub fn len(&self) -> usize {
        self.segments.len()
    }

    pub fn is_empty(&self) -> bool {
        self.segments.is_empty()
    }

    pub fn name(&self, segment: Segment) -> &str {
        &self.segments[segment as usize].0
    }

    pub fn values(&self, segment: Segment) -> Option<&Values> {
        self.segments[segment as usize].1.as_ref()
    }

    /// The boundary or stress that a symbol stands for, unless the feature table makes it a segment.
    pub fn boundary(&self, segment: Segment) -> Option<Gap> {
        Gap::of(self.name(segment)).filter(|_| self.values(segment).is_none())
    }

    pub fn find(&self, symbol: &str) -> Option<Segment> {
        self.ids.get(symbol).copied()
    }

    pub fn intern(&mut self, symbol: &str) -> Segment {
        if let Some(&segment) = self.ids.get(symbol) {
            return segment;
        }
        // ASCII `g` and `:` are the IPA's, unless the table tells them apart.
        let values = |symbol: &str| self.table.as_ref()?.values(symbol);
        let twins = [in_ipa(symbol), in_ascii(symbol)];
        let own = values(symbol).or_else(|| twins.iter().find_map(|twin| values(twin)));
        let same = twins
            .iter()
            .filter_map(|twin| self.ids.get(&**twin))
            .find(|&&twin| self.values(twin) == own.as_ref())
            .copied();
        let segment = same.unwrap_or_else(|| {
            self.segments.push((symbol.into(), own));
            self.segments.len() as Segment - 1
        });
        same.into_iter().for_each(|twin| self.twins.insert(twin as usize));
        self.ids.insert(symbol.into(), segment);
        segment
    }

    /// The segments that have been spelt in two ways, such as `g` and `ɡ`.
    pub fn twins(&self) -> &Set {
        &self.twins
    }

    /// Names each of the twins as the first of some forms to hold it does, whichever spelling was met first.
    pub fn respell<'a>(&mut self, mut forms: impl Iterator<Item = &'a str>) {
        let mut left = self.twins.clone();
        while !left.is_empty()
            && let Some(form) = forms.next()
        {
            for symbol in self.symbols(form).collect::<Vec<_>>() {
                if let Some(segment) = self.find(symbol).filter(|&segment| left.contains(segment as usize)) {
                    self.segments[segment as usize].0 = symbol.into();
                    left.remove(segment as usize);
                }
            }
        }
    }

    /// Cuts composed text into symbols.
    pub fn symbols<'a>(&self, text: &'a str) -> impl Iterator<Item = &'a str> {
        let mut rest = text;
        std::iter::from_fn(move || {
            let symbol;
            (symbol, rest) = self.first_symbol(rest)?;
            Some(symbol)
        })
    }

    /// Cuts composed text into segments.
    pub fn segment(&mut self, mut text: &str) -> Vec<Segment> {
        let mut segments = Vec::with_capacity(text.len());
        while let Some((symbol, rest)) = self.first_symbol(text) {
            segments.push(self.intern(symbol));
            text = rest;
        }
        segments
    }

    /// Cuts text that has no room for spaces, by longest match even where forms are spaced.
    pub fn segment_sequence(&mut self, text: &str) -> Vec<Segment> {
        let spelling = self.spelling;
        self.spelling = if spelling == Spelling::Spaced { Spelling::LongestMatch } else { spelling };
        let segments = self.segment(text);
        self.spelling = spelling;
        segments
    }

    pub fn spell(&self, segments: &[Segment]) -> String {
        let names: Vec<&str> = segments.iter().map(|&segment| self.name(segment)).collect();
        names.join(self.separator())
    }

    pub fn separator(&self) -> &'static str {
        if self.spelling == Spelling::Spaced { " " } else { "" }
    }

    fn first_symbol<'a>(&self, text: &'a str) -> Option<(&'a str, &'a str)> {
        if self.spelling == Spelling::Spaced {
            let text = text.trim_start();
            return (!text.is_empty()).then(|| text.split_at(text.find(char::is_whitespace).unwrap_or(text.len())));
        }
        let first = text.chars().next()?;
        if self.spelling == Spelling::Characters {
            return Some(text.split_at(first.len_utf8()));
        }
        let listed = |text: &str, first: char| {
            self.symbols.get(&first)?.iter().find(|symbol| text.starts_with(*symbol)).map(String::len)
        };
        let mut end = listed(text, first).unwrap_or(first.len_utf8());
        let mut is_tied = false;
        for letter in text[end..].chars() {
            if !is_tied && (!is_modifier(letter) || listed(&text[end..], letter).is_some()) {
                break;
            }
            is_tied = is_tie(letter);
            end += letter.len_utf8();
        }
        Some(text.split_at(end))
    }

    /// In how many features two segments differ.
    pub fn distance(&self, a: Segment, b: Segment) -> usize {
        self.values(a).zip(self.values(b)).map_or(0, |(a, b)| differences(a, b))
    }

    /// Whether two segments are one sound but for being syllabic, as `i` and `j` are, or `n` and `n̩`.
    pub fn are_syllabic_twins(&self, a: Segment, b: Segment) -> bool {
        let (Some(table), Some(a), Some(b)) = (&self.table, self.values(a), self.values(b)) else { return false };
        let differs = |feature: usize| a[feature].is_some() && b[feature].is_some() && a[feature] != b[feature];
        (0..table.len()).all(|feature| !differs(feature) || table.roles().prosodic.contains(&feature))
    }

    /// The segment of the feature table that is most like `segment` but for `feature`.
    /// A consonant stays a consonant. Of equally near segments, one that is `preferred` goes first.
    pub fn nearest(&mut self, segment: Segment, feature: usize, preferred: &[Segment]) -> Option<Segment> {
        let (table, own) = (self.table.clone()?, self.values(segment)?.clone());
        let syllabic = table.find("syl").filter(|&syllabic| syllabic != feature);
        let mut options: Vec<(String, Values)> = preferred
            .iter()
            .filter_map(|&other| Some((self.name(other).to_owned(), self.values(other)?.clone())))
            .collect();
        // In the built-in table `p͡t` is nearer to `p` than `t` is, but it is no language's repair.
        let delayed = table.find("delrel").filter(|_| table.is_ipa);
        let is_double_stop = |(symbol, values): &(String, Values)| {
            symbol.contains(is_tie) && delayed.is_some_and(|delayed| values[delayed] != Some(1))
        };
        let own_options = options.len();
        options.extend_from_slice(table.rows());
        if table.is_ipa {
            let relatives = ipa::relatives(&table, self.name(segment)).into_iter();
            options.extend(relatives.filter_map(|symbol| table.values(&symbol).map(|values| (symbol, values))));
        }
        let others = options.split_off(own_options);
        options
            .extend(others.into_iter().filter(|other| !is_double_stop(other) || self.name(segment).contains(is_tie)));
        options
            .retain(|(_, values)| values[feature] != own[feature] && syllabic.is_none_or(|at| values[at] == own[at]));
        let (symbol, _) = options.iter().min_by_key(|(_, values)| differences(values, &own))?;
        Some(self.intern(symbol))
    }
}

fn differences(a: &Values, b: &Values) -> usize {
    a.iter().zip(b).filter(|(a, b)| a != b).count()
}

fn in_ipa(symbol: &str) -> String {
    symbol.replace('g', "ɡ").replace(':', "ː")
}

fn in_ascii(symbol: &str) -> String {
    symbol.replace('ɡ', "g").replace('ː', ":")
}
