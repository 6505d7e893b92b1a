//! Lexically indexed copies of constraints. `Max@loan` has the marks of `Max` in words tagged `@loan`, and no others.

use itertools::Itertools;

use super::list::{Constraint, Constraints, CopyOf};
use crate::ot::{ConstraintId, CopyLink, Mark};

impl Constraints {
    /// Whether some copy is indexed to a tag.
    pub fn has_tag(&self, tag: &str) -> bool {
        self.copies_by_tag.contains_key(tag)
    }

    /// The copies that see a word with these tags, in the order of their general constraints.
    pub fn copies_for<'a>(&self, tags: impl Iterator<Item = &'a str>) -> Vec<CopyLink> {
        tags.filter_map(|tag| self.copies_by_tag.get(tag)).flatten().copied().sorted_unstable().dedup().collect()
    }

    pub(in crate::analysis) fn all_copies(&self) -> Vec<CopyLink> {
        self.copies_for(self.copies_by_tag.keys().map(String::as_str))
    }

    /// Adds a copy that the learner made, after all the other constraints.
    pub(in crate::analysis) fn add_copy(&mut self, general: ConstraintId, tag: String) {
        let name = format!("{}@{tag}", self.name(general));
        let copy = self.push(Constraint { name, full_name: None, declaration: None, ..self[general].clone() });
        self.make_copy(copy, CopyOf { general, tag });
    }

    /// Turns a constraint into a copy. It takes its general constraint's kind, unless it was given one.
    pub(super) fn make_copy(&mut self, copy: ConstraintId, copy_of: CopyOf) {
        let general = copy_of.general;
        self.copies_by_tag.entry(copy_of.tag.clone()).or_default().push(CopyLink { general, copy });

        let Constraint { kind, is_defined, .. } = self.list[general];
        let constraint = &mut self.list[copy];
        if constraint.is_inferred {
            constraint.kind = kind;
        }
        constraint.is_inferred = false;
        constraint.is_defined = is_defined;
        constraint.copy_of = Some(copy_of);
    }
}

/// The marks, sorted, with those of each general constraint given to its copy as well.
pub fn with_copies(marks: &[Mark], copies: &[CopyLink]) -> Vec<Mark> {
    let mut all = marks.to_vec();
    for link in copies {
        if let Some(mark) = marks.iter().find(|mark| mark.constraint == link.general) {
            all.push(Mark { constraint: link.copy, count: mark.count });
        }
    }
    all.sort_unstable();
    all
}
