//! The papers' examples give the papers' results.

use manicule::morphology::Level;
use manicule::syntax::Format;
use serde_json::json;

use crate::helpers::*;

const PATER_21: &str = "Max@L1 ≫ *Complex ≫ Max@L2 ≫ NoCoda ≫ Max";

#[test]
fn paters_support_gives_his_19() {
    let text = read("tests/samples/pater-support.tableau");
    assert_eq!(ranking(Format::Tableau, &text), "Max-L3 ≫ *Complex ≫ Max-L1, Max-L2 ≫ NoCoda ≫ Max");
}

#[test]
fn paters_word_list_gives_his_21_23_13_and_8() {
    let text = read("tests/samples/pater.lexicon");
    assert_eq!(ranking(Format::Lexicon, &text), PATER_21);
    assert_eq!(ranking(Format::Lexicon, &format!("threshold 1\n{text}")), "Max@L1 ≫ *Complex ≫ Max ≫ NoCoda");
    assert_eq!(ranking(Format::Lexicon, &text.replace("\nnet\nfle", "")), "*Complex ≫ Max@L1 ≫ NoCoda ≫ Max");
    let result = json(&["rank", "tests/samples/pater.lexicon"]);
    assert_eq!(result["indexed"], json!({ "fle": ["Max@L1"], "mat": ["Max@L2"], "net": ["Max@L2"] }));
    let wug = |form, faithful| json!({ "form": form, "faithful": faithful, "of": 3 });
    assert_eq!(result["wugs"], json!([wug("mi", 3), wug("lat", 2), wug("pli", 1)]));
}

#[test]
fn paters_tableaux_stratify_and_plain_bcd_does_not() {
    let text = read("tests/samples/pater.tableau");
    assert_eq!(ranking(Format::Tableau, &text), PATER_21);
    assert_eq!(ranking(Format::Tableau, &text.replace("learner stratified", "")), "Max ≫ NoCoda, *Complex");
}

#[test]
fn paters_3_typed_with_tags_prefers_the_copies() {
    let text =
        read("tests/samples/pater.tableau").replace("learner stratified", "faithfulness Max@L1\nfaithfulness Max@L2");
    let text = text.replace("/mat/", "/mat/ @L2").replace("/net/", "/net/ @L2").replace("/fle/", "/fle/ @L1");
    assert_eq!(ranking(Format::Tableau, &text), PATER_21);
}

#[test]
fn english_scvc_words_give_paters_7() {
    assert_eq!(ranking(Format::Lexicon, &read("examples/scvc.lexicon")), "*sPVP ≫ Faith@L1 ≫ *sKVK ≫ Faith ≫ *sTVT");
}

#[test]
fn a_copy_over_the_threshold_stays_if_a_word_needs_that() {
    let text = "learner stratified\nthreshold 0\n/mat/ | NoCoda | Max\n> mat | * |\nma | | *\n\n/pat/ | NoCoda | Max\npat | * |\n> pa | | *\n";
    let analysis = analyse(Format::Tableau, text);
    assert_eq!(analysis.ranking().unwrap().to_string(), "Max@L1 ≫ NoCoda ≫ Max");
    let hover = manicule::ide::hover::hover(&analysis, text.find("Max").unwrap() as u32).unwrap().1;
    assert!(hover.contains("stays indexed, because otherwise `pat` would no longer be derived"), "{hover}");
}

#[test]
fn the_two_stages_of_honor_conflict_in_two_rows() {
    let text = read("tests/samples/honor.tableau");
    let (first, second) = (text.find("  /honoːs/ 'before'").unwrap(), text.find("  /honoːs/ 'after'").unwrap());
    let before = ranking(Format::Tableau, &text[..second]);
    assert_eq!(before, "*oːr#, *VsV ≫ Faith(s) ≫ UE(s~r) ≫ Faith(Vː)");
    assert_eq!(
        ranking(Format::Tableau, &[&text[..first], &text[second..]].concat()),
        "*oːr#, *VsV, UE(s~r) ≫ Faith(Vː) ≫ Faith(s)"
    );
    assert_eq!(codes(&analyse(Format::Tableau, &text)), ["17 inconsistent-support", "20 inconsistent-support"]);
}

#[test]
fn a_miscount_and_a_forgotten_candidate_are_caught() {
    let analysis = analyse(Format::Tableau, &read("tests/samples/forgotten-candidate.tableau"));
    assert_eq!(codes(&analysis), ["17 miscounted", "20 missing-candidate"]);
}

#[test]
fn albrights_four_confidences() {
    for (hits, scope, expected, tolerance) in
        [(5, 5, 0.825, 0.0005), (1000, 1000, 0.999, 0.0005), (2, 4, 0.31, 0.005), (2, 3, 0.40, 0.005)]
    {
        assert!((Level::default().lower(hits, scope) - expected).abs() < tolerance, "{hits}/{scope}");
    }
}

#[test]
fn neutralization_makes_the_genitive_the_base() {
    assert_eq!(json(&["base", "tests/samples/neutralization.lexicon"])["base"], "gen");
    let outputs = &json(&["wug", "tests/samples/neutralization.lexicon"])["predictions"][0]["outputs"];
    let brief: Vec<_> =
        items(outputs).iter().map(|own| format!("{} {}/{}", own["form"], own["hits"], own["scope"])).collect();
    assert_eq!(brief, ["\"loptoris\" 2/3", "\"loptiː\" 2/4"]);
}

#[test]
fn a_repair_uncovers_the_regular_rule() {
    let regular = |flags: &[&str]| {
        let result = json(&[&["rules", "tests/samples/voicing.lexicon"], flags].concat());
        let rule =
            items(&result["rules"]).iter().find(|rule| rule["rule"].as_str().unwrap().starts_with("is → s /")).unwrap();
        (format!("{}/{}", rule["hits"], rule["scope"]), result["repairs"].clone())
    };
    assert_eq!(regular(&[]), ("4/4".to_owned(), json!([{ "from": "gs#", "to": "ks#" }])));
    assert_eq!(regular(&["--no-repairs"]), ("2/4".to_owned(), json!([])));
}

#[test]
fn the_latin_example_tells_the_papers_story() {
    let cells = json(&["base", "examples/latin.lexicon"])["cells"].take();
    assert_eq!(items(&cells).last().unwrap()["cell"], "nom");
    let forms = json(&["level", "examples/latin.lexicon"])["forms"].take();
    let predicted = |attested: &str| {
        items(&forms).iter().find(|form| form["attested"] == attested).map(|form| form["predicted"].as_str().unwrap())
    };
    assert_eq!(["honoːs", "floːs", "korpus", "oːraːtor"].map(predicted), [Some("honor"), None, None, None]);
}
