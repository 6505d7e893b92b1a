use super::{Change, Settings, Site, Tags};
use crate::phonology::{Class, Classes, Segment};

/// A change in a context, and how well it does.
#[derive(Clone, Debug, PartialEq)]
pub struct Rule {
    pub change: Change,
    pub left: Side,
    pub right: Side,
    pub tags: Tags,
    pub hits: u32,
    pub scope: u32,
    pub confidence: f64,
}

/// One side of a context, read outward from the change.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Side {
    pub segments: Vec<Segment>,
    /// The class of the next segment, or 0 for none.
    pub class: Class,
    /// Whether the word ends after that.
    pub edge: bool,
}

impl Side {
    fn fits(&self, mut outward: impl Iterator<Item = Segment>, classes: &Classes) -> bool {
        self.segments.iter().all(|&segment| outward.next() == Some(segment))
            && (self.class == 0 || outward.next().is_some_and(|segment| classes.contains(self.class, segment)))
            && (!self.edge || outward.next().is_none())
    }
}

impl Rule {
    /// The leftmost place in a form where the rule applies.
    pub fn place(&self, source: &[Segment], tags: Tags, settings: &Settings) -> Option<usize> {
        self.change.places(source).filter(|_| self.tags.admits(tags)).find(|&at| {
            self.left.fits(source[..at].iter().rev().copied(), &settings.classes)
                && self.right.fits(source[at + self.change.from.len()..].iter().copied(), &settings.classes)
        })
    }

    /// The rule as the paper writes it, with a fixed word ending taken into the change.
    pub fn folded(&self) -> Rule {
        let mut rule = self.clone();
        if self.change.site == Site::Internal && self.right.edge && self.right.class == 0 {
            rule.change.from.extend(&self.right.segments);
            rule.change.to.append(&mut rule.right.segments);
        }
        rule
    }
}
