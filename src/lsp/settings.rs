//! The user's settings.

use std::collections::HashMap;

use serde::Deserialize;
use serde_json::{Map, Value};

use crate::analysis::Options;
use crate::disk::{self, Audience, Disk};
use crate::ide::hints;

#[derive(Clone, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Settings {
    hints: HashMap<hints::HintKind, bool>,
    faithfulness: Vec<String>,
    markedness: Vec<String>,
    /// Of the files that are read from disk, such as a feature table.
    encoding: String,
}

impl Settings {
    /// The settings in some JSON, in which they may or may not be nested under the server's name.
    /// `None` if it has none of ours, as when a client only says that something has changed.
    pub fn section(value: &Value) -> Option<Map<String, Value>> {
        const NAMES: [&str; 4] = ["hints", "faithfulness", "markedness", "encoding"];
        let mut section = value.get("manicule").unwrap_or(value).as_object()?.clone();
        section.retain(|name, value| NAMES.contains(&&**name) && !value.is_null());
        (!section.is_empty()).then_some(section)
    }

    pub fn shows(&self, kind: hints::HintKind) -> bool {
        self.hints.get(&kind).copied().unwrap_or(true)
    }

    /// The kinds are for foreign files, which cannot declare them.
    pub fn options(&self, is_native: bool) -> Options {
        let names = |names: &[String]| {
            names.iter().filter(|_| !is_native).map(|name| crate::phonology::composed(name).into_owned()).collect()
        };
        Options { faithfulness: names(&self.faithfulness), markedness: names(&self.markedness), ..Options::default() }
    }

    pub fn disk(&self) -> Disk {
        Disk { encoding: disk::encoding(&self.encoding).ok(), sheet: None, audience: Audience::Editor }
    }
}
