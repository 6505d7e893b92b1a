//! A document's hierarchy, with the support that it comes from.

use std::sync::{Arc, OnceLock};

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::constraints::{Constraints, RankStep};
use super::declared::Declared;
use super::listed;
use crate::foundation::{CancellationToken, Entry, Set, Stop};
use crate::ot::ranking::conflict::{Conflicts, conflicts};
use crate::ot::ranking::stratified::{self, Obstacle};
use crate::ot::{self, Hierarchy, Pair, Support, View};
use crate::syntax::model::declaration::{Learner, Threshold};
use crate::syntax::{Span, code};

#[derive(Clone)]
pub struct Ranking {
    /// With the copies that the learner made.
    pub constraints: Arc<Constraints>,
    pub learner: Learner,
    pub hierarchy: Hierarchy,
    /// The stratum of each constraint, counted from 0.
    pub levels: Vec<usize>,
    pub support: Arc<Support>,
    pub contradictions: Conflicts,
    /// Each set of pairs that no ranking satisfies.
    pub conflicts: Vec<Conflict>,
    /// What an error-driven learner found.
    pub learnt: Option<Learnt>,
    /// The slots of the `rank` lines, and of all that an error-driven learner used, with where they come from.
    pub(super) origins: Vec<(usize, Evidence)>,
    basis: OnceLock<Result<Vec<Pair>, Stop>>,
    /// The document's, for the searches that are made on demand.
    pub(super) cancellation: CancellationToken,
}

/// The data behind a pair.
#[derive(Clone, Debug, PartialEq)]
pub struct Evidence {
    /// The loser's row, the word, or the `rank` line.
    pub span: Span,
    /// `None` for a `rank` line.
    pub input: Option<String>,
    pub gloss: Option<Box<str>>,
    pub winner: String,
    pub loser: String,
    /// Where a tag for the input would go.
    pub tag_at: Option<u32>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Conflict {
    /// In the order of the file.
    pub members: Vec<(Pair, Evidence)>,
    /// The winner's row, if the conflict lies within one tableau. Otherwise the slots of the members.
    pub bounded: Option<Span>,
    pub slots: Vec<usize>,
}

/// The slot of a pair that a word once got wrong, and the comparison in words.
pub type Error = (usize, String);

#[derive(Clone, Default)]
pub struct Learnt {
    /// The first constraint that the learner made.
    pub first_copy: usize,
    /// For each copy that it made, the keys of its words, and why it stayed though it is over the threshold.
    pub copies: Vec<(Vec<String>, Option<String>)>,
    /// By its key, each word's learnt copies and its errors.
    pub words: FxHashMap<String, (Vec<usize>, Vec<Error>)>,
    pub threshold: Option<f64>,
}

/// A word as the error-driven learners need it, and as the user knows it.
pub(super) trait Datum: stratified::TrainingWord {
    fn key(&self) -> &str;
    fn evidence(&self, rival: &Self::Rival) -> Evidence;

    /// Pairs that are known without having been errors.
    fn listed_pairs(&self) -> Vec<(Pair, Self::Rival)> {
        Vec::new()
    }
}

fn run(
    learner: Learner,
    pairs: View,
    constraints: &Constraints,
    candidates: &mut dyn Iterator<Item = &[Entry]>,
    cancellation: &CancellationToken,
) -> Hierarchy {
    match learner {
        Learner::Rcd => ot::rcd(pairs),
        Learner::Lfcd => ot::lfcd(pairs, &constraints.for_learners(), candidates),
        Learner::Bcd | Learner::Stratified => ot::bcd_cancellable(pairs, &constraints.for_learners(), cancellation),
    }
}

pub(super) fn rank_evidence(step: &RankStep, constraints: &Constraints) -> Evidence {
    let names = |side: &Set| side.iter().map(|id| constraints.name(id)).join(", ");
    Evidence {
        span: step.span,
        input: None,
        gloss: None,
        winner: names(&step.pair.w),
        loser: names(&step.pair.l),
        tag_at: None,
    }
}

impl Ranking {
    /// Stands in while there is no ranking.
    pub(super) fn unranked(constraints: Arc<Constraints>, cancellation: &CancellationToken) -> Self {
        let support = Arc::new(Support::new(constraints.len()));
        Self::of_support(constraints, Learner::Rcd, support, Vec::new(), &mut std::iter::empty(), cancellation)
    }

