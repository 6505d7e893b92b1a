//! Points out a constraint's name that seems to hold more than a name: a list of names, or a definition.
//!
//! A name runs to the end of its line or to ` = `, so `markedness Onset, NoCoda` declares one constraint.

use super::{Declared, DeclaredConstraint};
use crate::analysis::diagnostic::Diagnostic;
use crate::syntax::native::{FAITHFULNESS_WORDS, quoted};
use crate::syntax::{Code, TextSize, code_span};

impl Declared {
    pub(super) fn check_crowded_names(&mut self) {
        for constraint in &self.constraints {
            // Quotes, which the span takes in, show that the whole is meant.
            let is_unquoted = constraint.place.span.len() == TextSize::of(&constraint.name);
            if is_unquoted && constraint.place.file.is_none() && constraint.written.is_none() {
                self.diagnostics.extend(unspaced_definition(constraint).or_else(|| list_of_names(constraint)));
            }
        }
    }
}

/// `Lx=Pr` is a name, but `Max=max` and `NoCoda =C .` are not.
fn unspaced_definition(constraint: &DeclaredConstraint) -> Option<Diagnostic> {
    let (name, definition) = constraint.name.split_once('=')?;
    let is_half_spaced = name.ends_with(' ') || definition.starts_with(' ');
    let is_pattern = definition.starts_with(['[', '.', '#']) || definition.ends_with(['.', '#']);
    let is_faithfulness = definition.split(' ').next().is_some_and(|word| FAITHFULNESS_WORDS.contains(&word));
    if definition.is_empty() || name.is_empty() || !(is_half_spaced || is_pattern || is_faithfulness) {
        return None;
    }
    let span = constraint.place.span;
    let message = "All this is read as the name. A definition follows an `=` that has a space on each side.";
    let spaced = format!("{} = {}", name.trim(), definition.trim());
    Some(Diagnostic::new(Code::Layout, span, message).with_fix("Put spaces around the =", span, spaced))
}

/// `*Map(b, v)` and `*p, t, k` are single names.
fn list_of_names(constraint: &DeclaredConstraint) -> Option<Diagnostic> {
    let starts_name = |part: &str| part.starts_with(|letter: char| letter.is_uppercase() || letter == '*');
    let is_cut_by_commas = constraint.name.contains(", ") && quoted(&constraint.name) != constraint.name;
    if !is_cut_by_commas || !constraint.name.split(", ").all(starts_name) {
        return None;
    }
    let span = constraint.place.span;
    let message = format!(
        "{} is read as the name of one constraint. Each constraint needs a line of its own.",
        code_span(&constraint.name)
    );
    let lines = constraint.name.replace(", ", &format!("\n{} ", constraint.kind.name()));
    Some(Diagnostic::new(Code::Layout, span, message).with_fix("Declare each on its own line", span, lines))
}
