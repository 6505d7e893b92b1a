//! What a document's declarations come to, with those of the files that it uses and the options that override them.

use std::collections::BTreeMap;
use std::mem::discriminant;
use std::path::PathBuf;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::imports::{Importer, Imports, Origin};
use super::{Diagnostic, Place, Source};
use crate::foundation::{fingerprint, limits, mix};
use crate::morphology::{EDGE, Level};
use crate::ot::Kind;
use crate::ot::generation::definition::Definition;
use crate::phonology::pattern::Item;
use crate::phonology::{FeatureTable, Inventory, Segment, Spelling, ipa};
use crate::syntax::foreign::{apriori, features, mingen};
use crate::syntax::model::declaration::{Declaration, Learner, Statement, Threshold};
use crate::syntax::native::definition::Scope;
use crate::syntax::{Code, Format, Problem, Span, Text, code};

#[derive(Clone)]
pub struct Declared {
    pub constraints: Vec<DeclaredConstraint>,
    pub ranks: Vec<RankLine>,
    pub classes: BTreeMap<String, Item>,
    /// The classes that a line declares, with their descriptions.
    pub class_places: Vec<(String, Place, String)>,
    pub learner: Learner,
    pub threshold: Option<Threshold>,
    pub base: Option<(String, Place)>,
    pub confidence: f64,
    pub impugnment: Option<f64>,
    pub illegal: Vec<Vec<Segment>>,
    pub named: Vec<NamedSegment>,
    /// The classes that this file's declarations name, and where.
    pub named_classes: Vec<(String, Span)>,
    /// This file's own declarations, each with the offset that its spans count from.
    pub own: Vec<(u32, Declaration)>,
    pub links: Vec<(Span, PathBuf)>,
    pub imports: Imports,
    /// The files whose declarations it takes, directly or not.
    pub used: Vec<PathBuf>,
    /// The feature table, if it is a file.
    pub features: Option<PathBuf>,
    pub(super) inventory: Inventory,
    pub(super) diagnostics: Vec<Diagnostic>,
    /// Changes only if something other than a position or a description does.
    pub(super) meaning: u64,
}

#[derive(Clone)]
pub struct DeclaredConstraint {
    pub name: String,
    pub kind: Kind,
    pub place: Place,
    pub description: String,
    /// The definition as it is written, and what it means if it can be read.
    pub written: Option<String>,
    pub definition: Option<Definition>,
}

/// A segment in a declaration.
#[derive(Clone)]
pub struct NamedSegment {
    pub segment: Segment,
    pub place: Place,
    /// It is in a definition or a class, and not in an illegal sequence.
    pub is_in_pattern: bool,
}

#[derive(Clone)]
pub struct RankLine {
    pub groups: Vec<Vec<(String, Place)>>,
    pub here: Span,
}

impl Declared {
    /// `is_spaced` is what the format says of its forms. `previous` has the files that need not be read again.
    /// If the `numbered` inventory segments forms alike, its segments keep their numbers.
    pub(super) fn new(
        source: &Source,
        own: Vec<(u32, Declaration)>,
        is_spaced: bool,
        previous: &Imports,
        numbered: Option<&Inventory>,
    ) -> Self {
        let options = &source.options;
        let mut importer = Importer::new(source, previous);
        let all = all_declarations(&mut importer, &own);
        // The file's own line wins over one that it takes from another.
        let setting = |is_wanted: fn(&Statement) -> bool| {
            all.iter().filter(|(_, line)| is_wanted(&line.statement)).max_by_key(|(origin, _)| origin.file.is_none())
        };

        let (table, origin) =
            feature_table(&mut importer, setting(|line| matches!(line, Statement::Features(_)))).unzip();
        let (features, table_text) =
            origin.and_then(|origin| origin.file).map(|(path, text, _)| (path.to_path_buf(), text)).unzip();
        let spelling = match source.format {
            Format::Mingen => Spelling::Characters,
            _ if is_spaced || setting(|line| *line == Statement::SegmentsSpaced).is_some() => Spelling::Spaced,
            _ => Spelling::LongestMatch,
        };
        let sequences = all.iter().flat_map(|(_, line)| {
            if let Statement::Segments(sequences) = &line.statement { &sequences[..] } else { &[] }
        });
        let syllabic = table.as_ref().and_then(|table| table.find("syl"));
        let sequences: Vec<String> = sequences.map(|sequence| sequence.text.to_string()).collect();
        let inventory = Inventory::new(table, spelling, &sequences);
        let mut declared = Self {
            constraints: Vec::new(),
            ranks: Vec::new(),
            classes: syllabic
                .iter()
                .flat_map(|&syl| {
                    [("C", false), ("V", true)]
                        .map(|(name, value)| (name.to_owned(), Item::Features(vec![(syl, value)])))
                })
                .collect(),
            class_places: Vec::new(),
            learner: if source.format.holds_tableaux() { Learner::Bcd } else { Learner::Stratified },
            threshold: None,
            base: None,
            confidence: Level::DEFAULT,
            impugnment: (source.format == Format::Mingen).then_some(Level::DEFAULT),
            illegal: Vec::new(),
            named: Vec::new(),
            named_classes: Vec::new(),
            inventory: numbered.filter(|known| known.has_same_segmentation(&inventory)).cloned().unwrap_or(inventory),
            meaning: all.iter().fold(fingerprint((table_text, is_spaced)), |meaning, (_, line)| {
                mix(meaning, line.statement.meaning())
            }),
            own,
            features,
            links: importer.links,
            imports: importer.imports,
            used: importer.used,
            diagnostics: importer.diagnostics,
        };
        // Classes come first, so that a definition may stand above the class that it names.
        let is_class = |line: &&(Origin, Declaration)| matches!(line.1.statement, Statement::Class { .. });
        for (origin, line) in all.iter().filter(is_class).chain(all.iter().filter(|line| !is_class(line))) {
            declared.add(origin, line);
        }
        for (origin, line) in all
            .iter()
            .filter(|(origin, _)| origin.file.is_some())
            .chain(all.iter().filter(|(origin, _)| origin.file.is_none()))
        {
            declared.set(origin, line);
        }
        declared.check_repeats();
        declared.learner = options.learner.unwrap_or(declared.learner);
        declared.threshold = options.threshold.unwrap_or(declared.threshold);
        declared.confidence = options.confidence.unwrap_or(declared.confidence);
        declared.impugnment = options.impugnment.unwrap_or(declared.impugnment);
        declared
    }

