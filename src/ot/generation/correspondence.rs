//! Which edits exist, and which constraints each violates. GEN and the counting of typed candidates both ask here.

use super::definition::{Counter, Edits};
use crate::foundation::Set;
use crate::phonology::{Form, Inventory, Segment};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SegmentEdit {
    Delete(Segment),
    Insert(Segment),
    Change(Segment, Segment),
}

/// The rules whose contexts hold at each gap of a form. A rule without a context holds everywhere.
pub(super) struct Contexts {
    left: Vec<Set>,
    right: Vec<Set>,
}

impl Contexts {
    /// Whether a rule applies to an edit between two gaps.
    pub fn hold(&self, rule: usize, start: usize, end: usize) -> bool {
        self.left[start].contains(rule) && self.right[end].contains(rule)
    }
}

impl Edits {
    fn include(&self, edit: SegmentEdit, inventory: &Inventory) -> bool {
        match (self, edit) {
            (Edits::All, _) => true,
            (Edits::Max(item), SegmentEdit::Delete(segment)) | (Edits::Dep(item), SegmentEdit::Insert(segment)) => {
                item.as_ref().is_none_or(|item| item.matches(segment, inventory))
            }
            (Edits::Ident(features), SegmentEdit::Change(from, to)) => differ_in(features, from, to, inventory),
            _ => false,
        }
    }
}

fn differ_in(features: &[usize], a: Segment, b: Segment, inventory: &Inventory) -> bool {
    let values = inventory.values(a).zip(inventory.values(b));
    values.is_some_and(|(a, b)| features.iter().any(|&feature| a[feature] != b[feature]))
}

impl Counter {
    /// The rules that penalise an edit wherever their contexts hold.
    pub(super) fn penalising(&self, edit: SegmentEdit, inventory: &Inventory) -> Set {
        let includes =
            |&rule: &usize| self.rules[rule].edits.as_ref().is_some_and(|edits| edits.include(edit, inventory));
        (0..self.rules.len()).filter(includes).collect()
    }

    pub(super) fn contexts(&self, form: &Form, signatures: &[Set]) -> Contexts {
        let faithfulness = || self.rules.iter().enumerate().filter(|(_, rule)| rule.edits.is_some());
        let starts: Vec<usize> = faithfulness().filter_map(|(_, rule)| Some(rule.right?.start)).collect();
        let mut contexts = Contexts { left: Vec::new(), right: Vec::new() };
        for (gap, nodes) in self.automaton.scan(&starts, form, signatures).iter().enumerate() {
            let (mut left, mut right) = (Set::default(), Set::default());
            for (index, rule) in faithfulness() {
                if rule.left.is_none_or(|pattern| self.automaton.ends_at(pattern, form, signatures, gap)) {
                    left.insert(index);
                }
                if rule.right.is_none_or(|pattern| nodes.contains(pattern.accept)) {
                    right.insert(index);
                }
            }
            contexts.left.push(left);
            contexts.right.push(right);
        }
        contexts
    }

    pub(super) fn is_vowel(&self, segment: Segment, inventory: &Inventory) -> bool {
        self.vowel.as_ref().is_some_and(|vowel| vowel.matches(segment, inventory))
    }

    /// Whether an edit exists, given the rules that it violates. Only a change between a consonant and a vowel may not:
    /// it takes syllabic twins, or a rule that is about such a change.
    pub(super) fn exists(&self, edit: SegmentEdit, violated: &Set, inventory: &Inventory) -> bool {
        let SegmentEdit::Change(from, to) = edit else { return true };
        let is_featureless = |segment: Segment| inventory.table().is_some() && inventory.values(segment).is_none();
        let is_consonant = |segment: Segment| !self.is_vowel(segment, inventory) && !is_featureless(segment);
        let crosses = |vowel: Segment, other: Segment| self.is_vowel(vowel, inventory) && is_consonant(other);
        if !crosses(from, to) && !crosses(to, from) || inventory.are_syllabic_twins(from, to) {
            return true;
        }
        violated.iter().any(|rule| match (&self.rules[rule].edits, inventory.table()) {
            // `ident voi` is violated if `t` becomes `a`, but nobody means it to allow that.
            (Some(Edits::Ident(features)), Some(table)) => {
                let roles = table.roles();
                let has_glide = !roles.vocalic.is_empty() && !differ_in(&roles.vocalic, from, to, inventory);
                let changes_class =
                    |&feature: &usize| roles.major.contains(&feature) && differ_in(&[feature], from, to, inventory);
                has_glide || features.iter().any(changes_class)
            }
            _ => true,
        })
    }
}
