//! GEN for one document, with the searches that it has made, so that an edit repeats few of them.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::constraints::Constraints;
use super::declared::Declared;
use crate::foundation::{Bits, CancellationToken, Entry, Stop, fingerprint, lock, mix};
use crate::ot::Generator;
use crate::ot::generation::eval::{Candidate, Challenge};
use crate::phonology::{Inventory, Segment};

type SearchResult = Result<Option<Arc<Candidate>>, Stop>;

pub(super) struct Rivals {
    pub generator: Generator,
    key: u64,
    defined: Vec<usize>,
    known: Mutex<SearchCache>,
    run: AtomicU32,
}

/// The level of each defined constraint.
type DefinedLevels = Box<[u32]>;

const RANKINGS_KEPT: usize = 16;

/// Each entry has the run in which it was last asked for.
#[derive(Default)]
struct SearchCache {
    searches: FxHashMap<u64, (SearchResult, u32)>,
    /// For each word, the latest rankings under which it had no rival.
    unbeaten: FxHashMap<u64, (Vec<DefinedLevels>, u32)>,
}

pub(super) const CUT_OFF: &str = "The search through the candidates was cut off, because the definitions need too many states. Simplify the longest patterns.";

impl Rivals {
    /// Keeps `previous` if nothing that GEN depends on has changed.
    pub fn new(
        previous: Option<&Arc<Rivals>>,
        constraints: &Constraints,
        inventory: &mut Inventory,
        [segments, others]: [Bits; 2],
    ) -> Arc<Self> {
        let [segments, others] =
            [segments, others].map(|set| set.iter().map(|segment| segment as Segment).collect_vec());
        let key = fingerprint((&constraints.counter, &segments, &others));
        previous.filter(|previous| previous.key == key).cloned().unwrap_or_else(|| {
            let generator = Generator::new(constraints.counter.clone(), inventory, &segments, &others);
            let defined = constraints.iter().positions(|constraint| constraint.copy_of.is_none()).collect();
            Arc::new(Self { generator, key, defined, known: Mutex::default(), run: AtomicU32::new(0) })
        })
    }

    pub fn can_generate(declared: &Declared, constraints: &Constraints) -> bool {
        !constraints.is_empty()
            && constraints.iter().all(|constraint| constraint.is_defined)
            && Self::obstacle(declared, constraints).is_none()
    }

    /// Why GEN cannot be used for these constraints, apart from missing definitions.
    pub fn obstacle(declared: &Declared, constraints: &Constraints) -> Option<&'static str> {
        let lacks_vowels = constraints.counter.mentions_syllables() && declared.vowel().is_none();
        lacks_vowels.then_some("A definition mentions syllables, but nothing says what the vowels are. Add a line such as `class V = a e i o u`.")
    }

    /// See [`Generator::rival`].
    pub fn rival(
        &self,
        challenge: Challenge,
        level: &dyn Fn(usize) -> usize,
        cancellation: &CancellationToken,
    ) -> SearchResult {
        let levels: DefinedLevels = self.defined.iter().map(|&constraint| level(constraint) as u32).collect();
        let (word, run) = (fingerprint(challenge), self.run.load(Relaxed));
        if let Some((unbeaten, last_run)) = lock(&self.known).unbeaten.get_mut(&word) {
            *last_run = run;
            if unbeaten.iter().any(|before| self.still_wins(challenge.marks, before, &levels)) {
                return Ok(None);
            }
        }
        // Only the order of the levels matters, so a new stratum elsewhere leaves the search as it was.
        let places = levels.iter().map(|level| levels.iter().filter(|&other| other < level).count() as u64);
        let key = places.fold(word, mix);
        if let Some(known) = lock(&self.known).searches.get_mut(&key) {
            known.1 = run;
            return known.0.clone();
        }
        let found = self.generator.rival(challenge, level, cancellation).map(|rival| rival.map(Arc::new));
        if found == Err(Stop::Cancelled) {
            return found;
        }
        let mut known = lock(&self.known);
        if found == Ok(None) {
            let unbeaten = &mut known.unbeaten.entry(word).or_insert((Vec::new(), run)).0;
            unbeaten.retain(|before| !self.still_wins(challenge.marks, &levels, before));
            unbeaten.truncate(RANKINGS_KEPT - 1);
            unbeaten.insert(0, levels);
        } else {
            known.searches.insert(key, (found.clone(), run));
        }
        found
    }

    /// A winner goes on winning as long as each constraint that it violates keeps all that was ranked above it.
    fn still_wins(&self, marks: &[Entry], before: &[u32], now: &[u32]) -> bool {
        let mut violated = marks.iter().filter_map(|mark| self.defined.binary_search(&(mark.0 as usize)).ok());
        violated.all(|own| before.iter().zip(now).all(|(&was, &is)| was >= before[own] || is < now[own]))
    }

    /// Forgets the searches that the last few runs had no use for.
    pub fn finish_run(&self) {
        let run = self.run.fetch_add(1, Relaxed);
        let mut known = lock(&self.known);
        known.searches.retain(|_, entry| entry.1 + 2 >= run);
        known.unbeaten.retain(|_, entry| entry.1 + 2 >= run);
    }
}
