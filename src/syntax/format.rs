//! Tells which format a file is in.

use std::path::Path;

use itertools::Itertools;

use super::Slice;
use super::foreign::paradigms::{is_tag_list, is_tags, paralex_columns};
use super::foreign::{features, mingen};
use super::native::keywords;
use super::text::cells::{Cell, Separator};
use super::text::mark::{frequency, mark};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Format {
    Tableau,
    Otsoft,
    Praat,
    Lexicon,
    Mingen,
    Unimorph,
    Paralex,
    /// One column for each paradigm cell.
    Wide,
}

/// Why the first rows of a file do not give a format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unrecognised {
    Empty,
    UnimorphWithTagsFirst,
    FeatureTable,
    UnimorphOrWide,
    OtsoftOrWide,
}

impl Format {
    pub const ALL: [Format; 8] = [
        Format::Tableau,
        Format::Otsoft,
        Format::Praat,
        Format::Lexicon,
        Format::Mingen,
        Format::Unimorph,
        Format::Paralex,
        Format::Wide,
    ];

    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn read(name: &str) -> Result<Self, String> {
        let named = Self::ALL.into_iter().find(|format| format.name().eq_ignore_ascii_case(name));
        named.ok_or_else(|| format!("The formats are {}.", Self::ALL.map(Format::name).join(", ")))
    }

    pub fn holds_tableaux(self) -> bool {
        matches!(self, Format::Tableau | Format::Otsoft | Format::Praat)
    }

    pub fn is_native(self) -> bool {
        matches!(self, Format::Tableau | Format::Lexicon)
    }

    pub fn from_extension(path: &Path) -> Option<Self> {
        Some(match &*path.extension()?.to_string_lossy().to_lowercase() {
            "tableau" => Format::Tableau,
            "lexicon" => Format::Lexicon,
            "in" => Format::Mingen,
            "otgrammar" | "pairdistribution" | "collection" => Format::Praat,
            _ => return None,
        })
    }

    /// Judges by the first rows.
    pub fn from_content(text: &str) -> Result<Self, Unrecognised> {
        let lines = Slice::new(text, 0)
            .lines()
            .filter(|&line| !line.trim().is_empty() && keywords::comment(line).is_none())
            .take(200)
            .collect_vec();
        let separator = Separator::detect(text);
        let rows = lines
            .iter()
            .map(|&line| separator.cells(line))
            .filter(|cells| cells.iter().any(|cell| !cell.is_empty()))
            .collect_vec();
        let is_declaration = |&line: &Slice| keywords::read(line, String::new(), true).is_some_and(|read| read.is_ok());
        let starts_tableau = |line: &Slice| line.trim().text.starts_with('/') && line.text.contains('|');
        if lines.first().is_some_and(|line| line.text.contains("\"ooTextFile")) {
            Ok(Format::Praat)
        } else if mingen::inputs_start(text).is_some() {
            Ok(Format::Mingen)
        } else if lines.first().is_some_and(|line| is_declaration(line) || starts_tableau(line)) {
            Ok(if lines.iter().any(|line| line.trim().text.starts_with('/')) {
                Format::Tableau
            } else {
                Format::Lexicon
            })
        } else if rows.iter().take(20).any(|row| paralex_columns(row).is_some()) {
            Ok(Format::Paralex)
        } else {
            of_table(&rows)
        }
    }
}

fn of_table(rows: &[Vec<Cell>]) -> Result<Format, Unrecognised> {
    let filled = |row: &[Cell]| row.iter().filter(|cell| !cell.is_empty()).count();
    let Some(top) = rows.iter().position(|row| filled(row) > 1 || row.iter().skip(3).any(|cell| !cell.is_empty()))
    else {
        return if rows.is_empty() { Err(Unrecognised::Empty) } else { Ok(Format::Wide) };
    };
    let (header, body) = (&rows[top], &rows[top + 1..]);
    let mostly = |cells: Vec<&Cell>, test: &dyn Fn(&Cell) -> bool| {
        3 * cells.iter().filter(|cell| test(cell)).count() > 2 * cells.len()
    };
    let from = |column: usize, rows: usize| {
        body.iter().skip(rows).flat_map(|row| row.iter().skip(column)).filter(|cell| !cell.is_empty()).collect_vec()
    };

    let holds_tag_lists =
        |column: usize| mostly(rows[top..].iter().filter_map(|row| row.get(column)).collect(), &is_tag_list);
    if holds_tag_lists(1) && from(3, 0).is_empty() {
        return Ok(Format::Unimorph);
    } else if holds_tag_lists(0) {
        return Err(Unrecognised::UnimorphWithTagsFirst);
    }
    let thirds = || rows[top..].iter().filter_map(|row| row.get(2));
    if mostly(thirds().collect(), &is_tags) && from(4, 0).is_empty() {
        if thirds().any(|cell| cell.raw.text.contains(';')) {
            return Ok(Format::Unimorph);
        } else if is_tags(&header[header.len().min(3) - 1]) {
            return Err(Unrecognised::UnimorphOrWide);
        }
    }
    if mostly(from(1, 0), &|cell| features::sign(cell).is_some() || cell.raw.text == "0")
        && from(1, 0).iter().any(|cell| cell.raw.text == "+")
    {
        return Err(Unrecognised::FeatureTable);
    }
    let is_number = |cell: &Cell| mark(cell).is_ok_and(|mark| mark.1.is_none()) || frequency(cell).is_ok();
    let has_margin = header.iter().take(2).all(Cell::is_empty) && header.len() > 3;
    let has_second_header = body.first().is_some_and(|row| !row.iter().skip(2).any(is_number));
    let is_labelled =
        header.len() > 3 && ["input", "ur", "underlying"].iter().any(|label| header[0].lowercase().starts_with(label));
    let has_numbers = header.len() > 3 && mostly(from(2, usize::from(has_second_header)), &is_number);
    if !(has_margin || is_labelled || has_numbers) {
        return Ok(Format::Wide);
    }
    let shares_inputs =
        body.iter().tuple_windows().any(|(above, row)| row[0].is_empty() || row[0].raw.text == above[0].raw.text);
    if has_margin || is_labelled || shares_inputs { Ok(Format::Otsoft) } else { Err(Unrecognised::OtsoftOrWide) }
}
