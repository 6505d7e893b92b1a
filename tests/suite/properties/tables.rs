//! Whole files as people lay them out, for the properties that damage to a few clean files does not reach.

use itertools::Itertools;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

/// What a row starts with, what separates its cells, and what it ends with.
type Style = (&'static str, &'static str, &'static str);

fn style() -> impl Strategy<Value = Style> {
    select(
        &[("", " | ", ""), ("  ", "|", ""), ("", "\t", ""), ("| ", " | ", " |"), ("|", "|", ""), ("\t", "\t", "")][..],
    )
}

fn line((start, separator, end): Style, cells: &[String]) -> String {
    format!("{start}{}{end}\n", cells.join(separator))
}

const CONSTRAINTS: [(&str, &str, &str); 7] = [
    ("markedness", "NoCoda", "C ."),
    ("markedness", "Onset", ". V"),
    ("markedness", "*d", "d"),
    ("faithfulness", "Max", "max"),
    ("faithfulness", "Dep", "dep"),
    ("faithfulness", "Ident(voi)", "ident voi"),
    ("faithfulness", "Max-Initial", "max / # _"),
];

/// Tableaux with any columns in any order, and marks, winners and frequencies that need not make sense.
pub fn tableau_file() -> impl Strategy<Value = String> {
    (
        subsequence(&CONSTRAINTS[..], 2..7),
        0..3usize,
        select(&["", "", "learner stratified\n", "learner stratified\nthreshold 1\n", "learner rcd\n"][..]),
    )
        .prop_flat_map(|(constraints, declared, learner)| {
            let declaration = |(kind, name, definition): &(&str, &str, &str)| match declared {
                0 => String::new(),
                1 => format!("{kind} {name}\n"),
                _ => format!("{kind} {name} = {definition}\n"),
            };
            let top = constraints.iter().map(declaration).join("") + learner;
            let names = constraints.iter().map(|constraint| constraint.1).collect_vec();
            let rank =
                subsequence(names.clone(), 2).prop_shuffle().prop_map(|names| format!("rank {}\n", names.join(" >> ")));
            let rank = prop_oneof![3 => Just(String::new()), 1 => rank];
            (rank, vec(tableau(names, declared == 2), 1..5))
                .prop_map(move |(rank, tableaux)| format!("{top}{rank}\n{}", tableaux.join("\n")))
        })
}

fn tableau(names: Vec<&'static str>, is_defined: bool) -> impl Strategy<Value = String> {
    let count = names.len();
    let columns = subsequence(names, if is_defined { 0 } else { count - 1 }..=count).prop_shuffle();
    let row = ("[td]?[ai](\\.?[td]?a)?[td]?", vec(select(&["", "", "", "*", "*", "**"][..]), count), 0..4u8, 0..10u8);
    (style(), "[td]?[ai][tda]{0,2}", columns, vec(row, 1..4), 0..6u8, 0..5u8).prop_map(
        move |(style, input, columns, rows, winner, frequency)| {
            let has_frequency = frequency == 0;
            let names =
                has_frequency.then_some("frequency").into_iter().chain(columns.iter().copied()).map(str::to_owned);
            let mut text = line(style, &[format!("/{input}/")].into_iter().chain(names).collect_vec());
            for (index, (form, marks, count, bare)) in rows.into_iter().enumerate() {
                let mut cells = vec![format!("{}{form}", if index == 0 && winner > 0 { "☞ " } else { "" })];
                if bare < if is_defined { 7 } else { 1 } {
                    text += &format!("{}\n", cells[0]);
                    continue;
                }
                cells.extend(has_frequency.then(|| count.to_string()));
                cells.extend(marks[..columns.len()].iter().map(|marks| marks.to_string()));
                text += &line(style, &cells);
            }
            text
        },
    )
}

/// Many small tableaux over few constraints, so that conflicts share rows and hide one another.
pub fn conflicting_file() -> impl Strategy<Value = String> {
    let names = ["A", "B", "Max", "Dep"];
    let loser = (0..4usize, 0..4usize, 0..8usize).prop_map(move |(w, l, other)| {
        let letter = |id: usize| {
            if id == w {
                "W"
            } else if id == l || id == other {
                "L"
            } else {
                ""
            }
        };
        (0..names.len()).map(letter).join(" | ")
    });
    (subsequence(names.to_vec(), 2).prop_shuffle(), vec(loser, 2..8)).prop_map(move |(ranked, losers)| {
        let rows = losers.iter().enumerate().map(|(index, letters)| format!("/w{index}/ a ~ b | {letters}\n")).join("");
        format!("rank {}\n\nsupport | {}\n{rows}", ranked.join(" >> "), names.join(" | "))
    })
}

/// Paradigms with unnamed columns, gaps, questions, variants and look-alike letters.
pub fn lexicon_file() -> impl Strategy<Value = String> {
    let corner = select(&[None, None, Some(""), Some("gloss")][..]);
    let row = ("[ptk][aε][ptk]", select(&["s", "s", "s", "s", "i", "?", "", " ~ "][..]), 0..8u8);
    (style(), corner, vec(row, 2..9), select(&["", "base sg\n"][..])).prop_map(|(style, corner, rows, base)| {
        let header = corner.into_iter().chain(["sg", "pl"]).map(str::to_owned).collect_vec();
        let mut text = format!("{base}{}", line(style, &header));
        for (stem, ending, gap) in rows {
            let plural = match ending {
                "?" | "" => ending.to_owned(),
                " ~ " => format!("{stem}s ~ {stem}"),
                _ => format!("{stem}{ending}"),
            };
            let label = corner.map(|_| if gap == 1 { String::new() } else { "word".to_owned() });
            text += &line(
                style,
                &label.into_iter().chain([if gap == 0 { String::new() } else { stem }, plural]).collect_vec(),
            );
        }
        text
    })
}
