//! Runs the `manicule` program, and reads the JSON that it prints.

use std::path::Path;
use std::process::Command;

use serde_json::Value;

pub use crate::fixtures::{read, root};

/// A temporary folder with files of these names and contents.
pub fn folder_with(files: &[(&str, &[u8])]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        std::fs::write(folder.path().join(name), bytes).unwrap();
    }
    folder
}

/// How a run of the program ended, and what it printed.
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

/// What a command prints with `--format json`.
pub fn json_in(folder: &Path, args: &[&str]) -> Value {
    let run = run_in(folder, &[args, &["--format", "json"]].concat());
    serde_json::from_str(&run.out).unwrap_or_else(|_| panic!("{args:?} printed no JSON: {}", run.err))
}

/// [`json_in`] the top of the repository.
pub fn json(args: &[&str]) -> Value {
    json_in(root(), args)
}

/// The items of a JSON array.
pub fn items(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

/// What the result of `level` predicts in place of an attested form, if it levels that form.
pub fn leveled_form<'a>(leveling: &'a Value, attested: &str) -> Option<&'a str> {
    let form = items(&leveling["forms"]).iter().find(|form| form["attested"] == attested)?;
    Some(form["predicted"].as_str().unwrap())
}
