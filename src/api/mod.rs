//! The results of the commands, as plain data that serializes to their JSON.
//!
//! Read a text into an [`Analysis`], and hand it to one of the functions here.
//!
//! ```
//! use manicule::api::{self, Analysis, CancellationToken, Format, RankOptions, Source};
//!
//! let text = "/mat/ | NoCoda | Max\n☞ ma | | *\nmat | * |\n";
//! let mut analysis = Analysis::new(Source::detached(Format::Tableau), text);
//! let report = api::rank(&mut analysis, RankOptions::default(), &CancellationToken::default())?;
//! assert_eq!(report.strata, [["NoCoda"], ["Max"]]);
//! # Ok::<(), api::Error>(())
//! ```

mod base;
mod cells;
mod diagnostics;
mod error;
mod leveling;
mod output;
mod ranking;
mod rules;
mod weights;
mod wugs;

pub use self::base::{BaseReport, CellScore, MappingScore, base};
pub use self::cells::CellNames;
pub use self::diagnostics::{DiagnosticReport, RelatedLine};
pub use self::error::Error;
pub use self::leveling::{LeveledForm, LevelingReport, level};
pub use self::output::OutputReport;
pub use self::ranking::{BasisRule, ConflictRow, RankOptions, RankingReport, TableauPrediction, WugScore, rank};
pub use self::rules::{CoveredWords, MappingRules, RepairReport, RuleOptions, RuleReport, RulesReport, rules};
pub use self::weights::{Share, WeightModel, WeightsReport, shares, weights};
pub use self::wugs::{WugOptions, WugPrediction, WugsReport, wugs};
pub use crate::analysis::{Analysis, Options, Source};
pub use crate::foundation::CancellationToken;
pub use crate::syntax::Format;
