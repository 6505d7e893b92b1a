//! The user's settings, and what the client can do.

use std::collections::HashMap;
use std::path::PathBuf;

use serde::Deserialize;
use serde_json::Value;

use crate::analysis::Options;
use crate::disk::{self, Disk};
use crate::ide::hints;

#[derive(Clone, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Settings {
    hints: HashMap<hints::Kind, bool>,
    faithfulness: Vec<String>,
    markedness: Vec<String>,
    /// Of the files that are read from disk, such as a feature table.
    encoding: String,
}

impl Settings {
    /// They may or may not be nested under the server's name.
    pub fn read(value: &Value) -> Result<Self, serde_json::Error> {
        Self::deserialize(value.get("manicule").unwrap_or(value))
    }

    pub fn shows(&self, kind: hints::Kind) -> bool {
        self.hints.get(&kind).copied().unwrap_or(true)
    }

    /// The kinds are for foreign files, which cannot declare them.
    pub fn options(&self, is_native: bool) -> Options {
        let names = |names: &[String]| {
            names.iter().filter(|_| !is_native).map(|name| crate::phonology::composed(name).into_owned()).collect()
        };
        Options { faithfulness: names(&self.faithfulness), markedness: names(&self.markedness), ..Options::default() }
    }

    pub fn disk(&self) -> Disk {
        Disk { encoding: disk::encoding(&self.encoding).ok(), sheet: None }
    }
}

#[derive(Default)]
pub struct Abilities {
    pub is_utf8: bool,
    pub shows_progress: bool,
    pub refreshes_hints: bool,
    pub refreshes_tokens: bool,
    pub watches_files: bool,
    pub has_snippets: bool,
    pub has_label_details: bool,
    /// It lists the formats of hovers, and Markdown is not among them.
    pub lacks_markdown: bool,
    pub nests_symbols: bool,
    /// It is our own extension, which wants `manicule/status`.
    pub wants_status: bool,
    pub roots: Vec<PathBuf>,
    /// The folder with a page for each diagnostic.
    pub help: Option<url::Url>,
}

impl Abilities {
    /// From the parameters of `initialize`.
    pub fn read(params: &Value) -> Self {
        let has = |pointer: &str| params["capabilities"].pointer(pointer).is_some_and(|value| *value == true);
        let lists = |pointer: &str, item: &str| {
            Some(params["capabilities"].pointer(pointer)?.as_array()?.contains(&item.into()))
        };
        let folders = params["workspaceFolders"]
            .as_array()
            .into_iter()
            .flatten()
            .map(|folder| &folder["uri"])
            .chain([&params["rootUri"]]);
        Self {
            is_utf8: lists("/general/positionEncodings", "utf-8") == Some(true),
            shows_progress: has("/window/workDoneProgress"),
            refreshes_hints: has("/workspace/inlayHint/refreshSupport"),
            refreshes_tokens: has("/workspace/semanticTokens/refreshSupport"),
            watches_files: has("/workspace/didChangeWatchedFiles/dynamicRegistration"),
            has_snippets: has("/textDocument/completion/completionItem/snippetSupport"),
            has_label_details: has("/textDocument/completion/completionItem/labelDetailsSupport"),
            lacks_markdown: lists("/textDocument/hover/contentFormat", "markdown") == Some(false),
            nests_symbols: has("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport"),
            wants_status: params["initializationOptions"]["status"] == true,
            roots: folders.filter_map(|uri| super::convert::path(&uri.as_str()?.to_owned().into())).collect(),
            help: super::help::pages(),
        }
    }
}
