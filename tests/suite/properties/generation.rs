use itertools::Itertools;
use manicule::analysis::Analysis;
use manicule::foundation::{CancellationToken, Entry};
use manicule::ot::generation::definition::{Definition, Edits};
use manicule::ot::generation::eval::{Candidate, Challenge};
use manicule::ot::{Excluded, Generator};
use manicule::phonology::pattern::Pattern;
use manicule::phonology::{Form, Gap, Inventory, Segment};
use manicule::syntax::Format;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::subsequence;

use crate::helpers::{analyse, codes};

const MARKEDNESS: [&str; 9] =
    ["C .", ". V", ". C C | C C .", "[-son +voi] #", "[-son αvoi] [-son -αvoi]", "V V", "t C* V", "# d? a", "C ^ V"];
const FAITHFULNESS: [&str; 12] = [
    "max",
    "dep",
    "ident voi",
    "max C",
    "dep V",
    "faith",
    "ident voi / _ V",
    "max / # C* _",
    "max / _ #",
    "max C / V _ V",
    "dep / V _ .",
    "faith / _ #",
];

fn declarations(markedness: &[&str], faithfulness: &[&str]) -> String {
    let lines = |kind: &'static str, all: &[&str]| {
        all.iter().enumerate().map(|(index, text)| format!("{kind} {}{index} = {text}\n", &kind[..1])).join("")
    };
    lines("markedness", markedness) + &lines("faithfulness", faithfulness)
}

pub fn grammar() -> impl Strategy<Value = String> {
    (subsequence(&MARKEDNESS[..], 1..4), subsequence(&FAITHFULNESS[..], 1..4))
        .prop_map(|(markedness, faithfulness)| declarations(&markedness, &faithfulness))
}

/// Where the matches of a pattern that start at `at` end, by plain recursion.
pub fn ends(pattern: &Pattern, form: &Form, at: usize, inventory: &Inventory) -> Vec<usize> {
    let when = |holds: bool, end: usize| if holds { vec![end] } else { vec![] };
    match pattern {
        Pattern::Item(item) => {
            when(form.segments.get(at).is_some_and(|&segment| item.matches(segment, inventory)), at + 1)
        }
        Pattern::Boundary(gap) => when(form.gaps[at].has(*gap), at),
        Pattern::NoSyllableEdge => when(!form.gaps[at].has(Gap::SYLLABLE), at),
        Pattern::Sequence(parts) => parts
            .iter()
            .fold(vec![at], |starts, part| starts.iter().flat_map(|&at| ends(part, form, at, inventory)).collect()),
        Pattern::Either(options) => options.iter().flat_map(|option| ends(option, form, at, inventory)).collect(),
        Pattern::AnyNumber(once) => ends(once, form, at, inventory)
            .into_iter()
            .filter(|&end| end > at)
            .flat_map(|end| ends(pattern, form, end, inventory))
            .chain([at])
            .collect(),
    }
}

/// An input segment and what it becomes. Either may be nothing.
type Step = (Option<Segment>, Option<Segment>);

