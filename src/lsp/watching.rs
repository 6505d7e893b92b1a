//! Has the client watch folders, and tell the server of changes to the files in them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use tower_lsp_server::Client;
use tower_lsp_server::gen_lsp_types::{
    BaseUri, DidChangeWatchedFilesRegistrationOptions, FileSystemWatcher, GlobPattern, Registration, RelativePattern,
    Unregistration,
};

use super::capabilities::Capabilities;
use super::host::Host;
use crate::foundation::lock;

const METHOD: &str = "workspace/didChangeWatchedFiles";

/// The folders that the client has been asked to watch. Each registration has its folder's path for an id.
pub struct WatchedFolders {
    client: Client,
    host: Host,
    folders: Mutex<BTreeSet<PathBuf>>,
}

impl WatchedFolders {
    pub fn new(client: Client, host: Host) -> Self {
        Self { client, host, folders: Mutex::default() }
    }

    /// Has the client watch these folders, and no others.
    pub fn set(&self, wanted: BTreeSet<PathBuf>, capabilities: &Capabilities) {
        let watched = std::mem::replace(&mut *lock(&self.folders), wanted.clone());
        let added: Vec<_> = wanted.difference(&watched).map(|folder| self.registration(folder, capabilities)).collect();
        let removed: Vec<_> = watched.difference(&wanted).map(|folder| unregistration(folder)).collect();
        // These wait for the client's answer, which nothing else should wait for.
        if !added.is_empty() {
            let client = self.client.clone();
            self.host.spawn(async move { client.register_capability(added).await });
        }
        if !removed.is_empty() {
            let client = self.client.clone();
            self.host.spawn(async move { client.unregister_capability(removed).await });
        }
    }

    fn registration(&self, folder: &Path, capabilities: &Capabilities) -> Registration {
        let glob_pattern = match self.host.files.uri_of(folder) {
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
}

fn unregistration(folder: &Path) -> Unregistration {
    Unregistration { id: folder.display().to_string(), method: METHOD.to_owned() }
}

/// A glob has no escapes, so its own signs are matched as any character.
fn glob_for(folder: &Path) -> String {
    folder.display().to_string().replace(std::path::MAIN_SEPARATOR, "/").replace(['*', '[', ']', '{', '}'], "?")
}
