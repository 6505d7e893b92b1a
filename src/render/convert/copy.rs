//! A native file as it must be to give the same results in another folder, and without the options it was read with.

use std::path::Path;

use itertools::Itertools;

use super::{WITHOUT_REPAIRS, absolute, path_from};
use crate::analysis::Analysis;
use crate::render::declarations::{constraint_line, new_declaration, rank_line};
use crate::syntax::model::declaration::Statement;
use crate::syntax::{Span, apply_edits, code};

struct Copy<'a> {
    analysis: &'a Analysis,
    edits: Vec<(Span, String)>,
    /// Lines to add.
    lines: Vec<String>,
}

pub fn native(analysis: &Analysis, destination: Option<&Path>, losses: &mut Vec<String>) -> String {
    let mut copy = Copy { analysis, edits: Vec::new(), lines: Vec::new() };
    copy.move_paths(destination);
    copy.write_kinds(losses);
    copy.write_settings(destination);
    copy.write_apriori_rankings();
    if analysis.source.options.no_repairs {
        copy.turn_off_repairs(losses);
    }
    let Copy { mut edits, lines, .. } = copy;
    let text = analysis.text.to_string();
    if !lines.is_empty() {
        let (span, added) = new_declaration(analysis, &lines.join("\n"));
        edits.push((span, added.replace('\n', if text.contains("\r\n") { "\r\n" } else { "\n" })));
    }
    edits.sort_by_key(|(span, _)| *span);
    apply_edits(&text, &edits)
}

impl Copy<'_> {
    fn own_lines(&self, is_wanted: impl Fn(&Statement) -> bool) -> Vec<Span> {
        let wanted = self.analysis.declared().own.iter().filter(|(_, line)| is_wanted(&line.statement));
        wanted.map(|(start, line)| line.span.shifted(*start)).collect()
    }

    /// Without a destination, the copy is taken to go into the current folder.
    fn move_paths(&mut self, destination: Option<&Path>) {
        let Some(source) = &self.analysis.source.path else { return };
        if absolute(source).parent() == absolute(destination.unwrap_or(Path::new("copy"))).parent() {
            return;
        }
        for (span, path) in &self.analysis.declared().links {
            if Path::new(&*self.analysis.slice(*span)).is_relative() {
                self.edits.push((*span, path_from(destination, path)));
            }
        }
    }

    fn write_settings(&mut self, destination: Option<&Path>) {
        let options = &self.analysis.source.options;
        if let Some(learner) = options.learner {
            self.set(|line| matches!(line, Statement::Learner(_)), format!("learner {}", learner.name()));
        }
        if let Some(threshold) = options.threshold {
            let value = threshold.map_or("none".to_owned(), |threshold| threshold.to_string());
            self.set(|line| matches!(line, Statement::Threshold(_)), format!("threshold {value}"));
        }
        if let Some(level) = options.confidence {
            self.set(|line| matches!(line, Statement::Confidence(_)), format!("confidence {level}"));
        }
        if let Some(level) = options.impugnment {
            let value = level.map_or("off".to_owned(), |level| level.to_string());
            self.set(|line| matches!(line, Statement::Impugnment(_)), format!("impugnment {value}"));
        }
        if let Some(table) = &options.features {
            let value =
                table.as_ref().map_or("none".to_owned(), |path| format!("\"{}\"", path_from(destination, path)));
            self.set(|line| matches!(line, Statement::Features(_)), format!("features {value}"));
        }
    }

    /// Rewrites the line that counts for a setting, or adds one.
    fn set(&mut self, is_setting: fn(&Statement) -> bool, line: String) {
        match self.own_lines(is_setting).pop() {
            Some(span) => self.edits.push((span, line)),
            None => self.lines.push(line),
        }
    }

    fn write_kinds(&mut self, losses: &mut Vec<String>) {
        let (options, declared) = (&self.analysis.source.options, self.analysis.declared());
        let constraints = self.analysis.constraints();
        let mut declares_the_rest = false;
        for name in options.faithfulness.iter().chain(&options.markedness).unique() {
            let Some(constraint) = constraints.find(name).map(|id| &constraints[id]) else { continue };
            match constraint.declaration.map(|line| &declared.constraints[line]) {
                None => declares_the_rest = true,
                Some(line) if line.kind == constraint.kind => {}
                Some(line) if line.place.file.is_none() && line.written.is_none() => {
                    let span = self.analysis.line_at(line.place.span.start);
                    let is_here = |own: &Span| span.touches(own.start);
                    let own =
                        self.own_lines(|line| matches!(line, Statement::Constraint { .. })).into_iter().find(is_here);
                    self.edits.extend(own.map(|span| (span, constraint_line(constraint.kind, name))));
                }
                Some(_) => losses.push(format!(
                    "{} stays as it is declared, since its definition or another file fixes its kind.",
                    code(name)
                )),
            }
        }
        // All are declared, since the order of the constraints decides ties.
        for constraint in constraints.iter().filter(|constraint| declares_the_rest && constraint.declaration.is_none())
        {
            self.lines.push(constraint_line(constraint.kind, &constraint.name));
        }
    }

    fn write_apriori_rankings(&mut self) {
        let Some(apriori) = self.analysis.source.options.apriori.as_deref() else { return };
        for line in &self.analysis.declared().ranks {
            if line.groups.iter().flatten().all(|(_, place)| place.file.as_deref() == Some(apriori)) {
                self.lines.push(rank_line(line.groups.iter().map(|group| group.iter().map(|(name, _)| name))));
            }
        }
    }

    fn turn_off_repairs(&mut self, losses: &mut Vec<String>) {
        let lines = self.own_lines(|line| matches!(line, Statement::Illegal(_)));
        let comments = lines.iter().map(|line| (line.at_start(), "# ".to_owned())).collect_vec();
        if !self.analysis.with_edits(&comments).declared().illegal.is_empty() {
            losses.push("The new file learns repairs, since a file that it uses lists illegal sequences.".to_owned());
        } else if !comments.is_empty() {
            losses.push(WITHOUT_REPAIRS.to_owned());
            self.edits.extend(comments);
        }
    }
}
