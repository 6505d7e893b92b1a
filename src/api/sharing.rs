//! Finds the files in which a name means what it does in one of them, for references and renaming.
//!
//! Files share a constraint or a class when their `use` lines lead to the same declaration of it. A declaration does
//! not know who uses it, so the caller says which files to look through.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::analysis::Analysis;
use super::error::Error;
use crate::analysis::{Files, Source};
use crate::foundation::CancellationToken;
use crate::ide::{self, Symbol};
use crate::syntax::native::Keyword;
use crate::syntax::{Format, Slice};

/// The files among which [`Analysis::files_sharing`] looks.
pub trait ProjectFiles: Files {
    /// What can be made out of a file that [`Files::read`] refuses, such as one in another encoding.
    fn read_lossily(&self, path: &Path) -> String;
}

impl Analysis {
    /// The file that declares a symbol: this one, or one that it uses. `None` if no saved file does.
    pub fn declaring_file(&self, symbol: &Symbol) -> Option<PathBuf> {
        let declaration = ide::declaration(&self.inner, symbol)?;
        declaration.file.or_else(|| self.source().path.clone())
    }

    /// The other files among `candidates` that share a symbol's declaration, and then the files that any of them or
    /// this one uses. It fails, rather than miss one, if a file that may be among them cannot be read.
    pub fn files_sharing(
        &self,
        symbol: &Symbol,
        candidates: &BTreeSet<PathBuf>,
        files: Arc<dyn ProjectFiles>,
        cancellation: &CancellationToken,
    ) -> Result<Vec<Analysis>, Error> {
        let Some(declaring_file) = self.declaring_file(symbol) else { return Ok(Vec::new()) };
        let analyse = |path: &Path, text: &str| {
            let format = Format::from_extension(path).filter(|format| format.is_native()).unwrap_or(Format::Tableau);
            let source = Source {
                path: Some(path.to_owned()),
                files: files.clone(),
                cancellation: cancellation.clone(),
                ..Source::detached(format)
            };
            Analysis::new(source, text)
        };

        let mut sharing = Vec::new();
        for path in candidates {
            if self.source().path.as_ref() == Some(path) {
                continue;
            }
            let Some(text) = text_with_use_line(&*files, path)? else { continue };
            let other = analyse(path, &text);
            if other.declaring_file(symbol).as_ref() == Some(&declaring_file) {
                sharing.push(other);
            }
        }
        for path in further_used_files(self, &sharing) {
            if let Some(text) = files.read(&path).map_err(Error::UnreadableFile)? {
                sharing.push(analyse(&path, &text));
            }
        }
        Ok(sharing)
    }
}

/// The text of a file, or `None` if it has no `use` line and so cannot see another file's declarations.
fn text_with_use_line(files: &dyn ProjectFiles, path: &Path) -> Result<Option<String>, Error> {
    match files.read(path) {
        Ok(text) => Ok(text.filter(|text| has_use_line(text))),
        Err(reason) if has_use_line(&files.read_lossily(path)) => {
            Err(Error::UnreadableUser { path: path.to_owned(), reason })
        }
        Err(_) => Ok(None),
    }
}

fn has_use_line(text: &str) -> bool {
    Slice::whole(text).lines().any(|line| line.trim().first_word().text.eq_ignore_ascii_case(Keyword::Use.name()))
}

/// The files that are used by `first` or one of the `others`, and are not themselves among them.
fn further_used_files(first: &Analysis, others: &[Analysis]) -> BTreeSet<PathBuf> {
    let known = || std::iter::once(first).chain(others);
    let mut used: BTreeSet<PathBuf> = known().flat_map(|file| &file.inner.declared().used).cloned().collect();
    for path in known().filter_map(|file| file.source().path.as_ref()) {
        used.remove(path);
    }
    used
}
