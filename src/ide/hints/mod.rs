//! Inlay hints: the results that an editor shows within the text, as if they had been typed there.
//!
//! ```text
//!   /mat/ | Max | NoCoda   ⟦NoCoda ≫ Max⟧
//! ☞ ma    | *   |
//!   m     | **  |          ⟦bounded⟧
//! ```
//!
//! They stand at the ends of lines wherever they can, so that columns stay aligned.

mod candidates;
mod constraints;
mod first_line;
mod hint;
mod lexicon;
mod predictions;
mod tableau;

pub use self::hint::{Hint, HintKind};
use crate::analysis::{Analysis, Body};
use crate::syntax::{TextRange, TextSize, spans_meet};

/// The hints that stand within a span, in the order in which they are to be shown.
pub fn hints(analysis: &Analysis, span: TextRange) -> Vec<Hint> {
    let mut hints = Vec::new();
    if spans_meet(analysis.line_at(TextSize::new(0)), span) {
        hints.extend(first_line::summary_hint(analysis));
    }
    constraints::add_for_declarations(analysis, span, &mut hints);
    match &analysis.body {
        Body::Tableaux(results) => {
            constraints::add_for_undeclared(analysis, results, span, &mut hints);
            for placed in results.tableaux.tableaux_in(span) {
                tableau::add_for_input(analysis, results, placed, &mut hints);
                hints.extend(candidates::hints(analysis, results, placed, span));
            }
        }
        Body::Lexicon(results) => hints.extend(lexicon::hints(analysis, results, span)),
    }
    hints.retain(|hint| span.contains_inclusive(hint.offset));
    // The sort is stable, so hints at one offset keep the order that they were given.
    hints.sort_by_key(|hint| hint.offset);
    hints
}
