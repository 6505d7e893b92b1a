use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use crate::foundation::{CancellationToken, limits};
use crate::ot::weights::maxent::Prior;
use crate::syntax::model::declaration::{Learner, Threshold};
use crate::syntax::{Format, code};

/// Gives the text of the files that a document names.
pub trait Files: Send + Sync {
    /// `None` if there is no such file. The error is a sentence for the user.
    fn read(&self, path: &Path) -> Result<Option<String>, String>;
}

/// Files held in memory, by path.
impl Files for Vec<(PathBuf, String)> {
    fn read(&self, path: &Path) -> Result<Option<String>, String> {
        Ok(self.iter().find(|file| file.0 == path).map(|file| file.1.clone()))
    }
}

/// Choices that override the file's own lines.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options {
    pub learner: Option<Learner>,
    pub threshold: Option<Option<Threshold>>,
    pub faithfulness: Vec<String>,
    pub markedness: Vec<String>,
    pub apriori: Option<PathBuf>,
    pub features: Option<Option<PathBuf>>,
    pub confidence: Option<f64>,
    pub impugnment: Option<Option<f64>>,
    pub no_repairs: bool,
    pub prior: Prior,
}

/// Everything about a document but its text.
#[derive(Clone)]
pub struct Source {
    /// `None` for text that has not been saved.
    pub path: Option<PathBuf>,
    pub format: Format,
    pub options: Arc<Options>,
    pub files: Arc<dyn Files>,
    /// Cancelled when nobody wants the analysis any more. Its searches then stop, and its results mean nothing.
    pub cancellation: CancellationToken,
}

impl Source {
    /// A document with default options that can name no other file.
    pub fn detached(format: Format) -> Self {
        Self {
            path: None,
            format,
            options: Arc::default(),
            files: Arc::new(Vec::new()),
            cancellation: CancellationToken::default(),
        }
    }

    /// Resolves a path that is written in the file at `from`. The error is a sentence for the user.
    pub fn beside(from: &Path, written: &str) -> Result<PathBuf, String> {
        let slashed = written.replace('\\', "/");
        // Windows would sign in to the computer that such a path names, as soon as a stranger's file was opened.
        if slashed.starts_with("//") || slashed.starts_with('/') && slashed.contains("/??/") {
            return Err(format!(
                "{} is a network path, which is not followed. Give a path from this file's folder.",
                code(written)
            ));
        }
        Ok(normalized(&from.parent().unwrap_or(Path::new("")).join(slashed)))
    }

    /// The paths of this file with another extension, in the letter cases that people use.
    pub(super) fn siblings(&self, extension: &str) -> Vec<PathBuf> {
        let spellings = [extension.to_owned(), extension.to_lowercase(), extension.to_uppercase()];
        self.path.iter().flat_map(|path| spellings.iter().map(|extension| path.with_extension(extension))).collect()
    }

    pub fn too_large() -> String {
        format!("A file can be at most {} MB.", limits::FILE_BYTES >> 20)
    }
}

/// Without `.` and `..`, so that a file has one name.
pub(crate) fn normalized(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if normal.file_name().is_some() => drop(normal.pop()),
            part => normal.push(part),
        }
    }
    normal
}
