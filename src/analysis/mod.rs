//! Documents, what each edit invalidates, and the diagnostics. The command line and the server both call this.
//!
//! [`Analysis::new`] and [`Analysis::edit`] do only what is quick. [`Analysis::catch_up`] does the rest, and can be
//! cancelled.
//!
//! ```
//! use manicule::analysis::{Analysis, Source};
//! use manicule::syntax::Format;
//!
//! let text = "/mat/ | NoCoda | Max\n☞ ma | | *\nmat | * |\n";
//! let analysis = Analysis::new(Source::detached(Format::Tableau), text);
//! assert_eq!(analysis.ranking().unwrap().to_string(), "NoCoda ≫ Max");
//! ```

mod conflicts;
pub mod constraints;
pub mod declared;
mod diagnostic;
mod garbled;
mod imports;
pub mod lexicon;
pub mod phonetics;
pub mod ranking;
mod rivals;
pub(crate) mod source;
pub mod tableaux;

use std::borrow::Cow;
use std::path::Path;

use ropey::Rope;

pub use diagnostic::{Diagnostic, Fix, Place, listed};
pub use source::{Files, Options, Source};

use self::declared::Declared;
use self::garbled::Garbled;
use self::lexicon::Lexicon;
use self::ranking::{Evidence, Ranking};
use self::tableaux::Tableaux;
use crate::foundation::{CancellationToken, Stop, limits};
use crate::phonology::{Inventory, Segment};
pub use crate::syntax::Edit;
use crate::syntax::{Code, Span, apply_edits};

#[derive(Clone)]
pub struct Analysis {
    pub source: Source,
    pub text: Rope,
    pub body: Body,
    garbled: Garbled,
}

#[derive(Clone)]
pub enum Body {
    Tableaux(Box<Tableaux>),
    Lexicon(Box<Lexicon>),
}

/// How much of the slow work to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effort {
    /// Whatever the file is small enough for between two keystrokes.
    Instant,
    /// All that the ranking and its predictions depend on.
    Ranking,
    /// All that the diagnostics depend on.
    Diagnostics,
    /// Also what only hints and the preview show.
    Everything,
}

impl Analysis {
    pub fn new(source: Source, text: &str) -> Self {
        Self::with_rope(source, || Rope::from_str(text), text)
    }

    pub fn from_rope(source: Source, text: Rope) -> Self {
        Self::with_rope(source, || text.clone(), &Cow::from(&text))
    }

    fn with_rope(source: Source, rope: impl FnOnce() -> Rope + Send, text: &str) -> Self {
        let text = if text.len() > limits::FILE_BYTES { "" } else { text };
        let (rope, body) = match source.format.holds_tableaux() {
            true => {
                let (rope, tableaux) = Tableaux::new(&source, rope, text);
                (rope, Body::Tableaux(Box::new(tableaux)))
            }
            false => (rope(), Body::Lexicon(Box::new(Lexicon::new(&source, text)))),
        };
        Self { source, garbled: Garbled::new(&rope), text: rope, body }
    }

    /// Brings the analysis up to date with `text`, which `edit` made of the text before.
    pub fn edit(&mut self, text: Rope, edit: Edit) {
        if text.len_bytes().max(self.text.len_bytes()) > limits::FILE_BYTES {
            return *self = Self::from_rope(self.source.clone(), text);
        }
        self.garbled = self.garbled.edited(&text, edit);
        self.text = text;
        match &mut self.body {
            Body::Tableaux(tableaux) => tableaux.edit(&self.source, &self.text, edit),
            Body::Lexicon(lexicon) => lexicon.edit(&self.source, &self.text, edit),
        }
    }

    /// Whether all the slow work is done.
    pub fn is_complete(&self) -> bool {
        match &self.body {
            Body::Tableaux(tableaux) => tableaux.next_task(Effort::Everything).is_none(),
            Body::Lexicon(lexicon) => lexicon.next_task(Effort::Everything).is_none(),
        }
    }

    /// Does the next piece of slow work, and says whether there was one. It fails only if it is cancelled.
    pub fn advance(&mut self, effort: Effort, cancellation: &CancellationToken) -> Result<bool, Stop> {
        match &mut self.body {
            Body::Tableaux(tableaux) => tableaux.advance(effort, cancellation),
            Body::Lexicon(lexicon) => lexicon.advance(effort, cancellation),
        }
    }

    pub fn catch_up(&mut self, effort: Effort, cancellation: &CancellationToken) -> Result<(), Stop> {
        while self.advance(effort, cancellation)? {}
        Ok(())
    }

