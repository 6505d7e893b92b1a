//! Applies the learnt repairs to the output of a rule: `gs# → gz#` turns `dogs` into `dogz`.

use super::finder::{SequenceFinder, with_edges};
use crate::morphology::input::EDGE;
use crate::phonology::Segment;

/// A rewriting of an illegal sequence, and perhaps of what stands beside it. Either side may hold an [`EDGE`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Repair {
    pub from: Vec<Segment>,
    pub to: Vec<Segment>,
}

/// The repairs of a grammar. Where two could start at one place, the first is made.
#[derive(Clone, Debug)]
pub struct Repairs {
    list: Vec<Repair>,
    /// Finds the `from` of each.
    finder: SequenceFinder,
}

impl Repairs {
    pub fn new(list: Vec<Repair>) -> Self {
        let finder = SequenceFinder::new(list.iter().map(|repair| repair.from.clone()).collect());
        Self { list, finder }
    }

    pub fn list(&self) -> &[Repair] {
        &self.list
    }

    /// Makes every repair in one pass from left to right, and says whether there was one to make.
    pub fn apply(&self, form: &mut Vec<Segment>) -> bool {
        if self.list.is_empty() || !self.finder.may_be_in(form) {
            return false;
        }
        let original = with_edges(form);
        let mut unread = original.as_slice();
        let mut is_repaired = false;
        form.clear();
        while !unread.is_empty() {
            if let Some(index) = self.finder.at_start_of(unread).next() {
                let repair = &self.list[index];
                form.extend(repair.to.iter().filter(|&&segment| segment != EDGE));
                unread = &unread[repair.from.len()..];
                is_repaired = true;
            } else {
                if unread[0] != EDGE {
                    form.push(unread[0]);
                }
                unread = &unread[1..];
            }
        }
        is_repaired
    }
}
