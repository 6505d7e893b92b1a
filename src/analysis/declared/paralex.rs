//! Finds the tables that go with a Paralex table of forms.

use std::path::{Path, PathBuf};

use crate::analysis::imports::Importer;
use crate::syntax::Format;
use crate::syntax::foreign::paralex_frequencies::Frequencies;

/// Where a table of forms may have another table: `latin_forms.csv` goes with `latin_sounds.csv`, or with `sounds.csv`.
pub(super) fn likely_paths(forms: Option<&Path>, table: &str) -> Vec<PathBuf> {
    let Some(forms) = forms else { return Vec::new() };
    let name = forms.file_name().unwrap_or_default().to_string_lossy();
    let guesses = [name.replace("forms", table), name.replace("paradigms", table), format!("{table}.csv")];
    guesses.iter().filter(|guess| **guess != name).map(|guess| forms.with_file_name(guess)).collect()
}

/// What the tables of lexemes and of frequencies say. A document in another format has none.
pub(super) fn read_frequencies(importer: &mut Importer) -> Frequencies {
    let source = importer.source;
    let mut frequencies = Frequencies::default();
    if source.format != Format::Paralex {
        return frequencies;
    }
    let mut files = Vec::new();
    if let Some(paths) = &source.options.frequency_tables {
        files.extend(paths.iter().filter_map(|path| importer.require_unnamed(path)));
    } else {
        for table in ["lexemes", "frequencies"] {
            files.extend(importer.companion(&likely_paths(source.path.as_deref(), table)));
        }
    }
    for file in files {
        importer.report_all(&file, &frequencies.read_table(&file.text));
    }
    frequencies
}
