//! Layouts and markup of printed tableaux that could be taken for something else.

use super::helpers::{analyse, codes, export, marks, messages, ranking};
use super::latex::{coda_tableau, outline, tabular};
use crate::render::Target;
use crate::syntax::{Code, Format};

fn read(rows: &str) -> String {
    let analysis = analyse(Format::Latex, &tabular(rows));
    assert_eq!(codes(&analysis), [""; 0], "{rows}");
    outline(&analysis)
}

#[test]
fn an_input_may_be_in_any_row_of_its_block() {
    for body in [
        r"& ☞ ta & & * \\ \multirow{-2}{*}{/a/} & a & *! & \\ & ☞ ti & & * \\ \multirow{-2}{*}{/i/} & i & *! &",
        r"& ☞ ta & & * \\ /a/ & a & *! & \\ \midrule & ☞ ti & & * \\ \cline{2-4} /i/ & i & *! &",
        r"/a/ & ☞ ta & & * \\ \hline & a & *! & \\ \hline\hline & ☞ ti & & * \\ \hline /i/ & i & *! &",
        r"/a/ & ☞ ta & & * \\ \hline `one' & a & *! & \\ \hline /i/ & ☞ ti & & * \\ \hline & i & *! &",
    ] {
        assert_eq!(read(&format!(r"Input & Output & Onset & Dep \\ \hline {body}")), "a: ☞ta a; i: ☞ti i", "{body}");
    }
}

#[test]
fn a_missing_or_unplaced_input_is_reported() {
    let rows = r"& & Onset & Dep \\ & ☞ ta & & * \\ /a/ & a & *! & \\ & ☞ ti & & * \\ /i/ & i & *! &";
    assert!(messages(&analyse(Format::Latex, &tabular(rows)), Code::Syntax)[0].starts_with("It is not clear which"));
    assert_eq!(codes(&analyse(Format::Latex, &tabular(r"& Onset & Dep \\ ☞ ta & & * \\ a & *! &"))), ["2 layout"]);
}

#[test]
fn a_cross_is_a_star() {
    for cross in [r"\ding{55}", r"$\times$", "x", "X"] {
        for fatal in ["", "!"] {
            let rows = format!(r"/mat/ & NoCoda & Max \\ mat & {cross}{cross}{fatal} & \\ ☞ ma & & {cross}");
            let analysis = analyse(Format::Latex, &tabular(&rows));
            assert_eq!([marks(&analysis, "ma"), marks(&analysis, "mat")], ["Max 1", "NoCoda 2"], "{rows}");
        }
    }
}

#[test]
fn unknown_marks_get_an_error_beside_a_good_tableau() {
    for rows in [
        r"/tak/ & NoCoda & Max \\ ☞ tak & \viol & \\ ta & & \viol!",
        r"/tak/ & NoCoda & Max \\ tak & \viol & \\ ta & & \fatal",
        r"tak & NoCoda & Max \\ ☞ tak & & \\ ta & & yes",
    ] {
        let text = coda_tableau("mat", true) + &tabular(rows);
        assert_eq!(messages(&analyse(Format::Latex, &text), Code::Syntax).len(), 1, "{rows}");
    }
}

#[test]
fn emphasis_round_a_mark_is_no_violation() {
    let ones = [r"**\*!**", "__*!__", r"*\**", r"\***!**", r"_**\*!**_", "**1!**"].map(|mark| (mark, 1));
    for (mark, count) in ones.into_iter().chain([("**2**", 2), (r"**\*\***", 2), ("**!**", 4), ("*!*", 2)]) {
        let text = format!("| /mat/ | NoCoda | Max |\n|-|-|-|\n| ☞ ma~~t~~ | | \\* |\n| mat | {mark} | |\n");
        let analysis = analyse(Format::Markdown, &text);
        assert_eq!(marks(&analysis, "mat"), format!("NoCoda {count}"), "{mark}");
        assert_eq!(outline(&analysis), "mat: ☞ma mat");
    }
}

