//! The corpus's tableaux give the rankings, bases and typologies of `tableaux/expected.json`.

use std::collections::BTreeSet;

use serde_json::Value;

use super::run;
use crate::fixtures::corpus_answers;
use crate::helpers::items;

/// A list of constraints, whatever its order.
fn names(list: &Value) -> BTreeSet<&str> {
    items(list).iter().map(|name| name.as_str().unwrap()).collect()
}

fn strata(list: &Value) -> Vec<BTreeSet<&str>> {
    items(list).iter().map(names).collect()
}

/// One row of a basis: some constraint that prefers the winner dominates all that prefer the loser.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct BasisRow<'a> {
    prefer_winner: BTreeSet<&'a str>,
    prefer_loser: BTreeSet<&'a str>,
}

fn basis(list: &Value) -> BTreeSet<BasisRow<'_>> {
    items(list).iter().map(|row| BasisRow { prefer_winner: names(&row["w"]), prefer_loser: names(&row["l"]) }).collect()
}

#[test]
#[ignore = "needs MANICULE_CORPUS"]
fn tableaux_give_their_rankings_bases_and_typologies() {
    for (file, expected) in corpus_answers() {
        let file = format!("tableaux/{file}");
        if let Some(code) = expected.get("diagnostic") {
            let checked = run(&format!("check {file}"));
            assert!(items(&checked["diagnostics"]).iter().any(|diagnostic| diagnostic["code"] == *code), "{file}");
            continue;
        }
        let ranked = run(&format!("rank {file} --basis"));
        assert_eq!(ranked["consistent"], expected["consistent"], "{file}");
        if expected["consistent"] == true {
            assert_eq!(basis(&ranked["basis"]), basis(&expected["basis"]), "{file}");
            for learner in ["rcd", "bcd", "lfcd"] {
                let learnt = run(&format!("rank {file} --learner {learner}"));
                assert_eq!(strata(&learnt["strata"]), strata(&expected[learner]), "{file} {learner}");
            }
        }
        if let Some(languages) = expected.get("languages") {
            assert_eq!(run(&format!("typology {file} --count"))["count"], *languages, "{file}");
        }
    }
}

#[test]
#[ignore = "needs MANICULE_CORPUS"]
fn praat_files_rank_as_their_otsoft_twins() {
    for name in
        ["chuckchee_stress", "pater_example", "sa-shi", "voice_tableau", "russian_preps_linzen_et_al_2013_grammar"]
    {
        let [otsoft, praat, winners] = ["txt", "OTGrammar", "PairDistribution"]
            .map(|extension| run(&format!("rank tableaux/gouskova/{name}.{extension}")));
        assert_eq!(praat["consistent"], otsoft["consistent"], "{name}");
        assert_eq!(praat["strata"], otsoft["strata"], "{name}");
        assert_eq!(praat["strata"], winners["strata"], "{name}");
    }
    let tiny = "tableaux/hayes/TinyIllustrativeFile";
    let ranked = run(&format!("rank {tiny}.txt --apriori {tiny}_apriori.txt --basis"));
    assert!(items(&ranked["basis"]).iter().any(|row| row["w"][0] == "*NoOns" && names(&row["l"]).contains("Max")));
}
