//! The features that stay within one document, in the protocol's terms.

use itertools::Itertools;
use tower_lsp_server::gen_lsp_types::*;

use super::capabilities::APPLY_EDIT;
use super::convert;
use super::workspace::RequestContext;
use crate::analysis;
use crate::ide::completion::{self, Completion};
use crate::ide::symbols::{Symbol, mentions};
use crate::ide::{actions, hints, hover, outline};
use crate::ot::Kind;
use crate::render::layout;
use crate::syntax::{Severity, Span};

impl RequestContext<'_> {
    /// Our Markdown is written to be legible as it stands, so a client that cannot render it gets the same text.
    fn markup(&self, value: String) -> MarkupContent {
        let kind =
            if self.workspace.capabilities().has_markdown { MarkupKind::Markdown } else { MarkupKind::PlainText };
        MarkupContent { kind, value }
    }

    pub fn hover(&self, position: Position) -> Option<Hover> {
        let (span, text) = hover::hover(self.analysis, self.positions.offset(position))?;
        Some(Hover { contents: self.markup(text).into(), range: Some(self.positions.range(span)) })
    }

    pub fn hints(&self, range: Range) -> Vec<InlayHint> {
        let (settings, all) = (self.workspace.settings(), hints::hints(self.analysis, self.positions.span(range)));
        let hint = |hint: hints::Hint| InlayHint {
            position: self.positions.position(hint.offset),
            label: hint.label.into(),
            kind: None,
            text_edits: hint.edit.map(|edit| vec![self.positions.edit(&edit)]),
            tooltip: Some(self.markup(hint.tooltip).into()),
            padding_left: Some(hint.offset > 0),
            padding_right: Some(true),
            data: None,
        };
        all.into_iter().filter(|hint| settings.shows(hint.kind)).map(hint).collect()
    }

    pub fn completions(&self, position: Position) -> CompletionList {
        use completion::CompletionKind::{Keyword, Name, Snippet, Symbol, Value};
        let capabilities = self.workspace.capabilities();
        let mut found = completion::completions(self.analysis, self.positions.offset(position));
        found.retain(|item| item.kind != Snippet || capabilities.has_snippets);
        let is_incomplete = found.iter().any(|item| item.kind == Symbol);
        let item = |(index, Completion { kind, label, detail, replaces, text }): (usize, Completion)| CompletionItem {
            label,
            label_details: (capabilities.has_label_details)
                .then(|| CompletionItemLabelDetails { detail: None, description: Some(detail.clone()) }),
            detail: Some(detail),
            kind: Some(match kind {
                Keyword => CompletionItemKind::Keyword,
                Name => CompletionItemKind::Class,
                Value => CompletionItemKind::Value,
                Symbol => CompletionItemKind::Text,
                Snippet => CompletionItemKind::Snippet,
            }),
            sort_text: Some(format!("{index:05}")),
            filter_text: (kind == Symbol).then(|| self.analysis.slice(replaces).into_owned()),
            insert_text_format: Some(if kind == Snippet {
                InsertTextFormat::Snippet
            } else {
                InsertTextFormat::PlainText
            }),
            text_edit: Some(self.positions.edit(&(replaces, text)).into()),
            ..CompletionItem::default()
        };
        CompletionList { is_incomplete, items: found.into_iter().enumerate().map(item).collect(), ..Default::default() }
    }

    /// `only` lists the kinds that the client wants, if it does not want all.
    pub fn actions(&self, range: Range, only: Option<Vec<CodeActionKind>>) -> Vec<CodeActionResponse> {
        let capabilities = self.workspace.capabilities();
        let mut responses = Vec::new();
        for actions::Action { fix, diagnostic } in actions::actions(self.analysis, self.positions.span(range)) {
            let kind = if diagnostic.is_some() { CodeActionKind::QuickFix } else { CodeActionKind::RefactorRewrite };
            if only.as_ref().is_some_and(|wanted| !wanted.iter().any(|wanted| includes(wanted, &kind))) {
                continue;
            }
            let edits = fix.edits.iter().map(|edit| self.positions.edit(edit)).collect_vec();
            let edit = WorkspaceEdit { changes: Some([(self.uri.clone(), edits)].into()), ..Default::default() };
            if capabilities.has_action_literals {
                responses.push(CodeActionResponse::CodeAction(CodeAction {
                    title: fix.title,
                    kind: Some(kind),
                    diagnostics: diagnostic.map(|diagnostic| vec![self.diagnostic(diagnostic)]),
                    edit: Some(edit),
                    ..CodeAction::default()
                }));
            } else if capabilities.applies_edits {
                let arguments = vec![serde_json::json!(edit)];
                responses.push(Command::new(fix.title, None, APPLY_EDIT.to_owned(), Some(arguments)).into());
            }
        }
        responses
    }

    pub fn diagnostic(&self, found: analysis::Diagnostic) -> Diagnostic {
        let related = |(span, message)| DiagnosticRelatedInformation { location: self.location(span), message };
        let page = |folder: &url::Url| CodeDescription { href: format!("{folder}{}.md", found.code.name()).into() };
        let shows_related = self.workspace.capabilities().shows_related_information && !found.related.is_empty();
        Diagnostic {
            range: self.positions.range(found.span),
            severity: Some(match found.code.severity() {
                Severity::Error => DiagnosticSeverity::Error,
                Severity::Warning => DiagnosticSeverity::Warning,
                Severity::Information => DiagnosticSeverity::Information,
                Severity::Hint => DiagnosticSeverity::Hint,
            }),
            code: Some(found.code.name().to_owned().into()),
            code_description: self.workspace.capabilities().help.as_ref().map(page),
            source: Some("manicule".to_owned()),
            message: found.message.into(),
            related_information: shows_related.then(|| found.related.into_iter().map(related).collect()),
            tags: None,
            data: None,
        }
    }

    pub fn formatting(&self) -> Vec<TextEdit> {
        layout::edits(self.analysis).iter().map(|edit| self.positions.edit(edit)).collect()
    }

    #[expect(deprecated, reason = "the protocol's types have no default for their deprecated field")]
    pub fn outline(&self) -> DocumentSymbolResponse {
        let items = outline::outline(self.analysis).into_iter().map(|item| {
            // A client need not know the kinds after `Array`.
            let kind = match item.kind {
                outline::OutlineKind::Constraint => SymbolKind::Constant,
                outline::OutlineKind::Class => SymbolKind::Enum,
                outline::OutlineKind::Table => SymbolKind::Array,
                outline::OutlineKind::Word => SymbolKind::String,
            };
            (self.positions.range(item.span), kind, item)
        });
        let nested = |(range, kind, item): (Range, _, outline::OutlineItem)| DocumentSymbol {
            name: item.name,
            detail: Some(item.detail),
            kind,
            tags: None,
            deprecated: None,
            range,
            selection_range: Range { end: range.start, ..range },
            children: None,
        };
        let flat = |(range, kind, item): (_, _, outline::OutlineItem)| SymbolInformation {
            deprecated: None,
            location: Location { uri: self.uri.clone(), range },
            base_symbol_information: BaseSymbolInformation { name: item.name, kind, tags: None, container_name: None },
        };
        match self.workspace.capabilities().nests_symbols {
            true => items.map(nested).collect_vec().into(),
            false => items.map(flat).collect_vec().into(),
        }
    }

    pub fn folds(&self) -> Vec<FoldingRange> {
        let fold = |(first, last): (usize, usize)| FoldingRange {
            start_line: first as u32 - 1,
            end_line: last as u32 - 1,
            ..FoldingRange::default()
        };
        let most = self.workspace.capabilities().folding_range_limit.unwrap_or(usize::MAX);
        outline::folds(self.analysis).into_iter().take(most).map(fold).collect()
    }

    pub fn links(&self) -> Vec<DocumentLink> {
        let links = self.analysis.declared().links.iter().filter_map(|(span, path)| {
            let (range, target) = (self.positions.range(*span), convert::uri(path)?);
            Some(DocumentLink { range, target: Some(target), ..DocumentLink::default() })
        });
        links.collect()
    }

    pub fn tokens(&self, range: Option<Range>) -> SemanticTokens {
        let (mut data, mut last) = (Vec::new(), Position { line: 0, character: 0 });
        for mention in mentions(self.analysis, range.map_or(Span::WHOLE, |range| self.positions.span(range))) {
            let Range { start, end } = self.positions.range(mention.span);
            let token_type = match (&mention.symbol, mention.kind) {
                _ if start.line != end.line => continue,
                (Symbol::Constraint(_), None) => continue,
                (Symbol::Constraint(_), Some(kind)) => u32::from(kind == Kind::Faithfulness),
                (Symbol::Class(_), _) => 2,
                (Symbol::Cell(_), _) => 3,
            };
            data.push(SemanticToken {
                delta_line: start.line - last.line,
                delta_start: if start.line == last.line { start.character - last.character } else { start.character },
                length: end.character - start.character,
                token_type,
                token_modifiers_bitset: mention.is_declaration.into(),
            });
            last = start;
        }
        SemanticTokens { result_id: None, data }
    }
}

/// Kinds of action form a tree, with the empty kind at its root.
fn includes(wanted: &CodeActionKind, kind: &CodeActionKind) -> bool {
    match wanted {
        CodeActionKind::Empty => true,
        CodeActionKind::Refactor => *kind == CodeActionKind::RefactorRewrite,
        _ => wanted == kind,
    }
}
