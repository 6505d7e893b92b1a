//! Hovers: the Markdown that is shown for what is under the cursor, `$0`.

use expect_test::{Expect, expect};

use super::fixture::Fixture;
use crate::ide;
use crate::syntax::Format;
use crate::tests::helpers::read;

fn check(format: Format, example: &str, expected: Expect) {
    let Fixture { analysis, cursor } = Fixture::new(format, example);
    expected.assert_eq(&ide::hover(&analysis, cursor).unwrap().markdown);
}

#[test]
fn a_constraint_shows_the_rows_that_rank_it() {
    check(
        Format::Tableau,
        "
            # No *codas*.
            markedness No$0Coda
            faithfulness Max
              /mat/ | Max | NoCoda
            ☞ ma    | *   |
              mat   |     | *
        ",
        expect![[r#"
            `NoCoda`: markedness

            No \*codas\*\.

            **Stratum 1 of 2.** Prefers no loser that is still to be accounted for, and markedness goes as high as it can.

            It must dominate:
            - `NoCoda ≫ Max`: `/mat/ ma ~ mat` (line 6)"#]],
    );
}

#[test]
fn an_input_shows_its_tableau_in_ranked_order() {
    check(
        Format::Tableau,
        "
              /m$0at/ | Max | NoCoda
            ☞ ma    | *   |
              mat   |     | *
        ",
        expect![[r#"
            ```text
                 /mat/ │ NoCoda │ Max
            a. ☞ ma    │        │ *
            b.   mat   │ *!     │
            ```"#]],
    );
}

#[test]
fn a_loser_shows_how_its_marks_are_counted() {
    check(
        Format::Tableau,
        "
            markedness NoCoda = C .
            faithfulness Max = max
            /matpat/ | NoCoda
            ☞ ma.pa
            mat.$0pa
        ",
        expect![[r#"
            For `ma.pa` to beat `mat.pa`: `NoCoda ≫ Max`

            ```text
                      NoCoda  Max
            ☞ ma.pa           **
              mat.pa  *       *
                      W       L
            ```

            How it corresponds to the input:

            ```text
            input     m a t p a t
            candidate m a t p a ∅
            ```

            ```text
            violates     where
            NoCoda    *  ma▸t.pa
            Max       *  mat.pa▸
            ```

            Segments: `m a t p a`"#]],
    );
}

#[test]
fn a_candidate_shows_the_change_that_no_constraint_sees() {
    check(
        Format::Tableau,
        "
            faithfulness Max = max
            faithfulness Dep = dep
            /tad/ | Max
            ☞ ta
            t$0at
        ",
        expect![[r#"
            No constraint prefers `ta` to `tat`.

            ```text
                   Max
            ☞ ta   *
              tat
                   L
            ```

            How it corresponds to the input:

            ```text
            input     t a d
            candidate t a t
            ```

            No defined constraint sees the change of `d` to `t`.

            `tat` violates none of the defined constraints.

            Segments: `t a t`"#]],
    );
}

#[test]
fn a_derived_form_shows_its_rule() {
    check(
        Format::Lexicon,
        &format!("base nom\n{}", read("tests/samples/neutralization.lexicon").replace("| reptoris", "| rep$0toris")),
        expect![[r#"
            `reptoris` is derived from `reptus` (`nom`):

            `us → oris / [-lat -nas -strid -dor] t __ #`

            - **2/3** words, reliability 67%, confidence **.40**
            - `[-lat -nas -strid -dor]` is `p r t`
            - Right for `reptoris`, `kortoris`
            - Wrong for `gluptiː`

            ```text
            output    confidence  hits/scope  rule
            reptoris       0.397         2/3  us → oris / [-lat -nas -strid -dor] t __ #
            reptiː         0.309         2/4  us → iː / [-cont -voi -lab] __ #
            ```

            Segments: `r e p t o r i s`"#]],
    );
}

#[test]
fn an_indexed_word_shows_what_makes_it_an_exception() {
    check(
        Format::Lexicon,
        &read("tests/samples/pater.lexicon").replace("\nmat\n", "\nm$0at\n"),
        expect![[r#"
            **L2.** What makes it an exception:
            - `/mat/ mat ~ ma` needs `Max@L2 ≫ NoCoda`

            `Max@L2`, in stratum 3, is for `mat` and `net`.

            ```text
            violates     where
            NoCoda    *  ma▸t
            ```

            Segments: `m a t`"#]],
    );
}

#[test]
fn a_wug_shows_its_output_under_each_indexation() {
    check(
        Format::Lexicon,
        &read("tests/samples/pater.lexicon").replace("\nlat\n", "\nl$0at\n"),
        expect![[r#"
            `lat` surfaces faithfully under **2 of 3** indexations.

            ```text
            index  output
            L1 L2  lat ✓
            L2     lat ✓
            none   la
            ```

            ```text
            violates     where
            NoCoda    *  la▸t
            ```

            Segments: `l a t`"#]],
    );
}
