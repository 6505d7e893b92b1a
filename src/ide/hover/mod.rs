//! Hovers, in Markdown. The user's text is always in a code span or block, and tables are aligned in blocks.

mod constraint;
mod lexicon;
mod tableau;

use itertools::Itertools;

use super::markdown::prose;
use super::symbols::{Mention, Symbol, mention_at};
use crate::analysis::Analysis;
use crate::syntax::{Span, code};

pub fn hover(analysis: &Analysis, offset: u32) -> Option<(Span, String)> {
    let of_symbol = mention_at(analysis, offset).and_then(|Mention { symbol, span, suffix, .. }| {
        let paragraphs = match symbol {
            Symbol::Constraint(name) => constraint::hover(analysis, &(name + &suffix))?,
            Symbol::Class(name) => class(analysis, &name)?,
            Symbol::Cell(name) => lexicon::cell(analysis.lexicon()?, &name)?,
        };
        Some((span, paragraphs))
    });
    let (span, paragraphs) =
        of_symbol.or_else(|| tableau::hover(analysis, offset)).or_else(|| lexicon::hover(analysis, offset))?;
    Some((span, paragraphs.into_iter().filter(|paragraph| !paragraph.is_empty()).join("\n\n")))
}

fn class(analysis: &Analysis, name: &str) -> Option<Vec<String>> {
    let (declared, inventory) = (analysis.declared(), analysis.inventory());
    let item = declared.classes.get(name)?;
    let description =
        declared.class_places.iter().find(|class| class.0 == name).map(|class| prose(&class.2)).unwrap_or_default();
    let used = analysis
        .segments()
        .into_iter()
        .filter(|&segment| item.matches(segment, inventory))
        .map(|segment| inventory.name(segment))
        .sorted()
        .join(" ");
    Some(vec![
        format!("The class {}", code(name)),
        description,
        if used.is_empty() {
            "No form has a member of it.".to_owned()
        } else {
            format!("In this file: {}", code(&used))
        },
    ])
}
