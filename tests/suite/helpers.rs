use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use manicule::analysis::{Analysis, Effort, Source};
use manicule::foundation::CancellationToken;
use manicule::syntax::Format;
use serde_json::Value;

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub fn read(path: &str) -> String {
    std::fs::read_to_string(root().join(path)).unwrap()
}

pub fn analyse(format: Format, text: &str) -> Analysis {
    analyse_with(format, text, &[])
}

/// The document is called `main`, and can name the other `files`.
pub fn analyse_with(format: Format, text: &str, files: &[(&str, &str)]) -> Analysis {
    let files: Vec<(PathBuf, String)> = files.iter().map(|(name, text)| (name.into(), text.to_string())).collect();
    let mut analysis =
        Analysis::new(Source { path: Some("main".into()), files: Arc::new(files), ..Source::detached(format) }, text);
    analysis.catch_up(Effort::Everything, &CancellationToken::default()).unwrap();
    analysis
}

pub fn ranking(format: Format, text: &str) -> String {
    analyse(format, text).ranking().unwrap().to_string()
}

/// Each diagnostic but the hints, as `line code`.
pub fn codes(analysis: &Analysis) -> Vec<String> {
    let found =
        analysis.diagnostics().into_iter().filter(|found| found.code.severity() != manicule::syntax::Severity::Hint);
    found.map(|found| format!("{} {}", analysis.line_number(found.span.start), found.code.name())).collect()
}

/// The marks of the first candidate with this form, as `Max 1, Dep 2`.
pub fn marks(analysis: &Analysis, form: &str) -> String {
    for located in analysis.tableaux().unwrap().tableaux() {
        if let Some(row) = (0..located.tableau.rows.len()).find(|&row| located.form(row) == form) {
            let mark = |&(id, count): &(u32, i32)| format!("{} {count}", analysis.constraints().name(id as usize));
            return located.scored.marks.row(row).iter().map(mark).collect::<Vec<_>>().join(", ");
        }
    }
    panic!("no candidate is {form}")
}

pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

pub fn run_in(folder: &Path, args: &[&str]) -> Run {
    let output = Command::new(env!("CARGO_BIN_EXE_manicule")).args(args).current_dir(folder).output().unwrap();
    Run {
        status: output.status.code().unwrap(),
        out: String::from_utf8(output.stdout).unwrap(),
        err: String::from_utf8(output.stderr).unwrap(),
    }
}

pub fn json_in(folder: &Path, args: &[&str]) -> Value {
    let run = run_in(folder, &[args, &["--format", "json"]].concat());
    serde_json::from_str(&run.out).unwrap_or_else(|_| panic!("{args:?} printed no JSON: {}", run.err))
}

pub fn json(args: &[&str]) -> Value {
    json_in(root(), args)
}

pub fn folder_with(files: &[(&str, &[u8])]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, bytes)| std::fs::write(folder.path().join(name), bytes).unwrap());
    folder
}

pub fn items(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

pub fn close(value: &Value, expected: f64, tolerance: f64) -> bool {
    (value.as_f64().unwrap() - expected).abs() <= tolerance
}
