//! What to do about a file that cannot be read as it is, in the terms of the program that the user has in front of them.

use crate::syntax::{Unrecognised, code};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Audience {
    #[default]
    CommandLine,
    Editor,
}

impl Audience {
    fn pick(self, command_line: &'static str, editor: &'static str) -> &'static str {
        if self == Audience::Editor { editor } else { command_line }
    }

    pub(super) fn wrong_encoding(self, encoding: &str) -> String {
        let remedy = self.pick(
            "as in `--encoding windows-1252` or `--encoding macintosh`",
            "such as `windows-1252` or `macintosh`, in the setting `manicule.encoding`",
        );
        format!("It is not {encoding} text. Save it as UTF-8, or name its encoding, {remedy}.")
    }

    pub(super) fn other_sheets(self, name: &str, others: &[String]) -> String {
        let remedy = self.pick("give `--sheet`", "import the workbook again");
        format!(
            "This is the sheet {}. The workbook also has {}. To read one of those, {remedy}.",
            code(name),
            others.join(", ")
        )
    }

    pub(super) fn unrecognised(self, reason: Unrecognised) -> String {
        const IN_THE_EDITOR: &str =
            "Open it as text, say which with “Manicule: Read This File as…”, and import it then.";
        let (finding, remedy) = match reason {
            Unrecognised::Empty => return "This file is empty.".to_owned(),
            Unrecognised::UnimorphWithTagsFirst => {
                ("This looks like UniMorph with the tags first.", "Put the columns in the order lemma, form, tags.")
            }
            Unrecognised::FeatureTable => (
                "This is a feature table.",
                self.pick(
                    "Name it with `--features`, or in a `features` line, when you open a lexicon.",
                    "Name it in a `features` line of your lexicon.",
                ),
            ),
            Unrecognised::UnimorphOrWide => (
                "This could be UniMorph, or a table with one column for each cell.",
                self.pick("Say which with `--as unimorph` or `--as wide`.", IN_THE_EDITOR),
            ),
            Unrecognised::OtsoftOrWide => (
                "This could be OTSoft tableaux, or a table with one column for each cell.",
                self.pick("Say which with `--as otsoft` or `--as wide`.", IN_THE_EDITOR),
            ),
        };
        format!("{finding} {remedy}")
    }
}
