//! OTSoft's a priori file: a matrix in which 1 means that the row dominates the column.

use crate::syntax::model::declaration::{Declaration, Statement};
use crate::syntax::text::cells::Separator;
use crate::syntax::text::mark::number;
use crate::syntax::{Problem, Slice, code};

/// One `rank` line for each row that dominates something.
pub fn read(text: &str) -> (Vec<Declaration>, Vec<Problem>) {
    let separator = Separator::detect(text);
    let rows = Slice::new(text, 0).lines().map(|line| (line, separator.cells(line)));
    let mut rows = rows.skip_while(|(_, cells)| cells.iter().skip(1).all(|cell| cell.is_empty()));
    let (mut declarations, mut problems) = (Vec::new(), Vec::new());
    let Some((_, names)) = rows.next() else {
        return (
            declarations,
            vec![Problem::syntax(
                Default::default(),
                "An a priori file starts with a row of constraint names, from the second column on.",
            )],
        );
    };
    for (line, cells) in rows {
        let mut dominated = Vec::new();
        for (position, cell) in cells.iter().enumerate().skip(1).filter(|(_, cell)| !cell.is_empty()) {
            match (number(cell.inner().text), names.get(position).filter(|name| !name.is_empty())) {
                (Some(0.0), _) => {}
                (Some(1.0), Some(name)) => dominated.push(name.to_text()),
                _ => problems.push(Problem::syntax(
                    cell.span(),
                    format!("{} should be 1, 0 or nothing, under a constraint's name.", code(cell.raw.text)),
                )),
            }
        }
        if !dominated.is_empty() {
            let statement = Statement::Rank(vec![vec![cells[0].to_text()], dominated]);
            declarations.push(Declaration { span: line.span(), keyword: line.span().at_start(), statement });
        }
    }
    (declarations, problems)
}
