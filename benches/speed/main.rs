//! Times every interface, beside the peers whose commands it is given. `docs/speed.md` has the figures.

#[path = "../../tests/suite/client.rs"]
mod client;
mod inputs;
mod places;
mod server;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use clap::Parser;
use inputs::Morphology::{Prefixing, Suffixing, Templatic};
use itertools::Itertools;
use manicule::analysis::{Analysis, Effort, Options};
use manicule::disk::{self, Disk, Opened};

/// A peer's command is a program and its arguments, in which `{}` stands for the file. No shell reads it.
#[derive(Parser)]
struct Args {
    /// Only the rows whose section or file has this in its name
    #[arg(default_value = "")]
    filter: String,
    /// A command that runs BCD on an OTSoft file
    #[arg(long)]
    bcd: Option<String>,
    /// A command that computes an OTSoft file's factorial typology
    #[arg(long)]
    typology: Option<String>,
    /// A command that runs MinGenLearner on an .in file, without impugnment or repairs
    #[arg(long)]
    mingen: Option<String>,
    /// The same with impugnment, repairs and doppelgängers
    #[arg(long)]
    mingen_all: Option<String>,
    /// Keep the generated files in this folder
    #[arg(long)]
    keep: Option<PathBuf>,
    #[arg(long, hide = true)]
    bench: bool,
}

type Generator = fn() -> String;

const SECTIONS: [&str; 3] = ["peers", "commands", "server"];

impl Args {
    fn wants(&self, section: &str, file: &str) -> bool {
        format!("{section} {file}").contains(&self.filter)
    }
}

struct Bench {
    args: Args,
    /// Each file's name in the tables, and its path.
    files: Vec<(String, PathBuf)>,
}

fn main() {
    let (args, scratch) = (Args::parse(), tempfile::tempdir().unwrap());
    let generated: [(&str, Generator); _] = [
        ("50x100x10.txt", || inputs::otsoft(50, 100, 10)),
        ("50x1000x10.txt", || inputs::otsoft(50, 1_000, 10)),
        ("50x10000x10.txt", || inputs::otsoft(50, 10_000, 10)),
        ("50x100000x10.txt", || inputs::otsoft(50, 100_000, 10)),
        ("20x100x10.tableau", || inputs::native(&inputs::otsoft(20, 100, 10))),
        ("20x1000x10.tableau", || inputs::native(&inputs::otsoft(20, 1_000, 10))),
        ("20x10000x10.tableau", || inputs::native(&inputs::otsoft(20, 10_000, 10))),
        ("500x200x10.txt", || inputs::otsoft(500, 200, 10)),
        ("20x1x10000.txt", || inputs::otsoft(20, 1, 10_000)),
        ("conflicts-300.tableau", || inputs::conflicts(300)),
        ("indexed-20.txt", || inputs::indexed_otsoft(20)),
        ("indexed-1000.tableau", || inputs::indexed(1_000, false)),
        ("indexed-10000.tableau", || inputs::indexed(10_000, false)),
        ("stratified-10000.tableau", || inputs::indexed(10_000, true)),
        ("list-1000.lexicon", || inputs::word_list(1_000)),
        ("list-10000.lexicon", || inputs::word_list(10_000)),
        ("suffixing-1000.lexicon", || inputs::lexicon(Suffixing, 1_000, 4, 3)),
        ("suffixing-10000.lexicon", || inputs::lexicon(Suffixing, 10_000, 4, 3)),
        ("suffixing-100000.lexicon", || inputs::lexicon(Suffixing, 100_000, 4, 3)),
        ("prefixing-10000.lexicon", || inputs::lexicon(Prefixing, 10_000, 4, 3)),
        ("templatic-10000.lexicon", || inputs::lexicon(Templatic, 10_000, 4, 3)),
        ("long-words-1000.lexicon", || inputs::lexicon(Suffixing, 1_000, 4, 30)),
        ("50-cells-1000.lexicon", || inputs::lexicon(Suffixing, 1_000, 50, 3)),
        ("unimorph-1000.tsv", || inputs::unimorph(&inputs::lexicon(Suffixing, 1_000, 10, 3))),
        ("unimorph-10000.tsv", || inputs::unimorph(&inputs::lexicon(Suffixing, 10_000, 10, 3))),
    ];
    let mut files = ["devoicing.tableau", "latin.lexicon"]
        .map(|name| (name.to_owned(), Path::new(env!("CARGO_MANIFEST_DIR")).join("examples").join(name)))
        .to_vec();
    if let Some(corpus) = std::env::var_os("MANICULE_CORPUS") {
        let paths = walkdir::WalkDir::new(&corpus)
            .sort_by_file_name()
            .into_iter()
            .flatten()
            .map(walkdir::DirEntry::into_path)
            .filter(|path| path.is_file());
        files.extend(paths.map(|path| (path.strip_prefix(&corpus).unwrap().display().to_string(), path)));
    }
    for (name, text) in generated {
        let path = args.keep.as_deref().unwrap_or(scratch.path()).join(name);
        if SECTIONS.iter().any(|section| args.wants(section, name)) {
            std::fs::write(&path, text()).unwrap();
            files.push((name.to_owned(), path));
        }
    }
    let bench = Bench { args, files };
    bench.peers();
    bench.commands();
    server::run(bench.opened("server").map(|(name, _, opened)| (name, opened)));
}

