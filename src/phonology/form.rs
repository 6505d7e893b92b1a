//! A word as constraints see it: its segments, the boundaries between them, and any subscripts.
//!
//! `pa.t₁a` has four segments and five gaps. The first and last gaps are word edges, the middle one is a syllable
//! edge, and the third segment has the subscript 1.

use itertools::Itertools;

use super::gap::Gap;
use super::inventory::{Inventory, Segment};
use super::letters::{composed, is_modifier, is_subscript, subscript_number, subscript_text};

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
    /// Where the segment is in [`Form::segments`].
    pub position: usize,
    pub number: usize,
}

impl Form {
    /// Separates the boundaries from the segments.
    pub fn new(symbols: &[Segment], inventory: &Inventory) -> Self {
        let mut segments = Vec::new();
        let mut gaps = Vec::new();
        let mut gap = Gap::WORD;
        for &symbol in symbols {
            if let Some(boundary) = inventory.boundary(symbol) {
                gap = gap.and(boundary);
            } else {
                gaps.push(gap);
                segments.push(symbol);
                gap = Gap::NONE;
            }
        }
        gaps.push(gap.and(Gap::WORD));
        Self { segments, gaps, subscripts: Vec::new() }
    }

    /// Reads an input or a candidate, in which subscripts are no segments, unless the file lists them as such.
    pub fn read(mut text: &str, inventory: &mut Inventory) -> Self {
        let mut symbols = Vec::new();
        let mut subscripts = Vec::new();
        while let Some(start) = text.find(is_subscript)
            && !inventory.lists_subscripts()
        {
            let before = &text[..start];
            text = &text[start..];
            let numbers = take_subscript(&mut text);
            // In `t₁ʰ` the diacritic still belongs to the `t`.
            let diacritics = take_while(&mut text, is_modifier);
            symbols.extend(inventory.segment(&composed(&format!("{before}{diacritics}"))));
            let segment_count = symbols.iter().filter(|&&symbol| inventory.boundary(symbol).is_none()).count();
            if let Some(position) = segment_count.checked_sub(1) {
                subscripts.extend(numbers.into_iter().map(|number| Subscript { position, number }));
            }
        }
        symbols.extend(inventory.segment(text));
        Self { subscripts, ..Self::new(&symbols, inventory) }
    }

    /// The numbers on the segment at a position.
    pub fn numbers_at(&self, position: usize) -> impl Iterator<Item = usize> + '_ {
        self.subscripts.iter().filter(move |subscript| subscript.position == position).map(|subscript| subscript.number)
    }

    /// Whether it marks a syllable edge inside a word.
    pub fn has_dots(&self) -> bool {
        self.gaps.iter().any(|gap| gap.has(Gap::SYLLABLE) && !gap.has(Gap::WORD))
    }

    /// The segment at a position, with its subscript.
    pub fn spell_segment(&self, position: usize, inventory: &Inventory) -> String {
        let subscript = self.numbers_at(position).map(subscript_text).join(",");
        format!("{}{subscript}", inventory.name(self.segments[position]))
    }

    /// The form as text. An empty one is `∅`.
    pub fn spell(&self, inventory: &Inventory) -> String {
        self.spell_marking(inventory, &[], "")
    }

    /// The form as text, with `pointer` before the segment at each of the `positions`.
    pub fn spell_marking(&self, inventory: &Inventory, positions: &[usize], pointer: &str) -> String {
        let mut parts = Vec::new();
        for position in 0..self.gaps.len() {
            parts.extend(self.spell_gap(position).into_iter().map(String::from));
            if positions.contains(&position) {
                parts.push(pointer.to_owned());
            }
            if position < self.segments.len() {
                parts.push(self.spell_segment(position, inventory));
            }
        }
        if parts.is_empty() { "∅".to_owned() } else { parts.join(inventory.separator()) }
    }

    /// The marks of the gap at a position. The word edges at the two ends go without saying.
    fn spell_gap(&self, position: usize) -> Vec<char> {
        let gap = self.gaps[position];
        let is_inner = position > 0 && position < self.segments.len();
        let mut marks = Vec::new();
        if gap.has(Gap::MORPHEME) {
            marks.push('-');
        }
        if is_inner && gap.has(Gap::SYLLABLE) {
            marks.push(if gap.has(Gap::WORD) { '#' } else { '.' });
        }
        if gap.has(Gap::STRESS) {
            marks.push('ˈ');
        }
        if gap.has(Gap::SECONDARY_STRESS) {
            marks.push('ˌ');
        }
        marks
    }
}

/// Takes a subscript such as `₁,₂` off the front of `text`, and returns its numbers.
fn take_subscript(text: &mut &str) -> Vec<usize> {
    let mut numbers = Vec::new();
    loop {
        numbers.push(subscript_number(take_while(text, is_subscript)));
        match text.strip_prefix(',') {
            Some(more) if more.starts_with(is_subscript) => *text = more,
            _ => return numbers,
        }
    }
}

/// Takes the characters of one kind off the front of `text`.
fn take_while<'a>(text: &mut &'a str, is_wanted: fn(char) -> bool) -> &'a str {
    let rest = text.trim_start_matches(is_wanted);
    let taken = &text[..text.len() - rest.len()];
    *text = rest;
    taken
}
