//! The requests of our own, which `docs/editors.md` describes.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tower_lsp_server::gen_lsp_types::{Position, Uri};
use tower_lsp_server::jsonrpc::Result;

use super::convert::{self, Positions};
use super::document::Document;
use super::jobs::{CancelOnDrop, blocking, refusal};
use super::progress::with_progress;
use super::server::Backend;
use super::workspace::Workspace;
use crate::analysis::{Analysis, Effort, Source};
use crate::disk::{self, Disk, Opened};
use crate::foundation::CancellationToken;
use crate::render::{self, Export, Request, Target, preview};

#[derive(Deserialize)]
pub struct PreviewParams {
    uri: Uri,
    #[serde(default)]
    view: String,
    #[serde(default)]
    line: u32,
}

#[derive(Serialize)]
pub struct PreviewResult {
    html: String,
    style: &'static str,
    /// The first and last lines within which the cursor can move without the page changing.
    lines: (usize, usize),
}

#[derive(Deserialize)]
pub struct ExportParams {
    /// An open document, or any file.
    uri: Uri,
    /// A target of `manicule export`, or `native` for whichever of ours suits the file.
    to: String,
    line: Option<u32>,
    #[serde(default)]
    comparative: bool,
    /// Of a workbook.
    sheet: Option<String>,
    /// A file to write, which the user has agreed to replace.
    destination: Option<Uri>,
}

#[derive(Serialize)]
pub struct ExportResult {
    /// `None` if it was written to a file.
    text: Option<String>,
    /// Sentences about what the export could not hold.
    losses: Vec<String>,
    target: &'static str,
}

#[derive(Deserialize)]
pub struct SheetsParams {
    uri: Uri,
}

fn line_end(analysis: &Analysis, line: u32) -> u32 {
    Positions { text: &analysis.text, is_utf8: true }.offset(Position { line, character: u32::MAX })
}

impl Backend {
    pub async fn preview(&self, params: PreviewParams) -> Result<Option<PreviewResult>> {
        let Some(document) = self.workspace.document(&params.uri) else { return Ok(None) };
        let request = CancelOnDrop(document.lifetime.child());
        let analysis = self.analysis_of(&document).await?;
        let workspace = self.workspace.clone();
        let page = with_progress(&self.workspace, request.0.clone(), move |cancellation| {
            let offset = line_end(&analysis, params.line);
            let page = workspace.quick.run(|| preview::page(&analysis, &params.view, offset, &cancellation));
            PreviewResult { html: page.html, style: preview::STYLE, lines: page.lines }
        });
        let page = page.await?;
        Ok(if request.0.is_cancelled() { None } else { Some(page) })
    }

    pub async fn export(&self, params: ExportParams) -> Result<ExportResult> {
        let (workspace, document) = (self.workspace.clone(), self.workspace.document(&params.uri));
        let request = CancelOnDrop(
            document.as_ref().map_or_else(CancellationToken::default, |document| document.lifetime.child()),
        );
        let open = match &document {
            Some(document) => Some(self.analysis_of(document).await?),
            None => None,
        };
        let job = move |cancellation: CancellationToken| {
            workspace.quick.run(|| export(&workspace, open, params, &cancellation))
        };
        with_progress(&self.workspace, request.0.clone(), job).await?.map_err(refusal)
    }

    async fn analysis_of(&self, document: &Arc<Document>) -> Result<Arc<Analysis>> {
        let workspace = self.workspace.clone();
        self.workspace.in_turn(document, move |document| document.snapshot(&workspace).analysis).await
    }

    pub async fn sheets(&self, params: SheetsParams) -> Result<Vec<String>> {
        blocking(move || convert::path(&params.uri).map_or_else(Vec::new, |path| disk::sheets(&path))).await
    }
}

/// `open` is the analysis of the file, if it is an open document.
fn export(
    workspace: &Workspace,
    open: Option<Arc<Analysis>>,
    params: ExportParams,
    cancellation: &CancellationToken,
) -> std::result::Result<ExportResult, String> {
    const CANCELLED: &str = "The export was cancelled.";
    let (mut analysis, note) = match open {
        Some(analysis) => (analysis, None),
        None => {
            let (path, settings) = (convert::path(&params.uri).ok_or("Open the file first.")?, workspace.settings());
            let opened = Disk { sheet: params.sheet, ..settings.disk() }.open(&path, None, settings.options(false));
            let Opened { source, text, note } =
                opened.map_err(|reason| format!("The file cannot be read. {reason}"))?;
            (Arc::new(Analysis::new(Source { cancellation: cancellation.clone(), ..source }, &text)), note)
        }
    };
    let native = if analysis.tableaux().is_some() { Target::Tableau } else { Target::Lexicon };
    let target = if params.to == "native" { native } else { Target::read(&params.to)? };
    if !target.is_data() && !analysis.is_complete() {
        Arc::make_mut(&mut analysis).catch_up(Effort::Everything, cancellation).map_err(|_| CANCELLED)?;
    }
    let destination =
        params.destination.map(|uri| convert::path(&uri).ok_or("Choose a place on a disk.")).transpose()?;
    let at = params.line.map(|line| line_end(&analysis, line));
    let request = Request { target, at, is_comparative: params.comparative, destination: destination.as_deref() };
    let Export { text, losses, errors } = render::export(&analysis, request)?;
    cancellation.check().map_err(|_| CANCELLED)?;
    if let Some(path) = &destination {
        let given = convert::path(&params.uri);
        let inputs = given.iter().chain(&analysis.source.path).map(|path| &**path).chain(analysis.other_files());
        disk::check_is_no_input(path, inputs)?;
        disk::write(path, text.as_bytes(), true).map_err(|error| format!("The file cannot be written: {error}."))?;
    }
    let losses: Vec<String> = errors.into_iter().chain(losses).chain(note).collect();
    Ok(ExportResult { text: destination.is_none().then_some(text), losses, target: target.name() })
}
