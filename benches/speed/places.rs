//! Where the benchmark types in a file, and what it types there.

use itertools::Itertools;
use manicule::api::{Analysis, Format, HintKind, Opened, Symbol, TextRange, TextSize, WHOLE_TEXT};

use crate::client::{Position, at};

/// A place in a file, with the edits to make there.
pub struct Place {
    /// Its column counts bytes.
    pub start: Position,
    /// What stands there in the file.
    pub original: String,
    /// What takes its place, edit after edit.
    pub texts: Vec<String>,
}

pub struct Places {
    /// In the first row.
    pub top: Place,
    /// In a row halfway down.
    pub middle: Place,
    /// Before that row, where a copy of it is put in and taken out.
    pub new_row: Place,
    /// The name of a constraint or a cell.
    pub header: Option<Place>,
    /// The name of a declared constraint, or an illegal sequence.
    pub declaration: Option<Place>,
}

/// What is typed after a form or a name, as if letter by letter.
const SYLLABLES: [&str; 7] = ["t", "ta", "tak", "taki", "takin", "tan", "n"];
/// The header that is typed into is within so many bytes of the top.
const HEADER_BYTES: TextSize = TextSize::new(5_000);
/// How many lines are looked through for one of the wanted kind.
const SEARCHED_LINES: usize = 5_000;

impl Places {
    pub fn find(opened: &Opened) -> Self {
        let analysis = Analysis::new(opened.source.clone(), &opened.text);
        let middle = row_place(&analysis, analysis.text().len_lines().div_ceil(2));
        let middle_line = analysis.line(middle.start.line + 1).unwrap();
        let copy = format!("{}\n", analysis.slice(middle_line));
        let mentions = analysis.mentions(WHOLE_TEXT);
        let header = mentions.iter().rfind(|mention| mention.span.start() < middle_line.start().min(HEADER_BYTES));
        let declared = mentions.iter().find(|mention| {
            mention.is_declaration && !mention.is_in_header && matches!(mention.symbol, Symbol::Constraint(_))
        });
        let declaration = declared.map(|mention| mention.span.end()).or_else(|| illegal_sequence(&analysis));
        Self {
            top: row_place(&analysis, 1),
            middle,
            new_row: Place::new(&analysis, TextRange::empty(middle_line.start()), vec![copy, String::new()]),
            header: header.map(|mention| Place::typing_at(&analysis, mention.span.end())),
            declaration: declaration.map(|offset| Place::typing_at(&analysis, offset)),
        }
    }
}

impl Place {
    fn new(analysis: &Analysis, span: TextRange, texts: Vec<String>) -> Self {
        let column = span.start() - analysis.line_at(span.start()).start();
        let start = at(analysis.line_number(span.start()) - 1, column.into());
        Self { start, original: analysis.slice(span).into_owned(), texts }
    }

    fn typing_at(analysis: &Analysis, offset: TextSize) -> Self {
        Self::new(analysis, TextRange::empty(offset), SYLLABLES.map(String::from).to_vec())
    }
}

/// The lines from the one with some number on, counted from 1.
fn lines_from(analysis: &Analysis, first: usize) -> impl Iterator<Item = TextRange> {
    (first..).map_while(|number| analysis.line(number)).take(SEARCHED_LINES)
}

/// The place in the first row at or after a line: a loser's marks on one constraint, or else the end of a form.
fn row_place(analysis: &Analysis, first_line: usize) -> Place {
    if let Some(marks) = lines_from(analysis, first_line).find_map(|line| loser_marks(analysis, line)) {
        return Place::new(analysis, marks, (1..8).map(|count| count.to_string()).collect());
    }
    let form = lines_from(analysis, first_line).find_map(|line| form(analysis, line));
    Place::typing_at(analysis, form.unwrap_or_default().end())
}

/// The first cell of marks in a line, if it is a loser's row.
fn loser_marks(analysis: &Analysis, line: TextRange) -> Option<TextRange> {
    // Only losers and the headers of our own tableaux have hints of ranking arguments.
    let is_header = analysis.slice(line).starts_with('/');
    if is_header || !analysis.hints(line).iter().any(|hint| hint.kind == HintKind::Arguments) {
        return None;
    }
    match analysis.source().format {
        Format::Praat => Some(TextRange::new(line.end() - TextSize::new(1), line.end())),
        Format::Otsoft => field(analysis, line, 3),
        _ => field(analysis, line, 1),
    }
}

/// A span that ends with the candidate in a row of a tableau, or with the second form (or the only one) in a
/// row of a lexicon.
fn form(analysis: &Analysis, line: TextRange) -> Option<TextRange> {
    if !analysis.mentions(line).is_empty() {
        return None;
    }
    let text = analysis.slice(line);
    if analysis.holds_tableaux() {
        analysis.hover(line.end())?;
        return match analysis.source().format {
            Format::Praat => Some(TextRange::at(line.start(), TextSize::of(&text[..text.rfind('"')?]))),
            Format::Otsoft => field(analysis, line, 1),
            _ => field(analysis, line, 0),
        };
    }
    // In a lexicon, whatever has a hover and is no name is a form.
    let offsets = text.char_indices().map(|(column, _)| line.start() + TextSize::of(&text[..column]));
    offsets.filter_map(|offset| analysis.hover(offset)).map(|hover| hover.span).dedup().take(2).last()
}

/// The field of a line with some index, counted from 0.
fn field(analysis: &Analysis, line: TextRange, index: usize) -> Option<TextRange> {
    let text = analysis.slice(line);
    let separator = ['\t', '|', ','].into_iter().find(|&sign| text.contains(sign))?;
    let before: TextSize = text.split_inclusive(separator).take(index).map(TextSize::of).sum();
    Some(TextRange::at(line.start() + before, TextSize::of(text.split(separator).nth(index)?)))
}

/// The start of the first illegal sequence, in our format or in MinGenLearner's.
fn illegal_sequence(analysis: &Analysis) -> Option<TextSize> {
    const KEYWORD: &str = "illegal ";
    let lines = (1..).map_while(|number| analysis.line(number));
    for (line, next_line) in lines.tuple_windows() {
        let text = analysis.slice(line);
        if text.starts_with(KEYWORD) {
            return Some(line.start() + TextSize::of(KEYWORD));
        } else if text.to_lowercase().starts_with("illicit sequences") && !next_line.is_empty() {
            return Some(next_line.end() - TextSize::of(analysis.slice(next_line).trim_start()));
        }
    }
    None
}
