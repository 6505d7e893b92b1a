//! The server's files, as they are on this computer's disks.

use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use tower_lsp_server::gen_lsp_types::Uri;
use url::Url;
use walkdir::{DirEntry, WalkDir};

use super::help;
use crate::api::{self, Audience, Disk, Files, FolderEntry, Opened, Options};
use crate::disk;
use crate::lsp::host::{FileStamp, FileSystem};

pub struct DiskFiles;

/// A reader whose advice speaks of settings, and not of flags.
fn reader(encoding: &str, sheet: Option<String>) -> Disk {
    Disk { encoding: api::encoding(encoding).ok(), sheet, audience: Audience::Editor }
}

impl FileSystem for DiskFiles {
    fn path_of(&self, uri: &Uri) -> Option<PathBuf> {
        let url = Url::parse(uri.as_ref()).ok()?;
        if url.scheme() == "file" { url.to_file_path().ok() } else { None }
    }

    fn uri_of(&self, path: &Path) -> Option<Uri> {
        Some(Uri(Url::from_file_path(path).ok()?.into()))
    }

    fn read(&self, path: &Path, encoding: &str) -> Result<Option<String>, String> {
        reader(encoding, None).read(path)
    }

    fn read_lossily(&self, path: &Path) -> String {
        let bytes = Disk::bytes(path).ok().flatten().unwrap_or_default();
        String::from_utf8_lossy(&bytes).into_owned()
    }

    fn stamp(&self, path: &Path) -> Option<FileStamp> {
        let metadata = std::fs::metadata(path).ok()?;
        let modified = metadata.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
        Some(FileStamp { modified, length: metadata.len() })
    }

    fn entries(&self, folder: &Path) -> Vec<FolderEntry> {
        Disk::default().list(folder)
    }

    fn list(&self, folder: &Path, depth: usize) -> Box<dyn Iterator<Item = PathBuf>> {
        let is_visible = |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.');
        let entries = WalkDir::new(folder).max_depth(depth).into_iter().filter_entry(is_visible);
        Box::new(entries.filter_map(Result::ok).map(DirEntry::into_path))
    }

    fn open(&self, path: &Path, encoding: &str, sheet: Option<String>, options: Options) -> Result<Opened, String> {
        reader(encoding, sheet).open(path, None, options).map_err(|error| error.to_string())
    }

    fn sheets(&self, path: &Path) -> Vec<String> {
        api::sheets(path)
    }

    fn save(&self, path: &Path, text: &str, inputs: &[&Path]) -> Result<(), String> {
        disk::check_is_no_input(path, inputs.iter().copied())?;
        let may_replace = true;
        disk::write(path, text.as_bytes(), may_replace).map_err(|error| format!("The file cannot be written: {error}."))
    }

    fn help_folder(&self) -> Option<String> {
        help::write_pages().map(String::from)
    }
}
