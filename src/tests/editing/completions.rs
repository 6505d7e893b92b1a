//! Completion. Each example gives a text with the cursor at `$0`, the label that is chosen, and the text that results.

use super::fixture::Fixture;
use crate::ide;
use crate::syntax::Format::{self, Lexicon, Tableau};
use crate::syntax::{apply_edits, offset_at};
use crate::tests::helpers::analyse_with;

/// A tableau for the examples that need the file to have constraints.
const CODA: &str = "  /mat/ | Max | NoCoda\n☞ ma    | *   |\n  mat   |     | *\n";

fn complete(format: Format, example: &str, label: &str) -> String {
    let fixture = Fixture::new(format, example);
    let mut offered = ide::completions(&fixture.analysis, fixture.cursor).into_iter();
    let Some(chosen) = offered.find(|completion| completion.label == label) else { panic!("no {label} in {example}") };
    fixture.text_after(&[chosen.edit])
}

/// The same for lines that are typed below [`CODA`].
fn complete_below_a_tableau(example: &str, label: &str) -> String {
    let above = format!("{CODA}\n");
    complete(Tableau, &format!("{above}{example}"), label).strip_prefix(&above).unwrap().to_owned()
}

#[test]
fn keywords() {
    assert_eq!(complete(Lexicon, "ill$0", "illegal"), "illegal");
}

#[test]
fn constraints() {
    assert_eq!(
        complete(Tableau, &format!("rank Max >> No$0\n{CODA}"), "NoCoda"),
        format!("rank Max >> NoCoda\n{CODA}")
    );
    assert_eq!(complete_below_a_tableau("/pa/ | Max | $0", "NoCoda"), "/pa/ | Max | NoCoda");
}

#[test]
fn features() {
    assert_eq!(complete(Tableau, "markedness X = [-son +v$0", "voice"), "markedness X = [-son +voice");
    assert_eq!(complete(Tableau, "faithfulness X = ident $0", "place"), "faithfulness X = ident place");
}

#[test]
fn tags() {
    assert_eq!(complete_below_a_tableau("rank Max@L1\n\n/pa/ @$0", "@L1"), "rank Max@L1\n\n/pa/ @L1");
    assert_eq!(complete(Lexicon, "a | @g\nta | masc\npa | m$0", "masc"), "a | @g\nta | masc\npa | masc");
}

#[test]
fn symbols_by_their_x_sampa_or_their_names() {
    assert_eq!(complete(Lexicon, "a | b\nta\\S$0", "ʃ"), "a | b\ntaʃ");
    assert_eq!(complete(Lexicon, "a | b\nt\\schw$0", "ə"), "a | b\ntə");
}

#[test]
fn a_new_tableau_has_the_constraints_of_the_file() {
    let template = complete_below_a_tableau("tab$0", "tableau");
    assert!(template.starts_with("  /${1:input}/ | Max | NoCoda\n"), "{template}");
}

#[test]
fn an_escaped_bar_is_part_of_a_title() {
    let declared = "markedness A\\|B\nmarkedness C\n";
    assert_eq!(complete(Tableau, &format!("{declared}/a/ | A\\|$0"), "C"), format!("{declared}/a/ | C"));
    let fixture = Fixture::new(Tableau, &format!("{declared}/a/ | A\\|B | $0"));
    let offered = ide::completions(&fixture.analysis, fixture.cursor);
    assert_eq!(offered.iter().map(|completion| &completion.label).collect::<Vec<_>>(), ["C", "frequency"]);
}

#[test]
fn a_tab_after_a_keyword_is_a_space() {
    assert_eq!(complete(Tableau, "learner\tr$0", "rcd"), "learner\trcd");
    assert_eq!(complete(Tableau, "threshold\t$0", "tolerance"), "threshold\ttolerance");
    assert_eq!(complete(Tableau, "features\tn$0", "none"), "features\tnone");
    assert_eq!(complete(Tableau, "segments\ts$0", "spaced"), "segments\tspaced");
    assert_eq!(complete(Lexicon, "sg | pl\nbase\ts$0", "sg"), "sg | pl\nbase\tsg");
    assert_eq!(complete(Tableau, "faithfulness X =\tident\tpl$0", "place"), "faithfulness X =\tident\tplace");
}

/// What the line becomes with each completion that is offered.
fn completed_paths(example: &str) -> Vec<String> {
    let files = [("shared.tableau", ""), ("sounds.csv", ""), ("paper.pdf", ""), ("my course/week 1.lexicon", "")];
    let text = example.replace("$0", "");
    let offered = ide::completions(&analyse_with(Tableau, &text, &files), offset_at(example.find("$0").unwrap()));
    offered.into_iter().map(|completion| apply_edits(&text, &[completion.edit])).collect()
}

#[test]
fn paths() {
    assert_eq!(completed_paths("use \"sh$0"), ["use \"shared.tableau\"", "use \"my course/"]);
    assert_eq!(completed_paths("use \"my course/$0old.tableau\""), ["use \"my course/week 1.lexicon\""]);
    assert_eq!(completed_paths("use my course\\w$0"), ["use my course\\week 1.lexicon"]);
    assert_eq!(completed_paths("features $0"), ["features sounds.csv", "features my course/", "features none"]);
    assert_eq!(completed_paths("use \"shared.tableau\"$0"), [""; 0]);
}
