//! Linguists' own files, with reference answers. They are not ours to ship: `MANICULE_CORPUS` names their folder.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use itertools::Itertools;
use manicule::analysis::{Analysis, Options};
use manicule::disk::{self, Disk};
use manicule::render::{self, Request, Target};
use manicule::syntax::{Code, Format};
use serde_json::Value;

use crate::helpers::*;

fn corpus() -> PathBuf {
    std::env::var_os("MANICULE_CORPUS").expect("MANICULE_CORPUS names the corpus").into()
}

fn run(command: &str) -> Value {
    json_in(&corpus(), &command.split(' ').collect_vec())
}

fn open(file: &str) -> Analysis {
    let disk = Disk {
        encoding: disk::encoding("macintosh").ok().filter(|_| file.contains("english-2001")),
        ..Disk::default()
    };
    let opened =
        disk.open(&corpus().join(file), None, Options::default()).unwrap_or_else(|reason| panic!("{file}: {reason}"));
    Analysis::new(opened.source, &opened.text)
}

/// The rows of a table, by the names of its columns. A repeated name gets a `'`.
fn table(file: &str) -> Vec<BTreeMap<String, String>> {
    let text = String::from_utf8_lossy(&std::fs::read(corpus().join(file)).unwrap()).into_owned();
    let mut lines = text.lines().map(|line| line.split('\t').map(str::to_owned).collect_vec());
    let mut seen = BTreeSet::new();
    let names = lines
        .next()
        .unwrap()
        .into_iter()
        .map(|name| if seen.insert(name.clone()) { name } else { name + "'" })
        .collect_vec();
    lines.map(|cells| names.iter().cloned().zip(cells).collect()).collect()
}

fn expected() -> BTreeMap<String, Value> {
    serde_json::from_slice(&std::fs::read(corpus().join("tableaux/expected.json")).unwrap()).unwrap()
}

fn set(names: &Value) -> BTreeSet<String> {
    items(names).iter().map(Value::to_string).collect()
}

fn strata(strata: &Value) -> Vec<BTreeSet<String>> {
    items(strata).iter().map(set).collect()
}

fn correlation(points: &[(f64, f64)]) -> f64 {
    let mean = |of: &dyn Fn(&(f64, f64)) -> f64| points.iter().map(of).sum::<f64>() / points.len() as f64;
    let (x, y) = (mean(&|point| point.0), mean(&|point| point.1));
    mean(&|point| (point.0 - x) * (point.1 - y))
        / (mean(&|point| (point.0 - x).powi(2)) * mean(&|point| (point.1 - y).powi(2))).sqrt()
}

/// The confidence of each output of each wug.
fn confidences(command: &str) -> BTreeMap<(String, String), f64> {
    let text = |value: &Value| value["form"].as_str().unwrap().to_owned();
    let all = run(command)["predictions"].take();
    items(&all)
        .iter()
        .flat_map(|wug| {
            items(&wug["outputs"])
                .iter()
                .map(move |output| ((text(wug), text(output)), output["confidence"].as_f64().unwrap()))
        })
        .collect()
}

#[test]
#[ignore = "needs MANICULE_CORPUS"]
fn tableaux_give_their_rankings_bases_and_typologies() {
    for (file, want) in expected() {
        let file = format!("tableaux/{file}");
        if let Some(code) = want.get("diagnostic") {
            assert!(
                items(&run(&format!("check {file}"))["diagnostics"]).iter().any(|found| found["code"] == *code),
                "{file}"
            );
            continue;
        }
        let analysis = open(&file);
        let tableaux = analysis.tableaux().unwrap();
        let size = [
            tableaux.tableaux().count(),
            tableaux.tableaux().map(|own| own.tableau.rows.len()).sum(),
            tableaux.constraints.len(),
        ];
        assert_eq!(
            size.map(Value::from),
            ["tableaux", "candidates", "constraints"].map(|key| want[key].clone()),
            "{file}"
        );
        let got = run(&format!("rank {file} --basis"));
        assert_eq!(got["consistent"], want["consistent"], "{file}");
        if want["consistent"] == true {
            let rules = |basis: &Value| {
                items(basis).iter().map(|rule| (set(&rule["w"]), set(&rule["l"]))).collect::<BTreeSet<_>>()
            };
            assert_eq!(rules(&got["basis"]), rules(&want["basis"]), "{file}");
            for learner in ["rcd", "bcd", "lfcd"] {
                assert_eq!(
                    strata(&run(&format!("rank {file} --learner {learner}"))["strata"]),
                    strata(&want[learner]),
                    "{file} {learner}"
                );
            }
        }
        if let Some(languages) = want.get("languages") {
            assert_eq!(run(&format!("typology {file} --count"))["count"], *languages, "{file}");
        }
        if tableaux.has_variation() {
            assert_eq!(run(&format!("weights {file}"))["converged"], true, "{file}");
        }
    }
}

