//! Constraint definitions and classes.

use std::collections::BTreeMap;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::prose::check_is_not_prose;
use crate::foundation::limits;
use crate::ot::Kind;
use crate::ot::generation::definition::{Definition, Edits};
use crate::phonology::pattern::{Item, Pattern};
use crate::phonology::{Gap, Inventory, Segment, composed};
use crate::syntax::{Code, Problem, Slice, Span, code, nearest};

/// What the names in a definition mean.
pub struct Scope<'a> {
    pub inventory: &'a mut Inventory,
    pub classes: &'a BTreeMap<String, Item>,
    /// The segments that were named, for the check that they have features.
    pub named: Vec<(Segment, Span)>,
    pub named_classes: Vec<(String, Span)>,
}

/// What a faithfulness definition starts with.
pub const FAITHFULNESS_WORDS: [&str; 4] = ["max", "dep", "ident", "faith"];

const VARIABLES: [char; 3] = ['α', 'β', 'γ'];
const VALUE_SIGNS: [char; 8] = ['+', '-', '−', '–', '±', 'α', 'β', 'γ'];
const SIGNS: &str = "[]{}()|*#.^_/-ˈˌ";

impl Scope<'_> {
    pub fn definition(&mut self, kind: Kind, text: Slice) -> Result<Definition, Problem> {
        if text.text.len() > limits::PATTERN_BYTES {
            return Err(Problem::new(
                Code::Limit,
                text.span(),
                format!("A definition can be at most {} bytes long.", limits::PATTERN_BYTES),
            ));
        }
        let end = text.text.find(|letter: char| !letter.is_alphabetic()).unwrap_or(text.text.len());
        let (word, rest) = (text.text[..end].to_lowercase(), text.from(end).trim());
        let is_faithfulness = FAITHFULNESS_WORDS.contains(&&*word);
        match kind {
            Kind::Markedness if is_faithfulness => Err(Problem::syntax(
                text.span(),
                format!("`{word}` defines a faithfulness constraint. Start the line with `faithfulness`."),
            )),
            Kind::Markedness => {
                let pattern = self.pattern(text)?.filter(|pattern| !pattern.is_vacuous());
                pattern.map(Definition::Markedness).ok_or_else(|| {
                    Problem::syntax(
                        text.span(),
                        "This pattern matches everywhere, because every part of it is optional.",
                    )
                })
            }
            Kind::Faithfulness if is_faithfulness => self.faithfulness(&word, rest, text),
            Kind::Faithfulness => Err(Problem::syntax(
                text.first_word().0.span(),
                "A faithfulness definition starts with `max`, `dep`, `ident` or `faith`.",
            )),
        }
    }

    /// The members of the classes that it names are taken in once each, so that a chain of classes stays small.
    pub fn class(&mut self, members: Slice) -> Result<Item, Problem> {
        let too_many = || {
            let message = format!("A class can have at most {} members.", limits::CLASS_MEMBERS);
            Problem::new(Code::Limit, members.span(), message)
        };
        let mut pending = Parser { scope: self, rest: members, depth: 0, values: None }.members(None)?;
        let (mut seen, mut flat) = (FxHashSet::default(), Vec::new());
        while let Some(item) = pending.pop() {
            match item {
                _ if !seen.insert(item.clone()) => {}
                Item::AnyOf(items) => pending.extend_from_slice(&items),
                _ if flat.len() == limits::CLASS_MEMBERS => return Err(too_many()),
                item => flat.push(item),
            }
        }
        if flat.is_empty() {
            return Err(Problem::syntax(members.span(), "A class needs at least one member."));
        }
        Ok(Item::AnyOf(flat.into()))
    }

    fn faithfulness(&mut self, word: &str, rest: Slice, whole: Slice) -> Result<Definition, Problem> {
        let slash = rest.text.find('/');
        let argument = rest.until(slash.unwrap_or(rest.text.len())).trim();
        let inner = argument.text.strip_prefix('(').and_then(|text| text.strip_suffix(')'));
        let argument = inner.map_or(argument, |inner| Slice::new(inner, argument.start + 1).trim());
        let mut item = || {
            let mut items = Parser { scope: self, rest: argument, depth: 0, values: None }.members(None)?;
            if items.len() > 1 {
                Err(Problem::syntax(
                    argument.span(),
                    format!("`{word}` takes one item. For any of several, write them in braces: `{{p t k}}`."),
                ))
            } else {
                Ok(items.pop())
            }
        };
        let edits = match word {
            "max" => Edits::Max(item()?),
            "dep" => Edits::Dep(item()?),
            "faith" if argument.is_empty() => Edits::All,
            "faith" => return Err(Problem::syntax(argument.span(), "`faith` counts every edit, and takes no item.")),
            _ => Edits::Ident(self.ident(argument, whole)?),
        };
        let Some(context) = slash.map(|slash| rest.from(slash + 1)) else {
            return Ok(Definition::Faithfulness { edits, left: None, right: None });
        };
        let is_outside_brackets =
            |&at: &usize| context.text[..at].matches('[').count() <= context.text[..at].matches(']').count();
        let blank = context.text.match_indices('_').map(|found| found.0).find(is_outside_brackets);
        let blank = blank.ok_or_else(|| {
            Problem::syntax(whole.span(), "A context needs `_` for the place of the edit, as in `ident voi / _ V`.")
        })?;
        let after = context.from(context.text.len() - context.text[blank..].trim_start_matches('_').len());
        let before = context.until(blank);
        if let Some(variable) = VARIABLES.iter().find(|&&variable| uses(before, variable) && uses(after, variable)) {
            return Err(Problem::syntax(
                context.trim().span(),
                format!("`{variable}` cannot reach across the `_`. Write one constraint for each value."),
            ));
        }
        Ok(Definition::Faithfulness { edits, left: self.pattern(before)?, right: self.pattern(after)? })
    }

    fn ident(&self, argument: Slice, whole: Slice) -> Result<Vec<usize>, Problem> {
        if let Some(value) = names(argument).find(|name| name.text.starts_with(VALUE_SIGNS)) {
            let message = format!(
                "{} has no meaning after `ident`, which takes features without their values, as in `ident voi`.",
                code(value.text)
            );
            return Err(Problem::syntax(value.span(), message));
        }
        let brackets = argument.text.chars().filter(|letter| "[]".contains(*letter)).collect_vec();
        let is_all_in_brackets = argument.text.starts_with('[') && argument.text.ends_with(']');
        let is_sound = brackets.is_empty() || is_all_in_brackets && brackets.chunks(2).all(|pair| pair == ['[', ']']);
        if !is_sound {
            let message =
                "These brackets have no meaning after `ident`. List the features alone, as in `ident voi nas`.";
            return Err(Problem::syntax(argument.span(), message));
        }
        let mut features = Vec::new();
        for name in names(argument) {
            match (self.feature(name), self.inventory.table().map(|table| table.place())) {
                (Err(_), Some(place)) if name.text.eq_ignore_ascii_case("place") && !place.is_empty() => {
                    features.extend(place)
                }
                (feature, _) => features.push(feature?),
            }
        }
        if features.is_empty() {
            Err(Problem::syntax(whole.span(), "`ident` needs a feature, as in `ident voi`."))
        } else {
            Ok(features)
        }
    }

    /// A pattern with variables is the choice of all their values.
    fn pattern(&mut self, text: Slice) -> Result<Option<Pattern>, Problem> {
        if text.trim().is_empty() {
            return Ok(None);
        }
        check_is_not_prose(text, self.inventory, |word| self.classes.contains_key(word))?;
        let used =
            (0..VARIABLES.len()).filter(|&index| uses(text, VARIABLES[index])).fold(0, |used, index| used | 1 << index);
        let mut options = Vec::new();
        for values in (0..=used).filter(|values| values & !used == 0) {
            let mut parser = Parser { scope: self, rest: text, depth: 0, values: Some(values) };
            options.push(parser.either()?);
            if parser.peek().is_some() {
                return Err(parser.unexpected());
            }
        }
        Ok(Some(Pattern::Either(options)))
    }

    fn feature(&self, name: Slice) -> Result<usize, Problem> {
        let table = self.inventory.table().ok_or_else(|| {
            Problem::syntax(name.span(), "This file has no features. Take out `features none`, or list the segments.")
        })?;
        // A table ignores punctuation in a name, but at either end it is a sign that was meant to say something.
        let is_bare = name.text.starts_with(char::is_alphanumeric) && !name.text.ends_with(['-', '_']);
        table.find(name.text).filter(|_| is_bare || table.all_names().any(|known| known == name.text)).ok_or_else(
            || {
                let advice = match nearest(name.text, table.all_names()) {
                    _ if name.text.eq_ignore_ascii_case("place") => {
                        " Here, name one of the place features, such as `lab`.".to_owned()
                    }
                    Some(near) => format!(" Did you mean {}?", code(near)),
                    None => format!(
                        " The features are {}.",
                        (0..table.len()).map(|feature| code(table.name(feature))).collect::<Vec<_>>().join(", ")
                    ),
                };
                Problem::syntax(name.span(), format!("{} is not a feature.{advice}", code(name.text)))
            },
        )
    }
}

