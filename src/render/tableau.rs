//! Tableaux as journals print them.

use itertools::Itertools;

use super::table::{Align, Border, Cell, Column, Row, Table};
use crate::analysis::ranking::{Evidence, Ranking, shown, slashed};
use crate::analysis::tableaux::{Located, Tableaux, stars};
use crate::foundation::{Bits, Set};
use crate::ot::Pair;
use crate::syntax::Letter;

/// Past this many columns, those without a mark are left out.
const WIDE: usize = 12;

/// One table for each tableau, and one for each comparative table, with at most `most` rows each.
pub fn tables<'a>(
    tableaux: &Tableaux,
    located: impl Iterator<Item = Located<'a>>,
    is_comparative: bool,
    most: usize,
) -> Vec<Table> {
    let groups =
        located.chunk_by(|located| located.tableau.is_comparative.then_some(located.start).ok_or(located.span()));
    let table = |(support, group): (Result<u32, _>, &mut dyn Iterator<Item = Located<'a>>)| {
        let group = group.take(most).collect_vec();
        if support.is_err() {
            return violations(tableaux, group[0], is_comparative, most);
        }
        let pairs = group.iter().filter_map(|located| {
            Some((tableaux.as_ranked(*located, &located.scored.pair(located.scored.winner?, 1)), located.evidence(1)))
        });
        Table {
            span: Some(group[0].span().to(group[group.len() - 1].span())),
            ..comparative(&tableaux.ranking, &pairs.collect_vec())
        }
    };
    groups.into_iter().map(|(key, mut group)| table((key, &mut group))).collect()
}

/// The columns of some constraints in ranked order, with dashed lines within a stratum.
fn ranked_columns(ranking: &Ranking, constraints: &mut [usize]) -> Vec<Column> {
    constraints.sort_by_key(|&id| (ranking.levels[id], id));
    let border = |at: usize| match at.checked_sub(1) {
        None => Border::Double,
        Some(before) if ranking.levels[constraints[before]] == ranking.levels[constraints[at]] => Border::Dashed,
        Some(_) => Border::Solid,
    };
    (0..constraints.len())
        .map(|at| Column {
            title: ranking.constraints.name(constraints[at]).to_owned(),
            border: border(at),
            align: Align::Center,
        })
        .collect()
}

/// Pairs as rows of W and L.
pub fn comparative(ranking: &Ranking, pairs: &[(Pair, Evidence)]) -> Table {
    let mut involved = Set::default();
    pairs.iter().flat_map(|(pair, _)| [&pair.w, &pair.l]).for_each(|side| involved.add_all(side));
    let mut constraints = involved.iter().collect_vec();
    let first = Column { title: "winner ~ loser".to_owned(), border: Border::Solid, align: Align::Left };
    let columns = [first].into_iter().chain(ranked_columns(ranking, &mut constraints)).collect();
    let row = |(pair, evidence): &(Pair, Evidence)| {
        let letters = constraints.iter().map(|&id| {
            if pair.w.contains(id) {
                "W"
            } else if pair.l.contains(id) {
                "L"
            } else {
                ""
            }
            .to_owned()
        });
        Row {
            cells: [evidence.comparison()].into_iter().chain(letters).map(Cell::from).collect(),
            span: Some(evidence.span),
        }
    };
    Table { columns, rows: pairs.iter().map(row).collect(), is_tableau: true, ..Table::default() }
}

/// A tableau's own columns, the other constraints that mark its candidates, and the learnt copies that see it,
/// each with the constraint whose marks it shows.
pub fn constraints_of(tableaux: &Tableaux, located: Located) -> Vec<(usize, usize)> {
    let ranking = &tableaux.ranking;
    let mut shown: Bits = located.scored.marks.rows().flatten().map(|mark| mark.0 as usize).collect();
    if located.part.columns.ids.len() <= WIDE {
        shown.extend(located.part.columns.ids.iter().flatten().map(|&id| id as usize));
    }
    let learnt = ranking
        .copies_of(&located.key(), std::iter::empty())
        .into_iter()
        .filter_map(|copy| Some((copy, ranking.constraints[copy].copy_of.as_ref()?.0)));
    shown.iter().map(|id| (id, id)).chain(learnt).sorted_by_key(|&(id, _)| (ranking.levels[id], id)).collect()
}

