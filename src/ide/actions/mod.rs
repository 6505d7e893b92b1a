//! Quick fixes and rewrites.

mod cloning;
mod columns;
mod grammar;
mod rows;

use itertools::Itertools;

use super::edits::fix;
use crate::analysis::phonetics::{alternatives, is_unknown};
use crate::analysis::{Analysis, Diagnostic, Fix};
use crate::render::layout;
use crate::syntax::{Code, Span, apply_edits};

pub struct Action {
    pub fix: Fix,
    /// The diagnostic that it answers. Without one, it is a rewrite.
    pub diagnostic: Option<Diagnostic>,
}

pub fn actions(analysis: &Analysis, span: Span) -> Vec<Action> {
    let lines = analysis.line_at(span.start).to(analysis.line_at(span.end));
    let mut actions = Vec::new();
    for diagnostic in analysis.diagnostics_in(lines).into_iter().take(20) {
        let more = match diagnostic.code {
            _ if !analysis.source.format.is_native() && diagnostic.code != Code::UnknownSegment => Vec::new(),
            Code::UnknownSegment => look_alikes(analysis, diagnostic.span),
            Code::UnknownConstraint => columns::declare(analysis, diagnostic.span.start),
            Code::InconsistentSupport => cloning::clone_constraint(analysis, diagnostic.span).into_iter().collect(),
            _ => Vec::new(),
        };
        actions.extend(
            diagnostic
                .fixes
                .iter()
                .cloned()
                .chain(more)
                .map(|fix| Action { fix, diagnostic: Some(diagnostic.clone()) }),
        );
    }
    let mut rewrites = rows::accept_predictions(analysis, lines);
    if analysis.source.format.is_native() {
        rewrites.extend(rows::mark_winner(analysis, span.start));
        rewrites.extend(columns::declare(analysis, span.start));
        rewrites.extend(columns::rearrange(analysis, span.start));
        rewrites.extend(grammar::write(analysis, lines));
    }
    actions.extend(rewrites.into_iter().map(|fix| Action { fix, diagnostic: None }));
    actions
        .into_iter()
        .unique_by(|action| action.fix.edits.clone())
        .map(|action| Action { fix: tidy(analysis, action.fix), ..action })
        .collect()
}

/// Makes a fix leave an aligned table aligned. It reads the changed tables again, so it skips very long ones.
fn tidy(analysis: &Analysis, own: Fix) -> Fix {
    const LONGEST: u32 = 10_000;
    let changed = own.edits[0].0.to(own.edits[own.edits.len() - 1].0);
    let parts = analysis.tableaux().map(|tableaux| {
        tableaux.parts_in(changed).map(|(start, part)| Span { start, end: start + part.block.len }).reduce(Span::to)
    });
    let region = parts.flatten().unwrap_or(Span::new(0, analysis.text.len_bytes()));
    if !analysis.source.format.is_native() || region.end - region.start > LONGEST {
        return own;
    }
    let aligned = |text: &str| layout::formatted_text(analysis.source.format, text);
    let local = own
        .edits
        .iter()
        .map(|(span, text)| (Span { start: span.start - region.start, end: span.end - region.start }, text.clone()))
        .collect_vec();
    let before = analysis.slice(region);
    let edited = apply_edits(&before, &local);
    let after = aligned(&edited);
    if after == edited || aligned(&before) != before {
        return own;
    }
    // Only whole lines that differ are replaced, so that the cursor and the other lines stay put.
    let (old, new) = (before.split_inclusive('\n').collect_vec(), after.split_inclusive('\n').collect_vec());
    let head = old.iter().zip(&new).take_while(|(a, b)| a == b).count();
    let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(|(a, b)| a == b).count();
    let start = region.start as usize + old[..head].concat().len();
    let span = Span::new(start, start + old[head..old.len() - tail].concat().len());
    fix(own.title, [(span, new[head..new.len() - tail].concat().replace("\r\n", "\n"))])
}

/// Replaces a symbol that has no features in every form.
fn look_alikes(analysis: &Analysis, span: Span) -> Vec<Fix> {
    let inventory = analysis.inventory();
    let of_tableaux = analysis
        .tableaux()
        .into_iter()
        .flat_map(|own| own.tableaux())
        .flat_map(|own| own.forms().map(|form| form.1).collect_vec());
    let of_lexicon = analysis
        .lexicon()
        .into_iter()
        .flat_map(|own| own.words())
        .flat_map(|word| word.all_forms().map(move |form| word.span(form.0)));
    let forms = of_tableaux.chain(of_lexicon).chain([span]).sorted().dedup().collect_vec();
    let text = crate::phonology::composed(&analysis.slice(span)).into_owned();
    let unknown = inventory
        .symbols(&text)
        .filter(|symbol| inventory.find(symbol).is_some_and(|segment| is_unknown(segment, inventory)))
        .unique();
    let replace = |(symbol, other): (&str, String)| {
        let edit = |&form: &Span| {
            let old = crate::phonology::composed(&analysis.slice(form)).into_owned();
            let new =
                inventory.symbols(&old).map(|own| if own == symbol { &other } else { own }).join(inventory.separator());
            (old.contains(symbol) && new != old).then_some((form, new))
        };
        Some(fix(format!("Replace {symbol} with {other} in every form"), forms.iter().filter_map(edit)))
            .filter(|fix| !fix.edits.is_empty())
    };
    unknown
        .flat_map(|symbol| alternatives(symbol, inventory).into_iter().map(move |other| (symbol, other)))
        .filter_map(replace)
        .collect()
}
