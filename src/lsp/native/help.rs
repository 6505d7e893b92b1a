//! The manual's page for each diagnostic, put where an editor can open it without a network.

use url::Url;

use crate::disk::{self, Disk};

/// Each of its sections is headed by the name of a diagnostic.
const MANUAL: &str = include_str!("../../../docs/diagnostics.md");

/// Writes the pages that are missing or out of date to a folder in the user's cache, and gives that folder.
/// `None` if it cannot, and diagnostics then have no links.
pub fn write_pages() -> Option<Url> {
    let folder = dirs::cache_dir()?.join("manicule").join(env!("CARGO_PKG_VERSION"));
    std::fs::create_dir_all(&folder).ok()?;
    for section in MANUAL.split("\n## ").skip(1) {
        let name = section.lines().next()?.trim();
        let path = folder.join(format!("{name}.md"));
        let page = format!("# {section}");
        if Disk::bytes(&path).ok()?.as_deref() != Some(page.as_bytes()) {
            let may_replace = true;
            disk::write(&path, page.as_bytes(), may_replace).ok()?;
        }
    }
    Url::from_directory_path(folder).ok()
}
