//! “Go to definition”: from the name of a constraint, a class or a paradigm cell to the place that introduces it.

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::symbols::{Symbol, mentions_of};
use crate::analysis::Analysis;
use crate::syntax::TextRange;

/// Where a symbol's name is written, in this file or in one that it uses.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct SymbolLocation {
    /// `None` for this file.
    pub file: Option<PathBuf>,
    /// The name, within that file.
    pub span: TextRange,
}

/// The name in the keyword line that declares a symbol. A paradigm cell has no such line.
pub fn declaration(analysis: &Analysis, symbol: &Symbol) -> Option<SymbolLocation> {
    let declared = analysis.declared();
    let place = match symbol {
        Symbol::Constraint(name) => &declared.declared_constraint(name)?.place,
        Symbol::Class(name) => &declared.declared_class(name)?.place,
        Symbol::Cell(_) => return None,
    };
    Some(SymbolLocation { file: place.file.as_deref().map(Path::to_path_buf), span: place.span })
}

/// The declaration of a symbol or, failing that, the first header that has it, or else its first mention.
pub fn definition(analysis: &Analysis, symbol: &Symbol) -> Option<SymbolLocation> {
    if let Some(location) = declaration(analysis, symbol) {
        return Some(location);
    }
    let mentions = mentions_of(analysis, symbol);
    let mention = mentions.iter().find(|mention| mention.is_in_header).or(mentions.first())?;
    Some(SymbolLocation { file: None, span: mention.span })
}
