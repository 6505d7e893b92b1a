//! Tableaux that are pasted into a `.tableau` file from Word, Markdown and LaTeX.

use super::editing::apply;
use super::helpers::{analyse, codes, read};
use crate::api::{Clipboard, pasted_tableaux};
use crate::syntax::{Format, offset_at};

const CLEAN: &str = "  /mat/ | NoCoda | Max\n☞ ma    |        | *\n  mat   | *!     |\n";

/// What is pasted, with single spaces.
fn pasted(text: &str, html: &str) -> Option<String> {
    let native = pasted_tableaux(Clipboard { text, html })?;
    assert_eq!(codes(&analyse(Format::Tableau, &native)), [""; 0], "{native}");
    Some(native.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ") + "\n").collect())
}

#[test]
fn a_table_from_word_keeps_its_merged_cells_and_symbols() {
    let html = "<html><head><style><!-- td {color:red} --></style></head><body><!--StartFragment-->
        <table class=MsoTableGrid border=1><tr style='mso-yfti-irow:0'>
          <td width=156 colspan=3><p class=MsoNormal>/an<sub>1</sub>t/<o:p></o:p></p></td>
          <td><p><span style='font-variant:small-caps'>No-</span></p>\r\n<p>Coda</p></td>
          <td><p>*<span style='font-family:Symbol'>s</span></p></td></tr>
        <tr><td><p><![if !supportLists]><span>a.<span style='font:7.0pt \"Times\"'>&nbsp;&nbsp; </span></span><![endif]></p></td>
          <td><p><span style='font-family:\r\n Wingdings;mso-ascii-font-family:Calibri'><span
            style='mso-char-type:symbol'>F</span></span></p></td>
          <td><p>Fa</p></td><td><p><o:p>&nbsp;</o:p></p></td><td style='background:#D9D9D9'><p>*</p></td></tr>
        <tr><td>b.<td><td>an<sub>1</sub>t<sup>h</sup><td>*!<td></table>";
    let expected = "/an₁t/ | No-Coda | *σ\na. ☞ Fa | | *\nb. an₁tʰ | *! |\n";
    assert_eq!(pasted("", html).unwrap(), expected);
}

#[test]
fn an_input_may_span_its_rows() {
    let html = "<table><tr><th>Input<th>Candidates<th>NoCoda<th>Max<tr><td rowspan=2>/mat/<td>☞ ma<td><td>*\
        <tr><td>mat<td>*!<td></table>";
    assert_eq!(pasted_tableaux(Clipboard { text: "", html }).unwrap(), CLEAN);
}

#[test]
fn text_from_word_markdown_and_latex_becomes_one_tableau() {
    for text in [
        "/mat/\tNoCoda\tMax\r\n☞\tma\t\t*\r\n\tmat\t*!\t\r\n",
        "\t/mat/\tNoCoda\tMax\n☞\tma\t\t*\n\tmat\t*!",
        "/mat/\tNoCoda\tMax\nF\tma\t\t*\n\tmat\t*!\t\n",
        "mat\t\tNoCoda\tMax\n☞\tma\t\t*\n\tmat\t*!\n",
        "| /mat/ | **NoCoda** | `Max` |\n|:--|:-:|:-:|\n| ☞ *ma* | | \\* |\n| mat | \\*! | |\n",
        "/mat/ & NoCoda & Max \\\\ \\hline\n\\ding{43} ma & & * \\\\\nmat & *! & \\\\\n",
        &read("tests/cases/ot-tableau.tex"),
    ] {
        assert_eq!(pasted_tableaux(Clipboard { text, html: "<div>no table</div>" }).as_deref(), Some(CLEAN), "{text}");
    }
    let labelled = "/mat/\tNoCoda\tMax\na.\t☞\tma\t\t*\nb.\t\tmat\t*!\t\n";
    assert_eq!(pasted(labelled, "").unwrap(), "/mat/ | NoCoda | Max\na. ☞ ma | | *\nb. mat | *! |\n");
}

#[test]
fn other_text_is_pasted_as_it_is() {
    let with_latex = format!("{CLEAN}\n{}", read("tests/cases/ot-tableau.tex"));
    for text in [
        CLEAN,
        "ma",
        "☞ ma\t\t*\nmat\t*!\t\n",
        "markedness NoCoda\n\n/mat/\tNoCoda\n☞ ma\t\nmat\t*!\n",
        "# Codas\tand more\n/mat/\tNoCoda\n☞ ma\t\nmat\t*!\n",
        "sg\tpl\ncat\tcats\n",
        "\\begin{itemize}\\item A\\end{itemize}",
        &with_latex,
    ] {
        assert_eq!(pasted(text, ""), None, "{text}");
    }
}

#[test]
fn latex_in_a_tableau_file_gets_one_diagnostic_and_a_fix() {
    let tabular = "\\begin{center}\n\\begin{tabular}{l|c|c}\n/mat/ & NoCoda & Max \\\\\n\n\\ding{43} ma & & * \\\\\n\
        mat & *! &\n\\end{tabular}\n\\end{center}\n";
    for latex in [&read("tests/cases/ot-tableau.tex"), tabular] {
        let analysis = analyse(Format::Tableau, &format!("# A\n{latex}\n{CLEAN}"));
        assert_eq!(codes(&analysis), ["2 syntax"]);
        assert_eq!(apply(&analysis, offset_at(5), "Convert"), format!("# A\n{CLEAN}\n{CLEAN}"));
    }
}
