//! Every action does what its title says, and changes nothing else.

use std::collections::BTreeMap;

use itertools::Itertools;
use manicule::analysis::Analysis;
use manicule::ide::actions::{Action, actions};
use manicule::ide::symbols::mentions;
use manicule::ot::{Kind, Reason};
use manicule::syntax::{Code, Format, Span, apply_edits};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::tables::{conflicting_file, lexicon_file, tableau_file};
use crate::helpers::analyse;

/// All that a file says and gives, by name, so that the layout plays no part.
#[derive(Clone, Debug, Default, PartialEq)]
struct Facts {
    kinds: BTreeMap<String, Kind>,
    tableaux: Vec<Tableau>,
    words: Vec<Vec<String>>,
    /// `None` if there is a conflict, or the order of the constraints had a say.
    strata: Option<Vec<Vec<String>>>,
}

#[derive(Clone, Debug, PartialEq)]
struct Tableau {
    winner: Option<usize>,
    rows: Vec<Row>,
}

#[derive(Clone, Debug, PartialEq)]
struct Row {
    form: String,
    frequency: Option<f64>,
    /// Of the general constraints. `None` if the row is left out.
    marks: Option<BTreeMap<String, i32>>,
}

fn strata(analysis: &Analysis) -> Option<Vec<Vec<String>>> {
    let ranking = analysis.ranking().filter(|ranking| ranking.is_consistent())?;
    Some(
        ranking.strata().iter().map(|stratum| stratum.iter().map(|name| name.to_string()).sorted().collect()).collect(),
    )
}

fn facts(analysis: &Analysis) -> Facts {
    let constraints = analysis.constraints();
    let mut facts = Facts::default();
    facts.kinds.extend(constraints.iter().filter(|own| own.copy_of.is_none()).map(|own| (own.name.clone(), own.kind)));
    for located in analysis.tableaux().into_iter().flat_map(|file| file.tableaux()) {
        let row = |(index, row): (usize, &manicule::syntax::model::tableaux::Row)| {
            let general =
                located.scored.marks.row(index).iter().filter(|mark| constraints[mark.0 as usize].copy_of.is_none());
            let marks = general.map(|&(id, count)| (constraints.name(id as usize).to_owned(), count)).collect();
            Row {
                form: row.form.text.to_string(),
                frequency: row.frequency,
                marks: (!located.scored.left_out.contains(index)).then_some(marks),
            }
        };
        facts.tableaux.push(Tableau {
            winner: located.tableau.winner(),
            rows: located.tableau.rows.iter().enumerate().map(row).collect(),
        });
    }
    if let Some(lexicon) = analysis.lexicon() {
        facts.words.extend(lexicon.words().map(|word| (0..lexicon.cells.len()).map(|cell| word.text(cell)).collect()));
    }
    let has_tie = |step: &manicule::ot::Step| matches!(step.reason, Reason::Frees { tie: Some(_), .. });
    let is_settled = |ranking: &manicule::analysis::ranking::Ranking| {
        ranking.learnt.is_none() && !ranking.explained().steps.iter().any(has_tie)
    };
    facts.strata = strata(analysis).filter(|_| analysis.ranking().is_some_and(is_settled));
    facts
}

/// The tableau at an offset, and the row there if it is on one.
fn place(analysis: &Analysis, offset: u32) -> (usize, Option<usize>) {
    let (index, located) =
        analysis.tableaux().unwrap().tableaux().find_position(|located| located.span().touches(offset)).unwrap();
    (index, located.tableau.rows.iter().position(|row| row.line.shifted(located.start).touches(offset)))
}

fn count(analysis: &Analysis, code: Code) -> usize {
    analysis.diagnostics_where(|own| own == code).len()
}

