//! Works out which field of a row holds what. OTSoft's own order is input, candidate, frequency and marks, and other
//! programs label the columns in which they differ:
//!
//! ```text
//! Cand#  input  output  opt  1:NoCoda  2:Max           OTWorkplace
//! ERC#   input  winner  loser  1:NoCoda  2:Max         its comparative tableaux
//! input  output  hidden  probability  tab.prob  Max    HGR
//! ```

use super::winner::{is_one_of, is_winner_word, without_hand};
use crate::syntax::text::field::{FilledField, filled_at};
use crate::syntax::text::mark::read_mark;
use crate::syntax::{Code, Field, Problem, code_span};

/// How many fields OTSoft has before the marks.
pub(super) const LEADING_FIELDS: usize = 3;

const INPUT_LABELS: [&str; 4] = ["input", "inputs", "ur", "underlying"];
const CANDIDATE_LABELS: [&str; 7] = ["output", "outputs", "candidate", "candidates", "cand", "sr", "winner"];
/// How a label for the frequency starts.
const FREQUENCY_STEMS: [&str; 12] =
    ["freq", "prob", "prop", "perc", "obs", "count", "token", "total", "opt", "win", "attested", "%"];
/// The labels that make a column the frequency wherever it stands.
const FREQUENCY_LABELS: [&str; 11] =
    ["frequency", "freq", "probability", "obs.prob", "obs", "observed", "count", "winner", "opt", "p", "n"];
/// The labels of columns that hold remarks, the rows' numbers, or what another program has computed.
const OTHER_LABELS: [&str; 12] = [
    "gloss",
    "note",
    "notes",
    "comment",
    "comments",
    "remarks",
    "cand#",
    "erc#",
    "surface",
    "harmony",
    "eharmony",
    "predicted",
];
/// Further labels for the rows' numbers. To the right of the input, these might be constraints.
const ROW_LABELS: [&str; 8] = ["#", "id", "no.", "no", "number", "row", "index", "tableau"];

/// Among a row's fields.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Positions {
    pub input: usize,
    /// In a comparative table, the winner.
    pub candidate: usize,
    /// The candidate's full form, or in a comparative table the loser.
    pub second_form: Option<usize>,
    pub frequency: Option<usize>,
    /// The column `tab.prob`, by which all the frequencies of a tableau are multiplied.
    pub tableau_weight: Option<usize>,
    /// Such as the rows' numbers.
    passed_over: Vec<usize>,
    pub is_comparative: bool,
    /// Whether the header names the input and the candidate.
    pub is_labelled: bool,
}

pub(super) fn has_labels(header: &[Field]) -> bool {
    labelled(header, &INPUT_LABELS).is_some() && labelled(header, &CANDIDATE_LABELS).is_some()
}

/// Whether a header names an input and a candidate, and most of what its other columns hold is marks.
pub(crate) fn is_labelled_table(header: &[Field], body: &[Vec<Field>]) -> bool {
    if !has_labels(header) {
        return false;
    }
    let positions = Positions::new(header, 0, body.iter().cloned());
    let for_marks = (0..header.len()).filter(|&position| positions.is_for_marks(position));
    let fields = for_marks.flat_map(|position| body.iter().filter_map(move |row| filled_at(row, position)));
    let (marks, others): (Vec<_>, Vec<_>) = fields.partition(|field| read_mark(field).is_ok());
    marks.len() > others.len()
}

fn labelled(header: &[Field], labels: &[&str]) -> Option<usize> {
    header.iter().position(|field| is_one_of(field, labels))
}

