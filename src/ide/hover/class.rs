//! The hover on a class of segments, such as `V`: its description, and those of its members that occur in the file.

use itertools::Itertools;

use crate::analysis::Analysis;
use crate::ide::markdown::escape_prose;
use crate::syntax::code_span;

/// The paragraphs of the hover. `None` if there is no such class.
pub fn describe(analysis: &Analysis, name: &str) -> Option<Vec<String>> {
    let declared = analysis.declared();
    let class = declared.classes.get(name)?;
    let mut paragraphs = vec![format!("The class {}", code_span(name))];
    if let Some(declaration) = declared.declared_class(name) {
        paragraphs.push(escape_prose(&declaration.description));
    }

    let inventory = analysis.inventory();
    let members = analysis.segments().into_iter().filter(|&segment| class.matches(segment, inventory));
    let names = members.map(|segment| inventory.name(segment)).sorted().join(" ");
    if names.is_empty() {
        paragraphs.push("No form has a member of it.".to_owned());
    } else {
        paragraphs.push(format!("In this file: {}", code_span(&names)));
    }
    Some(paragraphs)
}
