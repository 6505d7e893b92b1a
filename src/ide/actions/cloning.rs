//! Ends a conflict by indexing a copy of one constraint to the inputs that need it.
//!
//! One conflict can hide another with the same rows, so each clone is tried out before it is offered. Rows and inputs
//! are known by their line numbers, which a trial leaves as they are.

use std::collections::BTreeSet;

use itertools::Itertools;

use crate::analysis::ranking::{Conflict, Evidence};
use crate::analysis::tableaux::{Located, Tableaux};
use crate::analysis::{Analysis, Fix, listed};
use crate::ide::edits::fix;
use crate::ot::ranking::conflict::clones_for;
use crate::render::declarations::{constraint_line, new_declaration, rank_line};
use crate::syntax::Span;

/// Each trial analyses the whole file, so a large one gets few.
const TRIAL_BYTES: usize = 2_000_000;
const FEWEST_TRIALS: usize = 3;
const MOST_TRIALS: usize = 60;

struct Cloning<'a> {
    analysis: &'a Analysis,
    tableaux: &'a Tableaux,
    conflict: &'a Conflict,
    /// The line of the row on which the fix is asked for.
    line: usize,
    tag: String,
    trials_left: usize,
}

pub fn clone_constraint(analysis: &Analysis, row: Span) -> Option<Fix> {
    let tableaux = analysis.tableaux()?;
    let ranking = &tableaux.ranking;
    let conflict =
        ranking.conflicts.iter().find(|conflict| conflict.members.iter().any(|(_, member)| member.span == row))?;
    let is_used = |tag: &str| {
        ranking.constraints.has_tag(tag) || tableaux.tableaux().any(|located| located.tags().contains(&tag))
    };
    let mut cloning = Cloning {
        analysis,
        tableaux,
        conflict,
        line: analysis.line_number(row.start),
        tag: (1..).map(|number| format!("L{number}")).find(|tag| !is_used(tag))?,
        trials_left: (TRIAL_BYTES / analysis.text.len_bytes()).clamp(FEWEST_TRIALS, MOST_TRIALS),
    };
    let mut pairs = Vec::new();
    for ((pair, _), rows) in conflict.members.iter().zip(analysis.evidence(&conflict.slots, usize::MAX)) {
        pairs.extend(rows.iter().map(|row| (pair, input_line(analysis, row))));
    }
    let clones = clones_for(&pairs, |id| ranking.constraints[id].copy_of.is_none());
    clones.into_iter().find_map(|(constraint, inputs)| cloning.try_out(constraint, inputs.into_iter().collect()))
}

fn input_line(analysis: &Analysis, row: &Evidence) -> Option<usize> {
    row.tag_at.map(|offset| analysis.line_number(offset))
}

impl Cloning<'_> {
    /// Tags more inputs for as long as the conflict's rows turn up in conflicts that the copy would help with.
    fn try_out(&mut self, constraint: usize, mut inputs: BTreeSet<usize>) -> Option<Fix> {
        let analysis = self.analysis;
        let general = &self.tableaux.constraints[constraint];
        let name = format!("{}@{}", general.name, self.tag);
        // In a file that declares nothing, one declaration would make every other column a mistake.
        let declaration = match analysis.declared().constraints.is_empty() {
            true => rank_line([[&name]]),
            false => constraint_line(general.kind, &name),
        };
        let members = || self.conflict.members.iter().map(|(_, member)| member);
        let lines: BTreeSet<usize> = members().map(|member| analysis.line_number(member.span.start)).collect();
        loop {
            self.trials_left = self.trials_left.checked_sub(1)?;
            let end = Span::at(analysis.text.len_bytes() as u32);
            let trial =
                analysis.with_edits(&[self.tags(&inputs)?, vec![(end, format!("\n\n{declaration}\n"))]].concat());
            let ranking = trial.ranking()?;
            let general_in_trial = ranking.constraints.find(&general.name)?;
            let (mut still_in_conflict, known) = (BTreeSet::new(), inputs.len());
            for conflict in &ranking.conflicts {
                let own = conflict.members.iter().map(|(_, member)| trial.line_number(member.span.start));
                let shared = own.filter(|line| lines.contains(line)).collect_vec();
                if shared.is_empty() {
                    continue;
                }
                still_in_conflict.extend(shared);
                for ((pair, _), rows) in conflict.members.iter().zip(trial.evidence(&conflict.slots, usize::MAX)) {
                    if pair.w.contains(general_in_trial) {
                        inputs.extend(rows.iter().filter_map(|row| input_line(&trial, row)));
                    }
                }
            }
            if inputs.len() > known {
                continue;
            }
            // A row that sets the general pattern may still conflict with some other kind of exception.
            let must_be_free =
                |member: &&Evidence| input_line(analysis, member).is_some_and(|line| inputs.contains(&line));
            let mut freed = members().filter(must_be_free).map(|member| analysis.line_number(member.span.start));
            if still_in_conflict.contains(&self.line) || freed.any(|line| still_in_conflict.contains(&line)) {
                return None;
            }
            let words =
                inputs.iter().filter_map(|&line| Some(format!("/{}/", self.input_on(line)?.tableau.input.text)));
            let title = format!("Clone {} as {name}, for {}", general.name, listed(words.unique(), "and", 3));
            return Some(fix(title, self.tags(&inputs)?.into_iter().chain([new_declaration(analysis, &declaration)])));
        }
    }

    fn input_on(&self, line: usize) -> Option<Located<'_>> {
        let line = self.analysis.line_at(self.analysis.text.line_to_byte(line - 1) as u32);
        self.tableaux.tableaux_in(line).last()
    }

    fn tags(&self, inputs: &BTreeSet<usize>) -> Option<Vec<(Span, String)>> {
        inputs.iter().map(|&line| Some((Span::at(self.input_on(line)?.tag_at()?), format!(" @{}", self.tag)))).collect()
    }
}
