//! The names in a file: where each is declared and used.

use crate::analysis::{Analysis, Place};
use crate::ot::Kind;
use crate::syntax::model::declaration::Statement;
use crate::syntax::model::lexicon::Role;
use crate::syntax::{Span, Text};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Symbol {
    /// A mention of a copy is a mention of its general constraint.
    Constraint(String),
    Class(String),
    Cell(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mention {
    pub symbol: Symbol,
    pub span: Span,
    pub is_declaration: bool,
    /// For a constraint, its kind.
    pub kind: Option<Kind>,
    /// The `@tag` of a copy.
    pub suffix: String,
    /// It is a cell of a table, and not part of a declaration.
    pub(super) is_cell: bool,
}

/// The mentions within a span, in the order of the text.
pub fn mentions(analysis: &Analysis, span: Span) -> Vec<Mention> {
    let (declared, constraints) = (analysis.declared(), analysis.constraints());
    let plain = |symbol, span, is_declaration, is_cell| Mention {
        symbol,
        span,
        is_declaration,
        kind: None,
        suffix: String::new(),
        is_cell,
    };
    let constraint = |name: &str, span: Span, is_declaration: bool, is_cell: bool| {
        let own = constraints.find(name).map(|id| &constraints[id]);
        let general = own.and_then(|own| own.copy_of.as_ref()).map_or(name, |copy| constraints.name(copy.0));
        let mention = plain(Symbol::Constraint(general.to_owned()), span, is_declaration && general == name, is_cell);
        Mention { kind: own.map(|own| own.kind), suffix: name[general.len()..].to_owned(), ..mention }
    };
    let mut found: Vec<Mention> = declared
        .named_classes
        .iter()
        .map(|(name, span)| plain(Symbol::Class(name.clone()), *span, false, false))
        .collect();
    for (start, line) in declared
        .own
        .iter()
        .filter(|(start, line)| analysis.source.format.is_native() && line.span.shifted(*start).meets(span))
    {
        let at = |text: &Text| text.span.shifted(*start);
        match &line.statement {
            Statement::Constraint { name, .. } => found.push(constraint(&name.text, at(name), true, false)),
            Statement::Class { name, .. } => {
                found.push(plain(Symbol::Class(name.text.to_string()), at(name), true, false))
            }
            Statement::Rank(groups) => {
                found.extend(groups.iter().flatten().map(|name| constraint(&name.text, at(name), false, false)))
            }
            Statement::Base(name) => {
                let cell =
                    analysis.lexicon().and_then(|lexicon| Some(lexicon.cell_name(lexicon.find_cell(&name.text).ok()?)));
                found.push(plain(Symbol::Cell(cell.unwrap_or(&name.text).to_owned()), at(name), false, false));
            }
            _ => {}
        }
    }
    for (start, part) in analysis.tableaux().into_iter().flat_map(|tableaux| tableaux.parts_in(span)) {
        let Some(header) = part.block.header else { continue };
        for column in &part.block.columns.list {
            let names =
                [&column.name].into_iter().chain(column.full_name.iter().filter(|full| full.text == column.name.text));
            found.extend(
                names
                    .map(|name| name.span.shifted(start + header))
                    .filter(|own| own.meets(span))
                    .map(|own| constraint(&column.name.text, own, false, true)),
            );
        }
    }
    let columns = analysis
        .lexicon()
        .into_iter()
        .flat_map(|lexicon| &lexicon.model.columns)
        .filter(|column| column.role == Role::Cell && column.name.span.start < column.name.span.end);
    found.extend(columns.map(|column| plain(Symbol::Cell(column.name.text.to_string()), column.name.span, true, true)));
    found.retain(|mention| mention.span.meets(span));
    found.sort_by_key(|mention| mention.span);
    found.dedup();
    found
}

pub fn mention_at(analysis: &Analysis, offset: u32) -> Option<Mention> {
    mentions(analysis, Span::at(offset)).into_iter().min_by_key(|mention| mention.span.end == offset)
}

pub fn mentions_of(analysis: &Analysis, symbol: &Symbol) -> Vec<Mention> {
    let mut all = mentions(analysis, Span::WHOLE);
    all.retain(|mention| mention.symbol == *symbol);
    all
}

/// The line that declares a symbol, which may be in a file that this one uses.
pub fn declaration(analysis: &Analysis, symbol: &Symbol) -> Option<Place> {
    let declared = analysis.declared();
    match symbol {
        Symbol::Constraint(name) => {
            declared.constraints.iter().find(|line| line.name == *name).map(|line| line.place.clone())
        }
        Symbol::Class(name) => declared.class_places.iter().find(|class| class.0 == *name).map(|class| class.1.clone()),
        Symbol::Cell(_) => None,
    }
}

/// The declaration or, without one, the first mention.
pub fn definition(analysis: &Analysis, symbol: &Symbol) -> Option<Place> {
    declaration(analysis, symbol).or_else(|| {
        let span = mentions_of(analysis, symbol).into_iter().min_by_key(|mention| !mention.is_cell)?.span;
        Some(Place { file: None, span, here: span })
    })
}

impl Symbol {
    pub fn name(&self) -> &str {
        let (Symbol::Constraint(name) | Symbol::Class(name) | Symbol::Cell(name)) = self;
        name
    }
}
