//! `manicule rules`, `wug`, `base` and `level`.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;
use serde_json::{Value, json};

use super::args::{BaseArgs, CellFlags, LevelArgs, LexiconInput, RankingFlags, RulesArgs, WugArgs, options};
use super::check::report;
use super::output::{self, Terminal};
use super::{CommandResult, Failure, open};
use crate::analysis::lexicon::describe::Describer;
use crate::analysis::lexicon::{Lexicon, Mapping, Word};
use crate::analysis::{Analysis, Body};
use crate::foundation::{Stop, limits};
use crate::morphology::{self, Tags};
use crate::phonology::Segment;
use crate::render::reports;

/// A lexicon with its errors reported, and the cells that the command line names.
struct OpenLexicon {
    analysis: &'static Analysis,
    lexicon: &'static Lexicon,
    is_clean: bool,
    from: Option<usize>,
    to: Option<usize>,
    /// The forms given on the command line.
    forms: Vec<Vec<Segment>>,
}

impl From<Stop> for Failure {
    fn from(_: Stop) -> Self {
        Lexicon::too_many_rules().into()
    }
}

impl OpenLexicon {
    /// Base selection is run only if some word's source depends on it. `None` for `cells` asks for no source.
    fn new(input: &LexiconInput, cells: Option<&CellFlags>, forms: &[String]) -> Result<Self, Failure> {
        let analysis =
            open(&input.file, &input.reading, options(&input.reading, &RankingFlags::default(), &input.learning))?;
        let Body::Lexicon(lexicon) = &mut analysis.body else {
            return Err(format!(
                "{} holds tableaux, and this command is for lexicons. Try `manicule rank`.",
                input.file.display()
            )
            .into());
        };
        let cell = |name: Option<&String>| name.map(|name| lexicon.find_cell(name)).transpose();
        let (from, to) =
            (cell(cells.and_then(|cells| cells.from.as_ref()))?, cell(cells.and_then(|cells| cells.to.as_ref()))?);
        if from.is_some() && from == to {
            return Err("`--from` and `--to` name the same cell.".to_owned().into());
        }
        let is_target_the_base = to.is_some() && to == lexicon.base();
        if cells.is_some() && from.is_none() && (lexicon.needs_selection() || is_target_the_base) {
            lexicon.select_base(&output::progress())?;
        }
        let forms = forms.iter().map(|form| lexicon.segment_wug(form)).collect_vec();
        if forms.iter().any(|form| form.len() > limits::FORM_SEGMENTS) {
            return Err(format!("A form can have at most {} segments.", limits::FORM_SEGMENTS).into());
        }
        let analysis = &*analysis;
        let lexicon = analysis.lexicon().expect("it is a lexicon");
        if lexicon.cells.len() < 2 {
            output::note("Rules relate two cells, and this lexicon has fewer than two columns of forms.");
        }
        Ok(Self { analysis, lexicon, is_clean: report(analysis, false), from, to, forms })
    }

    /// The mappings asked for: from the named cell or the base, to the named cell or all the others.
    fn cell_pairs(&self) -> Vec<(usize, usize)> {
        let ranked =
            self.lexicon.selection().into_iter().flat_map(|selection| &selection.cells).map(|ranked| ranked.cell);
        let from =
            self.from.or_else(|| self.lexicon.base().into_iter().chain(ranked).find(|&cell| Some(cell) != self.to));
        let targets = (0..self.lexicon.cells.len()).filter(|&to| self.to.is_none_or(|named| named == to));
        from.into_iter().cartesian_product(targets).filter(|(from, to)| from != to).collect()
    }

    fn learn(
        &self,
        pairs: impl IntoIterator<Item = (usize, usize)>,
    ) -> Result<BTreeMap<(usize, usize), Arc<Mapping>>, Failure> {
        let pairs = pairs.into_iter().unique().collect_vec();
        let mappings = self.lexicon.mappings(&pairs, &output::progress())?;
        pairs.into_iter().zip(mappings).map(|(cells, mapping)| Ok((cells, mapping?))).collect()
    }

    fn name(&self, cell: usize) -> &str {
        self.lexicon.cell_name(cell)
    }

    fn outputs_json(&self, outputs: &[morphology::Output], describer: &mut Describer) -> Vec<Value> {
        let output = |morphology::Output { form, rule }: &morphology::Output| json!({ "form": self.lexicon.inventory.spell(form), "confidence": rule.confidence, "hits": rule.hits, "scope": rule.scope, "rule": describer.rule(rule) });
        outputs.iter().map(output).collect()
    }
}

