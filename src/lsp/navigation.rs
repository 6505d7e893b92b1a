//! Definitions, references and renaming, which reach across files.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;
use ropey::Rope;
use tower_lsp_server::gen_lsp_types::{
    DocumentHighlight, DocumentHighlightKind, Location, Position, PrepareRenamePlaceholder, Uri, WorkspaceEdit,
};
use tower_lsp_server::jsonrpc::Result;

use super::convert::{self, Positions};
use super::workspace::{Context, refusal};
use crate::analysis::{Analysis, Files, Source};
use crate::ide::symbols::{self, Mention, Symbol, declaration, mention_at, mentions_of};
use crate::syntax::Format;

/// A workspace that is someone's whole home folder is not searched to its end.
const ENTRIES: usize = 20_000;

impl Context<'_> {
    fn symbol(&self, position: Position) -> Option<Symbol> {
        Some(mention_at(self.analysis, self.positions.offset(position))?.symbol)
    }

    /// The client's own spelling, for a file that it has open.
    fn uri_of(&self, path: &Path) -> Option<Uri> {
        self.workspace.document_at(path).map(|document| document.uri.clone()).or_else(|| convert::uri(path))
    }

    pub fn definition(&self, position: Position) -> Option<Location> {
        let place = symbols::definition(self.analysis, &self.symbol(position)?)?;
        let Some(path) = &place.file else { return Some(self.location(place.span)) };
        let text = Rope::from_str(self.analysis.declared().imports.text(path)?);
        Some(Location { uri: self.uri_of(path)?, range: Positions { text: &text, ..self.positions }.range(place.span) })
    }

    pub fn highlights(&self, position: Position) -> Option<Vec<DocumentHighlight>> {
        let highlight = |Mention { span, is_declaration, .. }| DocumentHighlight {
            range: self.positions.range(span),
            kind: Some(if is_declaration { DocumentHighlightKind::Write } else { DocumentHighlightKind::Read }),
        };
        Some(mentions_of(self.analysis, &self.symbol(position)?).into_iter().map(highlight).collect())
    }

    pub fn references(&self, position: Position, with_declaration: bool) -> Option<Vec<Location>> {
        let symbol = self.symbol(position)?;
        let found = self.in_each_file(&symbol, |file| {
            let mentions = mentions_of(file.analysis, &symbol).into_iter();
            let wanted = mentions.filter(|mention| with_declaration || !mention.is_declaration);
            wanted.map(|mention| file.location(mention.span)).collect_vec()
        });
        Some(found.concat())
    }

    pub fn prepare_rename(&self, position: Position) -> Option<PrepareRenamePlaceholder> {
        let Mention { symbol, span, .. } = mention_at(self.analysis, self.positions.offset(position))?;
        Some(PrepareRenamePlaceholder { range: self.positions.range(span), placeholder: symbol.name().to_owned() })
    }

    pub fn rename(&self, position: Position, name: &str) -> Option<Result<WorkspaceEdit>> {
        let symbol = self.symbol(position)?;
        let edits = self.in_each_file(&symbol, |file| {
            let edits = symbols::rename(file.analysis, &symbol, name).map_err(refusal)?;
            Ok((file.uri.clone(), edits.iter().map(|edit| file.positions.edit(edit)).collect_vec()))
        });
        let changes = edits.into_iter().filter_ok(|(_, edits)| !edits.is_empty()).try_collect();
        Some(changes.map(|changes| WorkspaceEdit { changes: Some(changes), ..WorkspaceEdit::default() }))
    }

    /// Visits this file and the others in which the name means the same: those that share its declaration, and
    /// those that they use.
    fn in_each_file<T>(&self, symbol: &Symbol, visit: impl Fn(&Context) -> T) -> Vec<T> {
        let home = |analysis: &Analysis| {
            declaration(analysis, symbol)
                .and_then(|place| place.file.map(|file| file.to_path_buf()).or(analysis.source.path.clone()))
        };
        let mut results = vec![visit(self)];
        let Some(own_home) = home(self.analysis) else { return results };
        let used = |analysis: &Analysis| analysis.declared().imports.paths().map(Path::to_owned).collect_vec();
        let candidates = self
            .nearby(&own_home)
            .chain(used(self.analysis))
            .unique()
            .filter(|path| Some(path) != self.analysis.source.path.as_ref());
        let others = candidates
            .filter_map(|path| Some((self.analysis_of(&path, &own_home, &used(self.analysis))?, path)))
            .collect_vec();
        let sharing = others.iter().map(|other| &*other.0).filter(|other| home(other).as_ref() == Some(&own_home));
        let reached = sharing
            .chain([self.analysis])
            .flat_map(|analysis| used(analysis).into_iter().chain(analysis.source.path.clone()))
            .collect_vec();
        for (analysis, uri) in others
            .iter()
            .filter(|(_, path)| reached.contains(path))
            .filter_map(|(analysis, path)| Some((analysis, self.uri_of(path)?)))
        {
            results.push(visit(&self.workspace.context(&uri, analysis)));
        }
        results
    }

    /// The native files that are open, in the workspace, or beside this file or the declaring one.
    fn nearby(&self, home: &Path) -> impl Iterator<Item = PathBuf> {
        let beside = [Some(home), self.analysis.source.path.as_deref()]
            .into_iter()
            .flatten()
            .filter_map(|path| Some((path.parent()?.to_owned(), 1)))
            .collect_vec();
        let folders =
            beside.into_iter().chain(self.workspace.abilities().roots.iter().map(|root| (root.clone(), 12))).unique();
        let is_visible =
            |entry: &walkdir::DirEntry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.');
        let entries = folders.flat_map(move |(folder, depth)| {
            walkdir::WalkDir::new(folder).max_depth(depth).into_iter().filter_entry(is_visible).take(ENTRIES)
        });
        let open = self.workspace.documents().into_iter().filter_map(|document| document.path.clone());
        entries.flatten().map(walkdir::DirEntry::into_path).chain(open)
    }

    /// A file that neither is used by this one nor has a `use` line cannot share a name with it, and is not analysed.
    fn analysis_of(&self, path: &Path, home: &Path, used: &[PathBuf]) -> Option<Arc<Analysis>> {
        let format = Format::from_extension(path).filter(|format| format.is_native())?;
        if let Some(document) = self.workspace.document_at(path) {
            return Some(document.snapshot(self.workspace).analysis);
        }
        let text = self.workspace.read(path).ok()??;
        let may_use = || {
            text.split(['\n', '\r'])
                .any(|line| line.trim_start().get(..3).is_some_and(|word| word.eq_ignore_ascii_case("use")))
        };
        let source =
            Source { path: Some(path.to_owned()), format, options: Arc::default(), files: self.workspace.clone() };
        (path == home || used.iter().any(|own| own == path) || may_use())
            .then(|| Arc::new(Analysis::new(source, &text)))
    }
}
