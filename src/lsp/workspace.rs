//! The open documents and the settings.

use std::collections::HashMap;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};

use tower_lsp_server::Client;
use tower_lsp_server::gen_lsp_types::{Location, Uri};
use tower_lsp_server::jsonrpc::{Error, Result};

use super::convert::Positions;
use super::document::Document;
use super::settings::{Abilities, Settings};
use crate::analysis::{Analysis, Files};
use crate::foundation::lock;
use crate::syntax::Span;

pub struct Workspace {
    pub client: Client,
    pub abilities: OnceLock<Abilities>,
    /// Slow work has threads of its own, and leaves one core to the typing.
    pub background: rayon::ThreadPool,
    /// Keeps a check that diagnostics are current together with their sending.
    pub publishing: tokio::sync::Mutex<()>,
    documents: Mutex<HashMap<String, Arc<Document>>>,
    settings: Mutex<Arc<Settings>>,
    is_shut_down: AtomicBool,
}

/// What a request is answered from.
pub struct Context<'a> {
    pub workspace: &'a Arc<Workspace>,
    pub uri: &'a Uri,
    pub analysis: &'a Analysis,
    pub positions: Positions<'a>,
}

impl Workspace {
    pub fn new(client: Client) -> Self {
        let threads = std::thread::available_parallelism().map_or(1, |cores| cores.get().max(2) - 1);
        let background = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .stack_size(16 << 20)
            .build()
            .expect("threads can be started");
        Self {
            client,
            abilities: OnceLock::new(),
            background,
            publishing: Default::default(),
            documents: Mutex::default(),
            settings: Mutex::default(),
            is_shut_down: false.into(),
        }
    }

    pub fn abilities(&self) -> &Abilities {
        self.abilities.get_or_init(Abilities::default)
    }

    pub fn settings(&self) -> Arc<Settings> {
        lock(&self.settings).clone()
    }

    pub fn configure(self: &Arc<Self>, settings: Settings) {
        let before = std::mem::replace(&mut *lock(&self.settings), Arc::new(settings));
        if before != self.settings() {
            self.documents().into_iter().for_each(|document| self.reanalyse(document));
        }
    }

    pub fn shut_down(&self) {
        self.is_shut_down.store(true, Relaxed);
        self.documents().iter().for_each(|document| document.invalidate().cancel());
    }

    pub fn is_shut_down(&self) -> bool {
        self.is_shut_down.load(Relaxed)
    }

    pub fn document(&self, uri: &Uri) -> Option<Arc<Document>> {
        lock(&self.documents).get(&uri.0).cloned()
    }

    pub fn documents(&self) -> Vec<Arc<Document>> {
        lock(&self.documents).values().cloned().collect()
    }

    pub fn document_at(&self, path: &Path) -> Option<Arc<Document>> {
        self.documents().into_iter().find(|document| document.path.as_deref() == Some(path))
    }

    pub fn open(self: &Arc<Self>, document: Document) {
        let document = Arc::new(document);
        let replaced = lock(&self.documents).insert(document.uri.0.clone(), document.clone());
        replaced.iter().for_each(|replaced| replaced.invalidate().cancel());
        self.file_changed(document.path.as_deref());
        self.reanalyse(document);
    }

    pub fn close(self: &Arc<Self>, uri: &Uri) {
        let closed = lock(&self.documents).remove(&uri.0);
        if let Some(document) = closed {
            document.invalidate().cancel();
            self.file_changed(document.path.as_deref());
        }
    }

    /// Updates the documents that have read a file.
    pub fn file_changed(self: &Arc<Self>, path: Option<&Path>) {
        let users = self
            .documents()
            .into_iter()
            .filter(|document| path.is_some_and(|path| document.reads(path) && document.path.as_deref() != Some(path)));
        users.for_each(|document| self.reanalyse(document));
    }

    fn reanalyse(self: &Arc<Self>, document: Arc<Document>) {
        let watch = document.invalidate();
        tokio::spawn(super::publish::analyse(self.clone(), document, watch, true));
    }

    pub fn context<'a>(self: &'a Arc<Self>, uri: &'a Uri, analysis: &'a Analysis) -> Context<'a> {
        Context {
            workspace: self,
            uri,
            analysis,
            positions: Positions { text: &analysis.text, is_utf8: self.abilities().is_utf8 },
        }
    }

    /// Answers a request from the analysis of the text as it is now, or with `null` if the document is not open.
    pub async fn answer<T: Send + 'static>(
        self: &Arc<Self>,
        uri: Uri,
        job: impl FnOnce(Context) -> Option<T> + Send + 'static,
    ) -> Result<Option<T>> {
        let (workspace, Some(document)) = (self.clone(), self.document(&uri)) else { return Ok(None) };
        let text = document.text();
        in_turn(move || job(workspace.context(&uri, &document.analysis_of(text, &workspace)))).await
    }
}

impl Context<'_> {
    pub fn location(&self, span: Span) -> Location {
        Location { uri: self.uri.clone(), range: self.positions.range(span) }
    }
}

impl Files for Workspace {
    fn read(&self, path: &Path) -> std::result::Result<Option<String>, String> {
        self.document_at(path)
            .map_or_else(|| self.settings().disk().read(path), |document| Ok(Some(document.text().to_string())))
    }
}

/// Runs a job off the thread that reads messages. A panic in it becomes an error.
pub async fn blocking<T: Send + 'static>(job: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    tokio::task::spawn_blocking(job).await.map_err(|failure| Error {
        message: format!("Manicule made a mistake here: {failure}").into(),
        ..Error::internal_error()
    })
}

/// [`blocking`] for short jobs. They take turns, since a burst would start a thread for each, with a heap of its own.
pub async fn in_turn<T: Send + 'static>(job: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    static TURNS: tokio::sync::Semaphore = tokio::sync::Semaphore::const_new(3);
    let turn = TURNS.acquire().await;
    blocking(move || (job(), turn).0).await
}

/// The error for a request that was understood but cannot be granted.
pub fn refusal(message: String) -> Error {
    const REQUEST_FAILED: i64 = -32803;
    Error { code: REQUEST_FAILED.into(), message: message.into(), data: None }
}

#[cfg(test)]
mod tests {
    #[tokio::test]
    async fn a_panic_fails_only_its_own_job() {
        let failure = super::blocking(|| panic!("on purpose")).await.map(|(): ()| ()).unwrap_err();
        assert!(failure.message.contains("on purpose"), "{failure}");
        assert_eq!(super::blocking(|| 2).await, Ok(2));
    }
}
