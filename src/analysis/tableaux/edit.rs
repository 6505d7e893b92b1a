//! Brings the analysis of a file of tableaux up to date with its text.
//!
//! An edit reads its own blocks again, swaps their pairs in the support, and ranks anew. If it changes a constraint,
//! the tableaux that name it are scored again. Only a change to the definitions or the copies reaches them all.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;
use rayon::prelude::*;
use ropey::Rope;
use rustc_hash::FxHashMap;

use super::columns::{Resolved, distinct_names};
use super::near_names::near_names;
use super::score::Scorer;
use super::{BlockSummary, Forms, Part, Slow, Tableaux};
use crate::analysis::constraints::Constraints;
use crate::analysis::declared::Declared;
use crate::analysis::imports::{Importer, Imports};
use crate::analysis::ranking::Ranking;
use crate::analysis::{Edit, Source};
use crate::foundation::THREAD_BYTES;
use crate::ot::Support;
use crate::syntax::foreign::praat;
use crate::syntax::model::tableaux::{Block, Tableau};
use crate::syntax::reading::dialect::Dialect;
use crate::syntax::{Code, Format};

/// A block, and where it starts.
type PlacedBlock = (u32, Arc<Block>);

impl Tableaux {
    /// The rope of the text is made while the text is read.
    pub(in crate::analysis) fn new(source: &Source, rope: impl FnOnce() -> Rope + Send, text: &str) -> (Rope, Self) {
        let declared = Arc::new(Declared::new(source, Vec::new(), false, &Imports::default(), None));
        let mut tableaux = Self {
            dialect: Dialect::Whole,
            inventory: declared.inventory.clone(),
            declared,
            constraints: Arc::default(),
            ranking: Arc::new(Ranking::unranked(Arc::default(), &source.cancellation)),
            starts: Vec::new(),
            parts: Vec::new(),
            summaries: Vec::new(),
            support: Arc::default(),
            rank_slots: Vec::new(),
            companions: Imports::default(),
            diagnostics: Vec::new(),
            prior: source.options.prior,
            rivals: None,
            near_names: Vec::new(),
            cancellation: source.cancellation.clone(),
            slow: Slow::default(),
        };
        let mut read = || tableaux.read(source, text);
        let (blocks, rope) = if text.len() < THREAD_BYTES { (read(), rope()) } else { rayon::join(read, rope) };
        tableaux.replace(source, &rope, 0..0, blocks);
        (rope, tableaux)
    }

    pub(in crate::analysis) fn edit(&mut self, source: &Source, text: &Rope, edit: Edit) {
        let reread = self.dialect.reread(text, edit, &self.starts, |index| &self.parts[index].block);
        let (old, blocks) = reread.unwrap_or_else(|| (0..self.parts.len(), self.read(source, &Cow::from(text))));
        self.replace(source, text, old, blocks);
    }

    fn read(&mut self, source: &Source, text: &str) -> Vec<Block> {
        let blocks;
        (self.dialect, blocks) = match source.format {
            Format::Otsoft => Dialect::read_otsoft(text),
            Format::Praat => {
                let mut importer = Importer::new(source, &self.companions);
                let block = praat::read(text, || {
                    let found =
                        importer.companion(&source.siblings("PairDistribution")).map(|(_, text)| Ok(text.to_string()));
                    found.or_else(|| importer.diagnostics.pop().map(|failure| Err(failure.message)))
                });
                self.companions = importer.imports;
                (Dialect::Whole, vec![block])
            }
            _ => Dialect::read_native(text),
        };
        blocks
    }

