//! The diagnostics of a lexicon.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{Exception, Lexicon, Mapping, Word};
use crate::analysis::diagnostic::Collector;
use crate::analysis::rivals::{CUT_OFF, Rivals};
use crate::analysis::{Diagnostic, conflicts, phonetics};
use crate::foundation::mix;
use crate::morphology::{Change, Site};
use crate::syntax::{Code, Span, code};

impl Lexicon {
    pub(in crate::analysis) fn diagnostics<'a>(&'a self, found: &mut Collector<'a>) {
        found.extend(&self.diagnostics, 0);
        self.model.problems.iter().for_each(|problem| found.push(problem.into()));
        self.check_rows(found);
        self.check_constraints(found);
        if let Some(base) = self.base() {
            self.neutralizations(base, found);
        }
        for exception in self.exceptions() {
            let span = exception.word.cell_span(exception.to).unwrap_or_default();
            found.later(Code::Exception, span.start, move || self.exception(&exception, span));
        }
        let from_base = self.learnt_mappings().filter(|mapping| Some(mapping.0) == self.base());
        from_base
            .filter_map(|(from, to, mapping)| self.no_generalization(from, to, mapping))
            .for_each(|diagnostic| found.push(diagnostic));
        if self.mappings.values().any(Result::is_err)
            || self.selection.as_ref().is_some_and(|(_, selection)| selection.is_err())
        {
            found.push(Diagnostic::new(Code::Limit, self.model.header.unwrap_or_default(), Self::too_many_rules()));
        }
    }

    fn check_rows<'a>(&'a self, found: &mut Collector<'a>) {
        let mut firsts: FxHashMap<u64, Span> = FxHashMap::default();
        let mut seen = crate::foundation::Set::default();
        let mut with_new_symbols = Vec::new();
        for word in self.words() {
            let row = &word.placed.word;
            row.problems.iter().for_each(|problem| found.push((&problem.shifted(word.placed.start)).into()));
            word.cut.too_long.iter().for_each(|&entry| found.push(phonetics::too_long(word.span(&row.entries[entry]))));
            if !word.cut.used.is_subset(&seen) {
                seen.add_all(&word.cut.used);
                with_new_symbols.push(word);
            }
            if word.placed.is_wug || row.entries.is_empty() {
                continue;
            }
            for &(entry, sequence) in &word.cut.illegal {
                let (entry, sequence) = (&row.entries[entry], &self.declared.illegal[sequence]);
                let message = move || {
                    format!(
                        "{} holds {}, which is listed as illegal.",
                        code(&entry.value.text),
                        code(&self.sequence_text(sequence))
                    )
                };
                found.later(Code::IllegalSequence, word.span(entry).start, move || {
                    Diagnostic::new(Code::IllegalSequence, word.span(entry), message())
                });
            }
            let (line, first) = (word.line(), *firsts.entry(row.fingerprint).or_insert(word.line()));
            if first != line {
                let diagnostic = move || {
                    Diagnostic::new(Code::DuplicateRow, line, "This row repeats an earlier one, and is counted twice.")
                };
                found.later(Code::DuplicateRow, line.start, move || {
                    diagnostic().relating([(first, "This is the earlier row.".to_owned())])
                });
            }
        }
        let forms = with_new_symbols
            .into_iter()
            .flat_map(|word| word.all_forms().map(move |(entry, segments)| (segments, word.span(entry))));
        phonetics::unknown_segments(forms, &self.declared, &self.inventory)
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

    /// Words that the rules cannot tell apart: alike in the base and in their tags, and unlike in another cell.
    fn neutralizations<'a>(&'a self, base: usize, found: &mut Collector<'a>) {
        let keyed = self
            .attested_words()
            .filter_map(|word| Some((word.tags.mixed_into(mix(1, word.key(base)?)), word.index)))
            .sorted_unstable()
            .collect_vec();
        for alike in keyed.chunk_by(|a, b| a.0 == b.0).filter(|alike| alike.len() > 1) {
            for word in alike.iter().map(|entry| self.word(entry.1)) {
                let differs = |other: Word<'a>| {
                    Some((other, word.cells().find(|&(cell, key)| other.key(cell).is_some_and(|own| own != key))?.0))
                };
                let Some((other, cell)) = alike.iter().take(50).find_map(|entry| differs(self.word(entry.1))) else {
                    continue;
                };
                let span = word.cell_span(base).unwrap_or_default();
                found.later(Code::Neutralized, span.start, move || {
                    let (shared, own, others) =
                        (code(&word.text(base)), code(&word.text(cell)), code(&other.text(cell)));
                    let message = format!(
                        "Two words are {shared} in {}, but {own} and {others} in {}. No rule can derive both.",
                        code(self.cell_name(base)),
                        code(self.cell_name(cell))
                    );
                    Diagnostic::new(Code::Neutralized, span, message)
                        .relating([(other.cell_span(base).unwrap_or_default(), "This is the other word.".to_owned())])
                });
            }
        }
    }

    fn exception(&self, exception: &Exception, span: Span) -> Diagnostic {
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

    fn no_generalization(&self, from: usize, to: usize, mapping: &Mapping) -> Option<Diagnostic> {
        let outcomes = &mapping.grammar.outcomes;
        let alone = outcomes.iter().filter(|outcome| outcome.stands_alone).count();
        if outcomes.len() < 3 || 2 * alone <= outcomes.len() {
            return None;
        }
        let rows = outcomes
            .iter()
            .filter(|outcome| outcome.stands_alone && outcome.word < self.cut.len())
            .map(|outcome| self.word(outcome.word));
        let forms = rows.filter_map(|word| Some((word.forms(from).next()?.1, word.forms(to).next()?.1)));
        // A change that holds part of the stem shows that the two forms differ in more than one place.
        let reasons = forms.map(|(source, target)| {
            let (change, at) = Change::between(source, target);
            let kept = change.from.iter().filter(|segment| change.to.contains(segment)).count();
            match (kept, change.site, at) {
                (0, ..) => "each changes in its own way",
                (_, Site::Suffix, 0)
                    if change
                        .to
                        .windows(change.from.len().div_ceil(2).max(2))
                        .any(|part| change.from.windows(part.len()).any(|own| own == part)) =>
                {
                    "the forms differ at both ends, as with a circumfix"
                }
                _ => "the forms differ in several places, as with a template",
            }
        });
        let reason = reasons.counts().into_iter().max_by_key(|&(reason, count)| (count, reason))?.0;
        let (source, target) = (code(self.cell_name(from)), code(self.cell_name(to)));
        let message = format!(
            "From {source} to {target}, {alone} of {} words share their change with no other: {reason}. A rule makes one change in one place, so few can be learnt here.",
            outcomes.len()
        );
        Some(Diagnostic::new(Code::NoGeneralization, self.model.columns[self.cells[to]].name.span, message))
    }
}
