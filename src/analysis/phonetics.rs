//! The check that every symbol has features.

use super::Diagnostic;
use super::declared::{Declared, NamedSegment};
use crate::foundation::{Bits, limits};
use crate::phonology::{Inventory, Segment, look_alikes};
use crate::syntax::{Code, Span, code};

/// Whether a symbol should have features and has none.
pub fn is_unknown(segment: Segment, inventory: &Inventory) -> bool {
    inventory.table().is_some() && inventory.values(segment).is_none() && inventory.boundary(segment).is_none()
}

/// The symbols that may have been meant for one that has no features.
pub fn alternatives(symbol: &str, inventory: &Inventory) -> Vec<String> {
    let has_features = |other: &String| {
        inventory.table().is_some_and(|table| table.values(other).is_some()) || symbol == "~" && inventory.is_ipa()
    };
    look_alikes(symbol).into_iter().filter(has_features).collect()
}

/// One diagnostic for each symbol without features, in the first of the `forms` or else the declaration that has it.
/// The forms must include all that have such a symbol. `is_in_a_form` is `None` for a file without forms.
pub(super) fn unknown_segments<'a>(
    forms: impl Iterator<Item = (&'a [Segment], Span)>,
    is_in_a_form: Option<&dyn Fn(Segment) -> bool>,
    declared: &'a Declared,
    inventory: &Inventory,
) -> Vec<Diagnostic> {
    let mut seen = Bits::default();
    let mut diagnostics = Vec::new();
    for (segments, span) in forms {
        for &segment in segments {
            if seen.insert(segment as usize) && is_unknown(segment, inventory) {
                diagnostics.push(unknown_segment(segment, span, inventory));
            }
        }
    }
    for NamedSegment { segment, place, is_in_pattern } in &declared.named {
        let symbol = inventory.name(*segment);
        let is_punctuation = inventory.table().is_none() && !symbol.contains(char::is_alphabetic);
        if !is_unknown(*segment, inventory) && !is_punctuation || !seen.insert(*segment as usize) {
            continue;
        }
        // Another file's definitions may be for forms that this one happens to lack.
        let matches_nothing = is_in_a_form.is_some_and(|is_in_a_form| !is_in_a_form(*segment));
        if *is_in_pattern && place.file.is_none() && matches_nothing {
            let message = format!(
                "{} has no meaning here: it is not a class or a sign of a pattern, it has no features, and no form has it.{}",
                code(symbol),
                suggestion(symbol, inventory).map(|near| format!(" {near}")).unwrap_or_default()
            );
            diagnostics.push(Diagnostic::new(Code::Syntax, place.here, message));
        } else if !is_punctuation && (*is_in_pattern || place.file.is_none()) {
            diagnostics.push(unknown_segment(*segment, place.here, inventory));
        }
    }
    diagnostics
}

fn suggestion(symbol: &str, inventory: &Inventory) -> Option<String> {
    let near = super::listed(alternatives(symbol, inventory).iter().map(|other| code(other)), "or", 3);
    (!near.is_empty()).then(|| format!("Did you mean {near}?"))
}

fn unknown_segment(segment: Segment, span: Span, inventory: &Inventory) -> Diagnostic {
    let symbol = inventory.name(segment);
    let advice = suggestion(symbol, inventory).unwrap_or_else(|| match inventory.is_ipa() {
        true => "If the forms are not in the IPA, give a feature table, or add the line `features none`.".to_owned(),
        false => "Add it to the feature table.".to_owned(),
    });
    let message = format!("{} has no features, so it belongs to no natural class. {advice}", code(symbol));
    Diagnostic::new(Code::UnknownSegment, span, message)
}

pub(super) fn too_long(span: Span) -> Diagnostic {
    Diagnostic::new(Code::Limit, span, format!("A form can have at most {} segments.", limits::FORM_SEGMENTS))
}