#[derive(serde::Serialize)]
struct RuleJson<'a> {
    from: &'a str,
    to: &'a str,
    rule: String,
    hits: u32,
    scope: u32,
    confidence: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    words: Option<Value>,
}

#[derive(Default, serde::Serialize)]
struct RulesJson<'a> {
    rules: Vec<RuleJson<'a>>,
    repairs: Vec<Value>,
}

pub fn rules(args: &RulesArgs, output: &mut Terminal) -> CommandResult {
    let job = OpenLexicon::new(&args.input, Some(&args.cells), &[])?;
    let (lexicon, mut all) = (job.lexicon, RulesJson::default());
    for ((from, to), mapping) in job.learn(job.cell_pairs())? {
        let mut rules = reports::best_rules(lexicon, &mapping);
        let count = rules.len();
        rules.truncate(args.top.unwrap_or(count));
        let repairs = mapping
            .grammar
            .repairs()
            .iter()
            .map(|repair| (lexicon.sequence_text(&repair.from), lexicon.sequence_text(&repair.to)));
        let words = |rule| {
            let coverage = lexicon.coverage(&mapping, rule, from, to);
            [coverage.hits, coverage.exceptions]
                .map(|words| words.into_iter().map(|(_, source, target)| (source, target)).collect_vec())
        };
        if output.is_json {
            all.repairs.extend(repairs.map(|(from, to)| json!({ "from": from, "to": to })));
            all.rules.extend(rules.iter().map(|(rule, text)| {
                let words = args
                    .words
                    .then(|| words(rule))
                    .map(|[hits, exceptions]| json!({ "hits": hits, "exceptions": exceptions }));
                RuleJson {
                    from: job.name(from),
                    to: job.name(to),
                    rule: text.clone(),
                    hits: rule.hits,
                    scope: rule.scope,
                    confidence: rule.confidence,
                    words,
                }
            }));
            continue;
        }
        output.text(format!("{} → {}: {count} rules", job.name(from), job.name(to)))?;
        repairs.into_iter().try_for_each(|(from, to)| output.text(format!("repair: {from} → {to}")))?;
        for (index, line) in reports::rules_table(&rules).text().lines().enumerate() {
            output.text(line)?;
            let listed = index.checked_sub(1).filter(|_| args.words).map(|index| words(&rules[index].0));
            for (title, words) in ["hits", "exceptions"]
                .into_iter()
                .zip(listed.into_iter().flatten())
                .filter(|(_, words)| !words.is_empty())
            {
                output.text(format!(
                    "    {title}: {}",
                    words.iter().map(|(source, target)| format!("{source} → {target}")).join(", ")
                ))?;
            }
        }
        output.text("")?;
    }
    if output.is_json {
        all.rules.sort_by(|a, b| b.confidence.total_cmp(&a.confidence));
        all.repairs = all.repairs.into_iter().unique().collect();
        output.json(&all)?;
    }
    Ok(job.is_clean)
}

/// A form to derive from, in its variants, and the cells.
struct Question<'a> {
    text: String,
    variants: Vec<&'a [Segment]>,
    tags: Tags,
    cells: (usize, usize),
}

pub fn wug(args: &WugArgs, output: &mut Terminal) -> CommandResult {
    let job = OpenLexicon::new(&args.input, Some(&args.cells), &args.forms)?;
    let (lexicon, tags) = (job.lexicon, job.lexicon.wug_tags(&args.tag)?);
    let mut questions = Vec::new();
    for (text, form) in args.forms.iter().zip(&job.forms) {
        let unknown =
            form.iter().filter(|&&segment| crate::analysis::phonetics::is_unknown(segment, &lexicon.inventory));
        unknown.unique().for_each(|&segment| {
            output::note(&format!("`{}` in `{text}` has no features.", lexicon.inventory.name(segment)))
        });
        questions.extend(job.cell_pairs().into_iter().map(|cells| Question {
            text: text.clone(),
            variants: vec![form],
            tags,
            cells,
        }));
    }
    for word in lexicon.words().filter(|_| args.forms.is_empty()) {
        let Some(from) = job.from.or(word.source()).filter(|&from| word.has(from)) else { continue };
        let asked = |&to: &usize| to != from && job.to.is_none_or(|named| named == to);
        let is_scored = word.is_wug && (job.to.is_some() || word.queries().is_empty());
        let targets = if is_scored { (0..lexicon.cells.len()).collect() } else { word.queries() };
        let (variants, tags) =
            (word.forms(from).map(|form| form.1).collect_vec(), if args.tag.is_empty() { word.tags() } else { tags });
        questions.extend(targets.into_iter().filter(asked).map(|to| Question {
            text: word.text(from),
            variants: variants.clone(),
            tags,
            cells: (from, to),
        }));
    }
    if questions.is_empty() && args.forms.is_empty() {
        output::note("The file asks for no such prediction. Name some forms, or add rows after a `wugs:` line.");
    }
    let mappings = job.learn(questions.iter().map(|question| question.cells))?;
    let (mut predictions, mut describer) = (Vec::new(), lexicon.describer());
    for Question { text, variants, tags, cells } in questions {
        let (from, to, outputs) =
            (job.name(cells.0), job.name(cells.1), lexicon.predict(&mappings[&cells], variants.into_iter(), tags));
        if output.is_json {
            predictions.push(
                json!({ "form": text, "from": from, "to": to, "outputs": job.outputs_json(&outputs, &mut describer) }),
            );
        } else {
            let table = if outputs.is_empty() {
                "No rule applies.\n".to_owned()
            } else {
                reports::outputs_table(lexicon, &outputs).text()
            };
            output.text(format!("{text} ({from} → {to})\n{table}"))?;
        }
    }
    if output.is_json {
        output.json(&json!({ "predictions": predictions }))?;
    }
    Ok(job.is_clean)
}

