//! Lexicons with one row for each form: UniMorph and Paralex.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::syntax::model::lexicon::{Column, Entry, Lexicon, Placed, Role, Word};
use crate::syntax::native::keywords;
use crate::syntax::text::cells::{Cell, GAPS, Separator, records};
use crate::syntax::text::mark::frequency;
use crate::syntax::{Problem, Slice, Span, Text};

/// A cell's name without regard to the order or case of its tags.
pub fn cell_key(name: &str) -> String {
    name.split(';').map(|tag| tag.trim().to_uppercase()).sorted().join(";")
}

pub(crate) fn unimorph(text: &str) -> (Lexicon, Vec<Placed>) {
    let (separator, mut paradigms, mut cells) = (Separator::detect(text), Paradigms::new("lemma"), Vec::new());
    for line in Slice::new(text, 0).lines().filter(|&line| keywords::comment(line).is_none()) {
        separator.filled(line, &mut cells);
        // The SIGMORPHON shared tasks put the tags before the form.
        if let Some(tags) = cells.iter_mut().find(|(position, cell)| *position == 1 && is_tag_list(cell)) {
            tags.0 = 2;
            cells.iter_mut().skip(2).take(1).for_each(|form| form.0 = 1);
            cells.sort_by_key(|cell| cell.0);
        }
        match cells[..] {
            [] => {}
            [(0, lemma), (1, form), (2, tags), ..] if !is_header(&form) => {
                paradigms.add(line, &lemma, &tags, &form, cell_key, None)
            }
            // A lemma that lacks this form, or a title or header above the first row.
            [(0, _), (2, _)] => {}
            _ if paradigms.words.is_empty() => {}
            _ => paradigms.lexicon.problems.push(Problem::syntax(
                line.trim().span(),
                "A UniMorph row has a lemma, a form and its tags, with tabs between them.",
            )),
        }
    }
    paradigms.finish()
}

pub(crate) fn is_tags(cell: &Cell) -> bool {
    let text = cell.inner().text;
    text.starts_with(|letter: char| letter.is_ascii_uppercase()) && !text.contains(char::is_lowercase)
}

pub(crate) fn is_tag_list(cell: &Cell) -> bool {
    cell.raw.text.contains(';') && is_tags(cell)
}

fn is_header(form: &Cell) -> bool {
    form.span().start < 200 && form.inner().text.eq_ignore_ascii_case("form")
}

/// The positions of the lexeme, the cell and the form, if these are the names of a Paralex forms table.
pub(crate) fn paralex_columns(names: &[Cell]) -> Option<[usize; 3]> {
    let position = |name: &str| names.iter().position(|cell| cell.lowercase().replace(' ', "_") == name);
    Some([position("lexeme")?, position("cell")?, position("phon_form").or_else(|| position("orth_form"))?])
}

pub(crate) fn paralex(text: &str) -> (Lexicon, Vec<Placed>) {
    let (separator, mut paradigms) = (Separator::detect(text), Paradigms::new("lexeme"));
    let mut rows = records(Slice::new(text, 0), separator).map(|line| (line, separator.cells(line)));
    let Some((columns, names)) = rows.find_map(|(_, names)| Some((paralex_columns(&names)?, names))) else {
        let problem = Problem::syntax(
            Span::default(),
            "A Paralex forms table needs the columns `lexeme`, `cell` and `phon_form`.",
        );
        return (Lexicon { problems: vec![problem], ..Lexicon::default() }, Vec::new());
    };
    paradigms.lexicon.is_spaced = names[columns[2]].lowercase().starts_with("phon");
    let counts = names.iter().position(|cell| cell.lowercase() == "frequency");
    for (line, cells) in rows.filter(|(_, cells)| !cells.iter().all(Cell::is_empty)) {
        let filled = |position: usize| cells.get(position).filter(|cell| !cell.is_empty());
        let count = counts
            .and_then(filled)
            .and_then(|cell| frequency(cell).map_err(|problem| paradigms.lexicon.problems.push(problem)).ok());
        match columns.map(filled) {
            [Some(lexeme), Some(cell), form] => {
                paradigms.add(line, lexeme, cell, form.unwrap_or(&Cell::default()), str::to_owned, count)
            }
            _ => paradigms
                .lexicon
                .problems
                .push(Problem::syntax(line.trim().span(), "This row lacks its lexeme or its cell.")),
        }
    }
    paradigms.finish()
}

