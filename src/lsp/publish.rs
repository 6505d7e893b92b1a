//! What the server sends unasked: diagnostics, and word that the slow work has changed something.

use std::sync::Arc;
use std::time::Instant;

use serde::{Deserialize, Serialize};
use tower_lsp_server::gen_lsp_types::{
    self as lsp, LspNotificationMethod, MessageDirection, MessageType, Notification,
};
use tower_lsp_server::jsonrpc::Result;

use super::document::{Document, Snapshot};
use super::progress::with_progress;
use super::workspace::Workspace;
use crate::analysis::Effort;
use crate::foundation::CancellationToken;

/// Tells our extension the result in a few words, and that the preview is out of date.
enum Status {}

#[derive(Serialize, Deserialize)]
struct StatusParams {
    uri: lsp::Uri,
    version: i32,
    summary: String,
    conflicts: usize,
    /// More results are on their way.
    busy: bool,
}

impl Notification for Status {
    type Params = StatusParams;
    const METHOD: LspNotificationMethod<'static> = LspNotificationMethod::Custom("manicule/status");
    const MESSAGE_DIRECTION: MessageDirection = MessageDirection::ServerToClient;
}

/// Publishes the quick results for the version that `cancellation` belongs to, and then each slow one.
/// `is_unprompted` says that the client has no edit of its own to tell it that its hints are stale.
pub async fn analyse(
    workspace: Arc<Workspace>,
    document: Arc<Document>,
    cancellation: CancellationToken,
    is_unprompted: bool,
) {
    if let Err(failure) = run(&workspace, document, cancellation, is_unprompted).await {
        workspace.client.log_message(MessageType::Error, failure.message).await;
    }
}

async fn run(
    workspace: &Arc<Workspace>,
    document: Arc<Document>,
    cancellation: CancellationToken,
    is_unprompted: bool,
) -> Result<()> {
    let start = Instant::now();
    let shared = workspace.clone();
    let job = move |document: &Document| quick_results(&shared, document, &cancellation);
    let Some(Results { mut snapshot, diagnostics }) = workspace.in_turn(&document, job).await? else { return Ok(()) };
    workspace.watch_folders();
    publish(workspace, &document, &snapshot, diagnostics, is_unprompted).await;
    tracing::debug!("{} version {}: first results after {:.1?}", document.uri.0, snapshot.version, start.elapsed());

    while !snapshot.analysis.is_complete() {
        // A cancelled step may take a moment to stop, and those of a burst of edits would take every core meanwhile.
        let _turn = document.slow_turn.lock().await;
        let cancellation = snapshot.cancellation.clone();
        let (shared_workspace, shared_document) = (workspace.clone(), document.clone());
        let job = move |cancellation| next_slow_results(&shared_workspace, &shared_document, snapshot, &cancellation);
        let Some(results) = with_progress(workspace, cancellation, job).await? else { break };
        snapshot = results.snapshot;
        publish(workspace, &document, &snapshot, results.diagnostics, true).await;
        tracing::debug!("{} version {}: more results after {:.1?}", document.uri.0, snapshot.version, start.elapsed());
    }
    Ok(())
}

/// An analysis, with its diagnostics in the protocol's terms.
struct Results {
    snapshot: Snapshot,
    diagnostics: Vec<lsp::Diagnostic>,
}

impl Results {
    fn new(workspace: &Arc<Workspace>, document: &Document, snapshot: Snapshot) -> Self {
        let context = workspace.context(&document.uri, &snapshot.analysis, &snapshot.cancellation);
        let diagnostics = snapshot.analysis.diagnostics().into_iter().map(|found| context.diagnostic(found)).collect();
        Self { snapshot, diagnostics }
    }
}

/// `None` if a later edit has come, so that of a burst of edits only the last is analysed.
fn quick_results(workspace: &Arc<Workspace>, document: &Document, cancellation: &CancellationToken) -> Option<Results> {
    if cancellation.is_cancelled() {
        return None;
    }
    let snapshot = document.snapshot(workspace);
    if cancellation.is_cancelled() {
        return None;
    }
    Some(Results::new(workspace, document, snapshot))
}

/// Does one step of the slow work. `None` if it is stopped.
fn next_slow_results(
    workspace: &Arc<Workspace>,
    document: &Document,
    mut snapshot: Snapshot,
    cancellation: &CancellationToken,
) -> Option<Results> {
    if cancellation.is_cancelled() {
        return None;
    }
    workspace.slow.run(|| Arc::make_mut(&mut snapshot.analysis).advance(Effort::Everything, cancellation)).ok()?;
    document.improve(&snapshot);
    Some(Results::new(workspace, document, snapshot))
}

async fn publish(
    workspace: &Arc<Workspace>,
    document: &Document,
    snapshot: &Snapshot,
    diagnostics: Vec<lsp::Diagnostic>,
    is_unprompted: bool,
) {
    let (client, capabilities) = (&workspace.client, workspace.capabilities());
    let _turn = workspace.publishing.lock().await;
    if snapshot.cancellation.is_cancelled() {
        return;
    }
    client.publish_diagnostics(document.uri.clone(), diagnostics, Some(snapshot.version)).await;
    if capabilities.wants_status {
        let analysis = &snapshot.analysis;
        let conflicts = analysis.ranking().map_or(0, |ranking| ranking.conflicts.len());
        let status = StatusParams {
            uri: document.uri.clone(),
            version: snapshot.version,
            summary: crate::ide::summary(analysis, 6),
            conflicts,
            busy: !analysis.is_complete(),
        };
        client.send_notification::<Status>(status).await;
    }
    // These wait for the client's answer, which nothing else should wait for.
    if is_unprompted && capabilities.refreshes_hints {
        let client = client.clone();
        tokio::spawn(async move { client.inlay_hint_refresh().await });
    }
    if is_unprompted && capabilities.refreshes_tokens && snapshot.analysis.tableaux().is_some() {
        let client = client.clone();
        tokio::spawn(async move { client.semantic_tokens_refresh().await });
    }
}
