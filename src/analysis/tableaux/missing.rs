//! Looks for a candidate that the author left out and that beats the winner.

use itertools::Itertools;
use rayon::prelude::*;

use super::{Located, Tableaux, stars};
use crate::analysis::Diagnostic;
use crate::analysis::constraints::with_copies;
use crate::analysis::rivals::{CUT_OFF, Rivals};
use crate::foundation::{Bits, Stop, Watch};
use crate::ot::Pair;
use crate::ot::eval::Candidate;
use crate::phonology::Form;
use crate::syntax::{Code, code};

impl Tableaux {
    pub(super) fn missing_candidates(&mut self, watch: &Watch) -> Result<Vec<Diagnostic>, Stop> {
        let segments = self.segments();
        let rivals = Rivals::new(
            self.rivals.as_ref(),
            &self.declared,
            &self.constraints,
            &mut self.inventory,
            [segments, Bits::default()],
        );
        // A tableau in a conflict has a nearer problem, and the ranking does not speak for it.
        let set_aside: Bits = self
            .ranking
            .conflicts
            .iter()
            .flat_map(|conflict| &conflict.members)
            .map(|member| member.1.span.start as usize)
            .collect();
        let is_sound = |located: &Located| {
            !located.scored.rivals().any(|row| set_aside.contains(located.row_span(row).start as usize))
        };
        let tableaux = self.tableaux().filter(is_sound).collect_vec();
        let found = tableaux
            .par_iter()
            .map(|&located| watch.check().map(|()| self.missing_from(located, &rivals)))
            .collect::<Result<Vec<_>, _>>()?;
        rivals.finish_run();
        self.rivals = Some(rivals);
        Ok(found.into_iter().flatten().collect())
    }

    fn missing_from(&self, located: Located, rivals: &Rivals) -> Option<Diagnostic> {
        let (forms, row) = (located.scored.forms.as_ref()?, located.scored.winner?);
        let winner = Candidate { form: forms.candidates[row].clone(), marks: forms.counts[row].marks() };
        let copies = self.ranking.copies_of(&located.key(), located.tags());
        let level = |constraint| self.ranking.level_for(&copies, constraint);
        let is_listed = |rival: &Form| {
            let is_same = |listed: &Form| {
                listed.segments == rival.segments
                    && (!listed.has_dots() || listed.gaps == rival.gaps || !rival.has_dots())
            };
            forms.candidates.iter().any(is_same)
        };
        let found = match rivals.rival(&forms.input, &winner, &[], &level) {
            Ok(Some(rival)) if is_listed(&rival.form) => rivals.rival(
                &forms.input,
                &winner,
                &forms.candidates.iter().map(|form| &form.segments[..]).collect_vec(),
                &level,
            ),
            found => found,
        };
        let span = located.tableau.rows[row].form.span.shifted(located.start);
        let Ok(rival) = found else { return Some(Diagnostic::new(Code::Limit, span, CUT_OFF)) };
        let rival = rival?;

        let tagged = self.constraints.copies_for(located.tags());
        let marks = with_copies(&rival.marks, &tagged);
        let pair = Pair::compare(&with_copies(&winner.marks, &tagged), &marks);
        let remedy = match self.allows(located, [pair.clone()].into_iter()) {
            // Without the rows of a conflict the ranking is looser than the author's, and lets more through.
            true if !self.ranking.contradictions.sets.is_empty() => return None,
            true => format!(
                "A ranking with {} would still work.",
                code(&self.ranking.argument(&self.as_ranked(located, &pair), 4))
            ),
            false if pair.w.is_empty() => "It would win under any ranking.".to_owned(),
            false => "No ranking that fits the rest of the file would work with it.".to_owned(),
        };
        let spelt = rival.form.spell(&self.inventory);
        let subject = if rival.form.segments.is_empty() { "The empty form, `∅`,".to_owned() } else { code(&spelt) };
        let message = format!("{subject} is not listed, and beats the winner {}. {remedy}", code(located.form(row)));

        let columns = &located.part.block.columns;
        let mut cells = vec![String::new(); columns.list.last().map_or(0, |column| column.cell)];
        for (column, id) in columns.list.iter().zip(&located.part.columns.ids) {
            cells[column.cell - 1] = stars(marks.iter().find(|mark| Some(mark.0) == *id).map_or(0, |mark| mark.1));
        }
        let new_row = format!(
            "\n{}  {}",
            "|".repeat(columns.margin.min(1)),
            [spelt.clone()].into_iter().chain(cells).join(" | ").trim_end()
        );
        Some(Diagnostic::new(Code::MissingCandidate, span, message).with_fix(
            format!("Add the candidate {spelt}"),
            located.span().at_end(),
            new_row,
        ))
    }
}