    /// The diagnostics known so far, causes first.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        self.collect(|_, _| true)
    }

    /// The diagnostics that start within a span.
    pub fn diagnostics_in(&self, span: Span) -> Vec<Diagnostic> {
        self.collect(|_, start| span.touches(start))
    }

    pub fn diagnostics_where(&self, is_wanted: impl Fn(Code) -> bool) -> Vec<Diagnostic> {
        self.collect(|code, _| is_wanted(code))
    }

    fn collect(&self, is_wanted: impl Fn(Code, u32) -> bool) -> Vec<Diagnostic> {
        let mut found = diagnostic::Collector::new(&is_wanted);
        if self.text.len_bytes() > limits::FILE_BYTES {
            found.push(Diagnostic::new(Code::Limit, Span::default(), Source::too_large()));
        }
        if let Some(diagnostic) = self.garbled.diagnostic() {
            found.push(diagnostic);
        }
        found.extend(&self.declared().diagnostics, 0);
        match &self.body {
            Body::Tableaux(tableaux) => tableaux.diagnostics(&mut found),
            Body::Lexicon(lexicon) => lexicon.diagnostics(&mut found),
        }
        found.finish()
    }

    pub fn declared(&self) -> &Declared {
        match &self.body {
            Body::Tableaux(tableaux) => &tableaux.declared,
            Body::Lexicon(lexicon) => &lexicon.declared,
        }
    }

    /// The other files that it has read or looked for.
    pub fn other_files(&self) -> impl Iterator<Item = &Path> {
        let companions = self.tableaux().into_iter().flat_map(|tableaux| tableaux.companions.paths());
        self.declared().imports.paths().chain(companions)
    }

    /// A fresh analysis of the text with some edits made, which must be in order.
    pub fn with_edits(&self, edits: &[(Span, String)]) -> Self {
        Self::new(self.source.clone(), &apply_edits(&Cow::from(&self.text), edits))
    }

    /// Without the copies that a learner makes.
    pub fn constraints(&self) -> &constraints::Constraints {
        match &self.body {
            Body::Tableaux(tableaux) => &tableaux.constraints,
            Body::Lexicon(lexicon) => &lexicon.constraints,
        }
    }

    pub fn tableaux(&self) -> Option<&Tableaux> {
        if let Body::Tableaux(tableaux) = &self.body { Some(tableaux) } else { None }
    }

    pub fn lexicon(&self) -> Option<&Lexicon> {
        if let Body::Lexicon(lexicon) = &self.body { Some(lexicon) } else { None }
    }

    /// A lexicon has one only if it declares constraints.
    pub fn ranking(&self) -> Option<&Ranking> {
        match &self.body {
            Body::Tableaux(tableaux) => Some(&tableaux.ranking),
            Body::Lexicon(lexicon) => lexicon.phonotactics().map(|learnt| &learnt.ranking),
        }
    }

    /// The rows or words that give each of these slots of the ranking's support, at most `most` for each.
    pub fn evidence(&self, slots: &[usize], most: usize) -> Vec<Vec<Evidence>> {
        match &self.body {
            Body::Tableaux(tableaux) => tableaux.evidence(&tableaux.ranking, slots, most),
            Body::Lexicon(_) => self.ranking().map_or_else(Vec::new, |ranking| ranking.evidence(slots, most)),
        }
    }

    pub fn inventory(&self) -> &Inventory {
        match &self.body {
            Body::Tableaux(tableaux) => &tableaux.inventory,
            Body::Lexicon(lexicon) => &lexicon.inventory,
        }
    }

    pub fn slice(&self, span: Span) -> Cow<'_, str> {
        self.text.byte_slice(span.range()).into()
    }

    /// Counted from 1.
    pub fn line_number(&self, offset: u32) -> usize {
        self.text.byte_to_line((offset as usize).min(self.text.len_bytes())) + 1
    }

    /// The line that holds an offset, without its end.
    pub fn line_at(&self, offset: u32) -> Span {
        let line = self.line_number(offset) - 1;
        let start = self.text.line_to_byte(line);
        Span::new(start, start + Cow::from(self.text.line(line)).trim_end_matches(['\n', '\r']).len())
    }

    /// The segments of the file's forms, as far as it has had to segment them.
    pub fn segments(&self) -> Vec<Segment> {
        match &self.body {
            Body::Tableaux(tableaux) => tableaux.segments().iter().map(|segment| segment as Segment).collect(),
            Body::Lexicon(lexicon) => lexicon.attested.clone(),
        }
    }
}
