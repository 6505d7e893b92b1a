//! The server's times, as a client sees them.

use std::time::{Duration, Instant};

use itertools::Itertools;
use manicule::disk::Opened;
use serde_json::{Value, json};

use crate::client::{Client, REQUESTS, capable, params};
use crate::places::{Place, Places};

/// The 95th percentile of 40 runs, or of as many as fit in a second.
fn slowest(job: impl FnMut(usize) -> f64) -> f64 {
    let begun = Instant::now();
    let runs = (0..40).take_while(|&run| run < 3 || begun.elapsed().as_secs() < 1);
    let times = runs.map(job).sorted_by(f64::total_cmp).collect_vec();
    times[(times.len() * 95).div_ceil(100) - 1]
}

const COLUMNS: [&str; 14] = [
    "Open",
    "All done",
    "MB",
    "Edit at top",
    "in middle",
    "new row",
    "in header",
    "in declaration",
    "Edit, all done",
    "Hover",
    "Hints",
    "Completion",
    "Preview",
    "Slowest other request",
];

/// Corpus files smaller than this share one row, with the worst figure of any.
pub const SMALL: usize = 100_000;

pub fn run<'a>(files: impl Iterator<Item = (&'a str, Opened)>) {
    println!("\n| File | {} |\n|---|{}", COLUMNS.join(" | "), "--:|".repeat(COLUMNS.len()));
    let print = |name: &str, figures: &[f64], request: &str| {
        let figures = figures.iter().map(|figure| format!("{figure:.1}").replace("NaN", "–")).join(" | ");
        println!("| {name} | {figures} {request} |");
    };
    let (mut idle_ticks, mut small, mut worst) = (0, 0, [f64::NAN; COLUMNS.len()]);
    for (name, opened) in files {
        let mut session = Session::new(&opened);
        let (figures, request) = session.figures();
        if name.contains('/') && opened.text.len() < SMALL {
            worst.iter_mut().zip(figures).for_each(|(worst, figure)| *worst = worst.max(figure));
            small += 1;
            continue;
        }
        print(name, &figures, request.trim_start_matches("textDocument/"));
        idle_ticks += if session.settles_soon { session.idle_ticks() } else { 0 };
    }
    print(&format!("The worst of {small} smaller corpus files"), &worst, "");
    println!("\nProcessor ticks of the idle servers: {idle_ticks}.");
}

/// A server with one file open.
struct Session<'a> {
    client: Client,
    uri: String,
    version: usize,
    opened: &'a Opened,
    /// Slow work that takes many seconds is waited for only once.
    settles_soon: bool,
}

impl<'a> Session<'a> {
    fn new(opened: &'a Opened) -> Self {
        let path = opened.source.path.as_ref().unwrap();
        let uri = url::Url::from_file_path(std::path::absolute(path).unwrap()).unwrap().to_string();
        let mut client = Client::start(capable(&["utf-8"]));
        client.notify(
            "workspace/didChangeConfiguration",
            json!({ "settings": { "encoding": crate::encoding(path).unwrap_or_default() } }),
        );
        Self { client, uri, version: 1, opened, settles_soon: true }
    }

    /// One for each of the [`COLUMNS`], and the name of the slowest other request.
    fn figures(&mut self) -> (Vec<f64>, &'static str) {
        let Places { top, middle, new_row, header, declaration } = Places::find(self.opened);
        let [open, done, memory] = self.open();
        let edits = [Some(&top), Some(&middle), Some(&new_row), header.as_ref(), declaration.as_ref()].map(|place| {
            place.map_or(f64::NAN, |place| {
                self.typing(place, |session| session.client.diagnostics(&session.uri, session.version))
            })
        });
        let settled = if self.settles_soon { self.typing(&middle, Self::settle) } else { f64::NAN };
        let requests = REQUESTS.map(|method| {
            let asks_for_a_name = REQUESTS[4..9].contains(&method);
            let places = [
                header.as_ref().filter(|_| asks_for_a_name || method == REQUESTS[0]),
                Some(&middle).filter(|_| !asks_for_a_name),
            ];
            places.into_iter().flatten().map(|at| self.request(method, at, &middle)).fold(0.0, f64::max)
        });
        let (other, worst) =
            REQUESTS.into_iter().zip(requests).skip(3).take(12).max_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
        let rest = [settled, requests[0], requests[1], requests[2], requests[15], worst];
        ([&[open, done, memory][..], &edits, &rest].concat(), other)
    }

    /// Returns when the sending began.
    fn send_text(&mut self) -> Instant {
        self.client.open(&self.uri, self.opened.source.format.name(), &self.opened.text);
        self.client.sending
    }

    /// The median time to the first diagnostics in five new servers, the time until all is done, and the memory.
    fn open(&mut self) -> [f64; 3] {
        let fresh = |_| {
            let mut session = Self::new(self.opened);
            let start = session.send_text();
            session.client.diagnostics(&session.uri, 1);
            session.since(start)
        };
        let open = (0..5).map(fresh).sorted_by(f64::total_cmp).collect_vec()[2];
        let start = self.send_text();
        self.settle();
        let done = self.since(start);
        self.settles_soon = done < 3_000.0;
        [open, done, self.client.memory("VmHWM").unwrap_or(0) as f64 / 1024.0]
    }

    /// The milliseconds until the latest message came.
    fn since(&self, start: Instant) -> f64 {
        self.client.arrival.duration_since(start).as_secs_f64() * 1e3
    }

    fn settle(&mut self) -> Value {
        self.client.settled(&self.uri, self.version)
    }

    /// Replaces what stands at a place, which is `old`, with `new`.
    fn edit(&mut self, place: &Place, old: &str, new: &str) {
        let end = old
            .rsplit_once('\n')
            .map_or((place.line, place.column + old.len()), |(_, rest)| (place.line + 1, rest.len()));
        self.version += 1;
        self.client.backlog.clear();
        self.client.edit(&self.uri, self.version, (place.line, place.column), end, new);
    }

    /// Puts each of a place's texts there in turn and calls `measure` on the way, then restores the text.
    fn cycle(&mut self, place: &Place, mut measure: impl FnMut(&mut Self, &str, &str) -> f64) -> f64 {
        let mut last = &*place.original;
        let time = slowest(|run| {
            let new = &*place.texts[run % place.texts.len()];
            measure(self, std::mem::replace(&mut last, new), new)
        });
        self.edit(place, last, &place.original);
        if self.settles_soon {
            self.settle();
        }
        time
    }

    /// The time from an edit to what `wait` waits for.
    fn typing(&mut self, place: &Place, wait: fn(&mut Self) -> Value) -> f64 {
        self.cycle(place, |session, old, new| {
            let start = Instant::now();
            session.edit(place, old, new);
            wait(session);
            session.since(start)
        })
    }

    /// Each request follows an edit, so the slow work is running behind it.
    fn request(&mut self, method: &str, at: &Place, edited: &Place) -> f64 {
        self.cycle(edited, |session, old, new| {
            session.edit(edited, old, new);
            session.client.diagnostics(&session.uri, session.version);
            let start = Instant::now();
            let id = session.client.ask(method, params(method, &session.uri, (at.line, at.column)));
            session.client.response(id);
            session.since(start)
        })
    }

    fn idle_ticks(&self) -> u64 {
        let ticks = || {
            std::thread::sleep(Duration::from_millis(300));
            std::fs::read_to_string(format!("/proc/{}/stat", self.client.process.id()))
                .map_or(0, |stat| stat.split(' ').skip(13).take(2).flat_map(str::parse::<u64>).sum())
        };
        let before = ticks();
        ticks() - before
    }
}
