//! The winners and rivals that GEN's search finds, against a list of candidates and against every order of the
//! constraints.

use itertools::Itertools;
use proptest::collection::vec;
use proptest::prelude::*;

use super::enumeration::{ListedCandidate, MAX_INSERTIONS, enumerate};
use super::grammars::{analyse_small, grammar, optimum_under, refinements};
use crate::foundation::CancellationToken;
use crate::ot::{Candidate, Challenge, ConstraintId, Excluded, Generator, Levels, Mark, Pair, count_in};
use crate::phonology::Form;
use crate::syntax::Format;
use crate::tests::helpers::codes;

/// A candidate's violations from the highest constraint down, so that the lesser list is the better candidate's.
fn in_order(order: &[ConstraintId], marks: &[Mark]) -> Vec<i32> {
    order.iter().map(|&constraint| count_in(marks, constraint)).collect()
}

/// The search may find something better than the list has, but only by inserting more.
fn is_beyond_reach(found: &Candidate, listed: &[ListedCandidate]) -> bool {
    let is_listed = listed.iter().any(|candidate| candidate.form == found.form && candidate.marks == found.marks);
    !is_listed && found.form.segments.len() > MAX_INSERTIONS
}

fn check_optimum(
    generator: &Generator,
    input: &Form,
    levels: &Levels,
    listed: &[ListedCandidate],
) -> Result<(), TestCaseError> {
    let order = levels.indices().sorted_by_key(|&constraint| levels[constraint]).collect_vec();
    let best_listed = listed.iter().map(|candidate| in_order(&order, &candidate.marks)).min();
    let optimum = generator.optimum(input, &|constraint| levels[constraint], &CancellationToken::default()).unwrap();
    let cost = optimum.as_ref().map(|found| in_order(&order, &found.marks));
    if cost != best_listed {
        let is_unlisted = optimum.as_ref().is_some_and(|found| is_beyond_reach(found, listed));
        let is_better = best_listed.is_none() || cost < best_listed;
        prop_assert!(is_unlisted && is_better, "{:?} {:?}", optimum, best_listed);
    }
    Ok(())
}

fn check_rival(
    generator: &Generator,
    challenge: Challenge,
    levels: &Levels,
    listed: &[ListedCandidate],
) -> Result<(), TestCaseError> {
    let level = |constraint: ConstraintId| levels[constraint];
    let is_rival = |form: &Form, marks: &[Mark]| {
        let is_excluded = challenge.excluded.iter().any(|excluded| match *excluded {
            Excluded::Syllables(winner) => form == winner,
            Excluded::Segments(segments) => form.segments == segments,
        });
        !is_excluded && !Pair::compare(challenge.marks, marks).holds(level)
    };
    let has_listed_rival = listed.iter().any(|candidate| is_rival(&candidate.form, &candidate.marks));
    match generator.rival(challenge, &level, &CancellationToken::default()).unwrap() {
        Some(found) => {
            prop_assert!(is_rival(&found.form, &found.marks));
            prop_assert!(has_listed_rival || is_beyond_reach(&found, listed));
        }
        None => prop_assert!(!has_listed_rival),
    }
    Ok(())
}

proptest! {
    #![proptest_config(super::config(80))]

    #[test]
    fn eval_equals_enumeration(grammar in grammar(), input in "[tda]{1,3}", levels in vec(0..4usize, 6)) {
        let analysis = analyse_small(Format::Lexicon, &grammar);
        let levels: Levels = levels.into_iter().take(analysis.constraints().len()).collect();
        let mut inventory = analysis.inventory().clone();
        let segments = inventory.segment("tda");
        let input = Form::new(&inventory.segment(&input), &inventory);
        let generator = Generator::new(analysis.constraints().counter.clone(), &mut inventory, &segments, &[]);
        let listed = enumerate(&analysis, &input, &segments, &inventory);
        check_optimum(&generator, &input, &levels, &listed)?;

        // The winner is any of the faithful candidates, whose syllables may or may not be taken as given.
        for winner in listed.iter().filter(|candidate| candidate.form.segments == input.segments).take(3) {
            for excluded in [Excluded::Segments(&winner.form.segments), Excluded::Syllables(&winner.form)] {
                let challenge = Challenge { input: &input, marks: &winner.marks, excluded: &[excluded] };
                check_rival(&generator, challenge, &levels, &listed)?;
            }
        }
    }

    #[test]
    fn a_prediction_that_is_not_reported_lacks_no_winner(
        grammar in grammar(),
        input in "[td]?a[td]{0,2}",
        rows in vec("[td]?a[td]?", 1..4),
    ) {
        let analysis = analyse_small(Format::Tableau, &format!("{grammar}/{input}/\n{}\n", rows.join("\n")));
        let file = analysis.tableaux().unwrap();
        let levels = &analysis.ranking().unwrap().levels;
        let scored = file.tableaux().next().unwrap().scored;
        let forms = scored.forms.as_ref().unwrap();
        let mut inventory = file.inventory.clone();
        let generator = Generator::new(file.constraints.counter.clone(), &mut inventory, &analysis.segments(), &[]);

        let mut beating_all_rows = Vec::new();
        for order in refinements(file.constraints.len(), |constraint| levels[constraint]) {
            if let Some(optimum) = optimum_under(&order, &generator, &forms.input)
                && scored.marks.rows().all(|row| in_order(&order, &optimum.marks) < in_order(&order, row))
            {
                beating_all_rows.push(optimum);
            }
        }
        if codes(&analysis).iter().any(|code| code.ends_with("missing-candidate")) {
            prop_assert!(!beating_all_rows.is_empty());
        } else {
            // A row's own form, derived in another way, leaves the prediction right.
            for optimum in beating_all_rows {
                prop_assert!(forms.candidates.iter().any(|row| row.segments == optimum.form.segments));
            }
        }
    }
}
