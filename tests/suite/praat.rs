//! Praat's grammars predict what they do in Praat.

use std::process::Command;

use serde_json::json;

use crate::helpers::{folder_with, items, json, json_in, root, run_in};

/// A grammar, and the candidates that Praat finds best. The candidates are `a`, `b` and so on.
struct Example {
    strategy: &'static str,
    values: &'static [f64],
    marks: &'static [&'static str],
    best: &'static str,
}

/// Each strategy weighs these differently.
const VALUES: &[f64] = &[-1.0, 0.5, 2.0];
const MARKS: &[&str] = &["9 2 0", "5 0 0", "0 3 0", "0 0 1", "1 1 0"];

const EXAMPLES: [Example; 9] = [
    Example { strategy: "OptimalityTheory", values: VALUES, marks: MARKS, best: "b" },
    Example { strategy: "HarmonicGrammar", values: VALUES, marks: MARKS, best: "a" },
    Example { strategy: "MaximumEntropy", values: VALUES, marks: MARKS, best: "a" },
    Example { strategy: "LinearOT", values: VALUES, marks: MARKS, best: "b" },
    Example { strategy: "PositiveHG", values: VALUES, marks: MARKS, best: "d e" },
    Example { strategy: "ExponentialHG", values: &[0.0, 1.0], marks: &["2 0", "0 1"], best: "a" },
    Example { strategy: "ExponentialHG", values: &[0.0, 1.0], marks: &["3 0", "0 1"], best: "b" },
    Example { strategy: "ExponentialMaximumEntropy", values: &[0.0, 1.0], marks: &["3 0", "0 1"], best: "b" },
    Example { strategy: "HarmonicGrammar", values: &[2.0, 1.0], marks: &["-1 0", "0 -1"], best: "a" },
];

impl Example {
    fn folder(&self) -> tempfile::TempDir {
        let mut text = format!("\"ooTextFile\"\n\"OTGrammar 2\"\n<{}> 0\n{}\n", self.strategy, self.values.len());
        for (number, value) in self.values.iter().enumerate() {
            text += &format!("\"C{number}\" {value} {value} 1\n");
        }
        text += &format!("0\n1 \"x\" {}\n", self.marks.len());
        for (marks, form) in self.marks.iter().zip('a'..) {
            text += &format!("\"{form}\" {marks}\n");
        }
        folder_with(&[("a.OTGrammar", text.as_bytes())])
    }
}

#[test]
fn each_decision_strategy_picks_its_own_winner() {
    for example in EXAMPLES {
        let ranking = json_in(example.folder().path(), &["rank", "a.OTGrammar"]);
        let possible = items(&ranking["predictions"][0]["possible"]).iter().map(|form| form.as_str().unwrap());
        assert_eq!(possible.collect::<Vec<_>>().join(" "), example.best, "{}", example.strategy);
    }
    assert_eq!(json(&["rank", "tests/cases/harmonic.OTGrammar"])["predictions"][0]["possible"], json!(["pp"]));
}

#[test]
#[ignore = "needs Praat"]
fn praat_picks_the_same_winners() {
    let script = r#"Read from file: "a.OTGrammar"
n = Get number of candidates: 1
for i to n
beaten = 0
for j to n
order = Compare candidates: 1, j, 1, i
beaten += order < 0
endfor
if beaten = 0
form$ = Get candidate: 1, i
appendInfo: form$, " "
endif
endfor
"#;
    for example in EXAMPLES {
        let folder = example.folder();
        std::fs::write(folder.path().join("best.praat"), script).unwrap();
        let arguments = ["--run", "--no-pref-files", "best.praat"];
        let output = Command::new("praat").args(arguments).current_dir(folder.path()).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stdout).trim(), example.best, "{}", example.strategy);
    }
}

#[test]
fn what_is_not_done_as_in_praat_is_said() {
    let report = |strategy, values, marks| {
        run_in(Example { strategy, values, marks, best: "" }.folder().path(), &["rank", "a.OTGrammar"]).err
    };
    assert!(report("MaximumEntropy", VALUES, MARKS).contains("Praat draws by chance"));
    assert!(report("Newest", VALUES, MARKS).contains("`Newest` is not one of Praat's decision strategies"));
    assert!(report("HarmonicGrammar", &[-1.0], &["1", "0"]).contains("every violation is a reward"));
    assert!(report("ExponentialHG", &[1000.0], &["1", "0"]).contains("too large"));
    assert!(report("OptimalityTheory", &[2.0, 2.0, 1.0], &["2 0 0", "0 1 0"]).contains("the same ranking value"));
    assert_eq!(report("OptimalityTheory", &[2.0, 2.0, 1.0], &["2 1 0", "0 1 0"]), "");
}

#[test]
fn ranking_values_overrule_a_fixed_ranking() {
    let grammar = r#""ooTextFile" "OTGrammar" 2 "NoCoda" 90 90 "Max" 100 100 1 1 2 1 "mat" 2 "ma" 0 1 "mat" 1 0"#;
    let folder = folder_with(&[("a.OTGrammar", grammar.as_bytes())]);
    assert_eq!(run_in(folder.path(), &["check", "a.OTGrammar"]).status, 0);
    assert_eq!(json_in(folder.path(), &["rank", "a.OTGrammar"])["predictions"][0]["possible"], json!(["mat"]));
}

#[test]
fn a_weighted_grammar_keeps_its_weights_when_it_is_exported() {
    for (target, name) in [("praat", "a.Collection"), ("tableau", "a.tableau")] {
        let exported = run_in(root(), &["export", "tests/cases/harmonic.OTGrammar", "--to", target]);
        let folder = folder_with(&[(name, exported.out.as_bytes())]);
        assert_eq!(json_in(folder.path(), &["rank", name])["predictions"][0]["possible"], json!(["pp"]), "{target}");
    }
}

#[test]
fn other_objects_of_a_collection_are_passed_over() {
    let run = run_in(root(), &["rank", "tests/cases/extra-object.Collection"]);
    assert!(run.status == 0 && run.out.starts_with("NoCoda ≫ Max") && run.err.contains("`Distributions`"));

    let collection = r#""ooTextFile" "Collection" 4
        "Strings" "inputs" 2 "PairDistribution" "mat"
        "Distributions" "outputs" 1 "" 1 "ma" 1
        "OTGrammar" "g" 2 "NoCoda" 100 0 "Max" 100 0 0 1 "mat" 2 "ma" 0 1 "mat" 1 0
        "PairDistribution" "d" 1 "mat" "mat" 1"#;
    let folder = folder_with(&[("a.Collection", collection.as_bytes())]);
    assert_eq!(run_in(folder.path(), &["check", "a.Collection"]).status, 0);
    assert_eq!(json_in(folder.path(), &["rank", "a.Collection"])["strata"], json!([["Max"], ["NoCoda"]]));
}
