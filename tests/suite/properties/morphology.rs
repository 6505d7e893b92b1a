use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use manicule::analysis::lexicon::Lexicon;
use manicule::morphology::{Change, Level, Site};
use manicule::phonology::{Class, Segment};
use manicule::syntax::Format;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::helpers::analyse;

/// Fixed segments, a class, and whether the word then ends.
type Side = (Vec<Segment>, Class, bool);
/// The change, the two sides, and the tags that it admits, unless it admits any.
type Rule = (Site, Vec<Segment>, Vec<Segment>, Side, Side, Option<BTreeSet<String>>);

fn generalized(sides: &[Vec<Segment>], lexicon: &Lexicon) -> Side {
    let shared = (0..)
        .take_while(|&at| sides.iter().map(|side| side.get(at)).all_equal_value().is_ok_and(|own| own.is_some()))
        .count();
    let all_end = |at: usize| sides.iter().all(|side| side.len() == at);
    let class = sides
        .iter()
        .map(|side| side.get(shared).map_or(0, |&segment| lexicon.settings.classes.of(segment)))
        .reduce(|a, b| a & b)
        .unwrap();
    (sides[0][..shared].to_vec(), class, all_end(shared) || class != 0 && all_end(shared + 1))
}

fn fits((segments, class, ends): &Side, outward: &[Segment], lexicon: &Lexicon) -> bool {
    let has_class =
        *class == 0 || outward.get(segments.len()).is_some_and(|&next| lexicon.settings.classes.contains(*class, next));
    outward.starts_with(segments) && has_class && (!ends || outward.len() == segments.len() + usize::from(*class != 0))
}

fn lies_within(inner: &Side, outer: &Side, lexicon: &Lexicon) -> bool {
    let (class, is_last) = match inner.0.get(outer.0.len()) {
        Some(&segment) => {
            (lexicon.settings.classes.of(segment), inner.0.len() == outer.0.len() + 1 && inner.1 == 0 && inner.2)
        }
        None => (inner.1, inner.2),
    };
    inner.0.starts_with(&outer.0)
        && if outer.1 == 0 { !outer.2 || inner == outer } else { class & outer.1 == outer.1 && (!outer.2 || is_last) }
}

fn sides(source: &[Segment], at: usize, length: usize) -> [Vec<Segment>; 2] {
    [source[..at].iter().rev().copied().collect(), source[at + length..].to_vec()]
}

fn apply(rule: &Rule, source: &[Segment], tag: &str, lexicon: &Lexicon) -> Option<Vec<Segment>> {
    let fits_at = |&at: &usize| {
        source[at..].starts_with(&rule.1)
            && sides(source, at, rule.1.len())
                .iter()
                .zip([&rule.3, &rule.4])
                .all(|(own, side)| fits(side, own, lexicon))
    };
    let at = (0..=source.len()).find(fits_at).filter(|_| rule.5.as_ref().is_none_or(|tags| tags.contains(tag)))?;
    Some([&source[..at], &rule.2, &source[at + rule.1.len()..]].concat())
}

/// Generalizes every subset of the words with one change, and counts each rule on every word.
fn plain_rules(lexicon: &Lexicon, impugnment: bool) -> BTreeMap<Rule, (u32, u32, f64)> {
    let pairs = lexicon
        .words()
        .flat_map(|word| {
            word.forms(0)
                .cartesian_product(word.forms(1))
                .map(move |(a, b)| (a.1, b.1, word.row.value(2).unwrap_or("")))
        })
        .collect_vec();
    let all_tags: BTreeSet<String> = pairs.iter().map(|pair| pair.2.to_owned()).collect();
    let member = |&(source, target, tag)| {
        let (change, at): (Change<&[Segment]>, _) = Change::between(source, target);
        ((change.site, change.from.to_vec(), change.to.to_vec()), (sides(source, at, change.from.len()), tag))
    };
    let mut rules = BTreeMap::new();
    for ((site, from, to), members) in pairs.iter().map(member).unique().into_group_map() {
        for subset in members.iter().powerset().filter(|subset| subset.len() > 1) {
            let [left, right] = [0, 1]
                .map(|side| generalized(&subset.iter().map(|member| member.0[side].clone()).collect_vec(), lexicon));
            let tags: BTreeSet<String> = subset.iter().map(|member| str::to_owned(member.1)).collect();
            let rule =
                (site, from.clone(), to.clone(), left, right, (!tags.contains("") && tags != all_tags).then_some(tags));
            let hits = pairs
                .iter()
                .filter_map(|(source, target, tag)| Some(apply(&rule, source, tag, lexicon)? == *target))
                .collect_vec();
            let (hits, scope) = (hits.iter().filter(|&&is_hit| is_hit).count() as u32, hits.len() as u32);
            if rule.3 != Side::default() || rule.4 != Side::default() {
                rules.insert(rule, (hits, scope, Level::default().lower(hits, scope)));
            }
        }
    }
    for (inner, (hits, scope, _)) in rules.clone().into_iter().filter(|_| impugnment) {
        for (outer, own) in
            rules.iter_mut().filter(|(outer, _)| (outer.0, &outer.1, &outer.2) == (inner.0, &inner.1, &inner.2))
        {
            let has_tags = outer.5.as_ref().is_none_or(|tags| inner.5.as_ref().is_some_and(|own| own.is_subset(tags)));
            let is_within =
                has_tags && lies_within(&inner.3, &outer.3, lexicon) && lies_within(&inner.4, &outer.4, lexicon);
            if is_within && own.0 >= hits && own.1 >= scope + (own.0 - hits).max(2) {
                own.2 = own.2.min(Level::default().upper(own.0 - hits, own.1 - scope));
            }
        }
    }
    rules
}

