//! What the rules make of nonce words.

use itertools::Itertools;
use serde::Serialize;

use super::cells::{CellNames, ChosenCells, learn, lexicon_of};
use super::error::Error;
use super::output::{OutputReport, describe_outputs};
use crate::analysis::Analysis;
use crate::analysis::lexicon::Lexicon;
use crate::analysis::phonetics::is_unknown;
use crate::foundation::{CancellationToken, limits};
use crate::morphology::Tags;
use crate::phonology::Segment;
use crate::render::reports;
use crate::render::table::Table;

#[derive(Clone, Debug, Default)]
pub struct WugOptions {
    pub cells: CellNames,
    /// The forms to derive from. With none, the file's own wugs and `?` cells are taken.
    pub forms: Vec<String>,
    /// The values that the forms have in the `@` columns.
    pub tags: Vec<String>,
}

#[derive(Serialize)]
pub struct WugsReport {
    pub predictions: Vec<WugPrediction>,
    /// A sentence for each segment of the given forms that has no features.
    #[serde(skip)]
    pub notes: Vec<String>,
}

#[derive(Serialize)]
pub struct WugPrediction {
    pub form: String,
    pub from: String,
    pub to: String,
    /// The best first.
    pub outputs: Vec<OutputReport>,
    #[serde(skip)]
    pub table: Table,
}

/// One cell to derive, for one word.
struct Question<'a> {
    text: String,
    variants: Vec<&'a [Segment]>,
    tags: Tags,
    from: usize,
    to: usize,
}

/// Derives the other cells of some forms.
pub fn wugs(
    analysis: &mut Analysis,
    options: &WugOptions,
    cancellation: &CancellationToken,
) -> Result<WugsReport, Error> {
    let lexicon = lexicon_of(analysis)?;
    let cells = ChosenCells::resolve(lexicon, &options.cells, cancellation)?;
    let forms = options.forms.iter().map(|form| lexicon.segment_wug(form)).collect_vec();
    if forms.iter().any(|form| form.len() > limits::FORM_SEGMENTS) {
        return Err(Error::FormTooLong);
    }
    let tags = lexicon.wug_tags(&options.tags).map_err(Error::UnknownTag)?;

    if forms.is_empty() {
        let tag_override = if options.tags.is_empty() { None } else { Some(tags) };
        let questions = questions_in_file(lexicon, cells, tag_override);
        return Ok(WugsReport { predictions: answer(lexicon, questions, cancellation)?, notes: Vec::new() });
    }
    let (mut questions, mut notes) = (Vec::new(), Vec::new());
    for (text, form) in options.forms.iter().zip(&forms) {
        for &segment in form.iter().unique() {
            if is_unknown(segment, &lexicon.inventory) {
                notes.push(format!("`{}` in `{text}` has no features.", lexicon.inventory.name(segment)));
            }
        }
        for (from, to) in cells.pairs(lexicon) {
            questions.push(Question { text: text.clone(), variants: vec![form], tags, from, to });
        }
    }
    Ok(WugsReport { predictions: answer(lexicon, questions, cancellation)?, notes })
}

fn questions_in_file(lexicon: &Lexicon, cells: ChosenCells, tag_override: Option<Tags>) -> Vec<Question<'_>> {
    let mut questions = Vec::new();
    for word in lexicon.words() {
        let Some(from) = cells.from.or(word.source()).filter(|&from| word.has(from)) else { continue };
        // A wug can be asked for any cell, unless its `?`s say which and no target is named.
        let asks_for_all = word.is_wug && (cells.to.is_some() || word.queries().is_empty());
        let targets = if asks_for_all { (0..lexicon.cells.len()).collect() } else { word.queries() };
        for to in targets {
            if to != from && cells.includes_target(to) {
                let variants = word.forms(from).map(|(_, segments)| segments).collect();
                questions.push(Question {
                    text: word.text(from),
                    variants,
                    tags: tag_override.unwrap_or(word.tags()),
                    from,
                    to,
                });
            }
        }
    }
    questions
}

fn answer(
    lexicon: &Lexicon,
    questions: Vec<Question>,
    cancellation: &CancellationToken,
) -> Result<Vec<WugPrediction>, Error> {
    let pairs = questions.iter().map(|question| (question.from, question.to)).collect_vec();
    let mappings = learn(lexicon, &pairs, cancellation)?;
    let (mut predictions, mut describer) = (Vec::new(), lexicon.describer());
    for Question { text, variants, tags, from, to } in questions {
        let outputs = lexicon.predict(&mappings[&(from, to)], variants.into_iter(), tags);
        predictions.push(WugPrediction {
            form: text,
            from: lexicon.cell_name(from).to_owned(),
            to: lexicon.cell_name(to).to_owned(),
            outputs: describe_outputs(lexicon, &outputs, &mut describer),
            table: reports::outputs_table(lexicon, &outputs, &mut describer),
        });
    }
    Ok(predictions)
}