/// The corpus has one lexicon that is not in UTF-8.
fn encoding(path: &Path) -> Option<&'static str> {
    path.ends_with("CELEXFull.in").then_some("macintosh")
}

/// The best time of several runs in milliseconds, and the peak memory in megabytes. `None` if it fails or takes two minutes.
fn time(command: &[&str]) -> Option<(f64, f64)> {
    let (begun, watchers) = (Instant::now(), ["-f", "%M", "timeout", "120"]);
    let output = Command::new("time").args(watchers).args(command).stdout(Stdio::null()).output();
    let (first, output) = (begun.elapsed(), output.expect("GNU time is installed"));
    let kilobytes: f64 = String::from_utf8_lossy(&output.stderr).lines().last()?.parse().ok()?;
    output.status.code().filter(|&code| code < 2)?;
    // Starting `time` and `timeout` takes longer than ranking a small file, so the other runs do without them.
    let bare = |_| {
        let start = Instant::now();
        Command::new(command[0]).args(&command[1..]).stdout(Stdio::null()).stderr(Stdio::null()).status().unwrap();
        start.elapsed()
    };
    let best = (0..20).take_while(|_| begun.elapsed().as_secs() < 1).map(bare).fold(first, Ord::min);
    Some((best.as_secs_f64() * 1e3, kilobytes / 1024.0))
}

fn ours(command: &str, path: &Path) -> Option<(f64, f64)> {
    let (name, flags) = command.split_once(' ').unwrap_or((command, ""));
    time(
        &[env!("CARGO_BIN_EXE_manicule"), name, path.to_str()?]
            .into_iter()
            .chain(encoding(path).into_iter().flat_map(|label| ["--encoding", label]))
            .chain(flags.split_whitespace())
            .collect_vec(),
    )
}

fn shown(measured: Option<(f64, f64)>) -> String {
    measured.map_or("–".to_owned(), |(milliseconds, megabytes)| format!("{milliseconds:.0} ms, {megabytes:.0} MB"))
}

impl Bench {
    fn wanted(&self, section: &str) -> impl Iterator<Item = &(String, PathBuf)> {
        self.files.iter().filter(move |(name, _)| self.args.wants(section, name))
    }

    /// The files that hold tableaux or words, each with its text.
    fn opened(&self, section: &str) -> impl Iterator<Item = (&str, &Path, Opened)> {
        let is_answer =
            |name: &str| ["expected", "published", "README", "SOURCES"].iter().any(|part| name.contains(part));
        self.wanted(section).filter(move |(name, _)| !is_answer(name)).filter_map(|(name, path)| {
            let disk =
                Disk { encoding: encoding(path).and_then(|label| disk::encoding(label).ok()), ..Disk::default() };
            Some((&**name, &**path, disk.open(path, None, Options::default()).ok()?))
        })
    }

