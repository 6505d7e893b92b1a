//! Writes files without harming what is there.

use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use crate::syntax::code;

/// Writes a file whole or not at all: a failure or an interruption leaves what was there.
pub fn write(path: &Path, bytes: &[u8], may_replace: bool) -> std::io::Result<()> {
    if is_stream(path) {
        return Err(std::io::Error::new(ErrorKind::PermissionDenied, "it is not an ordinary file"));
    }
    // Through a link, it is the file behind it that is replaced.
    let path: PathBuf = std::fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let existing = std::fs::metadata(&path).ok();
    if existing.as_ref().is_some_and(|metadata| !metadata.is_file() || may_replace && metadata.permissions().readonly())
    {
        return Err(std::io::Error::new(ErrorKind::PermissionDenied, "it is read-only, or not an ordinary file"));
    }
    // Opened in the ordinary way, a new file gets the ordinary permissions and not a temporary file's.
    let mut file =
        tempfile::Builder::new().make_in(path.parent().unwrap_or(&path), |path| std::fs::File::create_new(path))?;
    if let Some(metadata) = existing {
        file.as_file().set_permissions(metadata.permissions())?;
    }
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    if may_replace { file.persist(&path) } else { file.persist_noclobber(&path) }
        .map(drop)
        .map_err(|failure| failure.error)
}

/// Refuses to write over a file that the result is made from, under any of its names.
pub fn check_is_no_input<'a>(destination: &Path, inputs: impl IntoIterator<Item = &'a Path>) -> Result<(), String> {
    // Comparing opens both, which could wait for ever on a pipe.
    let is_same = |input: &&Path| {
        destination.is_file() && input.is_file() && same_file::is_same_file(input, destination).unwrap_or(false)
    };
    match inputs.into_iter().find(is_same) {
        Some(input) => Err(format!(
            "{} is one of the files that this export is made from, so it is not replaced. Choose another name.",
            code(&input.display().to_string())
        )),
        None => Ok(()),
    }
}

/// Whether a path names a pipe, a terminal or one of this process's open files, as `/dev/stdout` does.
/// Whatever file is behind the last is someone else's, and may only be added to.
pub fn is_stream(path: &Path) -> bool {
    const MOST_LINKS: usize = 40;
    #[cfg(unix)]
    {
        use std::os::unix::fs::FileTypeExt;
        if std::fs::metadata(path)
            .is_ok_and(|metadata| metadata.file_type().is_fifo() || metadata.file_type().is_char_device())
        {
            return true;
        }
    }
    let target = |link: &PathBuf| Some(link.parent()?.join(std::fs::read_link(link).ok()?));
    for link in std::iter::successors(std::path::absolute(path).ok(), target).take(MOST_LINKS) {
        let folder = link.parent().and_then(|folder| std::fs::canonicalize(folder).ok()).unwrap_or_default();
        if folder == Path::new("/dev/fd") || folder.starts_with("/proc") && folder.ends_with("fd") {
            return true;
        }
    }
    false
}

pub fn is_standard_output(path: &Path) -> bool {
    let is_same = || Some(Handle::from_path(path).ok()? == Handle::stdout().ok()?);
    path == Path::new("/dev/stdout") || path.is_file() && is_stream(path) && is_same() == Some(true)
}

pub fn write_stream(path: &Path, bytes: &[u8]) -> std::io::Result<()> {
    std::fs::OpenOptions::new().append(true).open(path)?.write_all(bytes)
}