/// The paths of the forms table and the sounds table that a Paralex package names.
pub fn package(json: &str) -> Result<(String, Option<String>), String> {
    let package: serde_json::Value =
        serde_json::from_str(json).map_err(|error| format!("This is not valid JSON: {error}."))?;
    let path = |name: &str| {
        let path = &package["resources"].as_array()?.iter().find(|resource| resource["name"] == name)?["path"];
        Some(match path.as_array().map(Vec::as_slice) {
            Some([only]) => only.as_str().map(str::to_owned),
            _ => path.as_str().map(str::to_owned),
        })
    };
    let forms = path("forms").ok_or("This is not a Paralex package: it has no resource named `forms`.")?;
    Ok((
        forms.ok_or("The package's forms are split over several files. Join them into one table.")?,
        path("sounds").flatten(),
    ))
}

/// Gathers forms into words. Column 0 is the label, and the cells follow in the order that they first appear.
struct Paradigms<'a> {
    lexicon: Lexicon,
    words: Vec<Word>,
    word_index: FxHashMap<Box<str>, usize>,
    columns_by_key: FxHashMap<String, usize>,
    columns_by_spelling: FxHashMap<&'a str, usize>,
    last: (&'a str, usize),
}

impl<'a> Paradigms<'a> {
    fn new(label: &str) -> Self {
        let columns = vec![Column { name: Text::new(label, Span::default()), role: Role::Label }];
        let (word_index, columns_by_key, columns_by_spelling) = Default::default();
        Self {
            lexicon: Lexicon { columns, is_long: true, ..Lexicon::default() },
            words: Vec::new(),
            word_index,
            columns_by_key,
            columns_by_spelling,
            last: ("", 0),
        }
    }

    fn add(
        &mut self,
        line: Slice,
        label: &Cell<'a>,
        cell: &Cell<'a>,
        form: &Cell,
        key: fn(&str) -> String,
        count: Option<f64>,
    ) {
        let columns = &mut self.lexicon.columns;
        let column = *self.columns_by_spelling.entry(cell.raw.text).or_insert_with(|| {
            let name = cell.to_text();
            *self.columns_by_key.entry(key(&name.text)).or_insert_with(|| {
                columns.push(Column { name, role: Role::Cell });
                columns.len() - 1
            })
        });
        if self.last.0 != label.raw.text {
            let value = label.to_text();
            let index = *self.word_index.entry(value.text.clone()).or_insert_with(|| {
                self.words.push(Word {
                    line: line.span(),
                    entries: vec![Entry { column: 0, value }],
                    ..Word::default()
                });
                self.words.len() - 1
            });
            self.last = (label.raw.text, index);
        }
        let (word, value) = (&mut self.words[self.last.1], form.to_text());
        word.frequency = count.map(|count| count + word.frequency.unwrap_or(0.0)).or(word.frequency);
        // A form listed twice in one cell is still one form.
        let is_known = word.entries.iter().any(|entry| entry.column == column && entry.value.text == value.text);
        if !is_known && !value.text.is_empty() && !GAPS.contains(&&*value.text) {
            word.entries.push(Entry { column, value });
        }
    }

    fn finish(self) -> (Lexicon, Vec<Placed>) {
        let words = self.words.into_iter().map(|word| Placed { start: 0, is_wug: false, word: word.finish() });
        (self.lexicon, words.collect())
    }
}
