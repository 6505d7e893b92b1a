//! The protocol's methods, each handed on at once.

use std::sync::Arc;

use serde_json::{Map, Value};
use tower_lsp_server::LanguageServer;
use tower_lsp_server::gen_lsp_types::*;
use tower_lsp_server::jsonrpc::{Error, Result};

use super::capabilities::{APPLY_EDIT, Capabilities};
use super::document::Document;
use super::settings::Settings;
use super::workspace::{RequestContext, Workspace};
use super::{convert, events, polling, publish};

pub struct Backend {
    pub workspace: Arc<Workspace>,
}

impl Backend {
    async fn at<T: Send + 'static>(
        &self,
        place: TextDocumentPositionParams,
        job: impl FnOnce(RequestContext, Position) -> Option<T> + Send + 'static,
    ) -> Result<Option<T>> {
        self.workspace.answer(place.text_document.uri, move |context| job(context, place.position)).await
    }

    /// Lays some settings over those that came with `initialize`.
    async fn configure(&self, section: Map<String, Value>) {
        let mut all = self.workspace.capabilities().initial_settings.clone();
        all.extend(section);
        match serde_json::from_value(all.into()) {
            Ok(settings) => events::settings_changed(&self.workspace, settings),
            Err(error) => {
                let message = format!("Manicule's settings cannot be read: {error}");
                self.workspace.client.show_message(MessageType::Warning, message).await
            }
        }
    }
}

impl LanguageServer for Backend {
    async fn initialize(&self, params: InitializeParams) -> Result<InitializeResult> {
        if let Some(process) = params.process_id.and_then(|process| u32::try_from(process).ok()) {
            tokio::spawn(polling::exit_with_process(self.workspace.clone(), process));
        }
        if let Some(client) = &params.client_info {
            tracing::info!("the client is {} {}", client.name, client.version.as_deref().unwrap_or_default());
        }
        let capabilities = self.workspace.capabilities.get_or_init(|| Capabilities::read(&params)).offer();
        self.configure(Map::new()).await;
        let server = ServerInfo { name: "manicule".to_owned(), version: Some(env!("CARGO_PKG_VERSION").to_owned()) };
        Ok(InitializeResult { capabilities, server_info: Some(server) })
    }

    async fn initialized(&self, _: InitializedParams) {
        if !self.workspace.capabilities().watches_anywhere {
            tokio::spawn(polling::poll_files(self.workspace.clone()));
        }
    }

    async fn shutdown(&self) -> Result<()> {
        self.workspace.shut_down();
        Ok(())
    }

    async fn did_open(&self, params: DidOpenTextDocumentParams) {
        let TextDocumentItem { uri, language_id, version, text } = params.text_document;
        events::opened(&self.workspace, Document::new(uri, language_id.into(), version, &text));
        if text.contains(char::REPLACEMENT_CHARACTER) {
            let warning = "Do not save this file: some of its letters show as �, and may be lost. First reopen it in its own encoding, as the underlined place explains.";
            self.workspace.client.show_message(MessageType::Warning, warning).await;
        }
    }

    async fn did_change(&self, params: DidChangeTextDocumentParams) {
        let Some(document) = self.workspace.document(&params.text_document.text_document_identifier.uri) else {
            return;
        };
        let changes = params.content_changes.into_iter().map(|change| match change {
            TextDocumentContentChangeEvent::TextDocumentContentChangePartial(part) => (Some(part.range), part.text),
            TextDocumentContentChangeEvent::TextDocumentContentChangeWholeDocument(whole) => (None, whole.text),
        });
        let cancellation =
            document.change(params.text_document.version, changes, self.workspace.capabilities().is_utf8);
        if let Some(path) = &document.path {
            events::file_changed(&self.workspace, path);
        }
        tokio::spawn(publish::analyse(self.workspace.clone(), document, cancellation, false));
    }

    async fn did_close(&self, params: DidCloseTextDocumentParams) {
        events::closed(&self.workspace, &params.text_document.uri);
        let _turn = self.workspace.publishing.lock().await;
        if self.workspace.document(&params.text_document.uri).is_none() {
            self.workspace.client.publish_diagnostics(params.text_document.uri, Vec::new(), None).await;
        }
    }

    async fn did_change_watched_files(&self, params: DidChangeWatchedFilesParams) {
        for change in params.changes {
            // An open document stands in for its file.
            if let Some(path) = convert::path(&change.uri)
                && self.workspace.document_at(&path).is_none()
            {
                events::file_changed(&self.workspace, &path);
            }
        }
    }

    async fn did_change_configuration(&self, params: DidChangeConfigurationParams) {
        let mut section = Settings::section(&params.settings);
        if section.is_none() && self.workspace.capabilities().has_configuration {
            let item = ConfigurationItem { scope_uri: None, section: Some("manicule".to_owned()) };
            let answer = self.workspace.client.configuration(vec![item]).await.unwrap_or_default();
            section = answer.first().and_then(Settings::section);
        }
        if let Some(section) = section {
            self.configure(section).await;
        }
    }

    async fn execute_command(&self, params: ExecuteCommandParams) -> Result<Option<Value>> {
        let argument = params.arguments.into_iter().flatten().next().filter(|_| params.command == APPLY_EDIT);
        let edit = argument.and_then(|edit| serde_json::from_value(edit).ok());
        self.workspace
            .client
            .apply_edit(edit.ok_or_else(|| Error::invalid_params("This is no command of ours."))?)
            .await?;
        Ok(None)
    }

    async fn hover(&self, params: HoverParams) -> Result<Option<Hover>> {
        self.at(params.text_document_position_params, |context, at| context.hover(at)).await
    }

    async fn inlay_hint(&self, params: InlayHintParams) -> Result<Option<Vec<InlayHint>>> {
        self.workspace.answer(params.text_document.uri, move |context| Some(context.hints(params.range))).await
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
        self.workspace.answer(params.text_document.uri, |context| Some(context.outline())).await
    }

    async fn folding_range(&self, params: FoldingRangeParams) -> Result<Option<Vec<FoldingRange>>> {
        self.workspace.answer(params.text_document.uri, |context| Some(context.folds())).await
    }

    async fn document_link(&self, params: DocumentLinkParams) -> Result<Option<Vec<DocumentLink>>> {
        self.workspace.answer(params.text_document.uri, |context| Some(context.links())).await
    }

    async fn semantic_tokens_full(&self, params: SemanticTokensParams) -> Result<Option<SemanticTokens>> {
        self.workspace.answer(params.text_document.uri, |context| Some(context.tokens(None))).await
    }

    async fn semantic_tokens_range(&self, params: SemanticTokensRangeParams) -> Result<Option<SemanticTokens>> {
        self.workspace.answer(params.text_document.uri, move |context| Some(context.tokens(Some(params.range)))).await
    }

    async fn code_action(&self, params: CodeActionParams) -> Result<Option<Vec<CodeActionResponse>>> {
        self.workspace
            .answer(params.text_document.uri, move |context| Some(context.actions(params.range, params.context.only)))
            .await
    }

    async fn formatting(&self, params: DocumentFormattingParams) -> Result<Option<Vec<TextEdit>>> {
        self.workspace.answer(params.text_document.uri, |context| Some(context.formatting())).await
    }
}