    /// Puts `blocks` in place of the `old` parts.
    fn replace(&mut self, source: &Source, text: &Rope, old: Range<usize>, blocks: Vec<Block>) {
        // The ranking shares the support, which would otherwise be copied to be changed.
        self.ranking = Arc::new(Ranking::unranked(Arc::default(), &source.cancellation));
        let mut end = self.starts.get(old.start).copied().unwrap_or(0);
        let place = |block: Block| {
            let start = end;
            end += block.len;
            (start, Arc::new(block))
        };
        let new = blocks.into_iter().map(place).collect_vec();
        if let Some(&old_end) = self.starts.get(old.end) {
            self.starts[old.end..].iter_mut().for_each(|later| *later = *later - old_end + end);
        }

        let declared = self.redeclared(source, &old, &new).unwrap_or_else(|| self.declared.clone());
        let is_redeclared = declared.meaning != self.declared.meaning;
        let old_names = || column_names(self.parts[old.clone()].iter().map(|part| &*part.block));
        let is_renamed =
            is_redeclared || self.parts.is_empty() || !old_names().eq(column_names(new.iter().map(|own| &*own.1)));
        let mut stale = Some(Vec::new());
        if is_renamed {
            let headers = self.blocks_with(|summary| summary.has_header, &old, &new);
            let constraints = Constraints::new(source, &declared, column_names(headers.map(|own| &**own.1)));
            stale = self.stale_parts(&constraints, &declared, &old);
            self.slow.fit = self.slow.fit.take().filter(|_| constraints == *self.constraints);
            // Where constraints are declared, any other column is reported as it is.
            let may_have_slips = source.format == Format::Tableau && declared.constraints.is_empty();
            self.near_names = if may_have_slips { near_names(&constraints) } else { Vec::new() };
            (self.constraints, self.rivals) = (Arc::new(constraints), None);
        }
        if !Arc::ptr_eq(&declared, &self.declared) {
            (self.inventory, self.declared) = (declared.inventory.clone(), declared);
        }

        match stale.filter(|_| old.len() < self.parts.len()) {
            Some(stale) => {
                self.withdraw(old.clone().chain(stale.iter().copied()));
                let blocks = stale.iter().map(|&index| (self.starts[index], self.parts[index].block.clone())).collect();
                for (part, index) in self.score(text, blocks).into_iter().zip(stale) {
                    (self.summaries[index], self.parts[index]) = (part.summary(), part);
                }
                self.splice(text, old, new);
            }
            None => {
                let all = self.blocks_with(|_| true, &old, &new).map(|(start, block)| (start, block.clone())).collect();
                self.support = Arc::new(Support::new(self.constraints.len()));
                self.splice(text, 0..self.parts.len(), all);
            }
        }
        let tableaux = self.parts.iter().flat_map(|part| &part.block.tableaux);
        let forms = tableaux.flat_map(|own| [&own.input].into_iter().chain(own.rows.iter().map(|row| &row.form)));
        self.inventory.respell(forms.map(|form| &*form.text));
        let (support, steps) = (Arc::make_mut(&mut self.support), self.constraints.rank_steps(&self.declared));
        self.rank_slots = steps.into_iter().map(|step| support.insert(step.pair)).collect();
        self.slow = Slow { fit: self.slow.fit.take(), ..Slow::default() };
        self.rank();
    }

