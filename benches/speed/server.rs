//! The table of the server's times in milliseconds, as a client sees them, and of its memory.

use itertools::Itertools;

use crate::client::REQUESTS;
use crate::files::{BenchFiles, Section};
use crate::places::Places;
use crate::session::{Awaited, Session};
use crate::timing::NO_FIGURE;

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

const HOVER: &str = "textDocument/hover";
/// The requests that have columns of their own, in that order.
const LISTED_REQUESTS: [&str; 4] = [HOVER, "textDocument/inlayHint", "textDocument/completion", "manicule/preview"];
/// The requests that have an answer only on a name.
const NAME_REQUESTS: [&str; 5] = [
    "textDocument/definition",
    "textDocument/references",
    "textDocument/documentHighlight",
    "textDocument/prepareRename",
    "textDocument/rename",
];

struct ServerRow {
    /// One for each of the [`COLUMNS`]. NaN stands for one that was not measured.
    figures: Vec<f64>,
    /// The request that the last column is for.
    slowest_request: &'static str,
}

/// The small files of the corpus share one row, with the worst figure of any.
pub fn run(files: &BenchFiles) {
    println!("\n| File | {} |\n|---|{}", COLUMNS.join(" | "), "--:|".repeat(COLUMNS.len()));
    let mut idle_ticks = 0;
    let mut small_files = 0;
    let mut worst = ServerRow { figures: vec![f64::NAN; COLUMNS.len()], slowest_request: "" };
    for subject in files.opened(Section::Server) {
        let mut session = Session::new(&subject);
        let row = measure_row(&mut session, &Places::find(&subject.opened));
        if subject.is_small_corpus_file() {
            for (worst, figure) in worst.figures.iter_mut().zip(row.figures) {
                *worst = worst.max(figure);
            }
            small_files += 1;
            continue;
        }
        print_row(&subject.file.name, &row);
        if session.settles_soon {
            idle_ticks += session.idle_ticks();
        }
    }
    print_row(&format!("The worst of {small_files} smaller corpus files"), &worst);
    println!("\nProcessor ticks of the idle servers: {idle_ticks}.");
}

fn print_row(name: &str, row: &ServerRow) {
    let shown = |figure: &f64| if figure.is_nan() { NO_FIGURE.to_owned() } else { format!("{figure:.1}") };
    let request = row.slowest_request.trim_start_matches("textDocument/");
    println!("| {name} | {} {request} |", row.figures.iter().map(shown).join(" | "));
}

fn measure_row(session: &mut Session, places: &Places) -> ServerRow {
    let opening = session.open();
    let mut figures = vec![opening.first_diagnostics, opening.all_done, opening.megabytes];
    for place in [&places.top, &places.middle, &places.new_row] {
        figures.push(session.typing_time(place, Awaited::FirstDiagnostics));
    }
    for place in [&places.header, &places.declaration] {
        figures.push(place.as_ref().map_or(f64::NAN, |place| session.typing_time(place, Awaited::FirstDiagnostics)));
    }
    figures.push(if session.settles_soon { session.typing_time(&places.middle, Awaited::AllWork) } else { f64::NAN });
    for method in LISTED_REQUESTS {
        figures.push(request_time(session, places, method));
    }

    let mut slowest_request = "";
    let mut slowest_time = 0.0;
    for method in REQUESTS.into_iter().filter(|method| !LISTED_REQUESTS.contains(method)) {
        let time = request_time(session, places, method);
        if time >= slowest_time {
            slowest_request = method;
            slowest_time = time;
        }
    }
    figures.push(slowest_time);
    ServerRow { figures, slowest_request }
}

/// The time of a request on a name or in a row, whichever suits it. A hover suits both, and the slower counts.
fn request_time(session: &mut Session, places: &Places, method: &str) -> f64 {
    let needs_a_name = NAME_REQUESTS.contains(&method);
    let mut time: f64 = 0.0;
    if let Some(header) = &places.header
        && (needs_a_name || method == HOVER)
    {
        time = session.request_time(method, header.start, &places.middle);
    }
    if !needs_a_name {
        time = time.max(session.request_time(method, places.middle.start, &places.middle));
    }
    time
}
