//! The morphological rules of a lexicon.

use itertools::Itertools;
use serde::{Serialize, Serializer};

use super::cells::{CellNames, ChosenCells, learn, lexicon_of};
use super::error::Error;
use crate::analysis::Analysis;
use crate::analysis::lexicon::{Lexicon, Mapping, Word};
use crate::foundation::CancellationToken;
use crate::render::reports;
use crate::render::table::Table;

#[derive(Clone, Debug, Default)]
pub struct RuleOptions {
    pub cells: CellNames,
    /// Keep only so many of the best rules of each mapping.
    pub top: Option<usize>,
    /// List the words that each rule covers.
    pub with_words: bool,
}

/// It serializes as one list of rules, the best first, and one of repairs.
pub struct RulesReport {
    pub mappings: Vec<MappingRules>,
}

/// The rules that derive one cell from another.
pub struct MappingRules {
    pub from: String,
    pub to: String,
    /// The number of rules, with those that [`RuleOptions::top`] leaves out.
    pub count: usize,
    /// The best first.
    pub rules: Vec<RuleReport>,
    pub repairs: Vec<RepairReport>,
    /// One row for each of the rules.
    pub table: Table,
}

#[derive(Clone, Debug, Serialize)]
pub struct RuleReport {
    pub from: String,
    pub to: String,
    pub rule: String,
    pub hits: u32,
    pub scope: u32,
    pub confidence: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub words: Option<CoveredWords>,
}

/// The words in a rule's scope, each as its two forms.
#[derive(Clone, Debug, Serialize)]
pub struct CoveredWords {
    pub hits: Vec<[String; 2]>,
    pub exceptions: Vec<[String; 2]>,
}

/// An illegal sequence, and what it becomes.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct RepairReport {
    pub from: String,
    pub to: String,
}

/// Learns the rules between some cells of a lexicon.
pub fn rules(
    analysis: &mut Analysis,
    options: &RuleOptions,
    cancellation: &CancellationToken,
) -> Result<RulesReport, Error> {
    let lexicon = lexicon_of(analysis)?;
    let cells = ChosenCells::resolve(lexicon, &options.cells, cancellation)?;
    let mut mappings = Vec::new();
    for ((from, to), mapping) in learn(lexicon, &cells.pairs(lexicon), cancellation)? {
        mappings.push(describe_mapping(lexicon, &mapping, from, to, options));
    }
    Ok(RulesReport { mappings })
}

fn describe_mapping(
    lexicon: &Lexicon,
    mapping: &Mapping,
    from: usize,
    to: usize,
    options: &RuleOptions,
) -> MappingRules {
    let (from_name, to_name) = (lexicon.cell_name(from).to_owned(), lexicon.cell_name(to).to_owned());
    let mut best = reports::best_rules(lexicon, mapping);
    let count = best.len();
    best.truncate(options.top.unwrap_or(count));
    let table = reports::rules_table(&best);

    let mut rules = Vec::new();
    for (rule, text) in best {
        let mut words = None;
        if options.with_words {
            let coverage = lexicon.coverage(mapping, &rule, from, to);
            words = Some(CoveredWords { hits: forms_of(&coverage.hits), exceptions: forms_of(&coverage.exceptions) });
        }
        rules.push(RuleReport {
            from: from_name.clone(),
            to: to_name.clone(),
            rule: text,
            hits: rule.hits,
            scope: rule.scope,
            confidence: rule.confidence,
            words,
        });
    }
    let mut repairs = Vec::new();
    for repair in mapping.grammar.repairs() {
        repairs.push(RepairReport { from: lexicon.sequence_text(&repair.from), to: lexicon.sequence_text(&repair.to) });
    }
    MappingRules { from: from_name, to: to_name, count, rules, repairs, table }
}

fn forms_of(words: &[(Word, &str, &str)]) -> Vec<[String; 2]> {
    words.iter().map(|&(_, source, target)| [source.to_owned(), target.to_owned()]).collect()
}

impl Serialize for RulesReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Lists<'a> {
            rules: Vec<&'a RuleReport>,
            repairs: Vec<&'a RepairReport>,
        }
        let mut rules = self.mappings.iter().flat_map(|mapping| &mapping.rules).collect_vec();
        rules.sort_by(|a, b| b.confidence.total_cmp(&a.confidence));
        let repairs = self.mappings.iter().flat_map(|mapping| &mapping.repairs).unique().collect();
        Lists { rules, repairs }.serialize(serializer)
    }
}
