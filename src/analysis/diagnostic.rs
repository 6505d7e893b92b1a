use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;

use crate::foundation::limits;
use crate::syntax::{Code, Problem, Span};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub code: Code,
    pub span: Span,
    pub message: String,
    /// Other places in the same file that have a part in it.
    pub related: Vec<(Span, String)>,
    pub fixes: Vec<Fix>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    pub title: String,
    /// Spans that do not overlap, with their new text. `\n` stands for the file's line end.
    pub edits: Vec<(Span, String)>,
}

/// A span in this file, or in one that it uses.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    pub file: Option<Arc<Path>>,
    pub span: Span,
    /// What stands for it in this file: the span itself, or the line that names the other file.
    pub here: Span,
}

impl Diagnostic {
    pub fn new(code: Code, span: Span, message: impl Into<String>) -> Self {
        Self { code, span, message: message.into(), related: Vec::new(), fixes: Vec::new() }
    }

    pub fn relating(mut self, related: impl IntoIterator<Item = (Span, String)>) -> Self {
        self.related.extend(related);
        self
    }

    pub fn with_fix(mut self, title: String, span: Span, text: impl Into<String>) -> Self {
        self.fixes.push(Fix { title, edits: vec![(span, text.into())] });
        self
    }

    pub(super) fn shifted(mut self, by: u32) -> Self {
        let edits = self.fixes.iter_mut().flat_map(|fix| &mut fix.edits);
        self.related
            .iter_mut()
            .chain(edits)
            .map(|(span, _)| span)
            .chain([&mut self.span])
            .for_each(|span| *span = span.shifted(by));
        self
    }
}

impl From<&Problem> for Diagnostic {
    fn from(problem: &Problem) -> Self {
        Self::new(problem.code, problem.span, &problem.message)
    }
}

/// Gathers diagnostics without copying or wording more of them than will be shown.
pub(super) struct Collector<'a> {
    is_wanted: &'a dyn Fn(Code, u32) -> bool,
    pending: Vec<(Code, u32, Pending<'a>)>,
    /// How many of each kind were past the limit.
    hidden: BTreeMap<Code, usize>,
}

enum Pending<'a> {
    Ready(Cow<'a, Diagnostic>, u32),
    Unworded(Box<dyn FnOnce() -> Diagnostic + 'a>),
}

impl<'a> Collector<'a> {
    /// `is_wanted` is asked with each diagnostic's code and start.
    pub fn new(is_wanted: &'a dyn Fn(Code, u32) -> bool) -> Self {
        Self { is_wanted, pending: Vec::new(), hidden: BTreeMap::new() }
    }

    fn add(&mut self, code: Code, start: u32, pending: impl FnOnce() -> Pending<'a>) {
        self.pending.extend((self.is_wanted)(code, start).then(|| (code, start, pending())));
    }

    pub fn push(&mut self, diagnostic: Diagnostic) {
        self.add(diagnostic.code, diagnostic.span.start, || Pending::Ready(Cow::Owned(diagnostic), 0));
    }

    /// Adds diagnostics whose spans count from `offset`.
    pub fn extend(&mut self, diagnostics: &'a [Diagnostic], offset: u32) {
        for found in diagnostics {
            self.add(found.code, found.span.start + offset, || Pending::Ready(Cow::Borrowed(found), offset));
        }
    }

    pub fn later(&mut self, code: Code, start: u32, word: impl FnOnce() -> Diagnostic + 'a) {
        self.add(code, start, || Pending::Unworded(Box::new(word)));
    }

    /// [`Collector::later`] for the items of a list in the order of the file. Those past the limit are only counted.
    pub fn many<T, W: FnOnce() -> Diagnostic + 'a>(
        &mut self,
        code: Code,
        items: &'a [T],
        locate: impl Fn(&'a T) -> Option<(Span, W)>,
    ) {
        let (mut items, full) = (items.iter(), self.pending.len() + limits::DIAGNOSTICS);
        while self.pending.len() <= full
            && let Some(item) = items.next()
        {
            locate(item).into_iter().for_each(|(span, word)| self.later(code, span.start, word));
        }
        self.hidden.extend((items.len() > 0).then_some((code, items.len())));
    }

    pub fn finish(mut self) -> Vec<Diagnostic> {
        self.pending.sort_by_key(|entry| (entry.0, entry.1));
        if self.pending.len() > limits::DIAGNOSTICS {
            self.pending
                .drain(limits::DIAGNOSTICS - 1..)
                .for_each(|entry| *self.hidden.entry(entry.0).or_default() += 1);
        }
        let worded = |(_, _, pending)| match pending {
            Pending::Ready(diagnostic, offset) => Cow::into_owned(diagnostic).shifted(offset),
            Pending::Unworded(word) => word(),
        };
        let mut diagnostics = self.pending.into_iter().map(worded).collect_vec();
        if !self.hidden.is_empty() {
            let kinds = self.hidden.iter().map(|(code, count)| format!("{count} {}", code.name())).join(", ");
            let message = format!("{} more diagnostics are not shown: {kinds}.", self.hidden.values().sum::<usize>());
            diagnostics.push(Diagnostic::new(Code::Note, Span::default(), message));
        }
        diagnostics
    }
}

/// Items as a phrase: `a, b and c`, or past `most`, `a, b and 5 more`.
pub fn listed(items: impl IntoIterator<Item = String>, conjunction: &str, most: usize) -> String {
    let mut items = items.into_iter();
    let mut shown = items.by_ref().take(most + 1).collect_vec();
    let more = items.count();
    if more > 0 {
        shown[most] = format!("{} more", more + 1);
    }
    match shown.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} {conjunction} {last}", others.join(", ")),
        _ => shown.concat(),
    }
}