fn check(before: &Analysis, at: u32, Action { fix, diagnostic }: &Action) -> Result<(), TestCaseError> {
    let text = apply_edits(&before.text.to_string(), &fix.edits);
    let after = analyse(before.source.format, &text);
    let (mut expected, mut found) = (facts(before), facts(&after));
    let words = fix.title.split([' ', ',']).collect_vec();
    let mut may_rerank = true;
    match (&words[..], diagnostic.as_ref().map(|own| own.code)) {
        (["Sort", ..], _) => {
            let (file, ranking) = (after.tableaux().unwrap(), before.ranking().unwrap());
            let columns = &file.tableaux().nth(place(before, at).0).unwrap().part.block.columns.list;
            prop_assert!(
                columns.is_sorted_by_key(|column| ranking.levels[ranking.constraints.find(&column.name.text).unwrap()])
            );
            may_rerank = false;
        }
        (["Add", "a", "column", "for", name], _) => {
            let located = after.tableaux().unwrap().tableaux().nth(place(before, at).0).unwrap();
            prop_assert!(located.part.columns.has(after.constraints().find(name).unwrap()));
            may_rerank = false;
        }
        (["Write", "in", ..], _) => {
            let (tableau, row) = place(before, at);
            let located = after.tableaux().unwrap().tableaux().nth(tableau).unwrap();
            prop_assert_eq!(located.tableau.rows[row.unwrap()].marks, manicule::syntax::model::tableaux::Marks::Typed);
            may_rerank = false;
        }
        (["Insert", "the", "ranking", ..], _) | (["Write", "the", "learnt", ..], _) => {
            prop_assert_eq!(after.declared().ranks.len(), before.declared().ranks.len() + 1);
            prop_assert_eq!(strata(&after), strata(before), "{}", text);
        }
        (["Declare", name, "as", kind, ..], _) | (["Make", name, "a", kind, ..], _) => {
            let kind = if *kind == "markedness" { Kind::Markedness } else { Kind::Faithfulness };
            may_rerank = expected.kinds.insert(name.to_string(), kind) != Some(kind);
            prop_assert!(after.declared().constraints.iter().any(|line| line.name == *name));
        }
        (["Mark", ..], _) | (["Accept", "the", "prediction", "as", ..], _) => {
            let (tableau, row) = place(before, at);
            expected.tableaux[tableau].winner = row;
        }
        (["Add", "empty", "cells"], _) => {
            let (tableau, row) = place(before, at);
            expected.tableaux[tableau].rows[row.unwrap()].marks = Some(BTreeMap::new());
        }
        (_, Some(Code::Miscounted)) => {
            prop_assert!(count(&after, Code::Miscounted) < count(before, Code::Miscounted), "{}", text);
            let (tableau, row) = place(before, at);
            expected.tableaux[tableau].rows[row.unwrap()].marks =
                found.tableaux[tableau].rows[row.unwrap()].marks.clone();
        }
        (["Add", "the", "candidate", form], _) => {
            let tableau = place(before, at).0;
            let new = found.tableaux[tableau].rows.pop().unwrap();
            prop_assert_eq!(&new.form, form);
            // As it is counted, the new row does what it was said to do: some order that the strata allow lets it win.
            let (ranking, located) =
                (before.ranking().unwrap(), after.tableaux().unwrap().tableaux().nth(tableau).unwrap());
            let copies = ranking
                .copies_of(&before.tableaux().unwrap().tableaux().nth(tableau).unwrap().key(), std::iter::empty());
            let counts = &located.scored.forms.as_ref().unwrap().counts;
            let beats = |row: usize| {
                !manicule::ot::Pair::compare(&counts[row].marks(), located.scored.marks.row(counts.len() - 1))
                    .holds(|id| ranking.level_for(&copies, id))
            };
            prop_assert!(located.scored.winner.is_none_or(beats), "{}", text);
            let again = after
                .diagnostics_in(located.span())
                .into_iter()
                .flat_map(|own| own.fixes)
                .find(|again| again.title == fix.title);
            prop_assert_eq!(again, None, "{}", text);
        }
        (["Clone", ..], _) => {
            let row = before.slice(diagnostic.as_ref().unwrap().span).into_owned();
            let place_of = |analysis: &Analysis, span: Span| {
                (!analysis.slice(span).starts_with("rank")).then(|| place(analysis, span.start))
            };
            let own = place_of(before, diagnostic.as_ref().unwrap().span);
            let conflicts = after.diagnostics_where(|code| code == Code::InconsistentSupport);
            prop_assert!(
                conflicts.iter().all(|conflict| place_of(&after, conflict.span) != own),
                "{} in {}",
                row,
                text
            );
        }
        (["Replace", symbol, "with", other, ..], _) => {
            expected.words.iter_mut().flatten().for_each(|form| *form = form.replace(symbol, other));
        }
        (["Change", "to", form], Some(Code::Exception)) | (["Accept", "the", "prediction", form], _) => {
            let changed =
                expected.words.iter_mut().flatten().zip(found.words.iter().flatten()).filter(|(old, new)| old != new);
            let (old, _) = changed.exactly_one().map_err(|_| TestCaseError::fail(text.clone()))?;
            *old = form.to_string();
        }
        _ => prop_assert!(false, "no property is stated for {}", fix.title),
    }
    if may_rerank || expected.strata.is_none() {
        (expected.strata, found.strata) = (None, None);
    }
    prop_assert_eq!(found, expected, "{}: {}", &fix.title, &text);
    for code in [Code::Syntax, Code::Limit, Code::DuplicateConstraint, Code::UnknownConstraint, Code::Miscounted] {
        prop_assert!(count(&after, code) <= count(before, code), "{} gives {:?}: {}", fix.title, code, text);
    }
    Ok(())
}

