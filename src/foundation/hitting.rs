//! Exact smallest hitting sets. Given some sets, called rows, a hitting set has a member of each: `{b}` hits `{a, b}`
//! and `{b, c}`.
//!
//! The problem is NP-hard, and this is a branch-and-bound search. A row with one member forces that member. The other
//! rows fall into components that share no member, and each is solved alone, by trying it with and without its
//! commonest member.

use std::cmp::Reverse;
use std::hash::Hash;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{BitSet, Budget, Member, SparseSet, Stop};

/// The rows to hit.
pub type HittingProblem<I> = Vec<SparseSet<I>>;

/// Keeps the recursion well within a thread's stack.
const MAX_DEPTH: usize = 1_000;

/// What each row of a problem costs the budget, and the problem itself once more.
const STEPS_PER_ROW: usize = 20;

/// The members, in order, of the smallest set that hits every row, if it has at most `limit`.
/// Of several, it is the first when their sorted members are compared in turn.
pub fn smallest<I: Member + Ord + Hash>(
    rows: HittingProblem<I>,
    limit: usize,
    budget: &mut Budget,
) -> Result<Option<Vec<I>>, Stop> {
    HittingSearch { budget, known: FxHashMap::default(), depth: 0 }.solve(rows, limit)
}

/// The members that are alone in a row, and so in every hitting set.
pub fn forced_members<I: Member>(rows: &[SparseSet<I>]) -> BitSet<I> {
    rows.iter().filter(|row| row.len() == 1).filter_map(SparseSet::first).collect()
}

/// The problem of hitting the rows without using one member.
pub fn without_member<I: Member>(rows: &[SparseSet<I>], member: I) -> HittingProblem<I> {
    let mut rows = rows.to_vec();
    for row in &mut rows {
        row.remove(member);
    }
    rows
}

struct HittingSearch<'a, I> {
    budget: &'a mut Budget,
    /// The components that have been searched, since different branches often lead to the same one.
    known: FxHashMap<HittingProblem<I>, KnownAnswer<I>>,
    depth: usize,
}

enum KnownAnswer<I> {
    Smallest(Vec<I>),
    /// The largest limit under which there was none.
    NoneWithin(usize),
}

impl<I: Member + Ord + Hash> HittingSearch<'_, I> {
    /// Takes the forced members, and solves the rest component by component.
    fn solve(&mut self, mut rows: HittingProblem<I>, limit: usize) -> Result<Option<Vec<I>>, Stop> {
        self.budget.spend(STEPS_PER_ROW * (rows.len() + 1))?;
        let forced = forced_members(&rows);
        if rows.iter().any(SparseSet::is_empty) || forced.len() > limit {
            return Ok(None);
        }
        rows.retain(|row| !row.any_within(&forced));
        rows.sort_unstable();
        rows.dedup();
        let components = components(rows);
        let lower_bounds = components.iter().map(|component| lower_bound(component)).collect_vec();

        let mut chosen = forced.iter().collect_vec();
        // How many members the components may take, between them, beyond their lower bounds.
        let Some(mut slack) = (limit - chosen.len()).checked_sub(lower_bounds.iter().sum()) else { return Ok(None) };
        for (component, least) in components.into_iter().zip(lower_bounds) {
            let Some(found) = self.solve_component(component, least + slack)? else { return Ok(None) };
            slack -= found.len() - least;
            chosen.extend(found);
        }
        chosen.sort_unstable();
        Ok(Some(chosen))
    }

    fn solve_component(&mut self, rows: HittingProblem<I>, limit: usize) -> Result<Option<Vec<I>>, Stop> {
        if let [only_row] = &rows[..] {
            return Ok(only_row.first().map(|member| vec![member]));
        }
        match self.known.get(&rows) {
            Some(KnownAnswer::Smallest(set)) if set.len() <= limit => return Ok(Some(set.clone())),
            Some(KnownAnswer::Smallest(_)) => return Ok(None),
            Some(&KnownAnswer::NoneWithin(tried)) if limit <= tried => return Ok(None),
            Some(KnownAnswer::NoneWithin(_)) | None => {}
        }
        if self.depth == MAX_DEPTH {
            return Err(Stop::Limit);
        }
        let pivot = commonest_member(&rows);
        if rows.iter().all(|row| row.contains(pivot)) {
            return Ok(Some(vec![pivot]));
        }
        if limit == 1 {
            return Ok(None);
        }

        self.depth += 1;
        let best = self.branch(&rows, pivot, limit)?;
        self.depth -= 1;
        let answer = match &best {
            Some(set) => KnownAnswer::Smallest(set.clone()),
            None => KnownAnswer::NoneWithin(limit),
        };
        self.known.insert(rows, answer);
        Ok(best)
    }

    /// The better of the smallest set that has the pivot and the smallest that lacks it.
    fn branch(&mut self, rows: &[SparseSet<I>], pivot: I, limit: usize) -> Result<Option<Vec<I>>, Stop> {
        let missed_by_pivot = rows.iter().filter(|row| !row.contains(pivot)).cloned().collect();
        let mut with_pivot = self.solve(missed_by_pivot, limit - 1)?;
        if let Some(set) = &mut with_pivot {
            set.insert(set.partition_point(|&member| member < pivot), pivot);
        }
        let size_to_match = with_pivot.as_ref().map_or(limit, Vec::len);
        let without_pivot = self.solve(without_member(rows, pivot), size_to_match)?;
        Ok(with_pivot.into_iter().chain(without_pivot).min_by(|a, b| (a.len(), a).cmp(&(b.len(), b))))
    }
}

