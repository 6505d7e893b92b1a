//! Times a program from its start to its end, and measures its memory with GNU time.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::files::BenchFile;

/// What a table has in place of a figure.
pub const NO_FIGURE: &str = "–";

const TIMEOUT_SECONDS: &str = "120";
/// A program is run again up to so many times, until [`REPEAT_FOR`] has passed.
const MOST_REPEATS: usize = 20;
pub const REPEAT_FOR: Duration = Duration::from_secs(1);

#[derive(Clone, Copy)]
pub struct Measurement {
    /// The best of several runs.
    pub milliseconds: f64,
    /// The peak of the first run.
    pub megabytes: f64,
}

pub fn milliseconds(duration: Duration) -> f64 {
    duration.as_secs_f64() * 1e3
}

/// `None` if the program fails or takes two minutes. An exit status of 1, for errors in the file, is no failure.
pub fn measure(program: &str, args: &[&str]) -> Option<Measurement> {
    let begun = Instant::now();
    let mut watched = Command::new("time");
    watched.args(["-f", "%M", "timeout", TIMEOUT_SECONDS, program]).args(args).stdout(Stdio::null());
    let output = watched.output().expect("GNU time is installed");
    let mut best = begun.elapsed();
    let kilobytes: f64 = String::from_utf8_lossy(&output.stderr).lines().last()?.parse().ok()?;
    if output.status.code()? > 1 {
        return None;
    }
    // Starting `time` and `timeout` takes longer than ranking a small file, so the other runs do without them.
    for _ in 0..MOST_REPEATS {
        if begun.elapsed() >= REPEAT_FOR {
            break;
        }
        let start = Instant::now();
        Command::new(program).args(args).stdout(Stdio::null()).stderr(Stdio::null()).status().unwrap();
        best = best.min(start.elapsed());
    }
    Some(Measurement { milliseconds: milliseconds(best), megabytes: kilobytes / 1024.0 })
}

/// Measures a command of ours, such as `rank --basis`, on a file.
pub fn measure_manicule(command: &str, file: &BenchFile) -> Option<Measurement> {
    let mut words = command.split_whitespace();
    let mut args = vec![words.next()?, file.path.to_str()?];
    if let Some(label) = file.encoding() {
        args.extend(["--encoding", label]);
    }
    args.extend(words);
    measure(env!("CARGO_BIN_EXE_manicule"), &args)
}

/// Such as `12 ms, 20 MB`.
pub fn time_and_memory(measurement: Option<Measurement>) -> String {
    match measurement {
        Some(Measurement { milliseconds, megabytes }) => format!("{milliseconds:.0} ms, {megabytes:.0} MB"),
        None => NO_FIGURE.to_owned(),
    }
}
