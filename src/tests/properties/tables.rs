//! Makes whole files as people lay them out, for the properties that damage to a few clean files does not reach.

use itertools::Itertools;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

/// One way to punctuate the rows of a table.
#[derive(Clone, Copy, Debug)]
struct RowStyle {
    start: &'static str,
    separator: &'static str,
    end: &'static str,
}

const ROW_STYLES: &[RowStyle] = &[
    RowStyle { start: "", separator: " | ", end: "" },
    RowStyle { start: "  ", separator: "|", end: "" },
    RowStyle { start: "", separator: "\t", end: "" },
    RowStyle { start: "| ", separator: " | ", end: " |" },
    RowStyle { start: "|", separator: "|", end: "" },
    RowStyle { start: "\t", separator: "\t", end: "" },
];

impl RowStyle {
    fn line(self, fields: &[String]) -> String {
        format!("{}{}{}\n", self.start, fields.join(self.separator), self.end)
    }
}

/// True in `times` cases out of `out_of`.
fn chance(times: u8, out_of: u8) -> impl Strategy<Value = bool> {
    (0..out_of).prop_map(move |roll| roll < times)
}

#[derive(Clone, Copy, Debug)]
struct SampleConstraint {
    kind: &'static str,
    name: &'static str,
    definition: &'static str,
}

const CONSTRAINTS: &[SampleConstraint] = &[
    SampleConstraint { kind: "markedness", name: "NoCoda", definition: "C ." },
    SampleConstraint { kind: "markedness", name: "Onset", definition: ". V" },
    SampleConstraint { kind: "markedness", name: "*d", definition: "d" },
    SampleConstraint { kind: "faithfulness", name: "Max", definition: "max" },
    SampleConstraint { kind: "faithfulness", name: "Dep", definition: "dep" },
    SampleConstraint { kind: "faithfulness", name: "Ident(voi)", definition: "ident voi" },
    SampleConstraint { kind: "faithfulness", name: "Max-Initial", definition: "max / # _" },
];

/// How much a file says about its constraints before its tableaux.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Preamble {
    Nothing,
    Kinds,
    Definitions,
}

impl SampleConstraint {
    fn declaration(&self, preamble: Preamble) -> String {
        let Self { kind, name, definition } = self;
        match preamble {
            Preamble::Nothing => String::new(),
            Preamble::Kinds => format!("{kind} {name}\n"),
            Preamble::Definitions => format!("{kind} {name} = {definition}\n"),
        }
    }
}

/// Tableaux with any columns in any order, and marks, winners and frequencies that need not make sense.
pub fn tableau_file() -> impl Strategy<Value = String> {
    let constraints = subsequence(CONSTRAINTS, 2..CONSTRAINTS.len());
    let preamble = select(&[Preamble::Nothing, Preamble::Kinds, Preamble::Definitions][..]);
    let learner = select(&["", "", "learner stratified\n", "learner stratified\nthreshold 1\n", "learner rcd\n"][..]);
    (constraints, preamble, learner).prop_flat_map(|(constraints, preamble, learner)| {
        let top = constraints.iter().map(|constraint| constraint.declaration(preamble)).join("") + learner;
        let names = constraints.iter().map(|constraint| constraint.name).collect_vec();
        let rank = prop_oneof![3 => Just(String::new()), 1 => rank_line(names.clone())];
        let tableaux = vec(tableau(names, preamble == Preamble::Definitions), 1..5);
        (rank, tableaux).prop_map(move |(rank, tableaux)| format!("{top}{rank}\n{}", tableaux.join("\n")))
    })
}

/// Ranks any two of the constraints.
fn rank_line(names: Vec<&'static str>) -> impl Strategy<Value = String> {
    subsequence(names, 2).prop_shuffle().prop_map(|names| format!("rank {}\n", names.join(" >> ")))
}

#[derive(Debug)]
struct SampleCandidate {
    form: String,
    /// Enough for every constraint.
    marks: Vec<&'static str>,
    frequency: u8,
    /// It is written without marks, to have them counted.
    is_bare: bool,
}

fn candidate(constraint_count: usize, is_defined: bool) -> impl Strategy<Value = SampleCandidate> {
    let form = "[td]?[ai](\\.?[td]?a)?[td]?";
    let marks = vec(select(&["", "", "", "*", "*", "**"][..]), constraint_count);
    let is_bare = chance(if is_defined { 7 } else { 1 }, 10);
    (form, marks, 0..4u8, is_bare).prop_map(|(form, marks, frequency, is_bare)| SampleCandidate {
        form,
        marks,
        frequency,
        is_bare,
    })
}

