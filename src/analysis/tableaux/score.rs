//! What one block says by itself: the marks of its candidates, its pairs, and its own faults.

use std::sync::Arc;

use itertools::Itertools;
use ropey::Rope;

use super::Part;
use super::columns::Resolved;
use crate::analysis::constraints::{Constraints, with_copies};
use crate::analysis::ranking::slashed;
use crate::analysis::{Diagnostic, listed, phonetics};
use crate::foundation::{Bits, CancellationToken, Entry, Matrix, limits, zip_rows};
use crate::ot::generation::definition::Count;
use crate::ot::ranking::conflict::bounding;
use crate::ot::{Kind, Pair};
use crate::phonology::{Form, Inventory};
use crate::syntax::model::tableaux::{Block, Marks, Tableau};
use crate::syntax::reading::dialect::Dialect;
use crate::syntax::{Code, Letter, Slice, Span, code};

pub struct Scored {
    /// By constraint: typed, counted and copied.
    pub marks: Arc<Matrix>,
    /// The rows that could not be read or counted.
    pub left_out: Bits,
    pub winner: Option<usize>,
    /// Each loser whose pair is in the support, and its slot.
    pub slots: Vec<(u32, u32)>,
    /// The rivals that keep the winner from ever winning. Such a tableau adds nothing to the support.
    pub bounded_by: Option<Vec<usize>>,
    /// Only where some constraint has a definition.
    pub forms: Option<Box<Forms>>,
}

pub struct Forms {
    pub input: Form,
    pub candidates: Vec<Form>,
    /// What the definitions find in each candidate.
    pub counts: Vec<Count>,
}

impl Forms {
    pub(super) fn new(tableau: &Tableau, inventory: &mut Inventory) -> Self {
        let mut form = |text: &str| Form::read(text, inventory);
        Self {
            input: form(&tableau.input.text),
            candidates: tableau.rows.iter().map(|row| form(&row.form.text)).collect(),
            counts: Vec::new(),
        }
    }
}

impl Scored {
    /// The rows that take part, but for the winner.
    pub fn rivals(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.marks.len()).filter(|&row| !self.left_out.contains(row) && Some(row) != self.winner)
    }

    pub fn pair(&self, winner: usize, loser: usize) -> Pair {
        Pair::compare(self.marks.row(winner), self.marks.row(loser))
    }
}

pub(super) struct Scorer<'a> {
    pub text: &'a Rope,
    pub dialect: &'a Dialect,
    pub constraints: &'a Constraints,
    pub inventory: &'a Inventory,
    pub cancellation: &'a CancellationToken,
}

/// The scoring of one tableau.
struct Scoring<'a> {
    scorer: &'a Scorer<'a>,
    start: u32,
    block: &'a Block,
    columns: &'a Resolved,
    tableau: &'a Tableau,
    diagnostics: &'a mut Vec<Diagnostic>,
}

impl Scorer<'_> {
    /// The part, and for each of its tableaux the pairs that it adds to the support, with their rows.
    pub fn part(
        &self,
        start: u32,
        block: Arc<Block>,
        columns: Arc<Resolved>,
        forms: Vec<Option<Forms>>,
    ) -> (Part, Vec<Vec<(u32, Pair)>>) {
        let mut diagnostics = block.problems.iter().map(Diagnostic::from).collect_vec();
        diagnostics.extend(
            block
                .header
                .iter()
                .flat_map(|&header| columns.diagnostics.iter().map(move |found| found.clone().shifted(header))),
        );
        let score = |(tableau, forms)| {
            Scoring { scorer: self, start, block: &block, columns: &columns, tableau, diagnostics: &mut diagnostics }
                .run(forms)
        };
        let (scored, pairs) = block.tableaux.iter().zip(forms).map(score).unzip();
        (Part { block, columns, scored, diagnostics }, pairs)
    }
}

pub fn stars(count: i32) -> String {
    if (0..=6).contains(&count) { "*".repeat(count as usize) } else { count.to_string() }
}

