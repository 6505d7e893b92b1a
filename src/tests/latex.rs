//! The tableaux of LaTeX manuscripts and Markdown documents.

use itertools::Itertools;

use super::helpers::{analyse, analyse_file, analyse_with, codes, export, marks, messages, ranking};
use crate::analysis::Analysis;
use crate::render::Target;
use crate::syntax::{Code, Format};

/// A tableau on four lines, in which deleting the coda wins or loses.
pub(super) fn coda_tableau(input: &str, deletes: bool) -> String {
    let (hand, other, columns) =
        if deletes { (r"[\Optimal]", "", "NoCoda}\\const{Max") } else { ("", r"[\Optimal]", "Max}\\const{NoCoda") };
    let (first, second) =
        if deletes { (r"\vio{}\vio{*}", r"\vio{*!}\vio{}") } else { (r"\vio{*!}\vio{}", r"\vio{}\vio{*}") };
    format!(
        "\\begin{{tableau}}{{c|c}}\\inp{{/{input}/}}\\const{{{columns}}}\n\\cand{hand}{{ma}}{first}\n\\cand{other}{{mat}}{second}\n\\end{{tableau}}\n"
    )
}

/// Each tableau as its input and its candidates, with a ☞ before the winner.
pub(super) fn outline(analysis: &Analysis) -> String {
    let tableaux = analysis.tableaux().unwrap().tableaux().map(|placed| {
        let hand = |row| if placed.tableau.winner() == Some(row) { "☞" } else { "" };
        let mut forms = placed.tableau.rows.indices().map(|row| format!("{}{}", hand(row), placed.form(row)));
        format!("{}: {}", placed.tableau.input.text, forms.join(" "))
    });
    tableaux.format("; ").to_string()
}

pub(super) fn tabular(rows: &str) -> String {
    format!("\\begin{{tabular}}{{|lll||c|c|}}\\hline\n{rows}\n\\end{{tabular}}\n")
}

#[test]
fn the_ot_tableau_case_is_ranked() {
    let analysis = analyse_file("tests/cases/ot-tableau.tex");
    assert_eq!(analysis.ranking().unwrap().to_string(), "NoCoda ≫ Max");
    assert_eq!(analysis.diagnostics(), []);
}

