//! Opens a data file for analysis: finds its format, and follows it to another file if the data are there.

use std::path::Path;
use std::sync::Arc;

use super::reading::{Disk, FileText, extension};
use crate::analysis::{Options, Source};
use crate::foundation::CancellationToken;
use crate::syntax::foreign::{paralex_package, praat};
use crate::syntax::{Format, code_span};

/// The extensions of the files that MinGenLearner keeps beside an `.in` file.
const MINGEN_COMPANIONS: [&str; 3] = ["fea", "ill", "sum"];

/// A file that is ready to be analysed.
pub struct Opened {
    /// Its path, format and options.
    pub source: Source,
    /// Its text. A workbook's sheet is given as tab-separated lines.
    pub text: String,
    /// What the user should know about how it was read.
    pub note: Option<String>,
}

/// Why a file cannot be opened. Each displays as a sentence for the user.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OpenError {
    /// Nothing is at the path.
    #[error("There is no such file.")]
    NotFound,
    /// It, or a file that it leads to, cannot be read or decoded.
    #[error("{0}")]
    Unreadable(String),
    /// It is not a data file, or its first rows do not tell which kind it is.
    #[error("{0}")]
    UnknownFormat(String),
}

impl Disk {
    /// Opens a data file in any format. A Paralex package leads to its forms, and Praat's winners to their grammar.
    ///
    /// Without a `format`, it goes by the extension or else the first rows.
    pub fn open(&self, path: &Path, format: Option<Format>, options: Options) -> Result<Opened, OpenError> {
        let file = self.text(path, self.sheet.as_deref()).map_err(OpenError::Unreadable)?;
        let FileText { text, note } = file.ok_or(OpenError::NotFound)?;
        let extension = extension(path);
        if extension == "json" && matches!(format, None | Some(Format::Paralex)) {
            return self.open_package(path, &text, options).map_err(OpenError::Unreadable);
        }
        if format.is_none() && MINGEN_COMPANIONS.contains(&&*extension) {
            return Err(OpenError::UnknownFormat(format!(
                "A .{extension} file goes with a MinGenLearner .in file of the same name. Open that one."
            )));
        }
        if extension != "otgrammar" && praat::is_distribution(&text) {
            return self
                .open_instead(&path.with_extension("OTGrammar"), Format::Praat, options)
                .map_err(OpenError::Unreadable);
        }
        let format = match format.or_else(|| Format::from_extension(path)) {
            Some(format) => format,
            None => Format::from_content(&text)
                .map_err(|reason| OpenError::UnknownFormat(self.audience.unrecognised(reason)))?,
        };
        let source = Source {
            path: Some(path.to_owned()),
            format,
            options: Arc::new(options),
            files: Arc::new(self.clone()),
            cancellation: CancellationToken::default(),
        };
        Ok(Opened { source, text, note })
    }

    /// Opens the forms of a Paralex package. Its sounds are the feature table, unless the options choose one.
    fn open_package(&self, path: &Path, json: &str, mut options: Options) -> Result<Opened, String> {
        let package = paralex_package::read(json)?;
        let sounds = package.sounds.map(|sounds| Source::beside(path, &sounds)).transpose()?;
        options.features.get_or_insert(sounds);
        let forms = Source::beside(path, &package.forms)?;
        // That would be opened as a package in turn, perhaps for ever.
        if extension(&forms) == "json" {
            return Err("The package's forms must be a CSV table.".to_owned());
        }
        self.open_instead(&forms, Format::Paralex, options)
    }

    /// Opens a file that the user did not name, and so says in an error which one it is.
    fn open_instead(&self, path: &Path, format: Format, options: Options) -> Result<Opened, String> {
        self.open(path, Some(format), options)
            .map_err(|reason| format!("{} cannot be read. {reason}", code_span(&path.display().to_string())))
    }
}
