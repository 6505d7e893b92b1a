//! Reports on the rules that derive one paradigm cell from another, and on what they predict.

use crate::analysis::Analysis;
use crate::analysis::lexicon::{Describer, Exception, Lexicon, LexiconResults, Mapping};
use crate::morphology::{CellPair, Prediction, Rule};
use crate::render::table::{Table, TableRow};

/// A rule, and how a linguist would write it.
pub struct DescribedRule {
    pub rule: Rule,
    pub text: String,
}

fn described(results: &LexiconResults, rules: Vec<Rule>) -> Vec<DescribedRule> {
    let mut describer = results.describer();
    rules.into_iter().map(|rule| DescribedRule { text: describer.rule(&rule), rule }).collect()
}

/// A mapping's rules: the most confident first, then the widest, then in alphabetical order.
pub fn best_rules(results: &LexiconResults, mapping: &Mapping) -> Vec<DescribedRule> {
    let mut rules = described(results, mapping.grammar.rules());
    rules.sort_by(|a, b| {
        let by_confidence = b.rule.confidence.total_cmp(&a.rule.confidence);
        by_confidence
            .then(b.rule.scope.cmp(&a.rule.scope))
            .then_with(|| a.text.cmp(&b.text))
            .then(b.rule.hits.cmp(&a.rule.hits))
    });
    rules
}

/// A table of the leading rules for each mapping from the base that has been learnt.
pub fn rules_from_base(results: &LexiconResults, most_rules: usize) -> impl Iterator<Item = Table> {
    let from_base = results.learnt_mappings().filter(|(cells, _)| Some(cells.from) == results.base());
    from_base.map(move |(cells, mapping)| leading_rules(results, cells, mapping, most_rules))
}

/// The best rule for each of a mapping's changes, the widest first. The very best rules would all be alike.
fn leading_rules(results: &LexiconResults, cells: CellPair, mapping: &Mapping, most_rules: usize) -> Table {
    let mut rules = described(results, mapping.grammar.best_of_each_change());
    rules.sort_by(|a, b| b.rule.hits.cmp(&a.rule.hits).then_with(|| a.text.cmp(&b.text)));
    rules.truncate(most_rules);
    let caption = format!("{} → {}", results.lexicon.cell_name(cells.from), results.lexicon.cell_name(cells.to));
    Table { caption, ..rules_table(&rules) }
}

pub fn rules_table(rules: &[DescribedRule]) -> Table {
    let rows = rules
        .iter()
        .map(|DescribedRule { rule, text }| TableRow::new([confidence(rule), hits_and_scope(rule), text.clone()]));
    Table::plain("", ["confidence", "hits/scope", "rule"], rows)
}

/// The forms that are predicted for one word, each with the rule that gives it.
pub fn outputs_table(lexicon: &Lexicon, outputs: &[Prediction], describer: &mut Describer) -> Table {
    let rows = outputs.iter().map(|Prediction { form, rule }| {
        TableRow::new([lexicon.inventory.spell(form), confidence(rule), hits_and_scope(rule), describer.rule(rule)])
    });
    Table::plain("", ["output", "confidence", "hits/scope", "rule"], rows)
}

/// The attested forms that the rules would replace, and so that speakers might.
pub fn leveling_table(analysis: &Analysis, lexicon: &Lexicon, exceptions: &[Exception]) -> Table {
    let rows = exceptions.iter().map(|&Exception { word, cells, preferred }| {
        let span = word.cell_span(cells.to).unwrap_or_default();
        let texts = [
            analysis.line_number(span.start()).to_string(),
            word.text(cells.from),
            lexicon.cell_name(cells.to).to_owned(),
            word.text(cells.to),
            lexicon.inventory.spell(&preferred.form),
            confidence(&preferred.rule),
        ];
        TableRow::new(texts).at(span)
    });
    let titles = ["line", "from", "cell", "attested", "predicted", "confidence"];
    Table::plain("Forms prone to leveling", titles, rows)
}

fn confidence(rule: &Rule) -> String {
    format!("{:.3}", rule.confidence)
}

/// How many words a rule gets right, out of those that it applies to.
fn hits_and_scope(rule: &Rule) -> String {
    format!("{}/{}", rule.hits, rule.scope)
}
