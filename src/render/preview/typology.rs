//! The preview's tab "Typology": every language that some ranking of the constraints gives, and what holds in them all.

use itertools::Itertools;
use maud::{Markup, html};

use super::links::linked_table;
use crate::analysis::Analysis;
use crate::analysis::ranking::{shown, slashed};
use crate::analysis::tableaux::Tableaux;
use crate::analysis::tableaux::typology::{ListedLanguage, Tally, Typology};
use crate::foundation::CancellationToken;
use crate::ot::typology::{Implication, Implications, Winner};
use crate::render::html::sentence;
use crate::render::table::{Table, TableRow};

const MAX_LANGUAGES: usize = 150;
const MAX_INPUTS: usize = 30;
const MAX_IMPLICATIONS: usize = 150;

pub fn tab(analysis: &Analysis, tableaux: &Tableaux, cancellation: &CancellationToken) -> Markup {
    let typology = match tableaux.typology() {
        Ok(typology) => typology,
        Err(refusal) => return html! { p.note { (refusal) } },
    };
    let mut rows = Vec::new();
    let mut is_any_attested = false;
    let survey = typology.survey(MAX_LANGUAGES, cancellation, |language| {
        // A language past the limit is listed only because it is the file's own, so it goes at the top.
        let position = if language.number > MAX_LANGUAGES { 0 } else { rows.len() };
        rows.insert(position, language_row(tableaux, &typology, &language));
        is_any_attested |= language.is_attested;
        Ok(())
    });
    let Ok(survey) = survey else { return html! {} };
    html! {
        (heading(survey.tally))
        (note(&typology, survey.tally, is_any_attested))
        (linked_table(analysis, &languages_table(&typology, rows)))
        @if let Some(implications) = &survey.implications {
            (linked_table(analysis, &implications_table(&typology, implications)))
        }
    }
}

fn heading(tally: Tally) -> Markup {
    html! {
        h2 {
            @if !tally.is_complete { "At least " }
            (tally.count)
            @if tally.count == 1 { " language" } @else { " languages" }
        }
    }
}

/// How to read the table, and what it leaves out.
fn note(typology: &Typology, tally: Tally, is_any_attested: bool) -> Markup {
    let inputs = typology.tableaux.len();
    html! {
        p.note {
            @if !tally.is_complete {
                "There are too many to find them all, so what holds in every language is not known. "
            }
            @if is_any_attested {
                "☞ marks the winners of this file. "
            } @else if tally.is_complete {
                "None has all the winners of this file. "
            }
            @if tally.count > MAX_LANGUAGES || inputs > MAX_INPUTS {
                "The table has the first " (tally.count.min(MAX_LANGUAGES)) " languages and "
                (inputs.min(MAX_INPUTS)) " inputs. "
            }
            @if let Some(caveat) = &typology.caveat {
                (sentence(caveat))
            }
        }
    }
}

/// A language's number, its winner for each input, and its ranking. It is shaded if it has the file's own winners.
fn language_row(tableaux: &Tableaux, typology: &Typology, language: &ListedLanguage) -> TableRow {
    let hand = if language.is_attested { "☞ " } else { "" };
    let mut texts = vec![format!("{hand}{}", language.number)];
    for (tableau, &row) in language.winners.iter_enumerated().take(MAX_INPUTS) {
        texts.push(typology.forms(Winner { tableau, row }).into_iter().map(shown).join(" = "));
    }
    let mut strata =
        language.strata.iter().map(|stratum| stratum.iter().map(|&id| tableaux.constraints.name(id)).join(", "));
    texts.push(strata.join(" ≫ "));

    let mut row = TableRow::new(texts);
    for cell in &mut row.cells {
        cell.is_shaded = language.is_attested;
    }
    row
}

fn languages_table(typology: &Typology, rows: Vec<TableRow>) -> Table {
    let mut titles = vec![String::new()];
    titles.extend(typology.tableaux.iter().take(MAX_INPUTS).map(|placed| slashed(&placed.tableau.input.text)));
    titles.push("ranking".to_owned());
    Table::plain("", titles, rows)
}

fn implications_table(typology: &Typology, implications: &Implications) -> Table {
    let rows = implications.iter().take(MAX_IMPLICATIONS).map(|Implication { antecedent, consequent }| {
        let span = typology.tableaux[antecedent.tableau].span();
        TableRow::new([typology.mapping_text(antecedent), typology.mapping_text(consequent)]).at(span)
    });
    Table::plain("What holds in every language (the t-order)", ["if", "then"], rows)
}
