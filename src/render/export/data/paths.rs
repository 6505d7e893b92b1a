//! How an exported file names the other files that it uses, such as a feature table.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use crate::analysis::source::normalized;

/// How a file at `destination` must name the file at `path`. That is a relative path if possible, since it still holds
/// when both are sent to someone else.
pub fn path_from(destination: Option<&Path>, path: &Path) -> String {
    let path = absolute(path);
    let relative = destination.and_then(|file| pathdiff::diff_paths(&path, absolute(file).parent()?));
    relative.unwrap_or(path).display().to_string().replace(MAIN_SEPARATOR, "/")
}

pub fn in_same_folder(a: &Path, b: &Path) -> bool {
    absolute(a).parent() == absolute(b).parent()
}

fn absolute(path: &Path) -> PathBuf {
    normalized(&std::path::absolute(path).unwrap_or_else(|_| path.to_owned()))
}
