//! Guesses whether a constraint is markedness or faithfulness from its name, where no line says.

use crate::ot::Kind;

/// What may precede a family's name: a kind of correspondence, as in `OO-Ident`, or an edge, as in `L-Anchor`.
const PREFIXES: [&str; 5] = ["io-", "oo-", "br-", "l-", "r-"];

/// How the names of the families of faithfulness constraints start.
const FAITHFULNESS_FAMILIES: [&str; 11] =
    ["ident", "max", "dep", "map", "*map", "linear", "contig", "integrity", "uniformity", "anchor", "f:"];

/// The kind that a name suggests.
pub fn inferred_kind(name: &str) -> Kind {
    let family = PREFIXES.iter().find_map(|prefix| strip_prefix_in_any_case(name, prefix)).unwrap_or(name);
    let is_known_family = FAITHFULNESS_FAMILIES.iter().any(|start| strip_prefix_in_any_case(family, start).is_some());
    // `Id(voice)` and `IdPlace` are short for Ident, but `Idle` is not.
    let is_short_ident =
        strip_prefix_in_any_case(family, "id").is_some_and(|rest| !rest.starts_with(char::is_lowercase));
    if is_known_family || is_short_ident || name.to_lowercase().contains("faith") {
        Kind::Faithfulness
    } else {
        Kind::Markedness
    }
}

fn strip_prefix_in_any_case<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}
