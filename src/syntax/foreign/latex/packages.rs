//! Cuts the tableaux of two packages into rows and cells: ot-tableau's `tableau`, and OTtablx's `OTtableau` and
//! `OTcomparative`.
//!
//! ```text
//! \inp{\ips{mat}}     \const{NoCoda} \const{Max}        \OTtoprow  [/mat/]      {NoCoda, Max}
//! \cand[\Optimal]{ma} \vio{}         \vio{*}            \OTcandrow [\OThand]{ma}{      , *  }
//! ```
//!
//! Each row becomes a cell for its sign, one for its form, and one for each constraint.

use super::cursor::{Cursor, position_outside_braces};
use super::tabular::solid_lines;
use super::tokens::{Token, characters};
use super::typeset::{Style, cell};
use crate::syntax::foreign::printed::{Cell, Grid, MAX_MERGED};

/// The cells of a row before its marks.
const MARGIN: usize = 2;

pub fn is_environment(name: &str) -> bool {
    matches!(name, "tableau" | "OTtableau" | "OTcomparative")
}

pub fn starts_row(token: &Token) -> bool {
    matches!(token.command(), Some("cand" | "OTcandrow" | "OTwinrow"))
}

pub fn grid(environment: &str, begin: &Token, body: &[Token], mut style: Style) -> Grid {
    let mut cursor = Cursor::new(body);
    let options = cursor.option().map(characters).unwrap_or_default();
    if options.contains("ipa") {
        style.has_tipa = !options.contains("noipa");
    }
    let mut grid = Grid { form_column: Some(MARGIN - 1), solid_lines: vec![false; MARGIN], ..Grid::default() };
    let specification = cursor.argument();
    if environment == "tableau" {
        grid.solid_lines.extend(solid_lines(specification));
    }

    let mut row = vec![cell(&[], style, begin); MARGIN];
    while let Some(token) = cursor.next() {
        match token.command().unwrap_or_default() {
            "inp" => row[MARGIN - 1] = cell(cursor.argument(), style, token),
            "const" | "vio" => {
                cursor.take_char('*');
                row.push(cell(cursor.argument(), style, token));
            }
            "cand" => {
                let style = if cursor.take_char('*') { style } else { style.phonetic() };
                let next = sign_and_form(&mut cursor, style, token);
                grid.rows.push(std::mem::replace(&mut row, next));
            }
            "OTtoprow" => {
                cursor.take_char('*');
                row[MARGIN - 1] = cell(cursor.option().unwrap_or_default(), style.phonetic(), token);
                row.extend(listed_cells(cursor.argument(), style, token));
            }
            command @ ("OTcandrow" | "OTwinrow") => {
                cursor.take_char('*');
                let mut next = sign_and_form(&mut cursor, style.phonetic(), token);
                if command == "OTwinrow" {
                    next[0].text = "☞".to_owned();
                }
                next.extend(listed_cells(cursor.argument(), style, token));
                grid.rows.push(std::mem::replace(&mut row, next));
            }
            "OTsolids" => {
                cursor.option();
                add_lines_after(&characters(cursor.argument()), &mut grid.solid_lines);
            }
            _ => {}
        }
    }
    grid.rows.push(row);
    grid
}

fn sign_and_form(cursor: &mut Cursor, style: Style, command: &Token) -> Vec<Cell> {
    let sign = cell(cursor.option().unwrap_or_default(), Style::default(), command);
    vec![sign, cell(cursor.argument(), style, command)]
}

/// The cells of a list with commas.
fn listed_cells(mut list: &[Token], style: Style, command: &Token) -> Vec<Cell> {
    let mut cells = Vec::new();
    while let Some(comma) = position_outside_braces(list, ',') {
        cells.push(cell(&list[..comma], style, &list[comma]));
        list = &list[comma + 1..];
    }
    cells.push(cell(list, style, command));
    cells
}

/// `numbers` are those of the constraints, from 1, that have a solid line on their right.
fn add_lines_after(numbers: &str, lines: &mut Vec<bool>) {
    for number in numbers.split(',').filter_map(|number| number.trim().parse::<usize>().ok()) {
        let column = MARGIN + number.min(MAX_MERGED);
        lines.resize(lines.len().max(column + 1), false);
        lines[column] = true;
    }
}