    fn peers(&self) {
        let Args { bcd, typology, mingen, mingen_all, .. } = &self.args;
        let rows = [
            ("50x10000x10.txt", "rank", bcd),
            ("indexed-20.txt", "rank", bcd),
            ("Vedic_Str_Wk_Stress.txt", "typology --count", typology),
            ("Vedic_Str_Wk_Stress.txt", "typology --format json", typology),
            ("PaameseTypeSimplified_RIP.txt", "typology --count", typology),
            ("CELEXFull_unicode.in", "wug --no-repairs --impugnment off", mingen),
            ("CELEXFull_unicode.in", "wug", mingen_all),
            ("v01.txt", "rank --basis", &None),
            ("latin/nouns.lexicon", "base --top 494", &None),
            ("vlexique.csv", "wug lave --from inf --to prs.1pl", &None),
        ];
        let theirs = |peer: &Option<String>, path: &Path| {
            let (words, path) = (peer.as_ref()?.split_whitespace(), path.to_str()?);
            time(&words.map(|word| if word == "{}" { path } else { word }).collect_vec())
        };
        println!("\n| File | Command | Manicule | Peer | Ratio |\n|---|---|--:|--:|--:|");
        for (file, command, peer) in rows {
            for (_, path) in self.wanted("peers").filter(|(name, _)| name.ends_with(file)) {
                let (ours, theirs) = (ours(command, path), theirs(peer, path));
                let ratio =
                    ours.zip(theirs).map_or("–".to_owned(), |(ours, theirs)| format!("{:.1}×", theirs.0 / ours.0));
                println!("| {file} | `{command}` | {} | {} | {ratio} |", shown(ours), shown(theirs));
            }
        }
        let tableaux = self.wanted("peers").filter(|(name, _)| name.starts_with("tableaux"));
        let leads = tableaux
            .filter_map(|(name, path)| Some((theirs(bcd, path)?.0 - ours("rank", path)?.0, name)))
            .sorted_by(|a, b| a.0.total_cmp(&b.0))
            .collect_vec();
        if let [(least, worst), .., (most, best)] = leads[..] {
            let (count, ahead) = (leads.len(), leads.iter().filter(|lead| lead.0 >= 0.0).count());
            println!("\n`rank` is ahead on {ahead} of the {count} corpus files that the peer ranks.");
            println!("Its lead is from {least:.1} ms ({worst}) to {most:.1} ms ({best}).");
        }
    }

    fn commands(&self) {
        println!(
            "\n| File | Library | `check` | `rank` or `base` | `rank --basis` or `rules` | `weights` or `level` | `export --to html` | `fmt --check` |\n|---|--:|--:|--:|--:|--:|--:|--:|"
        );
        for (name, path, opened) in self
            .opened("commands")
            .filter(|(name, _, opened)| !name.contains('/') || opened.text.len() >= server::SMALL)
        {
            let own = match opened.source.format.holds_tableaux() || name.starts_with("list") {
                true => ["rank", "rank --basis", "weights"],
                false => ["base", "rules", "level"],
            };
            let start = Instant::now();
            let mut analysis = Analysis::new(opened.source, &opened.text);
            analysis.catch_up(Effort::Diagnostics, &Default::default()).unwrap();
            let library = start.elapsed().as_secs_f64() * 1e3;
            let check = shown(ours("check --format json", path));
            let times = own
                .into_iter()
                .chain(["export --to html", "fmt --check"])
                .map(|command| ours(command, path).map_or("–".to_owned(), |measured| format!("{:.0}", measured.0)));
            println!("| {name} | {library:.0} | {check} | {} |", times.format(" | "));
        }
    }
}
