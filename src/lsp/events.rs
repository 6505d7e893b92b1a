//! Which documents are analysed again when one is opened, edited or closed, or when a file or a setting changes.
//!
//! Nothing here awaits, so each event has taken effect before the next message is read.

use std::path::Path;
use std::sync::Arc;

use tower_lsp_server::gen_lsp_types::{DidChangeTextDocumentParams, TextDocumentItem, Uri};

use super::document::Document;
use super::publish::{self, Cause};
use super::settings::Settings;
use super::workspace::Workspace;

pub fn opened(workspace: &Arc<Workspace>, item: &TextDocumentItem) {
    let document = Arc::new(Document::new(item, &workspace.host));
    if let Some(replaced) = workspace.insert(document.clone()) {
        replaced.lifetime.cancel();
    }
    // The document now takes the place of its file, for those that read it.
    if let Some(path) = &document.path {
        file_changed(workspace, path);
    }
    reanalyse(workspace, document);
}

pub fn edited(workspace: &Arc<Workspace>, params: DidChangeTextDocumentParams) {
    let Some(document) = workspace.document(&params.text_document.text_document_identifier.uri) else { return };
    let unit = workspace.capabilities().column_unit;
    let cancellation = document.change(params.text_document.version, params.content_changes, unit);
    if let Some(path) = &document.path {
        file_changed(workspace, path);
    }
    workspace.host.spawn(publish::analyse(workspace.clone(), document, cancellation, Cause::Edit));
}

pub fn closed(workspace: &Arc<Workspace>, uri: &Uri) {
    let Some(document) = workspace.remove(uri) else { return };
    document.lifetime.cancel();
    workspace.watch_folders();
    // The file on disk takes the document's place again, and may differ from it.
    if let Some(path) = &document.path {
        file_changed(workspace, path);
    }
}

pub fn settings_changed(workspace: &Arc<Workspace>, settings: Settings) {
    let previous = workspace.replace_settings(settings);
    if previous != workspace.settings() {
        for document in workspace.documents() {
            reanalyse(workspace, document);
        }
    }
}

/// Updates the other documents that have read a file.
pub fn file_changed(workspace: &Arc<Workspace>, path: &Path) {
    for document in workspace.documents() {
        if document.reads.contains(path) && document.path.as_deref() != Some(path) {
            reanalyse(workspace, document);
        }
    }
}

/// Analyses a document afresh, and publishes the results.
pub fn reanalyse(workspace: &Arc<Workspace>, document: Arc<Document>) {
    let cancellation = document.invalidate();
    workspace.host.spawn(publish::analyse(workspace.clone(), document, cancellation, Cause::Other));
}