/// The member of the most rows, and of several the first.
fn commonest_member<I: Member + Ord + Hash>(rows: &[SparseSet<I>]) -> I {
    let mut counts: FxHashMap<I, usize> = FxHashMap::default();
    for member in rows.iter().flat_map(SparseSet::iter) {
        *counts.entry(member).or_default() += 1;
    }
    let commonest = counts.into_iter().max_by_key(|&(member, count)| (count, Reverse(member)));
    let (member, _) = commonest.expect("a component has rows, and none is empty");
    member
}

/// Rows that share no member need one member each. This counts as many such rows as a greedy pass finds.
fn lower_bound<I: Member>(rows: &[SparseSet<I>]) -> usize {
    let mut used = SparseSet::default();
    let mut disjoint_rows = 0;
    for row in rows.iter().sorted_by_key(|row| row.len()) {
        if !row.intersects(&used) {
            used.union_with(row);
            disjoint_rows += 1;
        }
    }
    disjoint_rows
}

/// Groups the rows that are linked by shared members, keeping their order.
fn components<I: Member + Eq + Hash>(rows: HittingProblem<I>) -> Vec<HittingProblem<I>> {
    let mut groups = UnionFind::new(rows.len());
    let mut first_row_with: FxHashMap<I, usize> = FxHashMap::default();
    for (position, row) in rows.iter().enumerate() {
        for member in row.iter() {
            groups.join(*first_row_with.entry(member).or_insert(position), position);
        }
    }
    let mut components = vec![Vec::new(); rows.len()];
    for (position, row) in rows.into_iter().enumerate() {
        components[groups.root(position)].push(row);
    }
    components.retain(|component| !component.is_empty());
    components
}

/// Disjoint groups of numbers. Each is a tree, with its smallest number at the root.
struct UnionFind {
    parents: Vec<usize>,
}

impl UnionFind {
    fn new(count: usize) -> Self {
        Self { parents: (0..count).collect() }
    }

    fn root(&mut self, mut number: usize) -> usize {
        while self.parents[number] != number {
            // Skipping to the grandparent halves the path for the next time.
            self.parents[number] = self.parents[self.parents[number]];
            number = self.parents[number];
        }
        number
    }

    fn join(&mut self, a: usize, b: usize) {
        let root_a = self.root(a);
        let root_b = self.root(b);
        self.parents[root_a.max(root_b)] = root_a.min(root_b);
    }
}
