//! Praat's `OTGrammar`, `PairDistribution` and `Collection`, as text files.
//!
//! An `OTGrammar` has the constraints and the tableaux, but no winners. Those are in a `PairDistribution`, which gives
//! a weight to pairs of an input and an output. The two may be saved apart, or together as a `Collection`.

mod frequencies;
mod objects;
mod tokens;
mod trigraphs;

use itertools::Itertools;

use self::frequencies::add_frequencies;
#[cfg(feature = "disk")]
pub use self::objects::is_distribution;
use self::objects::{PraatFile, PraatGrammar};
pub use self::trigraphs::encode;
use crate::syntax::model::declaration::{Declaration, Statement};
use crate::syntax::model::tableaux::Block;
use crate::syntax::{Code, Problem, Slice, TextRange, code_span};

/// Reads a grammar. If the file has no distribution, `beside` is asked for the text of the one next to it, and gives
/// `None` if there is no such file or a message if it cannot be read.
pub fn read(text: &str, beside: impl FnOnce() -> Option<Result<String, String>>) -> Block {
    let PraatFile { grammar, distributions, mut problems } = PraatFile::read(text);
    let PraatGrammar { mut block, ranking_values } = grammar.unwrap_or_default();
    let text = Slice::whole(text);
    let first_line = text.lines().next().unwrap_or_default().span();

    if block.header.is_none() && problems.is_empty() {
        let message =
            "This file holds no OTGrammar. Open the grammar that goes with it, and its winners are read from here.";
        problems.push(Problem::syntax(first_line, message));
    }
    if let Some(first) = distributions.first() {
        if distributions.len() > 1 {
            let message = format!(
                "The winners come from {}, the first of {} distributions in this file.",
                code_span(&first.name.text),
                distributions.len()
            );
            problems.push(Problem::new(Code::Note, first.name.span, message));
        }
        problems.extend(add_frequencies(&mut block, first));
    } else {
        match beside() {
            Some(Ok(other)) => problems.extend(add_frequencies_from_file(&mut block, &other, first_line)),
            Some(Err(message)) => problems.push(Problem::syntax(first_line, message)),
            None => {}
        }
    }
    // With no winners to learn from, the grammar's own ranking stands.
    if block.tableaux.iter().all(|tableau| tableau.winner().is_none())
        && let Some(ranking) = ranking_by_values(&block, &ranking_values)
    {
        block.declarations.push(ranking);
    }
    Block { len: text.end(), problems, ..block }
}

/// Takes the frequencies from another file's distribution. Its problems are shown at `span` in this file.
fn add_frequencies_from_file(block: &mut Block, text: &str, span: TextRange) -> Vec<Problem> {
    let PraatFile { distributions, mut problems, .. } = PraatFile::read(text);
    if let Some(distribution) = distributions.first() {
        problems.extend(add_frequencies(block, distribution));
    }
    let moved_here = |problem: &Problem| {
        Problem::syntax(span, format!("In the PairDistribution beside this file: {}", problem.message))
    };
    problems.iter().map(moved_here).collect()
}

/// A `rank` line with the constraints from the highest ranking value down. `None` if all values are equal.
fn ranking_by_values(block: &Block, values: &[f64]) -> Option<Declaration> {
    let ranked = block.columns.list.iter().zip(values).sorted_by(|(_, a), (_, b)| b.total_cmp(a));
    let by_value = ranked.chunk_by(|&(_, &value)| value);
    let groups =
        by_value.into_iter().map(|(_, group)| group.map(|(column, _)| column.name.clone()).collect_vec()).collect_vec();
    if groups.len() < 2 {
        return None;
    }
    Some(Declaration::without_keyword(groups[0][0].span, Statement::Rank(groups)))
}