/// Every candidate with at most two insertions, each with its violations.
fn enumerate(
    analysis: &Analysis,
    input: &[Segment],
    segments: &[Segment],
    inventory: &Inventory,
) -> Vec<(Form, Vec<usize>)> {
    let definitions =
        analysis.declared().constraints.iter().map(|line| line.definition.as_ref().unwrap()).collect_vec();
    let fates = input
        .iter()
        .map(|&from| segments.iter().map(|&to| (Some(from), Some(to))).chain([(Some(from), None)]).collect_vec());
    let mut derivations: Vec<Vec<Step>> = fates.multi_cartesian_product().collect();
    for _ in 0..2 {
        let with_one_more = |steps: &Vec<Step>| {
            (0..=steps.len())
                .cartesian_product(segments)
                .map(|(at, &new)| [&steps[..at], &[(None, Some(new))], &steps[at..]].concat())
                .collect_vec()
        };
        derivations = derivations.iter().flat_map(with_one_more).chain(derivations.clone()).unique().collect();
    }
    let is_vowel = |segment: &Segment| inventory.name(*segment) == "a";
    let (input_form, mut candidates) = (Form::new(input, inventory), Vec::new());
    for steps in derivations {
        let output = steps.iter().filter_map(|step| step.1).collect_vec();
        let has_syllables = analysis.constraints().counter.mentions_syllables();
        for dots in (1..output.len().max(1)).powerset().filter(|dots| has_syllables || dots.is_empty()) {
            let edges = [0].into_iter().chain(dots.clone()).chain([output.len()]);
            if has_syllables
                && !output.is_empty()
                && edges
                    .tuple_windows()
                    .any(|(from, to)| output[from..to].iter().filter(|segment| is_vowel(segment)).count() != 1)
            {
                continue;
            }
            let gap = |at: usize| {
                if at == 0 || at == output.len() {
                    Gap::WORD
                } else if dots.contains(&at) {
                    Gap::SYLLABLE
                } else {
                    Gap::NONE
                }
            };
            let form =
                Form { segments: output.clone(), gaps: (0..=output.len()).map(gap).collect(), subscripts: vec![] };
            let penalises = |definition: &&Definition, index: usize| {
                let Definition::Faithfulness { edits, left, right } = definition else { return false };
                let (start, (from, to)) = (steps[..index].iter().filter(|step| step.1.is_some()).count(), steps[index]);
                let is_of_kind = match (edits, from, to) {
                    (Edits::All, ..) => from != to,
                    (Edits::Max(item), Some(segment), None) | (Edits::Dep(item), None, Some(segment)) => {
                        item.iter().all(|item| item.matches(segment, inventory))
                    }
                    (Edits::Ident(_), Some(from), Some(to)) => {
                        from != to
                            && (is_vowel(&from) == is_vowel(&to)
                                || [from, to].iter().any(|&own| inventory.name(own) == "t"))
                    }
                    _ => false,
                };
                let (start, end, form) = match to {
                    None => {
                        let read = steps[..index].iter().filter(|step| step.0.is_some()).count();
                        (read, read + 1, &input_form)
                    }
                    Some(_) => (start, start + 1, &form),
                };
                is_of_kind
                    && left.iter().all(|left| (0..=start).any(|at| ends(left, form, at, inventory).contains(&start)))
                    && right.iter().all(|right| !ends(right, form, end, inventory).is_empty())
            };
            let changes_freely =
                definitions.iter().any(|own| matches!(own, Definition::Faithfulness { edits: Edits::All, .. }));
            let is_licensed = |index: usize| match steps[index] {
                (Some(from), Some(to)) if from == to => true,
                (Some(from), Some(to)) if is_vowel(&from) != is_vowel(&to) && !changes_freely => false,
                _ => definitions.iter().any(|own| penalises(own, index)),
            };
            let count = |definition: &&Definition| match definition {
                Definition::Markedness(pattern) => {
                    (0..=output.len()).filter(|&at| !ends(pattern, &form, at, inventory).is_empty()).count()
                }
                _ => (0..steps.len()).filter(|&index| penalises(definition, index)).count(),
            };
            if (0..steps.len()).all(is_licensed) {
                candidates.push((form.clone(), definitions.iter().map(count).collect()));
            }
        }
    }
    candidates
}

fn dense(marks: &[Entry], count: usize) -> Vec<usize> {
    (0..count).map(|id| marks.iter().find(|mark| mark.0 as usize == id).map_or(0, |mark| mark.1 as usize)).collect()
}

/// The features of `t`, `d` and `a` alone, so that GEN has no other segments to offer.
fn small_language(text: &str) -> Analysis {
    analyse_small(Format::Lexicon, text)
}

pub fn analyse_small(format: Format, text: &str) -> Analysis {
    crate::helpers::analyse_with(
        format,
        &format!("features \"f\"\n{text}"),
        &[("f", "segment\tsyl\tson\tvoi\nt\t-\t-\t-\nd\t-\t-\t+\na\t+\t+\t+\n")],
    )
}

fn words() -> impl Strategy<Value = Vec<String>> {
    vec("[td]{0,2}a[td]{0,2}(a[td]?)?", 1..8)
}