    fn add(&mut self, origin: &Origin, line: &Declaration) {
        let mut scope = Scope {
            inventory: &mut self.inventory,
            classes: &self.classes,
            named: Vec::new(),
            named_classes: Vec::new(),
        };
        let mut report = |problem: Problem| self.diagnostics.push(origin.report(&problem));
        let mut class = None;
        match &line.statement {
            Statement::Constraint { kind, name, definition, description } => {
                let mut meant = definition
                    .as_ref()
                    .and_then(|written| scope.definition(*kind, written.slice()).map_err(&mut report).ok());
                if meant.is_some()
                    && self.constraints.iter().filter(|known| known.definition.is_some()).count()
                        == limits::DEFINED_CONSTRAINTS
                {
                    report(Problem::new(
                        Code::Limit,
                        name.span,
                        format!("At most {} constraints can have a definition.", limits::DEFINED_CONSTRAINTS),
                    ));
                    meant = None;
                }
                let (place, written) =
                    (origin.place(name.span), definition.as_ref().map(|written| written.text.clone()));
                self.constraints.push(DeclaredConstraint {
                    name: name.text.to_string(),
                    kind: *kind,
                    place,
                    description: description.clone(),
                    written,
                    definition: meant,
                });
            }
            Statement::Class { name, members, description } => {
                class = scope.class(members.slice()).map_err(report).ok().map(|item| (name.text.to_string(), item));
                self.class_places.push((name.text.to_string(), origin.place(name.span), description.clone()));
            }
            Statement::Rank(groups) => {
                let named = |group: &Vec<Text>| {
                    group.iter().map(|name| (name.text.to_string(), origin.place(name.span))).collect()
                };
                self.ranks
                    .push(RankLine { groups: groups.iter().map(named).collect(), here: origin.place(line.span).here });
            }
            Statement::Illegal(sequences) => {
                for Text { text, span } in sequences {
                    let inner = scope.inventory.segment_sequence(text.trim_matches('#'));
                    if inner.is_empty() || text.trim_matches('#').contains('#') {
                        report(Problem::syntax(
                            *span,
                            format!(
                                "{} is not a sequence. It needs a segment, and `#` can only be at its ends.",
                                code(text)
                            ),
                        ));
                        continue;
                    }
                    scope.named.extend(inner.iter().map(|&segment| (segment, *span)));
                    let edge = |is_there: bool| is_there.then_some(EDGE);
                    self.illegal.push(
                        edge(text.starts_with('#')).into_iter().chain(inner).chain(edge(text.ends_with('#'))).collect(),
                    );
                }
            }
            _ => {}
        }
        let is_in_pattern = !matches!(line.statement, Statement::Illegal(_));
        for &(segment, span) in &scope.named {
            self.named.push(NamedSegment { segment, place: origin.place(span), is_in_pattern });
        }
        self.named_classes.extend(
            scope
                .named_classes
                .into_iter()
                .filter(|_| origin.file.is_none())
                .map(|(name, span)| (name, origin.place(span).here)),
        );
        self.classes.extend(class);
    }

