//! A header of two rows, in which a name stands above several others. Saved as text, a merged cell has its name only in
//! its first column, or else in every one:
//!
//! ```text
//!      ,Singular,   ,Plural,
//! gloss,Nom     ,Gen,Nom   ,Gen
//! ```

use itertools::Itertools;

use super::cell_names::is_cell_name;
use crate::syntax::model::lexicon::Role;
use crate::syntax::text::field::filled_at;
use crate::syntax::{Field, Text};

/// The name of a column that has one in each row.
pub fn joined_name(upper: &str, lower: &str) -> String {
    if upper == lower { upper.to_owned() } else { format!("{upper} {lower}") }
}

/// The name of each column. `None` unless the two rows are one header.
pub fn joined_names(upper: &[Field], lower: &[Field]) -> Option<Vec<Text>> {
    let groups = groups(upper, lower);
    let (wide, narrow): (Vec<_>, Vec<_>) = groups.iter().partition(|group| group.members.len() > 1);
    let lower_names = |group: &ColumnGroup| group.members.iter().map(|member| member.lowercase()).collect_vec();
    let has_cell_names = wide.iter().flat_map(|group| lower_names(group)).all(|name| is_cell_name(&name));
    let repeats_names = wide.len() > 1 && wide.iter().map(|group| lower_names(group)).all_equal();
    // A word would have a field of its own under a name that stands alone.
    let has_word = narrow.iter().any(|group| group.name.is_some_and(|name| is_above_other_text(name, &group.members)));
    if wide.is_empty() || has_word || !(has_cell_names || repeats_names) {
        return None;
    }

    let mut names = Vec::new();
    for group in &groups {
        for member in group.members.iter().map(|member| member.to_text()) {
            names.push(match group.name.map(Field::to_text) {
                Some(name) if member.text.is_empty() => name,
                Some(name) if Role::of(&member.text) == Role::Cell => {
                    Text::new(&joined_name(&name.text, &member.text), member.span)
                }
                _ => member,
            });
        }
    }
    Some(names)
}

/// A name of the upper row, and the fields of the lower row that it covers.
struct ColumnGroup<'a> {
    name: Option<Field<'a>>,
    members: Vec<Field<'a>>,
}

fn groups<'a>(upper: &[Field<'a>], lower: &[Field<'a>]) -> Vec<ColumnGroup<'a>> {
    let mut groups: Vec<ColumnGroup> = Vec::new();
    for position in 0..upper.len().max(lower.len()) {
        let name = filled_at(upper, position);
        let member = lower.get(position).copied().unwrap_or_default();
        if let Some(group) = groups.last_mut()
            && let Some(group_name) = group.name
            && name.is_none_or(|name| name.raw.text == group_name.raw.text)
            && member.is_filled()
            && group.members[0].is_filled()
        {
            group.members.push(member);
        } else {
            groups.push(ColumnGroup { name, members: vec![member] });
        }
    }
    groups
}

fn is_above_other_text(name: Field, members: &[Field]) -> bool {
    members.iter().any(|member| member.is_filled() && member.raw.text != name.raw.text)
}