#[derive(Debug)]
struct SampleTableau {
    style: RowStyle,
    input: String,
    columns: Vec<&'static str>,
    candidates: Vec<SampleCandidate>,
    /// Otherwise the first candidate wins.
    lacks_winner: bool,
    has_frequencies: bool,
}

/// Constraints that are defined need no column. Of others, at most one is left out.
fn tableau(names: Vec<&'static str>, is_defined: bool) -> impl Strategy<Value = String> {
    let count = names.len();
    let fewest_columns = if is_defined { 0 } else { count - 1 };
    let columns = subsequence(names, fewest_columns..=count).prop_shuffle();
    let candidates = vec(candidate(count, is_defined), 1..4);
    (select(ROW_STYLES), "[td]?[ai][tda]{0,2}", columns, candidates, chance(1, 6), chance(1, 5)).prop_map(
        |(style, input, columns, candidates, lacks_winner, has_frequencies)| {
            SampleTableau { style, input, columns, candidates, lacks_winner, has_frequencies }.text()
        },
    )
}

impl SampleTableau {
    fn text(&self) -> String {
        let mut header = vec![format!("/{}/", self.input)];
        if self.has_frequencies {
            header.push("frequency".to_owned());
        }
        header.extend(self.columns.iter().map(|&name| name.to_owned()));

        let mut text = self.style.line(&header);
        for (position, candidate) in self.candidates.iter().enumerate() {
            text += &self.row(candidate, position == 0 && !self.lacks_winner);
        }
        text
    }

    fn row(&self, candidate: &SampleCandidate, is_winner: bool) -> String {
        let form = format!("{}{}", if is_winner { "☞ " } else { "" }, candidate.form);
        if candidate.is_bare {
            return form + "\n";
        }
        let mut fields = vec![form];
        if self.has_frequencies {
            fields.push(candidate.frequency.to_string());
        }
        fields.extend(candidate.marks[..self.columns.len()].iter().map(|&marks| marks.to_owned()));
        self.style.line(&fields)
    }
}

/// Many small tableaux over few constraints, so that conflicts share rows and hide one another.
pub fn conflicting_file() -> impl Strategy<Value = String> {
    const NAMES: [&str; 4] = ["A", "B", "Max", "Dep"];
    (rank_line(NAMES.to_vec()), vec(comparison(NAMES.len()), 2..8)).prop_map(|(rank, comparisons)| {
        let mut text = format!("{rank}\nsupport | {}\n", NAMES.join(" | "));
        for (number, letters) in comparisons.iter().enumerate() {
            text += &format!("/w{number}/ a ~ b | {letters}\n");
        }
        text
    })
}

/// The letters of a comparative row: one W, and up to two Ls. Half the time, the second L falls outside the row.
fn comparison(columns: usize) -> impl Strategy<Value = String> {
    (0..columns, 0..columns, 0..2 * columns).prop_map(move |(w, first_l, second_l)| {
        let mut letters = vec![""; 2 * columns];
        letters[first_l] = "L";
        letters[second_l] = "L";
        letters[w] = "W";
        letters[..columns].join(" | ")
    })
}

#[derive(Debug)]
struct SampleParadigm {
    label: &'static str,
    singular: String,
    plural: String,
}

fn paradigm() -> impl Strategy<Value = SampleParadigm> {
    const LACKS_SINGULAR: u8 = 0;
    const LACKS_LABEL: u8 = 1;
    let ending = select(&["s", "s", "s", "s", "i", "?", "", " ~ "][..]);
    ("[ptk][aε][ptk]", ending, 0..8u8).prop_map(|(stem, ending, gap)| SampleParadigm {
        label: if gap == LACKS_LABEL { "" } else { "word" },
        plural: match ending {
            "?" | "" => ending.to_owned(),
            " ~ " => format!("{stem}s ~ {stem}"),
            _ => format!("{stem}{ending}"),
        },
        singular: if gap == LACKS_SINGULAR { String::new() } else { stem },
    })
}

/// Paradigms with unnamed columns, gaps, questions, variants and look-alike letters.
pub fn lexicon_file() -> impl Strategy<Value = String> {
    let label_title = select(&[None, None, Some(""), Some("gloss")][..]);
    let base = select(&["", "base sg\n"][..]);
    (select(ROW_STYLES), label_title, vec(paradigm(), 2..9), base).prop_map(|(style, label_title, paradigms, base)| {
        let header = label_title.into_iter().chain(["sg", "pl"]).map(str::to_owned).collect_vec();
        let mut text = format!("{base}{}", style.line(&header));
        for SampleParadigm { label, singular, plural } in paradigms {
            let mut fields = vec![singular, plural];
            if label_title.is_some() {
                fields.insert(0, label.to_owned());
            }
            text += &style.line(&fields);
        }
        text
    })
}
