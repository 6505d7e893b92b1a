//! A ranking learnt from a bare list of words, each its own input and winner, with rivals from GEN.

use std::sync::Arc;

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{Lexicon, Word};
use crate::analysis::constraints::with_copies;
use crate::analysis::ranking::{Datum, Evidence, Ranking};
use crate::analysis::rivals::Rivals;
use crate::foundation::{Bits, CancellationToken, Entry, Stop};
use crate::ot::generation::definition::Count;
use crate::ot::generation::eval::{Candidate, Challenge};
use crate::ot::ranking::stratified;
use crate::ot::{Excluded, Pair};
use crate::phonology::{Form, Inventory, Onsets, Segment};
use crate::syntax::Span;
use crate::syntax::model::declaration::Learner;
use crate::syntax::model::lexicon::Role;

pub struct Phonotactics {
    pub ranking: Ranking,
    /// See [`Ranking::indexations`].
    pub indexations: Vec<Vec<usize>>,
    /// In the order of the file.
    pub wugs: Vec<Score>,
    onsets: Onsets,
}

/// A wug's well-formedness.
pub struct Score {
    pub form: String,
    /// For each indexation, what it becomes, or `None` if it surfaces faithfully.
    pub outputs: Vec<Option<String>>,
}

impl Score {
    pub fn faithful(&self) -> usize {
        self.outputs.iter().filter(|output| output.is_none()).count()
    }
}

/// A form as its own input and winner.
struct Faithful {
    form: Form,
    count: Count,
    marks: Vec<Entry>,
    /// Its syllables were typed, so they are data too. Those that we gave it are only a guess.
    has_own_syllables: bool,
}

impl Faithful {
    /// A rival with other segments or, if there is none, with other syllables than were typed.
    fn rival(
        &self,
        rivals: &Rivals,
        level: &dyn Fn(usize) -> usize,
        cancellation: &CancellationToken,
    ) -> Result<Option<Arc<Candidate>>, Stop> {
        let search = |excluded: Excluded| {
            rivals.rival(
                Challenge { input: &self.form, marks: &self.marks, excluded: &[excluded] },
                level,
                cancellation,
            )
        };
        match search(Excluded::Segments(&self.form.segments))? {
            None if self.has_own_syllables => search(Excluded::Syllables(&self.form)),
            rival => Ok(rival),
        }
    }
}

/// A form as the learner sees it.
struct Attested<'a> {
    key: &'a str,
    span: Span,
    winner: Faithful,
    /// The copies that its tags name, each after its general constraint.
    copies: Vec<(usize, usize)>,
    rivals: &'a Rivals,
    inventory: &'a Inventory,
}

impl stratified::TrainingWord for Attested<'_> {
    type Rival = Arc<Candidate>;

    fn errors(
        &self,
        level: &dyn Fn(usize) -> usize,
        cancellation: &CancellationToken,
    ) -> Result<Vec<(Pair, Self::Rival)>, Stop> {
        let own_level = |id: usize| {
            self.copies.iter().filter(|copy| copy.0 == id).map(|copy| level(copy.1)).fold(level(id), usize::min)
        };
        let rival = self.winner.rival(self.rivals, &own_level, cancellation)?;
        let pair = |rival: &Candidate| {
            Pair::compare(&with_copies(&self.winner.marks, &self.copies), &with_copies(&rival.marks, &self.copies))
        };
        Ok(rival.map(|rival| (pair(&rival), rival)).into_iter().collect())
    }

    fn violates(&self, constraint: usize) -> bool {
        self.winner.marks.iter().any(|mark| mark.0 as usize == constraint)
    }
}

impl Datum for Attested<'_> {
    fn key(&self) -> &str {
        self.key
    }

    fn evidence(&self, rival: &Self::Rival) -> Evidence {
        let (winner, loser) = (self.winner.form.spell(self.inventory), rival.form.spell(self.inventory));
        Evidence { span: self.span, input: Some(self.key.to_owned()), gloss: None, winner, loser, tag_at: None }
    }
}

impl Lexicon {
    fn is_vowel(&self, segment: Segment) -> bool {
        self.declared.vowel().is_some_and(|vowel| vowel.matches(segment, &self.inventory))
    }

    fn faithful(&self, segments: &[Segment], onsets: &Onsets) -> Faithful {
        let counter = &self.constraints.counter;
        let mut form = Form::new(segments, &self.inventory);
        let has_own_syllables = counter.mentions_syllables() && form.has_dots();
        if counter.mentions_syllables() {
            onsets.syllabify(&mut form, |segment| self.is_vowel(segment));
        }
        let count = counter.markedness(&form, &self.inventory);
        Faithful { marks: count.marks(), count, form, has_own_syllables }
    }

    /// A form with the syllables that the learner gives it, and its violations.
    pub fn as_learnt(&self, segments: &[Segment]) -> Option<(Form, Count)> {
        let Faithful { form, count, .. } = self.faithful(segments, &self.phonotactics()?.onsets);
        Some((form, count))
    }