#[test]
fn the_signs_that_our_export_draws_read_back() {
    for rows in ["☞ pa | | * |\n☹ pati | | | *", "💣 pa | | * |\n☞ pati | | | *", "❀ pa | | * |\n☞ pati | | | *"]
    {
        let text = format!("/pat/ | NoCoda | Max | Dep\n{rows}\npat | *! | |\n");
        let latex = export(&analyse(Format::Tableau, &text), Target::Latex).unwrap().text;
        assert_eq!(ranking(Format::Latex, &latex), ranking(Format::Tableau, &text), "{rows}");
        let native = export(&analyse(Format::Latex, &latex), Target::Tableau).unwrap().text;
        assert!(rows.matches(['☹', '💣', '❀']).all(|sign| native.contains(sign)), "{native}");
    }
}

#[test]
fn a_name_is_one_constraint_in_any_case() {
    let count = |first: &str, second: &str| {
        let text = [first, second].map(|names| tabular(&format!(r"/mat/ & {names} \\ ☞ ma & & * \\ mat & *! &")));
        analyse(Format::Latex, &text.concat()).constraints().len()
    };
    assert_eq!(count("NoCoda & Max-IO", r"\textsc{no-coda} & \textsc{max-io}"), 2);
    assert_eq!(count("*N & Ident[-voi]", "*n & Ident[voi]"), 4);
    assert_eq!(count("Max-V & Max-v", "Max-v & Dep"), 3);
}

#[test]
fn titles_and_glosses_are_neither_candidates_nor_names() {
    for rows in [
        r"Input: /pat/ & NoCoda & Max \\ Candidates & & \\ ☞ pa & & * \\ pat & *! &",
        r"/pat/ & NoCoda & Max \\ ☞ pa & & * \\ `cat' & & \\ pat & *! &",
        r"& Markedness & Faithfulness \\ /pat/ & NoCoda & Max \\ ☞ pa & & * \\ pat & *! &",
        r"& \multicolumn{2}{c}{High} & Low \\ /pat/ & NoCoda & Onset & Max \\ ☞ pa & & & * \\ pat & *! & &",
    ] {
        assert_eq!(read(rows), "pat: ☞pa pat");
        assert_eq!(marks(&analyse(Format::Latex, &tabular(rows)), "pa"), "Max 1", "{rows}");
    }
}

#[test]
fn a_second_input_needs_no_slashes() {
    for names in ["Dep & Max", "&"] {
        let rows = format!(
            r"\multicolumn{{2}}{{l}}{{/pat/}} & NoCoda & Max \\ ☞ & pa & & * \\ & pat & *! & \\ \hline
            \multicolumn{{2}}{{l}}{{tak}} & {names} \\ ☞ & ta & & * \\ & taki & *! &"
        );
        assert_eq!(read(&rows), "pat: ☞pa pat; tak: ☞ta taki");
    }
}

#[test]
fn struck_out_letters_are_deleted_but_whole_forms_and_marks_are_not() {
    for command in [r"\sout", r"\st", r"\cancel"] {
        let rows =
            format!(r"/tak/ & NoCoda & Max \\ ☞ ta{command}{{k}} & & {command}{{*}} \\ b. {command}{{tak}} & *! &");
        assert_eq!(read(&rows), "tak: ☞ta tak");
        assert_eq!(marks(&analyse(Format::Latex, &tabular(&rows)), "ta"), "Max 1");
    }
}

#[test]
fn a_typology_is_no_tableau() {
    for corner in ["Language", ""] {
        let typology = tabular(&format!(r"{corner} & Onset & Max \\ Hawaiian & * & \checkmark \\ Arabic & & *"));
        let analysis = analyse(Format::Latex, &(typology + &coda_tableau("mat", true)));
        assert_eq!((outline(&analysis), codes(&analysis)), ("mat: ☞ma mat".into(), Vec::new()));
    }
}