fn rows() -> impl Strategy<Value = Vec<String>> {
    let row = |(stem, change, tag): (String, usize, String)| {
        let target = [
            format!("{stem}s"),
            format!("{stem}a"),
            format!("i{stem}"),
            stem.replacen('a', "i", 1),
            format!("{stem}s ~ {stem}"),
            stem.replacen('t', "tt", 1),
        ];
        format!("{stem} | {} | {tag}", target[change])
    };
    vec(("[tdmaiE]{1,4}", 0..6usize, "[xy]?").prop_map(row), 1..15)
}

proptest! {
    #![proptest_config(super::config(250))]

    #[test]
    fn rules_equal_those_of_a_plain_learner(rows in rows(), impugnment: bool) {
        let analysis = analyse(Format::Lexicon, &format!("base a\nimpugnment {}\na | b | @tag\n{}", if impugnment { "0.75" } else { "off" }, rows.join("\n")));
        let lexicon = analysis.lexicon().unwrap();
        let (plain, mapping) = (plain_rules(lexicon, impugnment), lexicon.learnt(0, 1).unwrap());
        let side = |side: manicule::morphology::Side| (side.segments, side.class, side.edge);
        let fast = mapping.grammar.rules().into_iter().map(|rule| ((rule.change.site, rule.change.from, rule.change.to, side(rule.left), side(rule.right)), rule.hits, rule.scope, rule.confidence.to_bits()));
        let without_tags = plain.iter().map(|(rule, own)| ((rule.0, rule.1.clone(), rule.2.clone(), rule.3.clone(), rule.4.clone()), own.0, own.1, own.2.to_bits()));
        prop_assert_eq!(fast.sorted().collect_vec(), without_tags.sorted().collect_vec());

        for (word, outcome) in lexicon.words().zip(&mapping.grammar.outcomes) {
            let (source, tag) = (word.forms(0).next().unwrap().1, word.row.value(2).unwrap_or(""));
            let best: BTreeMap<_, _> = plain.iter().filter_map(|(rule, own)| Some((apply(rule, source, tag, lexicon)?, own.2))).sorted_by(|a, b| a.1.total_cmp(&b.1)).collect();
            prop_assert_eq!((outcome.outputs, outcome.best), (best.len(), best.values().copied().fold(0.0, f64::max)));
            prop_assert_eq!(lexicon.derive(mapping, word, 0).into_iter().map(|output| (output.form, output.rule.confidence)).collect::<BTreeMap<_, _>>(), best);
        }
    }

    #[test]
    fn a_suffix_is_one_rule_whatever_a_repair_does_to_the_stem(stems in proptest::collection::btree_set("[ptmn][eu][ptmnao]", 0..12), language in 0..3usize) {
        let (illegal, suffix, banned, repaired) = [("ai", "i", "ai", "i"), ("ps#", "s", "ps", "fs"), ("ta", "a", "ta", "ra")][language];
        let stems = stems.into_iter().chain(["len", "lum", "lea", "lua", "lep", "lup", "let", "lut"].map(str::to_owned)).collect_vec();
        let row = |stem: &String| format!("{stem} | {}", format!("{stem}{suffix}").replace(banned, repaired));
        let analysis = analyse(Format::Lexicon, &format!("illegal {illegal}\nbase a\na | b\n{}", stems.iter().map(row).join("\n")));
        let rules = analysis.lexicon().unwrap().learnt(0, 1).unwrap().grammar.rules();
        let widest = rules.iter().max_by_key(|rule| rule.hits).unwrap();
        prop_assert_eq!((widest.hits as usize, widest.scope as usize, widest.change.from.len()), (stems.len(), stems.len(), 0));
    }

    #[test]
    fn the_order_of_the_rows_changes_nothing((rows, shuffled) in rows().prop_flat_map(|rows| (Just(rows.clone()), Just(rows).prop_shuffle()))) {
        let results = |rows: &[String]| {
            let analysis = analyse(Format::Lexicon, &format!("illegal ds ts# ii\nimpugnment 0.9\na | b | @tag\n{}", rows.join("\n")));
            let lexicon = analysis.lexicon().unwrap();
            let rules = lexicon.learnt_mappings().flat_map(|(.., mapping)| manicule::render::reports::best_rules(lexicon, mapping)).map(|(rule, text)| (text, rule.hits, rule.scope, rule.confidence));
            let exceptions = analysis.diagnostics_where(|code| code == manicule::syntax::Code::Exception).into_iter().map(|found| found.message).sorted();
            (lexicon.selection().cloned(), rules.collect_vec(), exceptions.collect_vec())
        };
        prop_assert_eq!(results(&rows), results(&shuffled));
    }
}
