//! Declaration lines to write into a native file, and where they go.

use itertools::Itertools;

use crate::analysis::Analysis;
use crate::analysis::constraints::Constraint;
use crate::ot::Kind;
use crate::syntax::model::declaration::Statement;
use crate::syntax::native::keywords::{comment, quoted};
use crate::syntax::{Slice, Span};

pub fn constraint_line(kind: Kind, name: &str) -> String {
    format!("{:12} {}", kind.name(), quoted(name))
}

/// The line for some groups of names, from the top down.
pub fn rank_line<Name: AsRef<str>>(groups: impl IntoIterator<Item = impl IntoIterator<Item = Name>>) -> String {
    let mut groups = groups.into_iter().map(|group| group.into_iter().map(|name| quoted(name.as_ref())).join(", "));
    format!("rank {}", groups.join(" >> "))
}

/// Declares a constraint with `line`. In a file that declares none, that would make every other column look like a
/// mistake, so there they are all declared as they stand.
pub fn declare_constraint(analysis: &Analysis, name: &str, line: &str) -> (Span, String) {
    let constraints = analysis.constraints();
    if !analysis.declared().constraints.is_empty() {
        return new_declaration(analysis, line);
    }
    let own_line = |constraint: &Constraint| match constraint.name == name {
        true => Some(line.to_owned()),
        false => constraint.copy_of.is_none().then(|| constraint_line(constraint.kind, &constraint.name)),
    };
    let new = constraints.find(name).is_none().then(|| line.to_owned());
    new_declaration(analysis, &constraints.iter().filter_map(own_line).chain(new).join("\n"))
}

/// Inserts a line after the declarations at the top of the file or, if there are none, after its opening comment.
pub fn new_declaration(analysis: &Analysis, line: &str) -> (Span, String) {
    let first_table = analysis.tableaux().map_or_else(
        || {
            analysis
                .lexicon()
                .and_then(|own| own.model.header.or(own.words().next().map(|word| word.line())))
                .map(|span| span.start)
        },
        |own| own.parts().find(|(_, part)| part.block.header.is_some()).map(|(start, _)| start),
    );
    let at_top = analysis
        .declared()
        .own
        .iter()
        .map(|(start, own)| (own.span.shifted(*start), own))
        .take_while(|(span, _)| first_table.is_none_or(|table| span.start < table));
    let is_constraint = |own: &Statement| matches!(own, Statement::Constraint { .. });
    let declares = line.starts_with("markedness") || line.starts_with("faithfulness");
    if let Some((span, own)) = at_top.max_by_key(|(_, own)| declares && is_constraint(&own.statement)) {
        return (
            analysis.line_at(span.end).at_end(),
            format!("{}\n{line}", if declares == is_constraint(&own.statement) { "" } else { "\n" }),
        );
    }
    let top = analysis.slice(Span { start: 0, end: first_table.unwrap_or(0) });
    let blank = Slice::new(&top, 0)
        .lines()
        .find(|&line| comment(line).is_none())
        .filter(|line| line.start > 0 && line.trim().is_empty());
    let mark = if analysis.slice(analysis.line_at(0)).starts_with('\u{feff}') { 3 } else { 0 };
    blank.map_or((Span::new(mark, mark), format!("{line}\n\n")), |blank| {
        (blank.span().at_start(), format!("\n{line}\n"))
    })
}
