//! The factorial typology: every choice of winners, one for each tableau, that some ranking makes.

use super::Pair;
use super::ranking::pair::{Side, demote_once, keep_contradictory};
use crate::foundation::{Bits, Budget, Matrix, Set, Stop, frontier, limits};

#[derive(Clone, Copy)]
pub struct Language<'a> {
    /// The winning row of each tableau.
    pub winners: &'a [u32],
    demote: &'a dyn Fn(&mut [usize]),
}

impl Language<'_> {
    /// The stratum of each constraint, when each is as high as the language allows.
    pub fn levels(&self, constraints: usize) -> Vec<usize> {
        let mut levels = vec![0; constraints];
        (self.demote)(&mut levels);
        levels
    }
}

/// Calls `found` for every language that satisfies the `fixed` pairs.
/// Of candidates with equal violations, which win together, the first stands for all.
pub fn languages(
    tableaux: &[&Matrix],
    fixed: &[Pair],
    budget: &mut Budget,
    found: &mut dyn FnMut(Language) -> Result<(), Stop>,
) -> Result<(), Stop> {
    let used = used_constraints(tableaux, fixed);
    match used.len() {
        0..=64 => search::<1>(tableaux, fixed, &used, budget, found),
        65..=128 => search::<2>(tableaux, fixed, &used, budget, found),
        129..=limits::TYPOLOGY_CONSTRAINTS => {
            search::<{ limits::TYPOLOGY_CONSTRAINTS / 64 }>(tableaux, fixed, &used, budget, found)
        }
        _ => Err(Stop::Limit),
    }
}

/// The constraints that some candidate violates, or some fixed pair names.
pub fn used_constraints(tableaux: &[&Matrix], fixed: &[Pair]) -> Vec<usize> {
    let marked = tableaux.iter().flat_map(|tableau| tableau.rows()).flatten().map(|mark| mark.0 as usize);
    let used: Bits = marked.chain(fixed.iter().flat_map(|pair| pair.w.iter().chain(pair.l.iter()))).collect();
    used.iter().collect()
}

/// The t-order: for each candidate, the winners of all the languages in which it wins.
pub struct Implications {
    /// Where each tableau's candidates start in the numbering of all candidates.
    starts: Vec<usize>,
    /// For each candidate that has won, the winners that it has always come with.
    companions: Vec<Option<Bits>>,
    everywhere: Option<Bits>,
    /// The winners of the language before.
    last: Bits,
}

/// A tableau and a row in it.
pub type Winner = (usize, usize);

impl Implications {
    pub fn new(tableaux: &[&Matrix]) -> Self {
        let starts = tableaux.iter().scan(0, |next, tableau| Some(std::mem::replace(next, *next + tableau.len())));
        Self {
            starts: starts.collect(),
            companions: vec![None; tableaux.iter().map(|t| t.len()).sum()],
            everywhere: None,
            last: Bits::default(),
        }
    }

    pub fn add(&mut self, language: &[u32]) {
        let winners = || self.starts.iter().zip(language).map(|(start, &row)| start + row as usize);
        let all: Bits = winners().collect();
        // Neighbouring languages differ little, and a winner of both can only lose the companions that have gone.
        let gone: Set = self.last.iter().filter(|&winner| !all.contains(winner)).collect();
        for winner in winners() {
            let companions = self.companions[winner].get_or_insert_with(|| all.clone());
            if self.last.contains(winner) { companions.remove_all(&gone) } else { companions.keep(&all) }
        }
        self.everywhere.get_or_insert_with(|| all.clone()).remove_all(&gone);
        self.last = all;
    }

    /// Each "if this wins, so does that", leaving out the candidates that win in every language.
    pub fn iter(&self) -> impl Iterator<Item = (Winner, Winner)> + '_ {
        let locate = |candidate: usize| {
            let tableau = self.starts.partition_point(|&start| start <= candidate) - 1;
            (tableau, candidate - self.starts[tableau])
        };
        let varies = |candidate: usize| self.everywhere.as_ref().is_some_and(|all| !all.contains(candidate));
        self.companions.iter().enumerate().flat_map(move |(candidate, companions)| {
            let implied =
                companions.iter().flat_map(Bits::iter).filter(move |&other| other != candidate && varies(other));
            implied.map(move |other| (locate(candidate), locate(other)))
        })
    }
}

/// The work of taking in a language, where looking at one pair is 1.
const LANGUAGE_STEPS: usize = 400;

/// A set of constraints of fixed width, for the inner loop.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Mask<const N: usize>([u64; N]);

impl<const N: usize> Default for Mask<N> {
    fn default() -> Self {
        Self([0; N])
    }
}

impl<const N: usize> Side for Mask<N> {
    fn add(&mut self, other: &Self) {
        (0..N).for_each(|word| self.0[word] |= other.0[word]);
    }

    fn lies_within(&self, other: &Self) -> bool {
        (0..N).all(|word| self.0[word] & !other.0[word] == 0)
    }
}

/// A candidate that some ranking makes the winner, with what that takes.
struct Contender<const N: usize> {
    tableau: usize,
    row: u32,
    pairs: Vec<Pair<Mask<N>>>,
}

