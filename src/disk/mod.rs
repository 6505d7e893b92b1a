//! The only code that opens files. The command line and the server both go through it.

mod advice;
mod writing;

use std::io::ErrorKind;
use std::path::Path;
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8};

pub use self::advice::Audience;
pub use self::writing::{check_is_no_input, is_standard_output, is_stream, write, write_stream};
use crate::analysis::{Files, Options, Source};
use crate::foundation::{CancellationToken, limits};
use crate::syntax::foreign::{paradigms, praat, workbook};
use crate::syntax::{Format, code};

/// Reads text files and workbooks.
#[derive(Clone, Default)]
pub struct Disk {
    /// The encoding of text without a byte-order mark. `None` is UTF-8.
    pub encoding: Option<&'static Encoding>,
    pub sheet: Option<String>,
    pub audience: Audience,
}

/// A file that is ready to be analysed.
pub struct Opened {
    pub source: Source,
    pub text: String,
    /// What the user should know about how it was read.
    pub note: Option<String>,
}

pub fn encoding(label: &str) -> Result<&'static Encoding, String> {
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
        "This is not an encoding. Common ones are `windows-1252`, `macintosh` and `utf-16le`.".to_owned()
    })
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn is_workbook(path: &Path) -> bool {
    workbook::EXTENSIONS.contains(&&*extension(path))
}

impl Files for Disk {
    fn read(&self, path: &Path) -> Result<Option<String>, String> {
        Ok(self.text(path, None)?.map(|(text, _)| text))
    }
}

impl Disk {
    /// `None` if there is no such file.
    pub fn bytes(path: &Path) -> Result<Option<Vec<u8>>, String> {
        match std::fs::metadata(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            Ok(metadata) if metadata.is_dir() => Err("It is a folder, not a file.".to_owned()),
            Ok(metadata) if !metadata.is_file() => Err("It is a device or a pipe, not a file.".to_owned()),
            Ok(metadata) if metadata.len() > limits::FILE_BYTES as u64 => Err(Source::too_large()),
            _ => std::fs::read(path).map(Some).map_err(|error| format!("{error}.")),
        }
    }

    fn text(&self, path: &Path, sheet: Option<&str>) -> Result<Option<(String, Option<String>)>, String> {
        let Some(bytes) = Self::bytes(path)? else { return Ok(None) };
        if is_workbook(path) {
            let workbook::Sheet { text, name, others } = workbook::read(&bytes, sheet)?;
            let note = (sheet.is_none() && !others.is_empty()).then(|| self.audience.other_sheets(&name, &others));
            return Ok(Some((text, note)));
        }
        let (text, encoding, is_malformed) = self.encoding.unwrap_or(UTF_8).decode(&bytes);
        if is_malformed || text.contains('\0') {
            return Err(self.audience.wrong_encoding(encoding.name()));
        }
        // Text that needed no decoding is not copied.
        let is_as_read = std::ptr::eq(text.as_bytes(), &*bytes);
        let text = if is_as_read { String::from_utf8(bytes).expect("it has been checked") } else { text.into_owned() };
        Ok(Some((text, None)))
    }

    /// Opens a data file in any format. A Paralex package leads to its forms, and Praat's winners to their grammar.
    pub fn open(&self, path: &Path, format: Option<Format>, mut options: Options) -> Result<Opened, String> {
        let (text, note) = self.text(path, self.sheet.as_deref())?.ok_or("There is no such file.")?;
        let elsewhere = |path: &Path, format, options| {
            self.open(path, Some(format), options)
                .map_err(|reason| format!("{} cannot be read. {reason}", code(&path.display().to_string())))
        };
        match &*extension(path) {
            "json" if format.is_none_or(|format| format == Format::Paralex) => {
                let (forms, sounds) = paradigms::package(&text)?;
                let sounds = sounds.map(|sounds| Source::beside(path, &sounds)).transpose()?;
                options.features = options.features.or(Some(sounds));
                let forms = Source::beside(path, &forms)?;
                return if extension(&forms) == "json" {
                    Err("The package's forms must be a CSV table.".to_owned())
                } else {
                    elsewhere(&forms, Format::Paralex, options)
                };
            }
            companion @ ("fea" | "ill" | "sum") if format.is_none() => {
                return Err(format!(
                    "A .{companion} file goes with a MinGenLearner .in file of the same name. Open that one."
                ));
            }
            "otgrammar" => {}
            _ if praat::is_distribution(&text) => {
                return elsewhere(&path.with_extension("OTGrammar"), Format::Praat, options);
            }
            _ => {}
        }
        let format = match format.or_else(|| Format::from_extension(path)) {
            Some(format) => format,
            None => Format::from_content(&text).map_err(|reason| self.audience.unrecognised(reason))?,
        };
        Ok(Opened {
            source: Source {
                path: Some(path.to_owned()),
                format,
                options: Arc::new(options),
                files: Arc::new(self.clone()),
                cancellation: CancellationToken::default(),
            },
            text,
            note,
        })
    }
}

/// The sheets of a workbook that hold anything. Any other file has none.
pub fn sheets(path: &Path) -> Vec<String> {
    let bytes = Some(path).filter(|path| is_workbook(path)).and_then(|path| Disk::bytes(path).ok()?);
    let first = bytes.and_then(|bytes| workbook::read(&bytes, None).ok());
    first.into_iter().flat_map(|sheet| [sheet.name].into_iter().chain(sheet.others)).collect()
}
