//! Looks for a candidate that the author left out, and that beats the winner or the prediction.

use std::sync::Arc;

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{Forms, Located, Tableaux};
use crate::analysis::Diagnostic;
use crate::analysis::constraints::with_copies;
use crate::analysis::rivals::{CUT_OFF, Rivals};
use crate::foundation::{Bits, Budget, CancellationToken, Entry, Stop, limits, value_in};
use crate::ot::generation::eval::{Candidate, Challenge};
use crate::ot::{Excluded, Pair, refine};
use crate::syntax::{Code, code};

#[derive(Clone, Default)]
pub(super) struct Missing {
    pub diagnostics: Vec<Diagnostic>,
    /// For the tableaux without a winner, by where each starts.
    unlisted: FxHashMap<u32, Unlisted>,
}

/// A candidate that a tableau lacks.
#[derive(Clone)]
pub struct Unlisted {
    pub form: String,
    pub(super) marks: Vec<Entry>,
}

/// The search in one tableau.
struct TableauSearch<'a> {
    tableaux: &'a Tableaux,
    located: Located<'a>,
    forms: &'a Forms,
    rivals: &'a Rivals,
    cancellation: &'a CancellationToken,
}

/// An unlisted candidate, and the row that it beats.
struct MissingCandidate {
    rival: Arc<Candidate>,
    beaten: usize,
}

/// A row that can win among those listed.
struct ListedRow {
    row: usize,
    marks: Vec<Entry>,
}

impl Tableaux {
    /// A candidate that can beat all those of a tableau without a winner. None is known until the slow work is done.
    pub fn unlisted_winner(&self, located: Located) -> Option<&Unlisted> {
        self.slow.missing.as_ref()?.unlisted.get(&located.start)
    }

    pub(super) fn missing_candidates(&mut self, cancellation: &CancellationToken) -> Result<Missing, Stop> {
        let segments = [self.segments(), Bits::default()];
        let rivals = Rivals::new(self.rivals.as_ref(), &self.constraints, &mut self.inventory, segments);
        self.rivals = Some(rivals.clone());
        // A tableau in a conflict has a nearer problem, and the ranking does not speak for it.
        let members = self.ranking.conflicts.iter().flat_map(|conflict| &conflict.members);
        let set_aside: Bits = members.map(|(_, evidence)| evidence.span.start as usize).collect();
        let is_sound = |located: &Located| {
            !located.scored.rivals().any(|row| set_aside.contains(located.row_span(row).start as usize))
        };
        let tableaux = self.tableaux().filter(is_sound).collect_vec();
        let check = |&located: &Located| {
            let forms = located.scored.forms.as_deref().filter(|_| !cancellation.is_cancelled())?;
            TableauSearch { tableaux: self, located, forms, rivals: &rivals, cancellation }.report()
        };
        let reports: Vec<_> = tableaux.par_iter().map(check).collect();
        cancellation.check()?;
        rivals.finish_run();

        let mut missing = Missing::default();
        for (located, report) in tableaux.iter().zip(reports) {
            let Some((diagnostic, unlisted)) = report else { continue };
            missing.diagnostics.push(diagnostic);
            missing.unlisted.extend(unlisted.map(|unlisted| (located.start, unlisted)));
        }
        Ok(missing)
    }
}