/// Whether the letter stands inside square brackets. Outside them, β and γ may be segments.
fn uses(text: Slice, variable: char) -> bool {
    text.text.split('[').skip(1).any(|rest| rest.split(']').next().is_some_and(|inside| inside.contains(variable)))
}

/// Words that spaces, commas or brackets separate.
fn names(text: Slice) -> impl Iterator<Item = Slice> {
    let parts = text
        .text
        .split(|letter: char| letter.is_whitespace() || ",[]".contains(letter))
        .filter(|part| !part.is_empty());
    parts.map(move |part| Slice::new(part, text.start + (part.as_ptr().addr() - text.text.as_ptr().addr())))
}

struct Parser<'a, 's> {
    scope: &'a mut Scope<'s>,
    rest: Slice<'a>,
    depth: usize,
    /// A bit for each variable that is plus, where variables are allowed.
    values: Option<u8>,
}

impl Parser<'_, '_> {
    fn peek(&mut self) -> Option<char> {
        self.rest = self.rest.trim();
        self.rest.text.chars().next()
    }

    fn eat(&mut self, sign: char) -> Option<Span> {
        (self.peek() == Some(sign)).then(|| {
            let span = self.rest.until(sign.len_utf8()).span();
            self.rest = self.rest.from(sign.len_utf8());
            span
        })
    }

