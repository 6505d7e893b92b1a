use itertools::Itertools;
use maud::{Markup, html};

use super::{line_of, linked, overview};
use crate::analysis::Analysis;
use crate::analysis::ranking::{shown, slashed};
use crate::analysis::tableaux::typology::{Listed, Survey};
use crate::analysis::tableaux::{Located, Tableaux};
use crate::foundation::CancellationToken;
use crate::render::html::sentence;
use crate::render::table::Table;
use crate::render::{charts, reports, tableau};
use crate::syntax::Span;

const VIEWS: [(&str, &str); 5] = [
    ("tableaux", "Tableaux"),
    ("comparative", "W and L"),
    ("steps", "Step by step"),
    ("typology", "Typology"),
    ("weights", "Weights"),
];

/// How many candidates, languages and the like a page shows.
const ROWS: usize = 150;

pub fn page(
    analysis: &Analysis,
    tableaux: &Tableaux,
    view: &str,
    cursor: u32,
    cancellation: &CancellationToken,
) -> (Markup, Option<(usize, usize)>) {
    let view = if VIEWS.iter().any(|known| known.0 == view) { view } else { VIEWS[0].0 };
    let mut lines = None;
    let body = match view {
        _ if tableaux.tableaux().next().is_none() => {
            html! { p.note { "Type a tableau to see its ranking here. One starts with a row such as " code { "/mat/ | NoCoda | Max" } "." } }
        }
        "steps" => steps(analysis, tableaux),
        "typology" => typology(analysis, tableaux, cancellation),
        "weights" => weights(analysis, tableaux, cancellation),
        _ => {
            let (shown, first, count) = window(tableaux, cursor);
            let is_last = first + shown.len() == count;
            let (start, end) =
                (line_of(analysis, shown[0].span()), line_of(analysis, shown[shown.len() - 1].span().at_end()));
            lines = Some((if first == 0 { 0 } else { start }, if is_last { u32::MAX as usize } else { end }));
            html! {
                (overview(analysis, &tableaux.ranking))
                h2 { "Tableaux" }
                @if shown.len() < count { p.note { (first + 1) " to " (first + shown.len()) " of " (count) ". Move the cursor to see the others." } }
                @for table in tableau::tables(tableaux, shown.into_iter(), view == "comparative", ROWS) { (linked(analysis, &table)) }
            }
        }
    };
    (
        html! { nav { @for (name, title) in VIEWS { button data-view=(name) aria-pressed=(name == view) { (title) } } } (body) },
        lines,
    )
}

/// The file is cut into runs of about [`ROWS`] candidates. This is the run at the cursor, the number of its first
/// tableau, and the number of all.
fn window(tableaux: &Tableaux, cursor: u32) -> (Vec<Located<'_>>, usize, usize) {
    let (mut run, mut first, mut rows, mut count) = (Vec::new(), 0, 0, 0);
    for located in tableaux.tableaux() {
        if rows >= ROWS && located.span().start <= cursor {
            (run, first, rows) = (Vec::new(), count, 0);
        }
        if rows < ROWS {
            rows += located.tableau.rows.len() + 1;
            run.push(located);
        }
        count += 1;
    }
    (run, first, count)
}

fn steps(analysis: &Analysis, tableaux: &Tableaux) -> Markup {
    const PAIRS: usize = 8;
    let ranking = &tableaux.ranking;
    let hierarchy = ranking.explained();
    let mut remaining = ranking.pairs().live;
    let accounted = hierarchy.steps.iter().take(40).map(|step| {
        let before = remaining.clone();
        step.stratum.iter().for_each(|&id| remaining.remove_all(ranking.support.ws(id)));
        let slots = before.iter().filter(|&slot| !remaining.contains(slot)).collect_vec();
        let simplest = slots
            .iter()
            .copied()
            .k_smallest_by_key(PAIRS, |&slot| (ranking.support.pair(slot).w.len(), ranking.support.pair(slot)))
            .collect_vec();
        (step, slots.len(), simplest, remaining.len())
    });
    let accounted = accounted.collect_vec();
    let mut evidence =
        analysis.evidence(&accounted.iter().flat_map(|step| step.2.clone()).collect_vec(), 1).into_iter();
    html! {
        p.note { "The learner installs one stratum at a time. A constraint can go in only if it prefers no loser in the pairs that are left. The pairs in which it prefers the winner are then accounted for." }
        @for (index, (step, count, slots, left)) in accounted.into_iter().enumerate() {
            h2 { "Stratum " (index + 1) }
            p.hierarchy { (crate::analysis::listed(step.stratum.iter().map(|&id| ranking.constraints.name(id).to_owned()), "and", 30)) }
            p { (sentence(&reports::reason(ranking, step))) }
            @let pairs = slots.iter().zip(evidence.by_ref()).filter_map(|(&slot, found)| Some((ranking.support.pair(slot).clone(), found.into_iter().next()?)));
            @let pairs = pairs.sorted_by_key(|pair| pair.1.span).collect_vec();
            @let caption = format!("Accounts for {count} of the distinct pairs, and leaves {left}");
            (linked(analysis, &Table { caption, ..tableau::comparative(ranking, &pairs) }))
        }
        @if hierarchy.steps.len() > 40 { p.note { (hierarchy.steps.len() - 40) " more strata follow." } }
    }
}