impl Scoring<'_> {
    fn run(mut self, forms: Option<Forms>) -> (Scored, Vec<(u32, Pair)>) {
        let tableau = self.tableau;
        let mut forms = forms.map(Box::new);
        let copies = self.scorer.constraints.copies_for(tableau.tags.iter().map(|tag| &*tag.text));
        let mut left_out: Bits = tableau.rows.iter().positions(|row| row.marks == Marks::Unreadable).collect();
        let mut marks = tableau.marks.clone();
        if !self.columns.is_identity
            || forms.is_some()
            || !copies.is_empty()
            || tableau.rows.iter().any(|row| row.marks == Marks::Counted)
        {
            let mut matrix = Matrix::default();
            for row in 0..tableau.rows.len() {
                let found = self.marks(row, forms.as_deref_mut(), &copies);
                if found.is_none() {
                    left_out.insert(row);
                }
                matrix.push_row(found.unwrap_or_default());
            }
            marks = Arc::new(matrix);
        }
        let winner = tableau.winner().filter(|&winner| !left_out.contains(winner));
        let mut scored = Scored { marks, left_out, winner, slots: Vec::new(), bounded_by: None, forms };
        let Some(winner) = winner else { return (scored, Vec::new()) };

        let mut pairs = scored.rivals().map(|row| (row as u32, scored.pair(winner, row))).collect_vec();
        self.check_winner(winner, &scored, &pairs);
        pairs.retain(|(_, pair)| !pair.is_tie());
        if let Some(members) = bounding(&pairs.iter().map(|(_, pair)| pair).collect_vec(), self.scorer.cancellation) {
            scored.bounded_by = Some(members.into_iter().map(|member| pairs[member].0 as usize).collect());
            pairs.clear();
        }
        (scored, pairs)
    }

    /// A row's typed marks, with the rest from the definitions and copies. `None` if some cannot be had.
    fn marks(&mut self, index: usize, forms: Option<&mut Forms>, copies: &[(usize, usize)]) -> Option<Vec<Entry>> {
        let (row, constraints) = (&self.tableau.rows[index], self.scorer.constraints);
        let typed = self
            .tableau
            .marks
            .row(index)
            .iter()
            .filter_map(|&(column, count)| Some((self.columns.ids[column as usize]?, count)));
        let mut marks = typed.sorted_unstable().collect_vec();
        let is_typed = |constraint: usize| row.marks != Marks::Counted && self.columns.has(constraint);
        if let Some(forms) = forms {
            let (input, candidate) = (&forms.input, &forms.candidates[index]);
            if input.segments.len().max(candidate.segments.len()) > limits::FORM_SEGMENTS
                || self.scorer.cancellation.is_cancelled()
            {
                self.diagnostics.push(phonetics::too_long(row.form.span));
                forms.counts.push(Count::default());
                return None;
            }
            let count = match row.marks {
                Marks::Typed => self.check_marks(index, &marks, input, candidate, copies),
                _ => constraints.counter.count(input, candidate, self.scorer.inventory),
            };
            marks.extend(count.marks().into_iter().filter(|mark| !is_typed(mark.0 as usize)));
            forms.counts.push(count);
        }
        let undefined = self
            .columns
            .ids
            .iter()
            .flatten()
            .map(|&id| &constraints[id as usize])
            .find(|constraint| !constraint.is_defined);
        if let Some(constraint) = undefined.filter(|_| row.marks == Marks::Counted) {
            if constraint.is_misdefined {
                return None;
            }
            let message = format!(
                "This row has no marks, and {} has no definition to count them by. Type a `|` after the candidate, even if it has no violations.",
                code(&constraint.name)
            );
            self.diagnostics.push(Diagnostic::new(Code::Syntax, row.form.span, message).with_fix(
                "Add empty cells".to_owned(),
                row.line.at_end(),
                " |".repeat(self.columns.ids.len()),
            ));
            return None;
        }
        let untyped = copies.iter().copied().filter(|&(_, copy)| !is_typed(copy)).collect_vec();
        (row.marks != Marks::Unreadable).then(|| with_copies(&marks, &untyped))
    }

    /// Counts a row in the way that agrees best with its typed marks, and reports those that still disagree.
    fn check_marks(
        &mut self,
        row: usize,
        typed: &[Entry],
        input: &Form,
        candidate: &Form,
        copies: &[(usize, usize)],
    ) -> Count {
        let Scorer { constraints, inventory, cancellation, .. } = *self.scorer;
        let targets = self.columns.typed_marks(typed, copies);
        let Ok(count) = constraints.counter.count_as_typed(input, candidate, &targets, inventory, cancellation) else {
            let message = "This candidate can be aligned with its input in too many ways to check its marks.";
            self.diagnostics.push(Diagnostic::new(Code::Limit, self.tableau.rows[row].form.span, message));
            return constraints.counter.count(input, candidate, inventory);
        };
        for (id, typed, counted) in zip_rows(typed, &with_copies(&count.marks(), copies)) {
            if typed != counted && self.columns.has(id) && constraints[id].is_defined {
                self.miscounted(row, id, typed, counted, candidate);
            }
        }
        count
    }

    fn miscounted(&mut self, row: usize, constraint: usize, typed: i32, counted: i32, candidate: &Form) {
        let (row, constraints) = (&self.tableau.rows[row], self.scorer.constraints);
        let Some(column) = self.columns.column_of(constraint) else { return };
        let line = std::borrow::Cow::from(self.scorer.text.byte_slice(row.line.shifted(self.start).range()));
        let (cell, missing) =
            self.scorer.dialect.cell_span(Slice::new(&line, row.line.start as usize), &self.block.columns, column);
        let times = |count: i32| {
            ["no violation".to_owned(), "1 violation".to_owned()]
                .get(count as usize)
                .cloned()
                .unwrap_or(format!("{count} violations"))
        };
        let lacks_dots = constraints.counter.mentions_syllables()
            && !candidate.has_dots()
            && candidate.segments.len() > 3
            && constraints[constraint].kind == Kind::Markedness;
        let advice = if lacks_dots { " Without dots, a candidate is one syllable." } else { "" };
        let message = format!(
            "By its definition, {} finds {} in {}, but the row shows {typed}.{advice}",
            code(constraints.name(constraint)),
            times(counted),
            code(&row.form.text)
        );
        let title = if counted == 0 { "Clear the marks".to_owned() } else { format!("Change to {}", stars(counted)) };
        let separator = if line.contains('|') { " | " } else { "\t" };
        let span = if cell.start == cell.end { row.form.span } else { cell };
        self.diagnostics.push(Diagnostic::new(Code::Miscounted, span, message).with_fix(
            title,
            cell,
            separator.repeat(missing) + &stars(counted),
        ));
    }

    fn check_winner(&mut self, winner: usize, scored: &Scored, pairs: &[(u32, Pair)]) {
        let Scoring { tableau, columns, scorer, .. } = *self;
        let form = |row: usize| code(&tableau.rows[row].form.text);
        let the_winner = || [(tableau.row_span(winner), "This is the winner.".to_owned())];
        let others = tableau.attested().filter(|&row| row != winner).collect_vec();
        if !others.is_empty() {
            let standing = |row: usize| (tableau.rows[row].marker.is_some(), tableau.rows[row].frequency);
            let reason = match others.iter().any(|&row| standing(row) == standing(winner)) {
                true => "the first of those that tie",
                false if others.iter().any(|&row| standing(row).1 > standing(winner).1) => "which is marked",
                false => "the most frequent",
            };
            let attested = listed(tableau.attested().map(form), "and", 4);
            let message = format!(
                "{} varies between {attested}. The ranking uses {}, {reason}.",
                slashed(&tableau.input.text),
                form(winner)
            );
            let related =
                others.iter().take(5).map(|&row| (tableau.row_span(row), "This candidate is attested too.".to_owned()));
            self.diagnostics
                .push(Diagnostic::new(Code::Variation, tableau.rows[winner].form.span, message).relating(related));
        }
        for &(row, _) in pairs.iter().filter(|(_, pair)| pair.is_tie()) {
            let message = format!(
                "{} has the same violations as the winner {}, so no ranking can choose between them.",
                form(row as usize),
                form(winner)
            );
            self.diagnostics.push(
                Diagnostic::new(Code::TiedWinner, tableau.row_span(row as usize), message).relating(the_winner()),
            );
        }
        for (index, row) in tableau.rows.iter().enumerate().filter(|(index, _)| !scored.left_out.contains(*index)) {
            for &(column, typed, cell) in &row.letters {
                let Some(id) = columns.ids[column as usize].map(|id| id as usize) else { continue };
                let (of_winner, own) = (scored.marks.get(winner, id), scored.marks.get(index, id));
                let letter = Letter::of(of_winner, own);
                if letter != typed {
                    let message = format!(
                        "On {} the winner has {of_winner} and this row has {own}, which makes `{}`, not `{}`.",
                        code(scorer.constraints.name(id)),
                        letter.name(),
                        typed.name()
                    );
                    let diagnostic = Diagnostic::new(Code::Miscounted, cell, message).relating(the_winner());
                    self.diagnostics.push(diagnostic.with_fix(
                        format!("Change to {}", letter.name()),
                        Span { start: cell.end - 1, end: cell.end },
                        letter.name(),
                    ));
                }
            }
        }
    }
}
