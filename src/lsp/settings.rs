//! The user's settings, which a client sends with `initialize` and again, whole or in part, when they change.

use std::collections::HashMap;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::json::{fields_of, present};
use crate::api::{Format, HintKind, Options};

/// The name under which clients keep our settings.
pub const SECTION_NAME: &str = "manicule";

#[derive(Clone, Default, PartialEq)]
pub struct Settings {
    /// Whether each kind of hint is shown. One that is not named is.
    hints: HashMap<HintKind, bool>,
    /// The names of the constraints of each kind, for the files of other programs, which cannot declare them.
    faithfulness: Vec<String>,
    markedness: Vec<String>,
    /// Of the files that are read from disk, such as a feature table.
    pub encoding: String,
}

impl Settings {
    pub fn shows(&self, kind: HintKind) -> bool {
        self.hints.get(&kind).copied().unwrap_or(true)
    }

    /// The options for a document in some format.
    pub fn options_for(&self, format: Format) -> Options {
        if format.is_native() { Options::default() } else { self.foreign_options() }
    }

    /// The options for a file in another program's format.
    pub fn foreign_options(&self) -> Options {
        Options { faithfulness: self.faithfulness.clone(), markedness: self.markedness.clone(), ..Options::default() }
    }
}

/// The settings that one message gives. Their values are not checked yet, since a later message may replace a bad one.
#[derive(Clone, Default, PartialEq, Deserialize)]
pub struct SettingsUpdate {
    encoding: Option<Value>,
    faithfulness: Option<Value>,
    hints: Option<Value>,
    markedness: Option<Value>,
}

/// The settings of all of a client's servers, among which ours are under [`SECTION_NAME`].
#[derive(Default, Deserialize)]
struct Sections {
    #[serde(default, deserialize_with = "present")]
    manicule: Option<Value>,
}

impl SettingsUpdate {
    /// The settings in some JSON, in which they may or may not be nested under the server's name.
    /// `None` if it has none of ours, as when a client only says that something has changed.
    pub fn find(json: &Value) -> Option<Self> {
        let sections: Sections = fields_of(json);
        let update: Self = fields_of(sections.manicule.as_ref().unwrap_or(json));
        if update == Self::default() { None } else { Some(update) }
    }

    /// These settings, with those of `initial` wherever they say nothing.
    pub fn laid_over(self, initial: Self) -> serde_json::Result<Settings> {
        Ok(Settings {
            encoding: parse_or_default(self.encoding.or(initial.encoding))?,
            faithfulness: parse_or_default(self.faithfulness.or(initial.faithfulness))?,
            hints: parse_or_default(self.hints.or(initial.hints))?,
            markedness: parse_or_default(self.markedness.or(initial.markedness))?,
        })
    }
}

fn parse_or_default<T: DeserializeOwned + Default>(value: Option<Value>) -> serde_json::Result<T> {
    match value {
        Some(value) => serde_json::from_value(value),
        None => Ok(T::default()),
    }
}