    /// The `new` blocks, with those of the other parts that have some trait, in the order of the file.
    fn blocks_with<'a>(
        &'a self,
        has: fn(&BlockSummary) -> bool,
        old: &Range<usize>,
        new: &'a [PlacedBlock],
    ) -> impl Iterator<Item = (u32, &'a Arc<Block>)> + use<'a> {
        let kept = move |range: Range<usize>| {
            range
                .filter(move |&index| has(&self.summaries[index]))
                .map(|index| (self.starts[index], &self.parts[index].block))
        };
        kept(0..old.start).chain(new.iter().map(|own| (own.0, &own.1))).chain(kept(old.end..self.parts.len()))
    }

    /// The declarations, if any has changed or moved.
    fn redeclared(&self, source: &Source, old: &Range<usize>, new: &[PlacedBlock]) -> Option<Arc<Declared>> {
        let blocks = self.blocks_with(|summary| summary.has_declarations, old, new);
        let own = blocks.flat_map(|(start, block)| block.declarations.iter().map(move |line| (start, line.clone())));
        let own = Some(own.collect_vec()).filter(|own| *own != self.declared.own)?;
        Some(Arc::new(Declared::new(source, own, false, &self.declared.imports, Some(&self.inventory))))
    }

    /// The parts outside `old` that new constraints could score or report otherwise. `None` stands for all.
    fn stale_parts(&self, constraints: &Constraints, declared: &Declared, old: &Range<usize>) -> Option<Vec<usize>> {
        if !constraints.counts_like(&self.constraints)
            || !declared.inventory.has_same_segmentation(&self.inventory)
            || declared.constraints.is_empty() != self.declared.constraints.is_empty()
        {
            return None;
        }
        let changed = constraints.changes_from(&self.constraints);
        let is_stale = |&index: &usize| {
            let (summary, part) = (&self.summaries[index], &self.parts[index]);
            let may_name_one = |code: Code| !matches!(code, Code::Variation | Code::TiedWinner);
            summary.has_header && part.columns.ids.iter().flatten().any(|&id| changed.contains(id as usize))
                || summary.has_diagnostics && part.diagnostics.iter().any(|found| may_name_one(found.code))
        };
        Some((0..old.start).chain(old.end..self.parts.len()).filter(is_stale).collect())
    }

    /// Takes the pairs of some parts, and of the `rank` lines, out of the support.
    fn withdraw(&mut self, parts: impl Iterator<Item = usize>) {
        let slots = parts.flat_map(|index| &self.parts[index].scored).flat_map(|scored| &scored.slots);
        let support = Arc::make_mut(&mut self.support);
        slots.map(|own| own.1 as usize).chain(self.rank_slots.drain(..)).for_each(|slot| support.remove(slot));
        support.resize(self.constraints.len());
    }

    fn splice(&mut self, text: &Rope, old: Range<usize>, new: Vec<PlacedBlock>) {
        self.starts.splice(old.clone(), new.iter().map(|own| own.0));
        let parts = self.score(text, new);
        self.summaries.splice(old.clone(), parts.iter().map(|part| part.summary()));
        self.parts.splice(old, parts);
    }

    /// Scores blocks, and adds their pairs to the support.
    fn score(&mut self, text: &Rope, blocks: Vec<PlacedBlock>) -> Vec<Arc<Part>> {
        let is_small = blocks.iter().map(|own| own.1.len as usize).sum::<usize>() < THREAD_BYTES;
        let mut resolved: FxHashMap<*const _, Arc<Resolved>> = FxHashMap::default();
        let mut prepared = Vec::new();
        for (start, block) in blocks {
            let columns = resolved
                .entry(Arc::as_ptr(&block.columns))
                .or_insert_with(|| Arc::new(Resolved::new(&block, &self.constraints, &self.declared)));
            let is_counted = |tableau: &Tableau| !self.constraints.counter.is_empty() && !tableau.is_comparative;
            let forms = block
                .tableaux
                .iter()
                .map(|tableau| is_counted(tableau).then(|| Forms::new(tableau, &mut self.inventory)))
                .collect_vec();
            prepared.push((start, block, columns.clone(), forms));
        }
        let Self { ref dialect, ref constraints, ref inventory, ref cancellation, .. } = *self;
        let scorer = Scorer { text, dialect, constraints, inventory, cancellation };
        let score = |(start, block, columns, forms)| scorer.part(start, block, columns, forms);
        let support = Arc::make_mut(&mut self.support);
        support.reserve(prepared.iter().flat_map(|own| &own.1.tableaux).map(|tableau| tableau.rows.len()).sum());
        let mut with_slots = |(mut part, pairs): (Part, Vec<Vec<_>>)| {
            for (scored, pairs) in part.scored.iter_mut().zip(pairs) {
                scored.slots.reserve_exact(pairs.len());
                scored.slots.extend(pairs.into_iter().map(|(row, pair)| (row, support.insert(pair) as u32)));
            }
            Arc::new(part)
        };
        // Counting marks from definitions is worth a thread in any file.
        if is_small && self.constraints.counter.is_empty() {
            return prepared.into_iter().map(score).map(with_slots).collect();
        }
        // One batch goes into the support while the next is scored, so that few pairs are held twice.
        let (mut waiting, mut parts, mut scored) = (prepared.into_iter(), Vec::new(), Vec::new());
        while waiting.len() > 0 {
            let batch = waiting.by_ref().take(512).collect_vec().into_par_iter().with_min_len(32);
            let insert = || parts.extend(scored.into_iter().map(&mut with_slots));
            scored = rayon::join(insert, || batch.map(score).collect()).1;
        }
        parts.extend(scored.into_iter().map(with_slots));
        parts
    }
}

/// The constraints that the blocks' headers name, each header once.
fn column_names<'a>(blocks: impl Iterator<Item = &'a Block>) -> impl Iterator<Item = (String, Option<String>)> {
    let headers = blocks.filter(|block| block.header.is_some()).map(|block| &block.columns);
    let names = headers.unique_by(|columns| Arc::as_ptr(columns)).flat_map(|columns| {
        let full_names = columns.list.iter().map(|column| column.full_name.as_ref().map(|full| full.text.to_string()));
        distinct_names(columns).zip(full_names)
    });
    names.unique()
}
