//! The JSON file that ties the tables of a Paralex lexicon together.
//!
//! ```text
//! {"resources": [{"name": "forms", "path": "forms.csv"}, {"name": "sounds", "path": "sounds.csv"}]}
//! ```

use serde_json::Value;

/// The paths of the tables that a package names, relative to it.
pub struct Package {
    pub forms: String,
    pub sounds: Option<String>,
}

/// The error is a message for the user.
pub fn read(json: &str) -> Result<Package, String> {
    let package: Value = serde_json::from_str(json).map_err(|error| format!("This is not valid JSON: {error}."))?;
    let forms =
        resource(&package, "forms").ok_or("This is not a Paralex package: it has no resource named `forms`.")?;
    Ok(Package {
        forms: only_path(forms).ok_or("The package's forms are split over several files. Join them into one table.")?,
        sounds: resource(&package, "sounds").and_then(only_path),
    })
}

fn resource<'a>(package: &'a Value, name: &str) -> Option<&'a Value> {
    package["resources"].as_array()?.iter().find(|resource| resource["name"] == name)
}

/// A resource has a path or a list of paths. `None` unless there is just one.
fn only_path(resource: &Value) -> Option<String> {
    let path = match &resource["path"] {
        Value::Array(paths) if paths.len() == 1 => &paths[0],
        path => path,
    };
    path.as_str().map(str::to_owned)
}
