//! The JSON file that describes a CLDF data set. It says which table has the forms, and what each of its columns holds.
//!
//! ```text
//! {"tables": [{"url": "words.csv", "dc:conformsTo": "…#FormTable",
//!              "tableSchema": {"columns": [{"name": "IPA", "propertyUrl": "…#form"}]}}]}
//! ```

use itertools::Itertools;
use serde_json::Value;

use crate::syntax::{Separator, Slice};

/// The terms of CLDF's ontology that are read, and the names that their columns have without metadata.
const STANDARD_NAMES: [(&str, &str); 4] = [
    ("#languageReference", "Language_ID"),
    ("#parameterReference", "Parameter_ID"),
    ("#form", "Form"),
    ("#segments", "Segments"),
];

pub struct FormTable<'a> {
    /// Relative to the metadata.
    pub path: &'a str,
    columns: &'a [Value],
    has_header: bool,
}

pub fn is_metadata(json: &Value) -> bool {
    json["tables"].is_array() && json["dc:conformsTo"].as_str().is_some_and(|term| term.contains("cldf"))
}

/// `None` if the data set is no word list.
pub fn form_table(metadata: &Value) -> Option<FormTable<'_>> {
    let table = metadata["tables"].as_array()?.iter().find(|table| is_term(&table["dc:conformsTo"], "#FormTable"))?;
    let dialect = table.get("dialect").unwrap_or(&metadata["dialect"]);
    Some(FormTable {
        path: table["url"].as_str()?,
        columns: table["tableSchema"]["columns"].as_array().map_or(&[], Vec::as_slice),
        has_header: dialect["header"] != false,
    })
}

fn is_term(url: &Value, term: &str) -> bool {
    url.as_str().is_some_and(|url| url.ends_with(term))
}

impl FormTable<'_> {
    /// The text of the table under a header with the standard names. The other columns get none, lest theirs mislead.
    pub fn with_standard_header(&self, text: &str) -> String {
        let separator = Separator::detect(text);
        let (Separator::Delimiter(delimiter), Some(first_line)) = (separator, Slice::whole(text).lines().next()) else {
            return text.to_owned();
        };
        let delimiter = char::from(delimiter).to_string();
        if !self.has_header {
            return format!("{}\n{text}", self.columns.iter().map(standard_name).join(&delimiter));
        }
        let names = separator.fields(first_line).into_iter().map(|field| {
            let written = field.inner().text;
            let column = self.columns.iter().find(|column| column["name"] == written || column["titles"] == written);
            column.map_or(written, standard_name)
        });
        names.collect_vec().join(&delimiter) + &text[first_line.end().into()..]
    }
}

fn standard_name(column: &Value) -> &str {
    STANDARD_NAMES.iter().find(|(term, _)| is_term(&column["propertyUrl"], term)).map_or("", |(_, name)| name)
}
