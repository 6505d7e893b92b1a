//! What the learner is given.

use super::{Level, TagLayout, Tags};
use crate::phonology::{Classes, Segment};

/// The word edge, in an illegal sequence or a repair.
pub const EDGE: Segment = Segment::MAX;

/// One word in two cells. A word with variants gives one example for each pairing, next to each other.
#[derive(Clone, Copy, Debug)]
pub struct Example<'a> {
    pub word: usize,
    pub source: &'a [Segment],
    pub target: &'a [Segment],
    pub tags: Tags,
}

#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub classes: Classes,
    pub tags: TagLayout,
    pub confidence: Level,
    pub impugnment: Option<Level>,
    /// Sequences for which repairs are learnt.
    pub illegal: Vec<Vec<Segment>>,
}
