//! The manual's page for each diagnostic, put where an editor can open it without a network.

use url::Url;

use crate::disk::{self, Disk};

const MANUAL: &str = include_str!("../../docs/diagnostics.md");

/// The folder of pages in the user's cache. Without one, diagnostics have no links.
pub fn pages() -> Option<Url> {
    let folder = dirs::cache_dir()?.join("manicule").join(env!("CARGO_PKG_VERSION"));
    std::fs::create_dir_all(&folder).ok()?;
    for section in MANUAL.split("\n## ").skip(1) {
        let (path, page) = (folder.join(format!("{}.md", section.lines().next()?.trim())), format!("# {section}"));
        if Disk::bytes(&path).ok()?.as_deref() != Some(page.as_bytes()) {
            disk::write(&path, page.as_bytes(), true).ok()?;
        }
    }
    Url::from_directory_path(folder).ok()
}
