//! Finds the constraint of each column in a header.

use rustc_hash::FxHashMap;

use crate::analysis::Diagnostic;
use crate::analysis::constraints::{Constraints, inferred_kind};
use crate::analysis::declared::Declared;
use crate::foundation::{Bits, Entry, value_in};
use crate::syntax::model::tableaux::{Block, Columns};
use crate::syntax::native::keywords::quoted;
use crate::syntax::{Code, code, nearest};

/// What a header's columns stand for. Blocks with the same header share one.
pub struct Resolved {
    pub ids: Vec<Option<u32>>,
    present: Bits,
    /// The columns are the constraints in their own order, so typed marks need no renumbering.
    pub(super) is_identity: bool,
    /// With spans that count from the header.
    pub(super) diagnostics: Vec<Diagnostic>,
}

/// The names of the columns, with a repeated one numbered so that its marks still count.
pub(super) fn distinct_names(columns: &Columns) -> impl Iterator<Item = String> + '_ {
    let mut counts: FxHashMap<String, usize> = FxHashMap::default();
    columns.list.iter().map(move |column| {
        let mut name = column.name.text.to_string();
        while let count @ 2.. = *counts.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1) {
            name = format!("{name} ({count})");
        }
        name
    })
}

impl Resolved {
    /// A block without a header of its own has the file's constraints, in order.
    pub(super) fn new(block: &Block, constraints: &Constraints, declared: &Declared) -> Self {
        let (columns, mut ids, mut diagnostics) = (&block.columns, Vec::new(), Vec::new());
        if block.header.is_none() {
            ids.extend((0..columns.list.len()).map(|id| (id < constraints.len()).then_some(id as u32)));
        }
        for (name, column) in distinct_names(columns).zip(&columns.list[ids.len()..]) {
            let (id, span) = (constraints.find(&name), column.name.span);
            ids.push(id.map(|id| id as u32));
            if name != *column.name.text {
                let first = columns
                    .list
                    .iter()
                    .find(|other| other.name.text == column.name.text)
                    .map(|first| (first.name.span, "This is the first.".to_owned()));
                let message = format!("Two columns are named {}. Rename or delete one.", code(&column.name.text));
                diagnostics.push(Diagnostic::new(Code::DuplicateConstraint, span, message).relating(first));
            } else if !declared.constraints.is_empty()
                && id.is_some_and(|id| constraints[id].declaration.is_none() && constraints[id].copy_of.is_none())
            {
                let near = nearest(&name, declared.constraints.iter().take(1_000).map(|line| &*line.name));
                let kind = inferred_kind(&name).name();
                let advice = near.map_or_else(
                    || {
                        format!(
                            "It is taken to be {kind}. To say so, add the line {}.",
                            code(&format!("{kind} {}", quoted(&name)))
                        )
                    },
                    |near| format!("Did you mean {}?", code(near)),
                );
                let diagnostic = Diagnostic::new(
                    Code::UnknownConstraint,
                    span,
                    format!("{} is not declared. {advice}", code(&name)),
                );
                diagnostics.push(near.into_iter().fold(diagnostic, |diagnostic, near| {
                    diagnostic.with_fix(format!("Change to {near}"), span, near.replace('|', "\\|"))
                }));
            }
        }
        let is_identity = (0..).zip(&ids).all(|(column, id)| *id == Some(column));
        Self { present: ids.iter().flatten().map(|&id| id as usize).collect(), ids, is_identity, diagnostics }
    }

    pub fn has(&self, constraint: usize) -> bool {
        self.present.contains(constraint)
    }

    /// What a row's cells say about each general constraint that has a column, or whose copy has. Zeros count too.
    pub(super) fn typed_marks(&self, marks: &[Entry], copies: &[(usize, usize)]) -> Vec<Entry> {
        let mut typed = Vec::new();
        for &id in self.ids.iter().flatten() {
            let general = copies.iter().find(|(general, copy)| *copy == id as usize && !self.has(*general));
            let count = value_in(marks, id as usize);
            typed.push((general.map_or(id, |&(general, _)| general as u32), count));
        }
        typed
    }

    pub(super) fn column_of(&self, constraint: usize) -> Option<usize> {
        self.ids.iter().position(|&id| id == Some(constraint as u32))
    }
}
