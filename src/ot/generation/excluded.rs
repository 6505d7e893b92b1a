//! The forms that a search for a rival passes over.

use crate::phonology::{Form, Gap, Segment};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Excluded<'a> {
    /// These segments, however they are divided into syllables.
    Segments(&'a [Segment]),
    /// These segments in these syllables.
    Syllables(&'a Form),
}

impl<'a> Excluded<'a> {
    /// A form that is typed without dots says nothing about its syllables.
    pub fn as_typed(form: &'a Form) -> Self {
        if form.has_dots() { Excluded::Syllables(form) } else { Excluded::Segments(&form.segments) }
    }

    /// Whether this excludes a form that GEN made. GEN makes syllables only if a definition mentions them.
    pub fn covers(self, form: &Form, has_syllables: bool) -> bool {
        let exclusions = Exclusions::new(&[self], has_syllables);
        let mut progress = Progress::START;
        for (&segment, &gap) in form.segments.iter().zip(&form.gaps).rev() {
            progress = exclusions.next(progress, segment, gap);
        }
        exclusions.is_excluded(progress)
    }
}

/// Reads a candidate from the right, to tell whether it is excluded.
pub(super) struct Exclusions {
    by_segments: Trie,
    by_syllables: Trie,
}

/// A node in each of the tries.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Progress {
    by_segments: u32,
    by_syllables: u32,
}

impl Progress {
    pub const START: Progress = Progress { by_segments: ROOT, by_syllables: ROOT };
    /// No excluded form ends in what has been read.
    pub const CLEAR: Progress = Progress { by_segments: ELSEWHERE, by_syllables: ELSEWHERE };
}

impl Exclusions {
    pub fn new(excluded: &[Excluded], has_syllables: bool) -> Self {
        let (mut by_segments, mut by_syllables) = (Trie::new(), Trie::new());
        let plain = |&segment: &Segment| FormSymbol::new(segment, Gap::NONE);
        for form in excluded {
            match form {
                Excluded::Segments(segments) => by_segments.add(segments.iter().map(plain)),
                Excluded::Syllables(form) if !has_syllables => by_segments.add(form.segments.iter().map(plain)),
                Excluded::Syllables(form) => by_syllables
                    .add(form.segments.iter().zip(&form.gaps).map(|(&segment, &gap)| FormSymbol::new(segment, gap))),
            }
        }
        Self { by_segments, by_syllables }
    }

    /// Reads a segment, and the gap to its left.
    pub fn next(&self, progress: Progress, segment: Segment, gap: Gap) -> Progress {
        Progress {
            by_segments: self.by_segments.next(progress.by_segments, FormSymbol::new(segment, Gap::NONE)),
            by_syllables: self.by_syllables.next(progress.by_syllables, FormSymbol::new(segment, gap)),
        }
    }

    pub fn is_excluded(&self, progress: Progress) -> bool {
        self.by_segments.nodes[progress.by_segments as usize].ends_a_form
            || self.by_syllables.nodes[progress.by_syllables as usize].ends_a_form
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct FormSymbol {
    segment: Segment,
    starts_syllable: bool,
}

impl FormSymbol {
    fn new(segment: Segment, gap: Gap) -> Self {
        Self { segment, starts_syllable: gap.has(Gap::SYLLABLE) }
    }
}

struct Trie {
    nodes: Vec<PrefixNode>,
}

#[derive(Clone, Default)]
struct PrefixNode {
    ends_a_form: bool,
    children: Vec<(FormSymbol, u32)>,
}

/// The node of every string that is not in the trie.
const ELSEWHERE: u32 = 0;
const ROOT: u32 = 1;

impl Trie {
    fn new() -> Self {
        Self { nodes: vec![PrefixNode::default(); 2] }
    }

    fn add(&mut self, form: impl DoubleEndedIterator<Item = FormSymbol>) {
        let mut node = ROOT;
        for symbol in form.rev() {
            if self.next(node, symbol) == ELSEWHERE {
                let child = self.nodes.len() as u32;
                self.nodes[node as usize].children.push((symbol, child));
                self.nodes.push(PrefixNode::default());
            }
            node = self.next(node, symbol);
        }
        self.nodes[node as usize].ends_a_form = true;
    }

    fn next(&self, node: u32, symbol: FormSymbol) -> u32 {
        let children = &self.nodes[node as usize].children;
        children.iter().find(|(label, _)| *label == symbol).map_or(ELSEWHERE, |&(_, child)| child)
    }
}
