//! The source forms of a mapping, laid out for reading outward from any place.

use super::{Change, EDGE, Site, Tags};
use crate::foundation::{Bits, mix};
use crate::phonology::Segment;

/// All the forms in one run, with an [`EDGE`] between them.
pub(super) struct Sources {
    text: Vec<Segment>,
    starts: Vec<u32>,
    pub tags: Vec<Tags>,
}

impl Sources {
    pub fn new<'a>(forms: impl Iterator<Item = (&'a [Segment], Tags)>) -> Self {
        let mut sources = Self { text: vec![EDGE], starts: Vec::new(), tags: Vec::new() };
        for (form, tags) in forms {
            sources.starts.push(sources.text.len() as u32);
            sources.text.extend_from_slice(form);
            sources.text.push(EDGE);
            sources.tags.push(tags);
        }
        sources
    }

    /// For each segment, the forms that hold it.
    pub fn by_segment(&self) -> Vec<Bits> {
        let mut forms: Vec<Bits> = Vec::new();
        for (index, &start) in self.starts.iter().enumerate() {
            for &segment in self.text[start as usize..].iter().take_while(|&&segment| segment != EDGE) {
                forms.resize(forms.len().max(segment as usize + 1), Bits::default());
                forms[segment as usize].insert(index);
            }
        }
        forms
    }

    pub fn place(&self, change: &Change, example: usize, at: usize) -> WordPosition {
        let start = self.starts[example] + at as u32;
        let (before, after) = (start - 1, start + change.from.len() as u32);
        let (near, far) = if change.site == Site::Prefix { (after, before) } else { (before, after) };
        WordPosition { example: example as u32, near, far }
    }

    pub fn reader(&self, change: &Change) -> ContextReader<'_> {
        ContextReader { text: &self.text, outward: if change.site == Site::Prefix { 1 } else { -1 } }
    }
}

/// Where a change could be made. The *near* side has the stem: it is the left, but for a prefix change.
#[derive(Clone, Copy)]
pub(super) struct WordPosition {
    pub example: u32,
    near: u32,
    far: u32,
}

/// Reads outward from the places of one change. It must not be asked to read past an edge.
#[derive(Clone, Copy)]
pub(super) struct ContextReader<'a> {
    text: &'a [Segment],
    outward: isize,
}

impl ContextReader<'_> {
    pub fn near(&self, place: WordPosition, depth: usize) -> Segment {
        self.text[(place.near as usize).wrapping_add_signed(self.outward * depth as isize)]
    }

    pub fn far(&self, place: WordPosition, depth: usize) -> Segment {
        self.text[(place.far as usize).wrapping_add_signed(-self.outward * depth as isize)]
    }
}

pub(super) fn hash(form: &[Segment]) -> u64 {
    form.iter().fold(form.len() as u64, |hash, &segment| mix(hash, u64::from(segment)))
}
