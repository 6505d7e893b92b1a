//! Has the client watch folders for changes to the files in them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use tower_lsp_server::Client;
use tower_lsp_server::gen_lsp_types::{
    BaseUri, DidChangeWatchedFilesRegistrationOptions, FileSystemWatcher, GlobPattern, Registration, RelativePattern,
    Unregistration,
};

use super::capabilities::Capabilities;
use super::convert;
use crate::foundation::lock;

const METHOD: &str = "workspace/didChangeWatchedFiles";

/// The folders that the client has been asked to watch. Each registration has its folder's path for an id.
#[derive(Default)]
pub struct WatchedFolders {
    folders: Mutex<BTreeSet<PathBuf>>,
}

impl WatchedFolders {
    /// Has the client watch these folders, and no others.
    pub fn set(&self, wanted: BTreeSet<PathBuf>, client: &Client, capabilities: &Capabilities) {
        let watched = std::mem::replace(&mut *lock(&self.folders), wanted.clone());
        let mut registrations = Vec::new();
        for folder in wanted.difference(&watched) {
            registrations.push(registration(folder, capabilities));
        }
        let mut unregistrations = Vec::new();
        for folder in watched.difference(&wanted) {
            unregistrations.push(Unregistration { id: folder.display().to_string(), method: METHOD.to_owned() });
        }
        // These wait for the client's answer, which nothing else should wait for.
        if !registrations.is_empty() {
            let client = client.clone();
            tokio::spawn(async move { client.register_capability(registrations).await });
        }
        if !unregistrations.is_empty() {
            let client = client.clone();
            tokio::spawn(async move { client.unregister_capability(unregistrations).await });
        }
    }
}

fn registration(folder: &Path, capabilities: &Capabilities) -> Registration {
    let glob_pattern = match convert::uri(folder) {
        Some(uri) if capabilities.watches_anywhere => {
            GlobPattern::RelativePattern(RelativePattern { base_uri: BaseUri::Uri(uri), pattern: "*".to_owned() })
        }
        _ => GlobPattern::Pattern(format!("{}/*", glob_for(folder))),
    };
    let options =
        DidChangeWatchedFilesRegistrationOptions { watchers: vec![FileSystemWatcher { glob_pattern, kind: None }] };
    Registration {
        id: folder.display().to_string(),
        method: METHOD.to_owned(),
        register_options: serde_json::to_value(options).ok(),
    }
}

/// A glob has no escapes, so its own signs are matched as any character.
fn glob_for(folder: &Path) -> String {
    folder.display().to_string().replace(std::path::MAIN_SEPARATOR, "/").replace(['*', '[', ']', '{', '}'], "?")
}
