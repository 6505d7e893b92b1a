//! OTSoft's file of a priori rankings: a matrix in which 1 means that the row's constraint dominates the column's.
//!
//! ```text
//!         Max  NoCoda
//! Max          1
//! NoCoda
//! ```

use crate::syntax::model::declaration::{Declaration, Statement};
use crate::syntax::text::field::{any_filled, filled_at};
use crate::syntax::text::number::read_number;
use crate::syntax::{Field, Problem, Separator, Slice, TextRange, code_span};

#[derive(Default)]
pub struct AprioriReading {
    /// One `rank` line for each row that dominates something.
    pub declarations: Vec<Declaration>,
    pub problems: Vec<Problem>,
}

pub fn read(text: &str) -> AprioriReading {
    let separator = Separator::detect(text);
    let mut reading = AprioriReading::default();
    let mut lines = Slice::whole(text).lines();
    let Some(names) = lines.by_ref().map(|line| separator.fields(line)).find(|fields| any_filled(&fields[1..])) else {
        let message = "An a priori file starts with a row of constraint names, from the second column on.";
        reading.problems.push(Problem::syntax(TextRange::default(), message));
        return reading;
    };
    for line in lines {
        reading.add_row(line, &separator.fields(line), &names);
    }
    reading
}

impl AprioriReading {
    fn add_row(&mut self, line: Slice, fields: &[Field], names: &[Field]) {
        let mut dominated = Vec::new();
        for (position, field) in fields.iter().enumerate().skip(1) {
            let value = read_number(field.inner().text);
            if field.is_empty() || value == Some(0.0) {
                continue;
            }
            if value == Some(1.0)
                && let Some(name) = filled_at(names, position)
            {
                dominated.push(name.to_text());
            } else {
                let message =
                    format!("{} should be 1, 0 or nothing, under a constraint's name.", code_span(field.raw.text));
                self.problems.push(Problem::syntax(field.span(), message));
            }
        }
        if !dominated.is_empty() {
            let statement = Statement::Rank(vec![vec![fields[0].to_text()], dominated]);
            self.declarations.push(Declaration::without_keyword(line.span(), statement));
        }
    }
}
