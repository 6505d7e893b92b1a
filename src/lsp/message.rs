//! Reads the body of a client's message, and bears with the faults that real editors have.

use std::ops::Range;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;
use tower_lsp_server::jsonrpc::{Error, Id, Request, Response};

use super::json::{fields_of, present};

/// A message from the client.
pub enum Incoming {
    /// A request, or a notification, which is a request without an id.
    Request(Request),
    /// The answer to a request of the server's.
    Response(Response),
    /// Neither. It holds the error that the protocol has the server send back.
    Unreadable(Response),
}

/// The fields that tell what a message was meant to be, even if the rest of it is wrong.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Envelope {
    id: Value,
    #[serde(deserialize_with = "present")]
    result: Option<IgnoredAny>,
    #[serde(deserialize_with = "present")]
    error: Option<IgnoredAny>,
}

pub fn parse(body: &[u8]) -> Incoming {
    let json = serde_json::from_slice(body)
        .or_else(|_| serde_json::from_str(&without_lone_surrogates(&String::from_utf8_lossy(body))));
    let Ok(message) = json else { return Incoming::Unreadable(Response::from_error(Id::Null, Error::parse_error())) };

    let envelope: Envelope = fields_of(&message);
    let incoming = if envelope.result.is_some() || envelope.error.is_some() {
        serde_json::from_value(message).map(Incoming::Response)
    } else {
        serde_json::from_value(message).map(without_null_params).map(Incoming::Request)
    };
    incoming.unwrap_or_else(|_| {
        let id = serde_json::from_value(envelope.id).unwrap_or(Id::Null);
        Incoming::Unreadable(Response::from_error(id, Error::invalid_request()))
    })
}

/// Some clients send `"params": null` with a method that takes none, which tower-lsp-server would refuse.
fn without_null_params(request: Request) -> Request {
    if request.params() != Some(&Value::Null) {
        return request;
    }
    let bare = Request::build(request.method().to_owned());
    match request.id() {
        Some(id) => bare.id(id.clone()).finish(),
        None => bare.finish(),
    }
}

/// The first halves of UTF-16 pairs.
const HIGH_SURROGATES: Range<u16> = 0xd800..0xdc00;
/// The second halves.
const LOW_SURROGATES: Range<u16> = 0xdc00..0xe000;
const ESCAPE_BYTES: usize = r"\ud800".len();

/// Replaces each escape that is half of a UTF-16 pair, which an editor's text may hold and ours cannot.
/// U+FFFD is as long, so positions still agree.
fn without_lone_surrogates(json: &str) -> String {
    let mut repaired = String::with_capacity(json.len());
    let mut rest = json;
    while let Some(backslash) = rest.find('\\') {
        repaired += &rest[..backslash];
        rest = &rest[backslash..];
        let is_high = starts_with_escape(rest, HIGH_SURROGATES);
        let kept_bytes = if is_high && starts_with_escape(&rest[ESCAPE_BYTES..], LOW_SURROGATES) {
            2 * ESCAPE_BYTES
        } else if is_high || starts_with_escape(rest, LOW_SURROGATES) {
            repaired += r"\ufffd";
            rest = &rest[ESCAPE_BYTES..];
            continue;
        } else if rest.starts_with(r"\\") {
            // The second backslash starts no escape.
            2
        } else {
            1
        };
        repaired += &rest[..kept_bytes];
        rest = &rest[kept_bytes..];
    }
    repaired + rest
}

/// Whether a text starts with a `\u` escape of one of some code units.
fn starts_with_escape(text: &str, units: Range<u16>) -> bool {
    let digits = text.get(..ESCAPE_BYTES).and_then(|escape| escape.strip_prefix(r"\u"));
    digits.and_then(|digits| u16::from_str_radix(digits, 16).ok()).is_some_and(|unit| units.contains(&unit))
}