    fn set(&mut self, origin: &Origin, line: &Declaration) {
        match &line.statement {
            Statement::Learner(learner) => self.learner = *learner,
            Statement::Threshold(threshold) => self.threshold = *threshold,
            Statement::Base(cell) => self.base = Some((cell.text.to_string(), origin.place(cell.span))),
            Statement::Confidence(level) => self.confidence = *level,
            Statement::Impugnment(level) => self.impugnment = *level,
            _ => {}
        }
    }

    fn check_repeats(&mut self) {
        let mut firsts: FxHashMap<String, Span> = FxHashMap::default();
        self.constraints.retain(|DeclaredConstraint { name, place, .. }| {
            let Some(first) = firsts.get(name) else { return firsts.insert(name.clone(), place.here).is_none() };
            let diagnostic = Diagnostic::new(
                Code::DuplicateConstraint,
                place.here,
                format!("{} is declared twice. Delete or rename one.", code(name)),
            );
            self.diagnostics.push(diagnostic.relating([(*first, "It is first declared here.".to_owned())]));
            false
        });
        let mut classes = FxHashMap::default();
        for (name, place, _) in self.class_places.iter().filter(|(_, place, _)| place.file.is_none()) {
            if let Some(earlier) = classes.insert(name, place.here) {
                let message = format!("A later line declares the class {} again. Delete or rename one.", code(name));
                let related = [(place.here, "This is the later line.".to_owned())];
                self.diagnostics.push(Diagnostic::new(Code::Syntax, earlier, message).relating(related));
            }
        }
        let mut settings = FxHashMap::default();
        for (offset, line) in self.own.iter().filter(|(_, line)| line.statement.is_setting()) {
            if let Some(earlier) = settings.insert(discriminant(&line.statement), line.span.shifted(*offset)) {
                let diagnostic = Diagnostic::new(
                    Code::Syntax,
                    earlier,
                    "A later line sets this again, and overrides it. Delete one of the two.",
                );
                self.diagnostics.push(
                    diagnostic.relating([(line.span.shifted(*offset), "This is the line that counts.".to_owned())]),
                );
            }
        }
    }

    pub fn vowel(&self) -> Option<&Item> {
        self.classes.get("V")
    }
}

fn all_declarations(importer: &mut Importer, own: &[(u32, Declaration)]) -> Vec<(Origin, Declaration)> {
    let source = importer.source;
    let mut all = Vec::new();
    own.iter().for_each(|(offset, declaration)| {
        importer.expand(Origin { file: None, offset: *offset }, declaration, &mut all)
    });
    if source.format == Format::Mingen
        && let Some((origin, text)) = importer.companion(&source.siblings("ill"))
    {
        all.extend(
            mingen::illicit(&text).into_iter().map(|(offset, line)| (Origin { offset, ..origin.clone() }, line)),
        );
    }
    if let Some((origin, text)) =
        source.options.apriori.as_ref().and_then(|path| importer.require(path, &Origin::default(), Span::default()))
    {
        let (lines, problems) = apriori::read(&text);
        importer.diagnostics.extend(problems.iter().map(|problem| origin.report(problem)));
        all.extend(lines.into_iter().map(|line| (origin.clone(), line)));
    }
    all
}

/// The table that the options, the `features` line or the format asks for, and its file.
/// If a named table cannot be read, the file is learnt without features.
fn feature_table(importer: &mut Importer, line: Option<&(Origin, Declaration)>) -> Option<(Arc<FeatureTable>, Origin)> {
    let source = importer.source;
    let (origin, text) = match (&source.options.features, line, source.format) {
        (Some(path), ..) => importer.require(path.as_ref()?, &Origin::default(), Span::default())?,
        (_, Some((origin, Declaration { statement: Statement::Features(name), .. })), _) => {
            let name = name.as_ref()?;
            let path = importer.resolve(&name.text, origin, name.span)?;
            importer.require(&path, origin, name.span)?
        }
        (.., Format::Mingen) => importer.companion(&source.siblings("fea"))?,
        (.., Format::Paralex) => {
            let path = source.path.as_ref()?;
            let name = path.file_name()?.to_string_lossy();
            let names = [name.replace("forms", "sounds"), name.replace("paradigms", "sounds"), "sounds.csv".to_owned()];
            importer.companion(
                &names
                    .iter()
                    .filter(|sounds| **sounds != name)
                    .map(|sounds| path.with_file_name(sounds))
                    .collect::<Vec<_>>(),
            )?
        }
        // UniMorph is in ordinary spelling, of which the IPA's features say nothing.
        (.., Format::Unimorph) => return None,
        // These formats cannot define a constraint.
        (.., Format::Otsoft | Format::Praat) => return None,
        _ => return Some((ipa(), Origin::default())),
    };
    let (table, problems) = features::read(&text);
    importer.diagnostics.extend(problems.iter().map(|problem| origin.report(problem)));
    (!table.is_empty()).then(|| (Arc::new(table), origin))
}
