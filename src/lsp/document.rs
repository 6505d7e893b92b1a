//! An open document: its text, which edits change at once, and its analysis, which catches up when it is asked for.
//!
//! The two have separate locks, so that an edit never waits for an analysis.

use std::borrow::Cow;
use std::mem;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use ropey::Rope;
use tokio::sync::Semaphore;
use tower_lsp_server::gen_lsp_types::{TextDocumentContentChangeEvent, TextDocumentItem, Uri};

use super::host::{Clock, Host};
use super::language::{FORMAT_SETTLED_BY, format_of};
use super::positions::{ColumnUnit, Positions};
use super::reads::Reads;
use crate::api::{Analysis, CancellationToken, Edit, Effort, Files, Format, Options, Source, TextEdit, TextSize};
use crate::foundation::lock;

/// How many short jobs of one document run at once.
pub const CONCURRENT_JOBS: usize = 3;

/// Slow work on a small file is done with the edit, but only for this long, since requests wait for it.
const INSTANT_WORK_LIMIT: Duration = Duration::from_millis(100);

pub struct Document {
    /// As the client spells it.
    pub uri: Uri,
    /// `None` if it is not a file, as when it is untitled.
    pub path: Option<PathBuf>,
    /// Cancelled when it is closed, which stops all work on it.
    pub lifetime: CancellationToken,
    /// A short job holds one of these permits while it runs.
    pub turns: Arc<Semaphore>,
    /// Held while a step of the slow work runs.
    pub slow_work_lock: tokio::sync::Mutex<()>,
    pub reads: Arc<Reads>,
    /// The editor's language mode.
    language: String,
    clock: Arc<dyn Clock>,
    current: Mutex<CurrentText>,
    /// Held while the analysis catches up. It is `None` at first, and after a panic.
    analysis: Mutex<Option<Arc<Analysis>>>,
}

/// The document as the client has it now.
#[derive(Clone)]
struct CurrentText {
    text: Rope,
    version: i32,
    /// What the analysis has yet to take in.
    pending: PendingChange,
    /// Cancelled as soon as the text, or anything else that the analysis depends on, changes.
    cancellation: CancellationToken,
}

#[derive(Clone, Copy)]
enum PendingChange {
    Nothing,
    /// One edit that covers all those that have come.
    Edit(Edit),
    Everything,
}

/// The analysis of one version of a document.
#[derive(Clone)]
pub struct Snapshot {
    pub analysis: Arc<Analysis>,
    pub version: i32,
    /// Cancelled once it is out of date.
    pub cancellation: CancellationToken,
}

/// What a document's analysis depends on besides its own text: other files, and the settings.
pub trait Environment: Files + 'static {
    fn options(&self, format: Format) -> Options;
}

impl Document {
    pub fn new(item: &TextDocumentItem, host: &Host) -> Self {
        let lifetime = CancellationToken::default();
        let current = CurrentText {
            text: Rope::from_str(&item.text),
            version: item.version,
            pending: PendingChange::Everything,
            cancellation: lifetime.child(),
        };
        Self {
            uri: item.uri.clone(),
            path: host.files.path_of(&item.uri),
            lifetime,
            turns: Arc::new(Semaphore::new(CONCURRENT_JOBS)),
            slow_work_lock: Default::default(),
            reads: Arc::new(Reads::new(host.files.clone())),
            language: item.language_id.clone().into(),
            clock: host.clock.clone(),
            current: Mutex::new(current),
            analysis: Mutex::default(),
        }
    }

    pub fn text(&self) -> Rope {
        lock(&self.current).text.clone()
    }

    /// Whether one of its short jobs is running.
    pub fn is_busy(&self) -> bool {
        self.turns.available_permits() < CONCURRENT_JOBS
    }

    /// Applies changes in order, and returns the new version's token.
    pub fn change(
        &self,
        version: i32,
        changes: Vec<TextDocumentContentChangeEvent>,
        unit: ColumnUnit,
    ) -> CancellationToken {
        let mut current = lock(&self.current);
        for change in changes {
            match change {
                TextDocumentContentChangeEvent::TextDocumentContentChangePartial(part) => {
                    let TextEdit { span, new_text } =
                        Positions { text: &current.text, unit }.change(part.range, part.text);
                    let new_end = span.start() + TextSize::of(&new_text);
                    current.apply(Edit { start: span.start(), old_end: span.end(), new_end }, &new_text);
                }
                TextDocumentContentChangeEvent::TextDocumentContentChangeWholeDocument(whole) => {
                    let edit = Edit::between(&Cow::from(&current.text), &whole.text);
                    current.apply(edit, &whole.text[edit.start.into()..edit.new_end.into()]);
                }
            }
        }
        current.version = version;
        current.renew_token(&self.lifetime)
    }

