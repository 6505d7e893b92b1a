use itertools::Itertools;

use crate::analysis::ranking::Ranking;
use crate::analysis::{Analysis, listed};
use crate::foundation::Set;
use crate::ide::markdown::prose;
use crate::ot::{Pair, proof};
use crate::render::reports;
use crate::syntax::code;

/// How many rankings above and below a constraint are listed.
const SHOWN: usize = 5;

pub fn hover(analysis: &Analysis, name: &str) -> Option<Vec<String>> {
    let constraints = analysis.ranking().map_or(analysis.constraints(), |ranking| &ranking.constraints);
    let id = constraints.find(name).or_else(|| constraints.find_by_either_name(name))?;
    let own = &constraints[id];
    let line = own.declaration.map(|line| &analysis.declared().constraints[line]);
    let full_name =
        own.full_name.iter().filter(|full| **full != own.name).map(|full| format!(" ({})", code(full))).join("");
    let guess = match (own.is_inferred, analysis.source.format.is_native()) {
        (false, _) => "",
        (true, true) => ", guessed from its name. Declare it to change that",
        (true, false) => {
            ", guessed from its name. The settings `manicule.faithfulness` and `manicule.markedness` change that"
        }
    };
    let definition =
        line.and_then(|line| line.written.as_ref()).map(|written| format!(" = {}", code(written))).unwrap_or_default();
    let mut paragraphs = vec![format!("{}{full_name}{definition}: {}{guess}", code(&own.name), own.kind.name())];
    paragraphs.extend(line.map(|line| prose(&line.description)));
    paragraphs.extend(own.copy_of.as_ref().map(|(general, tag)| {
        format!("The copy of {} that sees only words tagged {}.", code(constraints.name(*general)), code(tag))
    }));
    let Some(ranking) = analysis.ranking() else { return Some(paragraphs) };

    let (level, hierarchy) = (ranking.levels[id], ranking.explained());
    paragraphs.push(format!(
        "**Stratum {} of {}.** {}",
        level + 1,
        hierarchy.steps.len(),
        reports::reason(ranking, &hierarchy.steps[level])
    ));
    paragraphs.extend(
        analysis
            .tableaux()
            .and_then(|tableaux| tableaux.fit()?.weights.get(id))
            .map(|weight| format!("MaxEnt weight: {weight:.2}")),
    );
    let copies = ranking.constraints.iter().positions(|other| other.copy_of.as_ref().is_some_and(|copy| copy.0 == id));
    paragraphs.extend(copies.filter_map(|copy| learnt_copy(ranking, copy)).take(SHOWN));

    let basis = match ranking.basis() {
        Ok(basis) => basis,
        Err(reason) => return Some(paragraphs.into_iter().chain([reason]).collect()),
    };
    let above = basis
        .iter()
        .filter(|rule| rule.w.contains(id))
        .flat_map(|rule| rule.l.iter().map(|l| (&rule.w, l)))
        .collect_vec();
    let below = basis.iter().filter(|rule| rule.l.contains(id)).map(|rule| (&rule.w, id)).collect_vec();
    if above.is_empty() && below.is_empty() {
        paragraphs.push("The data do not rank it with respect to any other constraint.".to_owned());
    }
    for (title, rules) in [("It must dominate", above), ("It must be dominated", below)]
        .into_iter()
        .filter(|(_, rules)| !rules.is_empty())
    {
        let more = (rules.len() > SHOWN).then(|| format!("- and {} more", rules.len() - SHOWN));
        let lines = rules.iter().take(SHOWN).map(|&(w, l)| {
            format!("- {}: {}", code(&ranking.argument(&Pair::new(w.iter(), [l]), 4)), proven(analysis, ranking, w, l))
        });
        paragraphs.push(format!("{title}:\n{}", lines.chain(more).join("\n")));
    }
    Some(paragraphs)
}

fn proven(analysis: &Analysis, ranking: &Ranking, w: &Set, l: usize) -> String {
    let evidence = analysis
        .evidence(&proof(ranking.pairs(), w, l), 1)
        .into_iter()
        .flatten()
        .sorted_by_key(|evidence| evidence.span);
    listed(
        evidence.map(|evidence| {
            format!("{} (line {})", code(&evidence.comparison()), analysis.line_number(evidence.span.start))
        }),
        "with",
        2,
    )
}

fn learnt_copy(ranking: &Ranking, copy: usize) -> Option<String> {
    let learnt = ranking.learnt.as_ref()?;
    let (words, kept_for) = learnt.copies.get(copy.checked_sub(learnt.first_copy)?)?;
    let kept = kept_for
        .iter()
        .map(|reason| format!(" It has more words than the threshold, but stays indexed, because otherwise {reason}."))
        .join("");
    Some(format!(
        "{}, in stratum {}, is for {}.{kept}",
        code(ranking.constraints.name(copy)),
        ranking.levels[copy] + 1,
        listed(words.iter().map(|word| code(word)), "and", 6)
    ))
}

/// Why a word carries its copies: the errors that it made.
pub(super) fn indexing(ranking: &Ranking, key: &str) -> Vec<String> {
    let Some((copies, errors)) =
        ranking.learnt.as_ref().and_then(|learnt| learnt.words.get(key)).filter(|word| !word.0.is_empty())
    else {
        return Vec::new();
    };
    let indexed =
        errors.iter().filter(|(slot, _)| copies.iter().any(|&copy| ranking.support.pair(*slot).w.contains(copy)));
    let lines = indexed.take(SHOWN).map(|(slot, comparison)| {
        format!("- {} needs {}", code(comparison), code(&ranking.argument(ranking.support.pair(*slot), 4)))
    });
    [format!("**{}.** What makes it an exception:\n{}", ranking.labels(copies).join(", "), lines.format("\n"))]
        .into_iter()
        .chain(copies.iter().filter_map(|&copy| learnt_copy(ranking, copy)))
        .collect()
}
