use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::constraint::constraint;
use super::hint::{Hint, HintKind};
use crate::analysis::tableaux::{Located, Tableaux, stars};
use crate::analysis::{Analysis, listed};
use crate::ide::edits::marking;
use crate::ot::Kind::{Faithfulness, Markedness};
use crate::render::reports::percent;
use crate::render::table::padded;
use crate::render::tableau::constraints_of;
use crate::syntax::model::tableaux::Marks;
use crate::syntax::native::tableau_file::row_cells;
use crate::syntax::{Slice, Span, code};

pub fn hints(analysis: &Analysis, tableaux: &Tableaux, span: Span, hints: &mut Vec<Hint>) {
    let constraints = &tableaux.constraints;
    let undeclared =
        tableaux.first_mentions((0..constraints.len()).filter(|&id| constraints[id].declaration.is_none()));
    let mut undeclared = undeclared
        .into_iter()
        .map(|(id, name)| (analysis.line_at(name.start), id, name))
        .filter(|own| own.0.meets(span))
        .collect_vec();
    undeclared.sort_unstable();
    for columns in undeclared.chunk_by(|a, b| a.0 == b.0) {
        if !analysis.source.format.is_native() {
            columns.iter().for_each(|&(_, id, name)| constraint(analysis, id, name.end, true, hints));
            continue;
        }
        let of_kind = |kind| {
            columns
                .iter()
                .map(|column| &constraints[column.1])
                .filter(move |own| own.is_inferred && own.kind == kind)
                .map(|own| own.name.clone())
        };
        let kinds = [Markedness, Faithfulness].into_iter().filter(|&kind| of_kind(kind).next().is_some());
        let label = kinds.map(|kind| format!("{}: {}", kind.name(), listed(of_kind(kind), "and", 3))).join(" · ");
        let tooltip = "These kinds are guessed from the names. To change one, declare the constraint.";
        hints.extend((!label.is_empty()).then(|| Hint::new(HintKind::Strata, columns[0].0.end, label, tooltip)));
        let weights = tableaux.fit().map(|fit| {
            columns
                .iter()
                .map(|column| format!("{} {:.2}", constraints.name(column.1), fit.weights[column.1]))
                .join(", ")
        });
        hints.extend(weights.map(|label| Hint::new(HintKind::Weights, columns[0].0.end, label, "MaxEnt weights.")));
    }
    for located in tableaux.tableaux_in(span) {
        header(analysis, tableaux, located, hints);
        let first = hints.len();
        rows(analysis, tableaux, located, span, hints);
        if analysis.source.format.is_native() {
            clear_the_columns(analysis, located, &mut hints[first..]);
        }
    }
}

/// Pads the hints of a tableau's rows, so that they do not seem to stand in its last column.
fn clear_the_columns(analysis: &Analysis, located: Located, hints: &mut [Hint]) {
    const WIDEST: usize = 40;
    let width = |offset: u32| analysis.slice(analysis.line_at(offset)).width();
    for line in hints.chunk_by_mut(|a, b| a.offset == b.offset).filter(|line| line[0].kind != HintKind::Marks) {
        let gap = width(located.start).saturating_sub(width(line[0].offset));
        line[0].label.insert_str(0, &" ".repeat(gap.min(WIDEST)));
    }
}

fn header(analysis: &Analysis, tableaux: &Tableaux, located: Located, hints: &mut Vec<Hint>) {
    let (ranking, end) = (&tableaux.ranking, located.tableau.line.end + located.start);
    let learnt = ranking.copies_of(&located.key(), std::iter::empty());
    if !learnt.is_empty() {
        let tooltip = format!(
            "This word is indexed to {}.",
            listed(learnt.iter().map(|&copy| code(ranking.constraints.name(copy))), "and", 6)
        );
        hints.push(Hint::new(HintKind::Classes, end, ranking.labels(&learnt).join(" "), tooltip));
    }
    let own = constraints_of(tableaux, located);
    if analysis.source.format.is_native() && !located.tableau.is_comparative && (2..=12).contains(&own.len()) {
        let strata = own
            .chunk_by(|a, b| ranking.levels[a.0] == ranking.levels[b.0])
            .map(|stratum| stratum.iter().map(|own| ranking.constraints.name(own.0)).join(", "));
        let label = strata.collect_vec().join(" ≫ ");
        let at =
            hints.iter().position(|hint| hint.offset == end && hint.kind != HintKind::Summary).unwrap_or(hints.len());
        if !hints.iter().any(|hint| hint.offset == end && hint.label == label) {
            hints.insert(
                at,
                Hint::new(HintKind::Arguments, end, label, "How the file's ranking orders this tableau's constraints."),
            );
        }
    }
    if located.tableau.winner().is_none() && !located.tableau.rows.is_empty() {
        let tooltip = "No candidate is marked with ☞, so this tableau teaches nothing. It shows what the rest of the file predicts.";
        let label = match tableaux.unlisted_winner(located) {
            Some(unlisted) => format!("no winner: {} is missing", unlisted.form),
            None => "no winner: predicting".to_owned(),
        };
        hints.insert(
            hints.iter().position(|hint| hint.offset == end).unwrap_or(hints.len()),
            Hint::new(HintKind::Predictions, end, label, tooltip),
        );
    }
}

