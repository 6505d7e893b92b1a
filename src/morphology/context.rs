//! What a context asks beyond its fixed segments, as bits. Generalizing is intersecting, and matching is inclusion.

use rustc_hash::FxHashSet;

use super::{EDGE, Settings, Side, Tags};
use crate::foundation::{Stop, limits};
use crate::phonology::{Class, Classes, Segment};

/// A class, with two more bits. No bits at all lets anything follow.
pub(super) type Beyond = Class;

/// The word ends here.
pub(super) const ENDS: Beyond = 1 << Classes::BITS;
/// The word ends after one more segment.
const ENDS_NEXT: Beyond = 1 << (Classes::BITS + 1);

/// What follows in one word: a segment or the edge, and whether the edge is right after that segment.
pub(super) type Next = (Segment, bool);

pub(super) fn next(read: impl Fn(usize) -> Segment, depth: usize) -> Next {
    let segment = read(depth);
    (segment, segment != EDGE && read(depth + 1) == EDGE)
}

pub(super) fn beyond((segment, is_last): Next, classes: &Classes) -> Beyond {
    if segment == EDGE { ENDS } else { classes.of(segment) | if is_last { ENDS_NEXT } else { 0 } }
}

pub(super) fn side(segments: Vec<Segment>, beyond: Beyond) -> Side {
    Side { segments, class: beyond & !(ENDS | ENDS_NEXT), edge: beyond & (ENDS | ENDS_NEXT) != 0 }
}

pub(super) fn covers(general: Beyond, specific: Beyond) -> bool {
    specific & general == general
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Context {
    pub near: Beyond,
    pub far: Beyond,
    pub tags: Tags,
}

impl Context {
    pub fn admits(&self, word: &Context) -> bool {
        covers(self.near, word.near) & covers(self.far, word.far) & self.tags.admits(word.tags)
    }
}

/// What one word has beyond the fixed segments, on the near and the far side.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Surroundings(pub Next, pub Next, pub Tags);

impl Surroundings {
    pub fn context(&self, classes: &Classes) -> Context {
        Context { near: beyond(self.0, classes), far: beyond(self.1, classes), tags: self.2 }
    }
}

/// The generalization of each set of two or more of these different words, unless they all go on alike on some side,
/// which makes theirs a rule with more fixed segments.
pub(super) fn generalizations(words: &[Surroundings], settings: &Settings) -> Result<Vec<Context>, Stop> {
    // Beside each context: the next segment on each side for as long as its words share one, and else the edge.
    type Joined = (Context, [Segment; 2]);
    let both = |a: Beyond, b: Beyond| if a & b == ENDS_NEXT { 0 } else { a & b };
    let join = |(a, shared): &Joined, (b, next): &Joined| -> Joined {
        let context =
            Context { near: both(a.near, b.near), far: both(a.far, b.far), tags: settings.tags.join(a.tags, b.tags) };
        (context, [0, 1].map(|side| if shared[side] == next[side] { next[side] } else { EDGE }))
    };
    let words: Vec<Joined> = words.iter().map(|word| (word.context(&settings.classes), [word.0.0, word.1.0])).collect();
    let mut seen: FxHashSet<Joined> = FxHashSet::default();
    let mut all: Vec<Joined> = Vec::new();
    for (index, word) in words.iter().enumerate() {
        for other in 0..index + all.len() {
            let known = if other < index { &words[other] } else { &all[other - index] };
            let joined = join(known, word);
            if (other < index || joined != *known) && seen.insert(joined) {
                all.push(joined);
            }
        }
        if all.len() > limits::RULES_PER_CONTEXT {
            return Err(Stop::Limit);
        }
    }
    Ok(all.into_iter().filter(|(_, shared)| *shared == [EDGE; 2]).map(|(context, _)| context).collect())
}
