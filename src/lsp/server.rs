//! The protocol's methods, each handed on at once.

use std::sync::Arc;

use serde_json::{Map, Value, json};
use tower_lsp_server::LanguageServer;
use tower_lsp_server::gen_lsp_types::*;
use tower_lsp_server::jsonrpc::{Error, Result};

use super::document::Document;
use super::settings::{Abilities, Settings};
use super::workspace::{Context, Workspace};
use super::{convert, features, publish, watching};

pub struct Backend(pub Arc<Workspace>);

impl Backend {
    async fn at<T: Send + 'static>(
        &self,
        place: TextDocumentPositionParams,
        job: impl FnOnce(Context, Position) -> Option<T> + Send + 'static,
    ) -> Result<Option<T>> {
        self.0.answer(place.text_document.uri, move |context| job(context, place.position)).await
    }

    /// Lays some settings over those that came with `initialize`.
    async fn configure(&self, section: Map<String, Value>) {
        let mut all = self.0.abilities().initial_settings.clone();
        all.extend(section);
        match serde_json::from_value(all.into()) {
            Ok(settings) => self.0.configure(settings),
            Err(error) => {
                let message = format!("Manicule's settings cannot be read: {error}");
                self.0.client.show_message(MessageType::Warning, message).await
            }
        }
    }
}

fn typed<T: serde::de::DeserializeOwned>(value: Value) -> T {
    serde_json::from_value(value).expect("the value has the protocol's shape")
}

impl LanguageServer for Backend {
    async fn initialize(&self, params: InitializeParams) -> Result<InitializeResult> {
        if let Some(process) = params.process_id.and_then(|process| u32::try_from(process).ok()) {
            tokio::spawn(watching::exit_with_process(self.0.clone(), process));
        }
        let abilities = self.0.abilities.get_or_init(|| Abilities::read(&json!(params)));
        self.configure(Map::new()).await;
        let has_commands = !abilities.has_action_literals && abilities.applies_edits;
        Ok(typed(json!({
            "serverInfo": { "name": "manicule", "version": env!("CARGO_PKG_VERSION") },
            "capabilities": {
                "positionEncoding": if abilities.is_utf8 { "utf-8" } else { "utf-16" },
                "textDocumentSync": { "openClose": true, "change": 2 },
                "hoverProvider": true,
                "inlayHintProvider": true,
                "completionProvider": { "triggerCharacters": ["\\", "@", "[", "+", "-"] },
                "definitionProvider": true,
                "referencesProvider": true,
                "documentHighlightProvider": true,
                "renameProvider": if abilities.prepares_renaming { json!({ "prepareProvider": true }) } else { json!(true) },
                "documentSymbolProvider": true,
                "foldingRangeProvider": true,
                "documentLinkProvider": {},
                "codeActionProvider": if abilities.has_action_literals { json!({ "codeActionKinds": ["quickfix", "refactor.rewrite"] }) } else { json!(has_commands) },
                "executeCommandProvider": has_commands.then(|| json!({ "commands": [features::APPLY_EDIT] })),
                "documentFormattingProvider": true,
                "semanticTokensProvider": { "legend": { "tokenTypes": features::TOKEN_TYPES, "tokenModifiers": ["declaration"] }, "full": true, "range": true },
            },
        })))
    }

    async fn initialized(&self, _: InitializedParams) {
        if !self.0.abilities().watches_anywhere {
            tokio::spawn(watching::poll_files(self.0.clone()));
        }
    }

    async fn shutdown(&self) -> Result<()> {
        self.0.shut_down();
        Ok(())
    }

    async fn did_open(&self, params: DidOpenTextDocumentParams) {
        let TextDocumentItem { uri, language_id, version, text } = params.text_document;
        self.0.open(Document::new(uri, typed(json!(language_id)), version, &text));
        if text.contains(char::REPLACEMENT_CHARACTER) {
            let warning = "Do not save this file: some of its letters show as �, and may be lost. First reopen it in its own encoding, as the underlined place explains.";
            self.0.client.show_message(MessageType::Warning, warning).await;
        }
    }

    async fn did_change(&self, params: DidChangeTextDocumentParams) {
        let Some(document) = self.0.document(&params.text_document.text_document_identifier.uri) else { return };
        let changes = params.content_changes.into_iter().map(|change| match change {
            TextDocumentContentChangeEvent::TextDocumentContentChangePartial(part) => (Some(part.range), part.text),
            TextDocumentContentChangeEvent::TextDocumentContentChangeWholeDocument(whole) => (None, whole.text),
        });
        let watch = document.change(params.text_document.version, changes, self.0.abilities().is_utf8);
        self.0.file_changed(document.path.as_deref());
        tokio::spawn(publish::analyse(self.0.clone(), document, watch, false));
    }

