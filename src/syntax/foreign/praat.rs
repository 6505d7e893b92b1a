//! Praat's `OTGrammar`, `PairDistribution` and `Collection`. Labels and comments are free text, so this reads tokens.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::trigraphs::decode;
pub use super::trigraphs::encode;
use crate::foundation::Matrix;
use crate::syntax::model::declaration::{Declaration, Statement};
use crate::syntax::model::tableaux::{Block, Column, Columns, Row, Tableau};
use crate::syntax::text::mark::{self, number};
use crate::syntax::text::slice::is_padding;
use crate::syntax::{Code, Problem, Slice, Span, Text, code};

/// Reads a grammar. `beside` gives the text of the distribution next to it, if the file has none of its own.
pub fn read(text: &str, beside: impl FnOnce() -> Option<Result<String, String>>) -> Block {
    let mut file = File::read(text);
    let first = Span::new(0, Slice::new(text, 0).lines().next().map_or(0, |line| line.text.len()));
    let mut block = file.grammar.take().unwrap_or_default();
    block.len = text.len() as u32;
    if block.header.is_none() && file.problems.is_empty() {
        file.problems.push(Problem::syntax(
            first,
            "This file holds no OTGrammar. Open the grammar that goes with it, and its winners are read from here.",
        ));
    }
    if let [(name, _), _, ..] = &file.distributions[..] {
        let message = format!(
            "The winners come from {}, the first of {} distributions in this file.",
            code(&name.text),
            file.distributions.len()
        );
        file.problems.push(Problem::new(Code::Note, name.span, message));
    }
    if let Some((_, pairs)) = file.distributions.first() {
        file.problems.extend(add_frequencies(&mut block, pairs));
    } else if let Some(other) = beside() {
        let problems = other.map_or_else(
            |message| vec![Problem::syntax(first, message)],
            |other| {
                let other = File::read(&other);
                let unmatched = other.distributions.first().map(|(_, pairs)| add_frequencies(&mut block, pairs));
                let here = |problem: Problem| {
                    Problem::syntax(first, format!("In the PairDistribution beside this file: {}", problem.message))
                };
                other.problems.into_iter().chain(unmatched.unwrap_or_default()).map(here).collect()
            },
        );
        file.problems.extend(problems);
    }
    if block.tableaux.iter().all(|tableau| tableau.winner().is_none()) {
        let ranked = block.columns.list.iter().zip(&file.rankings).sorted_by(|a, b| b.1.total_cmp(a.1)).collect_vec();
        let groups = ranked
            .chunk_by(|a, b| a.1 == b.1)
            .map(|group| group.iter().map(|entry| entry.0.name.clone()).collect())
            .collect_vec();
        block.declarations.extend((groups.len() > 1).then(|| rank_line(groups, ranked[0].0.name.span)));
    }
    block.problems = file.problems;
    block
}

/// Whether the file has winners but no grammar, and so is only half of the data.
pub fn is_distribution(text: &str) -> bool {
    let mut tokens = Tokens::new(text);
    tokens.string("").and_then(|_| tokens.string("")).is_ok_and(|class| &*class.text == "PairDistribution")
}

fn rank_line(groups: Vec<Vec<Text>>, span: Span) -> Declaration {
    Declaration { span, keyword: span.at_start(), statement: Statement::Rank(groups) }
}

type Pairs = Vec<(Text, Text, f64)>;

/// Gives each candidate the weight of its pair.
fn add_frequencies(block: &mut Block, pairs: &Pairs) -> Vec<Problem> {
    let mut rows: FxHashMap<(&str, &str), Vec<(usize, usize)>> = FxHashMap::default();
    for (index, tableau) in block.tableaux.iter().enumerate() {
        for (row, candidate) in tableau.rows.iter().enumerate() {
            rows.entry((&tableau.input.text, &candidate.form.text)).or_default().push((index, row));
        }
    }
    rows.values_mut().for_each(|same| same.reverse());
    let (mut problems, mut weights) = (Vec::new(), Vec::new());
    for (input, output, weight) in pairs {
        // Repeated pairs go to the repeated candidates in turn, and any beyond those add up on the last.
        match rows.get_mut(&(&*input.text, &*output.text)) {
            Some(same) => weights.push((if same.len() > 1 { same.pop() } else { same.last().copied() }, *weight)),
            None if *weight > 0.0 => problems.push(Problem::syntax(
                output.span,
                format!("The grammar has no candidate {} for the input {}.", code(&output.text), code(&input.text)),
            )),
            None => {}
        }
    }
    for ((tableau, row), weight) in weights.into_iter().filter_map(|(place, weight)| Some((place?, weight))) {
        *block.tableaux[tableau].rows[row].frequency.get_or_insert(0.0) += weight;
    }
    problems
}

#[derive(Default)]
struct File {
    grammar: Option<Block>,
    rankings: Vec<f64>,
    distributions: Vec<(Text, Pairs)>,
    problems: Vec<Problem>,
}

impl File {
    fn read(text: &str) -> Self {
        let mut file = Self::default();
        let outcome = file.objects(&mut Tokens::new(text));
        file.problems.extend(outcome.err());
        file
    }

    fn objects(&mut self, tokens: &mut Tokens) -> Result<(), Problem> {
        tokens.string("the file type, \"ooTextFile\"")?;
        let class = tokens.string("the class of the object")?;
        if &*class.text != "Collection" {
            return self.object(&class, class.clone(), tokens);
        }
        for _ in 0..tokens.count("the number of objects")? {
            let class = tokens.string("the class of an object")?;
            self.object(&class, tokens.string("the name of the object")?, tokens)?;
        }
        Ok(())
    }

