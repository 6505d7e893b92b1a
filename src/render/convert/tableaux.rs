use std::fmt::Write;

use itertools::Itertools;

use super::{Field, escaped, lost};
use crate::analysis::constraints::inferred_kind;
use crate::analysis::ranking::shown;
use crate::analysis::tableaux::{Located, Tableaux, stars};
use crate::ot::Kind;
use crate::syntax::code;
use crate::syntax::foreign::{otsoft, praat};
use crate::syntax::model::declaration::Learner;
use crate::syntax::native::keywords::quoted;
use crate::syntax::native::tableau_file::{candidate_cell, is_read_as};

/// The tableaux that have a candidate, each with its readable rows and their frequencies.
fn rows(tableaux: &Tableaux) -> impl Iterator<Item = (Located<'_>, Vec<(usize, f64)>)> {
    let with_rows = |located: Located<'_>| {
        located
            .tableau
            .frequencies()
            .into_iter()
            .enumerate()
            .filter(|(row, _)| !located.scored.left_out.contains(*row))
            .collect_vec()
    };
    tableaux.tableaux().map(move |located| (located, with_rows(located))).filter(|(_, rows)| !rows.is_empty())
}

pub fn native(tableaux: &Tableaux, losses: &mut Vec<String>) -> String {
    let constraints = &tableaux.constraints;
    let name = |name: &str| {
        if name.eq_ignore_ascii_case("frequency") { format!("{name} (constraint)") } else { name.to_owned() }
    };
    // The editor shows the ranking after the first line, where it should not look like part of a declaration.
    let mut text = String::from("# Tableaux\n\n");
    for constraint in constraints.iter() {
        text.extend(
            constraint.full_name.iter().filter(|full| **full != constraint.name).map(|full| format!("# {full}\n")),
        );
        let _ = writeln!(
            text,
            "{} {}",
            if constraint.kind == Kind::Markedness { "markedness  " } else { "faithfulness" },
            quoted(&name(&constraint.name))
        );
        losses.extend(
            (name(&constraint.name) != constraint.name)
                .then(|| "The constraint `frequency` is renamed, since that column is for counts.".to_owned()),
        );
    }
    for line in &tableaux.declared.ranks {
        let own = |written: &str| {
            quoted(&name(constraints.find_by_either_name(written).map_or(written, |id| constraints.name(id))))
        };
        let _ = write!(
            text,
            "\nrank {}\n",
            line.groups.iter().map(|group| group.iter().map(|(written, _)| own(written)).join(", ")).join(" >> ")
        );
    }
    text.extend(
        (tableaux.declared.learner != Learner::Bcd)
            .then(|| format!("\nlearner {}\n", tableaux.declared.learner.name())),
    );
    text.extend(tableaux.declared.threshold.map(|threshold| format!("threshold {threshold}\n")));
    for (index, (located, rows)) in rows(tableaux).enumerate() {
        // A wide file keeps only the columns that each tableau uses. The declarations hold the order.
        let is_used = |&id: &usize| {
            constraints.len() <= 12 || rows.iter().any(|&(row, _)| located.scored.marks.get(row, id) != 0)
        };
        let columns = (0..constraints.len()).filter(is_used).collect_vec();
        let has_counts = rows.iter().filter(|row| row.1 > 0.0).enumerate().any(|(at, row)| at > 0 || row.1 != 1.0);
        let input = &*located.tableau.input.text;
        let input = input.strip_prefix('/').and_then(|rest| rest.strip_suffix('/')).unwrap_or(input);
        let titles = has_counts
            .then(|| "frequency".to_owned())
            .into_iter()
            .chain(columns.iter().map(|&id| escaped(&name(constraints.name(id)))));
        let _ = writeln!(
            text,
            "{}/{}/ | {}",
            if index == 0 && text.is_empty() { "" } else { "\n" },
            escaped(input),
            titles.format(" | ")
        );
        for (row, frequency) in rows {
            let cell = candidate_cell(located.form(row));
            losses.extend((!is_read_as(&cell, located.form(row))).then(|| {
                format!("{} gains a pair of brackets, without which it could not be read.", code(located.form(row)))
            }));
            let marks = has_counts
                .then(|| frequency.to_string())
                .into_iter()
                .chain(columns.iter().map(|&id| stars(located.scored.marks.get(row, id))));
            let _ = writeln!(
                text,
                "{} {cell} | {}",
                if located.scored.winner == Some(row) { "☞" } else { " " },
                marks.format(" | ")
            );
        }
    }
    text
}

/// What neither foreign format can hold. `own` is what only this one cannot.
fn lost_in(target: &str, tableaux: &Tableaux, own: &[(bool, &str)]) -> Option<String> {
    let any = |test: fn(Located) -> bool| tableaux.tableaux().any(test);
    let outvoted = |located: Located| {
        let frequencies = located.tableau.frequencies();
        located.scored.winner.is_some_and(|winner| {
            frequencies
                .iter()
                .enumerate()
                .any(|(row, &count)| count > frequencies[winner] || count == frequencies[winner] && row < winner)
        })
    };
    let shared = [
        (!tableaux.constraints.counter.is_empty(), "definitions (their marks are kept)"),
        (tableaux.declared.learner != Learner::Bcd, "choice of learner"),
        (tableaux.declared.threshold.is_some(), "threshold"),
        (any(|located| located.tableau.gloss.is_some()), "glosses"),
        (any(|located| !located.tableau.tags.is_empty()), "tags (the copies' marks are kept)"),
        (tableaux.declared.constraints.iter().any(|line| !line.description.is_empty()), "descriptions"),
        (!tableaux.has_counts(), "comparative tables (each row becomes a tableau)"),
        (any(outvoted), "☞ on a candidate that is not the most frequent"),
    ];
    lost(target, &[own, &shared].concat())
}