#[test]
fn every_usual_layout_gives_one_tableau() {
    let tableaux = [
        tabular(
            r"\multicolumn{3}{|c||}{Input: /mat/} & \textsc{NoCoda} & {\sc Max} \\[0.5ex] \hline\hline
            a. & \ding{43} & ma & & \cellcolor[gray]{0.8}* \\ \hdashline b. & & mat & *! & \cellcolor{gray!20} \\ \hline",
        ),
        tabular(
            r"& & /mat/ & \rotatebox[origin=c]{90}{NoCoda~} & Max\footnote{See & compare.} \\ % a & b \\
            \HandRight & a & [ma] & & $\ast$ \\ & b & [mat] & $^{*}$! & \tabularnewline",
        ),
        tabular(r"\toprule /mat/ & NoCoda & Max \\ \midrule $\rightarrow$ ma & 0 & 1 \\ mat & 1 W & L \\ \bottomrule"),
        tabular(r"/mat/ & NoCoda & Max \\ a. ma & & * \\ b. mat & *! & \\ \multicolumn{3}{l}{After Kager.}"),
        tabular(r"Input & Output & NoCoda & Max \\ \multirow{2}*{/mat/} & \ding{43} ma & & * \\ & mat & *! & \\"),
        tabular(r"& & \multicolumn{2}{c}{Constraints} \\ & /mat/ & NoCoda & Max \\ ☞ & ma & & * \\ & mat & * &"),
        tabular(r"/mat/ & NoCoda & Max & \\ ma & & * & \HandLeft \\ mat & * & &"),
        tabular(
            r"mat & \begin{tabular}{c}NoCoda\\\end{tabular} & Max \\ \hand ma & \checkmark & * \\ mat & * & \ding{51}",
        ),
        tabular(r"/mat/ & NoCoda & Max \\ \includegraphics{hand} ma & & \only<2->{*} \\ mat\tikzmark{a} & \loud{*!} &"),
        format!(r"\begin{{tabular}}{{cc}} {} & text \end{{tabular}}", coda_tableau("mat", true)),
        r"\begin{OTtableau}{2} \OTsolids{1} \OTtoprow [/mat/] {NoCoda,\Max}
            \OTcandrow [\OThand]{[ma]} { ,*} \OTcandrow {[mat]} {*!, } \end{OTtableau}"
            .to_owned(),
        r"\begin{OTcomparative}{2} \OTtoprow [/mat/] {NoCoda,Max}
            \OTwinrow {ma} { ,*} \OTcandrow {mat} {\OTcompviol[*]{W},\OTcompviol{L}} \end{OTcomparative}"
            .to_owned(),
        r"\newcommand{\con}[1]{& \textsc{#1}} \def\bad{*!} \let\pick\HandRight \newcommand\row[4][]{\\ #1 #2 & #3 & #4}
            \newenvironment{ot}[1]{\begin{tabular}{l|c|c} /#1/}{\end{tabular}}
            \begin{ot}{mat} \con{NoCoda} \con{Max} \row[\pick]{ma}{}{*} \row{mat}{\bad}{} \end{ot}"
            .to_owned(),
    ];
    for text in tableaux {
        let analysis = analyse(Format::Latex, &text);
        assert_eq!(outline(&analysis), "mat: ☞ma mat", "{text}");
        assert_eq!((marks(&analysis, "ma"), marks(&analysis, "mat")), ("Max 1".into(), "NoCoda 1".into()), "{text}");
        assert_eq!(analysis.diagnostics(), [], "{text}");
    }
}

#[test]
fn a_table_may_hold_several_tableaux() {
    for rows in [
        r"/mat/ & NoCoda & Max \\ ☞ ma & & * \\ mat & * & \\ /pak/ & Max & NoCoda \\ ☞ pa & * & \\ pak & & *",
        r"/mat/ & NoCoda & Max \\ ☞ ma & & * \\ mat & * & \\ /pak/ & & \\ ☞ pa & & * \\ pak & * &",
        r"& & NoCoda & Max \\ /mat/ & ☞ ma & & * \\ & mat & * & \\ /pak/ & ☞ pa & & * \\ & pak & * &",
    ] {
        let analysis = analyse(Format::Latex, &tabular(rows));
        assert_eq!(outline(&analysis), "mat: ☞ma mat; pak: ☞pa pak", "{rows}");
        assert_eq!(marks(&analysis, "pak"), "NoCoda 1", "{rows}");
    }
}

#[test]
fn a_remark_in_the_margin_is_no_input() {
    let analysis = analyse(Format::Latex, &tabular(r"& /mat/ & NoCoda & Max \\ & ☞ ma & & * \\ FFC & mat & *! &"));
    assert_eq!(outline(&analysis), "mat: ☞ma FFC mat");
}

#[test]
fn comparative_tables_are_read() {
    for rows in [
        r"Input & Winner & Loser & Max & NoCoda \\ /mat/ & ma & mat & L & W \\ /pak/ & pa & pak & L & W",
        r"Input & W $\sim$ L & Max & NoCoda \\ /mat/ & ma $\sim$ mat & L & W \\ /pak/ & pa $\succ$ pak & L & W",
        r"& & Max & NoCoda \\ a. & /mat/ `rug' & L & W \\ & ma $\succ$ mat \\ b. & /pak/ & L & W \\ & pa $\succ$ pak",
    ] {
        let analysis = analyse(Format::Latex, &tabular(rows));
        assert_eq!(outline(&analysis), "mat: ☞ma mat; pak: ☞pa pak", "{rows}");
        assert_eq!(marks(&analysis, "pak"), "NoCoda 1", "{rows}");
    }
}

#[test]
fn weights_may_stand_beside_the_input() {
    let rows = r"& & & *Coda & Max \\ /mat/ & obs & score & 3 & 1 \\ a. ma & 9 & 1 & 0 & 1 \\ b. mat & 0 & 3 & 1 & 0";
    let analysis = analyse(Format::Latex, &tabular(rows));
    assert_eq!(outline(&analysis), "mat: ☞ma mat");
    assert_eq!(analysis.constraints().len(), 2);
    assert_eq!(codes(&analysis), [""; 0]);
}

#[test]
fn commands_become_the_letters_that_they_print() {
    for (typed, printed) in [
        (r#"\textipa{""f@U.n@"tIS.\s{n}}"#, "ˌfəʊ.nəˈtɪʃ.n̩"),
        (r"\textipa{\*r\;R\:t\!b\r*n\|[t\t{tS}a:N\super h}", "ɹʀʈɓn̥t̪t͡ʃaːŋʰ"),
        (r"\textglotstop\textschwa{}\textsubring{l}\ae\ng", "ʔəl̥æŋ"),
        (r#"n\'\i\~{a}\"o\v s\c{c}\'{\={e}}"#, "níãöšçḗ"),
        (r"an$_1$t\textsubscript{2}k$^w$a$_{\mu\mu}$", "an₁t₂kʷa_μμ"),
        (r"($\acute{\sigma}\sigma$)\underline{ta}\#", "(σ́σ)ta#"),
    ] {
        let analysis = analyse(Format::Latex, &tabular(&format!(r"/x/ & A \\ ☞ {typed} & *")));
        assert_eq!(outline(&analysis), format!("x: ☞{printed}"));
    }
}

#[test]
fn candidates_are_in_tipa_unless_that_is_turned_off() {
    let tableau = r"\begin{tableau}{c}\inp{\ips{SIp}}\const{A}\cand[\Optimal]{SI}\vio{}\cand*{CV}\vio{*!}\end{tableau}";
    let read = |text: &str| outline(&analyse(Format::Latex, text));
    assert_eq!(read(tableau), "ʃɪp: ☞ʃɪ CV");
    assert_eq!(read(&format!(r"\usepackage[notipa]{{ot-tableau}}{tableau}")), "SIp: ☞SI CV");
    assert_eq!(read(&tableau.replace("SIp", "ʃIp")), "ʃIp: ☞SI CV");
}

#[test]
fn other_tables_and_quoted_source_are_passed_over() {
    let tableau = coda_tableau("mat", true);
    for text in [
        tabular(r"& Subject & Object \\ German & * & \checkmark \\ Dutch & * & *"),
        tabular(r"& /p/ & /t/ \\ /a/ & 12 & 3 \\ /i/ & 4 & 0"),
        tabular(r"Factor & Estimate & p \\ Age & 0.3 & *** \\ Sex & 0.1 & *"),
        tabular(r"UR & /bad/ & /bada/ \\ Devoicing & bat & -- \\ SR & [bat] & [bada]"),
        tabular(r"Input & Output & Max \\ /mat/ & ma & * \\ /pak/ & pa & *"),
        tabular(r"Type & Tune \\ Question & L+H* !H\% \\ Statement & L* L\%"),
        format!("\\begin{{verbatim}}{tableau}\\end{{verbatim}} \\iffalse {tableau} \\fi \\end{{document}} {tableau}"),
        tableau.lines().map(|line| format!("% {line}\n")).collect(),
        format!("% manicule: skip\n{tableau}"),
    ] {
        let analysis = analyse(Format::Latex, &text);
        assert_eq!(codes(&analysis), ["1 syntax"], "{text}");
        assert!(messages(&analysis, Code::Syntax)[0].starts_with("No tableau was found."), "{text}");
    }
}

#[test]
fn a_tableau_that_cannot_be_read_is_reported_on_its_line() {
    let good = coda_tableau("mat", true);
    for (bad, code, message) in [
        (tabular(r"☞ ma & & * \\ mat & *! &"), "5 syntax", "This looks like a tableau"),
        (tabular(r"/pak/ & A & B \\ ☞ pa & & \x \\ pak & *! & \x"), "6 syntax", r"What `\x` prints"),
        (tabular("/pak/ & A & B \\\\ ☞ pa & & * \\\\\n pak & *! & yes?"), "7 syntax", "`yes?` is not a mark"),
        (tabular(r"/pak/ & A & B \\ \x pa & & * \\ pak & * &"), "6 syntax", r"What `\x` prints"),
        (tabular(r"/pak/ & A & B \\ ☞ pa & & \x{20} \\ pak & * &"), "6 syntax", r"What `\x` prints"),
        (good.replace("\\end{tableau}", ""), "5 syntax", r"This tableau has no `\end`"),
    ] {
        let analysis = analyse(Format::Latex, &format!("{good}{bad}"));
        assert_eq!(codes(&analysis), [code], "{bad}");
        assert!(messages(&analysis, Code::Syntax)[0].starts_with(message), "{bad}");
    }
}

#[test]
fn a_conflict_is_reported_once_unless_the_languages_differ() {
    let (first, second) = (coda_tableau("mat", true), coda_tableau("pak", false));
    assert_eq!(codes(&analyse(Format::Latex, &format!("{first}{second}"))), ["3 inconsistent-support"]);
    for comment in ["language Dutch", "skip"] {
        let text = format!("{first}% manicule: {comment}\n{second}");
        assert_eq!(analyse(Format::Latex, &text).diagnostics(), [], "{comment}");
    }
    let text =
        format!("% manicule: language A\n{first}% manicule: language B\n{second}% manicule: language A\n{second}");
    assert_eq!(codes(&analyse(Format::Latex, &text)), ["4 inconsistent-support"]);
    assert_eq!(codes(&analyse(Format::Latex, &format!("% manicule: skp\n{first}"))), ["1 syntax"]);
}

#[test]
fn a_ranking_that_fails_on_purpose_is_no_error() {
    let failing = tabular(r"& & /mat/ & Max & NoCoda \\ \frownie & a. & ma & *! & \\ \bomb & b. & mat & & *");
    let analysis = analyse(Format::Latex, &failing);
    assert_eq!((analysis.ranking().unwrap().to_string(), analysis.diagnostics()), ("NoCoda ≫ Max".into(), Vec::new()));
    let hopeless = failing.replace("& & *", "& &");
    assert_eq!(codes(&analyse(Format::Latex, &hopeless)), ["2 note"]);
    assert_eq!(
        codes(&analyse(Format::Latex, &hopeless.replace(r"\frownie", "☞").replace(r"\bomb", "").replace('!', ""))),
        ["2 harmonically-bounded"]
    );
}

#[test]
fn the_printed_order_and_fatal_marks_are_checked() {
    let swapped = tabular("& & /mat/ & Max & NoCoda \\\\\n ☞ & a. & ma & * & \\\\\n & b. & mat & & *!");
    assert_eq!(codes(&analyse(Format::Latex, &swapped)), ["4 layout"]);
    assert_eq!(codes(&analyse(Format::Latex, &swapped.replace("c|c", "c:c"))), [""; 0]);
    let early = tabular("& & /mat/ & A & B \\\\\n ☞ & a. & ma & * & \\\\\n & b. & mat & *! & *");
    assert_eq!(codes(&analyse(Format::Latex, &early)), ["4 notation"]);
}

#[test]
fn comments_may_declare_constraints() {
    let text = format!(
        "% manicule: markedness NoCoda = C .\n% manicule: faithfulness Max = max\n{}",
        coda_tableau("mats", true)
    );
    assert!(codes(&analyse(Format::Latex, &text)).contains(&"4 miscounted".to_owned()));
}

#[test]
fn macros_are_found_in_other_files() {
    let chapter = tabular(r"/mat/ & NoCoda & Max \\ \pick ma & & \v* \\ mat & \bad & ").replace(r"\v", "");
    let macros = ("local/macros.tex", r"\newcommand{\pick}{\ding{43}}\newcommand{\bad}{*!}");
    let root = ("local/book.tex", r"\input{macros}");
    for start in [r"\input{local/macros}", "% !TEX root = local/book.tex\n"] {
        let analysis = analyse_with(Format::Latex, &format!("{start}{chapter}"), &[macros, root]);
        assert_eq!((outline(&analysis), codes(&analysis)), ("mat: ☞ma mat".into(), Vec::new()), "{start}");
    }
    let tableau = coda_tableau("mat", true);
    let analysis = analyse_with(Format::Latex, &format!("{tableau}\\include{{two}}"), &[("two.tex", &tableau)]);
    assert_eq!(codes(&analysis), ["5 layout"]);
}

#[test]
fn runaway_macros_and_deep_groups_end() {
    let runaway = r"\def\a{\b\b\b}\def\b{\a\a\a}\a";
    assert_eq!(codes(&analyse(Format::Latex, runaway)), ["1 limit"]);
    let deep = tabular(&format!(r"/x/ & A \\ ☞ a{}{} & *", r"\'{^".repeat(20_000), "}".repeat(20_000)));
    assert_eq!(analyse(Format::Latex, &deep).tableaux().unwrap().tableaux().count(), 1);
}

#[test]
fn our_own_export_reads_back() {
    for name in ["devoicing", "syllables"] {
        let original = analyse_file(&format!("examples/{name}.tableau"));
        let read_back = analyse(Format::Latex, &export(&original, Target::Latex).unwrap().text);
        assert_eq!(read_back.ranking().unwrap().to_string(), original.ranking().unwrap().to_string());
        assert_eq!(codes(&read_back), [""; 0]);
        let native = export(&read_back, Target::Tableau).unwrap().text;
        assert_eq!(outline(&analyse(Format::Tableau, &native)), outline(&read_back));
    }
    let support = analyse(Format::Tableau, "support | A | B\n/mat/ ma ~ mat | L | W\n");
    assert_eq!(ranking(Format::Latex, &export(&support, Target::Latex).unwrap().text), "B ≫ A");
}

#[test]
fn the_tableaux_of_a_markdown_document_are_read() {
    let text = "# Codas\n| Word | Gloss |\n|-|-|\n| ma | rug |\n\nSo:\n| | /mat/ | NoCoda | Max |\n|-|-|-|-|\n\
        | &#9758; | ma | | \\* |\n| | mat | \\*! | ? |\n";
    let analysis = analyse(Format::Markdown, text);
    assert_eq!((outline(&analysis), codes(&analysis)), ("mat: ☞ma mat".into(), vec!["10 syntax".into()]));
}
