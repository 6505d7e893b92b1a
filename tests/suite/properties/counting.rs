//! Counting against a list of every alignment.

use std::collections::BTreeSet;

use itertools::Itertools;
use manicule::syntax::{Code, Format};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, subsequence};

use crate::helpers::analyse;

/// An input letter and what it becomes. Either may be nothing.
type Step = (Option<char>, Option<char>);

const DEFINITIONS: [&str; 9] =
    ["max", "dep", "max V", "dep C", "max / # _", "max / _ V", "dep / _ #", "ident voi", "ident voi / _ V"];

fn is_vowel(letter: char) -> bool {
    "ai".contains(letter)
}

fn alignments(input: &[char], output: &[char]) -> Vec<Vec<Step>> {
    let mut all = if input.is_empty() && output.is_empty() { vec![vec![]] } else { vec![] };
    for (read, written) in [(1, 1), (1, 0), (0, 1)] {
        if read <= input.len() && written <= output.len() {
            let step = (input[..read].first().copied(), output[..written].first().copied());
            all.extend(
                alignments(&input[read..], &output[written..]).into_iter().map(|rest| [vec![step], rest].concat()),
            );
        }
    }
    all
}

fn violations(definition: &str, steps: &[Step]) -> i32 {
    let is_violation = |&at: &usize| {
        let (next_in, next_out) =
            (steps[at + 1..].iter().find_map(|step| step.0), steps[at + 1..].iter().find_map(|step| step.1));
        match (definition, steps[at]) {
            ("max", (Some(_), None)) | ("dep", (None, Some(_))) => true,
            ("max V", (Some(from), None)) => is_vowel(from),
            ("dep C", (None, Some(to))) => !is_vowel(to),
            ("max / # _", (Some(_), None)) => steps[..at].iter().all(|step| step.0.is_none()),
            ("max / _ V", (Some(_), None)) => next_in.is_some_and(is_vowel),
            ("dep / _ #", (None, Some(_))) => next_out.is_none(),
            ("ident voi", (Some(from), Some(to))) => (from == 't') != (to == 't'),
            ("ident voi / _ V", (Some(from), Some(to))) => {
                (from == 't') != (to == 't') && next_out.is_some_and(is_vowel)
            }
            _ => false,
        }
    };
    (0..steps.len()).filter(is_violation).count() as i32
}

/// The alignments with the fewest edits. A consonant and a vowel correspond only as `i` and `j`, or if `allows` says so.
fn shortest(input: &str, output: &str, allows: impl Fn(&[Step], usize) -> bool) -> Vec<Vec<Step>> {
    let is_possible = |steps: &Vec<Step>| {
        steps.iter().enumerate().all(|(at, step)| match *step {
            (Some(from), Some(to)) if is_vowel(from) != is_vowel(to) => {
                "ij".contains(from) && "ij".contains(to) || allows(steps, at)
            }
            _ => true,
        })
    };
    let all = alignments(&input.chars().collect_vec(), &output.chars().collect_vec());
    all.into_iter().filter(is_possible).min_set_by_key(|steps| steps.iter().filter(|step| step.0 != step.1).count())
}

/// An alignment, with any of its changes as a deletion and an insertion.
fn with_changes_split(steps: &[Step]) -> Vec<Vec<Step>> {
    let ways = |&step: &Step| match step {
        (Some(from), Some(to)) if from != to => vec![vec![step], vec![(Some(from), None), (None, Some(to))]],
        _ => vec![vec![step]],
    };
    steps.iter().map(ways).multi_cartesian_product().map(|parts| parts.concat()).collect()
}

proptest! {
    #![proptest_config(super::config(300))]

    #[test]
    fn marks_are_those_of_the_shortest_alignments(
        definitions in subsequence(&DEFINITIONS[..], 1..6),
        input in "[tdljai]{1,5}",
        output in "[tdljai]{1,5}",
        choice: Index,
        slips in vec(-1..2i32, 5),
    ) {
        prop_assume!(input != output);
        let marks_of = |steps: &Vec<Step>| definitions.iter().map(|definition| violations(definition, steps)).collect_vec();
        let natural = shortest(&input, &output, |_, _| false);
        let is_counted = |steps: &[Step], at: usize| {
            let mut unchanged = steps.to_vec();
            unchanged[at].0 = unchanged[at].1;
            definitions.iter().any(|own| own.starts_with("ident") && violations(own, steps) > violations(own, &unchanged))
        };
        let permitted = natural.iter().chain(&shortest(&input, &output, is_counted)).flat_map(|steps| with_changes_split(steps)).map(|steps| marks_of(&steps)).collect::<BTreeSet<_>>();

        let declarations = definitions.iter().enumerate().map(|(id, text)| format!("faithfulness F{id} = {text}\n")).join("");
        let header = format!("{declarations}/{input}/ | {}\n", (0..definitions.len()).map(|id| format!("F{id}")).join(" | "));
        let analysis = analyse(Format::Tableau, &format!("{header}{output}\n"));
        let located = analysis.tableaux().unwrap().tableaux().next().unwrap();
        let counted = (0..definitions.len()).map(|id| located.scored.marks.get(0, id)).collect_vec();
        prop_assert!(natural.iter().any(|steps| marks_of(steps) == counted), "{:?}", counted);

        let right = choice.get(&permitted.iter().collect_vec()).to_vec();
        let slipped = right.iter().zip(&slips).map(|(marks, slip)| (marks + slip).max(0)).collect_vec();
        for typed in [right, slipped] {
            let analysis = analyse(Format::Tableau, &format!("{header}{output} | {}\n", typed.iter().join(" | ")));
            let fewest = permitted.iter().map(|marks| marks.iter().zip(&typed).filter(|(a, b)| a != b).count()).min();
            prop_assert_eq!(Some(analysis.diagnostics_where(|code| code == Code::Miscounted).len()), fewest, "{:?}", typed);
        }
    }
}
