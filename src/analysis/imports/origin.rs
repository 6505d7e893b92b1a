//! Says which file a declaration is written in, so that its places and problems can be shown in the open document.

use std::borrow::Cow;
use std::path::Path;
use std::sync::Arc;

use crate::analysis::diagnostic::{Diagnostic, Place};
use crate::syntax::{Problem, Slice, TextRange, TextSize, code_span};

/// A file other than the document.
#[derive(Clone)]
pub struct ImportedFile {
    pub path: Arc<Path>,
    pub text: Arc<str>,
    /// The place in the document that leads to it, perhaps by way of other files.
    pub here: TextRange,
}

/// Where a declaration is written. The default is the start of the document.
#[derive(Clone, Default)]
pub struct Origin {
    /// `None` for the document itself.
    pub file: Option<ImportedFile>,
    /// Where the declaration's spans count from.
    pub start: TextSize,
}

impl Origin {
    pub fn in_document(start: TextSize) -> Self {
        Self { file: None, start }
    }

    pub fn is_in_document(&self) -> bool {
        self.file.is_none()
    }

    /// Where a span of the declaration is.
    pub fn place(&self, span: TextRange) -> Place {
        let span = span + self.start;
        match &self.file {
            None => Place { file: None, span, here: span },
            Some(file) => Place { file: Some(file.path.clone()), span, here: file.here },
        }
    }

    /// A problem with the declaration, as the document shows it.
    pub fn report(&self, problem: &Problem) -> Diagnostic {
        let problem = problem.shifted(self.start);
        match &self.file {
            None => Diagnostic::from(&problem),
            Some(file) => file.report(&problem),
        }
    }
}

impl ImportedFile {
    pub fn origin(&self, start: TextSize) -> Origin {
        Origin { file: Some(self.clone()), start }
    }

    /// Shows a problem in this file on the line of the document that leads to it.
    pub fn report(&self, problem: &Problem) -> Diagnostic {
        let lines_so_far = Slice::whole(&self.text).lines().take_while(|line| line.start <= problem.span.start());
        let line = lines_so_far.count().max(1);
        let message = format!("In {}, line {line}: {}", code_span(&file_name(&self.path)), problem.message);
        Diagnostic::new(problem.code, self.here, message)
    }
}

/// How a message names a file.
pub fn file_name(path: &Path) -> Cow<'_, str> {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy()
}
