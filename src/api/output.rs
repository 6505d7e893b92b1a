//! A form that the rules derive.

use serde::Serialize;

use crate::analysis::lexicon::Lexicon;
use crate::analysis::lexicon::describe::Describer;
use crate::morphology::Output;

/// A derived form, with the best rule that yields it.
#[derive(Clone, Debug, Serialize)]
pub struct OutputReport {
    pub form: String,
    pub confidence: f64,
    pub hits: u32,
    pub scope: u32,
    pub rule: String,
}

pub(super) fn describe_outputs(lexicon: &Lexicon, outputs: &[Output], describer: &mut Describer) -> Vec<OutputReport> {
    let mut reports = Vec::new();
    for Output { form, rule } in outputs {
        reports.push(OutputReport {
            form: lexicon.inventory.spell(form),
            confidence: rule.confidence,
            hits: rule.hits,
            scope: rule.scope,
            rule: describer.rule(rule),
        });
    }
    reports
}