fn rows(analysis: &Analysis, tableaux: &Tableaux, located: Located, span: Span, hints: &mut Vec<Hint>) {
    let (tableau, scored) = (located.tableau, located.scored);
    let predictions = if tableau.winner().is_none() { tableaux.predictions(located) } else { Vec::new() };
    let shares =
        tableaux.fit().filter(|_| !tableau.is_comparative).map(|fit| located.shares(&fit.weights)).unwrap_or_default();
    for (index, row) in tableau
        .rows
        .iter()
        .enumerate()
        .filter(|(index, row)| row.line.shifted(located.start).meets(span) && !scored.left_out.contains(*index))
    {
        let end = row.line.end + located.start;
        if row.marks == Marks::Counted {
            let cells = counted_cells(analysis, located, index);
            let hint = Hint::new(
                HintKind::Marks,
                end,
                &cells,
                "The marks that the definitions count. Double-click to write them in.",
            );
            hints.extend(
                (!cells.is_empty())
                    .then(|| Hint { edit: Some((Span::at(end), format!(" {}", cells.trim_end()))), ..hint }),
            );
        }
        if let Some(&(_, is_picked)) = predictions.iter().find(|prediction| prediction.0 == index) {
            let (label, tooltip) = match (predictions.len(), is_picked) {
                (1, _) if tableaux.unlisted_winner(located).is_none() => {
                    ("☞", "Of the candidates listed, every ranking that fits the data picks this one.")
                }
                (_, true) => (
                    "☞ possible, and this ranking's choice",
                    "The data leave the winner open. The derived ranking picks this candidate.",
                ),
                (_, false) => {
                    ("☞ possible", "The data leave the winner open. Some ranking that fits them picks this candidate.")
                }
            };
            hints.push(Hint {
                edit: marking(analysis, located, index).pop(),
                ..Hint::new(HintKind::Predictions, end, label, tooltip)
            });
        }
        if let Ok(at) = shares.binary_search_by_key(&index, |share| share.0) {
            let observed = shares[at].1.map(|share| format!("{} observed, ", percent(share))).unwrap_or_default();
            hints.push(Hint::new(
                HintKind::Weights,
                end,
                format!("{observed}{} predicted", percent(shares[at].2)),
                "Its share of the outputs, in the data and under MaxEnt.",
            ));
        }
        if let Some(winner) = scored.winner.filter(|&winner| winner != index) {
            let (pair, best) = (tableaux.as_ranked(located, &scored.pair(winner, index)), code(located.form(winner)));
            let (label, tooltip) = match (pair.w.is_empty(), pair.l.is_empty()) {
                (true, true) => ("ties".to_owned(), format!("It has the same violations as {best}.")),
                (true, false) => ("always beats the winner".to_owned(), format!("No constraint prefers {best} to it.")),
                (false, true) => {
                    ("bounded".to_owned(), format!("It loses to {best} under every ranking, so it argues for none."))
                }
                (false, false) => (
                    tableaux.ranking.argument(&pair, 2),
                    format!("For {best} to beat it: {}", code(&tableaux.ranking.argument(&pair, 20))),
                ),
            };
            hints.push(Hint::new(HintKind::Arguments, end, label, tooltip));
        }
    }
}

/// The cells that a row without any would have, as wide as the header's.
fn counted_cells(analysis: &Analysis, located: Located, row: usize) -> String {
    let (columns, header) = (&located.part.block.columns, analysis.slice(located.tableau.line.shifted(located.start)));
    let titles = row_cells(Slice::new(&header, 0), columns);
    let mut cells = titles
        .iter()
        .skip(1)
        .take(columns.list.last().map_or(0, |column| column.cell))
        .map(|title| (String::new(), title.raw.text.width()))
        .collect_vec();
    for (column, id) in columns.list.iter().zip(&located.part.columns.ids) {
        cells[column.cell - 1].0 = stars(id.map_or(0, |id| located.scored.marks.get(row, id as usize)));
    }
    let first_bar = header.find('|').map_or(0, |bar| header[..bar].width());
    let gap =
        first_bar.saturating_sub(analysis.slice(located.tableau.rows[row].line.shifted(located.start)).width() + 1);
    let cells = cells.iter().map(|(marks, width)| format!("| {}", padded(marks, *width))).join(" ");
    if cells.is_empty() { cells } else { " ".repeat(gap) + &cells }
}