proptest! {
    #![proptest_config(super::config(80))]

    #[test]
    fn eval_equals_enumeration(grammar in grammar(), input in "[tda]{1,3}", levels in vec(0..4usize, 6)) {
        let analysis = small_language(&grammar);
        let (mut inventory, count) = (analysis.inventory().clone(), analysis.constraints().len());
        let (segments, input) = (inventory.segment("tda"), Form::new(&inventory.segment(&input), &inventory));
        let generator = Generator::new(analysis.constraints().counter.clone(), &mut inventory, &segments, &[]);
        let all = enumerate(&analysis, &input.segments, &segments, &inventory);
        let ranked = |marks: &[usize]| (0..count).sorted_by_key(|&id| levels[id]).map(|id| marks[id]).collect_vec();

        // The search may find something better than the enumeration reaches, but only by inserting more.
        let is_beyond_reach = |found: &Candidate| !all.contains(&(found.form.clone(), dense(&found.marks, count))) && found.form.segments.len() > 2;
        let (optimum, best) = (generator.optimum(&input, &|id| levels[id], &CancellationToken::default()).unwrap(), all.iter().map(|(_, marks)| ranked(marks)).min());
        let cost = optimum.as_ref().map(|found| ranked(&dense(&found.marks, count)));
        prop_assert!(cost == best || optimum.as_ref().is_some_and(is_beyond_reach) && (best.is_none() || cost < best), "{:?} {:?}", optimum, best);

        // The winner is any of the faithful candidates, whose syllables may or may not be taken as given.
        for ((form, marks), is_dotted) in all.iter().filter(|(form, _)| form.segments == input.segments).take(3).cartesian_product([false, true]) {
            let excluded = [if is_dotted { Excluded::Syllables(form) } else { Excluded::Segments(&form.segments) }];
            let is_other = |other: &Form| if is_dotted { other != form } else { other.segments != form.segments };
            let entries = (0..).zip(marks).map(|(id, &count)| (id, count as i32)).collect_vec();
            let can_beat = |rival: &[usize]| !manicule::ot::Pair::new((0..count).filter(|&id| marks[id] < rival[id]), (0..count).filter(|&id| marks[id] > rival[id])).holds(|id| levels[id]);
            let is_beaten = all.iter().any(|(other, marks)| is_other(other) && can_beat(marks));
            match generator.rival(Challenge { input: &input, marks: &entries, excluded: &excluded }, &|id| levels[id], &CancellationToken::default()).unwrap() {
                Some(rival) => prop_assert!(can_beat(&dense(&rival.marks, count)) && is_other(&rival.form) && (is_beaten || is_beyond_reach(&rival))),
                None => prop_assert!(!is_beaten),
            }
        }
    }

    #[test]
    fn a_prediction_that_is_not_reported_lacks_no_winner(grammar in grammar(), input in "[td]?a[td]{0,2}", rows in vec("[td]?a[td]?", 1..4)) {
        let analysis = analyse_small(Format::Tableau, &format!("{grammar}/{input}/\n{}\n", rows.join("\n")));
        let (file, ranking) = (analysis.tableaux().unwrap(), analysis.ranking().unwrap());
        let (located, count, mut inventory) = (file.tableaux().next().unwrap(), file.constraints.len(), file.inventory.clone());
        let generator = Generator::new(file.constraints.counter.clone(), &mut inventory, &analysis.segments(), &[]);
        let forms = located.scored.forms.as_ref().unwrap();
        let mut winners_over_all_rows = Vec::new();
        for order in (0..count).permutations(count).filter(|order| order.is_sorted_by_key(|&id| ranking.levels[id])) {
            let optimum = generator.optimum(&forms.input, &|id| order.iter().position(|&own| own == id).unwrap(), &CancellationToken::default()).unwrap();
            let ranked = |marks: &[Entry]| order.iter().map(|&id| dense(marks, count)[id]).collect_vec();
            winners_over_all_rows.extend(optimum.filter(|best| located.scored.marks.rows().all(|row| ranked(&best.marks) < ranked(row))));
        }
        if codes(&analysis).iter().any(|code| code.ends_with("missing-candidate")) {
            prop_assert!(!winners_over_all_rows.is_empty());
        } else {
            // A row's own form, derived in another way, leaves the prediction right.
            let is_listed = |form: &Form| forms.candidates.iter().any(|row| row.segments == form.segments);
            prop_assert!(winners_over_all_rows.iter().all(|best| is_listed(&best.form)));
        }
    }

    #[test]
    fn lfcd_ranks_a_general_constraint_below_its_specific_one(markedness in subsequence(&MARKEDNESS[..], 1..4), family in 0..4usize, words in words()) {
        let faithfulness = [["ident voi", "ident voi / _ V"], ["max", "max / _ V"], ["max", "max C"], ["dep", "dep V"]][family];
        let analysis = small_language(&format!("{}learner lfcd\n{}\ntda", declarations(&markedness, &faithfulness), words.join("\n")));
        let ranking = analysis.ranking().unwrap();
        let [general, specific] = [0, 1].map(|id| ranking.levels[markedness.len() + id]);
        let is_raised = ranking.hierarchy.steps[general].reason == manicule::ot::Reason::Autonomous;
        prop_assert!(general != specific || !is_raised, "{}", ranking);
    }

    #[test]
    fn every_word_surfaces_as_itself_in_any_order_of_rows(grammar in grammar(), words in words(), threshold in 0..5usize) {
        let text = |words: &[String]| format!("{grammar}threshold {threshold}\n{}", words.join("\n"));
        let analysis = small_language(&text(&words));
        let (lexicon, ranking) = (analysis.lexicon().unwrap(), analysis.ranking().unwrap());
        prop_assert!(ranking.is_consistent());
        let mut inventory = lexicon.inventory.clone();
        let generator = Generator::new(lexicon.constraints.counter.clone(), &mut inventory, &lexicon.attested, &[]);
        let count = lexicon.constraints.len();
        for word in &words {
            let (input, copies) = (Form::new(&inventory.segment(word), &inventory), ranking.copies_of(word, std::iter::empty()));
            let refines = |order: &Vec<usize>| order.is_sorted_by_key(|&id| ranking.level_for(&copies, id));
            for order in (0..count).permutations(count).filter(refines) {
                let optimum = generator.optimum(&input, &|id| order.iter().position(|&own| own == id).unwrap(), &CancellationToken::default()).unwrap().unwrap();
                prop_assert_eq!(&optimum.form.segments, &input.segments, "{} under {}", word, ranking);
            }
        }
        let reversed = small_language(&text(&words.iter().rev().cloned().collect_vec()));
        prop_assert_eq!(reversed.ranking().unwrap().to_string(), ranking.to_string());
        prop_assert_eq!(&reversed.ranking().unwrap().learnt.as_ref().unwrap().copies, &ranking.learnt.as_ref().unwrap().copies);
    }

    #[test]
    fn the_rarer_structure_ranks_higher(counts in vec(1..6usize, 3), faithfulness in subsequence(&["max", "dep", "ident voi", "ident nas"][..], 1..5)) {
        let faithfulness = if faithfulness.contains(&"max") { faithfulness } else { [faithfulness, vec!["max"]].concat() };
        let words = ["tVt", "trV", "bV"].iter().zip(&counts).flat_map(|(shape, &count)| "aeiou".chars().take(count).map(|vowel| shape.replace('V', &vowel.to_string())));
        let analysis = analyse(Format::Lexicon, &(declarations(&["C .", ". C C", "[-son +voi]"], &faithfulness) + &words.format("\n").to_string() + "\nwugs:\ntyt\ntry\nby\nty"));
        let levels = &analysis.ranking().unwrap().levels;
        let wugs = analysis.lexicon().unwrap().phonotactics().unwrap().wugs.iter().map(|wug| wug.faithful()).collect_vec();
        prop_assert!((0..3).cartesian_product(0..3).all(|(a, b)| counts[a] >= counts[b] || wugs[a] < wugs[b] && wugs[b] < wugs[3]), "{:?}", wugs);
        prop_assert!((0..3).cartesian_product(0..3).all(|(a, b)| counts[a] >= counts[b] || levels[a] < levels[b]), "{}", analysis.ranking().unwrap());
    }

    #[test]
    fn the_learner_ends_on_any_winners_and_derives_them(tableaux in vec(vec(vec(0..3, 4), 2..4), 1..7), threshold in 0..4usize) {
        let row = |(index, marks): (usize, &Vec<i32>)| format!("{}c{index} | {}\n", if index == 0 { "> " } else { "" }, marks.iter().join(" | "));
        let body = tableaux.iter().enumerate().map(|(index, rows)| format!("/w{index}/ | A | B | Max | Dep\n{}\n", rows.iter().enumerate().map(row).join(""))).join("");
        let analysis = analyse(Format::Tableau, &format!("learner stratified\nthreshold {threshold}\n{body}"));
        let ranking = analysis.ranking().unwrap();
        prop_assert_eq!(ranking.is_consistent(), codes(&analysis).iter().all(|code| code.ends_with("tied-winner")));
        for located in analysis.tableaux().unwrap().tableaux().filter(|_| ranking.is_consistent()) {
            let copies = ranking.copies_of(&located.key(), located.tags());
            prop_assert!(located.scored.rivals().all(|row| located.scored.pair(0, row).holds(|id| ranking.level_for(&copies, id))), "{}", ranking);
        }
    }

    #[test]
    fn a_written_grammar_derives_the_same(grammar in grammar(), words in words(), threshold in 0..5usize) {
        let text = format!("{grammar}threshold {threshold}\n{}\nwugs:\ntdat\nda\n", words.join("\n"));
        let before = analyse(Format::Lexicon, &text);
        let after = analyse(Format::Lexicon, &crate::editing::apply(&before, 0, "Write the learnt grammar and"));
        let results = |analysis: &Analysis| {
            let strata = analysis.ranking().unwrap().strata().iter().map(|stratum| stratum.iter().sorted().join(" ")).collect_vec();
            (strata, analysis.lexicon().unwrap().phonotactics().unwrap().wugs.iter().map(|wug| (wug.faithful(), wug.outputs.len())).collect_vec())
        };
        prop_assert_ne!(after.ranking().unwrap().learner.name(), "stratified");
        prop_assert_eq!(results(&after), results(&before));
    }
}