fn typology(analysis: &Analysis, tableaux: &Tableaux, cancellation: &CancellationToken) -> Markup {
    const INPUTS: usize = 30;
    let typology = match tableaux.typology() {
        Ok(typology) => typology,
        Err(reason) => return html! { p.note { (reason) } },
    };
    let (mut rows, mut is_any_attested) = (Vec::new(), false);
    let survey = typology.survey(ROWS, cancellation, |Listed { number, winners, strata, is_attested }| {
        let mut cells = vec![format!("{}{number}", if is_attested { "☞ " } else { "" })];
        for (at, &row) in winners.iter().enumerate().take(INPUTS) {
            cells.push(typology.forms((at, row as usize)).into_iter().map(shown).join(" = "));
        }
        let names = |stratum: &Vec<usize>| stratum.iter().map(|&id| tableaux.constraints.name(id)).join(", ");
        cells.push(strata.iter().map(names).join(" ≫ "));
        rows.insert(if number > ROWS { 0 } else { rows.len() }, (None, cells));
        is_any_attested |= is_attested;
        Ok(())
    });
    let Ok(Survey { tally, implications, .. }) = survey else { return html! {} };
    let inputs = typology.tableaux.iter().take(INPUTS).map(|located| slashed(&located.tableau.input.text));
    let mut table = Table::plain("", [String::new()].into_iter().chain(inputs).chain(["ranking".to_owned()]), rows);
    for row in table.rows.iter_mut().filter(|row| row.cells[0].text.starts_with('☞')) {
        row.cells.iter_mut().for_each(|cell| cell.is_shaded = true);
    }
    let implied = implications.iter().flat_map(|all| all.iter()).take(ROWS).map(|(given, implied)| {
        (Some(typology.tableaux[given.0].span()), vec![typology.mapping_text(given), typology.mapping_text(implied)])
    });
    html! {
        h2 { @if !tally.is_complete { "At least " } (tally.count) @if tally.count == 1 { " language" } @else { " languages" } }
        p.note {
            @if !tally.is_complete { "There are too many to find them all, so what holds in every language is not known. " }
            @if is_any_attested { "☞ marks the winners of this file. " } @else if tally.is_complete { "None has all the winners of this file. " }
            @if tally.count > ROWS || typology.tableaux.len() > INPUTS { "The table has the first " (ROWS.min(tally.count)) " languages and " (INPUTS.min(typology.tableaux.len())) " inputs. " }
            @if let Some(caveat) = &typology.caveat { (sentence(caveat)) }
        }
        (linked(analysis, &table))
        (linked(analysis, &Table::plain("What holds in every language (the t-order)", ["if", "then"], implied)))
    }
}

fn weights(analysis: &Analysis, tableaux: &Tableaux, cancellation: &CancellationToken) -> Markup {
    if let Some(obstacle) = tableaux.weights_obstacle() {
        return html! { p.note { (obstacle) } };
    }
    let chart = |title: &str, weights: &[f64]| {
        let heaviest = (0..weights.len()).sorted_by(|&a, &b| weights[b].total_cmp(&weights[a])).take(ROWS);
        charts::bars(
            title,
            &heaviest
                .map(|id| (tableaux.constraints.name(id), weights[id], format!("{:.2}", weights[id])))
                .collect_vec(),
            None,
        )
    };
    if !tableaux.has_variation() {
        return html! {
            h2 { "Harmonic Grammar" }
            @match tableaux.harmonic(cancellation) {
                Ok(Some(weights)) => figure { (chart("the least weights that pick every winner", &weights)) },
                Ok(None) => p.note { "No weights pick every winner." },
                Err(_) => p.problem { (Tableaux::UNSOLVED) },
            }
        };
    }
    let Ok(fit) = tableaux.maxent(cancellation) else { return html! { p.problem { (Tableaux::UNSOLVED) } } };
    let points = tableaux.tableaux().flat_map(|located| {
        let name = move |row: usize| format!("{} → {}", slashed(&located.tableau.input.text), located.form(row));
        let span = move |row: usize| -> Span { located.row_span(row) };
        located.shares(&fit.weights).into_iter().filter_map(move |(row, observed, predicted)| {
            Some((observed?, predicted, name(row), line_of(analysis, span(row))))
        })
    });
    // Points on one spot are drawn once.
    let points = points.unique_by(|point| ((point.0 * 120.0) as u8, (point.1 * 120.0) as u8)).collect_vec();
    html! {
        h2 { "MaxEnt" }
        @if !fit.converged { p.problem { (Tableaux::NOT_CONVERGED) } }
        div.charts {
            figure { (charts::scatter(&points)) figcaption { "Each candidate's share. Log-likelihood " (format!("{:.2}", fit.log_likelihood)) "." } }
            figure { (chart("weights", &fit.weights)) }
        }
    }
}