impl TableauSearch<'_> {
    fn report(&self) -> Option<(Diagnostic, Option<Unlisted>)> {
        let TableauSearch { tableaux, located, .. } = *self;
        let winner = located.tableau.winner();
        let span = winner.map_or(located.tableau.input.span, |row| located.tableau.rows[row].form.span);
        let span = span.shifted(located.start);
        let Ok(found) = self.find() else { return Some((Diagnostic::new(Code::Limit, span, CUT_OFF), None)) };
        let MissingCandidate { rival, beaten } = found?;

        let tagged = tableaux.constraints.copies_for(located.tags());
        let marks = with_copies(&rival.marks, &tagged);
        let verdict = match winner {
            Some(_) => {
                let pair = Pair::compare(&with_copies(&self.forms.counts[beaten].marks(), &tagged), &marks);
                format!("beats the winner {}. {}", code(located.form(beaten)), self.remedy(&pair)?)
            }
            None => "the derived ranking lets it beat every candidate that is.".to_owned(),
        };
        let row = tableaux.new_row(located, self.forms, &rival);
        let subject =
            if rival.form.segments.is_empty() { "The empty form, `∅`,".to_owned() } else { code(&row.form) };
        let mut diagnostic =
            Diagnostic::new(Code::MissingCandidate, span, format!("{subject} is not listed, and {verdict}"));
        diagnostic.fixes.extend(row.fix);
        Some((diagnostic, winner.is_none().then_some(Unlisted { form: row.form, marks })))
    }

    /// Whether another ranking would save the winner. `None` if the loss may be only an effect of a conflict.
    fn remedy(&self, pair: &Pair) -> Option<String> {
        let TableauSearch { tableaux, located, .. } = *self;
        let ranking = &tableaux.ranking;
        Some(match tableaux.allows(located, [pair.clone()].into_iter()) {
            // Without the rows of a conflict the ranking is looser than the author's, and lets more through.
            true if !ranking.contradictions.sets.is_empty() => return None,
            true => {
                let argument = ranking.argument(&tableaux.as_ranked(located, pair), 4);
                format!("A ranking with {} would still work.", code(&argument))
            }
            false if pair.w.is_empty() => "It would win under any ranking.".to_owned(),
            false => "No ranking that fits the rest of the file would work with it.".to_owned(),
        })
    }

    fn find(&self) -> Result<Option<MissingCandidate>, Stop> {
        let TableauSearch { tableaux, located, forms, .. } = *self;
        let copies = tableaux.ranking.copies_of(&located.key(), located.tags());
        let level = |constraint: usize| tableaux.ranking.level_for(&copies, constraint);
        if located.tableau.winner().is_some() {
            return located.scored.winner.map_or(Ok(None), |winner| self.rival_of(winner, &level));
        }
        let levels = (0..tableaux.constraints.len()).map(level).collect_vec();
        let mut rows = Vec::new();
        for row in tableaux.unbeaten(located.scored) {
            rows.push(ListedRow { row, marks: forms.counts[row].marks() });
        }
        self.rival_of_all(
            &rows.iter().collect_vec(),
            &levels,
            &mut Budget::new(limits::PREDICTION_ORDERS, self.cancellation),
        )
    }

    /// A candidate that beats all the rows under one order that refines the levels.
    /// `levels` has each constraint's stratum, and 0 is the highest.
    fn rival_of_all(
        &self,
        rows: &[&ListedRow],
        levels: &[usize],
        budget: &mut Budget,
    ) -> Result<Option<MissingCandidate>, Stop> {
        budget.spend(1)?;
        for contender in rows {
            // If nothing beats this row, nothing beats them all.
            let Some(found) = self.rival_of(contender.row, &|constraint| levels[constraint])? else { return Ok(None) };
            let pairs = rows.iter().map(|other| Pair::compare(&found.rival.marks, &other.marks)).collect_vec();
            if pairs.iter().all(|pair| !pair.w.is_empty()) && refine(levels, pairs).is_some() {
                return Ok(Some(found));
            }
        }
        // Each row has a rival, but none of those beats them all. So the highest stratum that tells the rows apart
        // is split, with each of its constraints on top in turn.
        let tells_apart = |&constraint: &usize| !rows.iter().map(|row| value_in(&row.marks, constraint)).all_equal();
        let Some(stratum) = (0..levels.len()).filter(tells_apart).map(|constraint| levels[constraint]).min() else {
            return Ok(None);
        };
        for top in 0..levels.len() {
            // Raising a constraint that no row violates could only harm a rival.
            if levels[top] != stratum || rows.iter().all(|row| value_in(&row.marks, top) == 0) {
                continue;
            }
            let mut split = levels.to_vec();
            for (constraint, level) in split.iter_mut().enumerate() {
                if *level >= stratum && constraint != top {
                    *level += 1;
                }
            }
            // The other rows have already lost, on `top`.
            let survivors = rows.iter().copied().min_set_by_key(|row| value_in(&row.marks, top));
            if let Some(found) = self.rival_of_all(&survivors, &split, budget)? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    fn rival_of(&self, row: usize, level: &dyn Fn(usize) -> usize) -> Result<Option<MissingCandidate>, Stop> {
        let TableauSearch { tableaux, forms, rivals, cancellation, .. } = *self;
        let marks = forms.counts[row].marks();
        let search = |excluded: &[Excluded]| {
            let rival =
                rivals.rival(Challenge { input: &forms.input, marks: &marks, excluded }, level, cancellation)?;
            Ok(rival.map(|rival| MissingCandidate { rival, beaten: row }))
        };
        let Some(best) = search(&[Excluded::as_typed(&forms.candidates[row])])? else { return Ok(None) };
        let listed = forms.candidates.iter().map(Excluded::as_typed).collect_vec();
        let has_syllables = tableaux.constraints.counter.mentions_syllables();
        let alike = listed.iter().positions(|form| form.covers(&best.rival.form, has_syllables)).collect_vec();
        if alike.is_empty() {
            return Ok(Some(best));
        }
        // A listed form that GEN derives in another way is another candidate, but the last that anyone would look for.
        let is_listed = alike.iter().any(|&other| {
            let pair = Pair::compare(&forms.counts[other].marks(), &best.rival.marks);
            pair.l.is_empty() || self.located.scored.left_out.contains(other)
        });
        Ok(search(&listed)?.or((!is_listed).then_some(best)))
    }
}