    fn object(&mut self, class: &Text, name: Text, tokens: &mut Tokens) -> Result<(), Problem> {
        match class.text.split_once(' ').unwrap_or((&class.text, "0")) {
            ("OTGrammar", version) if self.grammar.is_none() => {
                grammar(tokens, version == "2", self.grammar.insert(Block::default()), &mut self.rankings)
            }
            ("OTGrammar", version) => {
                self.problems.push(Problem::new(
                    Code::Note,
                    name.span,
                    "Only the first grammar in this file is analysed.",
                ));
                grammar(tokens, version == "2", &mut Block::default(), &mut Vec::new())
            }
            ("PairDistribution", _) => {
                let count = tokens.count("the number of pairs")?;
                let pair = |_| Ok((tokens.string("an input")?, tokens.string("an output")?, tokens.weight()?));
                self.distributions.push((name, (0..count).map(pair).try_collect()?));
                Ok(())
            }
            _ => Err(Problem::syntax(
                class.span,
                format!(
                    "A Praat {} cannot be read. Save only the OTGrammar and its PairDistribution.",
                    code(&class.text)
                ),
            )),
        }
    }
}

fn grammar(tokens: &mut Tokens, has_leak: bool, block: &mut Block, rankings: &mut Vec<f64>) -> Result<(), Problem> {
    if has_leak {
        tokens.number("the leak")?;
    }
    let mut list = Vec::new();
    for cell in 0..tokens.count("the number of constraints")? {
        list.push(Column { name: tokens.string("a constraint's name")?, full_name: None, cell });
        rankings.push(tokens.number("a ranking value")?);
        tokens.number("a disharmony")?;
        if has_leak {
            tokens.number("a plasticity")?;
        }
    }
    (block.columns, block.header) = (Arc::new(Columns::new(list, None)), Some(0));
    let list = &block.columns.list;
    for _ in 0..tokens.count("the number of fixed rankings")? {
        let mut named = || {
            let column = tokens.count("a constraint's number")?.checked_sub(1).and_then(|index| list.get(index));
            column
                .map(|column| vec![column.name.clone()])
                .ok_or_else(|| Problem::syntax(tokens.last, "No constraint has this number."))
        };
        let groups = vec![named()?, named()?];
        block.declarations.push(rank_line(groups, tokens.last));
    }
    for _ in 0..tokens.count("the number of tableaux")? {
        let input = tokens.string("an input")?;
        let (mut rows, mut marks) = (Vec::new(), Matrix::default());
        let count = tokens.count("the number of candidates")?;
        let line = input.span.to(tokens.last);
        for _ in 0..count {
            let form = tokens.string("a candidate")?;
            marks.push_row(
                (0..list.len() as u32)
                    .map(|column| Ok((column, tokens.violations()?)))
                    .collect::<Result<Vec<_>, Problem>>()?,
            );
            rows.push(Row { line: form.span.to(tokens.last), form, ..Row::default() });
        }
        block.tableaux.push(Tableau {
            line,
            head: input.span,
            input,
            rows,
            marks: Arc::new(marks),
            ..Tableau::default()
        });
    }
    Ok(())
}

struct Tokens<'a> {
    rest: Slice<'a>,
    last: Span,
}

impl<'a> Tokens<'a> {
    fn new(text: &'a str) -> Self {
        Self { rest: Slice::new(text, 0), last: Span::default() }
    }

    /// The next quoted string or word that starts like a number.
    fn next(&mut self, wanted: &str, is_string: bool) -> Result<Slice<'a>, Problem> {
        loop {
            let rest = self.rest.from(self.rest.text.len() - self.rest.text.trim_start_matches(is_padding).len());
            let until = |end: fn(char) -> bool| rest.text.find(end).unwrap_or(rest.text.len());
            let (length, is_token) = match rest.text.as_bytes().first() {
                None => {
                    return Err(Problem::syntax(self.last, format!("The file ends here, but {wanted} should follow.")));
                }
                Some(b'"') => {
                    let mut quotes = rest.text.match_indices('"').map(|found| found.0).skip(1).step_by(2);
                    let closing = quotes.find(|&at| !rest.text[at + 1..].starts_with('"'));
                    (
                        closing.ok_or_else(|| Problem::syntax(rest.until(1).span(), "This quote is never closed."))?
                            + 1,
                        true,
                    )
                }
                Some(b'!') => (until(|letter| letter == '\n' || letter == '\r'), false),
                Some(first) => (until(char::is_whitespace), first.is_ascii_digit() || b"+-".contains(first)),
            };
            self.rest = rest.from(length);
            if is_token {
                let token = rest.until(length);
                self.last = token.span();
                return if token.text.starts_with('"') == is_string { Ok(token) } else { Err(self.expected(wanted)) };
            }
        }
    }

    fn expected(&self, wanted: &str) -> Problem {
        Problem::syntax(
            self.last,
            format!("Here there should be {wanted}. Check the counts above, which say how many items follow."),
        )
    }

    fn string(&mut self, wanted: &str) -> Result<Text, Problem> {
        let token = self.next(wanted, true)?;
        Ok(Text::new(decode(&token.text[1..token.text.len() - 1].replace("\"\"", "\"")).trim(), token.span()))
    }

    fn number(&mut self, wanted: &str) -> Result<f64, Problem> {
        number(self.next(wanted, false)?.text).ok_or_else(|| self.expected(wanted))
    }

    fn count(&mut self, wanted: &str) -> Result<usize, Problem> {
        self.next(wanted, false)?.text.parse().map_err(|_| self.expected(wanted))
    }

    fn violations(&mut self) -> Result<i32, Problem> {
        let token = self.next("a number of violations", false)?;
        Ok(mark::mark(&token.into())?.0)
    }

    fn weight(&mut self) -> Result<f64, Problem> {
        mark::frequency(&self.next("a weight", false)?.into())
    }
}
