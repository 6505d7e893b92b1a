//! The requests of our own, which `docs/editors.md` describes.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Value, json};
use tower_lsp_server::gen_lsp_types::{Position, Uri};
use tower_lsp_server::jsonrpc::Result;

use super::convert::{self, Positions};
use super::publish::with_progress;
use super::server::Backend;
use super::workspace::{Workspace, blocking, refusal};
use crate::analysis::{Analysis, Effort};
use crate::disk::{self, Disk, Opened};
use crate::foundation::Watch;
use crate::render::{self, Request, Target, preview};

#[derive(Deserialize)]
pub struct PreviewParams {
    uri: Uri,
    #[serde(default)]
    view: String,
    #[serde(default)]
    line: u32,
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

#[derive(Deserialize)]
pub struct SheetsParams {
    uri: Uri,
}

/// A cancelled request is dropped, and its work must stop with it.
struct CancelOnDrop(Watch);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

fn line_end(analysis: &Analysis, line: u32) -> u32 {
    Positions { text: &analysis.text, is_utf8: true }.offset(Position { line, character: u32::MAX })
}

impl Backend {
    pub async fn preview(&self, params: PreviewParams) -> Result<Value> {
        let (workspace, Some(document)) = (self.0.clone(), self.0.document(&params.uri)) else {
            return Ok(Value::Null);
        };
        let request = CancelOnDrop(Watch::default());
        with_progress(&self.0, request.0.clone(), move |watch| {
            let analysis = document.snapshot(&workspace).analysis;
            let page = preview::page(&analysis, &params.view, line_end(&analysis, params.line), &watch);
            json!({ "html": page.html, "style": preview::STYLE, "lines": page.lines })
        })
        .await
    }

    pub async fn export(&self, params: ExportParams) -> Result<Value> {
        let (workspace, request) = (self.0.clone(), CancelOnDrop(Watch::default()));
        with_progress(&self.0, request.0.clone(), move |watch| export(&workspace, params, &watch))
            .await?
            .map_err(refusal)
    }

    pub async fn sheets(&self, params: SheetsParams) -> Result<Vec<String>> {
        blocking(move || convert::path(&params.uri).map_or_else(Vec::new, |path| disk::sheets(&path))).await
    }
}

fn export(workspace: &Arc<Workspace>, params: ExportParams, watch: &Watch) -> std::result::Result<Value, String> {
    let (mut analysis, note) = match workspace.document(&params.uri) {
        Some(document) => (document.snapshot(workspace).analysis, None),
        None => {
            let (path, settings) = (convert::path(&params.uri).ok_or("Open the file first.")?, workspace.settings());
            let opened = Disk { sheet: params.sheet, ..settings.disk() }.open(&path, None, settings.options(false));
            let Opened { source, text, note } =
                opened.map_err(|reason| format!("The file cannot be read. {reason}"))?;
            (Arc::new(Analysis::new(source, &text)), note)
        }
    };
    let native = if analysis.tableaux().is_some() { Target::Tableau } else { Target::Lexicon };
    let target = if params.to == "native" { native } else { Target::read(&params.to)? };
    if !target.is_data() && !analysis.is_complete() {
        Arc::make_mut(&mut analysis).catch_up(Effort::Everything, watch).map_err(|_| "The export was cancelled.")?;
    }
    let destination =
        params.destination.map(|uri| convert::path(&uri).ok_or("Choose a place on a disk.")).transpose()?;
    let at = params.line.map(|line| line_end(&analysis, line));
    let request = Request { target, at, is_comparative: params.comparative, destination: destination.as_deref() };
    let mut export = render::export(&analysis, request)?;
    export.losses.extend(note);
    if let Some(path) = &destination {
        disk::write(path, export.text.as_bytes(), true)
            .map_err(|error| format!("The file cannot be written: {error}."))?;
    }
    Ok(
        json!({ "text": destination.is_none().then_some(export.text), "losses": export.losses, "target": target.name() }),
    )
}