pub fn otsoft(tableaux: &Tableaux, losses: &mut Vec<String>) -> Vec<Vec<Field>> {
    let constraints = &tableaux.constraints;
    // The long name decides the kind, so it can carry one that the name does not suggest.
    let full_names = constraints.iter().map(|own| {
        let full = own.full_name.clone().unwrap_or_else(|| own.name.clone());
        if inferred_kind(&full) == own.kind {
            full
        } else {
            format!("{}: {full}", if own.kind == Kind::Markedness { "M" } else { "Faith" })
        }
    });
    let full_names = full_names.collect_vec();
    let loses_kinds = constraints.iter().zip(&full_names).any(|(own, full)| inferred_kind(full) != own.kind);
    // A table with an input on every row is read with neighbours of one input as one tableau.
    let joins_tableaux = rows(tableaux).all(|(_, rows)| rows.len() < 2)
        && rows(tableaux)
            .filter(|(_, rows)| !rows.is_empty())
            .map(|(located, _)| shown(&located.tableau.input.text))
            .tuple_windows()
            .any(|(above, below)| above == below);
    losses.extend(lost_in(
        "An OTSoft table",
        tableaux,
        &[
            (!tableaux.declared.ranks.is_empty(), "`rank` lines"),
            (loses_kinds, "kinds of constraint"),
            (joins_tableaux, "separate one-row tableaux of one input"),
            (
                tableaux.tableaux().any(|located| otsoft::ends_tableaux(&located.tableau.input.text)),
                "input `[end of tableaux]`, where reading will stop",
            ),
        ],
    ));
    let header = |names: Vec<String>| vec![String::new(); 3].into_iter().chain(names).map(Field::Text).collect();
    let mut table = vec![header(full_names), header(constraints.iter().map(|own| own.name.clone()).collect())];
    let number = |value: f64| Field::Number(if value == 0.0 { String::new() } else { value.to_string() });
    for (located, rows) in rows(tableaux) {
        for (index, (row, frequency)) in rows.into_iter().enumerate() {
            let forms = [if index == 0 { shown(&located.tableau.input.text) } else { "" }, shown(located.form(row))]
                .map(|form| Field::Text(form.to_owned()));
            table.push(
                forms
                    .into_iter()
                    .chain([number(frequency)])
                    .chain((0..constraints.len()).map(|id| number(located.scored.marks.get(row, id).into())))
                    .collect(),
            );
        }
    }
    table
}

/// A collection of the grammar, ranked as derived, and the distribution of its winners.
pub fn praat(tableaux: &Tableaux, losses: &mut Vec<String>) -> String {
    let (ranking, string) =
        (&tableaux.ranking, |text: &str| format!("\"{}\"", praat::encode(text).replace('"', "\"\"")));
    let constraints = &ranking.constraints;
    let loses_kinds = constraints.iter().any(|own| inferred_kind(&own.name) != own.kind);
    // Praat finds a tableau by its input, so each needs its own.
    let mut seen = rustc_hash::FxHashMap::default();
    let mut distinct = |input: &str| match *seen.entry(input.to_owned()).and_modify(|count| *count += 1).or_insert(1) {
        1 => input.to_owned(),
        count => format!("{input} ({count})"),
    };
    let all = rows(tableaux)
        .map(|(located, rows)| (string(&distinct(&located.tableau.input.text)), located, rows))
        .collect_vec();
    let repeats = seen.len() < all.len();
    losses.extend(lost_in(
        "Praat",
        tableaux,
        &[
            (loses_kinds, "kinds of constraint that the names do not suggest"),
            (repeats, "repeated inputs (they are numbered)"),
        ],
    ));

    let mut text = "File type = \"ooTextFile\"\nObject class = \"Collection\"\n\n2 objects\n\n\"OTGrammar 2\" \"grammar\"\n<OptimalityTheory>\n0 ! leak\n".to_owned();
    let _ = writeln!(text, "{} constraints", constraints.len());
    for (constraint, level) in constraints.iter().zip(&ranking.levels) {
        let _ = writeln!(
            text,
            "{} {value} {value} 1",
            string(&constraint.name),
            value = 100 + 20 * (ranking.hierarchy.steps.len() - 1 - level)
        );
    }
    let steps = tableaux.constraints.rank_steps(&tableaux.declared);
    let fixed = steps
        .iter()
        .flat_map(|step| step.pair.w.iter().cartesian_product(step.pair.l.iter().collect_vec()))
        .collect_vec();
    let _ = writeln!(text, "\n{} fixed rankings", fixed.len());
    text.extend(fixed.iter().map(|(above, below)| format!("{} {}\n", above + 1, below + 1)));
    let _ = writeln!(text, "\n{} tableaus", all.len());
    let mut pairs = Vec::new();
    for (input, located, rows) in &all {
        let learnt = ranking.copies_of(&located.key(), std::iter::empty());
        let marked_as =
            |id: usize| constraints[id].copy_of.as_ref().filter(|_| learnt.contains(&id)).map_or(id, |copy| copy.0);
        let _ = writeln!(text, "{input} {}", rows.len());
        for &(row, frequency) in rows {
            let _ = writeln!(
                text,
                "    {} {}",
                string(located.form(row)),
                (0..constraints.len()).map(|id| located.scored.marks.get(row, marked_as(id))).join(" ")
            );
            pairs.push(format!("{input} {} {frequency}\n", string(located.form(row))));
        }
    }
    text + &format!("\n\"PairDistribution\" \"winners\"\n{} pairs\n{}", pairs.len(), pairs.concat())
}