    /// Ranks all of a support but its contradictions. The caller adds the conflicts, since it knows the rows.
    pub(super) fn of_support(
        constraints: Arc<Constraints>,
        learner: Learner,
        support: Arc<Support>,
        origins: Vec<(usize, Evidence)>,
        candidates: &mut dyn Iterator<Item = &[Entry]>,
        cancellation: &CancellationToken,
    ) -> Self {
        let contradictions = conflicts(&support, cancellation);
        let hierarchy = run(
            learner,
            support.without(contradictions.set_aside.iter().copied()),
            &constraints,
            candidates,
            cancellation,
        );
        Self { origins, ..Self::new(constraints, learner, hierarchy, support, contradictions, cancellation) }
    }

    fn new(
        constraints: Arc<Constraints>,
        learner: Learner,
        hierarchy: Hierarchy,
        support: Arc<Support>,
        contradictions: Conflicts,
        cancellation: &CancellationToken,
    ) -> Self {
        let levels = hierarchy.levels(constraints.len());
        let (conflicts, learnt, origins, basis) = Default::default();
        let cancellation = cancellation.clone();
        Self {
            constraints,
            learner,
            hierarchy,
            levels,
            support,
            contradictions,
            conflicts,
            learnt,
            origins,
            basis,
            cancellation,
        }
    }

    /// Learns from errors. The words must come in an order that does not depend on the file's.
    /// `candidates` are the marks from which LFCD tells specific constraints from general ones.
    pub(super) fn learn<W: Datum>(
        given: &Constraints,
        declared: &Declared,
        words: &[W],
        candidates: &[Vec<Entry>],
        cancellation: &CancellationToken,
    ) -> Result<Self, Stop> {
        let steps = given.rank_steps(declared);
        let fixed = steps.iter().map(|step| step.pair.clone()).collect_vec();
        let threshold =
            declared.threshold.filter(|_| declared.learner == Learner::Stratified).map(|threshold| match threshold {
                Threshold::Words(words) => f64::from(words),
                Threshold::Tolerance => stratified::tolerance(words.len()),
            });
        let plain =
            |pairs: View| run(declared.learner, pairs, given, &mut candidates.iter().map(Vec::as_slice), cancellation);
        let learner = match declared.learner {
            Learner::Stratified => stratified::Learner::Stratified { threshold },
            _ => stratified::Learner::Plain(&plain),
        };
        let outcome = stratified::learn(words, &given.for_learners(), &fixed, learner, cancellation)?;

        let mut constraints = given.clone();
        let labels = (1..)
            .map(|number| format!("L{number}"))
            .filter(|label| !given.has_tag(label))
            .take(outcome.copies.len())
            .collect_vec();
        let mut learnt = Learnt { first_copy: given.len(), threshold, ..Learnt::default() };
        let mut carried = vec![Vec::new(); words.len()];
        for copy in &outcome.copies {
            copy.words.iter().for_each(|&word| carried[word].push((copy.general, constraints.len())));
            constraints.add_copy(copy.general, labels[copy.label].clone());
            let reason = copy.kept_for.map(|obstacle| match obstacle {
                Obstacle::Word(word) => format!("{} would no longer be derived", code(words[word].key())),
                Obstacle::Fixed(_) => "a `rank` line would no longer hold".to_owned(),
            });
            learnt.copies.push((copy.words.iter().map(|&word| words[word].key().to_owned()).collect(), reason));
        }

        let mut support = Support::new(constraints.len());
        let mut origins =
            steps.iter().map(|step| (support.insert(step.pair.clone()), rank_evidence(step, given))).collect_vec();
        for ((word, errors), copies) in words.iter().zip(outcome.errors).zip(carried) {
            let others = word
                .listed_pairs()
                .into_iter()
                .filter(|(pair, _)| errors.iter().all(|error| error.0 != *pair))
                .collect_vec();
            let first = origins.len();
            origins.extend(
                errors
                    .iter()
                    .chain(&others)
                    .map(|(pair, rival)| (support.insert(stratified::indexed(pair, &copies)), word.evidence(rival))),
            );
            let slots =
                origins[first..first + errors.len()].iter().map(|origin| (origin.0, origin.1.comparison())).collect();
            learnt.words.insert(word.key().to_owned(), (copies.iter().map(|copy| copy.1).collect(), slots));
        }
        origins.sort_by_key(|(_, evidence)| evidence.span);
        let contradictions = conflicts(&support, cancellation);
        let ranking = Self::new(
            constraints.into(),
            declared.learner,
            outcome.hierarchy,
            support.into(),
            contradictions,
            cancellation,
        );
        Ok(Self { learnt: Some(learnt), origins, ..ranking })
    }

