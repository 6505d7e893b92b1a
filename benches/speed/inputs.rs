//! Generated files of any size, in several shapes. The same arguments always give the same text.

use std::fmt::Write;

use fastrand::Rng;
use itertools::Itertools;
use manicule::api::{self, Analysis, CancellationToken, ExportRequest, Format, Source, Target};

/// A file that the benchmark generates if some row is wanted for it.
pub struct GeneratedFile {
    pub name: &'static str,
    pub generate: fn() -> String,
}

/// A name such as `50x100x10` gives the numbers of constraints, of tableaux, and of candidates in each.
pub fn generated_files() -> Vec<GeneratedFile> {
    use Morphology::{Prefixing, Suffixing, Templatic};
    let file = |name, generate| GeneratedFile { name, generate };
    vec![
        file("50x100x10.txt", || otsoft(50, 100, 10)),
        file("50x1000x10.txt", || otsoft(50, 1_000, 10)),
        file("50x10000x10.txt", || otsoft(50, 10_000, 10)),
        file("50x100000x10.txt", || otsoft(50, 100_000, 10)),
        file("20x100x10.tableau", || native(&otsoft(20, 100, 10))),
        file("20x1000x10.tableau", || native(&otsoft(20, 1_000, 10))),
        file("20x10000x10.tableau", || native(&otsoft(20, 10_000, 10))),
        file("500x200x10.txt", || otsoft(500, 200, 10)),
        file("20x1x10000.txt", || otsoft(20, 1, 10_000)),
        file("conflicts-300.tableau", || conflicts(300)),
        file("indexed-20.txt", || indexed_otsoft(20)),
        file("indexed-1000.tableau", || indexed(1_000, Copies::Typed)),
        file("indexed-10000.tableau", || indexed(10_000, Copies::Typed)),
        file("stratified-10000.tableau", || indexed(10_000, Copies::Learnt)),
        file("list-1000.lexicon", || word_list(1_000)),
        file("list-10000.lexicon", || word_list(10_000)),
        file("suffixing-1000.lexicon", || lexicon(Suffixing, 1_000, 4, 3)),
        file("suffixing-10000.lexicon", || lexicon(Suffixing, 10_000, 4, 3)),
        file("suffixing-100000.lexicon", || lexicon(Suffixing, 100_000, 4, 3)),
        file("prefixing-10000.lexicon", || lexicon(Prefixing, 10_000, 4, 3)),
        file("templatic-10000.lexicon", || lexicon(Templatic, 10_000, 4, 3)),
        file("long-words-1000.lexicon", || lexicon(Suffixing, 1_000, 4, 30)),
        file("50-cells-1000.lexicon", || lexicon(Suffixing, 1_000, 50, 3)),
        file("unimorph-1000.tsv", || unimorph(&lexicon(Suffixing, 1_000, 10, 3))),
        file("unimorph-10000.tsv", || unimorph(&lexicon(Suffixing, 10_000, 10, 3))),
    ]
}

/// An OTSoft table whose winners are those of one hidden ranking. Every third constraint is faithfulness.
fn otsoft(constraints: usize, tableaux: usize, candidates: usize) -> String {
    let mut random = Rng::with_seed(1);
    let mut ranking = (0..constraints).collect_vec();
    random.shuffle(&mut ranking);
    let mut text =
        otsoft_header((0..constraints).map(|id| format!("{}{id}", if id % 3 == 0 { "Ident" } else { "*M" })));
    for tableau in 0..tableaux {
        let rows = (0..candidates).map(|_| random_marks(&mut random, constraints)).collect_vec();
        let winner = rows.iter().position_min_by_key(|row| ranking.iter().map(|&id| row[id]).collect_vec());
        for (index, row) in rows.iter().enumerate() {
            let input = if index == 0 { format!("in{tableau}") } else { String::new() };
            let frequency = if winner == Some(index) { "1" } else { "" };
            let marks = row.iter().map(|&count| if count == 0 { String::new() } else { count.to_string() }).join("\t");
            writeln!(text, "{input}\tcand{index}\t{frequency}\t{marks}").unwrap();
        }
    }
    text
}

/// OTSoft has one row of full names and one of short ones.
fn otsoft_header(mut names: impl Iterator<Item = String>) -> String {
    format!("\t\t\t{}\n", names.join("\t")).repeat(2)
}

/// A third of the constraints are violated, each up to three times.
fn random_marks(random: &mut Rng, constraints: usize) -> Vec<u8> {
    (0..constraints).map(|_| if random.f64() < 0.33 { random.u8(1..4) } else { 0 }).collect()
}

/// An OTSoft table in our own format.
fn native(otsoft: &str) -> String {
    let mut analysis = Analysis::new(Source::detached(Format::Otsoft), otsoft);
    let request = ExportRequest { target: Target::Tableau, at: None, is_comparative: false, destination: None };
    api::export(&mut analysis, request, &CancellationToken::default()).unwrap().text
}

/// Pater's support for OTSoft: each word has its own faithfulness constraint.
fn indexed_otsoft(words: usize) -> String {
    let copies = (0..words).map(|word| format!("Max{word}"));
    let mut text = otsoft_header(std::iter::once("NoCoda".to_owned()).chain(copies));
    for word in 0..words {
        writeln!(text, "w{word}\twt\t1\t1\n\tw\t\t\t{}1", "\t".repeat(word)).unwrap();
    }
    text
}

