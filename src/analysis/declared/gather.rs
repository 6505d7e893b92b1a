//! Collects every declaration that bears on a document into one list.
//!
//! A `use` line gives way to the declarations of the file that it names. Last come those that other programs keep in
//! files of their own: the Minimal Generalization Learner's illegal sequences, and OTSoft's a priori rankings.

use std::path::{Path, PathBuf};

use crate::analysis::imports::{ImportedFile, Importer, NamedFile, Origin, file_name};
use crate::analysis::source::normalized;
use crate::foundation::limits;
use crate::syntax::foreign::{apriori, mingen};
use crate::syntax::model::declaration::{Declaration, PlacedDeclaration, Statement};
use crate::syntax::reading::{read_lexicon, read_native_tableaux};
use crate::syntax::{Code, Format, Problem, Text, TextSize, code_span};

/// A declaration, and the file in which it is written.
pub(super) struct SourcedDeclaration {
    pub origin: Origin,
    pub declaration: Declaration,
}

#[derive(Default)]
pub(super) struct GatheredDeclarations {
    /// None of them is a `use` line.
    pub declarations: Vec<SourcedDeclaration>,
    /// The files that `use` lines led to. Each is read once, however many lead there.
    pub used: Vec<PathBuf>,
}

impl SourcedDeclaration {
    pub fn statement(&self) -> &Statement {
        &self.declaration.statement
    }
}

pub(super) fn gather(importer: &mut Importer, own_declarations: &[PlacedDeclaration]) -> GatheredDeclarations {
    let open = importer.source.path.iter().map(|path| normalized(path)).collect();
    let mut gatherer = Gatherer { importer, open, gathered: GatheredDeclarations::default() };
    for placed in own_declarations {
        gatherer.add(Origin::in_document(placed.start), placed.declaration.clone());
    }
    gatherer.add_illegal_sequences();
    gatherer.add_apriori_rankings();
    gatherer.gathered
}

struct Gatherer<'a, 'source> {
    importer: &'a mut Importer<'source>,
    /// The chain of files that leads from the document to the one being read.
    open: Vec<PathBuf>,
    gathered: GatheredDeclarations,
}

impl Gatherer<'_, '_> {
    fn add(&mut self, origin: Origin, declaration: Declaration) {
        match &declaration.statement {
            Statement::Use(written) => self.follow_use(written, &origin),
            _ => self.gathered.declarations.push(SourcedDeclaration { origin, declaration }),
        }
    }

    fn follow_use(&mut self, written: &Text, from: &Origin) {
        let Some(path) = self.importer.resolve(written, from, NamedFile::Declarations) else { return };
        if let Some(problem) = self.refusal(&path, written) {
            self.importer.diagnostics.push(from.report(&problem));
            return;
        }
        if self.gathered.used.contains(&path) {
            return;
        }
        let Some(file) = self.importer.require(&path, written, from, NamedFile::Declarations) else { return };
        let UsedFile { declarations, first_problem } = UsedFile::read(&file);
        self.importer.report_all(&file, first_problem.as_slice());

        self.gathered.used.push(path.clone());
        self.open.push(path);
        self.add_from(&file, declarations);
        self.open.pop();
    }

    /// Why a `use` line cannot be followed from the file being read.
    fn refusal(&self, path: &Path, written: &Text) -> Option<Problem> {
        if self.open.iter().any(|open| open == path) {
            let name = code_span(&file_name(path));
            let message = format!("{name} ends up using itself. Take out one of the `use` lines in the circle.");
            Some(Problem::syntax(written.span, message))
        } else if self.open.len() > limits::USE_DEPTH {
            let message = format!("Files can use each other at most {} deep.", limits::USE_DEPTH);
            Some(Problem::new(Code::Limit, written.span, message))
        } else {
            None
        }
    }

    fn add_from(&mut self, file: &ImportedFile, declarations: Vec<PlacedDeclaration>) {
        for placed in declarations {
            self.add(file.origin(placed.start), placed.declaration);
        }
    }

    fn add_illegal_sequences(&mut self) {
        let source = self.importer.source;
        if source.format == Format::Mingen
            && let Some(file) = self.importer.companion(&source.siblings("ill"))
        {
            self.add_from(&file, mingen::illicit(&file.text));
        }
    }

    fn add_apriori_rankings(&mut self) {
        let Some(path) = &self.importer.source.options.apriori else { return };
        let Some(file) = self.importer.require_unnamed(path) else { return };
        let reading = apriori::read(&file.text);
        self.importer.report_all(&file, &reading.problems);
        for declaration in reading.declarations {
            self.add(file.origin(TextSize::new(0)), declaration);
        }
    }
}

/// What matters of a file to another that uses it.
struct UsedFile {
    declarations: Vec<PlacedDeclaration>,
    /// One is enough to send the user there.
    first_problem: Option<Problem>,
}

impl UsedFile {
    fn read(file: &ImportedFile) -> Self {
        if Format::from_extension(&file.path) == Some(Format::Lexicon) {
            let head = read_lexicon(Format::Lexicon, &file.text).head;
            return Self { declarations: head.declarations, first_problem: head.problems.into_iter().next() };
        }
        let mut declarations = Vec::new();
        let mut first_problem = None;
        let mut start = TextSize::new(0);
        for block in read_native_tableaux(&file.text).blocks {
            if first_problem.is_none() {
                first_problem = block.problems.first().map(|problem| problem.shifted(start));
            }
            for declaration in block.declarations {
                declarations.push(PlacedDeclaration { start, declaration });
            }
            start += block.len;
        }
        Self { declarations, first_problem }
    }
}
