//! Chooses the reader for a lexicon, and checks the columns that it finds.

use rustc_hash::FxHashSet;

use crate::foundation::limits;
use crate::syntax::foreign::{mingen, paradigms};
use crate::syntax::model::lexicon::{KnownRows, Lexicon, Placed, Role};
use crate::syntax::native::lexicon_file;
use crate::syntax::{Code, Format, Problem, code};

impl Lexicon {
    pub fn read(format: Format, text: &str) -> (Self, Vec<Placed>) {
        Self::read_knowing(format, text, KnownRows::default())
    }

    pub(super) fn read_knowing(format: Format, text: &str, known: KnownRows) -> (Self, Vec<Placed>) {
        let (mut lexicon, words) = match format {
            Format::Mingen => mingen::read(text, known),
            Format::Unimorph => paradigms::unimorph(text),
            Format::Paralex => paradigms::paralex(text),
            _ => lexicon_file::read(text, format == Format::Lexicon, known),
        };
        let mut seen = FxHashSet::default();
        for column in lexicon.columns.iter_mut().filter(|column| column.role != Role::Label) {
            if !seen.insert(column.name.text.clone()) {
                lexicon.problems.push(Problem::syntax(
                    column.name.span,
                    format!(
                        "Two columns are named {}, so this one is left out. Give each its own name.",
                        code(&column.name.text)
                    ),
                ));
                column.role = Role::Label;
            }
        }
        if let Some(excess) =
            lexicon.columns.iter().filter(|column| column.role == Role::Cell).nth(limits::PARADIGM_CELLS)
        {
            let problem = Problem::new(
                Code::Limit,
                excess.name.span,
                format!("A paradigm can have at most {} cells.", limits::PARADIGM_CELLS),
            );
            return (Self { problems: vec![problem], ..Self::default() }, Vec::new());
        }
        (lexicon, words)
    }
}