    fn unexpected(&mut self) -> Problem {
        match self.peek() {
            Some(sign) => {
                Problem::syntax(self.rest.until(sign.len_utf8()).span(), format!("`{sign}` makes no sense here."))
            }
            None => Problem::syntax(self.rest.span(), "The pattern ends too soon."),
        }
    }

    fn nested<T>(
        &mut self,
        opening: Span,
        closing: char,
        read: impl FnOnce(&mut Self) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        if self.depth == limits::PATTERN_NESTING {
            return Err(Problem::new(
                Code::Limit,
                opening,
                format!("Brackets can be nested at most {} deep.", limits::PATTERN_NESTING),
            ));
        }
        self.depth += 1;
        let inner = read(self)?;
        self.depth -= 1;
        self.eat(closing)
            .map(|_| inner)
            .ok_or_else(|| Problem::syntax(opening, format!("This bracket needs a closing `{closing}`.")))
    }

    fn either(&mut self) -> Result<Pattern, Problem> {
        let mut options = vec![self.sequence()?];
        while self.eat('|').is_some() {
            options.push(self.sequence()?);
        }
        Ok(Pattern::Either(options))
    }

    fn sequence(&mut self) -> Result<Pattern, Problem> {
        let mut parts = Vec::new();
        while let Some(sign) = self.peek().filter(|sign| !"|)".contains(*sign)) {
            let boundary = Gap::of(sign.encode_utf8(&mut [0; 4])).filter(|_| "#.-ˈˌ".contains(sign));
            let mut part = if let Some(opening) = self.eat('(') {
                self.nested(opening, ')', Self::either)?
            } else if boundary.is_some() || sign == '^' {
                self.eat(sign);
                boundary.map_or(Pattern::NoSyllableEdge, Pattern::Boundary)
            } else {
                Pattern::Item(self.item()?)
            };
            // After a space, `?` is the ASCII for a glottal stop.
            if self.rest.text.starts_with('?') {
                self.eat('?');
                part = Pattern::Either(vec![part, Pattern::Sequence(Vec::new())]);
            } else if self.eat('*').is_some() {
                part = Pattern::AnyNumber(Box::new(part));
            }
            parts.push(part);
        }
        if parts.is_empty() { Err(self.unexpected()) } else { Ok(Pattern::Sequence(parts)) }
    }

    fn members(&mut self, closing: Option<char>) -> Result<Vec<Item>, Problem> {
        let (mut items, mut runs) = (Vec::new(), Vec::new());
        while self.peek().is_some() && self.peek() != closing {
            if self.eat(',').is_some() {
                continue;
            }
            // The items up to the next space or comma.
            let (start, known) = (self.rest, items.len());
            items.push(self.item()?);
            while self.rest.text.starts_with(char::is_alphabetic) {
                items.push(self.item()?);
            }
            runs.push((start.until(self.rest.start - start.start), items.len() - known));
        }
        // `{ptk}` can only be three members, but in `{tʃ dʒ}` the spaces say that there are two.
        if let Some((run, count)) = runs.iter().find(|(_, count)| *count > 1).filter(|_| runs.len() > 1) {
            let message = format!(
                "{} is {count} segments, and a member is one. To make it one, add the line {}. For a choice of sequences, write `(tl | dl)`.",
                code(run.text),
                code(&format!("segments {}", run.text))
            );
            return Err(Problem::syntax(run.span(), message));
        }
        Ok(items)
    }

