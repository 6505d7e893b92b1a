//! The features that stay within one document, in the protocol's terms.

use itertools::Itertools;
use serde_json::{Value, json};
use tower_lsp_server::gen_lsp_types::{Position, Range};

use super::convert;
use super::workspace::Context;
use crate::ide::completion::Kind as Completed;
use crate::ide::symbols::{Symbol, mentions};
use crate::ide::{WHOLE, actions, completion, hints, hover, outline};
use crate::ot::Kind;
use crate::render::layout;

/// Markedness, faithfulness, classes and cells, as the standard types that themes colour apart.
pub const TOKEN_TYPES: [&str; 4] = ["type", "function", "enum", "property"];

fn markdown(text: &str) -> Value {
    json!({ "kind": "markdown", "value": text })
}

impl Context<'_> {
    pub fn hover(&self, position: Position) -> Value {
        let found = hover::hover(self.analysis, self.positions.offset(position));
        found.map(|(span, text)| json!({ "contents": markdown(&text), "range": self.positions.range(span) })).into()
    }

    pub fn hints(&self, range: Range) -> Value {
        let settings = self.workspace.settings();
        let shown = hints::hints(self.analysis, self.positions.span(range))
            .into_iter()
            .filter(|hint| settings.shows(hint.kind));
        let hint = |hint: hints::Hint| {
            json!({
                "position": self.positions.position(hint.offset),
                "label": hint.label,
                "tooltip": markdown(&hint.tooltip),
                "textEdits": hint.edit.map(|edit| [self.positions.edit(&edit)]),
                "paddingLeft": hint.offset > 0,
                "paddingRight": true,
            })
        };
        shown.map(hint).collect()
    }

    pub fn completions(&self, position: Position) -> Value {
        let mut found = completion::completions(self.analysis, self.positions.offset(position));
        found.retain(|item| item.kind != Completed::Snippet || self.workspace.abilities().has_snippets);
        let item = |(index, item): (usize, &completion::Completion)| {
            json!({
                "label": item.label,
                "labelDetails": { "description": item.detail },
                "detail": item.detail,
                "kind": match item.kind {
                    Completed::Keyword => 14,
                    Completed::Name => 7,
                    Completed::Value => 12,
                    Completed::Symbol => 1,
                    Completed::Snippet => 15,
                },
                "sortText": format!("{index:05}"),
                "filterText": (item.kind == Completed::Symbol).then(|| self.analysis.slice(item.replaces)),
                "insertTextFormat": if item.kind == Completed::Snippet { 2 } else { 1 },
                "textEdit": self.positions.edit(&(item.replaces, item.text.clone())),
            })
        };
        json!({ "isIncomplete": found.iter().any(|item| item.kind == Completed::Symbol), "items": found.iter().enumerate().map(item).collect_vec() })
    }

    /// `only` lists the kinds that the client wants, if it does not want all.
    pub fn actions(&self, range: Range, only: &Value) -> Value {
        let action = |actions::Action { fix, diagnostic }| {
            let kind = if diagnostic.is_some() { "quickfix" } else { "refactor.rewrite" };
            let is_wanted = only
                .as_array()
                .is_none_or(|kinds| kinds.iter().filter_map(Value::as_str).any(|wanted| kind.starts_with(wanted)));
            let edits = fix.edits.iter().map(|edit| self.positions.edit(edit)).collect_vec();
            let diagnostics = diagnostic.map(|diagnostic| [super::publish::diagnostic(self, diagnostic)]);
            is_wanted.then(|| json!({ "title": fix.title, "kind": kind, "diagnostics": diagnostics, "edit": { "changes": { &self.uri.0: edits } } }))
        };
        actions::actions(self.analysis, self.positions.span(range)).into_iter().filter_map(action).collect()
    }

    pub fn formatting(&self) -> Value {
        layout::edits(self.analysis).iter().map(|edit| self.positions.edit(edit)).collect()
    }

    pub fn outline(&self) -> Value {
        let item = |item: outline::Item| {
            let kind = match item.kind {
                outline::Kind::Constraint => 14,
                outline::Kind::Class => 10,
                outline::Kind::Table => 23,
                outline::Kind::Word => 15,
            };
            let range = self.positions.range(item.span);
            match self.workspace.abilities().nests_symbols {
                true => {
                    json!({ "name": item.name, "detail": item.detail, "kind": kind, "range": range, "selectionRange": Range { end: range.start, ..range } })
                }
                false => json!({ "name": item.name, "kind": kind, "location": { "uri": self.uri, "range": range } }),
            }
        };
        outline::outline(self.analysis).into_iter().map(item).collect()
    }

    pub fn folds(&self) -> Value {
        outline::folds(self.analysis)
            .into_iter()
            .map(|(first, last)| json!({ "startLine": first - 1, "endLine": last - 1 }))
            .collect()
    }

    pub fn links(&self) -> Value {
        self.analysis
            .declared()
            .links
            .iter()
            .filter_map(|(span, path)| {
                Some(json!({ "range": self.positions.range(*span), "target": convert::uri(path)? }))
            })
            .collect()
    }

    pub fn tokens(&self, range: Option<Range>) -> Value {
        let (mut data, mut last) = (Vec::new(), Position { line: 0, character: 0 });
        for mention in mentions(self.analysis, range.map_or(WHOLE, |range| self.positions.span(range))) {
            let Range { start, end } = self.positions.range(mention.span);
            let kind = match (&mention.symbol, mention.kind) {
                _ if start.line != end.line => continue,
                (Symbol::Constraint(_), None) => continue,
                (Symbol::Constraint(_), Some(kind)) => u32::from(kind == Kind::Faithfulness),
                (Symbol::Class(_), _) => 2,
                (Symbol::Cell(_), _) => 3,
            };
            let column = if start.line == last.line { start.character - last.character } else { start.character };
            data.extend([
                start.line - last.line,
                column,
                end.character - start.character,
                kind,
                mention.is_declaration.into(),
            ]);
            last = start;
        }
        json!({ "data": data })
    }
}
