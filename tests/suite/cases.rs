//! The program on small inputs that are easy to get wrong. The files in `tests/cases` are model-written.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::fixtures::{ADDED_WINNER, UNLISTED_WINNER, tableaux_with_512_languages};
use crate::helpers::{Run, folder_with, items, json_in, root, run_in};

/// Runs a command line in `tests/cases`.
fn run(command: &str) -> Run {
    run_in(&root().join("tests/cases"), &command.split(' ').collect_vec())
}

/// The JSON that such a command line prints.
fn result(command: &str) -> Value {
    json_in(&root().join("tests/cases"), &command.split(' ').collect_vec())
}

#[test]
fn the_basis_has_no_needless_w() {
    assert_eq!(
        result("rank basis.tableau --basis")["basis"],
        json!([{ "w": ["C"], "l": ["A"] }, { "w": ["D"], "l": ["B", "C"] }])
    );
}

#[test]
fn wugs_keep_their_gradient_under_two_faithfulness_constraints() {
    let wugs = json!([{ "form": "pato", "faithful": 2, "of": 3 }, { "form": "madːo", "faithful": 1, "of": 3 }]);
    assert_eq!(result("rank two-faithfulness.lexicon")["wugs"], wugs);
}

#[test]
fn lfcd_on_a_word_list_prefers_the_specific_constraint() {
    let result = result("rank lfcd.lexicon");
    assert_eq!(result["strata"], json!([["*VoralN"], ["IdC"], ["*Vnas"], ["Id"]]));
    assert_eq!(result["wugs"][0]["faithful"], 0);
}

#[test]
fn a_repair_that_changes_the_stem_unifies_a_rule() {
    let best = &result("rules hiatus.lexicon")["rules"][0];
    assert!(best["rule"].as_str().unwrap().starts_with("∅ → i /") && best["hits"] == 7 && best["scope"] == 7, "{best}");
    assert_eq!(result("wug hiatus.lexicon baza")["predictions"][0]["outputs"][0]["form"], "bazi");
}

#[test]
fn no_rule_predicts_a_form_that_the_file_bans() {
    let folder =
        folder_with(&[("a.lexicon", b"illegal ds\nbase a\na | b\npat | pats\nkab | kabs\nman | mans\ndsat | dsats\n")]);
    let predictions = json_in(folder.path(), &["wug", "a.lexicon", "lad", "dsan"])["predictions"].take();
    assert_eq!(predictions[0]["outputs"], json!([]));
    assert_eq!(predictions[1]["outputs"][0]["form"], "dsans");
}

#[test]
fn steep_weights_are_found() {
    for name in ["steep-weights.tableau", "steep-conflict.tableau"] {
        let weights = &result(&format!("weights {name}"))["weights"];
        let weight = |step: usize| weights[format!("C{step}")].as_f64().unwrap();
        assert!((0..19).all(|step| weight(step) > 10.0 * weight(step + 1)), "{weights}");
    }
}

#[test]
fn a_typology_and_weights_need_candidates() {
    let folder = folder_with(&[
        ("none.tableau", b"/a/ | A\n"),
        ("some.tableau", b"/a/ | A | B\n\n/b/ | A | B\nb | * |\nc | | *\n"),
    ]);
    for (command, says) in [("typology", "No input has a candidate"), ("weights", "No tableau has both")] {
        let run = run_in(folder.path(), &[command, "none.tableau"]);
        assert!(run.status == 2 && run.out.is_empty() && run.err.contains(says), "{}", run.err);
    }
    let run = run_in(folder.path(), &["typology", "some.tableau"]);
    assert!(run.out.ends_with("2 languages\n") && run.err.contains("lack of candidates: `/a/`"), "{}", run.err);
}

#[test]
fn a_large_typology_lists_its_first_languages_and_counts_the_rest() {
    let text = tableaux_with_512_languages();
    let folder = folder_with(&[("a.tableau", text.as_bytes())]);
    let listed = |flags: &[&str]| run_in(folder.path(), &[&["typology", "a.tableau"], flags].concat()).out;
    assert_eq!([listed(&[]), listed(&["--all"])].map(|out| out.matches("Language ").count()), [201, 512]);
    assert!(listed(&[]).contains("Language 512 (the file's own)") && listed(&[]).ends_with("\n512 languages\n"));
    assert_eq!(items(&json_in(folder.path(), &["typology", "a.tableau"])["languages"]).len(), 512);
}

#[test]
fn an_import_keeps_its_threshold() {
    let exported = run("export threshold.txt --to tableau --learner stratified --threshold 1").out;
    let folder = folder_with(&[("a.tableau", exported.as_bytes())]);
    assert_eq!(json_in(folder.path(), &["rank", "a.tableau"])["strata"], json!([["Max"], ["NoCoda"]]));
}

#[test]
fn a_workbook_with_too_much_text_is_refused() {
    let refused = run("rank long-strings.xlsx");
    assert!(refused.status == 2 && refused.err.contains("at most 256 MB of text"), "{}", refused.err);
}

#[test]
fn a_prediction_is_checked_for_missing_candidates() {
    let prediction = |text: &str| {
        let folder = folder_with(&[("a.tableau", text.as_bytes())]);
        json_in(folder.path(), &["rank", "a.tableau"])["predictions"][0].take()
    };
    assert_eq!(
        prediction(UNLISTED_WINNER),
        json!({ "line": 6, "input": "pat", "winners": [], "possible": [], "missing": "pa" })
    );
    assert_eq!(
        prediction(&format!("{UNLISTED_WINNER}{ADDED_WINNER}")),
        json!({ "line": 6, "input": "pat", "winners": ["pa"], "possible": ["pa"], "missing": null })
    );
}
