//! The index of a column, which tableaux and lexicons share.

use crate::foundation::define_index_type;

define_index_type! {
    /// A constraint's column in `TableauColumns::list`, or a lexicon's column in `LexiconHead::columns`.
    pub struct ColumnId = u32;
}
