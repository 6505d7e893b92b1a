//! Actions on constraints and their columns.

use itertools::Itertools;

use crate::analysis::tableaux::{Part, stars};
use crate::analysis::{Analysis, Fix};
use crate::ide::edits::fix;
use crate::ide::symbols::{Symbol, mention_at};
use crate::ot::Kind;
use crate::render::declarations::{constraint_line, declare_constraint};
use crate::syntax::model::declaration::Statement;
use crate::syntax::model::tableaux::Marks;
use crate::syntax::native::tableau_file::row_cells;
use crate::syntax::text::cells::{Separator, next_bar};
use crate::syntax::{Slice, Span};

/// Declares the constraint at the cursor, or changes its kind.
pub fn declare(analysis: &Analysis, offset: u32) -> Vec<Fix> {
    let on_line = analysis.declared().own.iter().find_map(|(start, line)| match &line.statement {
        Statement::Constraint { name, .. } if line.span.shifted(*start).touches(offset) => Some(name.text.to_string()),
        _ => None,
    });
    let at_cursor = || {
        mention_at(analysis, offset)
            .and_then(|mention| if let Symbol::Constraint(name) = mention.symbol { Some(name) } else { None })
    };
    let Some(name) = on_line.or_else(at_cursor) else { return Vec::new() };
    let own = analysis.constraints().find(&name).map(|id| &analysis.constraints()[id]);
    let kind = own.map_or_else(|| crate::analysis::constraints::inferred_kind(&name), |own| own.kind);
    let other = if kind == Kind::Markedness { Kind::Faithfulness } else { Kind::Markedness };
    if own.is_none_or(|own| own.declaration.is_none()) {
        let has_others = analysis.constraints().iter().any(|other| other.name != name && other.copy_of.is_none());
        let others =
            if has_others && analysis.declared().constraints.is_empty() { ", and the others as they are" } else { "" };
        let declare = |kind: Kind| {
            let edit = declare_constraint(analysis, &name, &constraint_line(kind, &name));
            fix(format!("Declare {name} as {}{others}", kind.name()), [edit])
        };
        return vec![declare(kind), declare(other)];
    }
    // A definition belongs to its kind.
    let change = analysis.declared().own.iter().find_map(|(start, line)| match &line.statement {
        Statement::Constraint { name: own, definition: None, .. } if *own.text == name => {
            Some(Span { start: line.keyword.start, end: own.span.start }.shifted(*start))
        }
        _ => None,
    });
    change
        .map(|keyword| {
            fix(format!("Make {name} a {} constraint", other.name()), [(keyword, format!("{:12} ", other.name()))])
        })
        .into_iter()
        .collect()
}

/// On a header: sorts its columns, or adds one.
pub fn rearrange(analysis: &Analysis, offset: u32) -> Vec<Fix> {
    let Some(tableaux) = analysis.tableaux() else { return Vec::new() };
    let on_header =
        |&(start, part): &(u32, &Part)| part.block.header.is_some() && analysis.line_at(start).touches(offset);
    let Some((start, part)) = tableaux.parts_in(Span::at(offset)).find(on_header) else {
        return Vec::new();
    };
    // Rewriting a row that cannot be read could lose part of it.
    if !part.block.problems.is_empty() || part.block.len > 50_000 {
        return Vec::new();
    }
    let (columns, levels) = (&part.block.columns, &tableaux.ranking.levels);
    let positions = columns.list.iter().map(|column| column.cell).collect_vec();
    let ranked = columns
        .list
        .iter()
        .zip(&part.columns.ids)
        .sorted_by_key(|(_, id)| id.map(|id| levels[id as usize]))
        .map(|(column, _)| column.cell)
        .collect_vec();
    let mut fixes = Vec::new();
    if ranked != positions {
        let sort = |cells: &mut Vec<String>, _| {
            let old = cells.clone();
            positions.iter().zip(&ranked).for_each(|(&to, &from)| cells[to].clone_from(&old[from]));
        };
        fixes.push(fix("Sort the columns by the ranking", rewritten(analysis, start, part, sort)));
    }
    for id in (0..tableaux.constraints.len()).filter(|&id| !part.columns.has(id)).take(8) {
        let name = tableaux.constraints.name(id);
        let add = |cells: &mut Vec<String>, row: Option<(usize, usize)>| {
            cells.push(row.map_or_else(
                || name.replace('|', "\\|"),
                |(tableau, row)| {
                    let marks = &part.scored[tableau].marks;
                    match part.block.tableaux[tableau].is_comparative {
                        true => crate::syntax::Letter::of(marks.get(0, id), marks.get(1, id)).name().replace('e', ""),
                        false => stars(marks.get(row, id)),
                    }
                },
            ));
        };
        // A row without cells can only be counted if every column is defined.
        if tableaux.constraints[id].is_defined
            || part.block.tableaux.iter().flat_map(|tableau| &tableau.rows).all(|row| row.marks != Marks::Counted)
        {
            fixes.push(fix(format!("Add a column for {name}"), rewritten(analysis, start, part, add)));
        }
    }
    fixes
}

/// Rewrites the header and each row that has cells. `change` gets the cells from the first on, and which row they are.
fn rewritten(
    analysis: &Analysis,
    start: u32,
    part: &Part,
    change: impl Fn(&mut Vec<String>, Option<(usize, usize)>),
) -> Vec<(Span, String)> {
    let (block, header) = (&part.block, analysis.line_at(start));
    let width = block.columns.width();
    let rows = block
        .tableaux
        .iter()
        .enumerate()
        .flat_map(|(index, tableau)| tableau.rows.iter().enumerate().map(move |(row, own)| (own, (index, row))));
    let rows = rows
        .filter(|(own, _)| own.marks != Marks::Counted)
        .map(|(own, row)| (own.line.shifted(start), Some(row)))
        .dedup_by(|a, b| a.0 == b.0);
    let edit = |(line, row): (Span, Option<(usize, usize)>)| {
        let text = analysis.slice(line);
        let own = row_cells(Slice::new(&text, line.start as usize), &block.columns);
        let mut cells = own
            .iter()
            .map(|cell| cell.raw.text.to_owned())
            .pad_using(width, |_| String::new())
            .take(width)
            .collect_vec();
        change(&mut cells, row);
        let is_framed = block.columns.margin > 0
            && Separator::Native.cells(Slice::new(&text, 0)).len() > own.len()
            && text.trim_end().ends_with('|');
        let first = own.first().map_or(line.end, |cell| cell.span().end);
        let span = Span { start: first, end: line.end };
        // Beside a bar a tab is only padding, so a line that has tabs alone keeps to them.
        if next_bar(&text).is_none() && text.contains('\t') {
            return (span, format!("\t{}", cells[1..].join("\t")));
        }
        (span, format!(" | {}{}", cells[1..].join(" | "), if is_framed { " |" } else { "" }).trim_end().to_owned())
    };
    [(header, None)].into_iter().chain(rows).map(edit).collect()
}
