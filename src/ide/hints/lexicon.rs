use itertools::Itertools;

use super::hint::{Hint, HintKind};
use crate::analysis::lexicon::{Lexicon, Word};
use crate::analysis::{Analysis, listed};
use crate::ide::markdown::{fates, outputs_block};
use crate::render::reports::{decimal, percent};
use crate::syntax::{Span, code};

pub fn hints(analysis: &Analysis, lexicon: &Lexicon, span: Span, hints: &mut Vec<Hint>) {
    if let Some((selection, header)) =
        lexicon.selection().zip(lexicon.model.header).filter(|(_, header)| header.meets(span))
    {
        for ranked in selection.cells.iter().sorted_by_key(|ranked| ranked.cell) {
            let (name, share) = (lexicon.cell_name(ranked.cell), percent(ranked.measures.accuracy));
            let tooltip = format!("Rules from {} get {share} of the other forms right.", code(name));
            hints.push(Hint::new(HintKind::Columns, header.end, format!("{name} {share}"), tooltip));
        }
    }
    let categories = lexicon.categories();
    for word in lexicon.words_in(span) {
        predictions(analysis, lexicon, word, hints);
        let Some(learnt) = lexicon.phonotactics() else { continue };
        for (entry, _) in word.all_forms() {
            let (form, end) = (&*entry.value.text, analysis.line_at(word.span(entry).end).end);
            let prefix = if word.all_forms().nth(1).is_some() { format!("{form} ") } else { String::new() };
            let copies = learnt.ranking.copies_of(form, std::iter::empty());
            if let Some(score) = learnt.wugs.iter().find(|score| word.is_wug && score.form == form) {
                hints.push(Hint::new(
                    HintKind::Predictions,
                    end,
                    format!("{prefix}{}/{}", score.faithful(), score.outputs.len()),
                    fates(learnt, score),
                ));
            } else if !copies.is_empty() && !word.is_wug {
                let named = |label: &str| {
                    categories.get(label).map_or(label.to_owned(), |category| format!("{label} ({category})"))
                };
                let tooltip = format!(
                    "It is indexed to {}.",
                    listed(copies.iter().map(|&copy| code(learnt.ranking.constraints.name(copy))), "and", 6)
                );
                hints.push(Hint::new(
                    HintKind::Classes,
                    end,
                    prefix + &learnt.ranking.labels(&copies).into_iter().map(named).join(" "),
                    tooltip,
                ));
            }
        }
    }
    for exception in lexicon.exceptions_near(span) {
        let Some(cell) = exception.word.cell_span(exception.to).filter(|cell| cell.start <= span.end) else { continue };
        if cell.end.max(exception.word.line().end) >= span.start {
            let form = lexicon.inventory.spell(&exception.preferred.form);
            let prefix = if lexicon.cells.len() > 2 && lexicon.model.header.is_some() {
                format!("{} ", lexicon.cell_name(exception.to))
            } else {
                String::new()
            };
            let tooltip = format!(
                "The grammar prefers {}, with confidence {}.",
                code(&form),
                decimal(exception.preferred.rule.confidence)
            );
            hints.push(Hint::new(
                HintKind::Exceptions,
                analysis.line_at(cell.end).end,
                format!("{prefix}→ {form}"),
                tooltip,
            ));
        }
    }
}

/// What fills each `?` and gap of a wug, and the score of each form that is typed for it.
fn predictions(analysis: &Analysis, lexicon: &Lexicon, word: Word, hints: &mut Vec<Hint>) {
    let Some(from) = word.source() else { return };
    let typed = (0..lexicon.cells.len()).filter(|&to| word.is_wug && to != from && word.has(to));
    let mut unreached = 0;
    for to in word.queries().into_iter().chain(typed).sorted().dedup() {
        let Some(mapping) = lexicon.learnt(from, to) else { continue };
        let (outputs, cell) = (lexicon.derive(mapping, word, from), word.cell_span(to));
        let chosen = outputs.iter().find(|output| !word.has(to) || word.forms(to).any(|form| form.1 == output.form));
        let spelt = chosen.map(|output| lexicon.inventory.spell(&output.form)).filter(|_| !word.has(to));
        let score = chosen.map_or("no rule".to_owned(), |output| decimal(output.rule.confidence));
        let name = (cell.is_none() && lexicon.cells.len() > 2).then(|| lexicon.cell_name(to).to_owned());
        if name.is_some() && chosen.is_none() {
            unreached += 1;
            continue;
        }
        let mut parts = [spelt.clone(), Some(score)];
        // After Hebrew or Arabic script, `.85` would be shown as `85.`.
        if spelt.as_ref().is_some_and(|form| form.contains(|letter| ('\u{590}'..='\u{8ff}').contains(&letter))) {
            parts.reverse();
        }
        let label = name.into_iter().chain(parts.into_iter().flatten()).join(" ");
        let offset = cell.map_or_else(|| analysis.line_at(word.line().end).end, |cell| cell.end);
        hints.push(Hint {
            edit: cell.zip(spelt),
            ..Hint::new(HintKind::Predictions, offset, label, outputs_block(lexicon, &outputs))
        });
    }
    if unreached > 0 {
        let label = format!("no rule for {unreached} {}", if unreached == 1 { "cell" } else { "cells" });
        let tooltip = format!("No rule from {} to them applies to this form.", code(lexicon.cell_name(from)));
        hints.push(Hint::new(HintKind::Predictions, analysis.line_at(word.line().end).end, label, tooltip));
    }
}
