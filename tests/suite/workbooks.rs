//! Workbooks as people lay them out, and the files that are refused by name.

use serde_json::{Value, json};

use crate::helpers::{folder_with, items, json, json_in, root, run_in};

const FORMATS: [&str; 3] = ["xlsx", "xls", "ods"];

fn sample(name: &str) -> String {
    format!("tests/samples/workbooks/{name}")
}

/// The line and the first sentence of each error.
fn errors(path: &str) -> Vec<String> {
    let run = run_in(root(), &["check", path, "--format", "json"]);
    let report: Value = serde_json::from_str(&run.out).unwrap();
    let errors = items(&report["diagnostics"]).iter().filter(|diagnostic| diagnostic["severity"] == "error");
    let first_sentence = |error: &Value| error["message"].as_str().unwrap().split(". ").next().unwrap().to_owned();
    errors.map(|error| format!("{} {}", error["line"], first_sentence(error))).collect()
}

#[test]
fn the_table_is_found_on_the_sheet_that_shows() {
    let checked = sample("checked.xlsx");
    for path in ["tests/cases/starts-at-b3.xlsx", "tests/cases/hidden-sheet.xlsx", &checked] {
        assert_eq!(json(&["rank", path])["strata"], json!([["NoCoda"], ["Max"]]), "{path}");
        assert_eq!(run_in(root(), &["rank", path]).err, "", "{path}");
    }
    let hidden = json(&["rank", "tests/cases/hidden-sheet.xlsx", "--sheet", "old"]);
    assert_eq!(hidden["strata"], json!([["Max"], ["NoCoda"]]));
}

#[test]
fn each_spoilt_cell_is_an_error_on_its_row() {
    assert_eq!(errors("tests/cases/date.xlsx"), ["3 `2024-01-02` is a date"]);
    assert_eq!(
        errors("tests/cases/error-cells.xlsx"),
        [
            "4 `#NAME?` is a spreadsheet's error",
            "5 `#REF!` is a spreadsheet's error",
            "7 `=TRUE()` is a truth value",
            "8 `2024-03-01` is a date",
        ]
    );
    assert_eq!(errors(&sample("formula.xlsx")), ["2 `#UNCALCULATED!` stands for a formula with no saved result"]);
    // These also have a date among their notes, and `#N/A` for a gap.
    for format in FORMATS {
        let expected = [
            "5 `#NAME?` is a spreadsheet's error",
            "6 `2024-03-01` is a date",
            "7 `01:02:00` is a time",
            "8 `=FALSE()` is a truth value",
        ];
        assert_eq!(errors(&sample(&format!("spoilt.{format}"))), expected);
    }
}

#[test]
fn a_spoilt_form_is_not_learnt_from_after_the_sheet_is_saved_as_text() {
    let folder = folder_with(&[("a.csv", b"sg,pl\ncat,cats\nmar,1-Mar\ning,#NAME?\n")]);
    let run = run_in(folder.path(), &["export", "a.csv", "--to", "csv"]);
    assert_eq!(
        run.out.trim_start_matches('\u{feff}').lines().collect::<Vec<_>>(),
        ["sg,pl", "cat,cats", "mar,", "ing,"]
    );
    assert!(run.err.contains("`1-Mar` is a date"), "{}", run.err);
}

#[test]
fn merged_cells_of_a_paradigm_count_in_every_place() {
    for format in FORMATS {
        let run = run_in(root(), &["export", &sample(&format!("merged.{format}")), "--to", "lexicon"]);
        let table = "\
            gloss | singular nom | singular acc | plural nom | plural acc\n\
            war   | bellum       | bellum       | bella      | bella\n\
            rose  | rosa         | rosam        | rosae      | rosas\n";
        assert!(run.out.ends_with(table), "{format}: {}", run.out);
    }
}

