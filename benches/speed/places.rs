//! Where to type in a file, and what.

use itertools::Itertools;
use manicule::analysis::Analysis;
use manicule::disk::Opened;
use manicule::ide::symbols;
use manicule::syntax::model::declaration::Statement;
use manicule::syntax::{Format, Slice, Span};

pub struct Place {
    pub line: usize,
    /// In bytes.
    pub column: usize,
    pub original: String,
    /// What takes its place, edit after edit.
    pub texts: Vec<String>,
}

pub struct Places {
    pub top: Place,
    pub middle: Place,
    pub new_row: Place,
    /// The name of a constraint or a cell.
    pub header: Option<Place>,
    pub declaration: Option<Place>,
}

const SYLLABLES: [&str; 7] = ["t", "ta", "tak", "taki", "takin", "tan", "n"];

impl Places {
    pub fn find(Opened { source, text, .. }: &Opened) -> Self {
        let analysis = Analysis::new(source.clone(), text);
        let place = |span: Span, texts: Vec<String>| Place {
            line: analysis.line_number(span.start) - 1,
            column: (span.start - analysis.line_at(span.start).start) as usize,
            original: analysis.slice(span).into_owned(),
            texts,
        };
        let typed = |span: Span| place(span.at_end(), SYLLABLES.map(String::from).to_vec());
        let row = |share: f64| match marks(&analysis, share) {
            Some(span) => place(span, (1..8).map(|count| count.to_string()).collect()),
            None => typed(form(&analysis, share).unwrap_or_default()),
        };
        let middle = row(0.5);
        let line = analysis.line_at(analysis.text.line_to_byte(middle.line) as u32);
        let copy = format!("{}\n", analysis.slice(line));
        let header = symbols::mentions(&analysis, Span::WHOLE)
            .into_iter()
            .rfind(|mention| mention.span.start < line.start.min(5_000));
        let declaration = analysis.declared().own.iter().find_map(|(start, line)| match &line.statement {
            Statement::Constraint { name, .. } => Some(name.span.shifted(*start)),
            Statement::Illegal(sequences) => Some(sequences.first()?.span.at_start().shifted(*start)),
            _ => None,
        });
        Self {
            top: row(0.0),
            middle,
            new_row: place(line.at_start(), vec![copy, String::new()]),
            header: header.map(|mention| typed(mention.span)),
            declaration: declaration.map(typed),
        }
    }
}

fn at_share<T>(items: Vec<T>, share: f64) -> Option<T> {
    let index = (items.len() as f64 * share) as usize;
    items.into_iter().nth(index)
}

/// A loser's marks on one constraint, some share of the way through the file.
fn marks(analysis: &Analysis, share: f64) -> Option<Span> {
    let tableaux = analysis.tableaux()?;
    let losers = tableaux.tableaux().flat_map(|located| located.scored.rivals().map(move |row| (located, row)));
    let (located, row) = at_share(losers.collect(), share)?;
    let line = located.tableau.rows[row].line.shifted(located.start);
    let text = analysis.slice(line);
    if analysis.source.format == Format::Praat {
        return Some(Span { start: line.end - 1, end: line.end });
    }
    let (span, missing) =
        tableaux.dialect.cell_span(Slice::new(&text, line.start as usize), &located.part.block.columns, 0);
    (missing == 0).then_some(span)
}

/// A candidate, or a form in the second cell of a word.
fn form(analysis: &Analysis, share: f64) -> Option<Span> {
    let candidates = analysis.tableaux().into_iter().flat_map(|tableaux| tableaux.tableaux());
    let candidates =
        candidates.flat_map(|located| located.tableau.rows.last().map(|row| row.form.span.shifted(located.start)));
    let words = analysis.lexicon().into_iter().flat_map(|lexicon| lexicon.attested_words());
    let forms = words.flat_map(|word| word.all_forms().take(2).last().map(|form| word.span(form.0)));
    at_share(candidates.chain(forms).collect_vec(), share)
}
