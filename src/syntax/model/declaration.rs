//! What a keyword line says. Some foreign formats say the same things in their own ways.

use crate::foundation::fingerprint;
use crate::ot::Kind;
use crate::syntax::{Slice, Span, Text, code};

#[derive(Clone, Debug, PartialEq)]
pub struct Declaration {
    pub span: Span,
    pub keyword: Span,
    pub statement: Statement,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Statement {
    Constraint {
        kind: Kind,
        name: Text,
        definition: Option<Unparsed>,
        description: String,
    },
    /// Groups of names, from the top down.
    Rank(Vec<Vec<Text>>),
    Learner(Learner),
    Threshold(Option<Threshold>),
    Use(Text),
    Features(Option<Text>),
    Class {
        name: Text,
        members: Unparsed,
        description: String,
    },
    Segments(Vec<Text>),
    SegmentsSpaced,
    Illegal(Vec<Text>),
    Base(Text),
    Confidence(f64),
    Impugnment(Option<f64>),
}

impl Statement {
    /// Whether a file can say this only once.
    pub fn is_setting(&self) -> bool {
        use Statement::*;
        matches!(self, Learner(_) | Threshold(_) | Features(_) | Base(_) | Confidence(_) | Impugnment(_))
    }

    /// A fingerprint of what it says, whatever its position and description.
    pub fn meaning(&self) -> u64 {
        fn texts(list: &[Text]) -> Vec<&str> {
            list.iter().map(|item| &*item.text).collect()
        }
        let content = match self {
            Statement::Constraint { kind, name, definition, .. } => {
                fingerprint((kind, &name.text, definition.as_ref().map(|written| &written.text)))
            }
            Statement::Class { name, members, .. } => fingerprint((&name.text, &members.text)),
            Statement::Rank(groups) => fingerprint(groups.iter().map(|group| texts(group)).collect::<Vec<_>>()),
            Statement::Use(name) | Statement::Base(name) | Statement::Features(Some(name)) => fingerprint(&name.text),
            Statement::Segments(list) | Statement::Illegal(list) => fingerprint(texts(list)),
            spanless => fingerprint(format!("{spanless:?}")),
        };
        fingerprint((std::mem::discriminant(self), content))
    }
}

/// Text kept byte for byte, to be read once the features and classes are known.
#[derive(Clone, Debug, PartialEq)]
pub struct Unparsed {
    pub text: String,
    pub span: Span,
}

impl Unparsed {
    pub(crate) fn new(slice: Slice) -> Self {
        Self { text: slice.text.to_owned(), span: slice.span() }
    }

    pub fn slice(&self) -> Slice<'_> {
        Slice::new(&self.text, self.span.start as usize)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Learner {
    Bcd,
    Rcd,
    Lfcd,
    Stratified,
}

impl Learner {
    pub const ALL: [Learner; 4] = [Learner::Bcd, Learner::Rcd, Learner::Lfcd, Learner::Stratified];

    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn read(text: &str) -> Result<Self, String> {
        let named = Self::ALL.into_iter().find(|learner| learner.name().eq_ignore_ascii_case(text));
        named.ok_or_else(|| format!("{} is not a learner. Choose `bcd`, `rcd`, `lfcd` or `stratified`.", code(text)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Threshold {
    Words(u32),
    Tolerance,
}

impl Threshold {
    pub fn read(text: &str) -> Result<Option<Self>, String> {
        match &*text.to_lowercase() {
            "none" | "off" => Ok(None),
            "tolerance" => Ok(Some(Threshold::Tolerance)),
            words => words
                .parse()
                .map(|words| Some(Threshold::Words(words)))
                .map_err(|_| "The threshold is a whole number of words, or `tolerance`.".into()),
        }
    }
}

impl std::fmt::Display for Threshold {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Threshold::Words(words) => write!(formatter, "{words}"),
            Threshold::Tolerance => formatter.write_str("tolerance"),
        }
    }
}
