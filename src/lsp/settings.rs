//! The user's settings, and what the client can do.

use std::collections::HashMap;
use std::path::PathBuf;

use serde::Deserialize;
use serde_json::{Map, Value};

use crate::analysis::Options;
use crate::disk::{self, Audience, Disk};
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
    /// The settings in some JSON, in which they may or may not be nested under the server's name.
    /// `None` if it has none of ours, as when a client only says that something has changed.
    pub fn section(value: &Value) -> Option<Map<String, Value>> {
        const NAMES: [&str; 4] = ["hints", "faithfulness", "markedness", "encoding"];
        let mut section = value.get("manicule").unwrap_or(value).as_object()?.clone();
        section.retain(|name, value| NAMES.contains(&&**name) && !value.is_null());
        (!section.is_empty()).then_some(section)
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
        Disk { encoding: disk::encoding(&self.encoding).ok(), sheet: None, audience: Audience::Editor }
    }
}

#[derive(Default)]
pub struct Abilities {
    pub is_utf8: bool,
    pub shows_progress: bool,
    pub refreshes_hints: bool,
    pub refreshes_tokens: bool,
    pub watches_files: bool,
    /// It can watch a folder that is outside the workspace.
    pub watches_anywhere: bool,
    pub has_snippets: bool,
    pub has_label_details: bool,
    pub has_markdown: bool,
    pub has_action_literals: bool,
    pub applies_edits: bool,
    pub has_configuration: bool,
    pub prepares_renaming: bool,
    pub shows_related_information: bool,
    pub most_folds: Option<usize>,
    pub nests_symbols: bool,
    /// It is our own extension, which wants `manicule/status`.
    pub wants_status: bool,
    /// The settings that came with `initialize`. Later ones are laid over them.
    pub initial_settings: Map<String, Value>,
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
        let watches_files = has("/workspace/didChangeWatchedFiles/dynamicRegistration");
        let at = |pointer: &str| params["capabilities"].pointer(pointer);
        Self {
            is_utf8: lists("/general/positionEncodings", "utf-8") == Some(true),
            shows_progress: has("/window/workDoneProgress"),
            refreshes_hints: has("/workspace/inlayHint/refreshSupport"),
            refreshes_tokens: has("/workspace/semanticTokens/refreshSupport"),
            watches_files,
            watches_anywhere: watches_files && has("/workspace/didChangeWatchedFiles/relativePatternSupport"),
            has_snippets: has("/textDocument/completion/completionItem/snippetSupport"),
            has_label_details: has("/textDocument/completion/completionItem/labelDetailsSupport"),
            has_markdown: lists("/textDocument/hover/contentFormat", "markdown") == Some(true),
            has_action_literals: at("/textDocument/codeAction/codeActionLiteralSupport").is_some_and(Value::is_object),
            applies_edits: has("/workspace/applyEdit"),
            has_configuration: has("/workspace/configuration"),
            prepares_renaming: has("/textDocument/rename/prepareSupport"),
            shows_related_information: has("/textDocument/publishDiagnostics/relatedInformation"),
            most_folds: at("/textDocument/foldingRange/rangeLimit").and_then(Value::as_u64).map(|most| most as usize),
            initial_settings: Settings::section(&params["initializationOptions"]).unwrap_or_default(),
            nests_symbols: has("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport"),
            wants_status: params["initializationOptions"]["status"] == true,
            roots: folders.filter_map(|uri| super::convert::path(&uri.as_str()?.to_owned().into())).collect(),
            help: has("/textDocument/publishDiagnostics/codeDescriptionSupport").then(super::help::pages).flatten(),
        }
    }
}
