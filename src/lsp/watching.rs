//! Notices changes to the files that documents read, and the end of the editor's process.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use serde_json::json;
use tower_lsp_server::gen_lsp_types::{Registration, Unregistration};

use super::convert;
use super::jobs::blocking;
use super::workspace::Workspace;
use crate::foundation::lock;

const METHOD: &str = "workspace/didChangeWatchedFiles";
const POLLING: Duration = Duration::from_secs(1);

/// The other files that a document has read or looked for, each as it was then.
#[derive(Default)]
pub struct Reads(Mutex<BTreeMap<PathBuf, Option<Stamp>>>);

#[derive(Clone, Copy, PartialEq)]
struct Stamp {
    modified: Option<SystemTime>,
    length: u64,
}

fn stamp(path: &Path) -> Option<Stamp> {
    let metadata = std::fs::metadata(path).ok()?;
    Some(Stamp { modified: metadata.modified().ok(), length: metadata.len() })
}

impl Reads {
    pub fn note(&self, path: &Path) {
        let stamp = stamp(path);
        lock(&self.0).insert(path.to_owned(), stamp);
    }

    pub fn keep_only<'a>(&self, paths: impl Iterator<Item = &'a Path>) {
        let paths: BTreeSet<&Path> = paths.collect();
        lock(&self.0).retain(|path, _| paths.contains(&**path));
    }

    /// On Windows and macOS a file is read under one spelling, and reported under another.
    pub fn contains(&self, path: &Path) -> bool {
        let lowercase = |path: &Path| path.to_string_lossy().to_lowercase();
        lock(&self.0).keys().any(|read| read == path || lowercase(read) == lowercase(path))
    }

    fn paths(&self) -> Vec<PathBuf> {
        lock(&self.0).keys().cloned().collect()
    }

    /// The files that have changed on disk since they were read, or since this was last asked.
    fn changed(&self) -> Vec<PathBuf> {
        let mut changed = self.paths();
        changed.retain(|path| {
            let now = stamp(path);
            lock(&self.0).get_mut(path).is_some_and(|known| std::mem::replace(known, now) != now)
        });
        changed
    }
}

/// The folders that the client has been asked to watch. Each registration has its folder's path for an id.
#[derive(Default)]
pub struct Watched(Mutex<BTreeSet<PathBuf>>);

impl Workspace {
    /// Has the client watch the folder of every file that is read, wherever it is and whatever it is called.
    pub fn watch_folders(&self) {
        let abilities = self.abilities();
        if !abilities.watches_files {
            return;
        }
        let files = self.documents().into_iter().flat_map(|document| document.reads.paths());
        let wanted: BTreeSet<PathBuf> = files.filter_map(|file| Some(file.parent()?.to_owned())).collect();
        let watched = std::mem::replace(&mut *lock(&self.watched.0), wanted.clone());
        let mut registrations = Vec::new();
        for folder in wanted.difference(&watched) {
            let pattern = match abilities.watches_anywhere {
                true => json!({ "baseUri": convert::uri(folder), "pattern": "*" }),
                false => json!(format!("{}/*", glob_for(folder))),
            };
            let register_options = Some(json!({ "watchers": [{ "globPattern": pattern }] }));
            registrations.push(Registration {
                id: folder.display().to_string(),
                method: METHOD.to_owned(),
                register_options,
            });
        }
        let unregister =
            |folder: &PathBuf| Unregistration { id: folder.display().to_string(), method: METHOD.to_owned() };
        let unregistrations: Vec<_> = watched.difference(&wanted).map(unregister).collect();
        // These wait for the client's answer, which nothing else should wait for.
        if !registrations.is_empty() {
            let client = self.client.clone();
            tokio::spawn(async move { client.register_capability(registrations).await });
        }
        if !unregistrations.is_empty() {
            let client = self.client.clone();
            tokio::spawn(async move { client.unregister_capability(unregistrations).await });
        }
    }
}

/// A glob has no escapes, so its own signs are matched as any character.
fn glob_for(folder: &Path) -> String {
    folder.display().to_string().replace(std::path::MAIN_SEPARATOR, "/").replace(['*', '[', ']', '{', '}'], "?")
}

/// Looks at the files now and then, for a client that cannot watch every folder.
pub async fn poll_files(workspace: Arc<Workspace>) {
    loop {
        tokio::time::sleep(POLLING).await;
        for document in workspace.documents() {
            if document.reads.paths().is_empty() {
                continue;
            }
            let reads = document.reads.clone();
            let changed = blocking(move || reads.changed()).await.unwrap_or_default();
            // An open document stands in for its file.
            if changed.iter().any(|path| workspace.document_at(path).is_none()) {
                workspace.reanalyse(document);
            }
        }
    }
}

/// An editor that is killed may leave our input open, through a child that has inherited it.
pub async fn exit_with_process(workspace: Arc<Workspace>, process: u32) {
    loop {
        tokio::time::sleep(POLLING).await;
        if process_alive::state(process.into()) == process_alive::State::Dead {
            workspace.exit();
        }
    }
}
