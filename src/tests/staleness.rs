//! What an analysis shows between an edit and the end of the slow work. `properties/text.rs` has what it shows after.

use std::sync::{Arc, Mutex};

use ropey::Rope;

use super::helpers::{analyse, finish};
use crate::analysis::{Analysis, Effort};
use crate::foundation::{CancellationToken, Stop, lock};
use crate::syntax::{Edit, Format};

const VERBS: &str = "present | past | gloss
pat | pated | a
tat | tated | b
kat | kated | c
mat | mated | d
nat | nated | e
dat | dot | f
";

const VARIATION: &str = "/mat/ | frequency | NoCoda | Max
ma | 3 | | *
mat | 1 | * |
";

fn replaced(analysis: Analysis, old: &str, new: &str) -> Analysis {
    let before = analysis.text.to_string();
    let after = before.replacen(old, new, 1);
    assert_ne!(before, after);
    analysis.edited(Rope::from_str(&after), Edit::between(&before, &after))
}

fn verbs() -> Analysis {
    analyse(Format::Lexicon, &format!("base present\n{VERBS}"))
}

fn exceptions(analysis: &Analysis) -> Vec<String> {
    analysis.lexicon_results().unwrap().exceptions().map(|found| found.word.text(found.cells.to)).collect()
}

#[test]
fn findings_about_other_rows_stand_in() {
    let edited = replaced(verbs(), "pat | pated | a\n", "");
    assert!(!edited.is_complete());
    assert_eq!(exceptions(&edited), ["dot"]);
}

#[test]
fn a_finding_goes_with_the_edit_to_its_row() {
    assert_eq!(exceptions(&verbs()), ["dot"]);
    assert!(exceptions(&replaced(verbs(), "dot", "dut")).is_empty());
}

#[test]
fn rules_are_dropped_when_cells_are_renumbered() {
    assert_eq!(verbs().lexicon_results().unwrap().learnt_mappings().count(), 1);
    let edited = replaced(verbs(), "gloss", "participle");
    let results = edited.lexicon_results().unwrap();
    assert_eq!(results.learnt_mappings().count(), 0);
    assert!(results.selection().is_none());
}

#[test]
fn the_base_stands_in_when_only_segments_are_renumbered() {
    let edited = replaced(analyse(Format::Lexicon, VERBS), "present", "features none\npresent");
    let results = edited.lexicon_results().unwrap();
    assert_eq!(results.learnt_mappings().count(), 0);
    assert!(results.base().is_some());
}

#[test]
fn nothing_is_learnt_again_for_a_gloss() {
    let tasks_after = |old: &str, new: &str| {
        let tasks = Arc::new(Mutex::new(Vec::new()));
        let reported = tasks.clone();
        let token = CancellationToken::default().reporting(move |task, _, _| lock(&reported).push(task.to_owned()));
        replaced(verbs(), old, new).catch_up(Effort::Everything, &token).unwrap();
        lock(&tasks).len()
    };
    assert!(tasks_after("tated", "tot") > 0);
    assert_eq!(tasks_after("| b", "| to tat"), 0);
}

#[test]
fn weights_stand_in_until_the_constraints_change() {
    let has_weights = |analysis: &Analysis| analysis.tableaux_results().unwrap().fit().is_some();
    assert!(has_weights(&replaced(analyse(Format::Tableau, VARIATION), "3", "4")));
    assert!(!has_weights(&replaced(analyse(Format::Tableau, VARIATION), "Max", "Dep")));
}

#[test]
fn cancelled_work_is_still_due() {
    let mut edited = replaced(verbs(), "dot", "dut");
    let cancelled = CancellationToken::default();
    cancelled.cancel();
    assert_eq!(edited.catch_up(Effort::Everything, &cancelled), Err(Stop::Cancelled));
    assert!(!edited.is_complete());
    finish(&mut edited);
    assert!(edited.is_complete());
    assert_eq!(exceptions(&edited), ["dut"]);
}
