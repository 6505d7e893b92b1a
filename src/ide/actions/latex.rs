//! The fix that turns LaTeX in a `.tableau` file into tableaux of our own.

use crate::analysis::{Analysis, Fix};
use crate::render::layout::formatted_text;
use crate::syntax::foreign::latex;
use crate::syntax::{Format, TextEdit, TextRange};

pub(super) fn convert_latex(analysis: &Analysis, span: TextRange) -> Option<Fix> {
    let tableaux = formatted_text(Format::Tableau, &latex::converted(&analysis.slice(span))?);
    let edits = vec![TextEdit::new(span, tableaux.trim_end())];
    Some(Fix { title: "Convert the LaTeX".to_owned(), edits })
}