pub fn violations(tableaux: &Tableaux, located: Located, is_comparative: bool, most: usize) -> Table {
    let (ranking, scored, tableau) = (&tableaux.ranking, located.scored, located.tableau);
    let (mut constraints, marked_as): (Vec<usize>, Vec<usize>) = constraints_of(tableaux, located).into_iter().unzip();
    let gloss = tableau.gloss.iter().map(|gloss| format!(" ‘{gloss}’")).join("");
    let labels = ranking
        .labels(&ranking.copies_of(&located.key(), located.tags()))
        .iter()
        .map(|label| format!(" {label}"))
        .join("");
    let heads =
        [(String::new(), Border::Solid), (format!("{}{labels}{gloss}", slashed(&tableau.input.text)), Border::None)];
    let columns = heads
        .into_iter()
        .map(|(title, border)| Column { title, border, align: Align::Left })
        .chain(ranked_columns(ranking, &mut constraints))
        .collect();

    let predicted = || {
        tableaux.predictions(located).into_iter().filter(|&(_, is_picked)| is_picked).map(|(row, _)| row).collect_vec()
    };
    let winners = if tableau.winner().is_some() { scored.winner.into_iter().collect() } else { predicted() };
    let marks = |row: usize| marked_as.iter().map(|&id| scored.marks.get(row, id)).collect_vec();
    let best = winners.first().map(|&winner| marks(winner));
    let level = |column: usize| ranking.levels[constraints[column]];
    // The first column on which a loser does worse, unless it does better on one that is ranked as high.
    let fatal = |row: usize| {
        let (best, own) = (best.as_ref()?, marks(row));
        let column = (0..own.len()).find(|&column| own[column] > best[column])?;
        (0..own.len()).all(|other| own[other] >= best[other] || level(other) > level(column)).then_some(column)
    };
    let rows = (0..tableau.rows.len())
        .filter(|&row| !scored.left_out.contains(row))
        .map(|row| (row, fatal(row)))
        .collect_vec();
    let losers = || rows.iter().filter(|(row, _)| !winners.contains(row)).map(|(_, fatal)| *fatal);
    let last_fatal = losers().max().flatten().filter(|_| losers().all(|fatal| fatal.is_some()));

    let row = |(index, &(row, fatal)): (usize, &(usize, Option<usize>))| {
        let is_winner = winners.contains(&row);
        let label = if rows.len() <= 26 { char::from(b'a' + index as u8).to_string() } else { (index + 1).to_string() };
        let cells = marks(row).into_iter().enumerate().map(|(column, count)| {
            let allowed = best.as_ref().map_or(count, |best| best[column]);
            let mut text = stars(count);
            if is_comparative && allowed != count {
                text = format!("{text} {}", Letter::of(allowed, count).name()).trim_start().to_owned();
            } else if fatal == Some(column) {
                text.insert(
                    if text.starts_with('*') { (allowed.max(0) as usize + 1).min(text.len()) } else { text.len() },
                    '!',
                );
            }
            let decided_at = if is_winner { last_fatal } else { fatal };
            Cell { text, is_shaded: !is_comparative && decided_at.is_some_and(|fatal| level(column) > level(fatal)) }
        });
        let heads = [format!("{label}.{}", if is_winner { " ☞" } else { "" }), shown(located.form(row)).to_owned()];
        Row { cells: heads.into_iter().map(Cell::from).chain(cells).collect(), span: Some(located.row_span(row)) }
    };
    let kept = rows.iter().enumerate().filter(|(index, (row, _))| *index < most || winners.contains(row));
    let caption =
        if rows.len() > most { format!("The first {most} of {} candidates", rows.len()) } else { String::new() };
    Table { caption, columns, rows: kept.map(row).collect(), span: Some(located.span()), is_tableau: true }
}
