//! The kinds of file that a line can name.

use crate::syntax::Format;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NamedFile {
    /// In a `use` line.
    Declarations,
    /// In a `features` line.
    FeatureTable,
}

impl NamedFile {
    /// Those that such a file is likely to have.
    pub fn extensions(self) -> &'static [&'static str] {
        match self {
            NamedFile::Declarations => &["tableau", "lexicon", "txt"],
            NamedFile::FeatureTable => &["tsv", "csv", "txt", "fea", "xlsx", "xls", "ods"],
        }
    }

    /// Those that its path may leave out, in the order in which a document in this format tries them.
    pub(super) fn implied_extensions(self, document: Format) -> &'static [&'static str] {
        match self {
            NamedFile::Declarations if document == Format::Lexicon => &["lexicon", "tableau"],
            NamedFile::Declarations => &["tableau", "lexicon"],
            NamedFile::FeatureTable => &[],
        }
    }
}
