//! What to do about a file that cannot be read as it is, in the terms of the program that the user is running.

use crate::syntax::{Unrecognised, code_span};

const IF_IT_IS_A_LIST: &str = "If each line is one form, put the line `word` above them.";

/// Where a message will be read, which decides whether it names a flag or a setting.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Audience {
    /// At a terminal.
    #[default]
    CommandLine,
    /// In an editor that runs the language server.
    Editor,
}

impl Audience {
    pub(super) fn wrong_encoding(self, encoding: &str) -> String {
        let remedy = match self {
            Audience::CommandLine => "as in `--encoding windows-1252` or `--encoding macintosh`",
            Audience::Editor => "such as `windows-1252` or `macintosh`, in the setting `manicule.encoding`",
        };
        format!("It is not {encoding} text. Save it as UTF-8, or name its encoding, {remedy}.")
    }

    pub(super) fn other_sheets(self, name: &str, others: &[String]) -> String {
        let remedy = match self {
            Audience::CommandLine => "give `--sheet`",
            Audience::Editor => "import the workbook again",
        };
        let others = others.join(", ");
        format!(
            "This is the sheet {}. The workbook also has {others}. To read one of those, {remedy}.",
            code_span(name)
        )
    }

    pub(super) fn unrecognised(self, reason: Unrecognised) -> String {
        match reason {
            Unrecognised::Empty => "This file is empty.".to_owned(),
            Unrecognised::UnimorphWithTagsFirst => {
                "This looks like UniMorph with the tags first. Put the columns in the order lemma, form, tags."
                    .to_owned()
            }
            Unrecognised::FeatureTable => self.feature_table(),
            Unrecognised::UnimorphOrWide => self.wide_or("UniMorph", "unimorph"),
            Unrecognised::OtsoftOrWide => self.wide_or("OTSoft tableaux", "otsoft"),
            Unrecognised::UnreadFormat(refusal) => refusal.to_owned(),
            Unrecognised::ColumnsBetweenSpaces => format!(
                "Its columns seem to have only spaces between them. Put a tab or a comma there. {IF_IT_IS_A_LIST}"
            ),
            Unrecognised::RunningText => {
                format!(
                    "This looks like prose or other text, and not like a table or a list of words. {IF_IT_IS_A_LIST}"
                )
            }
        }
    }

    fn feature_table(self) -> String {
        let remedy = match self {
            Audience::CommandLine => "Name it with `--features`, or in a `features` line, when you open a lexicon.",
            Audience::Editor => "Name it in a `features` line of your lexicon.",
        };
        format!("This is a feature table. {remedy}")
    }

    /// For a file that could be a wide table, or else be in the format with this description and name.
    fn wide_or(self, description: &str, name: &str) -> String {
        let remedy = match self {
            Audience::CommandLine => &format!("Say which with `--as {name}` or `--as wide`."),
            Audience::Editor => "Open it as text, say which with “Manicule: Read This File as…”, and import it then.",
        };
        format!("This could be {description}, or a table with one column for each cell. {remedy}")
    }
}
