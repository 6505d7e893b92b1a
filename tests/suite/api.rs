//! What a program that uses the library gets. The snapshots hold the results themselves.

use manicule::api::{self, Analysis, CancellationToken, CellNames, Error, Format, RankOptions, Source, WugOptions};

use crate::helpers::{json, read};

fn english() -> Analysis {
    Analysis::new(Source::detached(Format::Lexicon), &read("examples/english.lexicon"))
}

fn devoicing() -> Analysis {
    Analysis::new(Source::detached(Format::Tableau), &read("examples/devoicing.tableau"))
}

#[test]
fn a_result_serializes_to_its_commands_json() {
    let token = CancellationToken::default();
    let ranking = api::rank(&mut devoicing(), RankOptions { with_basis: true }, &token).unwrap();
    assert_eq!(serde_json::to_value(ranking).unwrap(), json(&["rank", "examples/devoicing.tableau", "--basis"]));
}

#[test]
fn errors_can_be_told_apart() {
    let token = CancellationToken::default();
    let cells = |from: &str, to: &str| CellNames { from: Some(from.to_owned()), to: Some(to.to_owned()) };
    assert_eq!(api::base(&devoicing(), None, &token).err(), Some(Error::NeedsLexicon));
    assert_eq!(api::weights(&english(), None, &token).err(), Some(Error::NeedsTableaux));
    assert_eq!(api::rank(&mut english(), RankOptions::default(), &token).err(), Some(Error::NoConstraints));
    assert_eq!(api::level(&mut english(), &cells("past", "past"), &token).err(), Some(Error::SameCell));
    assert!(matches!(api::level(&mut english(), &cells("past", "future"), &token), Err(Error::UnknownCell(_))));
    let long = WugOptions { forms: vec!["ta".repeat(200)], ..WugOptions::default() };
    assert_eq!(api::wugs(&mut english(), &long, &token).err(), Some(Error::FormTooLong));
    token.cancel();
    assert_eq!(api::base(&english(), None, &token).err(), Some(Error::Cancelled));
    assert_eq!(api::weights(&devoicing(), None, &token).err(), Some(Error::Cancelled));
}
