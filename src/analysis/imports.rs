//! Follows `use` lines and reads the files that go with a document.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::source::normalized;
use super::{Diagnostic, Place, Source};
use crate::foundation::limits;
use crate::syntax::model::declaration::{Declaration, Statement};
use crate::syntax::model::lexicon::Lexicon;
use crate::syntax::reading::dialect::Dialect;
use crate::syntax::{Code, Format, Problem, Slice, Span, code};

/// The other files that were asked for, as they were then. An analysis reads each once.
#[derive(Clone, Default)]
pub struct Imports(FxHashMap<PathBuf, Result<Option<Arc<str>>, String>>);

/// Where a declaration is written.
#[derive(Clone, Default)]
pub(super) struct Origin {
    /// Another file with its text, and the place in this one that leads there.
    pub file: Option<(Arc<Path>, Arc<str>, Span)>,
    pub offset: u32,
}

impl Origin {
    pub fn place(&self, span: Span) -> Place {
        let span = span.shifted(self.offset);
        Place {
            file: self.file.as_ref().map(|file| file.0.clone()),
            span,
            here: self.file.as_ref().map_or(span, |file| file.2),
        }
    }

    /// A problem in another file is shown on the line that names the file.
    pub fn report(&self, problem: &Problem) -> Diagnostic {
        let Some((path, text, here)) = &self.file else { return (&problem.shifted(self.offset)).into() };
        let start = (problem.span.start + self.offset) as usize;
        let line = Slice::new(text, 0).lines().take_while(|line| line.start <= start).count().max(1);
        Diagnostic::new(problem.code, *here, format!("In {}, line {line}: {}", code(&file_name(path)), problem.message))
    }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

impl Imports {
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.0.keys().map(PathBuf::as_path)
    }

    pub fn text(&self, path: &Path) -> Option<&str> {
        self.0.get(path)?.as_ref().ok()?.as_deref()
    }
}

pub(super) struct Importer<'a> {
    pub source: &'a Source,
    previous: &'a Imports,
    pub imports: Imports,
    pub diagnostics: Vec<Diagnostic>,
    /// Each path written in this file, with the file that it names.
    pub links: Vec<(Span, PathBuf)>,
    /// The files whose declarations are being read, and those that have been.
    open: Vec<PathBuf>,
    pub used: Vec<PathBuf>,
}

impl<'a> Importer<'a> {
    pub fn new(source: &'a Source, previous: &'a Imports) -> Self {
        let open = source.path.iter().map(|path| normalized(path)).collect();
        Self {
            source,
            previous,
            imports: Imports::default(),
            diagnostics: Vec::new(),
            links: Vec::new(),
            open,
            used: Vec::new(),
        }
    }

    fn read(&mut self, path: &Path) -> Result<Option<Arc<str>>, String> {
        let fresh = || self.source.files.read(path).map(|text| text.map(Arc::from));
        self.imports
            .0
            .entry(path.to_owned())
            .or_insert_with(|| self.previous.0.get(path).cloned().unwrap_or_else(fresh))
            .clone()
    }

    /// Reads a file that must be there, and that `span` of `from` asks for.
    pub fn require(&mut self, path: &Path, from: &Origin, span: Span) -> Option<(Origin, Arc<str>)> {
        let text = self.read(path).and_then(|text| text.ok_or_else(|| "There is no such file.".to_owned()));
        let problem = |reason| Problem::syntax(span, format!("{} cannot be read. {reason}", code(&file_name(path))));
        let text = text.map_err(|reason| self.diagnostics.push(from.report(&problem(reason)))).ok()?;
        Some((Origin { file: Some((path.into(), text.clone(), from.place(span).here)), offset: 0 }, text))
    }

    /// Reads the first of `paths` that is there.
    pub fn companion(&mut self, paths: &[PathBuf]) -> Option<(Origin, Arc<str>)> {
        let path = paths.iter().find(|path| self.read(path) != Ok(None))?;
        self.require(path, &Origin::default(), Span::default())
    }

    /// The path that a declaration names, relative to its own file.
    pub fn resolve(&mut self, written: &str, from: &Origin, span: Span) -> Option<PathBuf> {
        let own = from.file.as_ref().map(|file| &*file.0).or(self.source.path.as_deref());
        let own = own.ok_or_else(|| "Save this file first, so that there is a folder to look in.".to_owned());
        let path = own.and_then(|own| Source::beside(own, written));
        let path = path.map_err(|reason| self.diagnostics.push(from.report(&Problem::syntax(span, reason)))).ok()?;
        self.links.extend(from.file.is_none().then(|| (from.place(span).span, path.clone())));
        Some(path)
    }

    /// Adds a declaration to `all` or, if it is a `use` line, the declarations of that file.
    pub fn expand(&mut self, origin: Origin, declaration: &Declaration, all: &mut Vec<(Origin, Declaration)>) {
        let Statement::Use(name) = &declaration.statement else { return all.push((origin, declaration.clone())) };
        let Some(path) = self.resolve(&name.text, &origin, name.span) else { return };
        let refusal = if self.open.contains(&path) {
            Some(Problem::syntax(
                name.span,
                format!(
                    "{} ends up using itself. Take out one of the `use` lines in the circle.",
                    code(&file_name(&path))
                ),
            ))
        } else {
            (self.open.len() > limits::USE_DEPTH).then(|| {
                Problem::new(
                    Code::Limit,
                    name.span,
                    format!("Files can use each other at most {} deep.", limits::USE_DEPTH),
                )
            })
        };
        if let Some(problem) = refusal {
            return self.diagnostics.push(origin.report(&problem));
        }
        if self.used.contains(&path) {
            return;
        }
        let Some((origin, text)) = self.require(&path, &origin, name.span) else { return };
        let parts = if Format::from_extension(&path) == Some(Format::Lexicon) {
            let Lexicon { declarations, problems, .. } = Lexicon::read(Format::Lexicon, &text).0;
            let lines = declarations.into_iter().map(|(offset, line)| (offset, vec![line], Vec::new()));
            lines.chain([(0, Vec::new(), problems)]).collect_vec()
        } else {
            let starts = |next: &mut u32, len: u32| std::mem::replace(next, *next + len);
            Dialect::read_native(&text)
                .1
                .into_iter()
                .scan(0, |next, block| Some((starts(next, block.len), block.declarations, block.problems)))
                .collect()
        };
        self.used.push(path.clone());
        self.open.push(path);
        let first_problem = parts.iter().find_map(|(offset, _, problems)| Some(problems.first()?.shifted(*offset)));
        self.diagnostics.extend(first_problem.map(|problem| origin.report(&problem)));
        for (offset, declarations, _) in parts {
            declarations
                .iter()
                .for_each(|declaration| self.expand(Origin { offset, ..origin.clone() }, declaration, all));
        }
        self.open.pop();
    }
}
