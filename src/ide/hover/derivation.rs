//! The paragraphs of a hover that tell by which rule one form of a word is derived from another, such as `reptoris`
//! from `reptus` by `us → oris / t __ #`, and which words speak for and against that rule.

use itertools::Itertools;

use crate::analysis::lexicon::{CoveredWord, Lexicon, LexiconResults, Mapping, Word};
use crate::analysis::listed;
use crate::ide::markdown::predictions_table;
use crate::morphology::{CellPair, Prediction, Rule};
use crate::phonology::Segment;
use crate::render::reports::{decimal, percent};
use crate::syntax::code_span;

/// How many of a rule's hits, and how many of its exceptions, are named.
const MAX_WORDS: usize = 8;

const MAX_REPAIRS: usize = 4;

/// `typed` is the form that the word has in the derived cell, or `None` for a `?`.
pub fn describe_derivation(
    results: &LexiconResults,
    word: Word,
    cells: CellPair,
    typed: Option<&[Segment]>,
) -> Vec<String> {
    let lexicon = &results.lexicon;
    let Some(mapping) = results.learnt(cells) else { return vec!["The rules are still being learnt.".to_owned()] };
    let predictions = results.derive(mapping, word, cells.from);
    let best = predictions.first();
    let matching = match typed {
        Some(typed) => predictions.iter().find(|prediction| prediction.form == typed),
        None => best,
    };

    let source = format!("{} ({})", code_span(&word.text(cells.from)), code_span(lexicon.cell_name(cells.from)));
    let mut paragraphs = vec![introduction(lexicon, &source, best, matching)];
    if let Some(explained) = matching.or(best) {
        paragraphs.extend(describe_rule(results, mapping, &explained.rule, cells));
    }
    if predictions.len() > 1 {
        paragraphs.push(predictions_table(results, &predictions));
    }
    paragraphs.extend(describe_repairs(lexicon, mapping));
    paragraphs
}

/// How the `best` prediction compares with the one `matching` the form under the pointer.
fn introduction(lexicon: &Lexicon, source: &str, best: Option<&Prediction>, matching: Option<&Prediction>) -> String {
    let spelt = |prediction: &Prediction| code_span(&lexicon.inventory.spell(&prediction.form));
    let Some(best) = best else { return format!("No rule applies to {source}.") };
    match matching {
        None => format!("No rule derives this form from {source}. The grammar gives {}:", spelt(best)),
        Some(matching) if matching.rule.confidence < best.rule.confidence => {
            format!("From {source} the grammar prefers {}. The best rule for {} is:", spelt(best), spelt(matching))
        }
        Some(matching) => format!("{} is derived from {source}:", spelt(matching)),
    }
}

/// The rule, and a list of its scores, the members of its classes, and the words that it covers.
fn describe_rule(results: &LexiconResults, mapping: &Mapping, rule: &Rule, cells: CellPair) -> Vec<String> {
    let Rule { hits, scope, .. } = *rule;
    let reliability = percent(f64::from(hits) / f64::from(scope));
    let confidence = decimal(rule.confidence);
    let mut lines = vec![format!("- **{hits}/{scope}** words, reliability {reliability}, confidence **{confidence}**")];

    let mut describer = results.describer();
    let sides_with_a_class = [&rule.left, &rule.right].into_iter().filter(|side| side.class != 0);
    for class in sides_with_a_class.map(|side| side.class).dedup() {
        lines.push(format!(
            "- {} is {}",
            code_span(describer.class(class)),
            code_span(&results.members(class).join(" "))
        ));
    }

    let coverage = results.coverage(mapping, rule, cells);
    if !coverage.hits.is_empty() {
        lines.push(format!("- Right for {}", attested_forms(&coverage.hits)));
    }
    if !coverage.exceptions.is_empty() {
        lines.push(format!("- Wrong for {}", attested_forms(&coverage.exceptions)));
    }
    vec![code_span(&describer.rule(rule)), lines.join("\n")]
}

fn attested_forms(words: &[CoveredWord]) -> String {
    let mut forms = words.iter().take(MAX_WORDS).map(|word| code_span(word.attested)).join(", ");
    if words.len() > MAX_WORDS {
        forms += &format!(" and {} more", words.len() - MAX_WORDS);
    }
    forms
}

/// The phonological rules that mend an illegal sequence in any rule's output. `None` if none was learnt.
fn describe_repairs(lexicon: &Lexicon, mapping: &Mapping) -> Option<String> {
    let repairs = mapping.grammar.repairs();
    if repairs.is_empty() {
        return None;
    }
    let changes = repairs.iter().map(|repair| {
        code_span(&format!("{} → {}", lexicon.sequence_text(&repair.from), lexicon.sequence_text(&repair.to)))
    });
    Some(format!("After every rule come the repairs {}.", listed(changes, "and", MAX_REPAIRS)))
}