    fn item(&mut self) -> Result<Item, Problem> {
        if let Some(opening) = self.eat('{') {
            let members = self.nested(opening, '}', |parser| parser.members(Some('}')))?;
            if members.is_empty() {
                return Err(Problem::syntax(opening, "These braces are empty, so they match nothing."));
            }
            return Ok(Item::AnyOf(members.into()));
        }
        if let Some(opening) = self.eat('[') {
            return self.nested(opening, ']', Self::features);
        }
        let text = self.rest.text;
        let ends_word = |(at, letter): (usize, char)| {
            letter.is_whitespace() || SIGNS.contains(letter) || at > 0 && "?,".contains(letter)
        };
        let word = &text[..text.char_indices().find(|&letter| ends_word(letter)).map_or(text.len(), |found| found.0)];
        let class_names = || self.scope.classes.keys().map(String::as_str);
        let is_class = |name: &str| self.scope.classes.contains_key(&*composed(name));
        let symbol = if is_class(word) { Some(word) } else { self.scope.inventory.symbols(word).next() };
        let Some(symbol) = symbol else { return Err(self.unexpected()) };
        let span = self.rest.until(symbol.len()).span();
        if word.len() > 2
            && !is_class(symbol)
            && let Some(near) = nearest(word, class_names().filter(|name| name.len() > 2))
        {
            return Err(Problem::syntax(
                self.rest.until(word.len()).span(),
                format!("{} is not a class. Did you mean {}?", code(word), code(near)),
            ));
        }
        self.rest = self.rest.from(symbol.len());
        if let Some(class) = self.scope.classes.get(&*composed(symbol)) {
            self.scope.named_classes.push((composed(symbol).into_owned(), span));
            return Ok(class.clone());
        }
        if symbol == "C" || symbol == "V" {
            return Err(Problem::syntax(
                span,
                format!(
                    "`{symbol}` needs the feature `syl`, which this file lacks. List its members: `class {symbol} = …`."
                ),
            ));
        }
        let segment = self.scope.inventory.intern(&composed(symbol));
        if self.scope.inventory.boundary(segment).is_some() {
            let advice = match symbol {
                "+" => " A morpheme boundary is `-`, and one or more consonants are `C C*`.",
                "=" => " A morpheme boundary is `-`.",
                "'" => " The stress mark is `ˈ`.",
                "," => " For a choice, write `{p t k}` or `a | b`.",
                _ => "",
            };
            return Err(Problem::syntax(
                span,
                format!("{} is not a segment, and has no meaning here.{advice}", code(symbol)),
            ));
        }
        self.scope.named.push((segment, span));
        Ok(Item::Segment(segment))
    }

    fn features(&mut self) -> Result<Item, Problem> {
        let inside = self.rest.until(self.rest.text.find([']', '[']).unwrap_or(self.rest.text.len()));
        self.rest = self.rest.from(inside.text.len());
        let (mut features, mut written) = (Vec::new(), Vec::new());
        for word in names(inside) {
            let unsigned = word.text.strip_prefix(['+', '-', '−', '–']).unwrap_or(word.text);
            let is_negated = word.text.len() > unsigned.len() && !word.text.starts_with('+');
            let variable = VARIABLES.iter().position(|&variable| unsigned.starts_with(variable));
            let name = word.from(word.text.len() - unsigned.strip_prefix(VARIABLES).unwrap_or(unsigned).len());
            let is_plus = match (variable, self.values) {
                _ if name == word || name.is_empty() || name.text.starts_with(VALUE_SIGNS) => {
                    return Err(Problem::syntax(
                        word.span(),
                        "Write each feature with its value, one value only, and no space between, as in `[-son +voi]`.",
                    ));
                }
                (Some(_), None) => return Err(Problem::syntax(word.span(), "Variables work only in patterns.")),
                (Some(index), Some(values)) => values >> index & 1 == 1,
                (None, _) => true,
            };
            let feature = self.scope.feature(name)?;
            if written.contains(&(feature, variable, !is_negated)) {
                let message = format!("No segment has both values of {}, so this matches nothing.", code(name.text));
                return Err(Problem::syntax(inside.span(), message));
            }
            written.push((feature, variable, is_negated));
            features.push((feature, is_plus != is_negated));
        }
        Ok(Item::Features(features))
    }
}