    pub(super) fn learn_phonotactics(&mut self, cancellation: &CancellationToken) -> Result<Phonotactics, Stop> {
        let mut segments = [Bits::default(), Bits::default()];
        self.words().for_each(|word| segments[usize::from(word.is_wug)].add_all(&word.segmented.used));
        let [own, others] = segments.map(|used| {
            used.iter().filter(|&segment| self.inventory.boundary(segment as Segment).is_none()).collect::<Bits>()
        });
        let others = others.iter().filter(|&segment| !own.contains(segment)).collect();
        let rivals = Rivals::new(self.rivals.as_ref(), &self.constraints, &mut self.inventory, [own, others]);
        self.rivals = Some(rivals.clone());

        let forms = self.attested_words().flat_map(|word| {
            word.all_forms().map(move |(entry, segments)| (&*entry.value.text, word, entry, segments))
        });
        let forms = forms.map(|(key, word, entry, segments)| {
            (key, self.constraints.copies_for(word.labels()), word.span(entry), segments)
        });
        let forms = forms.sorted_unstable().dedup_by(|a, b| (a.0, &a.1) == (b.0, &b.1)).collect_vec();
        let onsets =
            Onsets::new(forms.iter().map(|form| Form::new(form.3, &self.inventory)).collect_vec().iter(), |segment| {
                self.is_vowel(segment)
            });
        let words: Vec<Attested> = (forms.into_par_iter().with_min_len(64))
            .map(|(key, copies, span, segments)| {
                let winner = self.faithful(segments, &onsets);
                Attested { key, span, winner, copies, rivals: &rivals, inventory: &self.inventory }
            })
            .collect();
        // The few rivals that learning turns up would not show which constraints are the more specific.
        let candidates = match self.declared.learner {
            Learner::Lfcd => {
                let copies = self.constraints.all_copies();
                let edits = rivals.generator.single_edits(words.iter().map(|word| &word.winner.form));
                edits.iter().flat_map(|marks| [with_copies(marks, &copies), marks.clone()]).collect()
            }
            _ => Vec::new(),
        };
        let mut ranking = Ranking::learn(&self.constraints, &self.declared, &words, &candidates, cancellation)?;
        ranking.cancellation = self.cancellation.clone();
        ranking.conflicts = ranking.located_conflicts(|slots| ranking.evidence(slots, 1));
        for conflict in &mut ranking.conflicts {
            if let [(pair, evidence)] = &conflict.members[..]
                && pair.w.is_empty()
            {
                conflict.bounded = Some(evidence.span);
            }
        }

        let indexations = ranking.indexations();
        let wugs = self.words().filter(|word| word.is_wug).flat_map(Word::all_forms).collect_vec();
        let score = |&(entry, segments): &(&crate::syntax::model::lexicon::Entry, &[Segment])| {
            let wug = self.faithful(segments, &onsets);
            let fate =
                |copies: &Vec<usize>| self.fate(&wug, &rivals, &|id| ranking.level_for(copies, id), cancellation);
            Ok(Score {
                form: entry.value.text.to_string(),
                outputs: indexations.iter().map(fate).collect::<Result<_, Stop>>()?,
            })
        };
        let wugs = wugs.par_iter().map(score).collect::<Result<_, Stop>>()?;
        rivals.finish_run();
        Ok(Phonotactics { ranking, indexations, wugs, onsets })
    }

    /// What a wug becomes, unless it surfaces faithfully. If its syllables were not typed, any will do.
    fn fate(
        &self,
        wug: &Faithful,
        rivals: &Rivals,
        level: &dyn Fn(usize) -> usize,
        cancellation: &CancellationToken,
    ) -> Result<Option<String>, Stop> {
        cancellation.check()?;
        let mut rival = wug.rival(rivals, level, cancellation)?;
        if rival.is_some()
            && self.constraints.counter.mentions_syllables()
            && wug.form.has_dots()
            && !wug.has_own_syllables
            && let Some(best) = rivals.generator.optimum(&wug.form, level, cancellation)?
            && best.form.segments == wug.form.segments
        {
            let excluded = [Excluded::Segments(&wug.form.segments)];
            rival = rivals.rival(
                Challenge { input: &wug.form, marks: &best.marks, excluded: &excluded },
                level,
                cancellation,
            )?;
        }
        Ok(rival.map(|rival| rival.form.spell(&self.inventory)))
    }

    /// For each learnt label whose words all share a value of an `@` column, that value.
    pub fn categories(&self) -> FxHashMap<&str, &str> {
        let Some(Phonotactics { ranking, .. }) = self.phonotactics() else { return FxHashMap::default() };
        let columns = self.model.columns_with(Role::Tag).collect_vec();
        let mut shared: FxHashMap<&str, Vec<Option<&str>>> = FxHashMap::default();
        for word in self.attested_words().filter(|_| !columns.is_empty()) {
            let values = columns.iter().map(|&column| word.row.value(column)).collect_vec();
            for label in word
                .all_forms()
                .flat_map(|(entry, _)| ranking.labels(&ranking.copies_of(&entry.value.text, std::iter::empty())))
            {
                let known = shared.entry(label).or_insert_with(|| values.clone());
                known.iter_mut().zip(&values).for_each(|(known, value)| *known = known.filter(|_| known == value));
            }
        }
        // A value that every word has says nothing about a class.
        let is_telling = |column: usize, value: &str| {
            !value.contains([' ', ',']) && self.attested_words().any(|word| word.row.value(column) != Some(value))
        };
        let category = |values: Vec<Option<_>>| {
            values
                .into_iter()
                .zip(&columns)
                .find_map(|(value, &column)| value.filter(|value: &&str| is_telling(column, value)))
        };
        shared.into_iter().filter_map(|(label, values)| Some((label, category(values)?))).collect()
    }
}
