use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
use encoding_rs::Encoding;

use crate::analysis::Options;
use crate::ot::weights::maxent::Prior;
use crate::render::Target;
use crate::syntax::Format;
use crate::syntax::model::declaration::{Learner, Threshold};
use crate::syntax::native::keywords::{read_impugnment, read_level};

/// Rankings from Optimality Theory tableaux, and morphological rules from lexicons.
#[derive(Parser)]
#[command(version, after_help = "Exit status: 0 done, 1 the file has errors, 2 bad usage or an unreadable file.")]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    /// How to print the results
    #[arg(long, global = true, value_enum, ignore_case = true, default_value_t)]
    pub format: Style,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum Style {
    #[default]
    Text,
    Json,
}

#[derive(Subcommand)]
pub enum Command {
    /// List every problem in some files or folders
    Check(CheckArgs),
    /// Derive the constraint ranking
    Rank(RankArgs),
    /// List the morphological rules, best first
    Rules(RulesArgs),
    /// Predict the forms of nonce words
    Wug(WugArgs),
    /// Find the cell from which the paradigm is best derived
    Base(BaseArgs),
    /// List the forms that the grammar would replace
    Level(LevelArgs),
    /// List every language that the constraints allow
    Typology(TypologyArgs),
    /// Find constraint weights
    Weights(WeightsArgs),
    /// Align the tables of .tableau and .lexicon files, in place
    Fmt(FmtArgs),
    /// Write figures, or the data in another format
    Export(ExportArgs),
    /// Run the language server, for an editor
    Lsp {
        /// The only transport, which some editors name anyway
        #[arg(long, hide = true)]
        stdio: bool,
        /// Some editors give this too. The server watches the process that `initialize` names
        #[arg(long = "clientProcessId", hide = true)]
        client_process: Option<u32>,
    },
}

#[derive(Args, Default)]
#[command(next_help_heading = "Reading")]
pub struct ReadingFlags {
    /// The file's format: tableau, otsoft, praat, lexicon, mingen, unimorph, paralex or wide
    #[arg(long = "as", value_name = "FORMAT", value_parser = Format::read)]
    pub read_as: Option<Format>,
    /// The encoding of a file that is not UTF-8, such as windows-1252 or macintosh
    #[arg(long, value_parser = crate::disk::encoding)]
    pub encoding: Option<&'static Encoding>,
    /// The sheet of a workbook [default: the first that holds anything]
    #[arg(long, value_name = "NAME")]
    pub sheet: Option<String>,
    /// A feature table, or `none`
    #[arg(long, value_name = "FILE|none")]
    pub features: Option<PathBuf>,
}

/// An option whose value may be "off".
#[derive(Clone)]
pub struct Switchable<T>(Option<T>);

#[derive(Args, Default)]
#[command(next_help_heading = "Ranking")]
pub struct RankingFlags {
    /// bcd, rcd, lfcd or stratified
    #[arg(long, value_parser = Learner::read)]
    learner: Option<Learner>,
    /// The most words that an indexed constraint may have, or `tolerance`, or `none`
    #[arg(long, value_name = "X", value_parser = |text: &str| Threshold::read(text).map(Switchable))]
    threshold: Option<Switchable<Threshold>>,
    /// Take this constraint to be faithfulness (may be repeated)
    #[arg(long, value_name = "NAME")]
    faithfulness: Vec<String>,
    /// Take this constraint to be markedness (may be repeated)
    #[arg(long, value_name = "NAME")]
    markedness: Vec<String>,
    /// An OTSoft file of a priori rankings
    #[arg(long, value_name = "FILE")]
    apriori: Option<PathBuf>,
}

#[derive(Args, Default)]
#[command(next_help_heading = "Rules")]
pub struct RuleFlags {
    /// The level of the lower confidence limit [default: 0.75]
    #[arg(long, value_name = "X", value_parser = read_level)]
    confidence: Option<f64>,
    /// The level of impugnment, or `off`
    #[arg(long, value_name = "X|off", value_parser = |text: &str| read_impugnment(text).map(Switchable))]
    impugnment: Option<Switchable<f64>>,
    /// Learn no repairs from the illegal sequences
    #[arg(long)]
    no_repairs: bool,
}

pub fn options(reading: &ReadingFlags, ranking: &RankingFlags, learning: &RuleFlags) -> Options {
    let composed = |names: &[String]| names.iter().map(|name| crate::phonology::composed(name).into_owned()).collect();
    Options {
        learner: ranking.learner,
        threshold: ranking.threshold.clone().map(|threshold| threshold.0),
        faithfulness: composed(&ranking.faithfulness),
        markedness: composed(&ranking.markedness),
        apriori: ranking.apriori.clone(),
        features: reading
            .features
            .clone()
            .map(|path| Some(path).filter(|path| !path.as_os_str().eq_ignore_ascii_case("none"))),
        confidence: learning.confidence,
        impugnment: learning.impugnment.clone().map(|level| level.0),
        no_repairs: learning.no_repairs,
        prior: Prior::default(),
    }
}

