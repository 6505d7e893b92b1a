//! The table of the times of the library and of each command, on the examples and on all the larger files.

use std::time::Instant;

use manicule::api::{Analysis, CancellationToken, Effort, Opened};

use crate::files::{BenchFiles, OpenedBenchFile, Section};
use crate::timing::{NO_FIGURE, measure_manicule, milliseconds, time_and_memory};

const COLUMNS: [&str; 7] = [
    "Library",
    "`check`",
    "`rank` or `base`",
    "`rank --basis` or `rules`",
    "`weights` or `level`",
    "`export --to html`",
    "`fmt --check`",
];

pub fn run(files: &BenchFiles) {
    println!("\n| File | {} |\n|---|{}", COLUMNS.join(" | "), "--:|".repeat(COLUMNS.len()));
    for subject in files.opened(Section::Commands).filter(|subject| !subject.is_small_corpus_file()) {
        println!("| {} | {} |", subject.file.name, figures(&subject).join(" | "));
    }
}

/// One for each of the [`COLUMNS`].
fn figures(OpenedBenchFile { file, opened }: &OpenedBenchFile) -> Vec<String> {
    let has_constraints = opened.source.format.holds_tableaux() || file.name.starts_with("list");
    let learning = if has_constraints { ["rank", "rank --basis", "weights"] } else { ["base", "rules", "level"] };
    let mut figures =
        vec![format!("{:.0}", library_time(opened)), time_and_memory(measure_manicule("check --format json", file))];
    for command in learning.into_iter().chain(["export --to html", "fmt --check"]) {
        figures.push(match measure_manicule(command, file) {
            Some(measurement) => format!("{:.0}", measurement.milliseconds),
            None => NO_FIGURE.to_owned(),
        });
    }
    figures
}

/// The milliseconds from a text to all its diagnostics, within this process.
fn library_time(opened: &Opened) -> f64 {
    let start = Instant::now();
    let mut analysis = Analysis::new(opened.source.clone(), &opened.text);
    analysis.catch_up(Effort::Diagnostics, &CancellationToken::default()).unwrap();
    milliseconds(start.elapsed())
}