struct LanguageSearch<'a, const N: usize> {
    /// What the winners chosen so far require.
    required: Vec<&'a Pair<Mask<N>>>,
    scratch: Vec<&'a Pair<Mask<N>>>,
    /// The contenders that are still possible, one stretch for each level of the search.
    open: Vec<&'a Contender<N>>,
    winners: Vec<u32>,
    count: usize,
    /// The constraint that each bit stands for.
    used: &'a [usize],
    budget: &'a mut Budget,
    found: &'a mut dyn FnMut(Language) -> Result<(), Stop>,
}

fn search<const N: usize>(
    tableaux: &[&Matrix],
    fixed: &[Pair],
    used: &[usize],
    budget: &mut Budget,
    found: &mut dyn FnMut(Language) -> Result<(), Stop>,
) -> Result<(), Stop> {
    let mask = |set: &Set| {
        let mut mask = Mask::<N>::default();
        set.iter().filter_map(|c| used.binary_search(&c).ok()).for_each(|bit| mask.0[bit / 64] |= 1 << (bit % 64));
        mask
    };
    let narrow = |pair: &Pair| Pair { w: mask(&pair.w), l: mask(&pair.l) };
    let mut contenders = Vec::new();
    for (index, tableau) in tableaux.iter().enumerate() {
        let compare = |a: usize, b: usize| Pair::compare(tableau.row(a), tableau.row(b));
        // Ties and simply bounded candidates need no comparison with the rest.
        let rows = frontier(0..tableau.len(), budget, |&a, &b| compare(a, b).l.is_empty())?;
        for &row in &rows {
            let pairs = rows.iter().filter(|&&other| other != row).map(|&other| narrow(&compare(row, other)));
            contenders.push(Contender { tableau: index, row: row as u32, pairs: frontier(pairs, budget, implies)? });
        }
    }
    let fixed = frontier(fixed.iter().map(narrow), budget, implies)?;
    let (required, open) = (fixed.iter().collect(), contenders.iter().collect());
    let mut search = LanguageSearch {
        required,
        scratch: Vec::new(),
        open,
        winners: vec![0; tableaux.len()],
        count: 0,
        used,
        budget,
        found,
    };
    if search.allows(&[])? { search.extend(0, contenders.len(), 0.0, 1.0) } else { Ok(()) }
}

/// Whether one pair makes another redundant by itself.
fn implies<S: Side>(a: &Pair<S>, b: &Pair<S>) -> bool {
    a.w.lies_within(&b.w) && b.l.lies_within(&a.l)
}

impl<'a, const N: usize> LanguageSearch<'a, N> {
    fn allows(&mut self, pairs: &'a [Pair<Mask<N>>]) -> Result<bool, Stop> {
        self.budget.spend(N * (self.required.len() + pairs.len()))?;
        self.scratch.clear();
        self.scratch.extend(self.required.iter().copied().chain(pairs));
        keep_contradictory(&mut self.scratch, |&pair| pair);
        Ok(self.scratch.is_empty())
    }

    /// Settles the tableaux that `open[from..to]` leaves one winner, and branches on the first that has more.
    /// `done` and `share` place this branch in the whole search, for the progress report.
    fn extend(&mut self, from: usize, to: usize, done: f64, share: f64) -> Result<(), Stop> {
        let start = self.open.len();
        let mut first_of_tableau = start;
        for at in from..to {
            let contender = self.open[at];
            let is_last = at + 1 == to || self.open[at + 1].tableau != contender.tableau;
            // Some candidate always wins, so the last one standing needs no check.
            if is_last && self.open.len() == first_of_tableau || self.allows(&contender.pairs)? {
                self.open.push(contender);
            }
            if is_last {
                if self.open.len() == first_of_tableau + 1 {
                    self.winners[contender.tableau] = self.open[first_of_tableau].row;
                    self.open.pop();
                }
                first_of_tableau = self.open.len();
            }
        }
        let end = self.open.len();
        if start == end {
            self.count += 1;
            self.budget.spend(LANGUAGE_STEPS + self.winners.len())?;
            if self.count.is_multiple_of(1024) {
                self.budget.cancellation().progress("Factorial typology", (done * 1000.0) as usize, 1000)?;
            }
            let demote = |levels: &mut [usize]| {
                let mut remaining = self.required.clone();
                while !remaining.is_empty() {
                    let blocked = demote_once(&mut remaining, |&pair| pair);
                    (0..self.used.len())
                        .for_each(|bit| levels[self.used[bit]] += (blocked.0[bit / 64] >> (bit % 64) & 1) as usize);
                }
            };
            return (self.found)(Language { winners: &self.winners, demote: &demote });
        }
        let tableau = self.open[start].tableau;
        let choices = self.open[start..].iter().take_while(|contender| contender.tableau == tableau).count();
        let (depth, share) = (self.required.len(), share / choices as f64);
        for choice in 0..choices {
            let contender = self.open[start + choice];
            self.winners[tableau] = contender.row;
            for pair in &contender.pairs {
                if !self.required.iter().any(|known| implies(known, pair)) {
                    self.required.push(pair);
                }
            }
            self.extend(start + choices, end, done + share * choice as f64, share)?;
            self.required.truncate(depth);
        }
        self.open.truncate(start);
        Ok(())
    }
}
