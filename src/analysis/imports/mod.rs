//! Reads the other files that a document needs: those that its lines name, and those that go with its format.

mod named_file;
mod near_files;
mod origin;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;

pub use self::named_file::NamedFile;
use self::near_files::near_file;
pub(super) use self::origin::{ImportedFile, Origin, file_name};
use super::diagnostic::Diagnostic;
use super::source::{Source, normalized};
use crate::syntax::{Format, Problem, Text, TextRange, code_span};

const NO_SUCH_FILE: &str = "There is no such file.";

/// A file's text, `None` if there is no such file, or a sentence about why it cannot be read.
type ReadOutcome = Result<Option<Arc<str>>, String>;

/// The other files that were asked for, as they were then. An analysis reads each once.
#[derive(Clone, Default)]
pub struct Imports {
    outcomes: FxHashMap<PathBuf, ReadOutcome>,
}

impl Imports {
    /// Also the paths at which nothing was found.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.outcomes.keys().map(PathBuf::as_path)
    }

    pub fn text(&self, path: &Path) -> Option<&str> {
        self.outcomes.get(path)?.as_ref().ok()?.as_deref()
    }
}

/// A path that is written in the document, and the file that it names.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct FileLink {
    /// Where the path is written.
    pub span: TextRange,
    /// The file, resolved against the document's folder.
    pub path: PathBuf,
}

/// Reads files for a document. Whenever that fails, it keeps a diagnostic and gives `None`.
pub(super) struct Importer<'a> {
    pub source: &'a Source,
    /// What was read before the last edit, and need not be read again.
    previous: &'a Imports,
    pub imports: Imports,
    pub diagnostics: Vec<Diagnostic>,
    pub links: Vec<FileLink>,
}

impl<'a> Importer<'a> {
    pub fn new(source: &'a Source, previous: &'a Imports) -> Self {
        Self { source, previous, imports: Imports::default(), diagnostics: Vec::new(), links: Vec::new() }
    }

    /// The path of the file that a declaration names, which is relative to the declaration's own file.
    pub fn resolve(&mut self, written: &Text, from: &Origin, kind: NamedFile) -> Option<PathBuf> {
        let naming_file = self.naming_file(from);
        let resolved = match &naming_file {
            Some(naming_file) => Source::beside(naming_file, &written.text),
            None => Err("Save this file first, so that there is a folder to look in.".to_owned()),
        };
        match resolved {
            Ok(path) => {
                let path = self.with_implied_extension(&path, naming_file.as_deref(), kind).unwrap_or(path);
                if from.is_in_document() {
                    self.links.push(FileLink { span: from.place(written.span).span, path: path.clone() });
                }
                Some(path)
            }
            Err(reason) => {
                self.diagnostics.push(from.report(&Problem::syntax(written.span, reason)));
                None
            }
        }
    }

    fn naming_file(&self, from: &Origin) -> Option<PathBuf> {
        match &from.file {
            Some(file) => Some(file.path.to_path_buf()),
            None => self.source.path.as_deref().map(normalized),
        }
    }

    /// `shared.tableau` for `shared`, if there is no file by the shorter name. A file never means itself.
    fn with_implied_extension(&mut self, path: &Path, naming_file: Option<&Path>, kind: NamedFile) -> Option<PathBuf> {
        if Format::from_extension(path).is_some_and(Format::is_native) || matches!(self.read(path), Ok(Some(_))) {
            return None;
        }
        for extension in kind.implied_extensions(self.source.format) {
            let longer = path.with_file_name(format!("{}.{extension}", file_name(path)));
            if Some(&*longer) != naming_file && self.read(&longer) != Ok(None) {
                return Some(longer);
            }
        }
        None
    }

    /// Reads the file at the `path` to which the `written` one was resolved. If there is none, a near name is offered.
    pub fn require(&mut self, path: &Path, written: &Text, from: &Origin, kind: NamedFile) -> Option<ImportedFile> {
        if self.read(path) == Ok(None)
            && let Some(naming_file) = self.naming_file(from)
            && let Some(meant) = near_file(&*self.source.files, path, &naming_file, kind.extensions())
        {
            let folder = &written.text[..written.text.rfind(['/', '\\']).map_or(0, |slash| slash + 1)];
            let reason = format!("{NO_SUCH_FILE} Did you mean {}?", code_span(&meant));
            let problem = unreadable(path, written.span, &reason);
            let problem = problem.with_fix(format!("Change to {meant}"), format!("{folder}{meant}"));
            self.diagnostics.push(from.report(&problem));
            return None;
        }
        self.read_or_report(path, from, written.span)
    }

    /// Reads a file that must be there, but that no line names. Its problems are shown at the document's start.
    pub fn require_unnamed(&mut self, path: &Path) -> Option<ImportedFile> {
        self.read_or_report(path, &Origin::default(), TextRange::default())
    }

    fn read_or_report(&mut self, path: &Path, from: &Origin, span: TextRange) -> Option<ImportedFile> {
        let reason = match self.read(path) {
            Ok(Some(text)) => return Some(ImportedFile { path: path.into(), text, here: from.place(span).here }),
            Ok(None) => NO_SUCH_FILE.to_owned(),
            Err(reason) => reason,
        };
        self.diagnostics.push(from.report(&unreadable(path, span, &reason)));
        None
    }

    /// Reads the first of `paths` that is there. It is no fault if none is.
    pub fn companion(&mut self, paths: &[PathBuf]) -> Option<ImportedFile> {
        let path = paths.iter().find(|path| self.read(path) != Ok(None))?;
        self.require_unnamed(path)
    }

    /// Keeps the problems that a reader found in another file.
    pub fn report_all(&mut self, file: &ImportedFile, problems: &[Problem]) {
        self.diagnostics.extend(problems.iter().map(|problem| file.report(problem)));
    }

    fn read(&mut self, path: &Path) -> ReadOutcome {
        let outcome = match self.imports.outcomes.get(path).or_else(|| self.previous.outcomes.get(path)) {
            Some(known) => known.clone(),
            None => self.source.files.read(path).map(|text| text.map(Arc::from)),
        };
        self.imports.outcomes.insert(path.to_owned(), outcome.clone());
        outcome
    }
}

fn unreadable(path: &Path, span: TextRange, reason: &str) -> Problem {
    Problem::syntax(span, format!("{} cannot be read. {reason}", code_span(&file_name(path))))
}
