//! The JSON file that ties the tables of a Paralex lexicon together.
//!
//! ```text
//! {"resources": [{"name": "forms", "path": ["a.csv", "b.csv"]}, {"name": "sounds", "path": "sounds.csv"}]}
//! ```

use serde_json::Value;

use crate::syntax::{Field, Separator, Slice};

/// The tables that a package names. Each has a path for each of its parts, relative to the package, or none if it is absent.
pub struct Package {
    pub forms: Vec<String>,
    pub sounds: Vec<String>,
    pub lexemes: Vec<String>,
    pub frequencies: Vec<String>,
}

/// `None` if it is no package of tables at all.
pub fn read(json: &Value) -> Option<Package> {
    let resources = json["resources"].as_array()?;
    let table = |names: &[&str]| {
        let resource = names.iter().find_map(|&name| resources.iter().find(|resource| resource["name"] == name));
        resource.map(paths).unwrap_or_default()
    };
    Some(Package {
        // Early packages have the second name.
        forms: table(&["forms", "paradigms"]),
        sounds: table(&["sounds"]),
        lexemes: table(&["lexemes"]),
        frequencies: table(&["frequencies"]),
    })
}

/// A resource has a path or a list of paths.
fn paths(resource: &Value) -> Vec<String> {
    let paths = match &resource["path"] {
        Value::Array(paths) => paths.as_slice(),
        path => std::slice::from_ref(path),
    };
    paths.iter().filter_map(Value::as_str).map(str::to_owned).collect()
}

/// The rows that a further part adds to a table. Its header may be left out. `None` if it has other columns.
pub fn further_rows<'a>(table: &str, part: &'a str) -> Option<&'a str> {
    let header = first_row(table);
    let top = first_row(part);
    if top == header {
        let second_line = Slice::whole(part).lines().nth(1);
        return Some(second_line.map_or("", |line| &part[line.start.into()..]));
    }
    let shared_names = top.iter().filter(|field| header.contains(field)).count();
    (shared_names < 2).then_some(part)
}

/// In lower case, and without its empty fields.
fn first_row(table: &str) -> Vec<String> {
    let line = Slice::whole(table).lines().next().unwrap_or_default();
    Separator::detect(table).fields(line).iter().filter(|field| field.is_filled()).map(Field::lowercase).collect()
}