fn check_all(format: Format, text: &str) -> Result<(), TestCaseError> {
    let analysis = analyse(format, text);
    let starts = (0..analysis.text.len_lines()).map(|line| analysis.text.line_to_byte(line) as u32);
    let places = starts.chain(mentions(&analysis, Span::WHOLE).into_iter().map(|mention| mention.span.start));
    let offered = places.flat_map(|at| actions(&analysis, Span::at(at)).into_iter().map(move |action| (at, action)));
    for (at, action) in offered.unique_by(|(at, action)| (analysis.line_number(*at), action.fix.edits.clone())) {
        check(&analysis, at, &action)?;
    }
    Ok(())
}

const NAMES: [&str; 16] = [
    "Keep", "Faith", "Max2", "a, b", "a | b", "a = b", "a >> b", "\"a\"", "# x", "#", "use x", "a\\", "a\tb", "/a/",
    "---", "a ~ b",
];

proptest! {
    #![proptest_config(super::config(150))]

    #[test]
    fn actions_on_tableaux_keep_their_word(text in tableau_file()) {
        check_all(Format::Tableau, &text)?;
    }

    #[test]
    fn a_clone_ends_its_conflict(text in conflicting_file()) {
        let analysis = analyse(Format::Tableau, &text);
        for conflict in analysis.diagnostics_where(|code| code == Code::InconsistentSupport) {
            for action in actions(&analysis, conflict.span).iter().filter(|action| action.fix.title.starts_with("Clone")) {
                check(&analysis, conflict.span.start, action)?;
            }
        }
    }

    #[test]
    fn actions_on_lexicons_keep_their_word(text in lexicon_file()) {
        check_all(Format::Lexicon, &text)?;
    }

    #[test]
    fn renaming_changes_only_the_name(tableaux in tableau_file(), lexicon in lexicon_file(), which: Index, name in select(&NAMES[..])) {
        for (format, text) in [(Format::Tableau, tableaux), (Format::Lexicon, lexicon)] {
            let before = analyse(format, &text);
            let all = mentions(&before, Span::WHOLE);
            let Some(symbol) = (!all.is_empty()).then(|| &which.get(&all).symbol) else { continue };
            let Ok(edits) = manicule::ide::rename::rename(&[&before], symbol, name) else {
                prop_assert!(symbol.name() == "C" || symbol.name() == "V" || !name.chars().all(char::is_alphanumeric), "{} is refused in {}", name, text);
                continue;
            };
            let after = analyse(format, &apply_edits(&text, &edits[0]));
            let renamed = |analysis: &Analysis| {
                let facts = facts(analysis);
                let marks = facts.tableaux.iter().flat_map(|tableau| &tableau.rows).map(|row| row.marks.as_ref().map(|marks| marks.values().copied().sorted().collect_vec()));
                (marks.collect_vec(), facts.words, analysis.lexicon().map(|lexicon| lexicon.base()), analysis.ranking().map(|ranking| ranking.levels.clone()))
            };
            prop_assert_eq!(renamed(&after), renamed(&before), "{}", &after.text);
            prop_assert_eq!(crate::helpers::codes(&after).len(), crate::helpers::codes(&before).len(), "{}", &after.text);
        }
    }
}