/// A file of tableaux, or a lexicon with constraints.
#[derive(Args)]
pub struct RankedInput {
    pub file: PathBuf,
    #[command(flatten)]
    pub ranking: RankingFlags,
    #[command(flatten)]
    pub reading: ReadingFlags,
}

impl RankedInput {
    pub fn options(&self) -> Options {
        options(&self.reading, &self.ranking, &RuleFlags::default())
    }
}

#[derive(Args)]
pub struct LexiconInput {
    pub file: PathBuf,
    #[command(flatten)]
    pub learning: RuleFlags,
    #[command(flatten)]
    pub reading: ReadingFlags,
}

#[derive(Args)]
pub struct CellFlags {
    /// The cell to derive from [default: the base]
    #[arg(long, value_name = "CELL")]
    pub from: Option<String>,
    /// The cell to derive [default: all the others]
    #[arg(long, value_name = "CELL")]
    pub to: Option<String>,
}

#[derive(Args)]
pub struct CheckArgs {
    /// Files, or folders of .tableau and .lexicon files
    #[arg(required = true)]
    pub paths: Vec<PathBuf>,
    #[command(flatten)]
    pub ranking: RankingFlags,
    #[command(flatten)]
    pub learning: RuleFlags,
    #[command(flatten)]
    pub reading: ReadingFlags,
}

#[derive(Args)]
pub struct RankArgs {
    /// Also give the skeletal basis: the fewest statements that say all that the data say
    #[arg(long)]
    pub basis: bool,
    #[command(flatten)]
    pub input: RankedInput,
}

#[derive(Args)]
pub struct RulesArgs {
    #[command(flatten)]
    pub cells: CellFlags,
    /// List every hit and exception of each rule
    #[arg(long)]
    pub words: bool,
    /// Only the N best rules of each mapping
    #[arg(long, value_name = "N")]
    pub top: Option<usize>,
    #[command(flatten)]
    pub input: LexiconInput,
}

#[derive(Args)]
pub struct WugArgs {
    #[command(flatten)]
    pub cells: CellFlags,
    /// A value of an @ column that the forms have (may be repeated)
    #[arg(long)]
    pub tag: Vec<String>,
    #[command(flatten)]
    pub input: LexiconInput,
    /// Forms to derive from [default: the file's wugs]
    #[arg(help_heading = "Arguments")]
    pub forms: Vec<String>,
}

#[derive(Args)]
pub struct BaseArgs {
    /// Use only the N most frequent words
    #[arg(long, value_name = "N")]
    pub top: Option<std::num::NonZeroUsize>,
    #[command(flatten)]
    pub input: LexiconInput,
}

#[derive(Args)]
pub struct LevelArgs {
    #[command(flatten)]
    pub cells: CellFlags,
    #[command(flatten)]
    pub input: LexiconInput,
}

#[derive(Args)]
pub struct TypologyArgs {
    /// Only count the languages
    #[arg(long)]
    pub count: bool,
    /// List every language, not only the first 200, and search to the end however long it takes
    #[arg(long)]
    pub all: bool,
    #[command(flatten)]
    pub input: RankedInput,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Model {
    Maxent,
    Hg,
}

#[derive(Args)]
pub struct WeightsArgs {
    /// [default: maxent if some input has several attested outputs, else hg]
    #[arg(long, value_enum, ignore_case = true)]
    pub model: Option<Model>,
    /// The mean of MaxEnt's Gaussian prior on each weight
    #[arg(long, value_name = "X", default_value_t = Prior::default().mean, value_parser = |text: &str| within(text, 0.0..1e6))]
    pub prior_mean: f64,
    /// Its variance. A smaller one keeps the weights nearer the mean
    #[arg(long, value_name = "X", default_value_t = Prior::default().variance, value_parser = |text: &str| within(text, 1e-9..1e18))]
    pub prior_variance: f64,
    #[command(flatten)]
    pub input: RankedInput,
}

fn within(text: &str, range: std::ops::Range<f64>) -> Result<f64, String> {
    text.parse()
        .ok()
        .filter(|value| range.contains(value))
        .ok_or_else(|| format!("It must be a number from {} up to {:e}.", range.start, range.end))
}

#[derive(Args)]
pub struct FmtArgs {
    /// Change nothing, and exit with 1 if a file is not aligned
    #[arg(long)]
    pub check: bool,
    /// Files, or folders of .tableau and .lexicon files
    #[arg(required = true)]
    pub paths: Vec<PathBuf>,
}

#[derive(Args)]
pub struct ExportArgs {
    /// Data: tableau, lexicon, otsoft, praat, csv. Figures: latex, typst, html, svg, dot, word
    #[arg(long, value_name = "TARGET", value_parser = Target::read)]
    pub to: Target,
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "OUT")]
    pub output: Option<PathBuf>,
    /// Replace the file if it exists
    #[arg(long)]
    pub force: bool,
    /// Make a figure of only the tableau on this line
    #[arg(long, value_name = "N")]
    pub line: Option<std::num::NonZeroUsize>,
    /// Print tableaux with W and L
    #[arg(long)]
    pub comparative: bool,
    #[command(flatten)]
    pub input: RankedInput,
    #[command(flatten)]
    pub learning: RuleFlags,
}
