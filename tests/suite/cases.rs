//! Small inputs that are easy to get wrong, with their right results. The files in `tests/cases` are model-written.

use std::io::Write;

use itertools::Itertools;
use manicule::analysis::{Analysis, Effort, Source};
use manicule::foundation::Stop;
use manicule::render::layout;
use manicule::syntax::foreign::workbook;
use manicule::syntax::{Code, Format};
use serde_json::{Value, json};

use crate::editing::apply;
use crate::helpers::*;

fn case(name: &str) -> Analysis {
    analyse(Format::from_extension(name.as_ref()).unwrap(), &read(&format!("tests/cases/{name}")))
}

fn run(command: &str) -> Run {
    run_in(&root().join("tests/cases"), &command.split(' ').collect_vec())
}

fn result(command: &str) -> Value {
    json_in(&root().join("tests/cases"), &command.split(' ').collect_vec())
}

fn messages(analysis: &Analysis, code: Code) -> Vec<String> {
    analysis.diagnostics_where(|own| own == code).into_iter().map(|found| found.message).collect()
}

/// The analysis after the action that is offered on the first diagnostic of some kind.
fn fixed(analysis: &Analysis, code: Code, title: &str) -> Analysis {
    let at = analysis.diagnostics_where(|own| own == code)[0].span.start;
    analyse(analysis.source.format, &apply(analysis, at, title))
}

#[test]
fn the_basis_has_no_needless_w() {
    assert_eq!(
        result("rank basis.tableau --basis")["basis"],
        json!([{ "w": ["C"], "l": ["A"] }, { "w": ["D"], "l": ["B", "C"] }])
    );
}

#[test]
fn a_consonant_does_not_become_a_vowel_for_free() {
    assert_eq!(marks(&case("delete-and-insert.tableau"), "ʔa.ki"), "Max 1, Dep 1");
    let analysis = case("two-insertions.tableau");
    assert_eq!([marks(&analysis, "ʔa.ʔi"), marks(&analysis, "ʔi")], ["Dep 2", "Max 1, Dep 1"]);
    assert_eq!(codes(&analysis), [""; 0]);
}

#[test]
fn a_consonant_and_a_vowel_correspond_as_twins_or_under_a_definition_that_is_about_that() {
    for (definition, input, candidate, expected) in [
        ("ident voi", "pia", "pja", ""),
        ("ident voi", "pun", "pwn̩", ""),
        ("ident voi", "pat", "pai", "Max 1, Dep 1"),
        ("ident place", "pal", "pau", "Max 1, Dep 1"),
        ("ident hi", "pea", "pja", "F 1"),
        ("ident cons", "pal", "pau", "F 1"),
        ("ident syl", "pat", "pai", "F 1"),
        ("faith", "pat", "pai", "F 1"),
        ("faith / # _", "pat", "pai", "Max 1, Dep 1"),
    ] {
        let text = format!(
            "faithfulness Max = max\nfaithfulness Dep = dep\nfaithfulness F = {definition}\n/{input}/\n{candidate}\n"
        );
        assert_eq!(marks(&analyse(Format::Tableau, &text), candidate), expected, "{text}");
    }
    let typed = "faithfulness Max = max\nfaithfulness F = ident lat\n/pal/ | Max | F\npau | | *\n";
    assert_eq!(messages(&analyse(Format::Tableau, typed), Code::Miscounted), [""; 0]);
}

#[test]
fn subscripts_are_no_segments_unless_they_are_listed() {
    let declarations = "faithfulness Max = max\nfaithfulness Dep = dep\nfaithfulness Id = ident nas\n";
    let analysis = analyse(Format::Tableau, &format!("{declarations}/an₁t₂a/\nan₁,₂a\nat₂a\nat₂n₁a\nan₂a\nata\n"));
    let counted = ["an₁,₂a", "at₂a", "at₂n₁a", "an₂a", "ata"].map(|form| marks(&analysis, form));
    assert_eq!(counted, ["Id 1", "Max 1", "", "Max 1, Id 1", "Max 1"]);
    let laryngeals = analyse(Format::Tableau, "features none\nsegments h₁ h₂\nfaithfulness F = faith\n/h₁es/\nh₂es\n");
    assert_eq!(marks(&laryngeals, "h₂es"), "F 1");
}

#[test]
fn the_marks_of_an_added_candidate_stand() {
    let added = fixed(&case("add-candidate.tableau"), Code::MissingCandidate, "Add the candidate tat");
    assert_eq!(marks(&added, "tat"), "Max 1, Dep 1");
    assert_eq!(messages(&added, Code::Miscounted), [""; 0]);
}

