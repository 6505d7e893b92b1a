use std::path::Path;

use itertools::Itertools;

use super::{Field, WITHOUT_REPAIRS, escaped, lost, path_from};
use crate::analysis::Options;
use crate::analysis::lexicon::Lexicon;
use crate::morphology::Level;
use crate::phonology::{Inventory, Spelling};
use crate::syntax::model::lexicon::Role;
use crate::syntax::native::keywords::{KEYWORDS, comment, quoted};
use crate::syntax::native::lexicon_file;
use crate::syntax::{Slice, code};

/// A header would take a cell named like `gloss` or `@x` for another kind of column.
fn cell_header(name: &str) -> String {
    if Role::of(name) == Role::Cell { name.to_owned() } else { format!("({name})") }
}

/// The header and the rows, with `wugs:` on a row of its own. Columns that only label, and label nothing, are left out.
fn rows(lexicon: &Lexicon, losses: &mut Vec<String>) -> Vec<Vec<String>> {
    let model = &lexicon.model;
    let is_kept = |&column: &usize| match model.columns[column].role {
        Role::Label => lexicon.words().any(|word| word.row.value(column).is_some()),
        role => role != Role::Frequency,
    };
    let columns = (0..model.columns.len()).filter(is_kept).collect_vec();
    let has_counts = lexicon.words().any(|word| word.row.frequency.is_some());
    let name = |&column: &usize| match &model.columns[column] {
        own if own.role == Role::Label && (own.name.text.is_empty() || Role::of(&own.name.text) != Role::Label) => {
            "notes".to_owned()
        }
        // Any other name alone on a line would be read as the first word.
        own if own.role == Role::Cell && columns.len() == 1 && !has_counts => "word".to_owned(),
        own if own.role == Role::Cell => cell_header(&own.name.text),
        own => own.name.text.to_string(),
    };
    let renamed =
        (0..lexicon.cells.len()).map(|cell| lexicon.cell_name(cell)).filter(|&name| cell_header(name) != name);
    losses.extend(renamed.map(|name| {
        format!("The cell {} is put in brackets, since its name means something else in a header.", code(name))
    }));
    let mut rows = vec![columns.iter().map(name).chain(has_counts.then(|| "frequency".to_owned())).collect()];
    let mut in_wugs = false;
    for word in lexicon.words().filter(|word| !word.row.entries.is_empty()) {
        if word.is_wug && !std::mem::replace(&mut in_wugs, true) {
            rows.push(vec!["wugs:".to_owned()]);
        }
        let (row, queries) = (word.row, word.queries());
        let cell = |&column: &usize| match &row.entries[row.in_column(column)] {
            [] if queries.iter().any(|&cell| lexicon.cells[cell] == column) => "?".to_owned(),
            entries => entries.iter().map(|entry| &entry.value.text).join(" ~ "),
        };
        let cells = columns.iter().map(cell).chain(row.frequency.map(|count| count.to_string())).collect_vec();
        let line = cells.join("|");
        if ["", "wugs:"].iter().any(|marker| lexicon_file::content(&line).eq_ignore_ascii_case(marker)) {
            losses.push(format!("The row {} will not be read back as a word.", code(&line)));
        }
        rows.push(cells);
    }
    rows
}

pub fn wide(lexicon: &Lexicon, losses: &mut Vec<String>) -> Vec<Vec<Field>> {
    let declared = &lexicon.declared;
    losses.extend(lost(
        "CSV",
        &[
            (!lexicon.inventory.is_ipa(), "choice of features"),
            (
                lexicon.inventory.spelling() != Spelling::LongestMatch || lexicon.inventory.has_sequences(),
                "way of cutting forms into segments",
            ),
            (!declared.illegal.is_empty(), "illegal sequences"),
            (lexicon.is_base_given(), "base"),
            (
                declared.confidence != Level::DEFAULT || declared.impugnment.is_some(),
                "confidence and impugnment levels",
            ),
            (!declared.constraints.is_empty(), "constraints"),
            (
                lexicon.words().flat_map(|word| word.all_forms()).any(|form| form.0.value.text.contains(';')),
                "semicolons in forms (there they separate variants)",
            ),
        ],
    ));
    rows(lexicon, losses).into_iter().map(|row| row.into_iter().map(Field::Text).collect()).collect()
}

pub fn native(lexicon: &Lexicon, options: &Options, destination: Option<&Path>, losses: &mut Vec<String>) -> String {
    let (declared, inventory) = (&lexicon.declared, &lexicon.inventory);
    let mut lines = Vec::new();
    match &declared.features {
        Some(path) => lines.push(format!("features \"{}\"", path_from(destination, path))),
        None => lines.extend(inventory.table().is_none().then(|| "features none".to_owned())),
    }
    match inventory.spelling() {
        Spelling::Spaced => lines.push("segments spaced".to_owned()),
        // A diacritic that is listed is a segment of its own, as every character was.
        Spelling::Characters => {
            let plain = Inventory::default();
            let names = (0..inventory.len()).map(|segment| inventory.name(segment as u32));
            let diacritics = names.filter(|name| plain.symbols(&format!("a{name}")).count() == 1).sorted().join(" ");
            lines.extend((!diacritics.is_empty()).then(|| format!("segments {diacritics}")));
        }
        Spelling::LongestMatch => {}
    }
    let illegal = declared
        .illegal
        .iter()
        .unique()
        .map(|sequence| escaped(&lexicon.sequence_text(sequence).replace(' ', "")))
        .join(" ");
    if !illegal.is_empty() && options.no_repairs {
        lines.extend([format!("# illegal {illegal}"), String::new()]);
        losses.push(WITHOUT_REPAIRS.to_owned());
    } else if !illegal.is_empty() {
        lines.push(format!("illegal {illegal}"));
    }
    lines.extend(
        lexicon
            .base()
            .filter(|_| lexicon.is_base_given())
            .map(|base| format!("base {}", quoted(&cell_header(lexicon.cell_name(base))))),
    );
    lines.extend((declared.confidence != Level::DEFAULT).then(|| format!("confidence {}", declared.confidence)));
    lines.extend(declared.impugnment.map(|level| format!("impugnment {level}")));
    lines.extend((!lines.is_empty()).then(String::new));
    let rows = rows(lexicon, losses);
    // A first cell that looks like a comment, a declaration or a line of CSV is safe behind an outer bar.
    let is_mistakable = |first: &String| {
        let starts_with_keyword =
            first.split_once(' ').is_some_and(|(word, _)| KEYWORDS.iter().any(|own| own.0.eq_ignore_ascii_case(word)));
        let is_delimited = rows[0].len() == 1 && first.contains([',', ';']);
        starts_with_keyword
            || is_delimited
            || first.contains(" = ")
            || first.contains(">>")
            || comment(Slice::new(first, 0)).is_some()
    };
    let margin = if rows.iter().filter_map(|row| row.first()).any(is_mistakable) { "| " } else { "" };
    for row in rows {
        lines.push(if row == ["wugs:"] {
            "\nwugs:".to_owned()
        } else {
            format!("{margin}{}", row.iter().map(|cell| escaped(cell)).join(" | "))
        });
    }
    let split = lexicon
        .words()
        .flat_map(|word| word.all_forms())
        .find(|form| form.0.value.text.split(' ').any(|word| word == "~") && form.1.len() > 1);
    losses.extend(
        split.map(|form| format!("{} becomes two variants, since ` ~ ` separates those.", code(&form.0.value.text))),
    );
    lines.join("\n") + "\n"
}
