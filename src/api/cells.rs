//! Which cells of a lexicon to derive from which, and the learning of those mappings.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;

use super::error::Error;
use crate::analysis::lexicon::{Lexicon, Mapping};
use crate::analysis::{Analysis, Body};
use crate::foundation::CancellationToken;

#[derive(Clone, Debug, Default)]
pub struct CellNames {
    /// The cell to derive from. By default it is the base.
    pub from: Option<String>,
    /// The cell to derive. By default all the others are derived.
    pub to: Option<String>,
}

/// The cells that were named.
#[derive(Clone, Copy)]
pub(super) struct ChosenCells {
    pub from: Option<usize>,
    pub to: Option<usize>,
}

/// Keyed by source cell and target cell.
pub(super) type Mappings = BTreeMap<(usize, usize), Arc<Mapping>>;

pub(super) fn lexicon_of(analysis: &mut Analysis) -> Result<&mut Lexicon, Error> {
    match &mut analysis.body {
        Body::Lexicon(lexicon) => Ok(lexicon),
        Body::Tableaux(_) => Err(Error::NeedsLexicon),
    }
}

impl ChosenCells {
    /// Also runs base selection, if the cell to derive from depends on it.
    pub fn resolve(lexicon: &mut Lexicon, names: &CellNames, cancellation: &CancellationToken) -> Result<Self, Error> {
        let find = |name: &Option<String>| match name {
            Some(name) => lexicon.find_cell(name).map(Some).map_err(Error::UnknownCell),
            None => Ok(None),
        };
        let cells = Self { from: find(&names.from)?, to: find(&names.to)? };
        if cells.from.is_some() && cells.from == cells.to {
            return Err(Error::SameCell);
        }
        if cells.from.is_none() && (lexicon.needs_selection() || cells.target_is_base(lexicon)) {
            lexicon.select_base(cancellation).map_err(Error::stopped_learning)?;
        }
        Ok(cells)
    }

    pub fn target_is_base(self, lexicon: &Lexicon) -> bool {
        self.to.is_some() && self.to == lexicon.base()
    }

    pub fn includes_target(self, cell: usize) -> bool {
        self.to.is_none_or(|to| to == cell)
    }

    /// The cell to derive from, paired with each cell to derive.
    pub fn pairs(self, lexicon: &Lexicon) -> Vec<(usize, usize)> {
        let Some(from) = self.source(lexicon) else { return Vec::new() };
        let mut pairs = Vec::new();
        for to in 0..lexicon.cells.len() {
            if to != from && self.includes_target(to) {
                pairs.push((from, to));
            }
        }
        pairs
    }

    /// The named cell, or else the base, or else the best cell other than the target.
    fn source(self, lexicon: &Lexicon) -> Option<usize> {
        if self.from.is_some() {
            return self.from;
        }
        if lexicon.base().is_some() && !self.target_is_base(lexicon) {
            return lexicon.base();
        }
        lexicon.selection()?.cells.iter().map(|ranked| ranked.cell).find(|&cell| Some(cell) != self.to)
    }
}

pub(super) fn learn(
    lexicon: &Lexicon,
    pairs: &[(usize, usize)],
    cancellation: &CancellationToken,
) -> Result<Mappings, Error> {
    let pairs = pairs.iter().copied().unique().collect_vec();
    let learnt = lexicon.mappings(&pairs, cancellation).map_err(Error::stopped_learning)?;
    let mut mappings = Mappings::new();
    for (pair, mapping) in pairs.into_iter().zip(learnt) {
        mappings.insert(pair, mapping.map_err(Error::stopped_learning)?);
    }
    Ok(mappings)
}
