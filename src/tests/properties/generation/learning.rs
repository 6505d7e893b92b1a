//! What the error-driven learners promise: every word is derived, specific constraints go above general ones, and rarer
//! structures are worse.

use itertools::Itertools;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use super::grammars::{analyse_small, declarations, grammar, markedness, optimum_under, refinements, words};
use crate::analysis::Analysis;
use crate::ot::{ConstraintId, Generator, Reason, RowId};
use crate::phonology::Form;
use crate::syntax::{Format, TextSize};
use crate::tests::editing::apply;
use crate::tests::helpers::{analyse, codes};

/// A faithfulness definition, and one that counts only some of its violations.
#[derive(Clone, Debug)]
struct Family {
    general: &'static str,
    specific: &'static str,
}

const FAMILIES: &[Family] = &[
    Family { general: "ident voi", specific: "ident voi / _ V" },
    Family { general: "max", specific: "max / _ V" },
    Family { general: "max", specific: "max C" },
    Family { general: "dep", specific: "dep V" },
];

/// A markedness definition, and the shape of the words that violate only it, with `V` for any vowel.
struct Structure {
    definition: &'static str,
    shape: &'static str,
}

const STRUCTURES: [Structure; 3] = [
    Structure { definition: "C .", shape: "tVt" },
    Structure { definition: ". C C", shape: "trV" },
    Structure { definition: "[-son +voi]", shape: "bV" },
];

/// A lexicon with so many words of each structure. Its wugs are one of each structure, and last one that has none.
fn lexicon_of_structures(word_counts: &[usize], faithfulness: &[&str]) -> String {
    let mut text = declarations(&STRUCTURES.map(|structure| structure.definition), faithfulness);
    for (structure, &count) in STRUCTURES.iter().zip(word_counts) {
        for vowel in &["a", "e", "i", "o", "u"][..count] {
            text += &structure.shape.replace('V', vowel);
            text += "\n";
        }
    }
    text + "wugs:\ntyt\ntry\nby\nty"
}

/// A tableau with these rows of marks, of which the first wins.
fn written_tableau(number: usize, rows: &[Vec<i32>]) -> String {
    let rows = rows.iter().enumerate().map(|(row, marks)| format!("c{row} | {}\n", marks.iter().join(" | ")));
    format!("/w{number}/ | A | B | Max | Dep\n> {}\n", rows.format(""))
}

/// For each wug, under how many indexations it surfaces faithfully.
fn faithful_counts(analysis: &Analysis) -> Vec<usize> {
    let phonotactics = analysis.lexicon_results().unwrap().phonotactics().unwrap();
    phonotactics.wugs.iter().map(|wug| wug.faithful()).collect()
}

/// For each wug, under how many indexations it is tried.
fn output_counts(analysis: &Analysis) -> Vec<usize> {
    let phonotactics = analysis.lexicon_results().unwrap().phonotactics().unwrap();
    phonotactics.wugs.iter().map(|wug| wug.outputs.len()).collect()
}

fn sorted_strata(analysis: &Analysis) -> Vec<String> {
    analysis.ranking().unwrap().strata().iter().map(|stratum| stratum.iter().sorted().join(" ")).collect()
}

/// Each learnt copy's words, and why it stayed a copy.
fn learnt_copies(analysis: &Analysis) -> Vec<String> {
    let copies = &analysis.ranking().unwrap().learnt.as_ref().unwrap().copies;
    copies.iter().map(|copy| format!("{:?} {:?}", copy.words, copy.kept_because)).collect()
}

