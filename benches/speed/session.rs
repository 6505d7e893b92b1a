//! A server with one file open, in which the benchmark types and asks as an editor would. Times are in milliseconds.

use std::time::{Duration, Instant};

use serde_json::json;

use crate::client::{Client, Position, at, capable, params};
use crate::files::OpenedBenchFile;
use crate::places::Place;
use crate::timing::{REPEAT_FOR, milliseconds};

/// An edit is timed at least so many times, and then for [`REPEAT_FOR`] or up to [`MOST_RUNS`].
const FEWEST_RUNS: usize = 3;
const MOST_RUNS: usize = 40;
/// How many new servers the opening of a file is timed in.
const OPENINGS: usize = 5;
/// Slow work that takes longer than this is waited for only once.
const SETTLING_MILLISECONDS: f64 = 3_000.0;

pub struct Session<'a> {
    client: Client,
    subject: &'a OpenedBenchFile<'a>,
    uri: String,
    version: usize,
    /// Whether the slow work is quick enough to be waited for after each series of edits.
    pub settles_soon: bool,
}

/// What it costs to open a file.
pub struct Opening {
    /// The median over several new servers.
    pub first_diagnostics: f64,
    pub all_done: f64,
    /// The peak by then.
    pub megabytes: f64,
}

/// What ends the timing of an edit.
#[derive(Clone, Copy)]
pub enum Awaited {
    FirstDiagnostics,
    AllWork,
}

impl<'a> Session<'a> {
    /// Starts a server, but does not open the file yet.
    pub fn new(subject: &'a OpenedBenchFile<'a>) -> Self {
        let path = std::path::absolute(subject.opened.source.path.as_ref().unwrap()).unwrap();
        let uri = url::Url::from_file_path(path).unwrap().to_string();
        let mut client = Client::start(capable(&["utf-8"]));
        let settings = json!({ "encoding": subject.file.encoding().unwrap_or_default() });
        client.notify("workspace/didChangeConfiguration", json!({ "settings": settings }));
        Self { client, subject, uri, version: 1, settles_soon: true }
    }

    pub fn open(&mut self) -> Opening {
        let mut times: Vec<f64> =
            (0..OPENINGS).map(|_| Self::new(self.subject).opening_time(Awaited::FirstDiagnostics)).collect();
        times.sort_by(f64::total_cmp);
        let all_done = self.opening_time(Awaited::AllWork);
        self.settles_soon = all_done < SETTLING_MILLISECONDS;
        let kilobytes = self.client.memory("VmHWM").unwrap_or(0);
        Opening { first_diagnostics: times[OPENINGS / 2], all_done, megabytes: kilobytes as f64 / 1024.0 }
    }

    fn opening_time(&mut self, awaited: Awaited) -> f64 {
        let opened = &self.subject.opened;
        self.client.open(&self.uri, opened.source.format.name(), &opened.text);
        let start = self.client.sending;
        self.wait_for(awaited);
        self.until_latest_message(start)
    }

    /// The time from an edit at a place to its results.
    pub fn typing_time(&mut self, place: &Place, awaited: Awaited) -> f64 {
        self.time_after_edits(place, |session, edit_start| {
            session.wait_for(awaited);
            session.until_latest_message(edit_start)
        })
    }

    /// The time of a request. Each follows an edit, so the slow work is running behind it.
    pub fn request_time(&mut self, method: &str, position: Position, edited: &Place) -> f64 {
        self.time_after_edits(edited, |session, _| {
            session.wait_for(Awaited::FirstDiagnostics);
            let start = Instant::now();
            let id = session.client.ask(method, params(method, &session.uri, position));
            session.client.response(id);
            session.until_latest_message(start)
        })
    }

    /// Puts each of a place's texts there in turn, and after each edit calls `measure` with the moment that it began.
    /// It then restores the text, and gives the 95th percentile of the measurements.
    fn time_after_edits(&mut self, place: &Place, mut measure: impl FnMut(&mut Self, Instant) -> f64) -> f64 {
        let begun = Instant::now();
        let mut times = Vec::new();
        let mut standing = &place.original;
        for text in place.texts.iter().cycle().take(MOST_RUNS) {
            if times.len() >= FEWEST_RUNS && begun.elapsed() >= REPEAT_FOR {
                break;
            }
            let edit_start = Instant::now();
            self.replace(place.start, standing, text);
            standing = text;
            times.push(measure(self, edit_start));
        }
        self.replace(place.start, standing, &place.original);
        if self.settles_soon {
            self.wait_for(Awaited::AllWork);
        }
        times.sort_by(f64::total_cmp);
        times[(times.len() * 95).div_ceil(100) - 1]
    }

    /// Replaces `old`, which stands at `start` and has at most one line break, with `new`.
    fn replace(&mut self, start: Position, old: &str, new: &str) {
        let end = match old.split_once('\n') {
            Some((_, second_line)) => at(start.line + 1, second_line.len()),
            None => at(start.line, start.character + old.len()),
        };
        self.version += 1;
        self.client.backlog.clear();
        self.client.edit(&self.uri, self.version, start, end, new);
    }

    fn wait_for(&mut self, awaited: Awaited) {
        match awaited {
            Awaited::FirstDiagnostics => self.client.diagnostics(&self.uri, self.version),
            Awaited::AllWork => self.client.settled(&self.uri, self.version),
        };
    }

    fn until_latest_message(&self, start: Instant) -> f64 {
        milliseconds(self.client.arrival.duration_since(start))
    }

    /// The processor time that the server takes in a while when it has nothing to do, on Linux.
    pub fn idle_ticks(&self) -> u64 {
        const WHILE: Duration = Duration::from_millis(300);
        std::thread::sleep(WHILE);
        let before = self.processor_ticks();
        std::thread::sleep(WHILE);
        self.processor_ticks() - before
    }

    fn processor_ticks(&self) -> u64 {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", self.client.process.id())).unwrap_or_default();
        // The 14th and 15th fields are the ticks in user and in kernel mode.
        stat.split(' ').skip(13).take(2).flat_map(str::parse::<u64>).sum()
    }
}
