//! Completion. Each example gives a text with the cursor at `$0`, the label that is chosen, and the text that results.

use super::fixture::Fixture;
use crate::ide;
use crate::syntax::Format::{self, Lexicon, Tableau};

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
