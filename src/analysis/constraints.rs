//! The constraints of a document: their names, kinds and order.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::declared::Declared;
use super::{Diagnostic, Source};
use crate::foundation::{Bits, Entry, limits};
use crate::ot::generation::definition::Counter;
use crate::ot::{self, Kind, Pair};
use crate::syntax::native::keywords::quoted;
use crate::syntax::{Code, Span, code, nearest};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Constraints {
    list: Vec<Constraint>,
    index: FxHashMap<String, usize>,
    /// For each tag, the general constraints that have a copy for it, and the copies.
    copies: FxHashMap<String, Vec<(usize, usize)>>,
    pub counter: Counter,
    /// There were more than the limit, and the rest are left out.
    pub(super) overflows: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Constraint {
    pub name: String,
    pub full_name: Option<String>,
    pub kind: Kind,
    /// Its kind was guessed from its name.
    pub is_inferred: bool,
    /// Its position in [`Declared::constraints`].
    pub declaration: Option<usize>,
    /// The constraint of which it is a copy, and the tag that it sees.
    pub copy_of: Option<(usize, String)>,
    pub is_defined: bool,
    /// It has a definition that cannot be read.
    pub is_misdefined: bool,
}

/// A step of a `rank` line: one constraint above the whole next group.
#[derive(Clone, Debug)]
pub struct RankStep {
    pub pair: Pair,
    pub span: Span,
}

/// The kind that a name suggests.
pub fn inferred_kind(name: &str) -> Kind {
    let lower = name.to_lowercase();
    let prefix = ["io-", "oo-", "br-", "l-", "r-"]
        .into_iter()
        .find(|prefix| name.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix)));
    let rest = &name[prefix.map_or(0, str::len)..];
    let starts = |start: &str| rest.get(..start.len()).is_some_and(|own| own.eq_ignore_ascii_case(start));
    let families =
        ["ident", "max", "dep", "map", "*map", "linear", "contig", "integrity", "uniformity", "anchor", "f:"];
    let is_faithfulness = lower.contains("faith")
        || families.into_iter().any(starts)
        || starts("id") && !rest[2..].starts_with(char::is_lowercase);
    if is_faithfulness { Kind::Faithfulness } else { Kind::Markedness }
}

impl Constraints {
    /// The declared constraints, then those of the `columns` (each a name and perhaps a full name), then the copies
    /// that `rank` lines name. A copy stands just before its general constraint, and so wins a tie with it.
    pub(super) fn new(
        source: &Source,
        declared: &Declared,
        columns: impl Iterator<Item = (String, Option<String>)>,
    ) -> Self {
        let options = &source.options;
        let constraint = |name: String, full_name: Option<String>, declaration: Option<usize>| {
            let is_named =
                |names: &[String]| names.iter().any(|given| *given == name || Some(given) == full_name.as_ref());
            let given = [(&options.faithfulness, Kind::Faithfulness), (&options.markedness, Kind::Markedness)]
                .into_iter()
                .find(|(names, _)| is_named(names));
            let line = declaration.map(|index| &declared.constraints[index]);
            let kind = given.map(|(_, kind)| kind).or(line.map(|line| line.kind));
            let (is_inferred, is_defined) = (kind.is_none(), line.is_some_and(|line| line.definition.is_some()));
            let kind = kind.unwrap_or_else(|| inferred_kind(full_name.as_ref().unwrap_or(&name)));
            let is_misdefined = !is_defined && line.is_some_and(|line| line.written.is_some());
            Constraint { name, full_name, kind, is_inferred, declaration, copy_of: None, is_defined, is_misdefined }
        };
        let lines = declared.constraints.iter().enumerate().map(|(index, line)| (line.name.clone(), None, Some(index)));
        let mut named = lines
            .chain(columns.map(|(name, full_name)| (name, full_name, None)))
            .unique_by(|entry| entry.0.clone())
            .collect_vec();
        let overflows = named.len() > limits::CONSTRAINTS;
        named.truncate(limits::CONSTRAINTS);
        let positions: FxHashMap<String, usize> =
            named.iter().enumerate().map(|(position, entry)| (entry.0.clone(), position)).collect();
        let general_of = |name: &str| {
            let (general, tag) = name
                .rsplit_once('@')
                .filter(|(general, tag)| source.format.is_native() && !tag.is_empty() && !general.contains('@'))?;
            Some((*positions.get(general)?, tag.to_owned()))
        };
        let ranked = declared.ranks.iter().flat_map(|line| line.groups.iter().flatten()).map(|(name, _)| name);
        named.extend(
            ranked
                .filter(|name| !positions.contains_key(*name) && general_of(name).is_some())
                .unique()
                .map(|name| (name.clone(), None, None)),
        );

        let key = |&(position, ref entry): &(usize, (String, _, _))| {
            general_of(&entry.0).map_or((position, true), |(general, _)| (general, false))
        };
        let ordered = named.into_iter().enumerate().sorted_by_cached_key(key);
        let mut all = Self { overflows, ..Self::default() };
        ordered.for_each(|(_, (name, full_name, declaration))| all.push(constraint(name, full_name, declaration)));
        for id in 0..all.len() {
            if let Some((_, tag)) = general_of(all.name(id)) {
                let general = all.index[&all.name(id)[..all.name(id).len() - tag.len() - 1]];
                all.make_copy(id, general, tag);
            }
        }
        let definition = |id: usize| Some((id, declared.constraints[all[id].declaration?].definition.as_ref()?));
        all.counter = Counter::new(
            (0..all.len()).filter(|&id| all[id].copy_of.is_none()).filter_map(definition),
            declared.vowel(),
        );
        all
    }

