use itertools::Itertools;

use super::constraint::indexing;
use super::tableau::places;
use crate::analysis::lexicon::{Lexicon, Mapping, Word};
use crate::analysis::{Analysis, listed};
use crate::ide::markdown::{TABLE_ROWS, block, fates, outputs_block, segments_line};
use crate::morphology::{Output, Rule};
use crate::phonology::Segment;
use crate::render::reports::{self, decimal, percent};
use crate::render::table::Table;
use crate::syntax::{Span, code};

/// How many outputs, cells and words are listed.
const SHOWN: usize = 8;

pub fn hover(analysis: &Analysis, offset: u32) -> Option<(Span, Vec<String>)> {
    let lexicon = analysis.lexicon()?;
    let at = |word: Word<'_>| word.row.entries.iter().position(|entry| word.span(entry).touches(offset));
    let (word, index) = lexicon.words_in(Span::at(offset)).find_map(|word| Some((word, at(word)?)))?;
    let entry = &word.row.entries[index];
    let cell = lexicon.cells.binary_search(&entry.column).ok()?;
    let form = word.forms(cell).find(|form| std::ptr::eq(form.0, entry)).map(|form| form.1);
    let mut paragraphs = match word.source() {
        _ if lexicon.cells.len() < 2 => Vec::new(),
        Some(from) if from == cell => from_the_base(lexicon, word, from),
        Some(from) => lexicon.learnt(from, cell).map_or_else(
            || vec!["The rules are still being learnt.".to_owned()],
            |mapping| derivation(lexicon, mapping, word, (from, cell), form),
        ),
        None if word.all_forms().next().is_none() => vec!["This row has no form to derive from.".to_owned()],
        None => vec![
            "The base is still being selected. To name one yourself, add a `base` line above the table.".to_owned(),
        ],
    };
    if let Some((learnt, form)) = lexicon.phonotactics().zip(form) {
        match learnt.wugs.iter().find(|score| word.is_wug && *score.form == *entry.value.text) {
            Some(score) => paragraphs.push(fates(learnt, score)),
            None => paragraphs.extend(indexing(&learnt.ranking, &entry.value.text)),
        }
        paragraphs.extend(
            lexicon
                .as_learnt(form)
                .map(|(form, count)| places(&form, &count, &lexicon.constraints, &lexicon.inventory)),
        );
    }
    paragraphs.extend(form.map(|form| segments_line(form, &lexicon.inventory)));
    (!paragraphs.is_empty()).then(|| (word.span(entry), paragraphs))
}

pub fn cell(lexicon: &Lexicon, name: &str) -> Option<Vec<String>> {
    let cell = lexicon.find_cell(name).ok().filter(|_| lexicon.cells.len() > 1)?;
    let Some(selection) = lexicon.selection() else {
        return Some(vec!["The cells are still being compared.".to_owned()]);
    };
    let place = selection.cells.iter().position(|ranked| ranked.cell == cell)?;
    let mut table = reports::selection_table(lexicon, selection);
    table.rows = table
        .rows
        .into_iter()
        .enumerate()
        .filter(|(index, _)| *index < SHOWN || *index == place)
        .map(|(_, row)| row)
        .collect();
    let (name, accuracy) = (code(lexicon.cell_name(cell)), percent(selection.cells[place].measures.accuracy));
    Some(vec![
        format!(
            "As a base, {name} is number {} of {}. Rules from it get {accuracy} of the other forms right.",
            place + 1,
            selection.cells.len()
        ),
        block(&table.text()),
    ])
}

fn from_the_base(lexicon: &Lexicon, word: Word, from: usize) -> Vec<String> {
    let rows = (0..lexicon.cells.len()).filter_map(|to| {
        let best = lexicon.derive(lexicon.learnt(from, to)?, word, from).into_iter().next();
        let (form, score) = best.map_or((String::new(), String::new()), |best| {
            (lexicon.inventory.spell(&best.form), decimal(best.rule.confidence))
        });
        Some((None, vec![lexicon.cell_name(to).to_owned(), word.text(to), form, score]))
    });
    let table = Table::plain("", ["cell", "attested", "predicted", "confidence"], rows.take(TABLE_ROWS));
    let title = format!("This word's other forms are derived from {}.", code(lexicon.cell_name(from)));
    [title].into_iter().chain((!table.rows.is_empty()).then(|| block(&table.text()))).collect()
}

fn derivation(
    lexicon: &Lexicon,
    mapping: &Mapping,
    word: Word,
    (from, to): (usize, usize),
    typed: Option<&[Segment]>,
) -> Vec<String> {
    let outputs = lexicon.derive(mapping, word, from);
    let source = format!("{} ({})", code(&word.text(from)), code(lexicon.cell_name(from)));
    let own = outputs.iter().find(|output| typed.is_none_or(|typed| output.form == typed));
    let spelt = |output: &Output| code(&lexicon.inventory.spell(&output.form));
    let better = outputs.first().filter(|best| own.is_none_or(|own| own.rule.confidence < best.rule.confidence));
    let mut paragraphs = vec![match (own, better) {
        (Some(own), None) => format!("{} is derived from {source}:", spelt(own)),
        (Some(own), Some(best)) => {
            format!("From {source} the grammar prefers {}. The best rule for {} is:", spelt(best), spelt(own))
        }
        (None, Some(best)) => format!("No rule derives this form from {source}. The grammar gives {}:", spelt(best)),
        (None, None) => format!("No rule applies to {source}."),
    }];
    paragraphs.extend(own.or(better).into_iter().flat_map(|output| rule(lexicon, mapping, &output.rule, from, to)));
    paragraphs.extend((outputs.len() > 1).then(|| outputs_block(lexicon, &outputs)));
    let repairs = mapping.grammar.repairs().iter().map(|repair| {
        code(&format!("{} → {}", lexicon.sequence_text(&repair.from), lexicon.sequence_text(&repair.to)))
    });
    paragraphs.extend(
        (repairs.len() > 0).then(|| format!("After every rule come the repairs {}.", listed(repairs, "and", 4))),
    );
    paragraphs
}

fn rule(lexicon: &Lexicon, mapping: &Mapping, rule: &Rule, from: usize, to: usize) -> Vec<String> {
    let mut describer = lexicon.describer();
    let reliability = percent(f64::from(rule.hits) / f64::from(rule.scope));
    let mut lines = vec![format!(
        "- **{}/{}** words, reliability {reliability}, confidence **{}**",
        rule.hits,
        rule.scope,
        decimal(rule.confidence)
    )];
    for class in [rule.left.class, rule.right.class].into_iter().filter(|&class| class != 0).dedup() {
        lines.push(format!("- {} is {}", code(describer.class(class)), code(&lexicon.members(class).join(" "))));
    }
    let coverage = lexicon.coverage(mapping, rule, from, to);
    for (title, words) in [("Right for", coverage.hits), ("Wrong for", coverage.exceptions)]
        .into_iter()
        .filter(|(_, words)| !words.is_empty())
    {
        let more = if words.len() > SHOWN { format!(" and {} more", words.len() - SHOWN) } else { String::new() };
        lines.push(format!(
            "- {title} {}{more}",
            words.iter().take(SHOWN).map(|(_, _, target)| code(target)).join(", ")
        ));
    }
    vec![code(&describer.rule(rule)), lines.join("\n")]
}