#[test]
#[ignore = "needs MANICULE_CORPUS"]
fn tableaux_rank_the_same_after_every_export() {
    for file in expected().keys().filter(|file| !file.contains("Greek_as_work")) {
        let analysis = open(&format!("tableaux/{file}"));
        for (target, format) in [
            (Target::Tableau, Format::Tableau),
            (Target::Otsoft, Format::Otsoft),
            (Target::Csv, Format::Otsoft),
            (Target::Praat, Format::Praat),
        ] {
            let export =
                render::export(&analysis, Request { target, at: None, is_comparative: false, destination: None })
                    .unwrap();
            if export.losses.iter().all(|loss| !loss.contains("kinds")) {
                let again = Analysis::new(manicule::analysis::Source::detached(format), &export.text);
                assert_eq!(
                    again.ranking().unwrap().strata(),
                    analysis.ranking().unwrap().strata(),
                    "{file} as {target:?}"
                );
            }
        }
    }
}

#[test]
#[ignore = "needs MANICULE_CORPUS"]
fn praat_files_rank_as_their_otsoft_twins() {
    for name in
        ["chuckchee_stress", "pater_example", "sa-shi", "voice_tableau", "russian_preps_linzen_et_al_2013_grammar"]
    {
        let [otsoft, praat, winners] = ["txt", "OTGrammar", "PairDistribution"]
            .map(|extension| run(&format!("rank tableaux/gouskova/{name}.{extension}")));
        assert_eq!((&praat["consistent"], &praat["strata"]), (&otsoft["consistent"], &otsoft["strata"]), "{name}");
        assert_eq!(praat["strata"], winners["strata"], "{name}");
    }
    let apriori = run(
        "rank tableaux/hayes/TinyIllustrativeFile.txt --apriori tableaux/hayes/TinyIllustrativeFile_apriori.txt --basis",
    );
    assert!(
        items(&apriori["basis"]).iter().any(|rule| rule["w"][0] == "*NoOns" && set(&rule["l"]).contains("\"Max\""))
    );
}

/// The sizes are those that `grep`, `cut` and `sort -u` count.
#[test]
#[ignore = "needs MANICULE_CORPUS"]
fn the_other_files_are_read_whole() {
    let praat = [
        ("jarosz/PAKAGrammar.txt", 16),
        ("jarosz/TS2000Grammar_secondary.txt", 62),
        ("sanders/Ilokano_data.txt", 7),
        ("gouskova/dzh_grammar.txt", 8),
        ("maxent.ot/sample_hu_wug.txt", 1703),
    ];
    let lexicons = [
        ("english-2001/CELEXFull.in", 4253, 2),
        ("english-ipa/CELEXFull_unicode.in", 4253, 2),
        ("english-ipa/saved-by-excel.in", 4253, 2),
        ("hungarian/lakok_binary.in", 976, 2),
        ("latin/nouns.lexicon", 1687, 6),
        ("french/vlexique.csv", 5249, 51),
        ("paralex-latin/latin.package.json", 494, 6),
        ("paralex-latin/forms.csv", 494, 6),
        ("paralex-tiny/test.package.json", 4, 3),
        ("unimorph/mlt.tsv", 112, 32),
        ("unimorph/yid.tsv", 803, 29),
    ];
    let is_readable = |analysis: &Analysis| {
        analysis
            .diagnostics_where(|code| matches!(code, Code::Syntax | Code::Limit))
            .into_iter()
            .map(|found| found.message)
            .collect_vec()
    };
    for (file, count) in praat {
        let analysis = open(&format!("tableaux/{file}"));
        assert_eq!(
            (analysis.tableaux().unwrap().tableaux().count(), is_readable(&analysis)),
            (count, vec![]),
            "{file}"
        );
    }
    for (file, words, cells) in lexicons {
        let analysis = open(&format!("lexicons/{file}"));
        let lexicon = analysis.lexicon().unwrap();
        assert_eq!(
            (lexicon.attested_words().count(), lexicon.cells.len(), is_readable(&analysis)),
            (words, cells, vec![]),
            "{file}"
        );
    }
    let with_hayes = json(&[
        "wug",
        "tests/samples/neutralization.lexicon",
        "--features",
        corpus().join("lexicons/features/hayes.tsv").to_str().unwrap(),
    ]);
    assert_eq!(with_hayes["predictions"][0]["outputs"][0]["form"], "loptoris");
}

