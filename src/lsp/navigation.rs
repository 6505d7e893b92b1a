//! Definitions, references and renaming, which reach across files.

use std::collections::HashMap;
use std::path::Path;

use itertools::Itertools;
use ropey::Rope;
use tower_lsp_server::gen_lsp_types::{
    DocumentHighlight, DocumentHighlightKind, Location, Position, PrepareRenamePlaceholder, Uri, WorkspaceEdit,
};
use tower_lsp_server::jsonrpc::Result;

use super::convert::{self, Positions};
use super::jobs::refusal;
use super::sharing::files_sharing;
use super::workspace::RequestContext;
use crate::analysis::Analysis;
use crate::ide::rename::rename;
use crate::ide::symbols::{self, Mention, Symbol, mention_at, mentions_of};

impl RequestContext<'_> {
    fn symbol(&self, position: Position) -> Option<Symbol> {
        Some(mention_at(self.analysis, self.positions.offset(position))?.symbol)
    }

    /// The client's own spelling, for a file that it has open.
    fn uri_of(&self, path: &Path) -> Option<Uri> {
        self.workspace.document_at(path).map(|document| document.uri.clone()).or_else(|| convert::uri(path))
    }

    pub fn definition(&self, position: Position) -> Option<Location> {
        let place = symbols::definition(self.analysis, &self.symbol(position)?)?;
        let Some(path) = &place.file else { return Some(self.location(place.span)) };
        let text = Rope::from_str(self.analysis.declared().imports.text(path)?);
        Some(Location { uri: self.uri_of(path)?, range: Positions { text: &text, ..self.positions }.range(place.span) })
    }

    pub fn highlights(&self, position: Position) -> Option<Vec<DocumentHighlight>> {
        let highlight = |Mention { span, is_declaration, .. }| DocumentHighlight {
            range: self.positions.range(span),
            kind: Some(if is_declaration { DocumentHighlightKind::Write } else { DocumentHighlightKind::Read }),
        };
        Some(mentions_of(self.analysis, &self.symbol(position)?).into_iter().map(highlight).collect())
    }

    pub fn references(&self, position: Position, with_declaration: bool) -> Option<Result<Vec<Location>>> {
        let symbol = self.symbol(position)?;
        Some(self.with_files_sharing(&symbol, |files| {
            let mut locations = Vec::new();
            for file in files {
                let mentions = mentions_of(file.analysis, &symbol).into_iter();
                let wanted = mentions.filter(|mention| with_declaration || !mention.is_declaration);
                locations.extend(wanted.map(|mention| file.location(mention.span)));
            }
            Ok(locations)
        }))
    }

    pub fn prepare_rename(&self, position: Position) -> Option<PrepareRenamePlaceholder> {
        let Mention { symbol, span, .. } = mention_at(self.analysis, self.positions.offset(position))?;
        Some(PrepareRenamePlaceholder { range: self.positions.range(span), placeholder: symbol.name().to_owned() })
    }

    pub fn rename(&self, position: Position, name: &str) -> Option<Result<WorkspaceEdit>> {
        let symbol = self.symbol(position)?;
        Some(self.with_files_sharing(&symbol, |files| {
            let analyses = files.iter().map(|file| file.analysis).collect_vec();
            let mut changes = HashMap::new();
            for (file, edits) in files.iter().zip(rename(&analyses, &symbol, name).map_err(refusal)?) {
                if !edits.is_empty() {
                    changes.insert(file.uri.clone(), edits.iter().map(|edit| file.positions.edit(edit)).collect());
                }
            }
            Ok(WorkspaceEdit { changes: Some(changes), ..WorkspaceEdit::default() })
        }))
    }

    /// Gives `job` this file, and the others in which the name means the same.
    fn with_files_sharing<T>(&self, symbol: &Symbol, job: impl FnOnce(&[RequestContext]) -> Result<T>) -> Result<T> {
        let others = files_sharing(self, symbol).map_err(refusal)?;
        let with_uri = |other: Analysis| Some((self.uri_of(other.source.path.as_ref()?)?, other));
        let others = others.into_iter().filter_map(with_uri).collect_vec();
        let files = [(self.uri, self.analysis)].into_iter().chain(others.iter().map(|(uri, other)| (uri, other)));
        job(&files.map(|(uri, analysis)| self.workspace.context(uri, analysis, self.cancellation)).collect_vec())
    }
}
