//! Helpers for reading JSON whose shape the client may have got wrong.

use serde::{Deserialize, Deserializer};
use serde_json::Value;

/// The fields of an object, read into a struct that takes any object. Any other value has none, and gives the default.
pub fn fields_of<'a, T: Deserialize<'a> + Default>(value: &'a Value) -> T {
    // Serde would fill a struct from an array too.
    if value.is_object() { T::deserialize(value).unwrap_or_default() } else { T::default() }
}

/// For `#[serde(default, deserialize_with)]`, to tell a field that is `null` from one that is missing.
pub fn present<'a, T: Deserialize<'a>, D: Deserializer<'a>>(deserializer: D) -> Result<Option<T>, D::Error> {
    T::deserialize(deserializer).map(Some)
}
