//! Generated files of any size, in several shapes. The same arguments always give the same text.

use std::fmt::Write;

use fastrand::Rng;
use itertools::Itertools;
use manicule::analysis::{Analysis, Source};
use manicule::render::{self, Request, Target};
use manicule::syntax::Format;

/// An OTSoft table whose winners are those of one hidden ranking. Every third constraint is faithfulness.
pub fn otsoft(constraints: usize, tableaux: usize, candidates: usize) -> String {
    let mut random = Rng::with_seed(1);
    let mut ranking = (0..constraints).collect_vec();
    random.shuffle(&mut ranking);
    let header = format!(
        "\t\t\t{}\n",
        (0..constraints).map(|id| format!("{}{id}", if id % 3 == 0 { "Ident" } else { "*M" })).join("\t")
    );
    let mut text = header.repeat(2);
    for tableau in 0..tableaux {
        let rows = (0..candidates)
            .map(|_| (0..constraints).map(|_| if random.f64() < 0.33 { random.u8(1..4) } else { 0 }).collect_vec())
            .collect_vec();
        let winner = rows.iter().position_min_by_key(|row| ranking.iter().map(|&id| row[id]).collect_vec());
        for (index, row) in rows.iter().enumerate() {
            let marks = row.iter().map(|&count| if count == 0 { String::new() } else { count.to_string() }).join("\t");
            let input = if index == 0 { format!("in{tableau}") } else { String::new() };
            writeln!(text, "{input}\tcand{index}\t{}\t{marks}", if winner == Some(index) { "1" } else { "" }).unwrap();
        }
    }
    text
}

/// An OTSoft table in our own format.
pub fn native(otsoft: &str) -> String {
    let request = Request { target: Target::Tableau, at: None, is_comparative: false, destination: None };
    render::export(&Analysis::new(Source::detached(Format::Otsoft), otsoft), request).unwrap().text
}

/// Pater's support for OTSoft: each word has its own faithfulness constraint.
pub fn indexed_otsoft(words: usize) -> String {
    let header = format!("\t\t\tNoCoda\t{}\n", (0..words).map(|word| format!("Max{word}")).join("\t"));
    (0..words)
        .fold(header.repeat(2), |text, word| format!("{text}w{word}\twt\t1\t1\n\tw\t\t\t{}1\n", "\t".repeat(word)))
}

/// The same in our format, with the copies typed or left to the stratified learner.
pub fn indexed(words: usize, is_learnt: bool) -> String {
    let tableau = |word: usize| {
        let (markedness, index) =
            (["NoCoda", "NoCoda", "*Complex"][word % 3], if is_learnt { String::new() } else { word.to_string() });
        format!("/w{word}/ | {markedness} | Max{index}\n> wt | * |\nw | | *\n\n")
    };
    format!("learner {}\n\n{}", if is_learnt { "stratified" } else { "bcd" }, (0..words).map(tableau).join(""))
}

/// Separate circles of three tableaux that no ranking satisfies.
pub fn conflicts(count: usize) -> String {
    let tableau = |(circle, at): (usize, usize)| {
        format!("/w{circle}-{at}/ | C{circle}-{at} | C{circle}-{}\n> a | | *\nb | * |\n\n", (at + 1) % 3)
    };
    (0..count).cartesian_product(0..3).map(tableau).join("")
}

fn stem(random: &mut Rng, syllables: usize) -> String {
    let mut pick = |options: &[&'static str]| options[random.usize(..options.len()).min(random.usize(..options.len()))];
    let onsets = ["t", "k", "p", "n", "s", "m", "l", "d", "b", "r", "", "f", "g", "z", "tr", "pl", "st", "ʃ", "v", "ŋ"];
    (0..syllables)
        .map(|_| {
            [pick(&onsets), pick(&["a", "i", "u", "e", "o"]), pick(&["", "", "", "", "n", "s", "t", "l", "d", "nt"])]
                .concat()
        })
        .collect()
}

#[derive(Clone, Copy)]
pub enum Morphology {
    Suffixing,
    Prefixing,
    Templatic,
}

/// Four inflection classes, with one word in ten irregular in its last cell.
pub fn lexicon(morphology: Morphology, words: usize, cells: usize, syllables: usize) -> String {
    let mut random = Rng::with_seed(2);
    let affixes = (0..4).map(|_| (0..cells).map(|_| stem(&mut random, 1)).collect_vec()).collect_vec();
    let mut text = format!("{}\n", (0..cells).map(|cell| format!("c{cell}")).join(" | "));
    for (word, stem) in
        (0..).map(|_| stem(&mut random, syllables)).unique().take(words).collect_vec().iter().enumerate()
    {
        let affixes = &affixes[random.usize(..4).min(random.usize(..4))];
        let form = |cell: usize| match morphology {
            _ if word % 10 == 9 && cell == cells - 1 => format!("{stem}u"),
            Morphology::Suffixing => format!("{stem}{}", affixes[cell]),
            Morphology::Prefixing => format!("{}{stem}", affixes[cell]),
            Morphology::Templatic => stem.replace(['a', 'i', 'u', 'e', 'o'], ["a", "i", "u", "e", "o"][cell % 5]),
        };
        writeln!(text, "{}", (0..cells).map(form).join(" | ")).unwrap();
    }
    text
}

/// A generated lexicon with one line for each form.
pub fn unimorph(lexicon: &str) -> String {
    let rows = lexicon.lines().skip(1).enumerate();
    rows.flat_map(|(word, row)| {
        row.split(" | ").zip(0..).map(move |(form, cell)| format!("w{word}\t{form}\tN;C{cell}\n"))
    })
    .collect()
}

/// A word list under twenty defined constraints.
pub fn word_list(words: usize) -> String {
    let markedness = [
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
    let faithfulness = ["max", "dep", "ident voi", "ident nas", "ident place", "ident voi / _ V"];
    let mut text =
        markedness.iter().enumerate().map(|(id, pattern)| format!("markedness M{id} = {pattern}\n")).join("");
    text.extend(faithfulness.iter().enumerate().map(|(id, definition)| format!("faithfulness F{id} = {definition}\n")));
    let mut random = Rng::with_seed(3);
    text + "word\n" + &(0..).map(|word: usize| stem(&mut random, 2 + word % 2)).unique().take(words).join("\n") + "\n"
}
