//! Any text, in any format: nothing panics, edits equal a fresh analysis, and formatting and export keep the meaning.

use itertools::Itertools;
use manicule::analysis::{Analysis, Edit, Effort, Source};
use manicule::foundation::CancellationToken;
use manicule::ide;
use manicule::render::{self, Request, Target, layout, preview};
use manicule::syntax::{Format, Span};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::tables::{lexicon_file, tableau_file};
use crate::helpers::{analyse, analyse_with, read};

const PIECES: &[&str] = &[
    "",
    "",
    "",
    "\n",
    "\n",
    "\n\n",
    "\r\n",
    "\r",
    " ",
    "|",
    " | ",
    "\t",
    ",",
    ";",
    "\"",
    "*",
    "*!",
    "1",
    "0",
    "-2",
    "1,5",
    "W",
    "L",
    "/",
    "/x/",
    "☞",
    "> ",
    "a. ",
    "#",
    "# ",
    "@L1",
    " @L1",
    "Max",
    "Max@L1",
    "~",
    " ~ ",
    "?",
    "[",
    "]",
    "(",
    ")",
    "{",
    "'",
    "\\",
    "`",
    "<b>",
    "ː",
    "e\u{301}",
    "\u{361}",
    "𝔞",
    "\u{feff}",
    "\u{a0}",
    "\u{2028}",
    " = ",
    ">>",
    "t",
    "a",
    "oː",
    "o:",
    "g",
    "ɡ",
    "C*",
    "α",
    "_",
    "frequency",
    "support",
    "wugs:\n",
    "\nrank Max >> NoCoda\n",
    "\nmarkedness X\n",
    "\nlearner stratified\n",
    "\nlearner lfcd\n",
    "\nthreshold 1\n",
    "\nsegments spaced\n",
    "\nfeatures none\n",
    "\nillegal s#\n",
    "\nclass N = m n\n",
    "\n/y/ | Max | New\n> y | | *\n",
    "|---|",
    "[end of tableaux]",
];

fn seeds() -> Vec<(Format, String)> {
    let native = [
        "honor.tableau",
        "pater.tableau",
        "pater-support.tableau",
        "forgotten-candidate.tableau",
        "pater.lexicon",
        "voicing.lexicon",
        "neutralization.lexicon",
    ];
    let native =
        native.map(|name| (Format::from_extension(name.as_ref()).unwrap(), read(&format!("tests/samples/{name}"))));
    let foreign = [
        (
            Format::Tableau,
            "/a/|A|B\n> a||*\nb|*|\n\n/b/|C|A\n> a||*\nb|*|\n\n/c/|D|B\n> a||* W\nb|*|\n\n/d/|E|C\n> a||*\nb|*|\n\n/e/|B|Max\n> a||*\nb|*|\n",
        ),
        (
            Format::Tableau,
            "| /a/ | A | Max |\n|---|---|---|\n| > a | * | |\n| b | | * W |\n\n/b/\tfrequency\tA\tMax\nb\t3\t1\t\nc\t1\t\t1\n",
        ),
        (
            Format::Lexicon,
            "sg | pl | @g | frequency\nta | tas | m | 2\nda | das ~ di | f\nmat | mats\n | pis\nka | ?\n",
        ),
        (
            Format::Otsoft,
            "\t\t\tNoCoda\tMax(t)\n\t\t\tNC\tMax\ntat\tta\t1\t\t1\n\ttat\t\t1\nat\ta\t\t\t1\n\tat\t2\t1\npa\tpa\t1\n\ta\t\t\t1\nka\tka\t1\n",
        ),
        (Format::Otsoft, "input,output,n,A,\"B, b\"\nx,x,1,1,0\nx,y,0,0,1\nz,z,3,0,1\nz,\"w,\",1,1,0\nq,q,1,0,0\n"),
        (
            Format::Praat,
            "\"ooTextFile\"\n\"Collection\" 2\n\"OTGrammar\" \"g\"\n2\n\"A\\s{B}\" 1 1\n\"Max\" 2 2 ! x\n1\n1 2\n1\n\"a\" 2\n\"a\" 1 0\n\"b\" 0 1\n\"PairDistribution\" \"p\" 1 \"a\" \"b\" 1/2\n",
        ),
        (
            Format::Mingen,
            "Title\nMorphological categories:\n\tA\tB\nInput forms:\nta\ttas\t3\tx\ty\nda\tdas\nTest forms:\nma\nIllicit sequences:\nss\nend\n",
        ),
        (Format::Unimorph, "ta\tta\tN;SG\nta\ttas\tN;PL\n\nda\tda\tSG;N\nda\tdas\tN;PL\n"),
        (Format::Paralex, "lexeme,cell,phon_form\nt,sg,t a\nt,pl,t a s\nd,sg,d a\nd,pl,d a s\nd,pl,#DEF#\n"),
        (Format::Wide, "lexeme,sg,pl\nt,ta,tas\nd,da,\"das;di\"\nm,ma,mas\n"),
    ];
    native.into_iter().chain(foreign.map(|(format, text)| (format, text.to_owned()))).collect()
}

