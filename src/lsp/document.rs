//! An open document: its text, which edits change at once, and its analysis, which catches up when it is asked for.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use ropey::Rope;
use tokio::sync::Semaphore;
use tower_lsp_server::gen_lsp_types::{Range, Uri};

use super::convert::{self, Positions};
use super::reads::Reads;
use crate::analysis::{Analysis, Edit, Effort, Files, Options, Source};
use crate::foundation::{CancellationToken, lock};
use crate::syntax::Format;

pub struct Document {
    pub uri: Uri,
    pub path: Option<PathBuf>,
    /// Cancelled when it is closed, which stops all work on it.
    pub lifetime: CancellationToken,
    pub turns: Arc<Semaphore>,
    pub slow_turn: tokio::sync::Mutex<()>,
    language: String,
    state: Mutex<DocumentState>,
    /// Held while the analysis catches up. It is `None` at first, and after a panic.
    analysis: Mutex<Option<Arc<Analysis>>>,
    pub reads: Arc<Reads>,
}

/// How many short jobs of one document run at once.
const TURNS: usize = 3;

/// Slow work on a small file is done with the edit, but only for this long, since requests wait for it.
const INSTANT: Duration = Duration::from_millis(100);

struct DocumentState {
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
    Edit(Edit),
    Everything,
}

#[derive(Clone)]
pub struct Snapshot {
    pub analysis: Arc<Analysis>,
    pub version: i32,
    pub cancellation: CancellationToken,
}

/// What a document's analysis depends on besides its own text.
pub trait Environment: Files + 'static {
    fn options(&self, format: Format) -> Options;
}

/// Notes each file that an analysis reads, so that a change to it can be followed.
struct RecordingFiles {
    files: Arc<dyn Files>,
    reads: Arc<Reads>,
}

impl Files for RecordingFiles {
    fn read(&self, path: &Path) -> Result<Option<String>, String> {
        // Noted first, so that a change while it is being read is not missed.
        self.reads.note(path);
        self.files.read(path)
    }
}

impl Document {
    pub fn new(uri: Uri, language: String, version: i32, text: &str) -> Self {
        let lifetime = CancellationToken::default();
        let state = DocumentState {
            text: Rope::from_str(text),
            version,
            pending: PendingChange::Everything,
            cancellation: lifetime.child(),
        };
        Self {
            lifetime,
            turns: Arc::new(Semaphore::new(TURNS)),
            slow_turn: Default::default(),
            path: convert::path(&uri),
            uri,
            language,
            state: Mutex::new(state),
            analysis: Mutex::default(),
            reads: Arc::default(),
        }
    }

    pub fn text(&self) -> Rope {
        lock(&self.state).text.clone()
    }

    pub fn is_busy(&self) -> bool {
        self.turns.available_permits() < TURNS
    }

    /// Applies changes in order. One without a range replaces the whole text. Returns the new version's token.
    pub fn change(
        &self,
        version: i32,
        changes: impl Iterator<Item = (Option<Range>, String)>,
        is_utf8: bool,
    ) -> CancellationToken {
        let mut state = lock(&self.state);
        for (range, mut new) in changes {
            let (edit, new) = match range {
                Some(range) => {
                    let old = Positions { text: &state.text, is_utf8 }.replaced(range, &mut new).range();
                    (Edit { start: old.start, old_end: old.end, new_end: old.start + new.len() }, &new[..])
                }
                None => {
                    let edit = Edit::between(&Cow::from(&state.text), &new);
                    (edit, &new[edit.start..edit.new_end])
                }
            };
            let letters = state.text.byte_to_char(edit.start)..state.text.byte_to_char(edit.old_end);
            state.text.remove(letters.clone());
            state.text.insert(letters.start, new);
            state.pending = match state.pending {
                PendingChange::Nothing => PendingChange::Edit(edit),
                PendingChange::Edit(earlier) => PendingChange::Edit(earlier.then(edit)),
                PendingChange::Everything => PendingChange::Everything,
            };
        }
        state.version = version;
        self.renew(&mut state)
    }

