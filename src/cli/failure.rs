//! How a command ends: with its job done, or with a message that says why it could not be.

use crate::api;

/// Whether the file was free of errors, if the command did its job.
pub type CommandResult = Result<bool, Failure>;

/// Why a command could not do its job.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// Sentences for the user.
    #[error("{0}")]
    Message(String),
    /// The result could not be printed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

impl Failure {
    /// The failure of a command that went on after the first file that it failed with. Each message gets a line.
    pub fn of_several_files(messages: impl IntoIterator<Item = impl ToString>) -> Self {
        let lines: Vec<String> = messages.into_iter().map(|message| message.to_string()).collect();
        Failure::Message(lines.join("\nerror: "))
    }
}

impl From<String> for Failure {
    fn from(message: String) -> Self {
        Failure::Message(message)
    }
}

/// Rewords the errors that a flag or another command can mend.
impl From<api::Error> for Failure {
    fn from(error: api::Error) -> Self {
        Failure::Message(match error {
            api::Error::SameCell => "`--from` and `--to` name the same cell.".to_owned(),
            api::Error::NoConstraints => {
                format!("{error} Add lines such as `markedness NoCoda = C .`, or try `manicule rules`.")
            }
            _ => error.to_string(),
        })
    }
}
