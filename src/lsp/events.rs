//! Which documents are analysed again when one is opened or closed, or when a file or a setting changes.

use std::path::Path;
use std::sync::Arc;

use tower_lsp_server::gen_lsp_types::Uri;

use super::document::Document;
use super::publish;
use super::settings::Settings;
use super::workspace::Workspace;

pub fn opened(workspace: &Arc<Workspace>, document: Document) {
    let document = Arc::new(document);
    if let Some(replaced) = workspace.insert(document.clone()) {
        replaced.lifetime.cancel();
    }
    // The document now takes the place of its file, for those that read it.
    if let Some(path) = &document.path {
        file_changed(workspace, path);
    }
    reanalyse(workspace, document);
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

pub fn reanalyse(workspace: &Arc<Workspace>, document: Arc<Document>) {
    let cancellation = document.invalidate();
    let is_unprompted = true;
    tokio::spawn(publish::analyse(workspace.clone(), document, cancellation, is_unprompted));
}