    async fn did_close(&self, params: DidCloseTextDocumentParams) {
        self.0.close(&params.text_document.uri);
        let _turn = self.0.publishing.lock().await;
        if self.0.document(&params.text_document.uri).is_none() {
            self.0.client.publish_diagnostics(params.text_document.uri, Vec::new(), None).await;
        }
    }

    async fn did_change_watched_files(&self, params: DidChangeWatchedFilesParams) {
        let paths = params.changes.iter().filter_map(|change| convert::path(&change.uri));
        paths.filter(|path| self.0.document_at(path).is_none()).for_each(|path| self.0.file_changed(Some(&path)));
    }

    async fn did_change_configuration(&self, params: DidChangeConfigurationParams) {
        let mut section = Settings::section(&params.settings);
        if section.is_none() && self.0.abilities().has_configuration {
            let item = ConfigurationItem { scope_uri: None, section: Some("manicule".to_owned()) };
            let answer = self.0.client.configuration(vec![item]).await.unwrap_or_default();
            section = answer.first().and_then(Settings::section);
        }
        if let Some(section) = section {
            self.configure(section).await;
        }
    }

    async fn execute_command(&self, params: ExecuteCommandParams) -> Result<Option<Value>> {
        let argument = params.arguments.into_iter().flatten().next().filter(|_| params.command == features::APPLY_EDIT);
        let edit = argument.and_then(|edit| serde_json::from_value(edit).ok());
        self.0.client.apply_edit(edit.ok_or_else(|| Error::invalid_params("This is no command of ours."))?).await?;
        Ok(None)
    }

    async fn hover(&self, params: HoverParams) -> Result<Option<Hover>> {
        self.at(params.text_document_position_params, |context, at| context.hover(at)).await
    }

    async fn inlay_hint(&self, params: InlayHintParams) -> Result<Option<Vec<InlayHint>>> {
        self.0.answer(params.text_document.uri, move |context| Some(context.hints(params.range))).await
    }

    async fn completion(&self, params: CompletionParams) -> Result<Option<CompletionResponse>> {
        self.at(params.text_document_position_params, |context, at| Some(context.completions(at).into())).await
    }

    async fn goto_definition(&self, params: DefinitionParams) -> Result<Option<DefinitionResponse>> {
        self.at(params.text_document_position_params, |context, at| {
            Some(Definition::from(context.definition(at)?).into())
        })
        .await
    }

    async fn references(&self, params: ReferenceParams) -> Result<Option<Vec<Location>>> {
        self.at(params.text_document_position_params, move |context, at| {
            context.references(at, params.context.include_declaration)
        })
        .await?
        .transpose()
    }

    async fn document_highlight(&self, params: DocumentHighlightParams) -> Result<Option<Vec<DocumentHighlight>>> {
        self.at(params.text_document_position_params, |context, at| context.highlights(at)).await
    }

    async fn prepare_rename(&self, params: TextDocumentPositionParams) -> Result<Option<PrepareRenameResult>> {
        self.at(params, |context, at| context.prepare_rename(at).map(Into::into)).await
    }

    async fn rename(&self, params: RenameParams) -> Result<Option<WorkspaceEdit>> {
        self.at(params.text_document_position_params, move |context, at| context.rename(at, &params.new_name))
            .await?
            .transpose()
    }

    async fn document_symbol(&self, params: DocumentSymbolParams) -> Result<Option<DocumentSymbolResponse>> {
        self.0.answer(params.text_document.uri, |context| Some(context.outline())).await
    }

    async fn folding_range(&self, params: FoldingRangeParams) -> Result<Option<Vec<FoldingRange>>> {
        self.0.answer(params.text_document.uri, |context| Some(context.folds())).await
    }

    async fn document_link(&self, params: DocumentLinkParams) -> Result<Option<Vec<DocumentLink>>> {
        self.0.answer(params.text_document.uri, |context| Some(context.links())).await
    }

    async fn semantic_tokens_full(&self, params: SemanticTokensParams) -> Result<Option<SemanticTokens>> {
        self.0.answer(params.text_document.uri, |context| Some(context.tokens(None))).await
    }

    async fn semantic_tokens_range(&self, params: SemanticTokensRangeParams) -> Result<Option<SemanticTokens>> {
        self.0.answer(params.text_document.uri, move |context| Some(context.tokens(Some(params.range)))).await
    }

    async fn code_action(&self, params: CodeActionParams) -> Result<Option<Vec<CodeActionResponse>>> {
        self.0
            .answer(params.text_document.uri, move |context| Some(context.actions(params.range, params.context.only)))
            .await
    }

    async fn formatting(&self, params: DocumentFormattingParams) -> Result<Option<Vec<TextEdit>>> {
        self.0.answer(params.text_document.uri, |context| Some(context.formatting())).await
    }
}
