//! The features that follow a name, in the protocol's terms: its definition, its uses and its renaming.
//! Each gives `None` if there is no name at the position. Most reach across files.

use std::collections::HashMap;

use itertools::Itertools;
use ropey::Rope;
use tower_lsp_server::gen_lsp_types::{
    DocumentHighlight, DocumentHighlightKind, Location, Position, PrepareRenamePlaceholder, ReferenceContext,
    WorkspaceEdit,
};
use tower_lsp_server::jsonrpc::Result;

use super::sharing::SharingFiles;
use crate::api::{Analysis, Mention, Symbol};
use crate::lsp::positions::Positions;
use crate::lsp::requests::{RequestContext, refusal};

fn mention_at(context: RequestContext, position: Position) -> Option<Mention> {
    context.analysis.mention_at(context.positions().offset(position))
}

pub fn definition(context: RequestContext, position: Position) -> Option<Location> {
    let definition = context.analysis.definition(&mention_at(context, position)?.symbol)?;
    let Some(path) = &definition.file else { return Some(context.location(definition.span)) };
    let text = Rope::from_str(context.analysis.text_of_other_file(path)?);
    let range = Positions { text: &text, unit: context.capabilities().column_unit }.range(definition.span);
    Some(Location { uri: context.workspace.uri_of(path)?, range })
}

/// The uses of a name in this document.
pub fn highlights(context: RequestContext, position: Position) -> Option<Vec<DocumentHighlight>> {
    let symbol = mention_at(context, position)?.symbol;
    let highlight = |mention: Mention| DocumentHighlight {
        range: context.positions().range(mention.span),
        kind: Some(if mention.is_declaration { DocumentHighlightKind::Write } else { DocumentHighlightKind::Read }),
    };
    Some(context.analysis.mentions_of(&symbol).into_iter().map(highlight).collect())
}

/// The uses of a name in all the files that share it.
pub fn references(
    context: RequestContext,
    position: Position,
    wanted: ReferenceContext,
) -> Option<Result<Vec<Location>>> {
    let symbol = mention_at(context, position)?.symbol;
    Some(references_to(context, &symbol, wanted))
}

fn references_to(context: RequestContext, symbol: &Symbol, wanted: ReferenceContext) -> Result<Vec<Location>> {
    let mut locations = Vec::new();
    for file in SharingFiles::find(context, symbol)?.contexts() {
        for mention in file.analysis.mentions_of(symbol) {
            if wanted.include_declaration || !mention.is_declaration {
                locations.push(file.location(mention.span));
            }
        }
    }
    Ok(locations)
}

pub fn prepare_rename(context: RequestContext, position: Position) -> Option<PrepareRenamePlaceholder> {
    let Mention { symbol, span, .. } = mention_at(context, position)?;
    Some(PrepareRenamePlaceholder { range: context.positions().range(span), placeholder: symbol.name().to_owned() })
}

pub fn rename(context: RequestContext, position: Position, new_name: &str) -> Option<Result<WorkspaceEdit>> {
    let symbol = mention_at(context, position)?.symbol;
    Some(rename_symbol(context, &symbol, new_name))
}

fn rename_symbol(context: RequestContext, symbol: &Symbol, new_name: &str) -> Result<WorkspaceEdit> {
    let sharing = SharingFiles::find(context, symbol)?;
    let files = sharing.contexts();
    let analyses = files.iter().map(|file| file.analysis).collect_vec();
    let edits_by_file = Analysis::rename(&analyses, symbol, new_name).map_err(refusal)?;
    let mut changes = HashMap::new();
    for (file, edits) in files.iter().zip(edits_by_file) {
        if !edits.is_empty() {
            changes.insert(file.uri.clone(), file.positions().edits(&edits));
        }
    }
    Ok(WorkspaceEdit { changes: Some(changes), ..WorkspaceEdit::default() })
}
