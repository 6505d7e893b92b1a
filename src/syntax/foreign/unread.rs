//! Text formats that linguists have and that are not read. Each is refused by name, lest its lines pass for words.

use itertools::Itertools;

use super::named_columns::column_named;
use crate::syntax::text::field::filled_at;
use crate::syntax::{Field, Slice};

const SAMPLE_LINES: usize = 20;

const LIFT: &str =
    "This is a LIFT dictionary, which is not read. Copy its forms into a spreadsheet, with a column for each cell.";
const FLEX_TEXT: &str = "This is a FLEx interlinear text, which is not read. Make a list of its words, one on a line.";
const ELAN: &str = "This is an ELAN annotation file, which is not read. In ELAN, export a list of its words.";
const XML: &str = "This is an XML file, which is not read. Save its data as a table, in CSV or a workbook.";
const TEXT_GRID: &str = "This is a Praat TextGrid, which is not read. Make a list of its labels, one on a line.";
const TOOLBOX: &str = "This is a Toolbox (Shoebox) database, which is not read. Copy its forms into a spreadsheet, with a column for each cell.";
const CONLLU: &str =
    "This is a CoNLL-U treebank, which is not read. Make a UniMorph table of its lemmas, forms and features.";
const CHAT: &str = "This is a CHAT transcript, which is not read. Make a list of its words, one on a line.";
const LEXC: &str = "This is a lexc grammar, which is not read. Have it generate its forms, and save those as a table.";
const BIBTEX: &str = "This is a BibTeX bibliography, which holds no words or tableaux.";
const LFS_POINTER: &str = "This is a Git LFS pointer, which only stands for the data. Fetch those with `git lfs pull`.";
pub const JSON: &str = "This is JSON, which is read only as a Paralex package or as CLDF metadata, in a .json file. Save other data as a table.";

const UNIMORPH_DERIVATIONS: &str =
    "This is a UniMorph table of derivations, which has no paradigms. Open the language's table of inflections.";
const CLDF_COMPANION: &str = "This is a table of a CLDF data set, but not its forms. Open forms.csv, or the metadata.";
const PARALEX_COMPANION: &str =
    "This is a table of a Paralex lexicon, but not its forms. Open those, or the package's JSON file.";

/// The sentence that refuses a text, if it starts as one of these formats does.
pub fn by_first_lines(text: &str) -> Option<&'static str> {
    let lines = Slice::whole(text).filled_lines().map(|line| line.trim().text).filter(|line| !line.is_empty());
    let lines = lines.take(SAMPLE_LINES).collect_vec();
    let first = *lines.first()?;
    let has = |sign: &str| lines.iter().any(|line| line.contains(sign));
    let has_line = |starts: &[&str]| lines.iter().any(|line| starts.iter().any(|start| line.starts_with(start)));

    // Angle brackets alone may hold a spelling.
    if first.starts_with('<') && (has("<?xml") || has("<!") || has("</") || has("=\"")) {
        let roots = [("<lift", LIFT), ("<ANNOTATION_DOCUMENT", ELAN), ("<interlinear-text", FLEX_TEXT)];
        return Some(roots.iter().find(|(root, _)| has(root)).map_or(XML, |(_, refusal)| refusal));
    }
    let refusal = if first.contains("\"ooTextFile") && lines.iter().take(2).any(|line| line.contains("\"TextGrid\"")) {
        TEXT_GRID
    } else if is_json(&lines) {
        JSON
    } else if is_toolbox(&lines) {
        TOOLBOX
    } else if has_line(&["# sent_id", "# global.columns"]) || lines.iter().any(|line| is_first_conllu_token(line)) {
        CONLLU
    } else if matches!(first, "@UTF8" | "@Begin") {
        CHAT
    } else if has_line(&["LEXICON Root", "Multichar_Symbols"]) {
        LEXC
    } else if first.starts_with('@') && first.contains('{') && first.ends_with(',') {
        BIBTEX
    } else if first.starts_with("version https://git-lfs") {
        LFS_POINTER
    } else {
        return None;
    };
    Some(refusal)
}

/// A transcription may start with a bracket too, and in X-SAMPA with a brace. Only JSON has a key after it, or a list.
fn is_json(lines: &[&str]) -> bool {
    if !lines[0].starts_with(['{', '[']) {
        return false;
    }
    let mut signs = lines.iter().flat_map(|line| line.chars()).filter(|letter| !letter.is_whitespace());
    let opens_text = signs.find(|&letter| letter != '{' && letter != '[') == Some('"');
    opens_text && lines.iter().any(|line| line.contains("\":") || line.contains("\","))
}

/// Each field of a Toolbox record starts with a marker, as in `\lx pata`.
fn is_toolbox(lines: &[&str]) -> bool {
    let is_field = |line: &str| {
        let marker = line.strip_prefix('\\').and_then(|rest| rest.split_once(char::is_whitespace));
        marker.is_some_and(|(marker, _)| ["_sh", "lx", "ref", "tx", "ps", "ge"].contains(&marker))
    };
    lines[0].starts_with('\\') && lines.iter().any(|line| is_field(line))
}

/// A token has ten fields: its number, five of its own, the number of its head, and three more.
fn is_first_conllu_token(line: &str) -> bool {
    if !line.starts_with("1\t") {
        return false;
    }
    let fields = line.split('\t').collect_vec();
    let is_head = |head: &str| head == "_" || head.parse::<u32>().is_ok();
    fields.len() == 10 && fields.contains(&"_") && is_head(fields[6])
}

/// The sentence that refuses a table which comes with a data set, and holds something other than its forms.
pub fn by_first_row(row: &[Field]) -> Option<&'static str> {
    let has = |names: &[&str]| column_named(row, names).is_some();
    let describes_lexemes = has(&["lexeme_id"])
        && row.iter().filter(|field| field.is_filled()).all(|field| {
            let names = ["lexeme_id", "label", "inflection_class", "pos", "meaning", "gloss", "frequency", "comment"];
            column_named(std::slice::from_ref(field), &names).is_some()
        });
    if describes_lexemes || has(&["cell_id", "value_id", "freq_id", "tag_id", "grapheme_id"]) {
        return Some(PARALEX_COMPANION);
    }
    if has(&["id"]) && has(&["language_id", "form_id", "glottocode", "concepticon_id"]) && !has(&["form", "word"]) {
        return Some(CLDF_COMPANION);
    }
    // Such as `happy  happiness  ADJ:N  -ness`.
    let parts_of_speech = filled_at(row, 2)?.inner().text.split_once(':')?;
    let is_tag = |tag: &str| !tag.is_empty() && tag.bytes().all(|byte| byte.is_ascii_uppercase());
    let has_affix = filled_at(row, 3)?.inner().text.contains('-');
    (is_tag(parts_of_speech.0) && is_tag(parts_of_speech.1) && has_affix).then_some(UNIMORPH_DERIVATIONS)
}
