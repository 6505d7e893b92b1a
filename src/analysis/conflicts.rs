//! Words what a ranking has to say: its conflicts, and the searches that were cut off.
//!
//! A conflict is a set of winner–loser pairs that no ranking satisfies. It reads like this:
//! "No ranking works: `/mat/` needs `NoCoda ≫ Max`, but `/pak/` needs `Max ≫ NoCoda`."

use std::cell::LazyCell;
use std::rc::Rc;

use itertools::Itertools;

use super::diagnostic::{Collector, Diagnostic, RelatedPlace, and_list};
use super::ranking::{Conflict, ConflictMember, Evidence, Ranking};
use crate::ot::{ConstraintSet, Pair};
use crate::syntax::{Code, TextRange, code_span};

/// How many constraints are named on each side of a `≫`.
const MAX_CONSTRAINTS_NAMED: usize = 4;
/// How many of a conflict's other members a diagnostic points to.
const MAX_RELATED: usize = 20;

/// `afterword` gives what else is known of a conflict, as further sentences.
pub(super) fn diagnostics<'a>(
    ranking: &'a Ranking,
    afterword: impl Fn(&Conflict) -> String + Copy + 'a,
    found: &mut Collector<'a>,
) {
    for conflict in &ranking.conflicts {
        report(conflict, ranking, afterword, found);
    }
    if ranking.contradictions.cut_off {
        let message = format!(
            "The contradictions are too many or too large to find them all. The search stopped after {}.",
            ranking.contradictions.sets.len()
        );
        found.push(Diagnostic::about_file(Code::Limit, message));
    }
    if ranking.hierarchy.was_cut_off() {
        let message = "The search for the smallest set of faithfulness constraints was cut off. \
            The ranking fits the data, but may put faithfulness higher than BCD would.";
        found.push(Diagnostic::about_file(Code::Limit, message));
    }
}

/// Reports a conflict on the winner that can never win, or else on each of its members.
fn report<'a>(
    conflict: &'a Conflict,
    ranking: &'a Ranking,
    afterword: impl Fn(&Conflict) -> String + 'a,
    found: &mut Collector<'a>,
) {
    let kind = if conflict.bounded_winner.is_some() { Code::HarmonicallyBounded } else { Code::InconsistentSupport };
    let spans = match conflict.bounded_winner {
        Some(winner) => vec![winner],
        None => conflict.members.iter().map(|member| member.evidence.span).dedup().collect(),
    };
    // All the members share one message, which is worded when the first of them is shown.
    let message = Rc::new(LazyCell::new(move || conflict.sentence(ranking) + &afterword(conflict)));
    for span in spans {
        let message = message.clone();
        found.later(kind, span.start(), move || {
            Diagnostic::new(kind, span, message.as_str()).relating(conflict.other_members(ranking, span))
        });
    }
}

impl Conflict {
    /// The ranking that a member needs, such as `Max ≫ NoCoda`. Ls that play no part in the conflict are left out.
    pub fn need(&self, ranking: &Ranking, pair: &Pair) -> String {
        // An L plays a part if it is some member's W.
        let mut involved = ConstraintSet::default();
        for member in &self.members {
            involved.union_with(&member.pair.w);
        }
        involved.intersect_with(&pair.l);
        let l = if involved.is_empty() { pair.l.clone() } else { involved };
        ranking.argument(&Pair { w: pair.w.clone(), l }, MAX_CONSTRAINTS_NAMED)
    }

    /// The conflict as one sentence.
    pub fn sentence(&self, ranking: &Ranking) -> String {
        if self.bounded_winner.is_none() {
            return format!("No ranking works: {}.", self.clauses(ranking));
        }
        let reason = match &self.members[..] {
            [only] => beaten_outright(only, ranking),
            _ => self.clauses(ranking),
        };
        format!("{} can never win: {reason}.", code_span(&self.members[0].evidence.winner))
    }

    /// What each member needs, with "but" before the last.
    fn clauses(&self, ranking: &Ranking) -> String {
        let clause = |member: &ConflictMember| {
            format!("{} needs {}", self.subject(&member.evidence), code_span(&self.need(ranking, &member.pair)))
        };
        let (last, others) = self.members.split_last().expect("a conflict has members");
        if others.is_empty() {
            clause(last)
        } else {
            format!("{}, but {}", and_list(others.iter().map(clause)), clause(last))
        }
    }

    /// The shortest way to tell a member from the others: by its input, by its gloss as well, or by its candidates.
    fn subject(&self, evidence: &Evidence) -> String {
        if self.bounded_winner.is_some() {
            return format!("beating {}", code_span(&evidence.loser));
        }
        let all = self.members.iter().map(|member| &member.evidence);
        let with_same_input = all.filter(|other| other.input.is_some() && other.input == evidence.input).collect_vec();
        if with_same_input.len() < 2 {
            evidence.subject()
        } else if let Some(gloss) = &evidence.gloss
            && with_same_input.iter().map(|other| &other.gloss).all_unique()
        {
            format!("{} ‘{gloss}’", evidence.subject())
        } else {
            code_span(&evidence.comparison())
        }
    }

    /// What each member needs, but for those at `span`.
    fn other_members(&self, ranking: &Ranking, span: TextRange) -> Vec<RelatedPlace> {
        let others = self.members.iter().filter(|member| member.evidence.span != span).take(MAX_RELATED);
        others.map(|member| RelatedPlace::new(member.evidence.span, self.explain(member, ranking))).collect()
    }

    fn explain(&self, ConflictMember { pair, evidence }: &ConflictMember, ranking: &Ranking) -> String {
        let winner = code_span(&evidence.winner);
        let loser = code_span(&evidence.loser);
        if pair.w.is_empty() {
            return format!("No constraint prefers {winner} to {loser}.");
        }
        let need = code_span(&self.need(ranking, pair));
        let is_rank_line = evidence.input.is_none();
        if is_rank_line {
            format!("This line asks for {need}.")
        } else {
            format!("For {winner} to beat {loser}, {} needs {need}.", evidence.subject())
        }
    }
}

/// The reason where one rival alone bounds the winner.
fn beaten_outright(member: &ConflictMember, ranking: &Ranking) -> String {
    let constraints = and_list(member.pair.l.iter().map(|id| code_span(ranking.constraints.name(id))));
    format!("{} does better on {constraints}, and worse on nothing", code_span(&member.evidence.loser))
}
