//! The check that every symbol has features.

use super::Diagnostic;
use super::declared::Declared;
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
pub(super) fn unknown_segments<'a>(
    forms: impl Iterator<Item = (&'a [Segment], Span)>,
    declared: &'a Declared,
    inventory: &Inventory,
) -> Vec<Diagnostic> {
    let named = declared.named.iter().map(|(segment, span)| (std::slice::from_ref(segment), *span));
    let mut seen = Bits::default();
    let mut diagnostics = Vec::new();
    for (segments, span) in forms.chain(named) {
        for &segment in
            segments.iter().filter(|&&segment| seen.insert(segment as usize) && is_unknown(segment, inventory))
        {
            let symbol = inventory.name(segment);
            let advice = match super::listed(alternatives(symbol, inventory).iter().map(|other| code(other)), "or", 3) {
                near if !near.is_empty() => format!("Did you mean {near}?"),
                _ if inventory.is_ipa() => {
                    "If the forms are not in the IPA, give a feature table, or add the line `features none`.".to_owned()
                }
                _ => "Add it to the feature table.".to_owned(),
            };
            diagnostics.push(Diagnostic::new(
                Code::UnknownSegment,
                span,
                format!("{} has no features, so it belongs to no natural class. {advice}", code(symbol)),
            ));
        }
    }
    diagnostics
}

pub(super) fn too_long(span: Span) -> Diagnostic {
    Diagnostic::new(Code::Limit, span, format!("A form can have at most {} segments.", limits::FORM_SEGMENTS))
}
