//! Reports what is declared twice: a constraint, a class, or a setting such as `learner`.
//!
//! Of two constraints the first counts, and of two classes or settings the last. The other line gets the diagnostic.

use std::mem::discriminant;

use rustc_hash::FxHashMap;

use super::Declared;
use crate::analysis::diagnostic::Diagnostic;
use crate::syntax::{Code, TextRange, code_span};

impl Declared {
    pub(super) fn check_repeats(&mut self) {
        self.drop_repeated_constraints();
        self.report_repeated_classes();
        self.report_repeated_settings();
    }

    fn drop_repeated_constraints(&mut self) {
        let mut firsts: FxHashMap<String, TextRange> = FxHashMap::default();
        for constraint in std::mem::take(&mut self.constraints) {
            if let Some(&first) = firsts.get(&constraint.name) {
                self.diagnostics.push(repeated_constraint(&constraint.name, first, constraint.place.here));
            } else {
                firsts.insert(constraint.name.clone(), constraint.place.here);
                self.constraints.push(constraint);
            }
        }
    }

    /// A class of another file may be declared again without complaint.
    fn report_repeated_classes(&mut self) {
        let mut latest = FxHashMap::default();
        for class in self.declared_classes.iter().filter(|class| class.place.file.is_none()) {
            if let Some(earlier) = latest.insert(&class.name, class.place.here) {
                self.diagnostics.push(repeated_class(&class.name, earlier, class.place.here));
            }
        }
    }

    fn report_repeated_settings(&mut self) {
        let mut latest = FxHashMap::default();
        for placed in &self.own_declarations {
            let statement = &placed.declaration.statement;
            if statement.is_setting()
                && let Some(earlier) = latest.insert(discriminant(statement), placed.span())
            {
                self.diagnostics.push(repeated_setting(earlier, placed.span()));
            }
        }
    }
}

fn repeated_constraint(name: &str, first: TextRange, later: TextRange) -> Diagnostic {
    let message = format!("{} is declared twice. Delete or rename one.", code_span(name));
    Diagnostic::new(Code::DuplicateConstraint, later, message).with_related(first, "It is first declared here.")
}

fn repeated_class(name: &str, earlier: TextRange, later: TextRange) -> Diagnostic {
    let message = format!("A later line declares the class {} again. Delete or rename one.", code_span(name));
    Diagnostic::new(Code::Syntax, earlier, message).with_related(later, "This is the later line.")
}

fn repeated_setting(earlier: TextRange, later: TextRange) -> Diagnostic {
    let message = "A later line sets this again, and overrides it. Delete one of the two.";
    Diagnostic::new(Code::Syntax, earlier, message).with_related(later, "This is the line that counts.")
}
