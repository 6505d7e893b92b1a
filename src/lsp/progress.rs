//! Shows the progress of a long job in the client.

use std::sync::atomic::{AtomicI32, Ordering::Relaxed};
use std::time::Duration;

use tokio::sync::watch;
use tower_lsp_server::Client;
use tower_lsp_server::gen_lsp_types::ProgressToken;
use tower_lsp_server::jsonrpc::Result;

use super::jobs::blocking;
use super::workspace::Workspace;
use crate::foundation::CancellationToken;

/// A job that ends sooner than this shows nothing.
const DELAY: Duration = Duration::from_millis(150);
const BETWEEN_REPORTS: Duration = Duration::from_millis(100);

#[derive(Clone, Default)]
struct Progress {
    task: String,
    percent: u32,
}

/// Runs a job in another thread, with a token through which it reports its progress.
pub async fn with_progress<T: Send + 'static>(
    workspace: &Workspace,
    cancellation: CancellationToken,
    job: impl FnOnce(CancellationToken) -> T + Send + 'static,
) -> Result<T> {
    let (sender, reports) = watch::channel(Progress::default());
    let cancellation = cancellation.reporting(move |task, done, total| {
        sender.send_replace(Progress { task: task.to_owned(), percent: (100 * done / total.max(1)) as u32 });
    });
    if workspace.capabilities().shows_progress {
        tokio::spawn(show(workspace.client.clone(), reports));
    }
    blocking(move || job(cancellation)).await
}

/// Ends when the channel closes, which it does when the job ends.
async fn show(client: Client, mut reports: watch::Receiver<Progress>) {
    static NEXT_ID: AtomicI32 = AtomicI32::new(0);
    if reports.changed().await.is_err() {
        return;
    }
    tokio::time::sleep(DELAY).await;
    let has_ended = reports.has_changed().is_err();
    let id = ProgressToken::String(format!("manicule-{}", NEXT_ID.fetch_add(1, Relaxed)));
    if has_ended || client.create_work_done_progress(id.clone()).await.is_err() {
        return;
    }
    let Progress { task, mut percent } = reports.borrow_and_update().clone();
    let bar = client.progress(id, task).with_percentage(percent).begin().await;
    while reports.changed().await.is_ok() {
        percent = percent.max(reports.borrow_and_update().percent);
        bar.report(percent).await;
        tokio::time::sleep(BETWEEN_REPORTS).await;
    }
    bar.finish().await;
}
