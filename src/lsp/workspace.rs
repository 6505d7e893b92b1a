//! The open documents and the settings.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};

use tower_lsp_server::Client;
use tower_lsp_server::gen_lsp_types::{Location, Uri};
use tower_lsp_server::jsonrpc::Result;

use super::capabilities::Capabilities;
use super::convert::Positions;
use super::document::{Document, Environment};
use super::jobs::{CancelOnDrop, Pools, blocking};
use super::settings::Settings;
use super::watching::WatchedFolders;
use crate::analysis::{Analysis, Files, Options};
use crate::foundation::{CancellationToken, lock};
use crate::syntax::{Format, Span};

pub struct Workspace {
    pub client: Client,
    pub capabilities: OnceLock<Capabilities>,
    pub quick: Pools,
    /// Slow work leaves one core to the typing.
    pub slow: Pools,
    watched: WatchedFolders,
    /// Keeps a check that diagnostics are current together with their sending.
    pub publishing: tokio::sync::Mutex<()>,
    documents: Mutex<HashMap<String, Arc<Document>>>,
    settings: Mutex<Arc<Settings>>,
    is_shut_down: AtomicBool,
}

/// What a request is answered from.
pub struct RequestContext<'a> {
    pub workspace: &'a Arc<Workspace>,
    pub uri: &'a Uri,
    pub analysis: &'a Analysis,
    pub positions: Positions<'a>,
    /// Cancelled when the answer is no longer wanted.
    pub cancellation: &'a CancellationToken,
}

impl Workspace {
    pub fn new(client: Client) -> Self {
        Self {
            client,
            capabilities: OnceLock::new(),
            quick: Pools::sparing(0),
            slow: Pools::sparing(1),
            watched: WatchedFolders::default(),
            publishing: Default::default(),
            documents: Mutex::default(),
            settings: Mutex::default(),
            is_shut_down: false.into(),
        }
    }

    pub fn capabilities(&self) -> &Capabilities {
        self.capabilities.get_or_init(Capabilities::default)
    }

    pub fn settings(&self) -> Arc<Settings> {
        lock(&self.settings).clone()
    }

    /// Returns the settings that it had.
    pub fn replace_settings(&self, settings: Settings) -> Arc<Settings> {
        std::mem::replace(&mut *lock(&self.settings), Arc::new(settings))
    }

    pub fn shut_down(&self) {
        self.is_shut_down.store(true, Relaxed);
        self.documents().iter().for_each(|document| document.lifetime.cancel());
    }

    /// Returning from `main` would wait for the threads that still read or work.
    pub fn exit(&self) -> ! {
        std::process::exit(i32::from(!self.is_shut_down.load(Relaxed)))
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

    /// Returns the document that had the same URI.
    pub fn insert(&self, document: Arc<Document>) -> Option<Arc<Document>> {
        lock(&self.documents).insert(document.uri.0.clone(), document)
    }

    pub fn remove(&self, uri: &Uri) -> Option<Arc<Document>> {
        lock(&self.documents).remove(&uri.0)
    }

    /// Has the client watch the folder of every file that is read, wherever it is and whatever it is called.
    pub fn watch_folders(&self) {
        if !self.capabilities().watches_files {
            return;
        }
        let mut folders = BTreeSet::new();
        for document in self.documents() {
            for file in document.reads.paths() {
                if let Some(folder) = file.parent() {
                    folders.insert(folder.to_owned());
                }
            }
        }
        self.watched.set(folders, &self.client, self.capabilities());
    }

    pub fn context<'a>(
        self: &'a Arc<Self>,
        uri: &'a Uri,
        analysis: &'a Analysis,
        cancellation: &'a CancellationToken,
    ) -> RequestContext<'a> {
        RequestContext {
            workspace: self,
            uri,
            analysis,
            cancellation,
            positions: Positions { text: &analysis.text, is_utf8: self.capabilities().is_utf8 },
        }
    }

    /// Answers a request from the analysis of the text as it is now, or with `null` if the document is not open or
    /// is closed meanwhile.
    pub async fn answer<T: Send + 'static>(
        self: &Arc<Self>,
        uri: Uri,
        job: impl FnOnce(RequestContext) -> Option<T> + Send + 'static,
    ) -> Result<Option<T>> {
        let (workspace, Some(document)) = (self.clone(), self.document(&uri)) else { return Ok(None) };
        let (text, request) = (document.text(), CancelOnDrop(document.lifetime.child()));
        let cancellation = request.0.clone();
        let answer = self.in_turn(&document, move |document| {
            cancellation.check().ok()?;
            let analysis = document.analysis_of(text, &workspace, &cancellation);
            cancellation.check().ok()?;
            job(workspace.context(&uri, &analysis, &cancellation))
        });
        Ok(answer.await?.filter(|_| !request.0.is_cancelled()))
    }

    /// Runs a short job for a document. Its jobs take turns, since a burst would start threads for each.
    pub async fn in_turn<T: Send + 'static>(
        self: &Arc<Self>,
        document: &Arc<Document>,
        job: impl FnOnce(&Document) -> T + Send + 'static,
    ) -> Result<T> {
        let (workspace, document) = (self.clone(), document.clone());
        let turn = document.turns.clone().acquire_owned().await;
        // Handing a job to a pool can cost milliseconds. The global pool needs no handing, but is for one document.
        let is_alone = self.documents().iter().all(|other| Arc::ptr_eq(other, &document) || !other.is_busy());
        blocking(move || {
            let _turn = turn;
            if is_alone { job(&document) } else { workspace.quick.run(|| job(&document)) }
        })
        .await
    }
}

impl RequestContext<'_> {
    pub fn location(&self, span: Span) -> Location {
        Location { uri: self.uri.clone(), range: self.positions.range(span) }
    }
}

impl Environment for Workspace {
    fn options(&self, format: Format) -> Options {
        self.settings().options(format.is_native())
    }
}

impl Files for Workspace {
    fn read(&self, path: &Path) -> std::result::Result<Option<String>, String> {
        self.document_at(path)
            .map_or_else(|| self.settings().disk().read(path), |document| Ok(Some(document.text().to_string())))
    }
}