#[test]
fn the_context_of_max_is_read_in_the_input() {
    let analysis = case("max-initial.tableau");
    assert_eq!([marks(&analysis, "pa"), marks(&analysis, "at")], ["Max-Final 1", "Max-Initial 1"]);
    let both = analyse(Format::Tableau, "faithfulness Max-Initial = max / # _\n/spat/\nat\n");
    assert_eq!(marks(&both, "at"), "Max-Initial 1");
}

#[test]
fn a_class_after_ident_is_an_error() {
    assert_eq!(codes(&case("ident-class.tableau")), ["1 syntax"]);
}

#[test]
fn typed_syllables_are_challenged() {
    let missing = messages(&case("syllabification.tableau"), Code::MissingCandidate);
    assert_eq!(missing, ["`pa.ta` is not listed, and beats the winner `pat.a`. It would win under any ranking."]);
    let undotted = read("tests/cases/syllabification.tableau").replace("pat.a", "pata");
    assert_eq!(codes(&analyse(Format::Tableau, &undotted)), [""; 0]);

    let grammar =
        "markedness Onset = . V\nmarkedness NoCoda = C .\nmarkedness *Complex = . C C\nfaithfulness Max = max\n";
    let bounded = analyse(Format::Lexicon, &format!("{grammar}pat.a\n"));
    assert!(messages(&bounded, Code::HarmonicallyBounded)[0].starts_with("`pat.a` can never win: `pa.ta` does better"));
    let learnt = analyse(Format::Lexicon, &format!("{grammar}learner bcd\npa.tra\nwugs:\npat.ra\npatra\n"));
    assert_eq!(learnt.ranking().unwrap().to_string(), "Onset, NoCoda ≫ Max ≫ *Complex");
    let wugs = &learnt.lexicon().unwrap().phonotactics().unwrap().wugs;
    assert_eq!([&wugs[0].outputs[..], &wugs[1].outputs[..]].map(|outputs| outputs[0].is_none()), [false, true]);
}

#[test]
fn a_name_that_is_nearly_another_is_pointed_out() {
    let analysis = case("near-names.tableau");
    assert!(messages(&analysis, Code::UnknownConstraint)[0].contains("Did you mean `Ident(voice)`?"));
    assert!(!fixed(&analysis, Code::UnknownConstraint, "Change to Ident(voice)").ranking().unwrap().is_consistent());
    assert_eq!(codes(&fixed(&analysis, Code::UnknownConstraint, "Declare")), [""; 0]);

    let is_reported = |[first, second]: [&str; 2]| {
        let text = format!("/a/ | {first}\n> a |\nb | *\n\n/b/ | {second}\n> a |\nb | *\n");
        !messages(&analyse(Format::Tableau, &text), Code::UnknownConstraint).is_empty()
    };
    for slip in [
        ["NoCoda", "Nocoda"],
        ["NoCoda", "No-Coda"],
        ["NoCoda", "NoCda"],
        ["*Coda", "Coda"],
        ["Max", "MAX"],
        ["Max", "Mxa"],
        ["ONSET", "ONSTE"],
        ["Ident(voice)", "Ident[voice]"],
        ["Ident(voice)", "Ident(voi)"],
        ["Ident(voice)", "Idnet(voice)"],
        ["*VoicedCoda", "*VoiceCoda"],
    ] {
        assert!(is_reported(slip), "{slip:?}");
    }
    for distinct in [
        ["Max-L1", "Max-L2"],
        ["Max-C", "Max-V"],
        ["MaxC", "MaxV"],
        ["Max", "MaxC"],
        ["Align-L", "Align-R"],
        ["Ident(cont)", "Ident(cons)"],
        ["Ident(lab)", "Ident(lat)"],
        ["*[+hi]", "*[-hi]"],
        ["*p", "*b"],
        ["*apa", "*ata"],
        ["*CVC", "*CVV"],
        ["*sPVP", "*sKVK"],
        ["Max", "Dep"],
    ] {
        assert!(!is_reported(distinct), "{distinct:?}");
    }
    let side_by_side = |header: &str| codes(&analyse(Format::Tableau, &format!("/a/ | {header}\n")));
    assert_eq!([side_by_side("Max | MAX").len(), side_by_side("*N | *n | Onset | Onsets").len()], [1, 0]);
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
    assert_eq!((&predictions[0]["outputs"], &predictions[1]["outputs"][0]["form"]), (&json!([]), &json!("dsans")));
}

