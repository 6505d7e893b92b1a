//! Looks through the user's folders for the files in which a name means what it does in a request's document.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use tower_lsp_server::gen_lsp_types::Uri;
use tower_lsp_server::jsonrpc::Result;

use crate::api::{Analysis, Format, Symbol};
use crate::foundation::limits;
use crate::lsp::requests::{RequestContext, refusal};

/// A request's document, and the other files that share a name with it.
pub struct SharingFiles<'a> {
    request: RequestContext<'a>,
    others: Vec<OtherFile>,
}

struct OtherFile {
    uri: Uri,
    /// Even an open document is analysed anew for this, since its own analysis may be busy for a long time.
    analysis: Analysis,
}

impl<'a> SharingFiles<'a> {
    /// The error says why some file might have been missed.
    pub fn find(request: RequestContext<'a>, symbol: &Symbol) -> Result<Self> {
        let RequestContext { workspace, analysis, cancellation, .. } = request;
        let Some(declaring_file) = analysis.declaring_file(symbol) else {
            return Ok(Self { request, others: Vec::new() });
        };
        let candidates = nearby_files(request, &declaring_file)?;
        let mut others = Vec::new();
        for other in analysis.files_sharing(symbol, &candidates, workspace.clone(), cancellation).map_err(refusal)? {
            if let Some(uri) = other.source().path.as_ref().and_then(|path| workspace.uri_of(path)) {
                others.push(OtherFile { uri, analysis: other });
            }
        }
        Ok(Self { request, others })
    }

    /// The request as if it were about each of the files, its own document first.
    pub fn contexts(&self) -> Vec<RequestContext<'_>> {
        let mut contexts = vec![self.request];
        for OtherFile { uri, analysis } in &self.others {
            contexts.push(RequestContext { uri, analysis, ..self.request });
        }
        contexts
    }
}

/// The `.tableau` and `.lexicon` files that are open, in the workspace, or beside this file or the declaring one.
fn nearby_files(request: RequestContext, declaring_file: &Path) -> Result<BTreeSet<PathBuf>> {
    let file_system = &request.workspace.host.files;
    let this_file = request.analysis.source().path.as_deref();
    let parents = std::iter::once(declaring_file).chain(this_file).filter_map(Path::parent);
    let beside = parents.unique().flat_map(|folder| file_system.list(folder, 1));
    let in_workspace = request.capabilities().roots.iter().unique().flat_map(|root| file_system.list(root, usize::MAX));

    let open = request.workspace.documents().into_iter().filter_map(|document| document.path.clone());
    let mut files: BTreeSet<PathBuf> = open.filter(|path| is_native(path)).collect();
    for (count, path) in beside.chain(in_workspace).enumerate() {
        if count == limits::WORKSPACE_ENTRIES || request.cancellation.is_cancelled() {
            return Err(refusal(format!(
                "The open folder holds more than {} files, too many to look through for this name. \
                 Open a smaller folder.",
                limits::WORKSPACE_ENTRIES
            )));
        }
        if is_native(&path) {
            files.insert(path);
        }
    }
    Ok(files)
}

fn is_native(path: &Path) -> bool {
    Format::from_extension(path).is_some_and(Format::is_native)
}
