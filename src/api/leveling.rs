//! The attested forms that the grammar would replace.

use serde::Serialize;

use super::cells::{CellNames, ChosenCells, learn, lexicon_of};
use super::error::Error;
use super::output::{OutputReport, describe_outputs};
use crate::analysis::Analysis;
use crate::foundation::CancellationToken;
use crate::render::reports;
use crate::render::table::Table;

#[derive(Serialize)]
pub struct LevelingReport {
    /// The cell that the forms are derived from.
    pub base: Option<String>,
    /// In the order of the rows.
    pub forms: Vec<LeveledForm>,
    #[serde(skip)]
    pub table: Table,
}

#[derive(Clone, Debug, Serialize)]
pub struct LeveledForm {
    /// Counted from 1.
    pub line: usize,
    pub cell: String,
    /// The cell that it is derived from, and the word's form there.
    pub from: String,
    pub source: String,
    pub attested: String,
    pub predicted: String,
    /// All that the rules derive, the best first.
    pub outputs: Vec<OutputReport>,
}

/// Finds the forms to which the rules prefer another.
pub fn level(
    analysis: &mut Analysis,
    names: &CellNames,
    cancellation: &CancellationToken,
) -> Result<LevelingReport, Error> {
    let cells = ChosenCells::resolve(lexicon_of(analysis)?, names, cancellation)?;
    let lexicon = analysis.lexicon().ok_or(Error::NeedsLexicon)?;

    // Unless one cell is chosen for all, each word is derived from its own source: the best cell that it has.
    let has_one_source = cells.from.is_some() || cells.target_is_base(lexicon);
    let pairs = if has_one_source {
        cells.pairs(lexicon)
    } else {
        lexicon.needed().iter().copied().filter(|&(_, to)| cells.includes_target(to)).collect()
    };
    let base = if has_one_source { pairs.first().map(|&(from, _)| from) } else { lexicon.base() };

    let mappings = learn(lexicon, &pairs, cancellation)?;
    let mut exceptions = Vec::new();
    for (&(from, to), mapping) in &mappings {
        for exception in lexicon.exceptions_in(mapping, from, to) {
            if has_one_source || exception.word.source() == Some(from) {
                exceptions.push(exception);
            }
        }
    }
    exceptions.sort_by_key(|exception| (exception.word.index, exception.to));

    let (mut forms, mut describer) = (Vec::new(), lexicon.describer());
    for exception in &exceptions {
        let (word, from, to) = (exception.word, exception.from, exception.to);
        let outputs = lexicon.derive(&mappings[&(from, to)], word, from);
        forms.push(LeveledForm {
            line: analysis.line_number(word.cell_span(to).unwrap_or_default().start),
            cell: lexicon.cell_name(to).to_owned(),
            from: lexicon.cell_name(from).to_owned(),
            source: word.text(from),
            attested: word.text(to),
            predicted: lexicon.inventory.spell(&exception.preferred.form),
            outputs: describe_outputs(lexicon, &outputs, &mut describer),
        });
    }
    Ok(LevelingReport {
        base: base.map(|cell| lexicon.cell_name(cell).to_owned()),
        forms,
        table: reports::leveling_table(analysis, lexicon, &exceptions),
    })
}
