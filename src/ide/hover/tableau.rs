use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::constraint::indexing;
use crate::analysis::constraints::Constraints;
use crate::analysis::tableaux::{Located, Tableaux, stars};
use crate::analysis::{Analysis, listed};
use crate::ide::markdown::{block, segments_line};
use crate::ot::generation::definition::Count;
use crate::ot::ranking::conflict::bounding;
use crate::phonology::{Form, Inventory};
use crate::render::table::{Table, padded};
use crate::render::tableau::{constraints_of, violations};
use crate::syntax::{Letter, Span, code};

/// Rows and columns past these do not fit in a hover.
const ROWS: usize = 20;
const COLUMNS: usize = 14;

pub fn hover(analysis: &Analysis, offset: u32) -> Option<(Span, Vec<String>)> {
    let tableaux = analysis.tableaux()?;
    let located = tableaux.tableaux_in(Span::at(offset)).last()?;
    let (tableau, head) = (located.tableau, located.tableau.head.shifted(located.start));
    if head.touches(offset) && !tableau.is_comparative {
        let mut table = violations(tableaux, located, false, ROWS);
        let hidden = table.columns.len().saturating_sub(COLUMNS);
        table.columns.truncate(COLUMNS);
        let note = (hidden > 0).then(|| format!("{hidden} lower columns are in the preview."));
        let segments =
            located.scored.forms.as_ref().map(|forms| segments_line(&forms.input.segments, &tableaux.inventory));
        return Some((
            head,
            [block(&table.text()), table.caption]
                .into_iter()
                .chain(note)
                .chain(indexing(&tableaux.ranking, &located.key()))
                .chain(segments)
                .collect(),
        ));
    }
    let row = tableau
        .rows
        .iter()
        .rposition(|row| row.line.shifted(located.start).touches(offset))
        .filter(|&row| !located.scored.left_out.contains(row))?;
    let mut paragraphs = match located.scored.winner {
        Some(winner) if winner == row => vec![format!("{} is the winner.", code(located.form(row)))],
        Some(winner) => comparison(tableaux, located, winner, row),
        None => match tableaux.predictions(located).iter().any(|prediction| prediction.0 == row) {
            true => vec![format!(
                "Of the candidates listed, some ranking that fits the data picks {}.",
                code(located.form(row))
            )],
            false => vec![format!("No ranking that fits the data picks {}.", code(located.form(row)))],
        },
    };
    if let Some(forms) = &located.scored.forms {
        paragraphs.extend(alignment(&forms.input, &forms.candidates[row], &forms.counts[row], &tableaux.inventory));
        paragraphs.push(places(&forms.candidates[row], &forms.counts[row], &tableaux.constraints, &tableaux.inventory));
        paragraphs.push(segments_line(&forms.candidates[row].segments, &tableaux.inventory));
    }
    Some((located.row_span(row), paragraphs))
}

fn comparison(tableaux: &Tableaux, located: Located, winner: usize, loser: usize) -> Vec<String> {
    let (ranking, scored) = (&tableaux.ranking, located.scored);
    let marks = |id: usize| (scored.marks.get(winner, id), scored.marks.get(loser, id));
    let mut columns = constraints_of(tableaux, located);
    if columns.len() > COLUMNS {
        columns.retain(|column| marks(column.1).0 != marks(column.1).1);
        columns.truncate(COLUMNS);
    }
    let line = |title: String, cell: &dyn Fn((i32, i32)) -> String| {
        (None, [title].into_iter().chain(columns.iter().map(|column| cell(marks(column.1)))).collect_vec())
    };
    let counts = [
        line(format!("☞ {}", located.form(winner)), &|marks| stars(marks.0)),
        line(format!("  {}", located.form(loser)), &|marks| stars(marks.1)),
    ];
    let letters = line(String::new(), &|(winner, loser)| Letter::of(winner, loser).name().to_owned());
    let rows = counts.into_iter().filter(|_| !located.tableau.is_comparative).chain([letters]);
    let table =
        Table::plain("", [""].into_iter().chain(columns.iter().map(|column| ranking.constraints.name(column.0))), rows);

    let (pair, names) =
        (tableaux.as_ranked(located, &scored.pair(winner, loser)), [winner, loser].map(|row| code(located.form(row))));
    let verdict = match (pair.w.is_empty(), pair.l.is_empty()) {
        (true, true) => format!("{} and {} tie under every ranking.", names[0], names[1]),
        (true, false) => format!("No constraint prefers {} to {}.", names[0], names[1]),
        (false, true) => format!("{} is harmonically bounded by {}, so it argues for no ranking.", names[1], names[0]),
        (false, false) => format!("For {} to beat {}: {}", names[0], names[1], code(&ranking.argument(&pair, 8))),
    };
    let others = scored
        .rivals()
        .chain([winner])
        .map(|other| (other, scored.pair(loser, other)))
        .filter(|(_, pair)| !pair.is_tie())
        .collect_vec();
    let bounded = bounding(&others.iter().map(|other| &other.1).collect_vec(), &tableaux.cancellation)
        .filter(|_| !pair.l.is_empty())
        .map(|members| {
            format!(
                "It could win under no ranking: it is bounded by {}.",
                listed(members.into_iter().map(|member| code(located.form(others[member].0))), "together with", 4)
            )
        });
    [verdict, block(&table.text())].into_iter().chain(bounded).collect()
}

/// Which segment of the input each of the candidate's comes from, and the edits that cost nothing.
fn alignment(input: &Form, candidate: &Form, count: &Count, inventory: &Inventory) -> Vec<String> {
    if count.steps.is_empty() {
        return Vec::new();
    }
    let spelt = |form: &Form, position: Option<usize>| {
        position.map_or("∅".to_owned(), |position| form.spell_segment(position, inventory))
    };
    let (mut above, mut below, mut unseen) = ("input    ".to_owned(), "candidate".to_owned(), Vec::new());
    for step in &count.steps {
        let (from, to) = (spelt(input, step.from), spelt(candidate, step.to));
        let width = from.width().max(to.width());
        above += &format!(" {}", padded(&from, width));
        below += &format!(" {}", padded(&to, width));
        if step.is_unseen {
            unseen.push(match (step.from, step.to) {
                (Some(_), Some(_)) => format!("the change of {} to {}", code(&from), code(&to)),
                (Some(_), None) => format!("the deletion of {}", code(&from)),
                _ => format!("the insertion of {}", code(&to)),
            });
        }
    }
    let mut paragraphs =
        vec!["How it corresponds to the input:".to_owned(), block(&format!("{}\n{below}", above.trim_end()))];
    if !unseen.is_empty() {
        paragraphs.push(format!("No defined constraint sees {}.", listed(unseen.into_iter().unique(), "or", 4)));
    }
    paragraphs
}

/// Where each violation of a defined constraint starts.
pub(super) fn places(form: &Form, count: &Count, constraints: &Constraints, inventory: &Inventory) -> String {
    let row = |&(id, marks): &(u32, i32)| {
        (
            None,
            vec![
                constraints.name(id as usize).to_owned(),
                stars(marks),
                form.spell_marking(inventory, &count.places(id as usize), "▸"),
            ],
        )
    };
    let table = Table::plain("", ["violates", "", "where"], count.marks().iter().map(row));
    if table.rows.is_empty() {
        format!("{} violates none of the defined constraints.", code(&form.spell(inventory)))
    } else {
        block(&table.text())
    }
}
