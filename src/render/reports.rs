//! The results that the terminal, the hovers, the preview and the exports all show.

use itertools::Itertools;

use super::table::Table;
use crate::analysis::lexicon::describe::Describer;
use crate::analysis::lexicon::{Exception, Lexicon, Mapping};
use crate::analysis::ranking::Ranking;
use crate::analysis::{Analysis, listed};
use crate::morphology::base::{Measures, Selection};
use crate::morphology::{Output, Rule};
use crate::ot::{Reason, Step};
use crate::syntax::code;

/// A confidence as papers print it.
pub fn decimal(value: f64) -> String {
    let text = format!("{value:.2}");
    if value < 1.0 && text == "1.00" {
        ".99".to_owned()
    } else {
        text.strip_prefix('0').map_or(text.clone(), str::to_owned)
    }
}

pub fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

/// Why the learner made a stratum, as a sentence with code spans.
pub fn reason(ranking: &Ranking, step: &Step) -> String {
    let names = |ids: &[usize]| listed(ids.iter().map(|&id| code(ranking.constraints.name(id))), "and", 5);
    match &step.reason {
        Reason::NoLosers => "Prefers no loser that is still to be accounted for.".to_owned(),
        Reason::Markedness => {
            "Prefers no loser that is still to be accounted for, and markedness goes as high as it can.".to_owned()
        }
        Reason::Frees { markedness, tie } => {
            let tie = tie
                .iter()
                .map(|other| format!(" {} would do as well; the order of the constraints decided.", names(other)))
                .join("");
            format!("The smallest set of faithfulness constraints that frees {}.{tie}", names(markedness))
        }
        Reason::Active => {
            "No set of faithfulness constraints frees any markedness, so all that prefer a winner go here.".to_owned()
        }
        Reason::CutOff => {
            "The search for the smallest set was cut off, so all that prefer a winner go here.".to_owned()
        }
        Reason::Autonomous => {
            "The most specific faithfulness that accounts for a loser with the least help.".to_owned()
        }
        Reason::Rest => "No winner needs it any higher, and faithfulness goes as low as it can.".to_owned(),
        Reason::Stuck => "Cannot be ranked.".to_owned(),
    }
}

/// A mapping's rules: the most confident first, then the widest, then in alphabetical order.
pub fn best_rules(lexicon: &Lexicon, mapping: &Mapping) -> Vec<(Rule, String)> {
    let mut describer = lexicon.describer();
    let mut rules = mapping
        .grammar
        .rules()
        .into_iter()
        .map(|rule| (describer.rule(&rule), rule))
        .map(|(text, rule)| (rule, text))
        .collect_vec();
    rules.sort_by(|a, b| {
        b.0.confidence
            .total_cmp(&a.0.confidence)
            .then_with(|| (b.0.scope, &a.1, a.0.hits).cmp(&(a.0.scope, &b.1, b.0.hits)))
    });
    rules
}

/// The best rule for each of a mapping's changes, the widest first. The very best rules are all alike.
pub fn leading_rules(lexicon: &Lexicon, from: usize, to: usize, mapping: &Mapping, most: usize) -> Table {
    let mut describer = lexicon.describer();
    let rules = mapping.grammar.best_of_each_change().into_iter().map(|rule| (describer.rule(&rule), rule));
    let rules = rules
        .sorted_by(|a, b| (b.1.hits, &a.0).cmp(&(a.1.hits, &b.0)))
        .take(most)
        .map(|(text, rule)| (rule, text))
        .collect_vec();
    Table { caption: format!("{} → {}", lexicon.cell_name(from), lexicon.cell_name(to)), ..rules_table(&rules) }
}

pub fn rules_table(rules: &[(Rule, String)]) -> Table {
    let row = |(rule, text): &(Rule, String)| {
        (None, vec![format!("{:.3}", rule.confidence), format!("{}/{}", rule.hits, rule.scope), text.clone()])
    };
    Table::plain("", ["confidence", "hits/scope", "rule"], rules.iter().map(row))
}

pub fn outputs_table(lexicon: &Lexicon, outputs: &[Output], describer: &mut Describer) -> Table {
    let row = |Output { form, rule }: &Output| {
        (
            None,
            vec![
                lexicon.inventory.spell(form),
                format!("{:.3}", rule.confidence),
                format!("{}/{}", rule.hits, rule.scope),
                describer.rule(rule),
            ],
        )
    };
    Table::plain("", ["output", "confidence", "hits/scope", "rule"], outputs.iter().map(row))
}

