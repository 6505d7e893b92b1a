//! Notices what the client does not report: changes to some files, and the end of its own process.

use std::sync::Arc;
use std::time::Duration;

use super::events;
use super::jobs::blocking;
use super::workspace::Workspace;

const INTERVAL: Duration = Duration::from_secs(1);

/// Looks at the files now and then, for a client that cannot watch every folder.
pub async fn poll_files(workspace: Arc<Workspace>) {
    loop {
        tokio::time::sleep(INTERVAL).await;
        for document in workspace.documents() {
            if document.reads.paths().is_empty() {
                continue;
            }
            let reads = document.reads.clone();
            let changed = blocking(move || reads.changed()).await.unwrap_or_default();
            // An open document stands in for its file.
            if changed.iter().any(|path| workspace.document_at(path).is_none()) {
                events::reanalyse(&workspace, document);
            }
        }
    }
}

/// An editor that is killed may leave our input open, through a child that has inherited it.
pub async fn exit_with_process(workspace: Arc<Workspace>, process: u32) {
    loop {
        tokio::time::sleep(INTERVAL).await;
        if process_alive::state(process.into()) == process_alive::State::Dead {
            workspace.exit();
        }
    }
}
