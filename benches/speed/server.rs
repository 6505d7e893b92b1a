//! The server's times, as a client sees them.

use std::path::Path;
use std::time::{Duration, Instant};

use itertools::Itertools;
use manicule::disk::Opened;
use manicule::syntax::Format;
use serde_json::json;

use crate::client::{Client, REQUESTS, params};

fn milliseconds<T>(job: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    drop(job());
    start.elapsed().as_secs_f64() * 1e3
}

/// The 95th percentile of up to 40 runs.
fn slowest(mut job: impl FnMut(usize) -> f64) -> f64 {
    let begun = Instant::now();
    let times = (0..40)
        .take_while(|run| run % 2 == 1 || begun.elapsed().as_secs() < 1)
        .map(&mut job)
        .sorted_by(f64::total_cmp)
        .collect_vec();
    times[(times.len() * 95).div_ceil(100) - 1]
}

/// A change to a line that alters the analysis: the bytes to replace, and what with.
fn change(format: Format, line: &str, is_header: bool) -> (std::ops::Range<usize>, &'static str) {
    let after = |count: usize| line.match_indices(['\t', '|', ',']).map(|found| found.0 + 1).nth(count - 1);
    let insert = |at: usize, text| (at..at, text);
    match format {
        _ if is_header => insert(line.trim_end().len(), "x"),
        Format::Praat => (line.len() - 1..line.len(), "7"),
        Format::Otsoft | Format::Tableau => {
            let cell = if format == Format::Otsoft { 4 } else { 1 };
            (after(cell).unwrap_or(line.len())..after(cell + 1).map_or(line.len(), |next| next - 1), "7")
        }
        Format::Wide => insert(after(2).unwrap_or(0), "ta"),
        Format::Paralex => insert(line.len(), " a"),
        _ => insert(after(1).unwrap_or(0) + usize::from(line.contains("| ")), "ta"),
    }
}

pub fn run<'a>(files: impl Iterator<Item = (&'a str, &'a Path, Opened)>) {
    println!(
        "\n| File | Open | All done | Memory | Edit at top | in middle | in header | Edit, all done | Hover | Hints | Completion | Preview | Slowest other request |\n|---|{}---|",
        "--:|".repeat(11)
    );
    let mut idle_ticks = 0;
    for (name, path, Opened { source, text, .. }) in files {
        let (format, uri) =
            (source.format, url::Url::from_file_path(std::path::absolute(path).unwrap()).unwrap().to_string());
        let mut client = Client::start(json!({ "general": { "positionEncodings": ["utf-8"] } }));
        client.open(&uri, format.name(), &text);
        let start = Instant::now();
        let first = client.wait(|message| message["method"] == "textDocument/publishDiagnostics");
        let open = start.elapsed().as_secs_f64() * 1e3;
        client.backlog.push(first);
        let done = open + milliseconds(|| client.settled(&uri, 1));
        let memory = client.memory("VmHWM").unwrap_or(0) / 1024;

        let lines = text.lines().collect_vec();
        let is_row = |line: &str| match format {
            Format::Tableau => line.contains('|') && !line.trim().starts_with('/'),
            Format::Praat => line.contains("candidate ["),
            Format::Mingen => line.matches(['\t', ',']).count() > 2 && !line.contains(",,,"),
            _ => !line.is_empty(),
        };
        let row = |from: usize| {
            (from.min(lines.len() - 1)..lines.len()).chain(0..from).find(|&line| is_row(lines[line])).unwrap()
        };
        let header = lines
            .iter()
            .position(|line| {
                !line.trim().is_empty()
                    && !line.starts_with('#')
                    && !line.starts_with("features")
                    && !line.starts_with("learner")
            })
            .unwrap();
        let header = if format == Format::Otsoft && lines[1].starts_with("\t\t") { 1 } else { header };
        let (mut version, middle) = (1, row(lines.len() / 2));
        let mut edit = |client: &mut Client, line: usize, run: usize| {
            let (range, new) = change(format, lines[line], line == header);
            let (old, new) =
                if run.is_multiple_of(2) { (range.len(), new) } else { (new.len(), &lines[line][range.clone()]) };
            version += 1;
            client.backlog.clear();
            client.edit(&uri, version, (line, range.start), (line, range.start + old), new);
            version
        };
        let edits = [row(25), middle, header].map(|line| {
            slowest(|run| {
                milliseconds(|| {
                    let version = edit(&mut client, line, run);
                    client.diagnostics(&uri, version)
                })
            })
        });
        let mut settle = |run| {
            milliseconds(|| {
                let version = edit(&mut client, middle, run);
                client.settled(&uri, version)
            })
        };
        // Slow work that takes many seconds is waited for only once.
        let is_quick = done < 3_000.0;
        let settled = if is_quick { [settle(0), settle(1), settle(2), settle(3)][2] } else { f64::NAN };
        // Each request follows an edit, so the slow work is running behind it.
        let requests = REQUESTS.map(|method| {
            slowest(|run| {
                let version = edit(&mut client, middle, run);
                client.diagnostics(&uri, version);
                let place = if REQUESTS[4..9].contains(&method) {
                    (header, lines[header].trim_end().len())
                } else {
                    (middle, change(format, lines[middle], false).0.start)
                };
                milliseconds(|| {
                    let id = client.ask(method, params(method, &uri, place));
                    client.response(id)
                })
            })
        });
        let (other, worst) = REQUESTS.iter().zip(requests).skip(3).take(12).max_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
        let figures = edits
            .into_iter()
            .chain([settled, requests[0], requests[1], requests[2], requests[15]])
            .map(|time| format!("{time:.1}").replace("NaN", "–"))
            .join(" | ");
        println!(
            "| {name} | {open:.0} | {done:.0} | {memory} MB | {figures} | {worst:.1} ({}) |",
            other.trim_start_matches("textDocument/")
        );

        if !is_quick {
            continue;
        }
        let version = edit(&mut client, middle, 0);
        client.settled(&uri, version);
        let ticks = || {
            std::fs::read_to_string(format!("/proc/{}/stat", client.process.id()))
                .map_or(0, |stat| stat.split(' ').skip(13).take(2).flat_map(str::parse::<u64>).sum())
        };
        std::thread::sleep(Duration::from_millis(300));
        let before = ticks();
        std::thread::sleep(Duration::from_millis(300));
        idle_ticks += ticks() - before;
    }
    println!("\nProcessor ticks of the idle servers: {idle_ticks}.");
}
