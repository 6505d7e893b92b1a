//! The diagnostics of a lexicon.

use super::findings::Ungeneralized;
use super::{Exception, Lexicon, Word};
use crate::analysis::diagnostic::Collector;
use crate::analysis::rivals::{CUT_OFF, Rivals};
use crate::analysis::{Diagnostic, conflicts, phonetics};
use crate::foundation::Set;
use crate::phonology::Segment;
use crate::syntax::{Code, Span, code};

impl Lexicon {
    pub(in crate::analysis) fn diagnostics<'a>(&'a self, found: &mut Collector<'a>) {
        found.extend(&self.diagnostics, 0);
        self.model.problems.iter().for_each(|problem| found.push(problem.into()));
        self.check_rows(found);
        self.check_constraints(found);
        self.report_findings(found);
        let has_too_many_rules = self.mappings.values().any(Result::is_err)
            || self.selection.as_ref().is_some_and(|(_, selection)| selection.is_err());
        for refusal in self.census.refusals.iter().cloned().chain(has_too_many_rules.then(Self::too_many_rules)) {
            found.push(Diagnostic::new(Code::Limit, self.model.header.unwrap_or_default(), refusal));
        }
    }

    fn check_rows<'a>(&'a self, found: &mut Collector<'a>) {
        let (mut seen, mut with_new_symbols) = (Set::default(), Vec::new());
        for word in self.rows.flawed.iter().map(|&index| self.word(index)) {
            let entries = &word.row.entries;
            word.row.problems.iter().for_each(|problem| found.push((&problem.shifted(word.start)).into()));
            word.segmented
                .too_long
                .iter()
                .for_each(|&entry| found.push(phonetics::too_long(word.span(&entries[entry]))));
            if !word.segmented.used.is_subset(&seen) {
                seen.add_all(&word.segmented.used);
                with_new_symbols.push(word);
            }
            for &(entry, sequence) in word.segmented.illegal.iter().filter(|_| !word.is_wug) {
                let (form, span) = (&entries[entry].value.text, word.span(&entries[entry]));
                found.later(Code::IllegalSequence, span.start, move || {
                    let sequence = code(&self.sequence_text(&self.declared.illegal[sequence]));
                    let message = format!("{} holds {sequence}, which is listed as illegal.", code(form));
                    Diagnostic::new(Code::IllegalSequence, span, message)
                });
            }
        }
        let forms = with_new_symbols
            .into_iter()
            .flat_map(|word| word.all_forms().map(move |(entry, segments)| (segments, word.span(entry))));
        let is_in_a_form = |segment: Segment| self.words().any(|word| word.segmented.used.contains(segment as usize));
        let is_in_a_form = self.words().next().map(|_| &is_in_a_form as _);
        phonetics::unknown_segments(forms, is_in_a_form, &self.declared, &self.inventory)
            .into_iter()
            .for_each(|diagnostic| found.push(diagnostic));
    }

    fn check_constraints<'a>(&'a self, found: &mut Collector<'a>) {
        for line in self
            .constraints
            .iter()
            .filter(|own| own.copy_of.is_none())
            .filter_map(|own| Some(&self.declared.constraints[own.declaration?]))
            .filter(|line| line.written.is_none())
        {
            let message = format!(
                "{} needs a definition here, because a lexicon has no marks. Add ` = ` and a pattern, as in `NoCoda = C .`.",
                code(&line.name)
            );
            found.push(Diagnostic::new(Code::Syntax, line.place.here, message));
        }
        let first = self.declared.constraints.first().map(|line| line.place.here).unwrap_or_default();
        if let Some(message) = Rivals::obstacle(&self.declared, &self.constraints) {
            found.push(Diagnostic::new(Code::Syntax, first, message));
        }
        match &self.phonotactics {
            Some((version, Ok(learnt))) if *version == self.version => {
                conflicts::diagnostics(&learnt.ranking, |_| String::new(), found)
            }
            Some((_, Err(_))) => found.push(Diagnostic::new(Code::Limit, first, CUT_OFF)),
            _ => {}
        }
    }

    fn report_findings<'a>(&'a self, found: &mut Collector<'a>) {
        found.many(Code::DuplicateRow, &self.findings.repeats, |&[row, first]| {
            let (line, first) = (self.find(row)?.line(), self.find(first)?.line());
            let message = "This row repeats an earlier one, and is counted twice.";
            let related = move || [(first, "This is the earlier row.".to_owned())];
            (line != first)
                .then_some((line, move || Diagnostic::new(Code::DuplicateRow, line, message).relating(related())))
        });
        let Some(&base) = self.findings.sources.first() else { return };
        found.many(Code::Neutralized, &self.findings.neutralizations, |&([word, other], cell)| {
            let (word, other) = (self.find(word)?, self.find(other)?);
            let span = word.cell_span(base)?;
            Some((span, move || self.neutralized([word, other], [base, cell], span)))
        });
        found.many(Code::Exception, &self.findings.exceptions, |prone| {
            let exception = self.exception(prone)?;
            let span = exception.word.cell_span(exception.to)?;
            Some((span, move || self.prone_to_leveling(&exception, span)))
        });
        self.findings.ungeneralized.iter().for_each(|mapping| found.push(self.no_generalization(base, mapping)));
    }

    fn neutralized(&self, [word, other]: [Word; 2], [base, cell]: [usize; 2], span: Span) -> Diagnostic {
        let (shared, own, others) = (code(&word.text(base)), code(&word.text(cell)), code(&other.text(cell)));
        let message = format!(
            "Two words are {shared} in {}, but {own} and {others} in {}. No rule can derive both.",
            code(self.cell_name(base)),
            code(self.cell_name(cell))
        );
        Diagnostic::new(Code::Neutralized, span, message)
            .relating([(other.cell_span(base).unwrap_or_default(), "This is the other word.".to_owned())])
    }

    fn prone_to_leveling(&self, exception: &Exception, span: Span) -> Diagnostic {
        let Exception { word, from, to, preferred } = *exception;
        let (form, rule) = (self.inventory.spell(&preferred.form), &preferred.rule);
        let message = format!(
            "From {} the grammar prefers {} ({}, right for {} of {} words). {} must be memorised, and is prone to leveling.",
            code(&word.text(from)),
            code(&form),
            code(&self.change_text(rule)),
            rule.hits,
            rule.scope,
            code(&word.text(to)),
        );
        Diagnostic::new(Code::Exception, span, message).with_fix(format!("Change to {form}"), span, form)
    }

    fn no_generalization(
        &self,
        base: usize,
        &Ungeneralized { to, alone, words, reason }: &Ungeneralized,
    ) -> Diagnostic {
        let (source, target) = (code(self.cell_name(base)), code(self.cell_name(to)));
        let message = format!(
            "From {source} to {target}, {alone} of {words} words share their change with no other: {reason}. A rule makes one change in one place, so few can be learnt here."
        );
        Diagnostic::new(Code::NoGeneralization, self.model.columns[self.cells[to]].name.span, message)
    }
}