proptest! {
    #![proptest_config(super::config(80))]

    #[test]
    fn lfcd_ranks_a_general_constraint_below_its_specific_one(
        markedness in markedness(),
        family in select(FAMILIES),
        words in words(),
    ) {
        let grammar = declarations(&markedness, &[family.general, family.specific]);
        let analysis = analyse_small(Format::Lexicon, &format!("{grammar}learner lfcd\n{}\ntda", words.join("\n")));
        let ranking = analysis.ranking().unwrap();
        let general = ConstraintId::new(markedness.len());
        let specific = general + 1;
        let is_raised = ranking.hierarchy.steps[ranking.levels[general]].reason == Reason::Autonomous;
        prop_assert!(ranking.levels[general] != ranking.levels[specific] || !is_raised, "{}", ranking);
    }

    #[test]
    fn every_word_surfaces_as_itself_in_any_order_of_rows(
        grammar in grammar(),
        words in words(),
        threshold in 0..5usize,
    ) {
        let learn = |rows: String| analyse_small(Format::Lexicon, &format!("{grammar}threshold {threshold}\n{rows}"));
        let analysis = learn(words.join("\n"));
        let ranking = analysis.ranking().unwrap();
        prop_assert!(ranking.is_consistent());

        let lexicon = analysis.lexicon().unwrap();
        let mut inventory = lexicon.inventory.clone();
        let generator = Generator::new(lexicon.constraints.counter.clone(), &mut inventory, &analysis.segments(), &[]);
        for word in &words {
            let input = Form::new(&inventory.segment(word), &inventory);
            let copies = ranking.copies_of(word, std::iter::empty());
            for order in refinements(lexicon.constraints.len(), |constraint| ranking.level_for(&copies, constraint)) {
                let optimum = optimum_under(&order, &generator, &input).unwrap();
                prop_assert_eq!(&optimum.form.segments, &input.segments, "{} under {}", word, ranking);
            }
        }

        let reversed = learn(words.iter().rev().join("\n"));
        prop_assert_eq!(reversed.ranking().unwrap().to_string(), ranking.to_string());
        prop_assert_eq!(learnt_copies(&reversed), learnt_copies(&analysis));
    }

    #[test]
    fn the_rarer_structure_ranks_higher(
        word_counts in vec(1..6usize, STRUCTURES.len()),
        mut faithfulness in subsequence(&["max", "dep", "ident voi", "ident nas"][..], 1..5),
    ) {
        if !faithfulness.contains(&"max") {
            faithfulness.push("max");
        }
        let analysis = analyse(Format::Lexicon, &lexicon_of_structures(&word_counts, &faithfulness));
        let ranking = analysis.ranking().unwrap();
        let faithful = faithful_counts(&analysis);
        let unmarked = STRUCTURES.len();
        for (rarer, commoner) in (0..STRUCTURES.len()).cartesian_product(0..STRUCTURES.len()) {
            if word_counts[rarer] < word_counts[commoner] {
                prop_assert!(faithful[rarer] < faithful[commoner], "{:?}", faithful);
                prop_assert!(faithful[commoner] < faithful[unmarked], "{:?}", faithful);
                let level = |structure: usize| ranking.levels[ConstraintId::new(structure)];
                prop_assert!(level(rarer) < level(commoner), "{}", ranking);
            }
        }
    }

    #[test]
    fn the_learner_ends_on_any_winners_and_derives_them(
        tableaux in vec(vec(vec(0..3, 4), 2..4), 1..7),
        threshold in 0..4usize,
    ) {
        let body = tableaux.iter().enumerate().map(|(number, rows)| written_tableau(number, rows)).join("");
        let analysis = analyse(Format::Tableau, &format!("learner stratified\nthreshold {threshold}\n{body}"));
        let ranking = analysis.ranking().unwrap();
        prop_assert_eq!(ranking.is_consistent(), codes(&analysis).iter().all(|code| code.ends_with("tied-winner")));
        if !ranking.is_consistent() {
            return Ok(());
        }
        for placed in analysis.tableaux().unwrap().tableaux() {
            let copies = ranking.copies_of(&placed.key(), placed.tags());
            for loser in placed.scored.rivals() {
                let pair = placed.scored.pair(RowId::new(0), loser);
                prop_assert!(pair.holds(|constraint| ranking.level_for(&copies, constraint)), "{}", ranking);
            }
        }
    }

    #[test]
    fn a_written_grammar_derives_the_same(grammar in grammar(), words in words(), threshold in 0..5usize) {
        let text = format!("{grammar}threshold {threshold}\n{}\nwugs:\ntdat\nda\n", words.join("\n"));
        let before = analyse(Format::Lexicon, &text);
        let after = analyse(Format::Lexicon, &apply(&before, TextSize::new(0), "Write the learnt grammar and"));
        prop_assert_ne!(after.ranking().unwrap().learner.name(), "stratified");
        prop_assert_eq!(sorted_strata(&after), sorted_strata(&before));
        prop_assert_eq!(faithful_counts(&after), faithful_counts(&before));
        prop_assert_eq!(output_counts(&after), output_counts(&before));
    }
}
