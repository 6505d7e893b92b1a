//! Writes a candidate of GEN's as a row, so that it is counted as GEN derived it.

use itertools::Itertools;

use super::{Forms, Located, Tableaux, stars};
use crate::analysis::Fix;
use crate::analysis::constraints::with_copies;
use crate::foundation::value_in;
use crate::ot::Excluded;
use crate::ot::generation::eval::Candidate;
use crate::phonology::{Form, Inventory, Subscript, subscript_text};
use crate::syntax::native::tableau_file::candidate_cell;

pub(super) struct NewRow {
    pub form: String,
    /// `None` if no spelling would be read back as the candidate.
    pub fix: Option<Fix>,
}

/// A way to write a candidate, with the input that it needs.
struct RowSpelling {
    input: String,
    candidate: String,
}

impl Tableaux {
    pub(super) fn new_row(&self, located: Located, forms: &Forms, rival: &Candidate) -> NewRow {
        let typed_input = &located.tableau.input;
        let copies = self.constraints.copies_for(located.tags());
        let marks = with_copies(&rival.marks, &copies);
        let typed = located.part.columns.typed_marks(&marks, &copies);
        let (counter, mut inventory) = (&self.constraints.counter, self.inventory.clone());
        let is_counted_as_derived = |spelling: &RowSpelling| {
            let [input, candidate] =
                [&spelling.input, &spelling.candidate].map(|text| Form::read(text, &mut inventory));
            let count = counter.count_as_typed(&input, &candidate, &typed, &inventory, &self.cancellation);
            (&input.segments, &candidate.segments) == (&forms.input.segments, &rival.form.segments)
                && count.is_ok_and(|count| count.marks() == rival.marks)
        };
        let plain = RowSpelling { input: typed_input.text.to_string(), candidate: rival.form.spell(&self.inventory) };
        let unwritten = NewRow { form: plain.candidate.clone(), fix: None };
        let has_twin = forms
            .candidates
            .iter()
            .any(|form| Excluded::as_typed(form).covers(&rival.form, counter.mentions_syllables()));
        let numbered = with_subscripts(&typed_input.text, &forms.input, rival, &self.inventory);
        let spellings = if has_twin { [numbered, plain] } else { [plain, numbered] };
        let Some(RowSpelling { input, candidate }) = spellings.into_iter().find(is_counted_as_derived) else {
            return unwritten;
        };

        let columns = &located.part.block.columns;
        let mut cells = vec![String::new(); 1 + columns.list.last().map_or(0, |column| column.cell)];
        cells[0] = candidate_cell(&candidate);
        for (column, id) in columns.list.iter().zip(&located.part.columns.ids) {
            cells[column.cell] = stars(id.map_or(0, |id| value_in(&marks, id as usize)));
        }
        let margin = if columns.margin > 0 { "|" } else { "" };
        let mut edits = Vec::new();
        if input != *typed_input.text {
            edits.push((typed_input.span.shifted(located.start), format!("/{}/", input.replace('|', "\\|"))));
        }
        edits.push((located.span().at_end(), format!("\n{margin}  {}", cells.join(" | ").trim_end())));
        NewRow { fix: Some(Fix { title: format!("Add the candidate {candidate}"), edits }), form: candidate }
    }
}

/// Numbers the input's segments, unless the author has, and gives each segment of the candidate its source's number.
fn with_subscripts(input_text: &str, input: &Form, rival: &Candidate, inventory: &Inventory) -> RowSpelling {
    let mut numbered = input.clone();
    let mut text = input_text.to_owned();
    if input.subscripts.is_empty() {
        let mut symbols = Vec::new();
        for symbol in inventory.symbols(input_text) {
            if inventory.find(symbol).is_some_and(|segment| inventory.boundary(segment).is_some()) {
                symbols.push(symbol.to_owned());
                continue;
            }
            let position = numbered.subscripts.len();
            numbered.subscripts.push(Subscript { position, number: position + 1 });
            symbols.push(format!("{symbol}{}", subscript_text(position + 1)));
        }
        text = symbols.join(inventory.separator());
    }
    // An inserted segment gets a number that the input lacks, so that nothing can be taken for its source.
    let mut unused = numbered.subscripts.iter().map(|subscript| subscript.number).max().unwrap_or(0);
    let mut form = rival.form.clone();
    for (position, source) in rival.sources.iter().enumerate() {
        let numbers = match source {
            Some(source) => numbered.numbers_at(*source).collect_vec(),
            None => {
                unused = unused.saturating_add(1);
                vec![unused]
            }
        };
        form.subscripts.extend(numbers.into_iter().map(|number| Subscript { position, number }));
    }
    RowSpelling { input: text, candidate: form.spell(inventory) }
}