    fn push(&mut self, constraint: Constraint) {
        self.index.insert(constraint.name.clone(), self.list.len());
        self.list.push(constraint);
    }

    fn make_copy(&mut self, copy: usize, general: usize, tag: String) {
        let Constraint { kind, is_defined, .. } = self.list[general];
        self.copies.entry(tag.clone()).or_default().push((general, copy));
        let own = &mut self.list[copy];
        own.kind = if own.is_inferred { kind } else { own.kind };
        (own.copy_of, own.is_defined, own.is_inferred) = (Some((general, tag)), is_defined, false);
    }

    /// Adds a copy that the learner made.
    pub(super) fn add_copy(&mut self, general: usize, tag: String) {
        self.push(Constraint {
            name: format!("{}@{tag}", self.name(general)),
            full_name: None,
            declaration: None,
            ..self.list[general].clone()
        });
        self.make_copy(self.len() - 1, general, tag);
    }

    pub fn len(&self) -> usize {
        self.list.len()
    }

    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    pub fn iter(&self) -> std::slice::Iter<'_, Constraint> {
        self.list.iter()
    }

    pub fn name(&self, id: usize) -> &str {
        &self.list[id].name
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.index.get(name).copied()
    }

    /// A constraint by its name or, as a priori files may have it, its full name.
    pub fn find_by_either_name(&self, name: &str) -> Option<usize> {
        self.find(name).or_else(|| self.iter().position(|constraint| constraint.full_name.as_deref() == Some(name)))
    }

    /// Whether both count the same marks from definitions, and give the same marks to copies.
    pub(super) fn counts_like(&self, other: &Self) -> bool {
        (&self.counter, &self.copies) == (&other.counter, &other.copies) && !self.overflows && !other.overflows
    }

    /// The numbers of the `old` constraints that now stand for something else, or for nothing.
    pub(super) fn changes_from(&self, old: &Self) -> Bits {
        let gist = |own: &Constraint| (own.declaration.is_some(), own.is_defined, own.is_misdefined);
        let is_kept =
            |id: usize| self.list.get(id).is_some_and(|new| new.name == old[id].name && gist(new) == gist(&old[id]));
        (0..old.len()).filter(|&id| !is_kept(id)).collect()
    }

    pub fn has_tag(&self, tag: &str) -> bool {
        self.copies.contains_key(tag)
    }

    /// The copies that see a word with these tags, each after its general constraint.
    pub fn copies_for<'a>(&self, tags: impl Iterator<Item = &'a str>) -> Vec<(usize, usize)> {
        tags.filter_map(|tag| self.copies.get(tag)).flatten().copied().sorted_unstable().dedup().collect()
    }

    /// Every copy, after its general constraint.
    pub(super) fn all_copies(&self) -> Vec<(usize, usize)> {
        self.copies_for(self.copies.keys().map(String::as_str))
    }

    pub fn for_learners(&self) -> Vec<ot::Constraint> {
        self.iter()
            .map(|own| ot::Constraint { kind: own.kind, general: own.copy_of.as_ref().map(|copy| copy.0), word: None })
            .collect()
    }

    pub fn rank_steps(&self, declared: &Declared) -> Vec<RankStep> {
        let mut steps = Vec::new();
        for line in &declared.ranks {
            let known = line
                .groups
                .iter()
                .map(|group| group.iter().filter_map(|(name, _)| self.find_by_either_name(name)).collect_vec());
            for (above, below) in known.filter(|group| !group.is_empty()).tuple_windows() {
                steps.extend(
                    above
                        .iter()
                        .map(|&high| RankStep { pair: Pair::new([high], below.iter().copied()), span: line.here }),
                );
            }
        }
        steps
    }

    pub(super) fn diagnostics(&self, declared: &Declared) -> Vec<Diagnostic> {
        let mut diagnostics = Vec::new();
        if self.overflows {
            diagnostics.push(Diagnostic::new(
                Code::Limit,
                Span::default(),
                format!("A file can have at most {} constraints.", limits::CONSTRAINTS),
            ));
        }
        for copy in self.iter().filter(|constraint| constraint.copy_of.is_some()) {
            let line = copy.declaration.map(|line| &declared.constraints[line]);
            if let Some(line) = line.filter(|line| line.written.is_some()) {
                let message = format!(
                    "{} is a copy, so it counts what its general constraint does. Take out this definition.",
                    code(&copy.name)
                );
                diagnostics.push(Diagnostic::new(Code::Syntax, line.place.here, message));
            }
        }
        for (name, place) in declared
            .ranks
            .iter()
            .flat_map(|line| line.groups.iter().flatten())
            .filter(|(name, _)| self.find_by_either_name(name).is_none())
            .take(100)
        {
            // A column that is not declared may be a slip itself.
            let near = nearest(name, declared.constraints.iter().map(|line| &*line.name))
                .or_else(|| nearest(name, self.iter().map(|known| &*known.name)));
            let advice = match near {
                Some(near) => format!(" Did you mean {}?", code(near)),
                None if name.contains(" > ") => " Write `>>` for “dominates”.".to_owned(),
                None => String::new(),
            };
            let diagnostic = Diagnostic::new(
                Code::UnknownConstraint,
                place.here,
                format!("No constraint is named {}.{advice}", code(name)),
            );
            diagnostics.push(match near.filter(|_| place.file.is_none()) {
                Some(near) => diagnostic.with_fix(format!("Change to {near}"), place.here, quoted(near)),
                None => diagnostic,
            });
        }
        diagnostics
    }

    /// The names that the options give a kind, but that no constraint has.
    pub fn unknown_in<'a>(&self, names: &'a [String]) -> impl Iterator<Item = &'a String> {
        names.iter().filter(|name| self.find_by_either_name(name).is_none())
    }
}

impl std::ops::Index<usize> for Constraints {
    type Output = Constraint;

    fn index(&self, id: usize) -> &Constraint {
        &self.list[id]
    }
}

/// The marks, with those of each general constraint given to its copy as well.
pub(super) fn with_copies(marks: &[Entry], copies: &[(usize, usize)]) -> Vec<Entry> {
    let copied = copies
        .iter()
        .filter_map(|&(general, copy)| Some((copy as u32, marks.iter().find(|mark| mark.0 as usize == general)?.1)));
    marks.iter().copied().chain(copied).sorted_unstable().collect()
}
