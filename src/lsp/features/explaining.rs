//! The features that explain the text, in the protocol's terms: hovers and inlay hints.

use tower_lsp_server::gen_lsp_types::{Hover, InlayHint, MarkupContent, MarkupKind, Position, Range};

use crate::api::TextSize;
use crate::lsp::requests::RequestContext;

pub fn hover(context: RequestContext, position: Position) -> Option<Hover> {
    let positions = context.positions();
    let hover = context.analysis.hover(positions.offset(position))?;
    Some(Hover { contents: markup(context, hover.markdown).into(), range: Some(positions.range(hover.span)) })
}

/// The hints in a range, but for the kinds that the user has turned off.
pub fn hints(context: RequestContext, range: Range) -> Vec<InlayHint> {
    let positions = context.positions();
    let settings = context.workspace.settings();
    let mut hints = Vec::new();
    for hint in context.analysis.hints(positions.span(range)) {
        if !settings.shows(hint.kind) {
            continue;
        }
        hints.push(InlayHint {
            position: positions.position(hint.offset),
            label: hint.label.into(),
            kind: None,
            text_edits: hint.edit.map(|edit| vec![positions.edit(&edit)]),
            tooltip: Some(markup(context, hint.tooltip).into()),
            padding_left: Some(hint.offset > TextSize::new(0)),
            padding_right: Some(true),
            data: None,
        });
    }
    hints
}

/// Our Markdown is written to be legible as it stands, so a client that cannot render it gets the same text.
fn markup(context: RequestContext, markdown: String) -> MarkupContent {
    let kind = if context.capabilities().has_markdown { MarkupKind::Markdown } else { MarkupKind::PlainText };
    MarkupContent { kind, value: markdown }
}
