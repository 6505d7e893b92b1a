//! The other files that a document has read, such as a feature table, and whether they have changed since.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::host::{FileStamp, FileSystem};
use crate::api::{Files, FolderEntry};
use crate::foundation::lock;

/// The other files that a document has read or looked for.
pub struct Reads {
    file_system: Arc<dyn FileSystem>,
    /// Each file as it was when it was last looked at. One that was missing has no stamp.
    stamps: Mutex<BTreeMap<PathBuf, Option<FileStamp>>>,
}

impl Reads {
    pub fn new(file_system: Arc<dyn FileSystem>) -> Self {
        Self { file_system, stamps: Mutex::default() }
    }

    /// The same files, but each that is read through them is noted here.
    pub fn recording(self: &Arc<Self>, files: Arc<dyn Files>) -> Arc<dyn Files> {
        Arc::new(RecordingFiles { files, reads: self.clone() })
    }

    pub fn keep_only<'a>(&self, paths: impl Iterator<Item = &'a Path>) {
        let paths: BTreeSet<&Path> = paths.collect();
        lock(&self.stamps).retain(|path, _| paths.contains(path.as_path()));
    }

    /// It ignores case, since on Windows and macOS a file may be read under one spelling and reported under another.
    pub fn contains(&self, path: &Path) -> bool {
        let lowercase = |path: &Path| path.to_string_lossy().to_lowercase();
        lock(&self.stamps).keys().any(|read| read == path || lowercase(read) == lowercase(path))
    }

    pub fn paths(&self) -> Vec<PathBuf> {
        lock(&self.stamps).keys().cloned().collect()
    }

    /// The files that have changed since they were read, or since this was last asked. It blocks.
    pub fn take_changed(&self) -> Vec<PathBuf> {
        let mut changed = Vec::new();
        for path in self.paths() {
            // The lock is not held meanwhile, since a disk can be slow.
            let stamp = self.file_system.stamp(&path);
            if let Some(known) = lock(&self.stamps).get_mut(&path)
                && *known != stamp
            {
                *known = stamp;
                changed.push(path);
            }
        }
        changed
    }
}

struct RecordingFiles {
    files: Arc<dyn Files>,
    reads: Arc<Reads>,
}

impl Files for RecordingFiles {
    fn read(&self, path: &Path) -> Result<Option<String>, String> {
        // Noted first, so that a change while it is being read is not missed.
        let stamp = self.reads.file_system.stamp(path);
        lock(&self.reads.stamps).insert(path.to_owned(), stamp);
        self.files.read(path)
    }

    fn list(&self, folder: &Path) -> Vec<FolderEntry> {
        self.files.list(folder)
    }
}