#[test]
fn a_table_with_an_empty_corner_keeps_its_words() {
    let words = |analysis: &Analysis| {
        analysis.lexicon().unwrap().words().map(|word| [word.text(0), word.text(1)]).collect_vec()
    };
    let formatted = layout::formatted(&case("empty-corner.lexicon"));
    assert_eq!(formatted, "|     | sg  | pl   |\n| cat | kat | kats |\n| dog | dog | dogs |\n");
    for text in [&formatted, "    | sg | pl\ncat | kat | kats\ndog | dog | dogs\n"] {
        assert_eq!(words(&analyse(Format::Lexicon, text)), [["kat", "kats"], ["dog", "dogs"]], "{text}");
    }
}

#[test]
fn an_import_keeps_its_threshold() {
    let exported = run("export threshold.txt --to tableau --learner stratified --threshold 1").out;
    assert_eq!(ranking(Format::Tableau, &exported), "Max ≫ NoCoda");
}

#[test]
fn writing_the_grammar_leaves_the_strata() {
    let before = case("write-grammar.tableau");
    let after = analyse(Format::Tableau, &apply(&before, 0, "Write the learnt grammar"));
    assert_eq!(after.ranking().unwrap().strata(), before.ranking().unwrap().strata());
}

#[test]
fn a_clone_also_ends_the_conflict_that_its_own_was_hiding() {
    let cloned = fixed(
        &case("clone-leaves-conflict.tableau"),
        Code::InconsistentSupport,
        "Clone F3 as F3@L1, for /tai/ and /taa/",
    );
    assert!(cloned.ranking().unwrap().is_consistent());
}

#[test]
fn steep_weights_are_found() {
    for name in ["steep-weights.tableau", "steep-conflict.tableau"] {
        let weights = &result(&format!("weights {name}"))["weights"];
        let weight = |step: usize| weights[format!("C{step}")].as_f64().unwrap();
        assert!((0..19).all(|step| weight(step) > 10.0 * weight(step + 1)), "{weights}");
    }
    assert!(messages(&case("steep-conflict.tableau"), Code::InconsistentSupport)[0].contains("Weights would work"));
}

#[test]
fn a_long_alignment_is_counted() {
    let analysis = case("long-alignment.tableau");
    assert_eq!(messages(&analysis, Code::Limit), [""; 0]);
    assert!(analysis.tableaux().unwrap().tableaux().all(|located| located.scored.winner == Some(0)));
}

#[test]
fn a_chain_of_classes_stays_small() {
    let analysis = case("class-chain.tableau");
    assert_eq!((marks(&analysis, "a"), codes(&analysis)), ("M 1".to_owned(), vec![]));
}

#[test]
fn a_prediction_is_checked_for_missing_candidates() {
    let text = "markedness NoCoda = C .\nfaithfulness Max = max\nfaithfulness Dep = dep\nrank NoCoda >> Dep >> Max\n\n/pat/\npat\npa.ta\n";
    let analysis = analyse(Format::Tableau, text);
    assert_eq!(codes(&analysis), ["6 missing-candidate"]);
    let prediction = |text: &str| {
        let folder = folder_with(&[("a.tableau", text.as_bytes())]);
        json_in(folder.path(), &["rank", "a.tableau"])["predictions"][0].take()
    };
    assert_eq!(prediction(text), json!({ "line": 6, "input": "pat", "winners": [], "possible": [], "missing": "pa" }));
    let added = fixed(&analysis, Code::MissingCandidate, "Add the candidate pa").text.to_string();
    assert_eq!(
        prediction(&added),
        json!({ "line": 6, "input": "pat", "winners": ["pa"], "possible": ["pa"], "missing": null })
    );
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
    let text: String = (0..9).map(|at| format!("/w{at}/ | A{at} | B{at}\na | * |\n> b | | *\n\n")).collect();
    let folder = folder_with(&[("a.tableau", text.as_bytes())]);
    let listed = |flags: &[&str]| run_in(folder.path(), &[&["typology", "a.tableau"], flags].concat()).out;
    assert_eq!([listed(&[]), listed(&["--all"])].map(|out| out.matches("Language ").count()), [201, 512]);
    assert!(listed(&[]).contains("Language 512 (the file's own)") && listed(&[]).ends_with("\n512 languages\n"));
    assert_eq!(items(&json_in(folder.path(), &["typology", "a.tableau"])["languages"]).len(), 512);

    let analysis = analyse(Format::Tableau, &text);
    let mut typology = analysis.tableaux().unwrap().typology().unwrap();
    typology.steps = 5_000;
    let survey = typology.survey(0, &Default::default(), |_| Ok(())).unwrap();
    assert!(
        survey.tally.to_string().starts_with("at least ") && survey.tally.count < 512 && survey.implications.is_none()
    );
}

