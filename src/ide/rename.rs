//! Renames a constraint, a class or a cell, and makes sure that nothing else changes.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;

use super::symbols::{Mention, Symbol, mentions, mentions_of};
use crate::analysis::constraints::inferred_kind;
use crate::analysis::{Analysis, Files, Source};
use crate::foundation::{Matrix, fingerprint};
use crate::ot::generation::definition::Counter;
use crate::ot::{Constraint, Pair};
use crate::render::declarations::{constraint_line, declare_constraint};
use crate::syntax::model::lexicon::Role;
use crate::syntax::native::definition::FAITHFULNESS_WORDS;
use crate::syntax::native::keywords::{KEYWORDS, comment, quoted};
use crate::syntax::native::lexicon_file;
use crate::syntax::text::cells::Separator;
use crate::syntax::{Code, Severity, Slice, Span, Text, apply_edits, code};

type TextEdits = Vec<(Span, String)>;

/// The edits to each of the files that share a symbol. The error says why the name will not do.
pub fn rename(files: &[&Analysis], symbol: &Symbol, new: &str) -> Result<Vec<TextEdits>, String> {
    let new = &*Text::new(new.trim(), Span::default()).text;
    if new == symbol.name() {
        return Ok(vec![Vec::new(); files.len()]);
    }
    let refuse = |reason: &str| format!("{} cannot be renamed to {}: {reason}.", code(symbol.name()), code(new));
    let (mut all_edits, mut renamed) = (Vec::new(), Vec::new());
    for analysis in files {
        check_is_free(analysis, symbol, new)?;
        if let Some(reason) = objection(analysis, symbol, new) {
            return Err(refuse(reason));
        }
        let edits = edits(analysis, symbol, new)?;
        renamed.push((analysis.source.path.clone(), apply_edits(&analysis.text.to_string(), &edits)));
        all_edits.push(edits);
    }
    // A name can also take over letters of a pattern, or leave a line in another file without its meaning.
    let renamed = Arc::new(renamed);
    for (analysis, (_, text)) in files.iter().zip(renamed.iter()) {
        let overlay = Overlay { renamed: renamed.clone(), others: analysis.source.files.clone() };
        let after = Analysis::new(Source { files: Arc::new(overlay), ..analysis.source.clone() }, text);
        let before = analysis.with_edits(&[]);
        let (faults_before, faults_after) = (faults(&before), faults(&after));
        if faults_after > faults_before || faults_after == faults_before && Meaning::of(&before) != Meaning::of(&after)
        {
            return Err(refuse("that would change what this file, or one that goes with it, says"));
        }
    }
    Ok(all_edits)
}

fn check_is_free(analysis: &Analysis, symbol: &Symbol, new: &str) -> Result<(), String> {
    let is_taken = match symbol {
        Symbol::Constraint(_) => analysis.constraints().find(new).is_some(),
        Symbol::Class(_) => analysis.declared().classes.contains_key(new),
        Symbol::Cell(_) => analysis
            .lexicon()
            .is_some_and(|lexicon| lexicon.model.columns.iter().any(|column| *column.name.text == *new)),
    };
    if is_taken { Err(format!("The name {} is taken.", code(new))) } else { Ok(()) }
}

/// Why a name cannot stand for this kind of thing.
fn objection(analysis: &Analysis, symbol: &Symbol, new: &str) -> Option<&'static str> {
    let keywords = KEYWORDS.iter().map(|(keyword, _)| *keyword).chain(FAITHFULNESS_WORDS);
    let is_keyword = keywords.into_iter().any(|keyword| keyword.eq_ignore_ascii_case(new));
    let inventory = analysis.inventory();
    let is_segment = inventory.symbols(new).count() == 1
        && (inventory.table().is_some_and(|table| table.values(new).is_some())
            || inventory.find(new).is_some_and(|segment| analysis.segments().contains(&segment)));
    let is_declared = |name: &str| analysis.declared().class_places.iter().any(|(class, ..)| class == name);
    Some(match symbol {
        _ if new.is_empty() => "a name is needed",
        Symbol::Constraint(_) if new.eq_ignore_ascii_case("frequency") => "that column is for counts",
        Symbol::Constraint(old) if new.contains('@') && !old.contains('@') => "`@` marks an indexed copy",
        Symbol::Class(old) if !is_declared(old) && analysis.declared().classes.contains_key(old) => "it is built in",
        Symbol::Class(_) if !new.chars().all(char::is_alphanumeric) => "a class is named with letters and digits",
        Symbol::Class(_) if is_segment => "that is a segment",
        Symbol::Class(_) if is_keyword => "that is a keyword",
        Symbol::Cell(_) if Role::of(new) != Role::Cell => "a column of that name is no paradigm cell",
        Symbol::Cell(_) if comment(Slice::new(&format!("{new} "), 0)).is_some() => "that would start a comment",
        Symbol::Cell(_) if lexicon_file::content(new).eq_ignore_ascii_case("wugs:") => "that line starts the wugs",
        _ => return None,
    })
}

