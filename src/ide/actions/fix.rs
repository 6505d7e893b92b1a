//! Makes a fix from edits that were gathered in any order.

use itertools::Itertools;

use crate::analysis::Fix;
use crate::syntax::{TextEdit, file_order};

/// Puts the edits in the order of the text. Insertions at one place stay in the order given.
pub fn fix(title: impl Into<String>, edits: impl IntoIterator<Item = TextEdit>) -> Fix {
    Fix { title: title.into(), edits: edits.into_iter().sorted_by_key(|edit| file_order(edit.span)).collect() }
}
