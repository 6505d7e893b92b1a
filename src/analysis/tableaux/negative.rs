//! Negative marks. Harmonic Grammar prints violations so, and they are violations in a file that has no positive marks.
//! In a file with both they are rewards, as they always are to Praat.

use super::model::Tableaux;
use super::placed::PlacedBlock;
use crate::analysis::diagnostic::{Diagnostic, Fix};
use crate::ot::RowId;
use crate::syntax::model::tableaux::{Block, MarkSource, Tableau};
use crate::syntax::{Code, Format, TextEdit, TextRange};

/// What a negative mark is in one file.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum NegativeMark {
    Violation,
    /// The author may have meant a violation.
    #[default]
    DoubtfulReward,
    /// The format says so.
    Reward,
}

impl NegativeMark {
    pub fn in_file<'a>(format: Format, mut blocks: impl Iterator<Item = &'a Block> + Clone) -> Self {
        if format == Format::Praat {
            return Self::Reward;
        }
        let has_positive = blocks.clone().any(|block| first_row(block, i32::is_positive).is_some());
        if !has_positive && blocks.any(|block| first_row(block, i32::is_negative).is_some()) {
            Self::Violation
        } else {
            Self::DoubtfulReward
        }
    }
}

/// The first of a block's rows that has a typed mark of some sign.
fn first_row(block: &Block, has_sign: impl Fn(i32) -> bool + Copy) -> Option<TextRange> {
    block.tableaux.iter().find_map(|tableau| Some(tableau.row_span(rows_with(tableau, has_sign).next()?)))
}

pub(super) fn rows_with(tableau: &Tableau, has_sign: impl Fn(i32) -> bool) -> impl Iterator<Item = RowId> {
    tableau.marks.row_ids().filter(move |&row| {
        tableau.marks.row(row).iter().any(|mark| has_sign(mark.count))
            && tableau.has_counts()
            && tableau.rows[row].marks != MarkSource::Unreadable
    })
}

/// The one warning for a file that has marks of both signs.
pub(super) fn mixed_signs(tableaux: &Tableaux) -> Option<Diagnostic> {
    let with_rewards = || tableaux.blocks_where(|block| block.has_rewards);
    let first = |placed: PlacedBlock, has_sign| Some(first_row(placed.block, has_sign)? + placed.start);
    let negative = first(with_rewards().next()?, i32::is_negative as fn(i32) -> bool)?;
    let positive = tableaux.blocks().find_map(|placed| first(placed, i32::is_positive))?;

    let message = "This file has both negative and positive marks, so a negative one counts in a candidate's favour. \
        If they are violations, as Harmonic Grammar prints them, give all the marks one sign.";
    let mut diagnostic = Diagnostic::new(Code::Notation, negative, message);
    let minus_signs = with_rewards().flat_map(|placed| placed.minus_signs.iter().map(move |&sign| sign + placed.start));
    let edits: Vec<_> = minus_signs.map(|sign| TextEdit::new(sign, "")).collect();
    if !edits.is_empty() {
        diagnostic.fixes.push(Fix { title: "Make the negative marks positive".to_owned(), edits });
    }
    Some(diagnostic.with_related(positive, "This row has a positive mark."))
}