/// Where, how many characters to take out, and what to put in.
type Change = (Index, usize, &'static str);

fn changes(most: usize) -> impl Strategy<Value = Vec<Change>> {
    vec((any::<Index>(), select(&[0, 0, 0, 1, 1, 2, 5, 40][..]), select(PIECES)), 0..most)
}

fn change(text: &mut String, &(at, length, new): &Change) -> Edit {
    let offsets = text.char_indices().map(|letter| letter.0).chain([text.len()]).collect_vec();
    let first = at.index(offsets.len());
    let (start, old_end) = (offsets[first], offsets[(first + length).min(offsets.len() - 1)]);
    text.replace_range(start..old_end, new);
    Edit { start, old_end, new_end: start + new.len() }
}

fn damaged() -> impl Strategy<Value = (Format, String)> {
    let laid_out = prop_oneof![
        tableau_file().prop_map(|text| (Format::Tableau, text)),
        lexicon_file().prop_map(|text| (Format::Lexicon, text)),
    ];
    prop_oneof![2 => (select(seeds()), changes(8)), 1 => (laid_out, changes(3))].prop_map(
        |((format, mut text), changes)| {
            for own in &changes {
                change(&mut text, own);
            }
            (format, text)
        },
    )
}

/// Lexicons long enough to be read in excerpts, with lines among the rows that are not plain rows.
fn long_lexicons() -> Vec<(Format, String)> {
    let rows = |count: usize, separator: &str, odd: &[&str]| {
        let row = |index: usize| match index % 23 {
            0 => format!("{}\n", odd[index / 23 % odd.len()]),
            _ => format!("t{}{separator}t{}s\n", "a".repeat(index % 5), "a".repeat(index % 3)),
        };
        (1..count).map(row).join("")
    };
    let native = rows(480, "|", &["", "# A class", "class N = m n", "a|b|c", "base", "confidence 2"]);
    let wide = rows(480, ",", &["", "\"a\nb\",c", "\"a,b", "a,b,c"]);
    let mingen = rows(480, "\t", &["", "alone", "a\tb\t3\tc"]);
    vec![
        (Format::Lexicon, format!("base sg\nsg | pl\n{native}wugs:\n{}illegal s#\n", rows(30, "|", &["wugs:"]))),
        (Format::Wide, format!("sg,pl\n{wide}")),
        (
            Format::Mingen,
            format!("Input forms:\n{mingen}Test forms:\n{}Illicit sequences:\nss\nend\n", rows(30, "", &["end"])),
        ),
    ]
}

/// The data and the results, whatever the layout.
fn meaning(analysis: &Analysis) -> Vec<String> {
    let tableaux = analysis.tableaux().into_iter().flat_map(|own| own.tableaux()).flat_map(|own| {
        let rows = own.readable().0.into_iter();
        rows.map(move |row| {
            format!(
                "{:?} {:?} {}",
                manicule::analysis::ranking::shown(own.form(row)),
                own.scored.marks.row(row),
                own.scored.winner == Some(row)
            )
        })
    });
    let words = analysis.lexicon().into_iter().flat_map(|own| {
        own.words()
            .filter(|word| word.all_forms().next().is_some())
            .map(|word| format!("{:?} {}", (0..own.cells.len()).map(|cell| word.text(cell)).collect_vec(), word.is_wug))
    });
    tableaux.chain(words).chain([ide::summary(analysis, 1000)]).collect()
}

fn export(analysis: &Analysis, target: Target) -> Result<render::Export, String> {
    render::export(analysis, Request { target, at: None, is_comparative: false, destination: None })
}

proptest! {
    #![proptest_config(super::config(500))]

    #[test]
    fn edits_equal_a_fresh_analysis((format, mut text) in select(seeds()), bursts in vec(changes(3), 1..6)) {
        let mut analysis = analyse(format, &text);
        for (index, burst) in bursts.iter().enumerate() {
            let Some(edit) = burst.iter().map(|own| change(&mut text, own)).reduce(Edit::then) else { continue };
            analysis.edit(text.as_str().into(), edit);
            if index % 3 == 1 {
                // Hints and diagnostics are also asked for while the slow work is out of date.
                let _ = (analysis.diagnostics(), ide::hints::hints(&analysis, Span::WHOLE), preview::page(&analysis, "", 0, &CancellationToken::default()));
                continue;
            }
            analysis.catch_up(Effort::Everything, &CancellationToken::default()).unwrap();
            let fresh = analyse(format, &text);
            prop_assert_eq!(analysis.diagnostics(), fresh.diagnostics(), "{:?}", text);
            prop_assert_eq!(ide::hints::hints(&analysis, Span::WHOLE), ide::hints::hints(&fresh, Span::WHOLE), "{:?}", text);
            prop_assert_eq!(meaning(&analysis), meaning(&fresh), "{:?}", text);
        }
    }

    #[test]
    fn edits_to_a_long_lexicon_equal_a_fresh_analysis((format, mut text) in select(long_lexicons()), changes in changes(12)) {
        let read = |text: &str| Analysis::new(Source::detached(format), text);
        let mut analysis = read(&text);
        for own in &changes {
            let edit = change(&mut text, own);
            analysis.edit(text.as_str().into(), edit);
            let fresh = read(&text);
            let [own, fresh] = [&analysis, &fresh].map(|analysis| analysis.lexicon().unwrap());
            prop_assert_eq!(&own.model, &fresh.model);
            prop_assert_eq!(own.words().map(|word| (word.start, word.is_wug, word.row)).collect_vec(), fresh.words().map(|word| (word.start, word.is_wug, word.row)).collect_vec());
        }
        let [own, fresh] = [analysis, read(&text)].map(|mut analysis| {
            analysis.catch_up(Effort::Everything, &CancellationToken::default()).unwrap();
            analysis.diagnostics()
        });
        prop_assert_eq!(own, fresh);
    }

    #[test]
    fn no_text_makes_a_feature_panic_or_split_a_character((format, text) in damaged(), other in select(&Format::ALL[..]), misread in 0..6, places in vec(any::<Index>(), 6)) {
        let analysis = analyse(if misread == 0 { other } else { format }, &text);
        let offsets = text.char_indices().map(|letter| letter.0 as u32).chain([text.len() as u32]).collect_vec();
        let mut spans: Vec<Span> = analysis.diagnostics().iter().flat_map(|found| found.related.iter().map(|related| related.0).chain([found.span])).collect();
        spans.extend(ide::hints::hints(&analysis, Span::WHOLE).iter().map(|hint| Span::at(hint.offset)));
        spans.extend(ide::outline::outline(&analysis).iter().map(|item| item.span).chain(ide::symbols::mentions(&analysis, Span::WHOLE).iter().map(|mention| mention.span)));
        prop_assert!(ide::outline::folds(&analysis).iter().all(|(first, last)| first < last));
        for at in places.iter().map(|place| *place.get(&offsets)) {
            spans.extend(ide::hover::hover(&analysis, at).map(|hover| hover.0));
            spans.extend(ide::completion::completions(&analysis, at).iter().map(|item| item.replaces));
            for action in ide::actions::actions(&analysis, Span::at(at)) {
                prop_assert!(action.fix.edits.iter().tuple_windows().all(|(a, b)| a.0.end <= b.0.start), "{:?}", action.fix);
                spans.extend(action.fix.edits.iter().map(|edit| edit.0));
            }
        }
        prop_assert!(spans.iter().all(|span| text.get(span.range()).is_some()), "{:?} in {:?}", spans, text);
        for view in ["tableaux", "comparative", "steps", "typology", "weights"] {
            prop_assert!(!preview::page(&analysis, view, 0, &CancellationToken::default()).html.contains("<b>"));
        }
        for target in Target::ALL {
            prop_assert!(export(&analysis, target).is_ok() || target.is_data() || matches!(target, Target::Svg | Target::Dot));
        }
        let _ = Format::from_content(&text);
    }

    #[test]
    fn no_companion_file_makes_a_panic(changes in changes(8), seed in select(&["s\tsyl\tvoi\nt\t-\t-\na\t+\t+\n", "ASCII\tSeg.\tsyl\n\t\ts\n1\tt\t0\n2\ta\t5\n", "\tA\tB\nA\t\t1\nB\n"][..])) {
        let mut text = seed.to_owned();
        for own in &changes {
            change(&mut text, own);
        }
        let analysis = analyse_with(Format::Lexicon, "features \"f\"\nuse \"f\"\nmarkedness A = C V\na | b\nta | tat\naa | aat\n", &[("f", &text)]);
        prop_assert!(analysis.diagnostics().iter().all(|found| found.span.end <= analysis.text.len_bytes() as u32));
        prop_assert!(manicule::syntax::foreign::apriori::read(&text).1.iter().all(|problem| text.get(problem.span.range()).is_some()));
    }

    #[test]
    fn formatting_is_idempotent_and_keeps_the_meaning((format, text) in damaged()) {
        let before = analyse(format, &text);
        let formatted = layout::formatted(&before);
        let after = analyse(format, &formatted);
        prop_assert_eq!(meaning(&after), meaning(&before), "{:?} {:?}", text, formatted);
        prop_assert_eq!(crate::helpers::codes(&after), crate::helpers::codes(&before), "{:?} {:?}", text, formatted);
        prop_assert_eq!(layout::formatted(&after), formatted);
    }

    #[test]
    fn what_is_exported_reads_back_the_same((format, text) in damaged()) {
        let before = analyse(format, &text);
        let targets = match format.holds_tableaux() {
            true => vec![(Target::Tableau, Format::Tableau), (Target::Otsoft, Format::Otsoft), (Target::Csv, Format::Otsoft), (Target::Praat, Format::Praat)],
            false => vec![(Target::Lexicon, Format::Lexicon), (Target::Csv, Format::Wide)],
        };
        for (target, format) in targets {
            let exported = export(&before, target).unwrap();
            if exported.losses.is_empty() {
                prop_assert_eq!(meaning(&analyse(format, &exported.text)), meaning(&before), "{:?} as {:?}", text, exported.text);
            }
        }
    }
}
