//! Files that were written for a release open, whole, in every later one. `tests/versions/N` has those of version N.

use manicule::syntax::{Format, Severity};

use crate::helpers::*;

#[test]
fn the_examples_of_version_1_open_whole_and_give_their_results() {
    let expected = [
        ("devoicing.tableau", 7, "*VoicedCoda ≫ Ident(voice) ≫ *Voice"),
        ("english.lexicon", 73, "base: present"),
        ("latin.lexicon", 306, "base: gen"),
        (
            "loanwords.lexicon",
            25,
            "Ident(voice)@L1, Ident(long)@L1 ≫ NoDD ≫ Ident(voice)@L2, Ident(long)@L2 ≫ NoP ≫ Ident(voice)@L3 ≫ NoNT ≫ Ident(voice), Ident(long)",
        ),
        ("pater.lexicon", 12, "Max@L1 ≫ *Complex ≫ Max@L2 ≫ NoCoda ≫ Max"),
        ("scvc.lexicon", 22, "*sPVP ≫ Faith@L1 ≫ *sKVK ≫ Faith ≫ *sTVT"),
        ("syllables.tableau", 7, "Onset, *Complex ≫ Max ≫ Dep ≫ NoCoda"),
        ("variation.tableau", 6, "Max-Pre-V, Max-Final ≫ *CT ≫ Max"),
    ];
    assert_eq!(std::fs::read_dir(root().join("tests/versions/1")).unwrap().count(), expected.len());
    let mut found = Vec::new();
    for (name, ..) in expected {
        let analysis =
            analyse(Format::from_extension(name.as_ref()).unwrap(), &read(&format!("tests/versions/1/{name}")));
        let errors = analysis.diagnostics_where(|code| code.severity() == Severity::Error);
        assert_eq!(errors, [], "{name}");
        let rows = match analysis.tableaux() {
            Some(tableaux) => tableaux.tableaux().map(|located| located.readable().0.len()).sum(),
            None => analysis.lexicon().unwrap().words().filter(|word| word.all_forms().next().is_some()).count(),
        };
        found.push((name, rows, manicule::ide::summary(&analysis, usize::MAX)));
    }
    assert_eq!(found, expected.map(|(name, rows, summary)| (name, rows, summary.to_owned())));
}
