//! The outline of a file, and its folds.

use expect_test::expect;
use itertools::Itertools;

use super::fixture::unindented;
use crate::ide;
use crate::syntax::Format;
use crate::tests::helpers::analyse;

const EXAMPLE: &str = "
    class N = m n
    markedness NoCoda
    faithfulness Max

      /mat/ | Max | NoCoda
    ☞ ma    | *   |
      mat   |     | *
";

#[test]
fn declarations_and_tableaux_are_listed() {
    let items = ide::outline(&analyse(Format::Tableau, &unindented(EXAMPLE)));
    let lines = items.iter().map(|item| format!("{:?} {}: {}\n", item.kind, item.name, item.detail)).join("");
    expect![[r#"
        Class N: m n
        Constraint NoCoda: markedness
        Constraint Max: faithfulness
        Table /mat/: → ma
    "#]]
    .assert_eq(&lines);
}

#[test]
fn a_run_of_declarations_folds_as_a_tableau_does() {
    let folds = ide::folds(&analyse(Format::Tableau, &unindented(EXAMPLE)));
    assert_eq!(folds.iter().map(|fold| fold.first_line..=fold.last_line).collect_vec(), [1..=3, 5..=7]);
}
