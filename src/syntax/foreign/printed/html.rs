//! Cuts HTML tables into cells, as Word, other word processors and browsers put them on the clipboard.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};
use itertools::Itertools;

use super::grid::{Cell, Grid, MAX_MERGED};
use super::script::Script;
use super::struck;
use super::symbol_fonts::Font;
use crate::syntax::{TextRange, span_of};

/// An element within a cell, and how the text inside it is shown.
#[derive(Clone)]
struct Element {
    name: String,
    font: Font,
    script: Option<Script>,
    is_hidden: bool,
    is_struck: bool,
}

#[derive(Default)]
struct OpenTable {
    grid: Grid,
    /// For each column, the first row that no cell from above reaches.
    free_from: Vec<usize>,
    cell: Option<Cell>,
    /// The elements that are open within that cell, itself first.
    elements: Vec<Element>,
}

pub fn grids(html: &str) -> Vec<Grid> {
    let mut grids = Vec::new();
    let mut open: Vec<OpenTable> = Vec::new();
    let mut emitter = DefaultEmitter::<usize>::new_with_span();
    emitter.naively_switch_states(true);
    for Ok(token) in Tokenizer::new_with_emitter(html, emitter) {
        match (token, open.last_mut()) {
            (Token::StartTag(tag), _) if *tag.name == b"table" => open.push(OpenTable::default()),
            (Token::EndTag(tag), _) if *tag.name == b"table" => grids.extend(open.pop().map(OpenTable::finish)),
            (Token::StartTag(tag), Some(table)) => table.start(&tag),
            (Token::EndTag(tag), Some(table)) => table.end(&String::from_utf8_lossy(&tag.name)),
            (Token::String(text), Some(table)) => {
                table.add_text(&String::from_utf8_lossy(&text.value), span_of(text.span.start..text.span.end));
            }
            _ => {}
        }
    }
    grids.extend(open.into_iter().map(OpenTable::finish));
    grids
}

/// The text of some HTML that could stand in a cell.
pub(super) fn plain_text(html: &str) -> String {
    let grids = grids(&format!("<table><td>{html}"));
    grids.into_iter().flat_map(|grid| grid.rows).flatten().map(|cell| cell.text).join(" ")
}

impl OpenTable {
    fn start(&mut self, tag: &StartTag<usize>) {
        let name = String::from_utf8_lossy(&tag.name);
        match &*name {
            "tr" => {
                self.end_cell();
                self.grid.rows.push(Vec::new());
            }
            "td" | "th" => self.start_cell(tag),
            "p" | "div" | "br" | "li" => self.add_space(),
            _ => {}
        }
        if self.cell.is_some() && !matches!(&*name, "br" | "img") {
            self.elements.push(Element::new(&name, tag, self.elements.last()));
        }
    }

    fn end(&mut self, name: &str) {
        if matches!(name, "td" | "th" | "tr") {
            self.end_cell();
        } else if self.elements.last().is_some_and(|element| element.name == name) {
            self.elements.pop();
        }
    }

    fn start_cell(&mut self, tag: &StartTag<usize>) {
        self.end_cell();
        if self.grid.rows.is_empty() {
            self.grid.rows.push(Vec::new());
        }
        let count = |name| attribute(tag, name).trim().parse().unwrap_or(1).clamp(1, MAX_MERGED);
        let cell = Cell { width: count("colspan"), ..Cell::new("", span_of(tag.span.start..tag.span.end)) };
        let row_number = self.grid.rows.len() - 1;
        let row = &mut self.grid.rows[row_number];
        while self.free_from.get(row.len()).is_some_and(|&free_from| free_from > row_number) {
            row.push(cell.blank_after());
        }
        let columns = row.len()..row.len() + cell.width;
        self.free_from.resize(self.free_from.len().max(columns.end), 0);
        self.free_from[columns].fill(row_number + count("rowspan"));
        self.cell = Some(cell);
    }

    fn end_cell(&mut self) {
        self.elements.clear();
        if let (Some(mut cell), Some(row)) = (self.cell.take(), self.grid.rows.last_mut()) {
            cell.text = struck::resolved(&cell.text).replace(['\u{ad}', '\u{200b}'], "").split_whitespace().join(" ");
            cell.add_to(row);
        }
    }

    /// A paragraph ends. A name that is broken there after a hyphen is one word.
    fn add_space(&mut self) {
        if let Some(cell) = &mut self.cell {
            cell.text.truncate(cell.text.trim_end().len());
            if !cell.text.ends_with('-') {
                cell.text.push(' ');
            }
        }
    }

    fn add_text(&mut self, text: &str, span: TextRange) {
        let (Some(cell), Some(element)) = (&mut self.cell, self.elements.last()) else { return };
        if element.is_hidden {
            return;
        }
        if !text.trim().is_empty() {
            cell.span = if cell.text.trim().is_empty() { span } else { cell.span.cover(span) };
        }
        let text: String = text.chars().map(|letter| element.font.shown(letter)).collect();
        let text = element.script.map_or(text.clone(), |script| script.of(&text));
        cell.text += &if element.is_struck { struck::fenced(&text) } else { text };
    }

    fn finish(mut self) -> Grid {
        self.end_cell();
        self.grid
    }
}

impl Element {
    fn new(name: &str, tag: &StartTag<usize>, parent: Option<&Element>) -> Self {
        let plain =
            Element { name: String::new(), font: Font::Ordinary, script: None, is_hidden: false, is_struck: false };
        let mut element = Element { name: name.to_owned(), ..parent.cloned().unwrap_or(plain) };
        match name {
            "sub" => element.script = Some(Script::Sub),
            "sup" => element.script = Some(Script::Super),
            "font" if tag.attributes.contains_key(&b"face"[..]) => element.font = Font::named(&attribute(tag, "face")),
            "s" | "strike" => element.is_struck = true,
            "style" | "script" | "del" => element.is_hidden = true,
            _ => {}
        }
        let style = attribute(tag, "style").to_lowercase();
        for (property, value) in style.split(';').filter_map(|rule| rule.split_once(':')) {
            match (property.trim(), value.trim()) {
                ("font-family", names) => element.font = Font::named(names),
                ("vertical-align", "sub") => element.script = Some(Script::Sub),
                ("vertical-align", "super") => element.script = Some(Script::Super),
                ("text-decoration" | "text-decoration-line", lines) if lines.contains("line-through") => {
                    element.is_struck = true
                }
                // The second is the number of a footnote in Word.
                ("display", "none") | ("mso-special-character", "footnote") => element.is_hidden = true,
                _ => {}
            }
        }
        element
    }
}

fn attribute(tag: &StartTag<usize>, name: &str) -> String {
    tag.attributes.get(name.as_bytes()).map(|value| String::from_utf8_lossy(value).into_owned()).unwrap_or_default()
}
