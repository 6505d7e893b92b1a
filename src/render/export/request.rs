//! What to export, and to which format.

use std::path::Path;

use itertools::Itertools;
use strum::VariantArray;

use crate::syntax::TextSize;

/// How a file is to be exported.
#[derive(Clone, Copy, Debug)]
pub struct ExportRequest<'a> {
    /// The format to write.
    pub target: Target,
    /// Only the tableau at this offset.
    pub at: Option<TextSize>,
    /// Tableaux are to have W and L beside their marks.
    pub is_comparative: bool,
    /// Where the result will be saved, for the paths in it.
    pub destination: Option<&'a Path>,
}

/// A format that can be exported to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Target {
    /// A `.tableau` file.
    Tableau,
    /// A `.lexicon` file.
    Lexicon,
    /// Tableaux as OTSoft's tab-separated table.
    Otsoft,
    /// Tableaux as a Praat `OTGrammar` and `PairDistribution`.
    Praat,
    /// OTSoft's table with commas, or a lexicon with a column for each paradigm cell.
    Csv,
    /// The figures, as a document for XeLaTeX or LuaLaTeX.
    Latex,
    /// The figures, as a Typst document.
    Typst,
    /// The figures, as a page that stands alone.
    Html,
    /// One picture: a tableau, the Hasse diagram, or the chart of base selection.
    Svg,
    /// The Hasse diagram, for Graphviz.
    Dot,
    /// Bare HTML tables with their styles inline, which is what word processors take from the clipboard.
    Word,
}

/// No [`Target`] has the name that was given. It displays as a list of those that there are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("The targets are {}.", Target::VARIANTS.iter().map(|target| target.name()).join(", "))]
pub struct UnknownTarget;

impl Target {
    /// Its name on the command line, such as `latex`.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The target with this name, in any case.
    pub fn read(name: &str) -> Result<Self, UnknownTarget> {
        name.parse().map_err(|_| UnknownTarget)
    }

    /// Whether it holds the data, as opposed to the results.
    pub fn is_data(self) -> bool {
        matches!(self, Target::Tableau | Target::Lexicon | Target::Otsoft | Target::Praat | Target::Csv)
    }
}