    /// The conflicts of the support, given a way to find the first evidence for each of some slots.
    pub(super) fn located_conflicts(&self, evidence: impl Fn(&[usize]) -> Vec<Vec<Evidence>>) -> Vec<Conflict> {
        let slots = self.contradictions.sets.concat();
        let mut evidence = if slots.is_empty() { Vec::new() } else { evidence(&slots) }.into_iter();
        let conflict = |slots: &Vec<usize>| {
            let members = slots
                .iter()
                .zip(evidence.by_ref())
                .filter_map(|(&slot, found)| Some((slot, found.into_iter().next()?)));
            let members = members.sorted_by_key(|(slot, evidence)| (evidence.span, self.support.pair(*slot)));
            let (slots, members) =
                members.map(|(slot, evidence)| (slot, (self.support.pair(slot).clone(), evidence))).unzip();
            Conflict { members, bounded: None, slots }
        };
        self.contradictions.sets.iter().map(conflict).collect()
    }

    pub(super) fn evidence(&self, slots: &[usize], most: usize) -> Vec<Vec<Evidence>> {
        let mut found: FxHashMap<usize, Vec<Evidence>> = slots.iter().map(|&slot| (slot, Vec::new())).collect();
        for (slot, evidence) in &self.origins {
            found
                .get_mut(slot)
                .filter(|known| known.len() < most)
                .into_iter()
                .for_each(|known| known.push(evidence.clone()));
        }
        slots.iter().map(|slot| found[slot].clone()).collect()
    }

    /// The pairs that the hierarchy satisfies.
    pub fn pairs(&self) -> View<'_> {
        self.support.without(self.contradictions.set_aside.iter().copied())
    }

    pub fn is_consistent(&self) -> bool {
        self.conflicts.is_empty() && !self.contradictions.cut_off
    }

    /// The error is a sentence for the user.
    pub fn basis(&self) -> Result<&[Pair], String> {
        let basis = self.basis.get_or_init(|| ot::basis(self.pairs(), &self.cancellation));
        basis.as_deref().map_err(|_| "There are too many constraints and pairs to find the skeletal basis.".to_owned())
    }

    /// The hierarchy, with the ties that BCD broke.
    pub fn explained(&self) -> Hierarchy {
        match (self.learner, &self.learnt) {
            (Learner::Bcd, None) => {
                ot::bcd_with_ties(self.pairs(), &self.constraints.for_learners(), &self.cancellation)
            }
            _ => self.hierarchy.clone(),
        }
    }

    /// Whether BCD would arrive at these very strata, given the data and a `rank` line that states them.
    pub fn is_kept_by_bcd(&self) -> bool {
        let strata = self.hierarchy.strata();
        let mut pairs = self.pairs().pairs().cloned().collect_vec();
        for (above, below) in strata.iter().tuple_windows() {
            pairs.extend(above.iter().map(|&high| Pair::new([high], below.iter().copied())));
        }
        let support = Support::from_pairs(self.constraints.len(), pairs);
        ot::bcd_cancellable(&support, &self.constraints.for_learners(), &self.cancellation).strata() == strata
    }

    pub fn strata(&self) -> Vec<Vec<&str>> {
        self.hierarchy
            .steps
            .iter()
            .map(|step| step.stratum.iter().map(|&id| self.constraints.name(id)).collect())
            .collect()
    }

