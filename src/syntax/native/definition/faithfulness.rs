//! The definition of a faithfulness constraint: the edits that it counts, and perhaps their context.
//!
//! `max V` counts deleted vowels, `dep` inserted segments, and `ident voi / _ V` changes of voicing before a vowel.

use itertools::Itertools;

use super::bundle::{VARIABLES, feature_words, starts_with_value, uses_variable};
use super::parser::{read_members, read_pattern};
use super::scope::Scope;
use crate::ot::{Definition, Edits};
use crate::phonology::FeatureId;
use crate::phonology::pattern::Item;
use crate::syntax::{Problem, Sides, Slice, code_span};

/// What a faithfulness definition starts with.
pub const FAITHFULNESS_WORDS: [&str; 4] = ["max", "dep", "ident", "faith"];

/// Reads the `whole` definition, which is one of the [`FAITHFULNESS_WORDS`] and then the `rest`.
pub(super) fn read_faithfulness(
    whole: Slice,
    word: &str,
    rest: Slice,
    scope: &mut Scope,
) -> Result<Definition, Problem> {
    let rest = rest.trim();
    let before_slash = rest.take_until(|letter| letter == '/');
    let edits = read_edits(whole, word, before_slash.trim(), scope)?;
    let Some(context) = rest.starting_at(before_slash.end()).strip_prefix("/") else {
        return Ok(Definition::Faithfulness { edits, left: None, right: None });
    };

    let Some(Sides { left, right }) = split_at_blank(context) else {
        let message = "A context needs `_` for the place of the edit, as in `ident voi / _ V`.";
        return Err(Problem::syntax(whole.span(), message));
    };
    for variable in VARIABLES {
        if uses_variable(left, variable) && uses_variable(right, variable) {
            let message = format!("`{variable}` cannot reach across the `_`. Write one constraint for each value.");
            return Err(Problem::syntax(context.trim().span(), message));
        }
    }
    Ok(Definition::Faithfulness { edits, left: read_pattern(left, scope)?, right: read_pattern(right, scope)? })
}

/// Splits a context at its `_`, or its run of them. One in square brackets is part of a feature's name.
fn split_at_blank(context: Slice) -> Option<Sides> {
    for (at, _) in context.text.match_indices('_') {
        let left = context.take(at);
        if left.text.matches('[').count() <= left.text.matches(']').count() {
            return Some(Sides { left, right: context.skip(at).trim_start_matches(|letter| letter == '_') });
        }
    }
    None
}

/// The argument may be in parentheses, as in `max(V)`.
fn read_edits(whole: Slice, word: &str, argument: Slice, scope: &mut Scope) -> Result<Edits, Problem> {
    let argument = argument.inside(&['('], &[')']).unwrap_or(argument).trim();
    match word {
        "max" => read_target(word, argument, scope).map(Edits::Max),
        "dep" => read_target(word, argument, scope).map(Edits::Dep),
        "faith" if argument.is_empty() => Ok(Edits::All),
        "faith" => Err(Problem::syntax(argument.span(), "`faith` counts every edit, and takes no item.")),
        _ => {
            let features = read_ident_features(argument, scope)?;
            if features.is_empty() {
                return Err(Problem::syntax(whole.span(), "`ident` needs a feature, as in `ident voi`."));
            }
            Ok(Edits::Ident(features))
        }
    }
}

/// The segments that `max` or `dep` is about. `None` is all of them.
fn read_target(word: &str, argument: Slice, scope: &mut Scope) -> Result<Option<Item>, Problem> {
    let mut items = read_members(argument, scope)?;
    if items.len() > 1 {
        let message = format!("`{word}` takes one item. For any of several, write them in braces: `{{p t k}}`.");
        return Err(Problem::syntax(argument.span(), message));
    }
    Ok(items.pop())
}

fn read_ident_features(argument: Slice, scope: &Scope) -> Result<Vec<FeatureId>, Problem> {
    let names = feature_words(argument);
    if let Some(signed) = names.iter().find(|&&name| starts_with_value(name)) {
        let message = format!(
            "{} has no meaning after `ident`, which takes features without their values, as in `ident voi`.",
            code_span(signed.text)
        );
        return Err(Problem::syntax(signed.span(), message));
    }
    if !has_sound_brackets(argument.text) {
        let message = "These brackets have no meaning after `ident`. List the features alone, as in `ident voi nas`.";
        return Err(Problem::syntax(argument.span(), message));
    }
    let place = scope.inventory.table().map(|table| table.place()).unwrap_or_default();
    let mut features = Vec::new();
    for name in names {
        match scope.feature(name) {
            Ok(feature) => features.push(feature),
            Err(_) if name.text.eq_ignore_ascii_case("place") && !place.is_empty() => features.extend(&place),
            Err(problem) => return Err(problem),
        }
    }
    Ok(features)
}

/// Whether a list of features has no square brackets, or has them in pairs from end to end, as `[voi] [nas]` does.
fn has_sound_brackets(list: &str) -> bool {
    let brackets = list.chars().filter(|letter| matches!(letter, '[' | ']')).collect_vec();
    let is_enclosed = list.starts_with('[') && list.ends_with(']');
    brackets.is_empty() || is_enclosed && brackets.chunks(2).all(|pair| pair == ['[', ']'])
}