pub fn base(args: &BaseArgs, output: &mut Terminal) -> CommandResult {
    let job = OpenLexicon::new(&args.input, None, &[])?;
    let selection = job.lexicon.select(args.top.map(usize::from), &output::progress())?;
    let base = selection.cells.first().map(|best| job.name(best.cell));
    if output.is_json {
        let with = |measures, more: Value| {
            let mut value = json!(measures);
            more.as_object().into_iter().flatten().for_each(|(key, own)| value[key] = own.clone());
            value
        };
        let cells = selection
            .cells
            .iter()
            .map(|own| with(own.measures, json!({ "cell": job.name(own.cell), "mean_rank": own.mean_rank })));
        let pairs = selection
            .pairs
            .iter()
            .map(|&(from, to, measures)| with(measures, json!({ "from": job.name(from), "to": job.name(to) })));
        output.json(&json!({ "base": base, "cells": cells.collect_vec(), "pairs": pairs.collect_vec() }))?;
    } else if let Some(verdict) = reports::best_base(job.lexicon, &selection) {
        output.text(format!("{verdict}\n\n{}", reports::selection_table(job.lexicon, &selection).text().trim_end()))?;
    }
    Ok(job.is_clean)
}

pub fn level(args: &LevelArgs, output: &mut Terminal) -> CommandResult {
    let job = OpenLexicon::new(&args.input, Some(&args.cells), &[])?;
    let lexicon = job.lexicon;
    let is_named = job.from.is_some() || job.to.is_some() && job.to == lexicon.base();
    let pairs = if is_named {
        job.cell_pairs()
    } else {
        lexicon.needed().iter().copied().filter(|cells| job.to.is_none_or(|to| to == cells.1)).collect()
    };
    let base = if is_named { pairs.first().map(|cells| cells.0) } else { lexicon.base() }.map(|base| job.name(base));
    let mappings = job.learn(pairs)?;
    let derives_from = |word: Word, from: usize| is_named || word.source() == Some(from);
    let exceptions = mappings.iter().flat_map(|(&(from, to), mapping)| lexicon.exceptions_in(mapping, from, to));
    let exceptions = exceptions.filter(|exception| derives_from(exception.word, exception.from));
    let exceptions = exceptions.sorted_by_key(|exception| (exception.word.index, exception.to)).collect_vec();
    if output.is_json {
        let mut describer = lexicon.describer();
        let forms = exceptions.iter().map(|own| {
            json!({
                "line": job.analysis.line_number(own.word.cell_span(own.to).unwrap_or_default().start),
                "cell": job.name(own.to),
                "from": job.name(own.from),
                "source": own.word.text(own.from),
                "attested": own.word.text(own.to),
                "predicted": lexicon.inventory.spell(&own.preferred.form),
                "outputs": job.outputs_json(&lexicon.derive(&mappings[&(own.from, own.to)], own.word, own.from), &mut describer),
            })
        });
        output.json(&json!({ "base": base, "forms": forms.collect_vec() }))?;
    } else if let Some(base) = base {
        output.text(format!("Deriving from {base}, the grammar would replace {} of the forms.", exceptions.len()))?;
        if !exceptions.is_empty() {
            output
                .text(format!("\n{}", reports::leveling_table(job.analysis, lexicon, &exceptions).text().trim_end()))?;
        }
    }
    Ok(job.is_clean)
}
