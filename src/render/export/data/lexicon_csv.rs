//! Lays a lexicon out for CSV, with a row for each word and a column for each paradigm cell. No declaration survives.

use super::delimited::SheetValue;
use super::lexicon_rows::rows;
use super::losses::report_lost;
use crate::analysis::lexicon::Lexicon;
use crate::morphology::Level;
use crate::phonology::Spelling;

pub fn table(lexicon: &Lexicon, losses: &mut Vec<String>) -> Vec<Vec<SheetValue>> {
    report_lost("CSV", &lost(lexicon), losses);
    rows(lexicon, losses).into_iter().map(|row| row.into_iter().map(SheetValue::Text).collect()).collect()
}

fn lost(lexicon: &Lexicon) -> Vec<&'static str> {
    let Lexicon { declared, inventory, .. } = lexicon;
    let mut lost = Vec::new();
    if !inventory.is_ipa() {
        lost.push("choice of features");
    }
    if inventory.spelling() != Spelling::LongestMatch || inventory.has_sequences() {
        lost.push("way of cutting forms into segments");
    }
    if !declared.illegal.is_empty() {
        lost.push("illegal sequences");
    }
    if lexicon.is_base_given() {
        lost.push("base");
    }
    if declared.confidence != Level::DEFAULT || declared.impugnment.is_some() {
        lost.push("confidence and impugnment levels");
    }
    if !declared.constraints.is_empty() {
        lost.push("constraints");
    }
    if lexicon.words().flat_map(|word| word.all_forms()).any(|form| form.entry.value.text.contains(';')) {
        lost.push("semicolons in forms (there they separate variants)");
    }
    lost
}
