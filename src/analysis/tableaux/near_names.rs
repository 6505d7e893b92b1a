//! Finds a column whose name is probably a slip for another's, in a file that declares no constraints.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::Tableaux;
use crate::analysis::Diagnostic;
use crate::analysis::constraints::Constraints;
use crate::phonology::ipa;
use crate::syntax::{Code, Span, code};

/// Two constraints whose names could be one name and a slip for it.
#[derive(Clone)]
pub(super) struct NearNames {
    earlier: usize,
    later: usize,
    /// They have the same words, so that even side by side they are hardly meant to differ.
    is_same_wording: bool,
}

/// A shorter word is a symbol or an abbreviation, in which every letter counts: `*p`, `Max-C`, `Align-L`.
const SHORTEST_WORD: usize = 3;
/// How many of the names that could be alike are compared with each, and how many pairs are followed up.
const MOST_COMPARED: usize = 50;

pub(super) fn near_names(constraints: &Constraints) -> Vec<NearNames> {
    let names = constraints.iter().map(|constraint| words(&constraint.name)).collect_vec();
    let mut found = Vec::new();
    let mut by_letters: FxHashMap<String, usize> = FxHashMap::default();
    // The names that are alike but for the word at some position.
    let mut by_frame: FxHashMap<(usize, String), Vec<usize>> = FxHashMap::default();
    for (later, name) in names.iter().enumerate() {
        let earlier = *by_letters.entry(name.concat().to_lowercase()).or_insert(later);
        if earlier != later {
            let is_starred = |id: usize| constraints.name(id).starts_with('*');
            let is_same_wording = name.iter().any(|word| is_word(word)) && is_starred(earlier) == is_starred(later);
            found.push(NearNames { earlier, later, is_same_wording });
            continue;
        }
        for position in (0..name.len()).filter(|&position| name[position].is_ascii()) {
            let frame = [&name[..position], &name[position + 1..]].concat().join(" ").to_lowercase();
            let alike = by_frame.entry((position, frame)).or_default();
            let is_near = |&&earlier: &&usize| is_slip(names[earlier][position], name[position]);
            if let Some(&earlier) = alike.iter().take(MOST_COMPARED).find(is_near) {
                found.push(NearNames { earlier, later, is_same_wording: false });
            }
            if name[position].starts_with(char::is_alphabetic) {
                alike.push(later);
            }
        }
    }
    found.truncate(MOST_COMPARED);
    found
}

/// The words and signs of a name. A capital starts a word, and what only separates words is left out.
fn words(name: &str) -> Vec<&str> {
    let mut words = Vec::new();
    let mut rest = name.strip_prefix('*').unwrap_or(name);
    let mut follows_word = false;
    while let Some(first) = rest.chars().next() {
        let mut length = first.len_utf8();
        if first.is_alphabetic() {
            let mut letters = rest.char_indices().tuple_windows();
            let end = letters
                .find(|((_, last), (_, next))| !next.is_alphabetic() || last.is_lowercase() && next.is_uppercase());
            length = end.map_or(rest.len(), |(_, (at, _))| at);
        }
        // A hyphen after a bracket is a feature's value.
        let is_separator = " _()[]".contains(first) || "-–".contains(first) && follows_word;
        if !is_separator {
            words.push(&rest[..length]);
        }
        follows_word = first.is_alphanumeric();
        rest = &rest[length..];
    }
    words
}

fn is_word(text: &str) -> bool {
    text.len() >= SHORTEST_WORD && text.bytes().all(|letter| letter.is_ascii_alphabetic())
}

fn is_slip(a: &str, b: &str) -> bool {
    let longer = if a.len() >= b.len() { a } else { b };
    if !is_word(longer) || a.len().min(b.len()) < 2 {
        return false;
    }
    let features = ipa();
    if let (Some(a), Some(b)) = (features.find(a), features.find(b)) {
        return a == b;
    }
    // Runs such as `CVC` and `apa` stand for forms, and are meant letter for letter.
    let is_capitalized = longer.starts_with(char::is_uppercase) && longer[1..].chars().all(char::is_lowercase);
    let is_lowercase = longer.len() > SHORTEST_WORD && longer.chars().all(char::is_lowercase);
    let is_in_capitals = longer.len() > SHORTEST_WORD + 1 && longer.contains(['A', 'E', 'I', 'O', 'U']);
    (is_capitalized || is_lowercase || is_in_capitals)
        && strsim::osa_distance(&a.to_lowercase(), &b.to_lowercase()) == 1
}

/// A name, and each header cell that has it.
struct NameInHeaders<'a> {
    name: &'a str,
    columns: Vec<Span>,
}

impl Tableaux {
    fn name_in_headers(&self, id: usize) -> NameInHeaders<'_> {
        let parts = self.parts().filter(|(_, part)| part.columns.has(id));
        let headers = parts.flat_map(|(start, part)| part.header(start));
        let columns = headers.filter(|column| column.1 == id).map(|column| column.0).collect();
        NameInHeaders { name: self.constraints.name(id), columns }
    }

    /// Reports the rarer of two near names. Two that share a header are meant to differ.
    pub(super) fn mistyped_columns(&self) -> Vec<Diagnostic> {
        let mut diagnostics = Vec::new();
        for &NearNames { earlier, later, is_same_wording } in &self.near_names {
            let share_a_header = self.parts().any(|(_, part)| part.columns.has(earlier) && part.columns.has(later));
            if share_a_header && !is_same_wording {
                continue;
            }
            let (mut meant, mut typed) = (self.name_in_headers(earlier), self.name_in_headers(later));
            if typed.columns.len() > meant.columns.len() {
                std::mem::swap(&mut meant, &mut typed);
            }
            let message = format!(
                "{} is taken as a constraint of its own. Did you mean {}? If the two differ, declare the constraints.",
                code(typed.name),
                code(meant.name)
            );
            let related = meant.columns.first().map(|&span| (span, format!("This is {}.", code(meant.name))));
            for span in typed.columns {
                let mut diagnostic = Diagnostic::new(Code::UnknownConstraint, span, &message).relating(related.clone());
                if !share_a_header {
                    diagnostic =
                        diagnostic.with_fix(format!("Change to {}", meant.name), span, meant.name.replace('|', "\\|"));
                }
                diagnostics.push(diagnostic);
            }
        }
        diagnostics
    }
}
