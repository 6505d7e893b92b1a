//! Standard output, the notes on standard error, and the progress bar.

use std::io::{BufWriter, Write};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::args::Style;
use crate::foundation::CancellationToken;

pub struct Terminal {
    pub is_json: bool,
    out: BufWriter<std::io::Stdout>,
}

impl Terminal {
    pub fn new(style: Style) -> Self {
        Self { is_json: style == Style::Json, out: BufWriter::with_capacity(1 << 16, std::io::stdout()) }
    }

    pub fn json(&mut self, value: &impl serde::Serialize) -> std::io::Result<()> {
        serde_json::to_writer(&mut self.out, value)?;
        writeln!(self.out)
    }

    /// Prints the user's text, in which a control character must not reach the terminal.
    pub fn text(&mut self, text: impl AsRef<str>) -> std::io::Result<()> {
        writeln!(self.out, "{}", harmless(text.as_ref()))
    }

    pub fn raw(&mut self, text: &str) -> std::io::Result<()> {
        self.out.write_all(text.as_bytes())
    }

    /// Prints text with colours, where they can be shown.
    pub fn styled(&mut self, text: &str) -> std::io::Result<()> {
        self.out.flush()?;
        writeln!(anstream::stdout(), "{text}")
    }

    pub fn finish(&mut self) -> std::io::Result<()> {
        self.out.flush()
    }
}

pub fn harmless(text: &str) -> std::borrow::Cow<'_, str> {
    let is_control = |letter: char| letter.is_control() && letter != '\n';
    if text.contains(is_control) { text.replace(is_control, "\u{fffd}").into() } else { text.into() }
}

pub fn note(message: &str) {
    anstream::eprintln!("note: {}", harmless(message));
}

pub fn fail(message: &str) -> ExitCode {
    anstream::eprintln!("error: {}", harmless(message));
    ExitCode::from(2)
}

/// A token that shows a bar on a terminal once the work has taken a moment, and clears it when dropped.
pub fn progress() -> CancellationToken {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}%").expect("the template is valid");
    let (bar, start) =
        (ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear), Instant::now());
    CancellationToken::default().reporting(move |task, done, total| {
        if start.elapsed() > Duration::from_millis(300) {
            bar.set_length(total as u64);
            bar.set_position(done as u64);
            bar.set_message(task.to_owned());
        }
    })
}