impl Positions {
    /// Without labels in the `header`, the input is the first field after the `margin`. `body` has the first rows.
    pub fn new<'a>(header: &[Field], margin: usize, body: impl Iterator<Item = Vec<Field<'a>>>) -> Self {
        let labels = labelled(header, &INPUT_LABELS).zip(labelled(header, &CANDIDATE_LABELS));
        let (input, candidate) = labels.unwrap_or((margin, margin + 1));
        let loser = labelled(header, &["loser"]).filter(|_| labels.is_some());
        let hidden = labelled(header, &["hidden"]).filter(|&position| position == candidate + 1);
        let mut positions = Self {
            input,
            candidate,
            second_form: loser.or(hidden),
            frequency: None,
            tableau_weight: labelled(header, &["tab.prob"]),
            passed_over: Vec::new(),
            is_comparative: loser.is_some(),
            is_labelled: labels.is_some(),
        };
        for position in 0..header.len().max(input) {
            let is_passed_over = match filled_at(header, position) {
                Some(label) => is_one_of(&label, &OTHER_LABELS) || position < input && is_one_of(&label, &ROW_LABELS),
                None => position < input.max(candidate),
            };
            if is_passed_over && positions.is_for_marks(position) {
                positions.passed_over.push(position);
            }
        }
        if !positions.is_comparative {
            positions.frequency = positions.find_frequency(header, body);
        }
        positions
    }

    /// Whether the input or a form stands there.
    pub fn is_for_forms(&self, position: usize) -> bool {
        position == self.input || position == self.candidate || Some(position) == self.second_form
    }

    /// Whether a constraint may stand there.
    pub fn is_for_marks(&self, position: usize) -> bool {
        let is_for_numbers = [self.frequency, self.tableau_weight].contains(&Some(position));
        !self.is_for_forms(position) && !is_for_numbers && !self.passed_over.contains(&position)
    }

    /// Leaves out the fields that are passed over, and puts the input and the forms first.
    pub fn arrange(&self, fields: &mut Vec<FilledField>) {
        if !self.passed_over.is_empty() {
            fields.retain(|filled| !self.passed_over.contains(&filled.position));
        }
        if self.input != 0 || self.candidate != 1 || self.is_comparative {
            let leading = [Some(self.input), Some(self.candidate), self.second_form];
            fields.sort_by_key(|filled| leading.iter().take_while(|&&at| at != Some(filled.position)).count());
        }
    }

    /// The frequency follows the forms, unless it is labelled elsewhere or that column is plainly a constraint's.
    fn find_frequency<'a>(&self, header: &[Field], mut body: impl Iterator<Item = Vec<Field<'a>>>) -> Option<usize> {
        let usual = (self.input.max(self.candidate)..).find(|&position| self.is_for_marks(position))?;
        let label = unknown_label(header, usual);
        let is_settled = if filled_at(header, usual).is_some() { label.is_none() } else { !self.is_labelled };
        if is_settled {
            return Some(usual);
        }
        let is_frequency = |&at: &usize| self.is_for_marks(at) && is_one_of(&header[at], &FREQUENCY_LABELS);
        if let Some(elsewhere) = (0..header.len()).find(is_frequency) {
            return Some(elsewhere);
        }
        let has_star = |field: &Field| field.inner().text.starts_with('*');
        let is_printed = |row: Vec<Field>| {
            let has_hand = row.get(self.candidate).is_some_and(|form| without_hand(form.inner()).is_some());
            has_hand || row.get(usual).is_some_and(has_star)
        };
        if label.is_some_and(|label| has_star(&label) || body.any(is_printed)) { None } else { Some(usual) }
    }

    /// The warning for a header that may have a constraint where the frequency belongs.
    pub fn doubt(&self, header: &[Field]) -> Option<Problem> {
        let label = unknown_label(header, self.frequency?)?;
        // Labels in another language cannot be judged.
        if filled_at(header, self.input).is_some_and(|input| !is_one_of(&input, &INPUT_LABELS)) {
            return None;
        }
        let message = format!(
            "{} is read as the frequency, which follows the candidate. If it is that, name it `frequency`. If it is a constraint, put a column before it, with a 1 for each winner.",
            code_span(label.inner().text)
        );
        Some(Problem::new(Code::Layout, label.span(), message))
    }
}

/// The label at a position, unless there is none or it is one for the frequency.
fn unknown_label<'a>(header: &[Field<'a>], position: usize) -> Option<Field<'a>> {
    filled_at(header, position).filter(|label| {
        let has_stem = FREQUENCY_STEMS.iter().any(|stem| label.lowercase().starts_with(stem));
        !has_stem && !is_one_of(label, &FREQUENCY_LABELS) && !is_winner_word(label)
    })
}