fn edits(analysis: &Analysis, symbol: &Symbol, new: &str) -> Result<TextEdits, String> {
    let separator = analysis.tableaux().and_then(|tableaux| tableaux.dialect.separator());
    let is_native = analysis.source.format.is_native();
    if !is_native && (separator.is_none() || new.contains([',', ';', '"'])) {
        return Err(
            "This name cannot be changed safely in a file of this format. Import the file as a Manicule file first."
                .to_owned(),
        );
    }
    let is_delimited = separator.is_some_and(|separator| separator != Separator::Native);
    let edit = |Mention { span, suffix, is_cell, .. }: Mention| {
        let name = format!("{new}{suffix}");
        let text = match symbol {
            Symbol::Class(_) => set_apart(analysis, span, new),
            _ if is_delimited => name,
            _ if is_cell => name.replace('|', "\\|"),
            _ => quoted(&name),
        };
        (span, text)
    };
    let mut edits = mentions_of(analysis, symbol).into_iter().map(edit).collect_vec();
    // A kind that was guessed from the old name must not change with it.
    if let Symbol::Constraint(old) = symbol
        && let Some(constraint) = analysis.constraints().find(old).map(|id| &analysis.constraints()[id])
        && is_native
        && constraint.is_inferred
        && constraint.kind != inferred_kind(new)
    {
        edits.push(declare_constraint(analysis, old, &constraint_line(constraint.kind, new)));
        edits.sort();
    }
    Ok(edits)
}

/// In a pattern such as `NC`, only a name of one letter can touch its neighbours.
fn set_apart(analysis: &Analysis, span: Span, name: &str) -> String {
    let line = analysis.line_at(span.start);
    let gap = |is_touching: bool| if is_touching && name.chars().count() > 1 { " " } else { "" };
    let before = gap(analysis.slice(Span { start: line.start, end: span.start }).ends_with(char::is_alphanumeric));
    let after = gap(analysis.slice(Span { start: span.end, end: line.end }).starts_with(char::is_alphanumeric));
    format!("{before}{name}{after}")
}

fn faults(analysis: &Analysis) -> usize {
    analysis.diagnostics_where(|code| code.severity() == Severity::Error || code == Code::UnknownConstraint).len()
}

/// What a file says, apart from the names in it.
#[derive(PartialEq)]
struct Meaning {
    constraints: Vec<Constraint>,
    definitions: Counter,
    ranked: Vec<Pair>,
    marks: Vec<Arc<Matrix>>,
    cells: Vec<usize>,
    base: Option<usize>,
    words: Vec<u64>,
    class_mentions: usize,
}

impl Meaning {
    fn of(analysis: &Analysis) -> Self {
        let (constraints, lexicon) = (analysis.constraints(), analysis.lexicon());
        let tableaux = analysis.tableaux().into_iter().flat_map(|tableaux| tableaux.tableaux());
        let words = lexicon.into_iter().flat_map(|lexicon| lexicon.words());
        let is_class = |mention: &&Mention| matches!(mention.symbol, Symbol::Class(_));
        Self {
            constraints: constraints.for_learners(),
            definitions: constraints.counter.clone(),
            ranked: constraints.rank_steps(analysis.declared()).into_iter().map(|step| step.pair).collect(),
            marks: tableaux.map(|located| located.scored.marks.clone()).collect(),
            cells: lexicon.map(|lexicon| lexicon.cells.clone()).unwrap_or_default(),
            base: lexicon.and_then(|lexicon| lexicon.base()),
            words: words.map(|word| fingerprint((word.row.fingerprint, word.is_wug))).collect(),
            class_mentions: mentions(analysis, Span::WHOLE).iter().filter(is_class).count(),
        }
    }
}

/// The files as they would be after the renaming.
struct Overlay {
    renamed: Arc<Vec<(Option<PathBuf>, String)>>,
    others: Arc<dyn Files>,
}

impl Files for Overlay {
    fn read(&self, path: &Path) -> Result<Option<String>, String> {
        match self.renamed.iter().find(|(own, _)| own.as_deref() == Some(path)) {
            Some((_, text)) => Ok(Some(text.clone())),
            None => self.others.read(path),
        }
    }
}
