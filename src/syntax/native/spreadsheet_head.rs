//! Corrects what the first line of a spreadsheet was taken for, by a [survey](super::column_survey) of the rows below it.

use itertools::Itertools;

use super::cell_names::{inflects_like_a_word, is_written_like_words};
use super::column_survey::{ColumnSurvey, SURVEYED_ROWS};
use super::comments::comment;
use super::lexicon_layout::line_content;
use super::sheet_forms::SheetNotation;
use crate::syntax::model::lexicon::{LexiconHead, Role};
use crate::syntax::{Code, Problem, Separator, Slice, is_rule};

const MAY_BE_COLUMNS: &str = "Each line is read as one form, though most have several words. If those are columns, put a tab or a comma between them.";
const MAY_BE_A_WORD: &str =
    "This row is taken for the names of the columns, but may be a word. If it is one, add a header above it.";

/// `head` has the columns that the `first` line names, or the one column of a list that starts there. Returns how
/// the forms are written.
pub(super) fn adjust_to_contents<'a>(
    head: &mut LexiconHead,
    first: Slice<'a>,
    below: impl Iterator<Item = Slice<'a>>,
    separator: Separator,
) -> SheetNotation {
    let texts = |line: Slice<'a>| separator.fields(line).iter().map(|field| field.inner().text).collect_vec();
    let first_end = head.header.map_or(first.end(), |header| header.end());
    let lines = below.filter(|&line| line.start >= first_end && is_word_row(line));
    let mut rows = lines.take(SURVEYED_ROWS).map(texts).collect_vec();
    let first_row = texts(first);
    let looks_like_word = rows.is_empty()
        || first_row.iter().any(|field| is_transcription(field))
        || is_written_like_words(&first_row, &rows);
    let inflects =
        head.columns.iter().all(|column| column.role == Role::Cell) && inflects_like_a_word(&first_row, &rows);
    // In a list it is a word like the others, and a lone row can only be judged by itself.
    if head.header.is_none() || rows.is_empty() {
        rows.push(first_row.clone());
    }
    let survey = ColumnSurvey::of(&rows, head.columns.len());
    if head.columns.len() > 1 && (inflects || survey.is_word(&first_row)) {
        head.header = None;
        head.columns = survey.name_columns(first.span(), &mut head.problems);
    } else if head.header.is_some() {
        survey.correct_roles(&mut head.columns, &mut head.problems);
    }
    head.is_spaced = survey.is_spaced(&head.columns);
    let cells =
        head.columns_with(Role::Cell).flat_map(|column| rows.iter().filter_map(move |row| row.get(column.index())));
    let notation = SheetNotation::of(cells.copied(), head.is_spaced);

    let phrases = rows.iter().filter(|row| row[0].contains(' ') && !row[0].contains(['~', ';'])).count();
    let names_only_cells = head.columns.iter().all(|column| column.role == Role::Cell);
    let doubt = match head.header {
        None if head.columns.len() == 1 && !head.is_spaced && 3 * phrases > 2 * rows.len() => MAY_BE_COLUMNS,
        Some(_) if names_only_cells && head.columns.len() > 1 && looks_like_word => MAY_BE_A_WORD,
        _ => return notation,
    };
    head.problems.push(Problem::new(Code::Note, first.span(), doubt));
    notation
}

fn is_word_row(line: Slice) -> bool {
    let content = line_content(line.text);
    !content.is_empty() && !content.eq_ignore_ascii_case("wugs:") && !is_rule(line) && comment(line).is_none()
}

/// Whether a field is between slashes, or has one of Unicode's IPA Extensions or a mark of stress or length.
fn is_transcription(field: &str) -> bool {
    field.starts_with('/') && field.ends_with('/')
        || field.contains(|letter| matches!(letter, 'ɐ'..='ʯ' | 'ˈ' | 'ˌ' | 'ː'))
}
