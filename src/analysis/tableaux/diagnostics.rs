//! The diagnostics that depend on a whole file of tableaux.

use rustc_hash::FxHashMap;

use super::Tableaux;
use crate::analysis::diagnostic::Collector;
use crate::analysis::rivals::Rivals;
use crate::analysis::{Diagnostic, conflicts, phonetics};
use crate::ot::generation::definition::{Definition, Edits};
use crate::ot::idle_constraints;
use crate::phonology::pattern::Pattern;
use crate::phonology::{Form, Gap, Segment};
use crate::syntax::{Code, Span, code};

impl Tableaux {
    pub(in crate::analysis) fn diagnostics<'a>(&'a self, found: &mut Collector<'a>) {
        for index in (0..self.parts.len()).filter(|&index| self.summaries[index].has_diagnostics) {
            found.extend(&self.parts[index].diagnostics, self.starts[index]);
        }
        found.extend(&self.diagnostics, 0);
        if let Some(missing) = &self.slow.missing {
            found.extend(&missing.diagnostics, 0);
        }
        conflicts::diagnostics(&self.ranking, |conflict| self.ganging_up(conflict), found);
    }

    pub(super) fn file_diagnostics(&self) -> Vec<Diagnostic> {
        let mut diagnostics = self.constraints.diagnostics(&self.declared);
        diagnostics.extend(self.mistyped_columns());
        let name = |id: usize| code(self.constraints.name(id));
        if self.ranking.is_consistent() && !self.ranking.pairs().live.is_empty() {
            // A general constraint is at work through its copies.
            let has_copy: crate::foundation::Bits =
                self.ranking.constraints.iter().filter_map(|copy| Some(copy.copy_of.as_ref()?.0)).collect();
            let idle = idle_constraints(self.ranking.pairs())
                .into_iter()
                .filter(|&id| id < self.constraints.len() && !has_copy.contains(id));
            diagnostics.extend(self.first_mentions(idle).into_iter().map(|(id, span)| {
                Diagnostic::new(
                    Code::IdleConstraint,
                    span,
                    format!("The analysis works without {}: the other constraints can pick every winner.", name(id)),
                )
            }));
        }
        if !self.constraints.counter.is_empty() {
            let forms = || self.tableaux().flat_map(|located| located.forms());
            let is_in_a_form = |segment: Segment| forms().any(|(segments, _)| segments.contains(&segment));
            let is_in_a_form = forms().next().map(|_| &is_in_a_form as _);
            diagnostics.extend(phonetics::unknown_segments(forms(), is_in_a_form, &self.declared, &self.inventory));
            diagnostics.extend(self.contexts_that_no_input_has());
            let is_unwritten = |&id: &usize| {
                let constraint = &self.constraints[id];
                constraint.copy_of.is_none()
                    && constraint.declaration.is_none_or(|line| self.declared.constraints[line].written.is_none())
            };
            diagnostics.extend(self.first_mentions((0..self.constraints.len()).filter(is_unwritten)).into_iter().map(
                |(id, span)| {
                    Diagnostic::new(
                        Code::UndefinedConstraint,
                        span,
                        format!(
                            "{} has no definition, so the tableaux are not checked for missing candidates.",
                            name(id)
                        ),
                    )
                },
            ));
            diagnostics.extend(
                Rivals::obstacle(&self.declared, &self.constraints)
                    .map(|message| Diagnostic::new(Code::UndefinedConstraint, Span::default(), message)),
            );
        }
        diagnostics
    }

    /// Inputs are seldom typed with syllables or stress, so a context that asks for them may see no deletion.
    fn contexts_that_no_input_has(&self) -> Vec<Diagnostic> {
        let inputs = || self.tableaux().filter_map(|located| Some(&located.scored.forms.as_ref()?.input));
        let is_typed = |boundary: Gap| match boundary {
            Gap::SYLLABLE => inputs().any(Form::has_dots),
            _ => inputs().flat_map(|input| &input.gaps).any(|gap| gap.has(boundary)),
        };
        let mut diagnostics = Vec::new();
        for line in &self.declared.constraints {
            if let Some(Definition::Faithfulness { edits: Edits::Max(_) | Edits::All, left, right }) = &line.definition
                && inputs().next().is_some()
                && !left.iter().chain(right).flat_map(Pattern::boundaries).all(is_typed)
            {
                let message = format!(
                    "For a deletion, the context of {} is read in the input, and no input has the syllable dots, stress or boundary that it asks for. Type them in the inputs, or describe the context by its segments, as in `max C / _ V`.",
                    code(&line.name)
                );
                diagnostics.push(Diagnostic::new(Code::Note, line.place.here, message));
            }
        }
        diagnostics
    }

    /// Where this file declares each constraint or, failing that, first has its column.
    pub fn first_mentions(&self, constraints: impl Iterator<Item = usize>) -> Vec<(usize, Span)> {
        let declared_here = |id: usize| {
            self.constraints[id]
                .declaration
                .map(|line| &self.declared.constraints[line].place)
                .filter(|place| place.file.is_none())
        };
        let mut spans: FxHashMap<usize, Option<Span>> =
            constraints.map(|id| (id, declared_here(id).map(|place| place.span))).collect();
        let mut left = spans.values().filter(|span| span.is_none()).count();
        let mut columns = self.parts().flat_map(|(start, part)| part.header(start));
        while left > 0
            && let Some((span, id)) = columns.next()
        {
            if let Some(unknown @ None) = spans.get_mut(&id) {
                (*unknown, left) = (Some(span), left - 1);
            }
        }
        let mut mentions: Vec<_> = spans.into_iter().filter_map(|(id, span)| Some((id, span?))).collect();
        mentions.sort_unstable();
        mentions
    }
}