const ENGLISH: &str = "wug lexicons/english-2001/CELEXFull.in --encoding macintosh --no-repairs";

#[test]
#[ignore = "needs MANICULE_CORPUS"]
fn english_matches_the_reference() {
    for (name, flags) in [("plain", "--impugnment off"), ("published", "--confidence 0.55 --impugnment 0.95")] {
        let (got, want) =
            (confidences(&format!("{ENGLISH} {flags}")), table(&format!("lexicons/english-2001/expected-{name}.tsv")));
        assert_eq!(got.len(), want.len());
        for row in want {
            assert!(
                (got[&(row["form"].clone(), row["output"].clone())] - row["confidence"].parse::<f64>().unwrap()).abs()
                    < 0.001,
                "{row:?}"
            );
        }
    }
}

/// The published table spells its verbs, and names their changes in IPA. The input file has its own alphabet.
fn transcribed(text: &str) -> String {
    let spellings = "ind=Ynd y'=Y ize=Yz ice=Ys ife=Yf ide=Yd ire=Yr afe=@f ake=@k ape=@p are=@r ace=@s ude=Wd dge=J sh=S ch=C \
        qu=kw sc=sk ee=! ea=! oo=W oi=O ay=@ ur=’ ng=N nk=Nk zz=z ss=s ll=l ar=Ar a=Q e=E i=I u=√ @=e !=i W=u A=a";
    let ipa = "aɪ=Y aʊ=W eɪ=e oʊ=o ɛ=E ɪ=I ʌ=√ æ=Q ɔ=ç ʊ=U ∅=";
    let rules = if text.contains("->") { ipa } else { spellings };
    rules
        .split_whitespace()
        .filter_map(|rule| rule.split_once('='))
        .fold(text.to_owned(), |text, (from, to)| text.replace(from, to))
}

#[test]
#[ignore = "needs MANICULE_CORPUS"]
fn english_correlates_with_the_published_scores() {
    let got = confidences(&format!("{ENGLISH} --confidence 0.55 --impugnment 0.95"));
    let got =
        got.iter().map(|((verb, past), &score)| (verb.replace('»', ""), past.replace('»', ""), score)).collect_vec();
    let (mut regulars, mut irregulars) = (Vec::new(), Vec::new());
    for row in table("lexicons/english-2001/published.tsv") {
        let (verb, change) = (transcribed(&row["verb"]), transcribed(&row["type"]));
        let is_meant = |past: &str| match change.split_once("->") {
            Some(("", suffix)) => past == verb.clone() + suffix,
            Some((from, to)) => ["", "t"].iter().any(|end| past == verb.replace(from, to) + end),
            None if row["type"] == "regular" => past.len() > verb.len() && past.starts_with(&verb),
            None => past == verb,
        };
        let own = got.iter().filter(|output| output.0 == verb).collect_vec();
        let ours = own.iter().filter(|output| is_meant(&output.1)).map(|output| output.2).fold(0.0, f64::max);
        let points = if row["type"] == "regular" { &mut regulars } else { &mut irregulars };
        points.extend(row["confidence"].parse().ok().filter(|_| !own.is_empty()).map(|theirs| (ours, theirs)));
    }
    for points in [regulars, irregulars] {
        println!("r = {:.4} over {} forms", correlation(&points), points.len());
        assert!(points.len() > 50 && correlation(&points) > 0.99, "{points:?}");
    }
}

