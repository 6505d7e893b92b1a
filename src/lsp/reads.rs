//! The other files that a document has read, and whether they have changed since.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::SystemTime;

use crate::foundation::lock;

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

    pub fn paths(&self) -> Vec<PathBuf> {
        lock(&self.0).keys().cloned().collect()
    }

    /// The files that have changed on disk since they were read, or since this was last asked.
    pub fn changed(&self) -> Vec<PathBuf> {
        let mut changed = self.paths();
        changed.retain(|path| {
            let now = stamp(path);
            lock(&self.0).get_mut(path).is_some_and(|known| std::mem::replace(known, now) != now)
        });
        changed
    }
}
