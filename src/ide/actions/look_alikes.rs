//! The fix for a symbol that has no features because it only looks like the IPA: Greek `ε` typed for `ɛ`, say.

use itertools::Itertools;

use super::fix::fix;
use crate::analysis::phonetics::{alternatives, is_unknown};
use crate::analysis::{Analysis, Fix};
use crate::phonology::composed;
use crate::syntax::{TextEdit, TextRange, file_order};

/// For each unknown symbol at a span, and each symbol that may have been meant, a fix that replaces it in every form.
pub fn replace_unknown_symbols(analysis: &Analysis, span: TextRange) -> Vec<Fix> {
    let inventory = analysis.inventory();
    // The diagnostic's own span is fixed too. If it is in a declaration, `form_spans` lacks it.
    let forms = form_spans(analysis).into_iter().chain([span]).sorted_by_key(|&form| file_order(form)).dedup();
    let forms = forms.collect_vec();

    let written = analysis.slice(span);
    let text = composed(&written);
    let lacks_features = |symbol: &&str| inventory.find(symbol).is_some_and(|segment| is_unknown(segment, inventory));
    let mut fixes = Vec::new();
    for unknown in inventory.symbols(&text).filter(lacks_features).unique() {
        for meant in alternatives(unknown, inventory) {
            let edits = forms.iter().filter_map(|&form| replace_in_form(analysis, form, unknown, &meant)).collect_vec();
            if !edits.is_empty() {
                fixes.push(fix(format!("Replace {unknown} with {meant} in every form"), edits));
            }
        }
    }
    fixes
}

/// Where each input, candidate and word form is written.
fn form_spans(analysis: &Analysis) -> Vec<TextRange> {
    let mut spans = Vec::new();
    if let Some(tableaux) = analysis.tableaux() {
        for placed in tableaux.tableaux() {
            spans.extend(placed.forms().map(|form| form.span));
        }
    }
    if let Some(lexicon) = analysis.lexicon() {
        for word in lexicon.words() {
            spans.extend(word.all_forms().map(|form| word.span(form.entry)));
        }
    }
    spans
}

/// Replaces whole symbols only, and not the same letter within a longer one. `None` if nothing would change.
fn replace_in_form(analysis: &Analysis, form: TextRange, unknown: &str, meant: &str) -> Option<TextEdit> {
    let written = analysis.slice(form);
    let old = composed(&written);
    if !old.contains(unknown) {
        return None;
    }
    let inventory = analysis.inventory();
    let mut symbols = inventory.symbols(&old).map(|symbol| if symbol == unknown { meant } else { symbol });
    let new = symbols.join(inventory.separator());
    (new != old).then(|| TextEdit::new(form, new))
}
