//! Exact smallest hitting sets.

use rustc_hash::FxHashMap;

use super::{Bits, Budget, Set, Stop};

/// The smallest set that meets every row, if it has at most `limit` members.
/// Of several, it is the first when their sorted members are compared in turn.
pub fn smallest(rows: Vec<Set>, limit: usize, budget: &mut Budget) -> Result<Option<Vec<usize>>, Stop> {
    Solver { budget, known: FxHashMap::default(), depth: 0 }.solve(rows, limit)
}

/// Keeps the recursion well within a thread's stack.
const DEPTH: usize = 1_000;

struct Solver<'a> {
    budget: &'a mut Budget,
    /// For a connected piece, its answer or the largest limit under which it had none.
    known: FxHashMap<Vec<Set>, Result<Vec<usize>, usize>>,
    depth: usize,
}

impl Solver<'_> {
    /// Takes the members that single rows force, and solves the rest piece by piece.
    fn solve(&mut self, mut rows: Vec<Set>, limit: usize) -> Result<Option<Vec<usize>>, Stop> {
        self.budget.spend(20 * rows.len() + 20)?;
        let forced: Bits = rows.iter().filter(|row| row.len() == 1).filter_map(Set::first).collect();
        if rows.iter().any(Set::is_empty) || forced.len() > limit {
            return Ok(None);
        }
        rows.retain(|row| !row.any_within(&forced));
        rows.sort_unstable();
        rows.dedup();
        let pieces = pieces(rows);
        let floors: Vec<usize> = pieces.iter().map(|piece| disjoint_rows(piece)).collect();
        let mut chosen: Vec<usize> = forced.iter().collect();
        let Some(mut slack) = (limit - chosen.len()).checked_sub(floors.iter().sum()) else { return Ok(None) };
        for (piece, floor) in pieces.into_iter().zip(floors) {
            let Some(found) = self.solve_piece(piece, floor + slack)? else { return Ok(None) };
            slack -= found.len() - floor;
            chosen.extend(found);
        }
        chosen.sort_unstable();
        Ok(Some(chosen))
    }

    /// Tries the piece with and without its commonest member.
    fn solve_piece(&mut self, rows: Vec<Set>, limit: usize) -> Result<Option<Vec<usize>>, Stop> {
        if let [row] = &rows[..] {
            return Ok(Some(row.first().into_iter().collect()));
        }
        match self.known.get(&rows) {
            Some(Ok(found)) => return Ok((found.len() <= limit).then(|| found.clone())),
            Some(Err(failed)) if limit <= *failed => return Ok(None),
            _ if self.depth == DEPTH => return Err(Stop::Limit),
            _ => {}
        }
        let mut counts: FxHashMap<usize, usize> = FxHashMap::default();
        rows.iter().flat_map(Set::iter).for_each(|member| *counts.entry(member).or_default() += 1);
        let commonest = counts.iter().max_by_key(|&(&member, &count)| (count, !member));
        let (&pivot, &count) = commonest.expect("rows are not empty");
        if count == rows.len() || limit == 1 {
            return Ok((count == rows.len()).then(|| vec![pivot]));
        }

        self.depth += 1;
        let unmet = rows.iter().filter(|row| !row.contains(pivot)).cloned().collect();
        let with = self.solve(unmet, limit - 1)?.map(|mut found| {
            found.insert(found.partition_point(|&member| member < pivot), pivot);
            found
        });
        let mut reduced = rows.clone();
        reduced.iter_mut().for_each(|row| row.remove(pivot));
        let without = self.solve(reduced, with.as_ref().map_or(limit, Vec::len))?;
        self.depth -= 1;

        let best = with.into_iter().chain(without).min_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
        self.known.insert(rows, best.clone().ok_or(limit));
        Ok(best)
    }
}

/// A lower bound: rows that share no member need one member each.
fn disjoint_rows(rows: &[Set]) -> usize {
    let mut shortest_first: Vec<&Set> = rows.iter().collect();
    shortest_first.sort_by_key(|row| row.len());
    let mut used = Set::default();
    shortest_first.retain(|row| {
        let apart = !row.meets(&used);
        if apart {
            used.add_all(row);
        }
        apart
    });
    shortest_first.len()
}

/// Groups the rows that are linked by shared members, keeping their order.
fn pieces(rows: Vec<Set>) -> Vec<Vec<Set>> {
    let mut parents: Vec<usize> = (0..rows.len()).collect();
    let root = |parents: &mut [usize], mut row: usize| {
        while parents[row] != row {
            parents[row] = parents[parents[row]];
            row = parents[row];
        }
        row
    };
    let mut first_rows: FxHashMap<usize, usize> = FxHashMap::default();
    for (index, row) in rows.iter().enumerate() {
        for member in row.iter() {
            let (a, b) = (root(&mut parents, *first_rows.entry(member).or_insert(index)), root(&mut parents, index));
            parents[a.max(b)] = a.min(b);
        }
    }
    let mut pieces = vec![Vec::new(); rows.len()];
    for (index, row) in rows.into_iter().enumerate() {
        pieces[root(&mut parents, index)].push(row);
    }
    pieces.retain(|piece| !piece.is_empty());
    pieces
}