#[test]
fn a_workbook_is_read_or_refused_without_filling_its_grid() {
    let refused = run("rank long-strings.xlsx");
    assert!(refused.status == 2 && refused.err.contains("at most 256 MB of text"), "{}", refused.err);
    let sheet = workbook::read(&std::fs::read(root().join("tests/cases/stray-cell.xlsx")).unwrap(), None).unwrap();
    assert!(sheet.text.len() < 1_100_000);
    let analysis = analyse(Format::Otsoft, &sheet.text);
    assert_eq!(
        (analysis.ranking().unwrap().to_string(), codes(&analysis)),
        ("NoCoda ≫ Max".to_owned(), vec!["1048576 syntax".to_owned()])
    );

    let open_document = |blank_rows: usize| {
        let cell = r#"<table:table-cell office:value-type="string"><text:p>ta</text:p></table:table-cell>"#;
        let content = format!(
            r#"<office:document-content><table:table table:name="A"><table:table-row>{cell}</table:table-row><table:table-row table:number-rows-repeated="{blank_rows}"><table:table-cell/></table:table-row><table:table-row><table:table-cell table:number-columns-repeated="25"/>{cell}</table:table-row></table:table></office:document-content>"#
        );
        let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
        let parts = [
            ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
            ("META-INF/manifest.xml", "<manifest/>"),
            ("content.xml", &content),
        ];
        for (name, text) in parts {
            archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
            archive.write_all(text.as_bytes()).unwrap();
        }
        workbook::read(&archive.finish().unwrap().into_inner(), None).map(|sheet| sheet.text)
    };
    assert_eq!(open_document(1), Ok(format!("ta\n\n{}ta\n", "\t".repeat(25))));
    assert!(open_document(1_000_000).unwrap_err().contains("row 1000002 and column 26"));
}

#[test]
fn garbled_letters_are_reported_for_as_long_as_they_are_there() {
    let (clean, garbled) = ("/cafe/ | A\n> cafe |\n", "/caf\u{fffd}/ | A\n> cafe |\n");
    let mut analysis = analyse(Format::Tableau, clean);
    for (before, after, expected) in [(clean, garbled, &["1 encoding"][..]), (garbled, clean, &[])] {
        analysis.edit(after.into(), manicule::analysis::Edit::between(before, after));
        assert_eq!(codes(&analysis), expected);
    }
}

#[test]
fn the_search_through_a_huge_conflict_is_cut_off() {
    let step = |at: usize| format!("/w{at}/ | C{at} | C{}\n> a | | 1\nb | 1 |\n\n", (at + 1) % 800);
    let analysis = Analysis::new(Source::detached(Format::Tableau), &(0..800).map(step).join(""));
    assert!(messages(&analysis, Code::Limit)[0].contains("too many or too large"));
    assert!(!analysis.ranking().unwrap().is_consistent());
}

#[test]
fn every_search_stops_once_its_analysis_is_not_wanted() {
    let source = Source::detached(Format::Tableau);
    let mut analysis = Analysis::new(source.clone(), &read("examples/syllables.tableau"));
    source.cancellation.cancel();
    let (tableaux, cancellation) = (analysis.tableaux().unwrap(), &source.cancellation);
    assert!(tableaux.ranking.basis().is_err());
    assert_eq!(tableaux.harmonic(cancellation), Err(Stop::Cancelled));
    assert_eq!(tableaux.maxent(cancellation), Err(Stop::Cancelled));
    assert_eq!(tableaux.typology().unwrap().count(usize::MAX, cancellation), Err(Stop::Cancelled));
    assert_eq!(analysis.catch_up(Effort::Everything, cancellation), Err(Stop::Cancelled));
    let ranking = |name: &str| Analysis::new(source.clone(), &read(name)).ranking().unwrap().clone();
    assert!(ranking("tests/samples/honor.tableau").contradictions.cut_off);
    assert!(ranking("examples/devoicing.tableau").hierarchy.was_cut_off());
}
