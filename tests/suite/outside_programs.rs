//! The programs that our exports are for accept them. `scripts/install-test-tools` installs those.

use std::path::Path;
use std::process::Command;

use crate::helpers::*;

const NAMES: [&str; 4] = ["*A&B%", "Id_x#1", "<Max>\\{", "$~^\"--"];

fn awkward() -> tempfile::TempDir {
    let [a, b, c, d] = NAMES;
    let text = format!(
        "/t͡ʃãː/ 'a&b' | {a} | {b} | {c} | {d}\n> t͡ʃãːʔ | | | * | *\n[*ŋə] | * | * | |\n#x() | | | ** |\n\n/ɣ/ | {a} | {b} | {c} | {d}\nɣ | * | | |\n> x | | * | |\n"
    );
    folder_with(&[("a.tableau", text.as_bytes()), ("b.lexicon", read("examples/english.lexicon").as_bytes())])
}

fn run(folder: &Path, command: &[&str]) -> String {
    let output = Command::new(command[0])
        .args(&command[1..])
        .current_dir(folder)
        .output()
        .unwrap_or_else(|error| panic!("{}: {error}", command[0]));
    let text = String::from_utf8_lossy(&output.stdout).into_owned();
    assert!(output.status.success(), "{command:?}: {text}{}", String::from_utf8_lossy(&output.stderr));
    text
}

fn compiles(target: &str, file: &str, compile: &[&str]) {
    let folder = awkward();
    for (source, expected) in
        [("a.tableau", [&NAMES[..], &["ŋə", "#x()", "ʔ"]].concat()), ("b.lexicon", vec!["wɛnt", "→"])]
    {
        assert_eq!(run_in(folder.path(), &["export", source, "--to", target, "-o", file, "--force"]).status, 0);
        assert!(!run(folder.path(), compile).contains("Missing character"));
        let printed = run(folder.path(), &["pdftotext", "out.pdf", "-"]);
        assert!(expected.iter().all(|text| printed.contains(text)), "{printed}");
    }
}

#[test]
#[ignore = "needs XeLaTeX"]
fn latex_compiles_and_prints_every_name_as_it_is() {
    compiles("latex", "out.tex", &["xelatex", "-halt-on-error", "-interaction=nonstopmode", "out.tex"]);
}

#[test]
#[ignore = "needs Typst"]
fn typst_compiles_and_prints_every_name_as_it_is() {
    compiles("typst", "out.typ", &["typst", "compile", "out.typ"]);
}

#[test]
#[ignore = "needs Graphviz"]
fn graphviz_draws_the_diagram() {
    let folder = awkward();
    run_in(folder.path(), &["export", "a.tableau", "--to", "dot", "-o", "out.dot"]);
    assert!(run(folder.path(), &["dot", "-Tsvg", "out.dot"]).contains(">*A&amp;B%<"));
}

#[test]
#[ignore = "needs Praat"]
fn praat_picks_our_winners() {
    let script = "Read from file: \"out.Collection\"\nselectObject: \"OTGrammar grammar\"\nn = Get number of tableaus\nfor i to n\nw = Get winner: i\nc$ = Get candidate: i, w\nappendInfoLine: c$\nendfor\n";
    let folder = awkward();
    std::fs::write(folder.path().join("winners.praat"), script).unwrap();
    let pater = root().join("tests/samples/pater.tableau");
    for (source, winners) in [("a.tableau", "t͡ʃãːʔ\nx\n"), (pater.to_str().unwrap(), "mat\nnet\nfle\npa\n")] {
        run_in(folder.path(), &["export", source, "--to", "praat", "-o", "out.Collection", "--force"]);
        assert_eq!(run(folder.path(), &["praat", "--run", "--no-pref-files", "winners.praat"]), winners);
    }
}
