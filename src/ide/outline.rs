//! The outline of a file, which an editor shows as a table of contents: its constraints, classes, tableaux and words.

use serde::Serialize;

use crate::analysis::Analysis;
use crate::analysis::lexicon::Word;
use crate::analysis::ranking::{shown, slashed};
use crate::analysis::tableaux::PlacedTableau;
use crate::syntax::model::declaration::{PlacedDeclaration, Statement};
use crate::syntax::{TextRange, file_order};

/// How many declarations, and how many tableaux or words, are listed. Editors ask for the outline after every edit, and
/// cannot usefully show more.
const MAX_ITEMS: usize = 2_000;

/// One line of the outline.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct OutlineItem {
    /// What it stands for.
    pub kind: OutlineKind,
    /// Never empty.
    pub name: String,
    /// A few words to show beside the name, such as a tableau's winner. It may be empty.
    pub detail: String,
    /// The whole declaration, tableau or row.
    pub span: TextRange,
}

/// What an item of the outline stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum OutlineKind {
    /// The declaration of a constraint.
    Constraint,
    /// The declaration of a class of segments.
    Class,
    /// A tableau, named by its input.
    Table,
    /// A row of a lexicon, named by its first entry.
    Word,
}

impl OutlineItem {
    fn new(kind: OutlineKind, name: &str, detail: &str, span: TextRange) -> Self {
        Self { kind, name: shown(name.trim()).to_owned(), detail: detail.to_owned(), span }
    }
}

/// The items of the outline, in the order of the text. A very long file has only its first ones listed.
pub fn outline(analysis: &Analysis) -> Vec<OutlineItem> {
    let mut items = Vec::new();
    items.extend(analysis.declared().own_declarations.iter().filter_map(declaration_item).take(MAX_ITEMS));
    if let Some(tableaux) = analysis.tableaux() {
        items.extend(tableaux.tableaux().map(tableau_item).take(MAX_ITEMS));
    }
    if let Some(lexicon) = analysis.lexicon() {
        items.extend(lexicon.words().filter_map(word_item).take(MAX_ITEMS));
    }
    items.sort_by_key(|item| file_order(item.span));
    items
}

fn declaration_item(line: &PlacedDeclaration) -> Option<OutlineItem> {
    match &line.declaration.statement {
        Statement::Constraint { kind, name, .. } => {
            Some(OutlineItem::new(OutlineKind::Constraint, &name.text, kind.name(), line.span()))
        }
        Statement::Class { name, members, .. } => {
            Some(OutlineItem::new(OutlineKind::Class, &name.text, &members.text, line.span()))
        }
        _ => None,
    }
}

fn tableau_item(placed: PlacedTableau) -> OutlineItem {
    let tableau = placed.tableau;
    let mut details = Vec::new();
    if let Some(winner) = tableau.winner() {
        details.push(format!("→ {}", shown(placed.form(winner))));
    }
    if let Some(gloss) = &tableau.gloss {
        details.push(format!("‘{gloss}’"));
    }
    OutlineItem::new(OutlineKind::Table, &slashed(&tableau.input.text), &details.join(" "), placed.span())
}

/// `None` for a row with nothing in it but `?`.
fn word_item(word: Word) -> Option<OutlineItem> {
    let first = word.row.entries.iter().find(|entry| !entry.is_query())?;
    let detail = if word.is_wug { "wug" } else { "" };
    Some(OutlineItem::new(OutlineKind::Word, &first.value.text, detail, word.line()))
}
