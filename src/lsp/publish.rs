//! What the server sends unasked: diagnostics, progress, and word that the slow work has changed something.

use std::sync::Arc;
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use tower_lsp_server::gen_lsp_types::{
    self as lsp, LspNotificationMethod, MessageDirection, MessageType, Notification, ProgressToken,
};
use tower_lsp_server::jsonrpc::Result;

use super::document::{Document, Snapshot};
use super::jobs::blocking;
use super::workspace::{RequestContext, Workspace};
use crate::analysis::{Diagnostic, Effort};
use crate::foundation::CancellationToken;
use crate::syntax::Severity;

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
    let (own, start) = (workspace.clone(), Instant::now());
    // Of a burst of edits, only the last is analysed.
    let quick = workspace.in_turn(&document, move |document| {
        cancellation.check().ok()?;
        let snapshot = document.snapshot(&own);
        cancellation.check().ok()?;
        Some((diagnostics(&own, document, &snapshot), snapshot))
    });
    let Some((found, mut snapshot)) = quick.await? else { return Ok(()) };
    workspace.watch_folders();
    publish(workspace, &document, &snapshot, found, is_unprompted).await;
    tracing::debug!("{} version {}: first results after {:.1?}", document.uri.0, snapshot.version, start.elapsed());
    // A cancelled step may take a moment to stop, and those of a burst of edits would take every core meanwhile.
    let _turn = document.slow_turn.lock().await;
    while !snapshot.analysis.is_complete() {
        let (own, doc, mut next) = (workspace.clone(), document.clone(), snapshot);
        let step = with_progress(workspace, next.cancellation.clone(), move |cancellation| {
            cancellation.check().ok()?;
            own.slow.run(|| Arc::make_mut(&mut next.analysis).advance(Effort::Everything, &cancellation)).ok()?;
            doc.improve(&next);
            Some((diagnostics(&own, &doc, &next), next))
        });
        let Some((found, next)) = step.await? else { break };
        snapshot = next;
        publish(workspace, &document, &snapshot, found, true).await;
        tracing::debug!("{} version {}: more results after {:.1?}", document.uri.0, snapshot.version, start.elapsed());
    }
    Ok(())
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
    if snapshot.cancellation.check().is_err() {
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

fn diagnostics(workspace: &Arc<Workspace>, document: &Document, snapshot: &Snapshot) -> Vec<lsp::Diagnostic> {
    let context = workspace.context(&document.uri, &snapshot.analysis, &snapshot.cancellation);
    snapshot.analysis.diagnostics().into_iter().map(|found| diagnostic(&context, found)).collect()
}

pub fn diagnostic(context: &RequestContext, found: Diagnostic) -> lsp::Diagnostic {
    let related = |(span, message)| lsp::DiagnosticRelatedInformation { location: context.location(span), message };
    let page = |folder: &url::Url| lsp::CodeDescription { href: format!("{folder}{}.md", found.code.name()).into() };
    let shows_related = context.workspace.capabilities().shows_related_information && !found.related.is_empty();
    lsp::Diagnostic {
        range: context.positions.range(found.span),
        severity: Some(match found.code.severity() {
            Severity::Error => lsp::DiagnosticSeverity::Error,
            Severity::Warning => lsp::DiagnosticSeverity::Warning,
            Severity::Information => lsp::DiagnosticSeverity::Information,
            Severity::Hint => lsp::DiagnosticSeverity::Hint,
        }),
        code: Some(found.code.name().to_owned().into()),
        code_description: context.workspace.capabilities().help.as_ref().map(page),
        source: Some("manicule".to_owned()),
        message: found.message.into(),
        related_information: shows_related.then(|| found.related.into_iter().map(related).collect()),
        tags: None,
        data: None,
    }
}

/// Runs a long job, and shows its progress in the client if it takes more than a moment.
pub async fn with_progress<T: Send + 'static>(
    workspace: &Workspace,
    cancellation: CancellationToken,
    job: impl FnOnce(CancellationToken) -> T + Send + 'static,
) -> Result<T> {
    static TOKENS: AtomicI32 = AtomicI32::new(0);
    let (sender, mut reports) = tokio::sync::watch::channel((String::new(), 0));
    let cancellation = cancellation.reporting(move |task, done, total| {
        drop(sender.send_replace((task.to_owned(), (100 * done / total.max(1)) as u32)))
    });
    let (client, is_shown) = (workspace.client.clone(), workspace.capabilities().shows_progress);
    // The channel closes when the job ends, and that ends this task.
    tokio::spawn(async move {
        let token = ProgressToken::String(format!("manicule-{}", TOKENS.fetch_add(1, Relaxed)));
        reports.changed().await.ok().filter(|()| is_shown)?;
        tokio::time::sleep(Duration::from_millis(150)).await;
        reports.has_changed().ok()?;
        client.create_work_done_progress(token.clone()).await.ok()?;
        let (task, mut percent) = reports.borrow_and_update().clone();
        let progress = client.progress(token, task).with_percentage(percent).begin().await;
        while reports.changed().await.is_ok() {
            percent = percent.max(reports.borrow_and_update().1);
            progress.report(percent).await;
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
        progress.finish().await;
        Some(())
    });
    blocking(move || job(cancellation)).await
}
