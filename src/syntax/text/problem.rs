use crate::syntax::Span;

/// Something wrong with, or worth knowing about, a place in a file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Problem {
    pub code: Code,
    pub span: Span,
    /// Plain words, with the user's own text in [`code`] spans.
    pub message: String,
}

impl Problem {
    pub fn new(code: Code, span: Span, message: impl Into<String>) -> Self {
        Self { code, span, message: message.into() }
    }

    pub fn syntax(span: Span, message: impl Into<String>) -> Self {
        Self::new(Code::Syntax, span, message)
    }

    pub fn shifted(&self, by: u32) -> Self {
        Self { span: self.span.shifted(by), ..self.clone() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
    Information,
    Hint,
}

macro_rules! codes {
    ($($variant:ident $name:literal $severity:ident,)*) => {
        /// The kinds of diagnostic, with causes before their consequences. `docs/diagnostics.md` explains each.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum Code { $($variant,)* }

        impl Code {
            pub const ALL: &[Code] = &[$(Code::$variant,)*];

            pub fn name(self) -> &'static str {
                match self { $(Code::$variant => $name,)* }
            }

            pub fn severity(self) -> Severity {
                match self { $(Code::$variant => Severity::$severity,)* }
            }
        }
    };
}

codes! {
    Limit "limit" Error,
    Encoding "encoding" Warning,
    DuplicateConstraint "duplicate-constraint" Error,
    Syntax "syntax" Error,
    InconsistentSupport "inconsistent-support" Error,
    HarmonicallyBounded "harmonically-bounded" Error,
    UnknownConstraint "unknown-constraint" Warning,
    UnknownSegment "unknown-segment" Warning,
    Miscounted "miscounted" Warning,
    MissingCandidate "missing-candidate" Warning,
    TiedWinner "tied-winner" Warning,
    IllegalSequence "illegal-sequence" Warning,
    DuplicateRow "duplicate-row" Warning,
    Variation "variation" Warning,
    Note "note" Information,
    NoGeneralization "no-generalization" Information,
    Exception "exception" Information,
    Neutralized "neutralized" Information,
    IdleConstraint "idle-constraint" Hint,
    UndefinedConstraint "undefined-constraint" Hint,
}

/// The user's text as a Markdown code span, which no backticks inside it can end early.
pub fn code(text: &str) -> String {
    let longest_run = text.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
    let (fence, space) = ("`".repeat(longest_run + 1), if longest_run > 0 { " " } else { "" });
    format!("{fence}{space}{}{space}{fence}", if text.is_empty() { "∅" } else { text })
}

/// The name that `typed` is most likely a slip for.
pub fn nearest<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    let allowed = (typed.chars().count() / 3).clamp(1, 4);
    let near = names.into_iter().filter(|name| name.len().abs_diff(typed.len()) <= 4 * allowed);
    near.map(|name| (strsim::osa_distance(&typed, &name.to_lowercase()), name))
        .min()
        .filter(|best| best.0 <= allowed)
        .map(|best| best.1)
}