#[test]
fn a_sheet_that_is_laid_out_as_in_print_reads_as_a_tableau_file() {
    let printed = sample("printed.xlsx");
    assert_eq!(json(&["rank", &printed])["strata"], json!([["NoCoda"], ["Dep"], ["Max"]]));
    assert_eq!(run_in(root(), &["rank", &printed]).err, "");

    for text in [
        "/mat/,Max,NoCoda\n☞ ma,*,\nmat,,*!\n",
        "/mat/,Max,NoCoda\n,,\n☞ ma,*,\n\nmat,,*!\n\nNext\n/pa/\n☞ pa\np,*\n",
        "Deletion\n\n;Max;NoCoda\n☞ ma;*\nmat;;*!\n",
        "\tmat\tMax\tNoCoda\n☞\tma\t1\t0\n\tmat\t0\t1\n",
        "(3),Input: /mat/,Max,NoCoda\na.,> ma,*\nb.,mat,,*\n",
        "\"/mat/\n'rug'\",Max,NoCoda\n☞ ma,*,\nmat,,*!\n",
        ",1,2,\n/mat/,Max,NoCoda,H\n☞ ma,-1,,-1\nmat,,-1,-2\n",
        "\"rank NoCoda >> Max\"\n\n/mat/,Max,NoCoda\nma,*\nmat,,*\n",
    ] {
        let folder = folder_with(&[("a.csv", text.as_bytes())]);
        assert_eq!(run_in(folder.path(), &["rank", "a.csv"]).err, "", "{text}");
        assert_eq!(json_in(folder.path(), &["rank", "a.csv"])["strata"], json!([["NoCoda"], ["Max"]]), "{text}");
    }
}

#[test]
fn a_workbook_is_known_by_its_content() {
    let bytes = |path: &str| std::fs::read(root().join(path)).unwrap();
    let folder = folder_with(&[
        ("text.xls", b"\t\t\tMax\tNoCoda\nmat\tma\t1\t1\n\tmat\t\t\t1\n"),
        ("workbook.csv", &bytes("tests/cases/starts-at-b3.xlsx")),
        ("old.txt", &bytes(&sample("merged.xls"))),
        ("open.txt", &bytes(&sample("merged.ods"))),
    ]);
    for name in ["text.xls", "workbook.csv"] {
        assert_eq!(json_in(folder.path(), &["rank", name])["strata"], json!([["NoCoda"], ["Max"]]), "{name}");
    }
    for name in ["old.txt", "open.txt"] {
        assert!(run_in(folder.path(), &["export", name, "--to", "csv"]).out.contains("rosam"), "{name}");
    }
}

#[test]
fn an_old_workbook_with_a_stray_cell_is_refused_before_its_grid_is_filled() {
    let run = run_in(root(), &["check", &sample("stray.xls")]);
    assert!(run.status == 2 && run.err.contains("too far for an .xls file"), "{}", run.err);
}

#[test]
fn a_format_that_is_not_read_is_refused_by_name() {
    let compound_file = |stream: &str| {
        let name = stream.encode_utf16().chain([0]).flat_map(u16::to_le_bytes);
        b"\xd0\xcf\x11\xe0".iter().copied().chain(name).collect::<Vec<u8>>()
    };
    let files: [(&str, &[u8], &str); 18] = [
        ("a.OTGrammar", b"ooBinaryFile\x0bOTGrammar 2\x04\0\0", "a binary Praat file"),
        ("b.txt", b"File type = \"ooTextFile\"\nObject class = \"OTMulti 2\"\n", "a Praat `OTMulti`"),
        ("c.txt", b"CONSTRAINTS\t\tMax\nrankings\t\t100\n", "Praat's spreadsheet"),
        ("a.docx", b"PK\x03\x04\0\0", "a Word document"),
        ("d.txt", b"PK\x03\x04\0\0word/document.xml", "a Word document"),
        ("e.txt", &compound_file("WordDocument"), "a Word document"),
        ("a.xlsx", &compound_file("EncryptedPackage"), "a password"),
        ("a.pdf", b"%PDF-1.4\n", "a PDF file"),
        ("a.tableau", b"{\\rtf1\\ansi /mat/ | Max}", "Rich Text"),
        ("a.xls", b"<html xmlns:x=\"urn:schemas-microsoft-com:office:excel\">", "a web page"),
        ("a.numbers", b"PK\x03\x04\0\0", "a Numbers spreadsheet"),
        ("a.zip", b"PK\x03\x04\0\0", "a zip archive"),
        ("a.tsv.gz", b"\x1f\x8b\x08\0", "gzip"),
        ("a.RData", b"\x1f\x8b\x08\0", "an R data file"),
        ("a.db", b"SQLite format 3\0", "an SQLite database"),
        ("a.png", b"\x89PNG\r\n", "a picture"),
        ("a.bin", b"\x01\x02\x03\x04\0\0\0\0", "not a text file"),
        ("a.csv", b"sg,pl\nK\xe4fer,K\xe4fer\n", "--encoding"),
    ];
    for (name, bytes, expected) in files {
        let run = run_in(folder_with(&[(name, bytes)]).path(), &["check", name]);
        assert!(run.status == 2 && run.err.contains(expected), "{name}: {}", run.err);
    }
}
