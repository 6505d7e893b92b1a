//! How a grammar does on the words that it was learnt from.
//!
//! For `dive`, the rules may give `dived` with confidence .9 and the attested `dove` with .4. The word is then an
//! exception that is prone to leveling.

use super::input::{ExampleId, WordId};
use super::training::{ExampleFingerprints, TrainingSet};
use crate::foundation::{BitSet, Fingerprint};

/// What the rules make of one word.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outcome {
    pub word: WordId,
    /// How many different forms they derive.
    pub outputs: usize,
    /// The confidence of the best form, or 0 if there is none.
    pub best: f64,
    /// The same for the second best.
    pub runner_up: f64,
    /// The confidence of the best form that is attested.
    pub attested: Option<f64>,
    /// The confidence of the best form that is not.
    pub unattested: Option<f64>,
    /// No other word has the same change.
    pub stands_alone: bool,
}

impl Outcome {
    /// Whether an attested form beats every other.
    pub fn is_accurate(&self) -> bool {
        self.attested > self.unattested
    }

    /// Whether some other form beats every attested one.
    pub fn is_prone_to_leveling(&self) -> bool {
        self.unattested > self.attested
    }

    /// `derived` are the forms that are derived from any of the word's variants, the best first.
    fn new(word: WordId, derived: &[DerivedForm], variants: &[ExampleFingerprints], stands_alone: bool) -> Self {
        let mut outcome =
            Self { word, outputs: 0, best: 0.0, runner_up: 0.0, attested: None, unattested: None, stands_alone };
        for (rank, &DerivedForm { form, confidence, .. }) in derived.iter().enumerate() {
            if derived[..rank].iter().any(|better| better.form == form) {
                continue;
            }
            match outcome.outputs {
                0 => outcome.best = confidence,
                1 => outcome.runner_up = confidence,
                _ => {}
            }
            outcome.outputs += 1;
            if variants.iter().any(|variant| variant.target == form) {
                outcome.attested.get_or_insert(confidence);
            } else {
                outcome.unattested.get_or_insert(confidence);
            }
        }
        outcome
    }
}

/// What the best rule of one change makes of one place in an example's source.
#[derive(Clone, Copy)]
pub(super) struct DerivedForm {
    pub example: ExampleId,
    pub form: Fingerprint,
    pub confidence: f64,
}

/// The outcome of each word, in the order of the examples.
pub(super) fn outcomes(
    training: &TrainingSet,
    mut derived: Vec<DerivedForm>,
    sharing_a_change: &BitSet<ExampleId>,
) -> Vec<Outcome> {
    derived.sort_by_key(|form| form.example);
    let mut unread = derived.as_mut_slice();
    let mut outcomes = Vec::new();
    let mut first = ExampleId::new(0);
    for variants in training.examples.as_raw_slice().chunk_by(|a, b| a.word == b.word) {
        let end = first + variants.len();
        let count = unread.iter().take_while(|form| form.example < end).count();
        let (of_word, of_later_words) = unread.split_at_mut(count);
        of_word.sort_unstable_by(|a, b| b.confidence.total_cmp(&a.confidence));
        let stands_alone = !(0..variants.len()).any(|variant| sharing_a_change.contains(first + variant));
        let fingerprints = training.fingerprints[first..end].as_raw_slice();
        outcomes.push(Outcome::new(variants[0].word, of_word, fingerprints, stands_alone));
        unread = of_later_words;
        first = end;
    }
    outcomes
}
