//! Bundles of features, such as `[-son +voi]`.
//!
//! A Greek letter in place of a sign is a variable: `[αvoi] [-αvoi]` is any two segments that differ in voicing.

use super::scope::Scope;
use crate::phonology::FeatureId;
use crate::phonology::pattern::{FeatureValue, Item};
use crate::syntax::{Problem, Slice, code_span};

pub(super) const VARIABLES: [char; 3] = ['α', 'β', 'γ'];
const MINUS_SIGNS: [char; 3] = ['-', '−', '–'];

/// A value for each variable.
#[derive(Clone, Copy)]
pub(super) struct Assignment {
    /// A bit for each of [`VARIABLES`], which is set if it is plus.
    plus: u8,
}

impl Assignment {
    /// Every way of giving values to the variables in a pattern. For a pattern without any, there is one way.
    pub fn all_for(pattern: Slice) -> impl Iterator<Item = Self> {
        let mut used = 0;
        for (index, variable) in VARIABLES.into_iter().enumerate() {
            if uses_variable(pattern, variable) {
                used |= 1 << index;
            }
        }
        (0..=used).filter(move |plus| plus & !used == 0).map(|plus| Self { plus })
    }

    fn is_plus(self, variable: usize) -> bool {
        self.plus & (1 << variable) != 0
    }
}

/// Whether the letter stands inside square brackets. Outside them, β and γ may be segments.
pub(super) fn uses_variable(pattern: Slice, variable: char) -> bool {
    let mut bundles = pattern.text.split('[').skip(1).filter_map(|rest| rest.split(']').next());
    bundles.any(|bundle| bundle.contains(variable))
}

/// Whether a word starts with a sign or a variable.
pub(super) fn starts_with_value(word: Slice) -> bool {
    word.text.starts_with(['+', '±']) || word.text.starts_with(MINUS_SIGNS) || word.text.starts_with(VARIABLES)
}

/// The words of a list of features, which spaces, commas or brackets separate.
pub(super) fn feature_words(list: Slice) -> Vec<Slice> {
    let is_separator = |letter: char| letter.is_whitespace() || ",[]".contains(letter);
    let mut words = Vec::new();
    let mut rest = list.trim_start_matches(is_separator);
    while !rest.is_empty() {
        let word = rest.take_until(is_separator);
        words.push(word);
        rest = rest.starting_at(word.end()).trim_start_matches(is_separator);
    }
    words
}

/// Reads what stands between a bundle's brackets. `assignment` is `None` where variables are not allowed.
pub(super) fn read_bundle(inside: Slice, assignment: Option<Assignment>, scope: &Scope) -> Result<Item, Problem> {
    let mut values = Vec::new();
    let mut written = Vec::new();
    for word in feature_words(inside) {
        let SignedName { sign, name } = split_sign(word)?;
        let is_plus = match (sign.variable, assignment) {
            (None, _) => !sign.is_negated,
            (Some(variable), Some(assignment)) => assignment.is_plus(variable) != sign.is_negated,
            (Some(_), None) => return Err(Problem::syntax(word.span(), "Variables work only in patterns.")),
        };
        let feature = scope.feature(name)?;
        if written.contains(&SignedFeature { sign: sign.opposite(), feature }) {
            let message = format!("No segment has both values of {}, so this matches nothing.", code_span(name.text));
            return Err(Problem::syntax(inside.span(), message));
        }
        written.push(SignedFeature { sign, feature });
        values.push(FeatureValue { feature, is_plus });
    }
    Ok(Item::Features(values))
}

/// What stands before a feature's name: `+`, `-`, `α` or `-α`.
#[derive(Clone, Copy, PartialEq)]
struct FeatureSign {
    is_negated: bool,
    /// Its position in [`VARIABLES`].
    variable: Option<usize>,
}

impl FeatureSign {
    fn opposite(self) -> Self {
        Self { is_negated: !self.is_negated, ..self }
    }
}

struct SignedName<'a> {
    sign: FeatureSign,
    name: Slice<'a>,
}

#[derive(PartialEq)]
struct SignedFeature {
    sign: FeatureSign,
    feature: FeatureId,
}

fn split_sign(word: Slice) -> Result<SignedName, Problem> {
    let is_negated = word.text.starts_with(MINUS_SIGNS);
    let unsigned = word.text.strip_prefix(MINUS_SIGNS).or(word.text.strip_prefix('+')).unwrap_or(word.text);
    let variable = VARIABLES.iter().position(|&variable| unsigned.starts_with(variable));
    let name = unsigned.strip_prefix(VARIABLES).unwrap_or(unsigned);
    let name = word.skip(word.text.len() - name.len());
    if name == word || name.is_empty() || starts_with_value(name) {
        let message = "Write each feature with its value, one value only, and no space between, as in `[-son +voi]`.";
        return Err(Problem::syntax(word.span(), message));
    }
    Ok(SignedName { sign: FeatureSign { is_negated, variable }, name })
}