/// The six measures of base selection, by name.
pub fn measures(measures: &Measures) -> [(&'static str, f64); 6] {
    let Measures { accuracy, confidence, margin, competitors, rules, rule_confidence } = *measures;
    [
        ("accuracy", accuracy),
        ("confidence", confidence),
        ("margin", margin),
        ("competitors", competitors),
        ("rules", rules),
        ("rule confidence", rule_confidence),
    ]
}

pub fn measure_text(name: &str, value: f64) -> String {
    if name == "rules" { format!("{value:.0}") } else { format!("{value:.3}") }
}

pub fn best_base(lexicon: &Lexicon, selection: &Selection) -> Option<String> {
    let best = lexicon.cell_name(selection.cells.first()?.cell);
    let tied = selection.tied_with_best();
    if tied.is_empty() {
        return Some(format!("The best base is {best}."));
    }
    let others = listed(tied.into_iter().map(|cell| lexicon.cell_name(cell).to_owned()), "and", 6);
    Some(format!("The best base is {best}, in a tie with {others}. It is taken because its column comes first."))
}

pub fn selection_table(lexicon: &Lexicon, selection: &Selection) -> Table {
    let titles = ["cell", "mean rank"].into_iter().chain(measures(&Measures::default()).map(|measure| measure.0));
    let rows = selection.cells.iter().map(|ranked| {
        let heads = [lexicon.cell_name(ranked.cell).to_owned(), format!("{:.1}", ranked.mean_rank)];
        let span = lexicon.model.columns[lexicon.cells[ranked.cell]].name.span;
        (
            Some(span),
            heads
                .into_iter()
                .chain(measures(&ranked.measures).map(|(name, value)| measure_text(name, value)))
                .collect(),
        )
    });
    Table::plain("Base selection", titles, rows)
}

pub fn leveling_table(analysis: &Analysis, lexicon: &Lexicon, exceptions: &[Exception]) -> Table {
    let row = |&Exception { word, from, to, preferred }: &Exception| {
        let span = word.cell_span(to).unwrap_or_default();
        let (line, predicted) =
            (analysis.line_number(span.start).to_string(), lexicon.inventory.spell(&preferred.form));
        (
            Some(span),
            vec![
                line,
                word.text(from),
                lexicon.cell_name(to).to_owned(),
                word.text(to),
                predicted,
                format!("{:.3}", preferred.rule.confidence),
            ],
        )
    };
    Table::plain(
        "Forms prone to leveling",
        ["line", "from", "cell", "attested", "predicted", "confidence"],
        exceptions.iter().map(row),
    )
}

/// The learnt copies with their words, at most `most` of each.
pub fn strata_table(ranking: &Ranking, most: usize) -> Table {
    let copies = ranking.learnt.iter().flat_map(|learnt| (learnt.first_copy..).zip(&learnt.copies));
    let rows = copies.map(|(copy, (words, _))| {
        (
            None,
            vec![
                ranking.constraints.name(copy).to_owned(),
                words.len().to_string(),
                listed(words.iter().cloned(), "and", most),
            ],
        )
    });
    Table::plain("Lexical strata", ["constraint", "words", "which"], rows)
}

pub fn wugs_table(lexicon: &Lexicon) -> Table {
    let rows = lexicon.phonotactics().into_iter().flat_map(|learnt| &learnt.wugs).map(|wug| {
        (
            None,
            vec![
                wug.form.clone(),
                format!("{}/{}", wug.faithful(), wug.outputs.len()),
                wug.outputs.iter().flatten().unique().join(", "),
            ],
        )
    });
    Table::plain("Well-formedness of the wugs", ["wug", "faithful", "otherwise"], rows)
}

pub(super) fn for_a_paper(analysis: &Analysis, lexicon: &Lexicon) -> Vec<Table> {
    let mut tables =
        analysis.ranking().map_or_else(Vec::new, |ranking| vec![strata_table(ranking, 8), wugs_table(lexicon)]);
    tables.extend(lexicon.selection().map(|selection| selection_table(lexicon, selection)));
    tables.extend(
        lexicon
            .learnt_mappings()
            .filter(|mapping| Some(mapping.0) == lexicon.base())
            .map(|(from, to, mapping)| leading_rules(lexicon, from, to, mapping, 10)),
    );
    tables.push(leveling_table(analysis, lexicon, &lexicon.exceptions().collect_vec()));
    tables
}
