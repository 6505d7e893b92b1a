//! The inputs of tests: a few texts, the repository's files, and the corpus. `tests/suite` has this module too.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde_json::Value;

/// A tableau without a marked winner, whose ranking picks `pa`, which it does not list.
pub const UNLISTED_WINNER: &str = "\
markedness NoCoda = C .
faithfulness Max = max
faithfulness Dep = dep
rank NoCoda >> Dep >> Max

/pat/
pat
pa.ta
";

/// The row that the fix for it adds.
pub const ADDED_WINNER: &str = "  pa\n";

/// Nine tableaux that share no constraint, each with two possible winners.
pub fn tableaux_with_512_languages() -> String {
    (0..9).map(|index| format!("/w{index}/ | A{index} | B{index}\na | * |\n> b | | *\n\n")).collect()
}

/// The top of the repository.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// A file of the repository, by its path from the top.
pub fn read(path: &str) -> String {
    std::fs::read_to_string(root().join(path)).unwrap()
}

/// The folder of linguists' own files, which are not ours to ship.
pub fn corpus() -> PathBuf {
    std::env::var_os("MANICULE_CORPUS").expect("MANICULE_CORPUS names the corpus").into()
}

/// The reference answers for each file in the corpus's `tableaux` folder, by its path there.
pub fn corpus_answers() -> BTreeMap<String, Value> {
    serde_json::from_slice(&std::fs::read(corpus().join("tableaux/expected.json")).unwrap()).unwrap()
}

/// The rows of a tab-separated file of the corpus, by the names of its columns. A repeated name gets a `'`.
pub fn corpus_table(file: &str) -> Vec<BTreeMap<String, String>> {
    let bytes = std::fs::read(corpus().join(file)).unwrap();
    let text = String::from_utf8_lossy(&bytes);
    let mut lines = text.lines();
    let mut names: Vec<String> = Vec::new();
    for name in lines.next().unwrap().split('\t') {
        let is_repeated = names.iter().any(|earlier| earlier == name);
        names.push(if is_repeated { format!("{name}'") } else { name.to_owned() });
    }
    lines.map(|line| names.iter().cloned().zip(line.split('\t').map(str::to_owned)).collect()).collect()
}
