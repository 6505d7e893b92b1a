//! Reports on base selection: which paradigm cell the others are best derived from, and by what measures.

use strum::VariantArray;

use crate::analysis::lexicon::Lexicon;
use crate::analysis::listed;
use crate::morphology::base::{Measures, RankedCell, Selection};
use crate::render::table::{Table, TableRow};

const MAX_TIED_CELLS: usize = 6;

/// One of the fields of [`Measures`], so that a table or a page can go through them all.
#[derive(Clone, Copy, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum BaseMeasure {
    Accuracy,
    Confidence,
    Margin,
    Competitors,
    Rules,
    #[strum(serialize = "rule confidence")]
    RuleConfidence,
}

impl BaseMeasure {
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn value(self, measures: &Measures) -> f64 {
        match self {
            Self::Accuracy => measures.accuracy,
            Self::Confidence => measures.confidence,
            Self::Margin => measures.margin,
            Self::Competitors => measures.competitors,
            Self::Rules => measures.rules,
            Self::RuleConfidence => measures.rule_confidence,
        }
    }

    /// The value as it is printed.
    pub fn text(self, measures: &Measures) -> String {
        let value = self.value(measures);
        match self {
            Self::Rules => format!("{value:.0}"),
            _ => format!("{value:.3}"),
        }
    }
}

/// The verdict as a sentence, unless there were no cells to choose from.
pub fn best_base(lexicon: &Lexicon, selection: &Selection) -> Option<String> {
    let best = lexicon.cell_name(selection.cells.first()?.cell);
    let tied = selection.tied_with_best();
    let caveat = selection.caveat().map(|caveat| format!(" {caveat}")).unwrap_or_default();
    if tied.is_empty() {
        return Some(format!("The best base is {best}.{caveat}"));
    }
    let others = listed(tied.into_iter().map(|cell| lexicon.cell_name(cell).to_owned()), "and", MAX_TIED_CELLS);
    Some(format!(
        "The best base is {best}, in a tie with {others}. It is taken because its column comes first.{caveat}"
    ))
}

/// Every cell with its measures, the best first.
pub fn selection_table(lexicon: &Lexicon, selection: &Selection) -> Table {
    let mut titles = vec!["cell", "mean rank"];
    titles.extend(BaseMeasure::VARIANTS.iter().map(|measure| measure.name()));
    Table::plain("Base selection", titles, selection.cells.iter().map(|ranked| selection_row(lexicon, ranked)))
}

fn selection_row(lexicon: &Lexicon, ranked: &RankedCell) -> TableRow {
    let mut texts = vec![lexicon.cell_name(ranked.cell).to_owned(), format!("{:.1}", ranked.mean_rank)];
    texts.extend(BaseMeasure::VARIANTS.iter().map(|measure| measure.text(&ranked.measures)));
    let column = &lexicon.head.columns[lexicon.cells[ranked.cell]];
    TableRow::new(texts).at(column.name.span)
}
