//! Finds the file that was probably meant by a path at which there is none.

use std::path::Path;

use itertools::Itertools;

use super::origin::file_name;
use crate::analysis::source::Files;
use crate::syntax::nearest;

/// The name of a file in the same folder: one that differs only in its extension or its capitals, or else by a slip.
/// `document` is never offered, and neither is a file without one of the `extensions`.
pub(super) fn near_file(files: &dyn Files, missing: &Path, document: &Path, extensions: &[&str]) -> Option<String> {
    let folder = missing.parent()?;
    let mut names = Vec::new();
    for entry in files.list(folder) {
        if entry.is_file_with(extensions) && folder.join(&entry.name) != document {
            names.push(entry.name);
        }
    }
    names.sort();
    // An extension is long, and would make any two short names look alike.
    let stems = names.iter().map(|name| stem(name)).collect_vec();
    let meant = nearest(stem(&file_name(missing)), stems.iter().copied())?;
    names.iter().find(|name| stem(name) == meant).cloned()
}

/// Without any of its extensions, since an editor may have saved `shared.tableau` as `shared.tableau.txt`.
fn stem(name: &str) -> &str {
    name.split('.').next().unwrap_or(name)
}
