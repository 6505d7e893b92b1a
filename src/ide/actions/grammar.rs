//! Actions that write a result into the file.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::analysis::lexicon::Lexicon;
use crate::analysis::ranking::Ranking;
use crate::analysis::{Analysis, Fix, listed};
use crate::ide::edits::{fix, rank_line, rank_text};
use crate::render::declarations::new_declaration;
use crate::syntax::model::declaration::{Learner, Statement};
use crate::syntax::model::lexicon::Role;
use crate::syntax::text::cells::Separator;
use crate::syntax::{Slice, Span};

/// On the first line, a declaration, or a word with a class: writes the ranking, or the whole learnt grammar.
pub fn write(analysis: &Analysis, lines: Span) -> Vec<Fix> {
    let Some(ranking) = analysis.ranking().filter(|ranking| ranking.is_consistent()) else { return Vec::new() };
    let is_on_top =
        lines.start == 0 || analysis.declared().own.iter().any(|(start, line)| line.span.shifted(*start).meets(lines));
    let mut fixes = is_on_top
        .then(|| rank_line(analysis))
        .flatten()
        .map(|edit| fix("Insert the ranking as a rank line", [edit]))
        .into_iter()
        .collect_vec();
    let Some(learnt) = ranking
        .learnt
        .as_ref()
        .filter(|learnt| ranking.learner == Learner::Stratified && (is_on_top || learnt.words.len() < 200))
    else {
        return fixes;
    };
    let categories = analysis.lexicon().map(Lexicon::categories).unwrap_or_default();
    let is_distinct =
        (learnt.first_copy..ranking.constraints.len()).map(|id| copy_name(ranking, id, &categories)).all_unique();
    fixes.extend(
        learnt_grammar(analysis, ranking, &FxHashMap::default())
            .map(|edits| fix("Write the learnt grammar and its tags into the file", edits)),
    );
    if !categories.is_empty() && is_distinct {
        let title = format!(
            "Write the learnt grammar, with {}",
            listed(categories.iter().sorted().map(|(label, category)| format!("{category} for {label}")), "and", 3)
        );
        fixes.extend(learnt_grammar(analysis, ranking, &categories).map(|edits| fix(title, edits)));
    }
    fixes
}

fn copy_name(ranking: &Ranking, id: usize, categories: &FxHashMap<&str, &str>) -> String {
    let renamed = ranking.constraints[id]
        .copy_of
        .as_ref()
        .and_then(|(general, label)| Some((general, categories.get(&**label)?)));
    renamed.map_or_else(
        || ranking.constraints.name(id).to_owned(),
        |(general, category)| format!("{}@{category}", ranking.constraints.name(*general)),
    )
}

/// The labels that have a category need no tags.
fn learnt_grammar(
    analysis: &Analysis,
    ranking: &Ranking,
    categories: &FxHashMap<&str, &str>,
) -> Option<Vec<(Span, String)>> {
    let labels = |key: &str| {
        ranking
            .labels(&ranking.copies_of(key, std::iter::empty()))
            .into_iter()
            .filter(|label| !categories.contains_key(label))
            .collect_vec()
    };
    // RCD gives back whatever strata a `rank` line states. BCD may split them, but has the bias that new data need.
    let learner = if ranking.is_kept_by_bcd() { Learner::Bcd } else { Learner::Rcd };
    let text = format!("learner {}\n{}", learner.name(), rank_text(ranking, |id| copy_name(ranking, id, categories)));
    let is_replaced = |statement: &Statement| matches!(statement, Statement::Learner(_) | Statement::Threshold(_));
    let mut replaced = analysis
        .declared()
        .own
        .iter()
        .filter(|(_, line)| is_replaced(&line.statement))
        .map(|(start, line)| line.span.shifted(*start));
    let mut edits = vec![replaced.next().map_or_else(|| new_declaration(analysis, &text), |line| (line, text.clone()))];
    edits.extend(replaced.map(|line| (line, String::new())));
    for located in analysis.tableaux().into_iter().flat_map(|tableaux| tableaux.tableaux()) {
        let tags = labels(&located.key()).iter().map(|label| format!(" @{label}")).join("");
        if !tags.is_empty() {
            edits.push((Span::at(located.tag_at()?), tags));
        }
    }
    if let Some(lexicon) = analysis.lexicon() {
        // A tag is for a whole row, so all the forms in it must need the same ones.
        let of_row = lexicon.attested_words().map(|word| {
            Some((
                word.line(),
                word.all_forms()
                    .map(|form| labels(&form.0.value.text))
                    .dedup()
                    .at_most_one()
                    .ok()?
                    .unwrap_or_default()
                    .join(" "),
            ))
        });
        let tagged = of_row.collect::<Option<Vec<_>>>()?.into_iter().filter(|(_, tags)| !tags.is_empty()).collect_vec();
        edits.extend(index_column(analysis, lexicon, tagged)?);
    }
    Some(edits)
}

/// Adds tags to the `@index` cells of some lines, making the column if there is none.
fn index_column(analysis: &Analysis, lexicon: &Lexicon, mut lines: Vec<(Span, String)>) -> Option<Vec<(Span, String)>> {
    let (model, mut edits) = (&lexicon.model, Vec::new());
    let existing = model.columns_with(Role::Index).next();
    if lines.is_empty() {
        return Some(edits);
    } else if crate::syntax::native::lexicon_file::native_separator(Slice::new(&analysis.text.to_string(), 0))
        != Separator::Native
    {
        return None;
    }
    match (existing, model.header) {
        (Some(_), _) => {}
        (None, Some(header)) => lines.push((header, "@index".to_owned())),
        (None, None) => edits.push((lexicon.words().next()?.line().at_start(), "word | @index\n".to_owned())),
    }
    let column = existing.unwrap_or(model.columns.len());
    for (line, tags) in lines {
        let text = analysis.slice(line);
        let cells = Separator::Native.cells(Slice::new(&text, line.start as usize));
        edits.push(match cells.get(column) {
            Some(cell) => (cell.span().at_end(), if cell.is_empty() { tags } else { format!(" {tags}") }),
            None => (line.at_end(), format!("{} {tags}", " |".repeat(column + 1 - cells.len()))),
        });
    }
    Some(edits)
}
