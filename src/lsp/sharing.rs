//! Finds the files in which a name means what it does in one of them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use walkdir::{DirEntry, WalkDir};

use super::workspace::RequestContext;
use crate::analysis::{Analysis, Files, Source};
use crate::disk::Disk;
use crate::foundation::limits;
use crate::ide::symbols::{Symbol, declaration};
use crate::syntax::{Format, Slice, code};

/// The other files that share a symbol's declaration, and the files that those use.
/// The error says why some might have been missed.
pub fn files_sharing(context: &RequestContext, symbol: &Symbol) -> Result<Vec<Analysis>, String> {
    let home_of = |analysis: &Analysis| {
        let place = declaration(analysis, symbol)?;
        place.file.map(|file| file.to_path_buf()).or(analysis.source.path.clone())
    };
    let Some(home) = home_of(context.analysis) else { return Ok(Vec::new()) };
    let mut used: BTreeSet<PathBuf> = context.analysis.declared().used.iter().cloned().collect();
    let mut done: BTreeSet<PathBuf> = context.analysis.source.path.iter().cloned().collect();
    let mut sharing = Vec::new();
    for path in nearby(context, &home)?.difference(&done.clone()) {
        let text = match context.workspace.read(path) {
            Ok(text) => text.unwrap_or_default(),
            Err(reason) => {
                let bytes = Disk::bytes(path).ok().flatten().unwrap_or_default();
                if has_use_line(&String::from_utf8_lossy(&bytes)) {
                    return Err(format!(
                        "{} may use this name, but cannot be read. {reason}",
                        code(&path.display().to_string())
                    ));
                }
                continue;
            }
        };
        let other = has_use_line(&text).then(|| analyse(context, path, &text));
        if let Some(other) = other.filter(|other| home_of(other).as_ref() == Some(&home)) {
            used.extend(other.declared().used.iter().cloned());
            done.insert(path.clone());
            sharing.push(other);
        }
    }
    for path in used.difference(&done) {
        sharing.extend(context.workspace.read(path)?.map(|text| analyse(context, path, &text)));
    }
    Ok(sharing)
}

fn has_use_line(text: &str) -> bool {
    Slice::new(text, 0).lines().any(|line| line.trim().first_word().0.text.eq_ignore_ascii_case("use"))
}

/// An open document is analysed again, since its own analysis may be busy for a long time.
fn analyse(context: &RequestContext, path: &Path, text: &str) -> Analysis {
    let format = Format::from_extension(path).filter(|format| format.is_native()).unwrap_or(Format::Tableau);
    let (path, files, cancellation) = (Some(path.to_owned()), context.workspace.clone(), context.cancellation.clone());
    Analysis::new(Source { path, files, cancellation, ..Source::detached(format) }, text)
}

/// The native files that are open, in the workspace, or beside this file or the declaring one.
fn nearby(context: &RequestContext, home: &Path) -> Result<BTreeSet<PathBuf>, String> {
    let beside = [Some(home), context.analysis.source.path.as_deref()].into_iter().flatten().filter_map(Path::parent);
    let roots = context.workspace.capabilities().roots.iter().unique();
    let walks = beside.unique().map(|folder| WalkDir::new(folder).max_depth(1)).chain(roots.map(WalkDir::new));
    let is_visible = |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.');
    let is_native = |path: &PathBuf| Format::from_extension(path).is_some_and(Format::is_native);
    let open = context.workspace.documents().into_iter().filter_map(|document| document.path.clone());
    let mut files: BTreeSet<PathBuf> = open.filter(is_native).collect();
    for (count, entry) in walks.flat_map(|walk| walk.into_iter().filter_entry(is_visible)).flatten().enumerate() {
        if count == limits::WORKSPACE_ENTRIES || context.cancellation.is_cancelled() {
            return Err(format!(
                "The open folder holds more than {} files, too many to look through for this name. Open a smaller folder.",
                limits::WORKSPACE_ENTRIES
            ));
        }
        files.extend(Some(entry.into_path()).filter(is_native));
    }
    Ok(files)
}