#[test]
#[ignore = "needs MANICULE_CORPUS"]
fn with_repairs_the_original_programs_output_is_near() {
    for name in ["english-ipa/CELEXFull_unicode", "hungarian/lakok_binary"] {
        let (got, original) = (confidences(&format!("wug lexicons/{name}.in")), table(&format!("lexicons/{name}.sum")));
        let mut best: BTreeMap<(String, String), f64> = BTreeMap::new();
        for row in original {
            let known = best.entry((row["form1"].clone(), row["form2"].clone())).or_default();
            *known = known.max(row["confidence"].parse().unwrap());
        }
        let points = best.iter().filter_map(|(key, &theirs)| Some((*got.get(key)?, theirs))).collect_vec();
        let winners = |all: &BTreeMap<(String, String), f64>| {
            all.iter().sorted_by(|a, b| a.1.total_cmp(b.1)).map(|(key, _)| key.clone()).collect::<BTreeMap<_, _>>()
        };
        let (ours, theirs) = (winners(&got), winners(&best));
        let same = theirs.iter().filter(|(wug, winner)| ours.get(*wug) == Some(winner)).count();
        let near = points.iter().filter(|point| (point.0 - point.1).abs() < 0.01).count();
        println!(
            "{name}: {} of {} outputs shared, {near} within .01, r = {:.4}; same winner for {same} of {}",
            points.len(),
            best.len(),
            correlation(&points),
            theirs.len()
        );
        assert!(correlation(&points) > 0.95 && 10 * same >= 9 * theirs.len(), "{name}");
    }
}

#[test]
#[ignore = "needs MANICULE_CORPUS"]
fn latin_matches_the_reference() {
    let pairs = run("base lexicons/latin/nouns.lexicon --top 494 --no-repairs")["pairs"].take();
    for row in table("lexicons/latin/expected-base.tsv") {
        let got = items(&pairs).iter().find(|pair| pair["from"] == row["from"] && pair["to"] == row["to"]).unwrap();
        assert!(
            ["accuracy", "confidence", "margin", "competitors"].iter().all(|&key| close(
                &got[key],
                row[key].parse().unwrap(),
                0.001
            )),
            "{row:?} {got}"
        );
    }
    for name in ["nouns", "nouns-all-os"] {
        let mut analysis = open(&format!("lexicons/latin/{name}.lexicon"));
        analysis.source.options = Options { no_repairs: true, ..Options::default() }.into();
        let analysis = Analysis::from_rope(analysis.source, analysis.text);
        let lexicon = analysis.lexicon().unwrap();
        let mapping = lexicon.mappings(&[(1, 0)], &Default::default()).unwrap().remove(0).unwrap();
        for row in table(&format!("lexicons/latin/expected-{name}.tsv")) {
            let word = lexicon
                .words()
                .find(|word| word.text(1) == row["gen"] && word.row.value(9) == Some(&row["gloss"]))
                .unwrap();
            // A nominative that is the genitive over again is not one in -s.
            let mut outputs = lexicon.derive(&mapping, word, 1);
            outputs.retain(|output| lexicon.inventory.spell(&output.form) != row["gen"]);
            for (ending, key) in [('r', "confidence"), ('s', "confidence'")] {
                let best = outputs
                    .iter()
                    .find(|output| lexicon.inventory.spell(&output.form).ends_with(ending))
                    .map_or(0.0, |output| output.rule.confidence);
                assert!((best - row[key].parse().unwrap_or(0.0)).abs() < 0.001, "{name} {row:?} {best}");
            }
        }
    }
}

/// With repairs floːs levels too, narrowly. `docs/results.md` says why.
#[test]
#[ignore = "needs MANICULE_CORPUS"]
fn latin_levels_honor_from_an_oblique_base() {
    let cells = run("base lexicons/latin/nouns.lexicon")["cells"].take();
    assert_eq!([&cells[0]["cell"], &cells[5]["cell"]], ["abl", "nom"]);
    for (flags, flos) in [("", Some("flor")), (" --no-repairs", None)] {
        let forms = run(&format!("level lexicons/latin/nouns.lexicon --to nom{flags}"))["forms"].take();
        let predicted = |attested: &str| {
            items(&forms)
                .iter()
                .find(|form| form["attested"] == attested)
                .map(|form| form["predicted"].as_str().unwrap())
        };
        assert_eq!(["honoːs", "korpus", "floːs"].map(predicted), [Some("honor"), None, flos]);
        assert!(
            items(&forms)
                .iter()
                .filter_map(|form| form["attested"].as_str())
                .all(|form| !form.ends_with("tor") && !form.ends_with("sor"))
        );
    }
}
