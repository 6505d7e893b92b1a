//! Words what a ranking has to say: its conflicts, and the searches that were cut off.

use std::cell::LazyCell;
use std::rc::Rc;

use itertools::Itertools;

use super::diagnostic::Collector;
use super::ranking::{Conflict, Evidence, Ranking};
use super::{Diagnostic, listed};
use crate::foundation::Set;
use crate::ot::Pair;
use crate::syntax::{Code, Span, code};

/// `afterword` gives what else is known of a conflict, as further sentences.
pub(super) fn diagnostics<'a>(
    ranking: &'a Ranking,
    afterword: impl Fn(&Conflict) -> String + Copy + 'a,
    found: &mut Collector<'a>,
) {
    for conflict in &ranking.conflicts {
        let (code, spans) = match conflict.bounded {
            Some(winner) => (Code::HarmonicallyBounded, vec![winner]),
            None => (
                Code::InconsistentSupport,
                conflict.members.iter().map(|(_, evidence)| evidence.span).dedup().collect(),
            ),
        };
        let message = Rc::new(LazyCell::new(move || conflict.sentence(ranking) + &afterword(conflict)));
        for span in spans {
            let message = message.clone();
            found.later(code, span.start, move || {
                Diagnostic::new(code, span, message.as_str()).relating(related(ranking, conflict, span))
            });
        }
    }
    if ranking.contradictions.cut_off {
        let message = format!(
            "The contradictions are too many or too large to find them all. The search stopped after {}.",
            ranking.contradictions.sets.len()
        );
        found.push(Diagnostic::new(Code::Limit, Span::default(), message));
    }
    if ranking.hierarchy.was_cut_off() {
        let message = "The search for the smallest set of faithfulness constraints was cut off. The ranking fits the data, but may put faithfulness higher than BCD would.";
        found.push(Diagnostic::new(Code::Limit, Span::default(), message));
    }
}

impl Conflict {
    /// What a member needs, leaving out the Ls that play no part in the conflict.
    pub fn need(&self, ranking: &Ranking, pair: &Pair) -> String {
        let mut involved = Set::default();
        self.members.iter().for_each(|(member, _)| involved.add_all(&member.w));
        involved.keep(&pair.l);
        ranking.argument(&Pair { w: pair.w.clone(), l: if involved.is_empty() { pair.l.clone() } else { involved } }, 4)
    }

    /// The conflict as one sentence.
    pub fn sentence(&self, ranking: &Ranking) -> String {
        let (_, first) = &self.members[0];
        if let (Some(_), [(pair, _)]) = (self.bounded, &self.members[..]) {
            let worse = listed(pair.l.iter().map(|id| code(ranking.constraints.name(id))), "and", 4);
            return format!(
                "{} can never win: {} does better on {worse}, and worse on nothing.",
                code(&first.winner),
                code(&first.loser)
            );
        }
        let clause = |(pair, evidence): &(Pair, Evidence)| {
            let alike =
                || self.members.iter().filter(|(_, other)| other.input.is_some() && other.input == evidence.input);
            let subject = match &evidence.gloss {
                _ if self.bounded.is_some() => format!("beating {}", code(&evidence.loser)),
                _ if alike().count() < 2 => evidence.subject(),
                Some(gloss) if alike().map(|(_, other)| &other.gloss).all_unique() => {
                    format!("{} ‘{gloss}’", evidence.subject())
                }
                _ => code(&evidence.comparison()),
            };
            format!("{subject} needs {}", code(&self.need(ranking, pair)))
        };
        let (last, others) = self.members.split_last().expect("a conflict has members");
        let clauses = if others.is_empty() {
            clause(last)
        } else {
            format!("{}, but {}", listed(others.iter().map(clause), "and", 4), clause(last))
        };
        if self.bounded.is_some() {
            format!("{} can never win: {clauses}.", code(&first.winner))
        } else {
            format!("No ranking works: {clauses}.")
        }
    }
}

fn related<'a>(ranking: &'a Ranking, conflict: &'a Conflict, own: Span) -> impl Iterator<Item = (Span, String)> + 'a {
    conflict.members.iter().filter(move |(_, evidence)| evidence.span != own).take(20).map(|(pair, evidence)| {
        let message = match &evidence.input {
            _ if pair.w.is_empty() => {
                format!("No constraint prefers {} to {}.", code(&evidence.winner), code(&evidence.loser))
            }
            Some(_) => format!(
                "For {} to beat {}, {} needs {}.",
                code(&evidence.winner),
                code(&evidence.loser),
                evidence.subject(),
                code(&conflict.need(ranking, pair))
            ),
            None => format!("This line asks for {}.", code(&conflict.need(ranking, pair))),
        };
        (evidence.span, message)
    })
}