    /// Has the document analysed afresh, and returns the new token.
    pub fn invalidate(&self) -> CancellationToken {
        let mut current = lock(&self.current);
        current.pending = PendingChange::Everything;
        current.renew_token(&self.lifetime)
    }

    /// Brings the quick part of the analysis up to date. It blocks.
    pub fn snapshot(&self, environment: &Arc<impl Environment>) -> Snapshot {
        let mut stored = lock(&self.analysis);
        let CurrentText { text, version, pending, cancellation } = lock(&self.current).take_pending();
        // It is taken out, so that it can be edited without a copy.
        let analysis = match (stored.take(), pending) {
            (Some(analysis), PendingChange::Nothing) => analysis,
            (Some(analysis), PendingChange::Edit(edit)) => {
                self.with_instant_work(self.edited(analysis, text, edit, environment), &cancellation)
            }
            _ => self.with_instant_work(self.analysed_afresh(text, environment), &cancellation),
        };
        self.reads.keep_only(analysis.other_files());
        *stored = Some(analysis.clone());
        Snapshot { analysis, version, cancellation }
    }

    /// The analysis of the text that a request was made about, even if edits have overtaken the request. It blocks.
    pub fn analysis_of(
        &self,
        text: Rope,
        environment: &Arc<impl Environment>,
        cancellation: &CancellationToken,
    ) -> Arc<Analysis> {
        let latest = self.snapshot(environment).analysis;
        if latest.text().is_instance(&text) {
            return latest;
        }
        let undoing = Edit::between(&Cow::from(latest.text()), &Cow::from(&text));
        self.with_instant_work(self.edited(latest, text, undoing, environment), cancellation)
    }

    /// Keeps a snapshot that has more of the slow work done, unless it is out of date.
    pub fn store_if_current(&self, snapshot: &Snapshot) {
        let mut stored = lock(&self.analysis);
        if !snapshot.cancellation.is_cancelled() {
            *stored = Some(snapshot.analysis.clone());
        }
    }

    /// The analysis of `text`, which `edit` made of the text of `before`.
    fn edited(&self, before: Arc<Analysis>, text: Rope, edit: Edit, environment: &Arc<impl Environment>) -> Analysis {
        if edit.start > FORMAT_SETTLED_BY || self.format(&text) == before.source().format {
            Arc::unwrap_or_clone(before).edited(text, edit)
        } else {
            self.analysed_afresh(text, environment)
        }
    }

    fn analysed_afresh(&self, text: Rope, environment: &Arc<impl Environment>) -> Analysis {
        let format = self.format(&text);
        let source = Source {
            path: self.path.clone(),
            format,
            options: Arc::new(environment.options(format)),
            files: self.reads.recording(environment.clone()),
            cancellation: self.lifetime.clone(),
        };
        Analysis::from_rope(source, text)
    }

    fn with_instant_work(&self, mut analysis: Analysis, cancellation: &CancellationToken) -> Arc<Analysis> {
        let clock = self.clock.clone();
        let deadline = clock.now() + INSTANT_WORK_LIMIT;
        // What is cancelled here is left to the slow work, or to a newer version.
        _ = analysis.catch_up(Effort::Instant, &cancellation.until(move || clock.now() > deadline));
        Arc::new(analysis)
    }

    fn format(&self, text: &Rope) -> Format {
        format_of(&self.language, self.path.as_deref(), text)
    }
}

impl CurrentText {
    fn apply(&mut self, edit: Edit, inserted: &str) {
        let start = self.text.byte_to_char(edit.start.into());
        let end = self.text.byte_to_char(edit.old_end.into());
        self.text.remove(start..end);
        self.text.insert(start, inserted);
        self.pending = match self.pending {
            PendingChange::Nothing => PendingChange::Edit(edit),
            PendingChange::Edit(earlier) => PendingChange::Edit(earlier.then(edit)),
            PendingChange::Everything => PendingChange::Everything,
        };
    }

    /// Cancels the work on the text as it was, and returns the token for the work on it as it is.
    fn renew_token(&mut self, lifetime: &CancellationToken) -> CancellationToken {
        self.cancellation.cancel();
        self.cancellation = lifetime.child();
        self.cancellation.clone()
    }

    /// A copy with the pending change, which the caller is to take in. Nothing is then pending here.
    fn take_pending(&mut self) -> Self {
        Self { pending: mem::replace(&mut self.pending, PendingChange::Nothing), ..self.clone() }
    }
}
