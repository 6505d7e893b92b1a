//! Random grammars of defined constraints, and random words, for a language that has only `t`, `d` and `a`.

use itertools::Itertools;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::subsequence;

use crate::analysis::Analysis;
use crate::foundation::{CancellationToken, indices};
use crate::ot::{Candidate, ConstraintId, Generator};
use crate::phonology::Form;
use crate::syntax::Format;
use crate::tests::helpers::analyse_with;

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

/// The lines that declare constraints with these definitions, which are named `m0`, `m1`, … and `f0`, `f1`, ….
pub fn declarations(markedness: &[&str], faithfulness: &[&str]) -> String {
    let mut lines = String::new();
    for (number, definition) in markedness.iter().enumerate() {
        lines += &format!("markedness m{number} = {definition}\n");
    }
    for (number, definition) in faithfulness.iter().enumerate() {
        lines += &format!("faithfulness f{number} = {definition}\n");
    }
    lines
}

/// One to three definitions.
pub fn markedness() -> impl Strategy<Value = Vec<&'static str>> {
    subsequence(&MARKEDNESS[..], 1..4)
}

/// The declarations of up to three constraints of each kind.
pub fn grammar() -> impl Strategy<Value = String> {
    (markedness(), subsequence(&FAITHFULNESS[..], 1..4))
        .prop_map(|(markedness, faithfulness)| declarations(&markedness, &faithfulness))
}

pub fn words() -> impl Strategy<Value = Vec<String>> {
    vec("[td]{0,2}a[td]{0,2}(a[td]?)?", 1..8)
}

/// Analyses a text with the features of `t`, `d` and `a` alone, so that GEN has no other segments to offer.
pub fn analyse_small(format: Format, text: &str) -> Analysis {
    let features = "segment\tsyl\tson\tvoi\nt\t-\t-\t-\nd\t-\t-\t+\na\t+\t+\t+\n";
    analyse_with(format, &format!("features \"f\"\n{text}"), &[("f", features)])
}

/// The total orders that refine some levels, each from the highest constraint down.
pub fn refinements(constraint_count: usize, level: impl Fn(ConstraintId) -> usize) -> Vec<Vec<ConstraintId>> {
    let orders = indices(constraint_count).permutations(constraint_count);
    orders.filter(|order| order.is_sorted_by_key(|&constraint| level(constraint))).collect()
}

pub fn optimum_under(order: &[ConstraintId], generator: &Generator, input: &Form) -> Option<Candidate> {
    let level = |constraint| order.iter().position(|&other| other == constraint).unwrap();
    generator.optimum(input, &level, &CancellationToken::default()).unwrap()
}