    /// The hierarchy in a line, naming about `most` constraints at the most.
    pub fn summary(&self, most: usize) -> String {
        let strata = self.strata();
        let each = if self.constraints.len() <= most { most } else { (most / strata.len().max(1)).max(2) };
        let more = |count: usize, what: &str| (count > 0).then(|| format!("+{count} {what}"));
        let stratum = |names: &Vec<&str>| {
            names
                .iter()
                .take(each)
                .map(|name| name.to_string())
                .chain(more(names.len().saturating_sub(each), "more"))
                .join(", ")
        };
        strata.iter().take(most).map(stratum).chain(more(strata.len().saturating_sub(most), "strata")).join(" ≫ ")
    }

    /// The copies that see a word: the learnt ones for its key, and those that its tags name.
    pub fn copies_of<'a>(&self, key: &str, tags: impl Iterator<Item = &'a str>) -> Vec<usize> {
        let first_learnt = self.learnt.as_ref().map_or(usize::MAX, |learnt| learnt.first_copy);
        let tagged =
            self.constraints.copies_for(tags).into_iter().map(|copy| copy.1).filter(|&copy| copy < first_learnt);
        let learnt =
            self.learnt.iter().filter_map(|learnt| learnt.words.get(key)).flat_map(|word| word.0.iter().copied());
        tagged.chain(learnt).sorted_by_key(|&copy| (self.levels[copy], copy)).collect()
    }

    /// The ways in which a new word could be indexed, nested as Itô and Mester's strata are: for each stratum that
    /// holds copies, all the copies from there down; and none.
    pub fn indexations(&self) -> Vec<Vec<usize>> {
        let is_copy = |&id: &usize| self.constraints[id].copy_of.is_some();
        let copies = (0..self.constraints.len()).filter(is_copy).sorted_by_key(|&copy| self.levels[copy]).collect_vec();
        let mut indexations = Vec::new();
        for (position, &copy) in copies.iter().enumerate() {
            if position == 0 || self.levels[copies[position - 1]] != self.levels[copy] {
                indexations.push(copies[position..].to_vec());
            }
        }
        indexations.push(Vec::new());
        indexations
    }

    /// The tags of some copies, each once.
    pub fn labels(&self, copies: &[usize]) -> Vec<&str> {
        copies.iter().filter_map(|&copy| Some(&*self.constraints[copy].copy_of.as_ref()?.1)).unique().collect()
    }

    /// The level of a constraint for a word that some copies see.
    pub fn level_for(&self, copies: &[usize], constraint: usize) -> usize {
        let own =
            copies.iter().filter(|&&copy| self.constraints[copy].copy_of.as_ref().is_some_and(|of| of.0 == constraint));
        own.map(|&copy| self.levels[copy]).fold(self.levels[constraint], usize::min)
    }

    /// What a pair asks for, such as `A or B ≫ C, D`, with at most `most` names on each side.
    pub fn argument(&self, pair: &Pair, most: usize) -> String {
        let names = |side: &Set| {
            side.iter()
                .sorted_by_key(|&id| self.levels[id])
                .map(|id| self.constraints.name(id).to_owned())
                .collect_vec()
        };
        let mut losers = names(&pair.l);
        if losers.len() > most + 1 {
            let more = losers.drain(most..).count();
            losers.push(format!("+{more}"));
        }
        format!("{} ≫ {}", listed(names(&pair.w), "or", most), losers.join(", "))
    }
}

impl std::fmt::Display for Ranking {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&self.summary(usize::MAX))
    }
}

impl Evidence {
    /// Who asks for the pair: an input, or the `rank` line.
    pub fn subject(&self) -> String {
        self.input.as_ref().map_or("the `rank` line".to_owned(), |input| slashed(input))
    }

    pub fn comparison(&self) -> String {
        match &self.input {
            Some(input) => format!("{} {} ~ {}", slashed(input), shown(&self.winner), shown(&self.loser)),
            None => format!("rank {} >> {}", self.winner, self.loser),
        }
    }
}

/// An input between slashes. Foreign files often have their own.
pub fn slashed(input: &str) -> String {
    if input.len() > 1 && input.starts_with('/') && input.ends_with('/') {
        input.to_owned()
    } else {
        format!("/{input}/")
    }
}

/// A form, or the sign for one that is empty.
pub fn shown(form: &str) -> &str {
    if form.is_empty() { "∅" } else { form }
}