/// Where each word's copy of a faithfulness constraint comes from.
#[derive(Clone, Copy, PartialEq)]
enum Copies {
    Typed,
    Learnt,
}

/// The same support in our format.
fn indexed(words: usize, copies: Copies) -> String {
    let mut text = format!("learner {}\n\n", if copies == Copies::Learnt { "stratified" } else { "bcd" });
    for word in 0..words {
        let markedness = ["NoCoda", "NoCoda", "*Complex"][word % 3];
        let index = if copies == Copies::Learnt { String::new() } else { word.to_string() };
        writeln!(text, "/w{word}/ | {markedness} | Max{index}\n> wt | * |\nw | | *\n").unwrap();
    }
    text
}

/// Separate circles of three tableaux that no ranking satisfies.
fn conflicts(count: usize) -> String {
    let mut text = String::new();
    for (circle, step) in (0..count).cartesian_product(0..3) {
        let next = (step + 1) % 3;
        writeln!(text, "/w{circle}-{step}/ | C{circle}-{step} | C{circle}-{next}\n> a | | *\nb | * |\n").unwrap();
    }
    text
}

const ONSETS: [&str; 20] =
    ["t", "k", "p", "n", "s", "m", "l", "d", "b", "r", "", "f", "g", "z", "tr", "pl", "st", "ʃ", "v", "ŋ"];
const VOWELS: [&str; 5] = ["a", "i", "u", "e", "o"];
const CODAS: [&str; 10] = ["", "", "", "", "n", "s", "t", "l", "d", "nt"];

/// The earlier options are the likelier, since in a language some sounds and classes are far commoner than others.
fn skewed_choice<'a, T>(random: &mut Rng, options: &'a [T]) -> &'a T {
    &options[random.usize(..options.len()).min(random.usize(..options.len()))]
}

fn stem(random: &mut Rng, syllables: usize) -> String {
    let mut stem = String::new();
    for _ in 0..syllables {
        stem += *skewed_choice(random, &ONSETS);
        stem += *skewed_choice(random, &VOWELS);
        stem += *skewed_choice(random, &CODAS);
    }
    stem
}

#[derive(Clone, Copy)]
enum Morphology {
    Suffixing,
    Prefixing,
    /// Each cell has its own vowel throughout the stem.
    Templatic,
}

/// Four inflection classes, with one word in ten irregular in its last cell.
fn lexicon(morphology: Morphology, words: usize, cells: usize, syllables: usize) -> String {
    let mut random = Rng::with_seed(2);
    let classes = (0..4).map(|_| (0..cells).map(|_| stem(&mut random, 1)).collect_vec()).collect_vec();
    let stems = std::iter::repeat_with(|| stem(&mut random, syllables)).unique().take(words).collect_vec();
    let mut text = format!("{}\n", (0..cells).map(|cell| format!("c{cell}")).join(" | "));
    for (word, stem) in stems.iter().enumerate() {
        let affixes = skewed_choice(&mut random, &classes);
        let form = |cell: usize| match morphology {
            _ if word % 10 == 9 && cell == cells - 1 => format!("{stem}u"),
            Morphology::Suffixing => format!("{stem}{}", affixes[cell]),
            Morphology::Prefixing => format!("{}{stem}", affixes[cell]),
            Morphology::Templatic => stem.replace(['a', 'i', 'u', 'e', 'o'], VOWELS[cell % VOWELS.len()]),
        };
        writeln!(text, "{}", (0..cells).map(form).join(" | ")).unwrap();
    }
    text
}

/// A generated lexicon with one line for each form.
fn unimorph(lexicon: &str) -> String {
    let mut text = String::new();
    for (word, row) in lexicon.lines().skip(1).enumerate() {
        for (cell, form) in row.split(" | ").enumerate() {
            writeln!(text, "w{word}\t{form}\tN;C{cell}").unwrap();
        }
    }
    text
}

const MARKEDNESS: [&str; 14] = [
    "C .",
    ". V",
    ". C C",
    "C C .",
    "[-son +voi] .",
    "[+nas] [-voi]",
    "[-son αvoi] [-son -αvoi]",
    "V V",
    "# ŋ",
    "[+cont -son +voi]",
    "[+dor -syl] #",
    "[+nas +cor] [+lab -syl]",
    "[-syl +lat] #",
    "ʃ",
];
const FAITHFULNESS: [&str; 6] = ["max", "dep", "ident voi", "ident nas", "ident place", "ident voi / _ V"];

/// A list of words of two or three syllables, under twenty defined constraints.
fn word_list(words: usize) -> String {
    let mut text = String::new();
    for (id, pattern) in MARKEDNESS.iter().enumerate() {
        writeln!(text, "markedness M{id} = {pattern}").unwrap();
    }
    for (id, definition) in FAITHFULNESS.iter().enumerate() {
        writeln!(text, "faithfulness F{id} = {definition}").unwrap();
    }
    text += "word\n";
    let mut random = Rng::with_seed(3);
    for word in (0..).map(|attempt: usize| stem(&mut random, 2 + attempt % 2)).unique().take(words) {
        writeln!(text, "{word}").unwrap();
    }
    text
}