    /// Has the document analysed afresh, and returns the new token.
    pub fn invalidate(&self) -> CancellationToken {
        let mut state = lock(&self.state);
        state.pending = PendingChange::Everything;
        self.renew(&mut state)
    }

    fn renew(&self, state: &mut DocumentState) -> CancellationToken {
        std::mem::replace(&mut state.cancellation, self.lifetime.child()).cancel();
        state.cancellation.clone()
    }

    /// Brings the quick part of the analysis up to date. It blocks.
    pub fn snapshot(&self, environment: &Arc<impl Environment>) -> Snapshot {
        let mut slot = lock(&self.analysis);
        let (text, version, pending, cancellation) = {
            let mut state = lock(&self.state);
            (
                state.text.clone(),
                state.version,
                std::mem::replace(&mut state.pending, PendingChange::Nothing),
                state.cancellation.clone(),
            )
        };
        let analysis = match (slot.take(), pending) {
            (Some(analysis), PendingChange::Nothing) => analysis,
            (Some(analysis), PendingChange::Edit(edit)) => {
                self.analyse(text, Some((analysis, edit)), environment, &cancellation)
            }
            _ => self.analyse(text, None, environment, &cancellation),
        };
        self.reads.keep_only(analysis.other_files());
        *slot = Some(analysis.clone());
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
        if latest.text.is_instance(&text) {
            return latest;
        }
        let undoing = Edit::between(&Cow::from(&latest.text), &Cow::from(&text));
        self.analyse(text, Some((latest, undoing)), environment, cancellation)
    }

    fn analyse(
        &self,
        text: Rope,
        known: Option<(Arc<Analysis>, Edit)>,
        environment: &Arc<impl Environment>,
        cancellation: &CancellationToken,
    ) -> Arc<Analysis> {
        let mut analysis = match known {
            Some((known, edit)) if edit.start > 4096 || self.format(&text) == known.source.format => {
                let mut analysis = Arc::unwrap_or_clone(known);
                analysis.edit(text, edit);
                analysis
            }
            _ => Analysis::from_rope(self.source(&text, environment), text),
        };
        // What is cancelled here is left to the slow work, or to a newer version.
        let deadline = Instant::now() + INSTANT;
        let _ = analysis.catch_up(Effort::Instant, &cancellation.until(move || Instant::now() > deadline));
        Arc::new(analysis)
    }

    /// Takes a snapshot with more of the slow work done, unless it is out of date.
    pub fn improve(&self, snapshot: &Snapshot) {
        let mut slot = lock(&self.analysis);
        if snapshot.cancellation.check().is_ok() {
            *slot = Some(snapshot.analysis.clone());
        }
    }

    fn source(&self, text: &Rope, environment: &Arc<impl Environment>) -> Source {
        let (format, files) =
            (self.format(text), RecordingFiles { files: environment.clone(), reads: self.reads.clone() });
        Source {
            path: self.path.clone(),
            format,
            options: Arc::new(environment.options(format)),
            files: Arc::new(files),
            cancellation: self.lifetime.clone(),
        }
    }

    /// The language mode names the format, or a family within which the first rows decide.
    fn format(&self, text: &Rope) -> Format {
        let top = |length: usize| text.slice(..text.len_chars().min(length)).to_string();
        let guessed = || Format::from_content(&top(16_000)).ok();
        match &*self.language {
            "otsoft" if top(200).contains("\"ooTextFile") => Format::Praat,
            "paradigms" => guessed().filter(|format| !format.holds_tableaux()).unwrap_or(Format::Wide),
            language => Format::read(language)
                .ok()
                .or_else(|| Format::from_extension(self.path.as_ref()?))
                .or_else(guessed)
                .unwrap_or(Format::Tableau),
        }
    }
}
