//! The hints in a lexicon.
//!
//! ```text
//! sg | pl   ⟦sg 80%⟧ ⟦pl 80%⟧     how well each cell predicts the others
//! ma | mi   ⟦→ mas⟧               an exception, with the form that the rules prefer
//! ```
//!
//! If the lexicon declares constraints, a word also shows the classes that it is indexed to, and a wug (a made-up word)
//! shows under how many indexations it would surface unchanged.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::hint::{Hint, HintKind};
use super::predictions;
use crate::analysis::Analysis;
use crate::analysis::lexicon::{Exception, Lexicon, LexiconResults, Phonotactics, Word};
use crate::analysis::ranking::Ranking;
use crate::ide::markdown::{constraint_list, wug_fates};
use crate::render::reports::{decimal, percent};
use crate::syntax::{TextRange, TextSize, code_span, spans_meet};

/// The hints for the header and the words that meet a span.
pub fn hints(analysis: &Analysis, results: &LexiconResults, span: TextRange) -> Vec<Hint> {
    let mut hints = header_hints(results, span);
    let categories = results.categories();
    for word in results.lexicon.words_in(span) {
        hints.extend(predictions::hints(analysis, results, word));
        if let Some(phonotactics) = results.phonotactics() {
            hints.extend(phonotactic_hints(analysis, phonotactics, &categories, word));
        }
    }
    for exception in results.exceptions_near(span) {
        hints.extend(exception_hint(analysis, &results.lexicon, &exception, span));
    }
    hints
}

/// Each cell's accuracy as a base, in the order of the columns.
fn header_hints(results: &LexiconResults, span: TextRange) -> Vec<Hint> {
    let mut hints = Vec::new();
    if let Some(selection) = results.selection()
        && let Some(header) = results.lexicon.head.header
        && spans_meet(header, span)
    {
        for ranked in selection.cells.iter().sorted_by_key(|ranked| ranked.cell) {
            let name = results.lexicon.cell_name(ranked.cell);
            let accuracy = percent(ranked.measures.accuracy);
            let tooltip = format!("Rules from {} get {accuracy} of the other forms right.", code_span(name));
            hints.push(Hint::new(HintKind::Columns, header.end(), format!("{name} {accuracy}"), tooltip));
        }
    }
    hints
}

/// What the ranking says of each form of a word. `categories` is [`LexiconResults::categories`].
fn phonotactic_hints(
    analysis: &Analysis,
    phonotactics: &Phonotactics,
    categories: &FxHashMap<&str, &str>,
    word: Word,
) -> Vec<Hint> {
    let has_several_forms = word.all_forms().nth(1).is_some();
    let mut hints = Vec::new();
    for form in word.all_forms() {
        let text = &*form.entry.value.text;
        let end = analysis.line_at(word.span(form.entry).end()).end();
        let hint = if word.is_wug {
            wug_hint(phonotactics, text, end)
        } else {
            classes_hint(&phonotactics.ranking, categories, text, end)
        };
        let Some(mut hint) = hint else { continue };
        if has_several_forms {
            hint.label = format!("{text} {}", hint.label);
        }
        hints.push(hint);
    }
    hints
}

/// Such as `2/3`, for a form that surfaces faithfully under two of three indexations.
fn wug_hint(phonotactics: &Phonotactics, form: &str, offset: TextSize) -> Option<Hint> {
    let wug = phonotactics.wugs.iter().find(|wug| wug.form == form)?;
    let label = format!("{}/{}", wug.faithful(), wug.outputs.len());
    Some(Hint::new(HintKind::Predictions, offset, label, wug_fates(phonotactics, wug)))
}

/// Such as `L1 (noun) L2`: the labels of the copies that see a form, each with the tag that all its words share.
fn classes_hint(ranking: &Ranking, categories: &FxHashMap<&str, &str>, form: &str, offset: TextSize) -> Option<Hint> {
    let copies = ranking.copies_of(form, std::iter::empty());
    if copies.is_empty() {
        return None;
    }
    let mut classes = ranking.labels(&copies).into_iter().map(|label| match categories.get(label) {
        Some(category) => format!("{label} ({category})"),
        None => label.to_owned(),
    });
    let tooltip = format!("It is indexed to {}.", constraint_list(ranking, &copies));
    Some(Hint::new(HintKind::Classes, offset, classes.join(" "), tooltip))
}

/// `None` if the hint would be outside the span.
fn exception_hint(analysis: &Analysis, lexicon: &Lexicon, exception: &Exception, span: TextRange) -> Option<Hint> {
    let cell = exception.cells.to;
    let written = exception.word.cell_span(cell)?;
    if written.start() > span.end() || written.end().max(exception.word.line().end()) < span.start() {
        return None;
    }
    let form = lexicon.inventory.spell(&exception.preferred.form);
    let line_has_other_derived_forms = lexicon.cells.len() > 2 && lexicon.head.header.is_some();
    let label = if line_has_other_derived_forms {
        format!("{} → {form}", lexicon.cell_name(cell))
    } else {
        format!("→ {form}")
    };
    let confidence = decimal(exception.preferred.rule.confidence);
    let tooltip = format!("The grammar prefers {}, with confidence {confidence}.", code_span(&form));
    Some(Hint::new(HintKind::Exceptions, analysis.line_at(written.end()).end(), label, tooltip))
}
