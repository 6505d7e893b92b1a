//! Renaming the symbol under the cursor, `$0`.

use expect_test::expect;

use super::fixture::Fixture;
use crate::ide::{self, RenameError};
use crate::syntax::Format;

const MAX_AND_ITS_COPY: &str = "
    faithfulness M$0ax
    rank Max@L1 >> Max
      /mat/ | Max | NoCoda
    ☞ ma    | *   |
      mat   |     | *
";

fn rename(format: Format, example: &str, new_name: &str) -> Result<String, RenameError> {
    let fixture = Fixture::new(format, example);
    let symbol = ide::mention_at(&fixture.analysis, fixture.cursor).unwrap().symbol;
    let edits_by_file = ide::rename(&[&fixture.analysis], &symbol, new_name)?;
    Ok(fixture.text_after(&edits_by_file[0]))
}

#[track_caller]
fn assert_refused(format: Format, example: &str, new_name: &str, reason: &str) {
    let refusal = rename(format, example, new_name).unwrap_err().to_string();
    assert!(refusal.contains(reason), "{refusal}");
}

#[test]
fn renaming_reaches_copies_and_quotes_where_it_must() {
    expect![[r#"
        faithfulness "A, B"
        rank "A, B@L1" >> "A, B"
          /mat/ | A, B | NoCoda
        ☞ ma    | *   |
          mat   |     | *
    "#]]
    .assert_eq(&rename(Format::Tableau, MAX_AND_ITS_COPY, "A, B").unwrap());
}

#[test]
fn a_name_that_is_taken_is_refused() {
    let refusal = rename(Format::Tableau, MAX_AND_ITS_COPY, "NoCoda").unwrap_err();
    assert_eq!(refusal.to_string(), "The name `NoCoda` is taken.");
}

#[test]
fn a_class_cannot_take_a_name_that_means_something_in_a_pattern() {
    let example = "
        class $0N = m n
        class V = a
        markedness A = N C
        markedness B = CV
        /maT/ | A
        > maT
    ";
    assert_refused(Format::Tableau, example, "p", "segment");
    assert_refused(Format::Tableau, example, "T", "segment");
    assert_refused(Format::Tableau, example, "max", "keyword");
    assert_refused(Format::Tableau, example, "Rank", "keyword");
    assert_refused(Format::Tableau, example, "CV", "would change");
}

#[test]
fn a_class_that_overrides_a_built_in_one_keeps_its_name() {
    assert_refused(Format::Tableau, "class $0V = a n\nmarkedness A = . V\n", "Vowel", "would change");
}

#[test]
fn a_cell_cannot_take_a_name_that_means_something_in_a_header() {
    let example = "s$0g | pl\nta | tas\n";
    assert_refused(Format::Lexicon, example, "# x", "comment");
    assert_refused(Format::Lexicon, example, "#", "comment");
    assert_refused(Format::Lexicon, example, "wugs:", "wugs");
    assert_refused(Format::Lexicon, example, "gloss", "no paradigm cell");
}

#[test]
fn a_foreign_file_cannot_lose_the_name_that_shows_a_kind() {
    assert_refused(Format::Otsoft, "\t\t\tM$0ax\t*Coda\nmat\tmat\t1\n\tma\t\t1\n", "Keep", "would change");
}
