//! Forms with their boundaries, and syllabification.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::letters::{SUBSCRIPT_DIGITS, is_modifier, is_subscript, subscript_text};
use super::{Gap, Inventory, Segment, composed};

/// Segments, with one gap before each and one after the last.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Form {
    pub segments: Vec<Segment>,
    pub gaps: Vec<Gap>,
    /// In the order of their segments.
    pub subscripts: Vec<Subscript>,
}

/// A number on a segment, which pairs it with the segments of another form that have the same one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Subscript {
    pub position: usize,
    pub number: usize,
}

/// Splits the numbers of a subscript such as `₁,₂` off the start of a text.
fn split_subscript(mut text: &str) -> (Vec<usize>, &str) {
    let mut numbers = Vec::new();
    loop {
        let rest = text.trim_start_matches(is_subscript);
        let mut number: usize = 0;
        for digit in text[..text.len() - rest.len()].chars() {
            number = number.saturating_mul(10).saturating_add(digit as usize - SUBSCRIPT_DIGITS[0] as usize);
        }
        numbers.push(number);
        match rest.strip_prefix(',') {
            Some(more) if more.starts_with(is_subscript) => text = more,
            _ => return (numbers, rest),
        }
    }
}

impl Form {
    /// Separates the boundaries from the segments.
    pub fn new(symbols: &[Segment], inventory: &Inventory) -> Self {
        let mut form = Self { segments: Vec::new(), gaps: Vec::new(), subscripts: Vec::new() };
        let mut gap = Gap::WORD;
        for &symbol in symbols {
            match inventory.boundary(symbol) {
                Some(boundary) => gap = gap.and(boundary),
                None => {
                    form.gaps.push(std::mem::take(&mut gap));
                    form.segments.push(symbol);
                }
            }
        }
        form.gaps.push(gap.and(Gap::WORD));
        form
    }

    /// Reads an input or a candidate, in which subscripts are no segments, unless the file lists them as such.
    pub fn read(mut text: &str, inventory: &mut Inventory) -> Self {
        let (mut symbols, mut subscripts) = (Vec::new(), Vec::new());
        while let Some(start) = text.find(is_subscript).filter(|_| !inventory.lists_subscripts()) {
            let (numbers, after) = split_subscript(&text[start..]);
            // In `t₁ʰ` the diacritic still belongs to the `t`.
            let rest = after.trim_start_matches(is_modifier);
            let piece = [&text[..start], &after[..after.len() - rest.len()]].concat();
            symbols.extend(inventory.segment(&composed(&piece)));
            let segments = symbols.iter().filter(|&&symbol| inventory.boundary(symbol).is_none()).count();
            if let Some(position) = segments.checked_sub(1) {
                subscripts.extend(numbers.into_iter().map(|number| Subscript { position, number }));
            }
            text = rest;
        }
        symbols.extend(inventory.segment(text));
        Self { subscripts, ..Self::new(&symbols, inventory) }
    }

    /// The numbers on the segment at a position.
    pub fn numbers_at(&self, position: usize) -> impl Iterator<Item = usize> + '_ {
        self.subscripts.iter().filter(move |subscript| subscript.position == position).map(|subscript| subscript.number)
    }

    /// The segment at a position, with its subscript.
    pub fn spell_segment(&self, position: usize, inventory: &Inventory) -> String {
        let subscript = self.numbers_at(position).map(subscript_text).join(",");
        format!("{}{subscript}", inventory.name(self.segments[position]))
    }

    pub fn spell(&self, inventory: &Inventory) -> String {
        self.spell_marking(inventory, &[], "")
    }

    /// The form with `pointer` at the start of each of the `places`.
    pub fn spell_marking(&self, inventory: &Inventory, places: &[usize], pointer: &str) -> String {
        let mut parts = Vec::new();
        for (at, gap) in self.gaps.iter().enumerate() {
            let is_inner = at > 0 && at < self.segments.len();
            let edge = if gap.has(Gap::WORD) { "#" } else { "." };
            let marks = [(Gap::MORPHEME, "-"), (Gap::SYLLABLE, edge), (Gap::STRESS, "ˈ"), (Gap::SECONDARY, "ˌ")];
            parts.extend(
                marks
                    .iter()
                    .filter(|(mark, _)| gap.has(*mark) && (is_inner || *mark != Gap::SYLLABLE))
                    .map(|mark| mark.1.to_owned()),
            );
            if places.contains(&at) {
                parts.push(pointer.to_owned());
            }
            if at < self.segments.len() {
                parts.push(self.spell_segment(at, inventory));
            }
        }
        if parts.is_empty() { "∅".to_owned() } else { parts.join(inventory.separator()) }
    }

    pub fn has_dots(&self) -> bool {
        self.gaps.iter().any(|gap| gap.has(Gap::SYLLABLE) && !gap.has(Gap::WORD))
    }
}

/// The consonant sequences that begin some word.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Onsets(FxHashSet<Vec<Segment>>);

impl Onsets {
    pub fn new<'a>(words: impl Iterator<Item = &'a Form>, is_vowel: impl Fn(Segment) -> bool) -> Self {
        let onset =
            |word: &Form| Some(word.segments[..word.segments.iter().position(|&segment| is_vowel(segment))?].to_vec());
        Self(words.filter_map(onset).collect())
    }

    /// Gives a form without dots the longest onsets. A single consonant between vowels is always one.
    pub fn syllabify(&self, form: &mut Form, is_vowel: impl Fn(Segment) -> bool) {
        if form.has_dots() {
            return;
        }
        let vowels: Vec<usize> = (0..form.segments.len()).filter(|&at| is_vowel(form.segments[at])).collect();
        for pair in vowels.windows(2) {
            let (after, vowel) = (pair[0] + 1, pair[1]);
            if !form.gaps[after..=vowel].iter().any(|gap| gap.has(Gap::WORD)) {
                let is_onset = |&start: &usize| start + 1 == vowel || self.0.contains(&form.segments[start..vowel]);
                let edge = (after..vowel).find(is_onset).unwrap_or(vowel);
                form.gaps[edge] = form.gaps[edge].and(Gap::SYLLABLE);
            }
        }
    }
}
